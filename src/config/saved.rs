//! The rules in a saved run's `results.json`: how they are held there, and how they are read back.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use super::catalog::Catalog;
use super::file::{self, Address};
use super::key_names::within;
use super::migrations;
use super::variant_config::VariantConfig;
use crate::engine::info::GameInfo;
use crate::engine::settings::{EXPERT, PlayerStrategy, STRATEGY};
use crate::error::{Place, Problem, Problems};
use crate::schema::change::Change;
use crate::schema::user_file::UserFile;
use crate::schema::value::Value;
use crate::words::{counted, nearest, quoted, same_name, some_of};

/// Raised only when a field of the JSON changes its meaning or goes away.
pub(crate) const SCHEMA: u32 = 1;
pub(crate) const FILE_NAME: &str = "results.json";

const MAX_MIB: u64 = 512;

/// The variant of a saved run that some rules build on.
pub(crate) struct Saved {
    pub(super) address: Address,
    pub(super) changes: Vec<Change>,
}

/// As much of the JSON as bears on rules.
#[derive(Deserialize)]
struct SavedRun {
    schema: u32,
    rules: Vec<SavedRules>,
    /// Runs saved by earlier versions have none.
    files: Option<Vec<UserFile>>,
}

/// One variant's rules.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedRules {
    game: String,
    #[serde(default)]
    strategy: String,
    variant: String,
    settings: serde_json::Map<String, serde_json::Value>,
    /// For each key that names files, their places in [`SavedRun::files`].
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, Vec<usize>>,
    /// Runs saved by earlier releases have none.
    exact: Option<Exact>,
}

/// What a variant's settings leave to their order and to defaults, neither of which need last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exact {
    /// The keys of the settings. JSON does not promise to keep an object's order.
    key_order: Vec<String>,
    /// The ids of the own rules, in the order in which they are tried.
    rule_order: Vec<String>,
    /// Every option of the common strategy, and of each player who has their own.
    options: BTreeMap<String, Value>,
}

impl Exact {
    pub(crate) fn of(config: &VariantConfig) -> Self {
        let mut strategies = vec![(STRATEGY.to_owned(), config.strategies.common.clone())];
        if let Some(multiplayer) = &config.info().multiplayer {
            for PlayerStrategy { number, strategy, .. } in config.strategies.of_players() {
                strategies.push((format!("{STRATEGY}.{}", multiplayer.id(number)), strategy));
            }
        }
        let mut options = BTreeMap::new();
        for (owner, strategy) in strategies {
            for option in strategy.options.0 {
                options.insert(format!("{owner}.{}", option.key.name), option.value);
            }
        }
        let key_order = config.changes.iter().map(|change| change.key.clone()).collect();
        Self { key_order, rule_order: config.rule_order(), options }
    }
}

impl SavedRules {
    /// Each file that the changes need is put in `files` once, and is named by its place there.
    pub(crate) fn new(
        game: &GameInfo,
        strategy: &str,
        variant: &str,
        changes: &[Change],
        exact: &Exact,
        files: &mut Vec<Arc<UserFile>>,
    ) -> Self {
        let (mut settings, mut places) = (serde_json::Map::new(), BTreeMap::<String, Vec<usize>>::new());
        for change in changes {
            settings.insert(change.key.clone(), serde_json::json!(change.value));
            for file in &change.files {
                let place = files.iter().position(|known| known == file).unwrap_or(files.len());
                if place == files.len() {
                    files.push(file.clone());
                }
                places.entry(change.key.clone()).or_default().push(place);
            }
        }
        let [game, strategy, variant] = [game.id, strategy, variant].map(str::to_owned);
        Self { game, strategy, variant, settings, files: places, exact: Some(exact.clone()) }
    }

    /// All that bears on play but its files, whatever the order of the JSON's keys.
    fn fingerprint(&self) -> String {
        let settings: BTreeMap<_, _> = self.settings.iter().collect();
        let exact = self.exact.as_ref().map(|exact| (&exact.rule_order, &exact.options));
        format!("{} {settings:?} {exact:?}", self.game)
    }

    /// Its settings, in the order in which they were made.
    fn assignments(&self, files: &[Arc<UserFile>], place: &Place) -> Result<Vec<Assignment>, Problem> {
        let order = self.exact.iter().flat_map(|exact| &exact.key_order);
        let mut keys: Vec<&String> = order.filter(|key| self.settings.contains_key(*key)).collect();
        let ordered: HashSet<&String> = keys.iter().copied().collect();
        keys.extend(self.settings.keys().filter(|key| !ordered.contains(key)));
        let mut assignments = Vec::new();
        for key in keys {
            let value = serde_json::from_value(self.settings[key].clone())
                .map_err(|_| damaged(format!("{} has no value", quoted(key))))?;
            let kept: Option<_> =
                self.files.get(key).into_iter().flatten().map(|&at| files.get(at).cloned()).collect();
            let kept = kept.ok_or_else(|| damaged(format!("the file for {} is not in it", quoted(key))))?;
            assignments.push(Assignment { kept, ..Assignment::new(key, value, place.clone()) });
        }
        Ok(assignments)
    }

