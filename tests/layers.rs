//! Data flows one way, and only `games/` knows the games. Both are read from the source.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 13] = [
    "words",
    "error",
    "schema",
    "engine",
    "stats",
    "games",
    "config",
    "analysis",
    "report",
    "output",
    "web",
    "cli",
    "simulation",
];

/// Files in `src/` that are no layer: the roots, and what only tests use.
const OTHERS: [&str; 4] = ["lib", "main", "reference", "testing"];

/// The questions that only one game has, and the library's way in.
const MAY_NAME_A_GAME: [&str; 3] = ["solve", "calibrate", "simulation"];

const TOUCHES_THE_DISK: [&str; 8] = [
    "fs::",
    "File::open",
    ".exists()",
    ".is_file()",
    ".is_dir()",
    ".canonicalize()",
    ".read_dir()",
    "open_workbook(",
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

struct Source {
    /// From `src/`.
    path: PathBuf,
    code: String,
}

impl Source {
    /// Whether it, or a folder that it is in, has one of these names.
    fn is_within(&self, names: &[&str]) -> bool {
        self.path.with_extension("").iter().any(|part| names.iter().any(|name| part == *name))
    }

    #[track_caller]
    fn assert_lacks(&self, texts: &[&str]) {
        for text in texts {
            assert!(!self.code.contains(text), "{} has {text}", self.path.display());
        }
    }
}

/// The code of some layers, less their tests and comments.
fn product(layers: &[&str]) -> Vec<Source> {
    let (mut waiting, mut all) = (entries(&root()), Vec::new());
    waiting.retain(|path| layers.iter().any(|layer| path.file_stem().unwrap() == *layer));
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(entries(&path));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| !line.contains("mod tests {"));
            let code =
                lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
            all.push(Source { path: path.strip_prefix(root()).unwrap().to_owned(), code });
        }
    }
    all.retain(|source| !source.is_within(&["tests", "samples"]));
    all
}

#[test]
fn everything_is_in_a_layer() {
    for path in entries(&root()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(LAYERS.contains(&name) || OTHERS.contains(&name), "{name}");
    }
}

#[test]
fn no_layer_uses_a_later_one() {
    for (at, layer) in LAYERS.iter().enumerate() {
        for source in product(&[layer]) {
            source.assert_lacks(&["use crate::{"]);
            for later in &LAYERS[at + 1..] {
                source.assert_lacks(&[&format!("crate::{later}")]);
            }
        }
    }
}

#[test]
fn generic_code_knows_no_game() {
    for source in
        product(&LAYERS).iter().filter(|it| !it.is_within(&MAY_NAME_A_GAME) && !it.is_within(&["games"]))
    {
        source.assert_lacks(&["crate::games", "crate::CATALOG"]);
        // The command's help gives examples from both games.
        if !source.is_within(&["cli"]) {
            source.assert_lacks(&[
                "seat",
                "\"party\"",
                "\"abilities\"",
                "after floor",
                "by floor",
                "Lich",
                "Tower Fall",
            ]);
        }
    }
}

/// Uploads can stand in for the disk only because one file reads it.
#[test]
fn below_output_nothing_prints_or_reads_a_clock_and_one_file_reads_the_disk() {
    for source in product(&LAYERS[..LAYERS.iter().position(|&it| it == "output").unwrap()]) {
        source.assert_lacks(&["print!", "println!", "stdout()", "stderr()", "Instant", "SystemTime"]);
        if source.path != Path::new("config/file.rs") {
            source.assert_lacks(&TOUCHES_THE_DISK);
        }
    }
}
