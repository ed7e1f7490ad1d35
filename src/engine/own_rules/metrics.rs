//! How often own rules fire, where counters end, and what each rule is worth.

use super::interpreter::RuleState;
use super::rule::RuleSet;
use crate::engine::ablation::{Ablation, PartKind, Reading};
use crate::engine::info::GameInfo;
use crate::engine::measure::{Measure, Term};
use crate::engine::metric::{Metric, Unit};
use crate::engine::scores::Scorecard;
use crate::engine::settings::Settings;
use crate::schema::change::Change;
use crate::schema::language::table::{COUNTER_BOUND, RULES};
use crate::schema::language::vocabulary::Language;
use crate::schema::tables::RowUse;
use crate::schema::value::Value;

pub(crate) static RULE_USE: Metric = Metric::new("rule_use", "firings in a game", Unit::Number);
pub(crate) static COUNTER: Metric = Metric::new("counter", "counter at the end", Unit::Number);
pub(crate) static RULE_VALUE: Metric = Metric::new("rule_value", "rule value", Unit::Points);

pub(crate) static RULE_PARTS: PartKind = PartKind { singular: "rule", plural: RULES };

impl<L: Language> RuleSet<L> {
    /// The cells that one subject's scorecard needs: each rule's firings, then each counter. A cell cannot be
    /// negative, so a counter's holds the sum over players of its value plus [`COUNTER_BOUND`].
    pub(crate) fn cells(&self) -> usize {
        self.rules.len() + self.counters.len()
    }

    /// One subject's rows, whose cells begin at `first`.
    pub(crate) fn measures(&self, subject: &str, first: usize, players: usize) -> Vec<Measure> {
        let mut measures = Vec::new();
        for (cell, rule) in (first..).zip(&self.rules) {
            measures.push(Measure::mean(RULE_USE.of(subject).detail(&rule.label.id), Term::Cell(cell)));
        }
        for (cell, counter) in (first + self.rules.len()..).zip(&self.counters) {
            let measure = Measure::mean(COUNTER.of(subject).detail(&counter.id), Term::Cell(cell));
            measures.push(Measure { offset: f64::from(COUNTER_BOUND) * players as f64, ..measure });
        }
        measures
    }

    /// Fills those cells at the end of a game.
    pub(crate) fn score(&self, state: &RuleState, players: usize, scorecard: &mut Scorecard, first: usize) {
        for rule in 0..self.rules.len() {
            scorecard.set(first + rule, state.firings(rule));
        }
        for counter in 0..self.counters.len() {
            let raised = |player| u16::from(state.counter(player, counter).abs_diff(-COUNTER_BOUND));
            scorecard.set(first + self.rules.len() + counter, (0..players).map(raised).sum());
        }
    }
}

/// Each rule beside the same variant with it switched off, by the headline and for each character played apart.
pub(crate) fn rule_ablations(info: &GameInfo, settings: &Settings) -> Vec<Ablation> {
    let mut subjects = Vec::new();
    for table in settings.tables.iter().filter(|table| table.keys.rows == RowUse::Characters) {
        subjects.extend(settings.played(table).map(|entry| entry.id.as_str()));
    }
    subjects.push(info.headline.subject);

    let mut ablations = Vec::new();
    for entry in settings.own_rules() {
        let in_play = entry.cells.flag("enabled");
        let switched = vec![Change::new(format!("{RULES}.{}.enabled", entry.id), Value::Bool(!in_play))];
        let (with, without) = if in_play { (Vec::new(), switched) } else { (switched, Vec::new()) };
        let reading = |subject: &&str| Reading {
            measured: info.headline.metric.of(subject),
            value: RULE_VALUE.of(subject).detail(&entry.id),
        };
        let ablation =
            Ablation::new(&RULE_PARTS, &entry.id, entry.name(), subjects.iter().map(reading).collect());
        ablations.push(Ablation { in_play, with, without, ..ablation });
    }
    ablations
}