    /// The strategy that was played though no setting named it, unless that is still the default.
    fn former_default(&self, config: &VariantConfig) -> Option<&str> {
        let name = match self.exact {
            Some(_) => self.strategy.split(" + ").next()?,
            None => migrations::DEFAULT_STRATEGY,
        };
        let is_shipped = config.info().shipped_strategy(name).is_some();
        (is_shipped && !self.settings.contains_key(STRATEGY) && name != config.strategy_name())
            .then_some(name)
    }
}

impl SavedRun {
    fn parse(text: &str) -> Result<Self, Problem> {
        let run: Self = serde_json::from_str(text).map_err(damaged)?;
        if run.schema > SCHEMA {
            let cause = "this run was saved by a later version of towerlab";
            return Err(Problem::new(cause).fix("Use that version."));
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
        let is_like =
            |a: &SavedRules, b: &SavedRules| a.fingerprint() == b.fingerprint() && a.files == b.files;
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
            format!("{} {files:?}", rules.fingerprint())
        };
        self.rules.iter().map(fingerprint).collect()
    }
}

fn read(path: &Path) -> Result<String, Problem> {
    file::decode(&file::read_bytes(path, MAX_MIB, "a saved run")?)
}

fn damaged(reason: impl std::fmt::Display) -> Problem {
    Problem::new(format!("this is not a saved run, or it is damaged ({reason})"))
        .fix(format!("Name a {FILE_NAME} that --out wrote."))
}

/// Whether two saved runs are known to have played the same rules.
pub(crate) fn have_same_rules(one: &Path, other: &Path) -> bool {
    let fingerprints = |path| Some(SavedRun::parse(&read(path).ok()?).ok()?.fingerprints());
    fingerprints(one).is_some_and(|rules| Some(rules) == fingerprints(other))
}

/// The rules of `results.json` or `results.json#NAME`.
pub(super) fn load(catalog: &Catalog, path: &Path) -> Result<VariantConfig, Problems> {
    let Address { file, part } = Address::of(path);
    let place = Place::from(file.display().to_string());
    let here = |problem: Problem| problem.at(place.clone());
    let text = read(&file).map_err(here)?;
    let mut run = SavedRun::parse(&text).map_err(here)?;
    let holds_files = run.files.is_some();
    let files: Vec<Arc<UserFile>> = run.files.take().into_iter().flatten().map(Arc::new).collect();
    let rules = run.variant(&file, part.as_deref()).map_err(here)?;
    let unknown = || here(damaged(format!("there is no game {}", quoted(&rules.game))));
    let mut config = catalog.game(&rules.game).ok_or_else(unknown)?;

    let mut problems = Problems::default();
    if let Some(name) = rules.former_default(&config) {
        config.set(STRATEGY, name.into(), &place)?;
    }
    let assignments = rules.assignments(&files, &place).map_err(here)?;
    // A strategy's keys go one at a time, so that they keep their order.
    for batch in assignments.chunk_by(|a, b| [a, b].iter().all(|it| within(&it.key, STRATEGY).is_none())) {
        problems.keep(config.apply(batch));
    }
    if !problems.is_empty() && !holds_files {
        let problem = Problem::new("an earlier version saved this run, with only the names of its files");
        let fix = "Put back any that is missing, and work in the folder where it was run.";
        problems.push(here(problem).fix(fix));
    }
    problems.or(())?;
    match &rules.exact {
        Some(exact) => restore(&mut config, exact, &place)?,
        None => migrations::upgrade(&mut config, &text, &rules.variant, &place)?,
    }

    let changes = config.changes.clone();
    let named: Vec<&str> = changes.iter().flat_map(|it| &it.files).map(|file| file.path.as_str()).collect();
    if !holds_files && !named.is_empty() {
        let named = some_of(&named, "and");
        config.notes.push(format!(
            "{place} holds only the names of its files, which may have changed since: {named}."
        ));
    }
    config.name.clone_from(&rules.variant);
    config.origin = path.display().to_string();
    config.saved = Some(Arc::new(Saved { address: Address { file, part }, changes }));
    Ok(config)
}

/// Puts the rules in their order, and sets each option whose default has changed since the run.
fn restore(config: &mut VariantConfig, exact: &Exact, place: &Place) -> Result<(), Problems> {
    config.put_rules_first(&exact.rule_order);
    let had_expert = exact.options.get(&format!("{STRATEGY}.{EXPERT}")).is_some_and(Value::is_true);
    if config.strategies.common.is_default && !had_expert {
        config.default_to_steady();
    }
    // The common strategy's come first, since players' options follow them.
    let mut options: Vec<_> = exact.options.iter().collect();
    options.sort_by_key(|(key, _)| key.matches('.').count());
    for (key, value) in options {
        // JSON tools may write 1.0 as 1.
        let differs = |now: &Value| now.to_string() != value.to_string();
        if Exact::of(config).options.get(key).is_some_and(differs) {
            config.set(key, value.clone(), place)?;
        }
    }
    Ok(())
}
