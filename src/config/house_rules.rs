//! House-rule files, and folders of them.

use std::path::{Component, Path, PathBuf};

use super::assignment::{Assignment, Chain, stem, take};
use super::variant_config::{STRATEGY, VariantConfig};
use crate::error::{Problem, Problems};
use crate::games::{self, GAMES};
use crate::schema::keys::ValueType;
use crate::schema::value::Value;
use crate::words::{listed, nearest, quoted, same_name, shorten};

/// The most variants in one command.
pub(crate) const MAX_VARIANTS: usize = 2000;

const SHEETS: [&str; 4] = ["csv", "tsv", "xlsx", "ods"];

pub(crate) fn check_variants(count: u128) -> Result<(), Problem> {
    if count <= MAX_VARIANTS as u128 {
        return Ok(());
    }
    let count = u64::try_from(count).map_or("far more".to_owned(), crate::words::thousands);
    Err(Problem::new(format!("this needs {count} variants, and the limit for one command is 2,000"))
        .fix("Ask for fewer at a time."))
}

/// A game by its id, or a house-rule file.
pub(crate) fn load(rules: &str) -> Result<VariantConfig, Problems> {
    if VariantConfig::game(rules).is_none() && Path::new(rules).is_dir() {
        let fix = "Name one house-rule file in it. `report` takes whole folders, and so does `compare` after a baseline.";
        return Err(Problem::new("this is a folder").at(rules).fix(fix).into());
    }
    follow(&Assignment::new("extends", rules.into(), rules), &Chain::default())
}

fn is_shipped_strategy(name: &str) -> bool {
    GAMES.iter().flat_map(|game| game.info().strategies).any(|(shipped, _)| same_name(shipped, name))
}

fn follow(extends: &Assignment, chain: &Chain) -> Result<VariantConfig, Problems> {
    let name = extends.text("a game or a house-rule file")?;
    if let Some(game) = VariantConfig::game(name) {
        return Ok(game);
    }
    let path = extends.path(name);
    if path.extension().is_some_and(|it| SHEETS.iter().any(|sheet| it.eq_ignore_ascii_case(sheet))) {
        let fix = "Name it in a house-rule file, under `add_cards` or `cards_file`; a stacking log goes to `calibrate`.";
        return Err(Problem::new("this is a spreadsheet, and not rules").at(name).fix(fix).into());
    }
    if (path.extension().is_none() || name.contains('=')) && !path.exists() {
        let fix = match nearest(name, games::ids()) {
            _ if name.contains('=') => "Put --set before a setting, or --with to compare it.".to_owned(),
            _ if is_shipped_strategy(name) => {
                "That is a strategy. Give strategies with --strategy.".to_owned()
            }
            _ if path.with_extension("toml").exists() => format!("Did you mean `{name}.toml`?"),
            Some(id) => format!("Did you mean `{id}`?"),
            None => format!("Use {}, or a .toml file.", games::ids().join(", ")),
        };
        let problem = Problem::new(format!("{} is neither a game nor a file", quoted(name))).fix(fix);
        return Err(Problem { place: extends.file.as_ref().map(|_| extends.place.clone()), ..problem }.into());
    }
    let (mut assignments, chain) = chain.read(&path).map_err(|problems| problems.at(&extends.place))?;
    let origin = path.display().to_string();
    let parent = take(&mut assignments, "extends").ok_or_else(|| {
        let lines: Vec<String> = games::ids().iter().map(|id| format!("extends = \"{id}\"")).collect();
        let fix = format!("Begin it with {}.", listed(&lines, "or"));
        Problem::new("the file does not say which game it changes").at(origin.as_str()).fix(fix)
    })?;
    let (mut draft, mut problems) = (follow(&parent, &chain)?, Problems::default());
    draft.origin = origin;
    let name =
        take(&mut assignments, "name").map(|it| ValueType::Name.read(&it.value).map_err(|why| it.wrong(why)));
    draft.name =
        name.and_then(|name| problems.keep(name)).map_or_else(|| stem(&path), |name| name.to_string());
    let description = take(&mut assignments, "description").map(|it| it.value.to_string());
    draft.description = shorten(description.unwrap_or_default().trim(), 1000);
    problems.keep(draft.apply(&assignments));
    problems.or(draft)
}

