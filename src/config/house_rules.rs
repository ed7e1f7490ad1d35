//! House-rule files, and folders of them.

use std::path::{Path, PathBuf};

use super::assignment::{Assignment, Chain, MAX_DESCRIPTION_LENGTH, from_toml, stem, take};
use super::catalog::Catalog;
use super::file::{Address, TABLE_EXTENSIONS, entries, exists, has_extension, is_file, is_folder};
use super::key_names::has_key;
use super::limits::check_variants;
use super::saved;
use super::variant_config::VariantConfig;
use crate::engine::settings::STRATEGY;
use crate::error::{Place, Problem, Problems};
use crate::schema::change::Change;
use crate::schema::value_type::ValueType;
use crate::words::{listed, nearest, quoted, same_name, shorten};

/// A game by its id, a house-rule file or a saved run.
pub(crate) fn load(catalog: &Catalog, rules: &str) -> Result<VariantConfig, Problems> {
    if catalog.game(rules).is_none() && is_folder(Path::new(rules)) {
        let run = Path::new(rules).join(saved::FILE_NAME);
        let fix = match is_file(&run) {
            true => format!("For the run that is saved in it, name {}.", run.display()),
            false => "Name one house-rule file in it. `report` takes whole folders, and so does `compare` after a baseline.".to_owned(),
        };
        return Err(Problem::new("this is a folder").at(rules).fix(fix).into());
    }
    follow(catalog, &Assignment::new("extends", rules.into(), rules), &Chain::default())
}

/// A shipped house rule, as changes that can be made to any variant of its game.
pub(crate) struct Idea {
    pub(crate) description: String,
    pub(crate) changes: Vec<Change>,
}

/// `None` if it does not apply to these rules.
pub(crate) fn idea(config: &VariantConfig, text: &str) -> Option<Idea> {
    let mut assignments = from_toml(Path::new(config.info().id), text).ok()?;
    let description = take(&mut assignments, "description")?.value.to_string();
    assignments.retain(|said| !["extends", "name"].contains(&said.key.as_str()));
    Some(Idea { description, changes: config.clone().apply(&assignments).ok()? })
}

fn is_shipped_strategy(catalog: &Catalog, name: &str) -> bool {
    catalog.infos().any(|info| info.shipped_strategy(name).is_some())
}

fn follow(catalog: &Catalog, extends: &Assignment, chain: &Chain) -> Result<VariantConfig, Problems> {
    let name = extends.text("a game or a house-rule file")?;
    if let Some(game) = catalog.game(name) {
        return Ok(game);
    }
    let path = extends.path(name);
    let file = Address::of(&path).file;
    if has_extension(&file, &["json"]) {
        return saved::load(catalog, &path);
    }
    if has_extension(&file, &TABLE_EXTENSIONS) {
        let run = file.with_extension("json");
        let fix = match run.ends_with(saved::FILE_NAME) && is_file(&run) {
            true => format!("For the rules of that run, name {}.", run.display()),
            false => "Name it in a house-rule file, under `add_cards` or `cards_file`; a stacking log goes to `calibrate`.".to_owned(),
        };

        return Err(Problem::new("this is a spreadsheet, and not rules").at(name).fix(fix).into());
    }
    if (path.extension().is_none() || name.contains('=')) && !exists(&path) {
        let fix = match nearest(name, catalog.ids()) {
            _ if name.contains('=') => "Put --set before a setting, or --with to compare it.".to_owned(),
            _ if is_shipped_strategy(catalog, name) => {
                "That is a strategy. Give strategies with --strategy.".to_owned()
            }
            _ if exists(&path.with_extension("toml")) => format!("Did you mean `{name}.toml`?"),
            Some(id) => format!("Did you mean `{id}`?"),
            None => format!("Use {}, or a .toml file.", catalog.ids().join(", ")),
        };
        let problem = Problem::new(format!("{} is neither a game nor a file", quoted(name))).fix(fix);
        return Err(Problem { place: extends.file.as_ref().map(|_| extends.place.clone()), ..problem }.into());
    }
    read_file(catalog, &path, &extends.place, chain)
}

