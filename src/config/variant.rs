//! A variant whose rules have been checked as a whole, and so can be played.

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::Arc;

use super::assignment::Assignment;
use super::tables::UnplayedSet;
use super::variant_config::{Flag, VariantConfig};
use crate::engine::ablation::Ablation;
use crate::engine::game::{CompiledVariant, ExpertNeeds, Subject};
use crate::engine::info::GameInfo;
use crate::engine::own_rules::metrics::rule_ablations;
use crate::engine::own_rules::rule::RuleLabel;
use crate::engine::settings::{EXPERT, MISTAKES, PRACTICE, STEADY, STRATEGY, Settings};
use crate::error::{Place, Problem, Problems};
use crate::schema::change::Change;
use crate::schema::tables::{DataTable, RowUse, called};
use crate::schema::value::Value;
use crate::words::{listed, quoted, suggest};

const EVERYBODY: [&str; 3] = ["all", "everybody", "everyone"];

/// It is cheap to clone, and reads as its [`VariantConfig`].
#[derive(Clone)]
pub(crate) struct Variant {
    config: Arc<VariantConfig>,
    pub(crate) settings: Arc<Settings>,
    pub(crate) subjects: Arc<[Subject]>,
    /// Those that are played, in their order.
    pub(crate) own_rules: Arc<[RuleLabel]>,
    pub(crate) workload: Workload,
    /// What reading and checking it gave the user to know.
    checking_notes: Arc<[String]>,
}

/// What it takes to play one game number; see [`CompiledVariant`].
#[derive(Clone, Copy)]
pub(crate) struct Workload {
    pub(crate) games: u64,
    pub(crate) effort: f64,
    pub(crate) has_script: bool,
    pub(crate) expert: Option<ExpertNeeds>,
}

impl Workload {
    pub(crate) fn has_expert(self) -> bool {
        self.expert.is_some()
    }

    pub(crate) fn plans(self) -> bool {
        self.expert.is_some_and(|needs| needs.plan)
    }
}

impl Deref for Variant {
    type Target = VariantConfig;

    fn deref(&self) -> &VariantConfig {
        &self.config
    }
}

impl Variant {
    /// Checks the rules as a whole.
    pub(crate) fn new(config: VariantConfig) -> Result<Self, Problems> {
        let mut notes = config.notes.clone();
        let mut settings = config.settings(&mut notes)?;
        name_owners_by_id(&mut settings, &mut notes)?;
        Self::checked(Arc::new(config), settings, notes)
    }

    /// A copy that plays by other settings. It is only for playing: its config no longer describes it.
    pub(super) fn with_settings(&self, settings: Settings) -> Result<Self, Problems> {
        Self::checked(self.config.clone(), settings, Vec::new())
    }

    fn checked(
        config: Arc<VariantConfig>,
        settings: Settings,
        mut notes: Vec<String>,
    ) -> Result<Self, Problems> {
        check_only(&settings, config.info())?;

        let origin = Place::from(config.origin.as_str());
        let compiled = config.game.compile(&settings).map_err(|problems| problems.at(&origin))?;
        notes.extend(compiled.notes());
        notes.extend(settings.script_slips());
        let has_script = settings.strategies().any(|strategy| strategy.script.is_some());
        Ok(Self {
            config,
            settings: Arc::new(settings),
            subjects: compiled.subjects().into(),
            own_rules: compiled.own_rules().into(),
            workload: Workload {
                games: compiled.games_per_number(),
                effort: compiled.effort(),
                has_script,
                expert: compiled.expert_needs(),
            },
            checking_notes: notes.into(),
        })
    }

    /// The form that is played. It is not kept, since thousands of variants may be waiting their turn.
    pub(crate) fn compile(&self) -> Box<dyn CompiledVariant> {
        self.game.compile(&self.settings).expect("a variant has been checked")
    }

    /// The comparisons that tell what each of its parts and own rules is worth.
    pub(crate) fn ablations(&self) -> Vec<Ablation> {
        let mut ablations = self.game.ablations(&self.settings);
        ablations.extend(rule_ablations(self.info(), &self.settings));
        ablations
    }

    /// A copy with these changes, named after them.
    pub(crate) fn changed_and_renamed(&self, changes: &[Change]) -> Result<Self, Problems> {
        Self::new(self.assigned_and_renamed(&assignments(changes))?)
    }

    /// As [`Self::changed_and_renamed`], after this variant's name unless it is the plain game.
    pub(crate) fn changed_and_suffixed(&self, changes: &[Change]) -> Result<Self, Problems> {
        let mut copy = self.changed_and_renamed(changes)?;
        if self.name != self.info().id {
            copy.rename(format!("{}; {}", self.name, copy.name));
        }
        Ok(copy)
    }

    /// A copy with these changes, under the same name.
    pub(crate) fn changed(&self, changes: &[Change]) -> Result<Self, Problems> {
        if changes.is_empty() {
            return Ok(self.clone());
        }
        let mut config = VariantConfig::clone(self);
        config.apply(&assignments(changes))?;
        Self::new(config)
    }

