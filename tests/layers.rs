//! Data flows one way, and only `games/` knows the games. Both are read from the source.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 12] = [
    "words",
    "error",
    "schema",
    "engine",
    "stats",
    "config",
    "analysis",
    "report",
    "output",
    "cli",
    "games",
    "simulation",
];

fn sources(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.with_extension("rs")];
    }
    let entries = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
    let kept = entries.filter(|path| path.is_dir() || path.extension().is_some_and(|it| it == "rs"));
    kept.flat_map(|path| sources(&path)).collect()
}

struct Source {
    path: PathBuf,
    code: String,
}

/// A layer's code, less its tests.
fn product(layer: &str) -> Vec<Source> {
    let (root, mut all) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
    for path in sources(&root.join(layer)) {
        let name = path.strip_prefix(&root).unwrap().display().to_string();
        if !name.contains("tests") && !name.ends_with("samples.rs") {
            let text = fs::read_to_string(&path).unwrap();
            all.push(Source { path, code: text.split("mod tests {").next().unwrap().to_owned() });
        }
    }
    all
}

#[test]
fn no_layer_uses_a_later_one() {
    for (at, layer) in LAYERS.iter().enumerate() {
        for Source { path, code } in product(layer) {
            for later in &LAYERS[at + 1..] {
                assert!(!code.contains(&format!("crate::{later}")), "{} uses {later}", path.display());
            }
        }
    }
}

#[test]
fn generic_code_writes_no_word_of_a_game() {
    for Source { path, code } in
        ["schema", "engine", "stats", "config", "analysis", "report", "output"].into_iter().flat_map(product)
    {
        for word in ["seat", "\"party\"", "\"abilities\"", "after floor", "by floor", "Lich", "Tower Fall"] {
            assert!(!code.contains(word), "{} says {word}", path.display());
        }
    }
}
