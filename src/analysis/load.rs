//! From the games, files and flags that a request names to checked variants.

use super::compare::check_comparable;
use super::request::Rules;
use crate::config::across::{self, Condition};
use crate::config::assignment::Assignment;
use crate::config::catalog::Catalog;
use crate::config::house_rules;
use crate::config::key_names::{has_key, within};
use crate::config::limits::check_variants;
use crate::config::same_players::use_same_players;
use crate::config::tables::UnplayedSet;
use crate::config::variant::{Variant, name_apart};
use crate::config::variant_config::{Flag, VariantConfig};
use crate::config::vary::{self, Axis};
use crate::engine::info::GameInfo;
use crate::engine::settings::STRATEGY;
use crate::error::{Problem, Problems, Result};
use crate::schema::change::Change;
use crate::schema::value::Value;
use crate::words::same_name;

/// A change that a flag asks for.
struct FlagChange {
    flag: Flag,
    assignment: Assignment,
}

/// Whether a game has the key, and any shipped strategy that it names.
fn applies_to(info: &GameInfo, said: &Assignment) -> bool {
    has_key(info, &said.key)
        && (!same_name(&said.key, STRATEGY) || info.shipped_strategy(&said.value.to_string()).is_some())
}

impl Rules {
    fn changes(&self) -> Result<Vec<FlagChange>, Problem> {
        let mut all = Vec::new();
        if let Some(name) = &self.strategy {
            let assignment = Assignment::new(STRATEGY, name.as_str().into(), format!("--strategy {name}"));
            all.push(FlagChange { flag: Flag::new("--strategy", name), assignment });
        }
        for text in &self.set {
            all.push(FlagChange {
                flag: Flag::new("--set", text),
                assignment: Assignment::parse("--set", text)?,
            });
        }
        Ok(all)
    }

    /// Makes the changes to every variant. Among several games, one that only some have a use for goes to those alone.
    fn apply(&self, configs: &mut [VariantConfig], notes: &mut Vec<String>) -> Result<()> {
        let games: Vec<&GameInfo> = configs.iter().map(VariantConfig::info).collect();
        let (changes, mut problems) = (self.changes()?, Problems::default());
        for config in configs {
            let (info, mut assignments) = (config.info(), Vec::new());
            for FlagChange { flag, assignment } in &changes {
                if !applies_to(info, assignment) && games.iter().any(|other| applies_to(other, assignment)) {
                    notes.push(format!("{} does not apply to {}.", assignment.place, info.title));
                } else {
                    config.flags.push(flag.clone());
                    assignments.push(assignment.clone());
                }
            }
            let before = config.changes.clone();
            for made in problems.keep(config.apply(&assignments)).unwrap_or_default() {
                if before.iter().any(|own| made.overrides(own)) {
                    notes.push(format!("The command line's {made} overrides what {} sets.", config.origin));
                }
            }
            if info.plays_characters_apart() || !games.iter().any(|other| other.plays_characters_apart()) {
                config.only.clone_from(&self.characters);
                config.flags.extend(self.characters.iter().map(|id| Flag::new("--character", id)));
            }
        }
        Ok(problems.or(())?)
    }

    /// A baseline, then other games, files or folders, then a variant of the baseline for each `--with`.
    pub(crate) fn load(&self, catalog: &Catalog) -> Result<Loaded> {
        let (baseline, others) =
            self.names.split_first().ok_or_else(|| Problem::new("no rules are named"))?;
        let (mut notes, mut problems) = (Vec::new(), Problems::default());
        let mut configs = Vec::from_iter(problems.keep(house_rules::load(catalog, baseline)));
        configs.extend(problems.keep(house_rules::load_all(catalog, others, &mut notes)).unwrap_or_default());
        problems.or(())?;
        check_comparable(&configs)?;
        self.apply(&mut configs, &mut notes)?;
        name_saved_runs_apart(&mut configs);
        check_variants((configs.len() + self.with.len()) as u128)?;
        for text in &self.with {
            configs.push(configs[0].assigned_and_renamed(&Assignment::parse_all("--with", text)?)?);
        }
        let mut loaded = Loaded::new(configs, notes)?;
        name_apart(&mut loaded.variants);
        loaded.notes.extend(use_same_players(&mut loaded.variants, &[])?);
        Ok(loaded)
    }

