//! A saved run's `results.json`, read as rules.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::assignment::Assignment;
use super::catalog::Catalog;
use super::file::{self, Address};
use super::variant_config::VariantConfig;
use crate::error::{Place, Problem, Problems};
use crate::schema::change::Change;
use crate::schema::user_file::UserFile;
use crate::words::{counted, nearest, quoted, same_name, some_of};

/// Raised only when a field of the JSON changes its meaning or goes away.
pub(crate) const SCHEMA: u32 = 1;
pub(crate) const FILE_NAME: &str = "results.json";

const MAX_MIB: u64 = 512;

/// The variant of a saved run that some rules build on.
pub(crate) struct Saved {
    pub(super) file: PathBuf,
    /// What picks it out, after a `#`.
    pub(super) part: Option<String>,
    pub(super) changes: Vec<Change>,
    /// Present if the run holds only the names of its files.
    pub(super) note: Option<String>,
}

/// As much of the JSON as bears on rules.
#[derive(Deserialize)]
struct SavedRun {
    schema: u32,
    rules: Vec<SavedRules>,
    /// Runs saved by earlier versions have none.
    files: Option<Vec<UserFile>>,
}

#[derive(Deserialize)]
struct SavedRules {
    game: String,
    variant: String,
    settings: serde_json::Map<String, serde_json::Value>,
    /// For each key that names files, their places in [`SavedRun::files`].
    #[serde(default)]
    files: BTreeMap<String, Vec<usize>>,
}

impl SavedRun {
    fn read(path: &Path) -> Result<Self, Problem> {
        let text = file::decode(&file::read_bytes(path, MAX_MIB, "a saved run")?)?;
        let run: Self = serde_json::from_str(&text).map_err(damaged)?;
        if run.schema > SCHEMA {
            return Err(
                Problem::new("this run was saved by a later version of towerlab").fix("Use that version.")
            );
        }
        Ok(run)
    }

    /// The variant called `name`, or with that number. None need be named if all have the same rules.
    fn variant(&self, file: &Path, name: Option<&str>) -> Result<&SavedRules, Problem> {
        let first = self.rules.first().ok_or_else(|| damaged("it holds no rules"))?;
        let called = |matches: &dyn Fn(&str) -> bool| -> Vec<&SavedRules> {
            self.rules.iter().filter(|it| matches(&it.variant)).collect()
        };
        let mut found = called(&|variant| name.is_none_or(|name| variant == name));
        if let (true, Some(name)) = (found.is_empty(), name) {
            found = called(&|variant| same_name(variant, name));
            let numbered =
                name.parse::<usize>().ok().and_then(|number| self.rules.get(number.checked_sub(1)?));
            found.extend(numbered.filter(|_| found.is_empty()));
        }
        let is_like = |a: &SavedRules, b: &SavedRules| {
            a.game == b.game && a.settings == b.settings && a.files == b.files
        };
        let cause = match (&found[..], name) {
            ([one, rest @ ..], _) if rest.iter().all(|other| is_like(one, other)) => return Ok(one),
            ([], Some(name)) => format!("this run has no variant {}", quoted(name)),
            (_, Some(name)) => {
                format!("this run has {} called {}", counted(found.len(), "variant"), quoted(name))
            }
            (_, None) => format!("this run holds {}", counted(found.len(), "variant")),
        };
        let names = || self.rules.iter().map(|it| it.variant.as_str());
        let example = name.and_then(|name| nearest(name, names())).unwrap_or(&first.variant);
        let mut choices = Vec::new();
        for (number, rules) in (1..).zip(&self.rules) {
            if found.is_empty() || found.iter().any(|it| it.variant == rules.variant) {
                choices.push(format!("{number} {}", quoted(&rules.variant)));
            }
        }
        let (file, choices) = (file.display(), some_of(&choices, "or"));
        Err(Problem::new(cause)
            .fix(format!("Pick one by name, as in \"{file}#{example}\", or by number: {choices}.")))
    }

    /// Each variant's rules, in a form that can be compared between runs.
    fn fingerprints(&self) -> HashSet<String> {
        let hash = |file: &UserFile| {
            let mut hasher = DefaultHasher::new();
            file.content.hash(&mut hasher);
            hasher.finish()
        };
        let hashes: Vec<u64> = self.files.iter().flatten().map(hash).collect();
        let fingerprint = |rules: &SavedRules| {
            let files: Vec<_> = rules.files.values().flatten().map(|&at| hashes.get(at)).collect();
            format!("{} {:?} {files:?}", rules.game, rules.settings)
        };
        self.rules.iter().map(fingerprint).collect()
    }
}

fn damaged(reason: impl std::fmt::Display) -> Problem {
    Problem::new(format!("this is not a saved run, or it is damaged ({reason})"))
        .fix(format!("Name a {FILE_NAME} that --out wrote."))
}

/// Whether two saved runs are known to have played the same rules.
pub(crate) fn have_same_rules(one: &Path, other: &Path) -> bool {
    let read = |path| SavedRun::read(path).ok().map(|run| run.fingerprints());
    read(one).is_some_and(|rules| Some(rules) == read(other))
}

/// The rules of `results.json` or `results.json#NAME`.
pub(super) fn load(catalog: &Catalog, path: &Path) -> Result<VariantConfig, Problems> {
    let Address { file, part } = Address::of(path);
    let place = Place::from(file.display().to_string());
    let here = |problem: Problem| problem.at(place.clone());
    let mut run = SavedRun::read(&file).map_err(here)?;
    let holds_files = run.files.is_some();
    let files: Vec<Arc<UserFile>> = run.files.take().into_iter().flatten().map(Arc::new).collect();
    let rules = run.variant(&file, part.as_deref()).map_err(here)?;
    let unknown = || here(damaged(format!("there is no game {}", quoted(&rules.game))));
    let mut config = catalog.game(&rules.game).ok_or_else(unknown)?;

    let mut problems = Problems::default();
    for (key, value) in &rules.settings {
        let value = serde_json::from_value(value.clone())
            .map_err(|_| here(damaged(format!("{} has no value", quoted(key)))))?;
        let kept: Option<_> =
            rules.files.get(key).into_iter().flatten().map(|&at| files.get(at).cloned()).collect();
        let kept = kept.ok_or_else(|| here(damaged(format!("the file for {} is not in it", quoted(key)))))?;
        // One at a time, so that they keep their order.
        problems.keep(config.apply(&[Assignment { kept, ..Assignment::new(key, value, place.clone()) }]));
    }
    if !problems.is_empty() && !holds_files {
        let problem = Problem::new("an earlier version saved this run, with only the names of its files");
        problems.push(
            here(problem).fix("Put back any that is missing, and work in the folder where it was run."),
        );
    }
    let changes = problems.or(config.changes.clone())?;
    let named: Vec<&str> = changes.iter().flat_map(|it| &it.files).map(|file| file.path.as_str()).collect();
    let note = (!holds_files && !named.is_empty()).then(|| {
        format!(
            "{place} holds only the names of its files, which may have changed since: {}.",
            some_of(&named, "and")
        )
    });
    config.name.clone_from(&rules.variant);
    config.origin = path.display().to_string();
    config.saved = Some(Arc::new(Saved { file, part, changes, note }));
    Ok(config)
}