/// Games, files and folders, in the order given. Every file's problems are reported together.
pub(crate) fn load_all(
    arguments: &[String],
    notes: &mut Vec<String>,
) -> Result<Vec<VariantConfig>, Problems> {
    let mut names = Vec::new();
    for argument in arguments {
        if VariantConfig::game(argument).is_none() && Path::new(argument).is_dir() {
            names
                .extend(in_folder(Path::new(argument), notes)?.iter().map(|path| path.display().to_string()));
        } else {
            names.push(argument.clone());
        }
    }
    check_variants(names.len() as u128)?;
    let mut problems = Problems::default();
    let drafts = names.iter().filter_map(|name| problems.keep(load(name))).collect();
    problems.or(drafts)
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let unreadable =
        |error| Problem::new(format!("cannot read this folder: {error}")).at(folder.display().to_string());
    let paths = folder.read_dir().map_err(unreadable)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<std::io::Result<Vec<_>>>().map_err(unreadable)?;
    paths.retain(|path| !path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~'])));
    paths.sort();
    Ok(paths)
}

/// A folder's house-rule files or, if it has none, those of the folders in it.
fn in_folder(folder: &Path, notes: &mut Vec<String>) -> Result<Vec<PathBuf>, Problem> {
    let is_toml = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
    let mut paths = entries(folder)?;
    let inner = paths.iter().filter(|path| path.is_dir()).map(|path| entries(path));
    if !paths.iter().any(is_toml) {
        paths = inner.collect::<Result<Vec<_>, _>>()?.concat();
    } else if let Some(passed) = inner.flatten().flatten().find(is_toml) {
        let (folder, passed) = (folder.display(), passed.display());
        notes.push(format!(
            "Only the files in {folder} itself are played. For {passed}, name its folder too."
        ));
    }
    paths.retain(is_toml);
    check_variants(paths.len() as u128)?;
    paths.retain(|path| {
        let strategy = is_strategy(path, &Chain::default());
        notes.extend(
            strategy
                .then(|| format!("{} is a strategy, so it is not played as a house rule.", path.display())),
        );
        !strategy
    });
    if paths.is_empty() {
        let fix = "House rules are .toml files. `towerlab init` writes one to start from.";
        return Err(Problem::new("this folder holds no house rules")
            .at(folder.display().to_string())
            .fix(fix));
    }
    Ok(paths)
}

/// Whether a file extends a strategy, or extends nothing and holds only a strategy's keys.
fn is_strategy(path: &Path, chain: &Chain) -> bool {
    let Ok((mut assignments, chain)) = chain.read(path) else { return false };
    match take(&mut assignments, "extends") {
        Some(parent) => {
            is_shipped_strategy(parent.value.text()) || is_strategy(&parent.path(parent.value.text()), &chain)
        }
        None => {
            assignments.retain(|said| !same_name(&said.key, "name") && !same_name(&said.key, "description"));
            let option = |info, said: &Assignment| {
                super::variant_config::has_key(info, &format!("{STRATEGY}.{}", said.key))
            };
            !assignments.is_empty()
                && GAMES.iter().any(|game| assignments.iter().all(|it| option(game.info(), it)))
        }
    }
}

/// A house-rule file, to be kept at `path`, that holds all in which a draft differs from its game.
pub(crate) fn write(draft: &VariantConfig, description: &str, path: &Path) -> String {
    let text = |text: &str| Value::from(text).toml();
    let mut lines = vec![
        format!("extends = {}", text(draft.info().id)),
        format!("description = {}\n", text(description)),
    ];
    for change in &draft.changes {
        let bare = |part: &str| part.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let mut key: Vec<String> =
            change.key.split('.').map(|it| if bare(it) { it.to_owned() } else { text(it) }).collect();
        if draft.changes.iter().any(|inner| inner.key.starts_with(&format!("{}.", change.key))) {
            key.push("extends".to_owned());
        }
        let moved = |name: &Value| Value::Text(seen_from(path, Path::new(name.text())));
        let value = match &change.value {
            value if !change.names_files => value.clone(),
            Value::List(names) => Value::List(names.iter().map(moved).collect()),
            name => moved(name),
        };
        lines.push(format!("{} = {}", key.join("."), value.toml()));
    }
    lines.join("\n") + "\n"
}

/// The way to `target` from the folder of `file`.
fn seen_from(file: &Path, target: &Path) -> String {
    let folder = Path::new(".").join(file.parent().unwrap_or(Path::new(""))).canonicalize();
    let (Ok(folder), Ok(target)) = (folder, target.canonicalize()) else {
        return target.display().to_string();
    };
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return target.display().to_string();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(target.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}