    /// A copy in which only this character plays.
    pub(crate) fn only_character(&self, id: &str) -> Result<Self, Problems> {
        let mut config = VariantConfig::clone(self);
        config.only = vec![id.to_owned()];
        Self::new(config)
    }

    pub(crate) fn rename(&mut self, name: String) {
        if name != self.name {
            Arc::make_mut(&mut self.config).name = name;
        }
    }

    pub(super) fn flags_mut(&mut self) -> &mut Vec<Flag> {
        &mut Arc::make_mut(&mut self.config).flags
    }

    /// What the user should know about these rules.
    pub(crate) fn notes(&self) -> Vec<String> {
        let mut notes = self.checking_notes.to_vec();
        let Some(expert) = &self.info().expert else { return notes };
        let strategy = &self.settings.strategy;
        for change in &self.changes {
            let Some(option) = change.key.strip_prefix(&format!("{STRATEGY}.")) else { continue };
            let is_habit = strategy.options.find(option).is_some()
                && option != EXPERT
                && !expert.heeds.contains(&option);
            if is_habit && strategy.is_expert() {
                notes.push(format!("The expert does not heed `{}`. `--strategy {STEADY}` does.", change.key));
            } else if [MISTAKES, PRACTICE].contains(&option) && !self.workload.has_expert() {
                notes
                    .push(format!("Only an expert heeds `{}`, and none plays in {}.", change.key, self.name));
            }
        }
        notes
    }

    /// Each set that the user has changed but left out.
    pub(crate) fn unplayed_sets(&self) -> Vec<UnplayedSet> {
        let mut sets = Vec::new();
        for (layers, table) in self.tables.iter().zip(&self.settings.tables) {
            if let Some(key) = table.keys.sets_key() {
                sets.extend(layers.unplayed(table, self.values.get(key)));
            }
        }
        sets
    }
}

pub(crate) fn assignments(changes: &[Change]) -> Vec<Assignment> {
    let assignment = |change: &Change| Assignment {
        kept: change.files.clone(),
        ..Assignment::new(&change.key, change.value.clone(), change.to_string())
    };
    changes.iter().map(assignment).collect()
}

/// The `owner` of an own rule may be written as an id, as a name, or as `all`. Games see only ids.
///
/// An owner that is like no row is left as it is, since the game may know it as a class or a seat.
fn name_owners_by_id(settings: &mut Settings, notes: &mut Vec<String>) -> Result<(), Problems> {
    let Some((rules, others)) = settings.tables.split_last_mut() else { return Ok(()) };
    let Some(column) = rules.keys.vocabulary().and(rules.keys.column("owner")) else { return Ok(()) };
    let (others, mut problems) = (Vec::<&DataTable>::from_iter(others.iter()), Problems::default());
    let is_listed =
        |name: &str| settings.values.0.iter().any(|it| it.key.adds && it.value.names().any(|it| it == name));
    for rule in rules.entries.iter_mut().filter(|rule| !rule.cells.0[column].value.is_blank()) {
        let written = rule.cells.text("owner");
        let id = match called(&others, written)[..] {
            [] if EVERYBODY.contains(&written) && !is_listed(written) => "",
            [] => continue,
            [only] => &only.id,
            [first, ..] if first.id == written => {
                notes.push(format!(
                    "The owner `{written}` of the rule `{}` is both a character and a card. The rule is the character's. \
                     To give it to the card, give the card another id.",
                    rule.id
                ));
                continue;
            }
            ref namesakes => {
                let ids: Vec<String> = namesakes.iter().map(|entry| quoted(&entry.id)).collect();
                let cause = format!("the owner of the rule `{}` could be {}", rule.id, listed(&ids, "or"));
                let fix = "They have one name, so give the id of the one that you mean.";
                problems.push(rule.cells.clash(&["owner"], cause).fix(fix));
                continue;
            }
        };
        if id != written {
            Arc::make_mut(rule).cells.0[column].value = Value::from(id);
        }
    }
    problems.or(())
}

fn check_only(settings: &Settings, info: &GameInfo) -> Result<(), Problem> {
    let characters = settings.tables.iter().filter(|table| table.keys.rows == RowUse::Characters);
    let ids: Vec<&String> = characters.flat_map(|table| &table.entries).map(|entry| &entry.id).collect();
    let Some(unknown) = settings.only.iter().find(|id| !ids.contains(id)) else { return Ok(()) };
    let problem = if ids.is_empty() {
        Problem::new(format!("{}'s characters are not played apart", info.title))
            .fix(info.words.choosing_characters.unwrap_or("Leave this flag out."))
    } else {
        Problem::new(format!("there is no character {}", quoted(unknown))).fix(suggest(unknown, &ids))
    };
    Err(problem.at("--character"))
}

/// Numbers any names that repeat, so that each variant can be told apart.
pub(crate) fn name_apart(variants: &mut [Variant]) {
    let mut taken = HashSet::new();
    for variant in variants {
        let mut name = variant.name.clone();
        for count in 2.. {
            if taken.insert(name.clone()) {
                break;
            }
            name = format!("{} ({count})", variant.name);
        }
        variant.rename(name);
    }
}