/// A house-rule file, which was named at `place`.
fn read_file(
    catalog: &Catalog,
    path: &Path,
    place: &Place,
    chain: &Chain,
) -> Result<VariantConfig, Problems> {
    let (mut assignments, chain) = chain.read(path).map_err(|problems| problems.at(place))?;
    let origin = path.display().to_string();
    let parent = take(&mut assignments, "extends").ok_or_else(|| {
        let lines: Vec<String> = catalog.ids().iter().map(|id| format!("extends = \"{id}\"")).collect();
        let fix = format!("Begin it with {}.", listed(&lines, "or"));
        Problem::new("the file does not say which game it changes").at(origin.as_str()).fix(fix)
    })?;
    let (mut config, mut problems) = (follow(catalog, &parent, &chain)?, Problems::default());
    config.origin = origin;
    let name = take(&mut assignments, "name").and_then(|said| problems.keep(said.read(ValueType::Name)));
    config.name = name.map_or_else(|| stem(path), |name| name.to_string());
    let description = take(&mut assignments, "description").map(|it| it.value.to_string());
    config.description = shorten(description.unwrap_or_default().trim(), MAX_DESCRIPTION_LENGTH);
    problems.keep(config.apply(&assignments));
    problems.or(config)
}

/// Games, files and folders, in the order given. Every file's problems are reported together.
pub(crate) fn load_all(
    catalog: &Catalog,
    arguments: &[String],
    notes: &mut Vec<String>,
) -> Result<Vec<VariantConfig>, Problems> {
    let (mut configs, mut problems) = (Vec::new(), Problems::default());
    let mut count = arguments.len();
    for argument in arguments {
        check_variants(count as u128)?;
        if catalog.game(argument).is_some() || !is_folder(Path::new(argument)) {
            configs.extend(problems.keep(load(catalog, argument)));
            continue;
        }
        let paths = in_folder(catalog, Path::new(argument), notes)?;
        count += paths.len() - 1;
        check_variants(count as u128)?;
        for path in paths {
            let place = path.display().to_string().into();
            configs.extend(problems.keep(read_file(catalog, &path, &place, &Chain::default())));
        }
    }
    problems.or(configs)
}

/// A folder's house-rule files or, if it has none, those of the folders in it.
fn in_folder(catalog: &Catalog, folder: &Path, notes: &mut Vec<String>) -> Result<Vec<PathBuf>, Problem> {
    let is_toml = |path: &PathBuf| has_extension(path, &["toml"]);
    let mut paths = entries(folder)?;
    let inner = paths.iter().filter(|path| is_folder(path)).map(|path| entries(path));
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
        let strategy = is_strategy(catalog, path, &Chain::default());
        if strategy {
            notes.push(format!("{} is a strategy, so it is not played as a house rule.", path.display()));
        }
        !strategy
    });
    if paths.is_empty() {
        let fix = "House rules are .toml files, and a saved run is named by its results.json. `towerlab init` writes a file to start from.";
        let place = folder.display().to_string();
        return Err(Problem::new("this folder holds no house rules").at(place).fix(fix));
    }
    Ok(paths)
}

/// Whether a file extends a strategy, or extends nothing and holds only a strategy's keys.
fn is_strategy(catalog: &Catalog, path: &Path, chain: &Chain) -> bool {
    let Ok((mut assignments, chain)) = chain.read(path) else { return false };
    match take(&mut assignments, "extends") {
        Some(parent) => {
            let name = parent.value.to_string();
            is_shipped_strategy(catalog, &name) || is_strategy(catalog, &parent.path(&name), &chain)
        }
        None => {
            assignments.retain(|said| !same_name(&said.key, "name") && !same_name(&said.key, "description"));
            let option = |info, said: &Assignment| has_key(info, &format!("{STRATEGY}.{}", said.key));
            !assignments.is_empty()
                && catalog.infos().any(|info| assignments.iter().all(|it| option(info, it)))
        }
    }
}