    /// Games and house rules of any game. With no names, it is every game.
    pub(super) fn load_for_report(&self, catalog: &Catalog) -> Result<ToReport> {
        let (games, mut notes) = (Vec::from_iter(catalog.ids().into_iter().map(str::to_owned)), Vec::new());
        let named = house_rules::load_all(
            catalog,
            if self.names.is_empty() { &games } else { &self.names },
            &mut notes,
        )?;
        let is_built_in = |config: &VariantConfig| config.origin == config.info().id;
        let involved: Vec<&GameInfo> =
            catalog.infos().filter(|&info| named.iter().any(|it| it.info() == info)).collect();
        let mut configs: Vec<VariantConfig> =
            involved.iter().filter_map(|info| catalog.game(info.id)).collect();
        configs.extend(named.iter().filter(|it| !is_built_in(it)).cloned());
        self.apply(&mut configs, &mut notes)?;
        let mut loaded = Loaded::new(configs, notes)?;

        let (mut in_full, mut compared) = (Vec::new(), Vec::new());
        for info in involved {
            // The unmodified game comes first.
            let mut variants: Vec<Variant> =
                loaded.variants.iter().filter(|it| it.info() == info).cloned().collect();
            if named.iter().any(|it| it.info() == info && is_built_in(it)) {
                in_full.push(variants[0].clone());
            }
            // One house-rule file alone is somebody's own game.
            else if named.len() == 1 {
                in_full.push(variants[1].clone());
            }
            if variants.len() > 1 {
                loaded.notes.extend(use_same_players(&mut variants, &[])?);
                compared.push(variants);
            }
        }
        Ok(ToReport { in_full, compared, notes: loaded.notes() })
    }
}

/// Rules keep their name from week to week, so a saved run with the name of other rules is called by its file too.
fn name_saved_runs_apart(configs: &mut [VariantConfig]) {
    for at in 0..configs.len() {
        let VariantConfig { name, origin, .. } = &configs[at];
        if configs[at].is_saved_run() && configs.iter().filter(|other| other.name == *name).count() > 1 {
            configs[at].name = format!("{name} ({})", origin.split('#').next().unwrap_or(origin));
        }
    }
}

/// What a report covers.
pub(super) struct ToReport {
    pub(super) in_full: Vec<Variant>,
    /// Each unmodified game, and then the house rules to rank against it.
    pub(super) compared: Vec<Vec<Variant>>,
    pub(super) notes: Vec<String>,
}

/// Variants that can all be played, and what the user should know about them.
pub(crate) struct Loaded {
    pub(crate) variants: Vec<Variant>,
    notes: Vec<String>,
    unplayed: Vec<UnplayedSet>,
}

impl Loaded {
    fn new(configs: Vec<VariantConfig>, notes: Vec<String>) -> Result<Self> {
        let (mut loaded, mut problems) =
            (Self { variants: Vec::new(), notes, unplayed: Vec::new() }, Problems::default());
        let variants: Vec<Variant> =
            configs.into_iter().filter_map(|config| problems.keep(Variant::new(config))).collect();
        for variant in &variants {
            loaded.notes.extend(variant.notes());
            loaded.unplayed.extend(variant.unplayed_sets());
        }
        // A set that any variant plays is not left out by mistake.
        let values = variants.iter().flat_map(|variant| &variant.changes).map(|change| &change.value);
        loaded.will_try(values.filter(|value| matches!(value, Value::List(_))));
        Ok(problems.or(Self { variants, ..loaded })?)
    }

    /// Reads `--vary`, for the baseline.
    pub(super) fn axes(&mut self, texts: &[String]) -> Result<Vec<Axis>> {
        let axes = vary::read_all(&self.variants[0], texts)?;
        self.will_try(axes.iter().flat_map(|axis| &axis.values));
        for Axis { key, values, .. } in axes.iter().filter(|axis| within(&axis.key, STRATEGY).is_some()) {
            let vary =
                |value: &Value| self.variants[0].changed_and_renamed(&[Change::new(key, value.clone())]).ok();
            let varied: Vec<Variant> = values.iter().filter_map(vary).collect();
            // An axis that has experts on it compares players on purpose.
            if key != STRATEGY || varied.iter().all(|variant| !variant.workload.has_expert()) {
                self.notes.extend(use_same_players(&mut self.variants, &varied)?);
            }
        }
        Ok(axes)
    }

    /// Reads `--across`, which may name none of the keys that are `taken`.
    pub(super) fn conditions(&mut self, texts: &[String], taken: &[&str]) -> Result<Vec<Condition>> {
        let conditions = across::read(&self.variants[0], texts, taken)?;
        self.will_try(conditions.iter().flat_map(|it| &it.changes).map(|change| &change.value));
        Ok(conditions)
    }

    /// The command is to try these values, so a set among them is played after all.
    pub(super) fn will_try<'a>(&mut self, values: impl Iterator<Item = &'a Value>) {
        for name in values.flat_map(Value::names) {
            self.unplayed.retain(|unplayed| unplayed.set != name);
        }
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        self.notes.iter().chain(self.unplayed.iter().map(|it| &it.note)).cloned().collect()
    }
}
