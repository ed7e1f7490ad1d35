//! What each expansion, stat point and card is worth.

use super::effect::{ABILITIES, METERS};
use super::keys::{BEST_ABILITY, CARDS, CHARACTERS};
use crate::engine::ablation::{Ablation, PartKind, Reading};
use crate::engine::metric::{ALL, Metric, Unit, WIN_RATE};
use crate::engine::settings::Settings;
use crate::schema::change::Change;
use crate::schema::value::Value;
use crate::words::capital;

pub(super) static EXPANSION_VALUE: Metric = Metric::new("expansion_value", "expansion value", Unit::Points);
pub(super) static STAT_VALUE: Metric = Metric::new("stat_value", "stat value", Unit::Points);
pub(super) static CARD_VALUE: Metric = Metric::new("card_value", "card value", Unit::Points);

pub(super) static EXPANSIONS: PartKind = PartKind { singular: "expansion", plural: "expansions" };
static STATS: PartKind = PartKind { singular: "stat", plural: "stats" };
static CARD_PARTS: PartKind = PartKind { singular: "card", plural: "cards" };

pub(super) fn ablations(settings: &Settings) -> Vec<Ablation> {
    [expansions(settings), stats(settings), cards(settings)].concat()
}

/// An ablation that changes nothing yet, read from each character's win rate.
fn ablation(settings: &Settings, kind: &'static PartKind, metric: &'static Metric, part: &str) -> Ablation {
    let mut readings = Vec::new();
    for id in settings.played(&settings.tables[CHARACTERS]).map(|entry| entry.id.as_str()).chain([ALL]) {
        readings.push(Reading { measured: WIN_RATE.of(id), value: metric.of(id).detail(part) });
    }
    Ablation::new(kind, part, part, readings)
}

/// Plays one more set.
fn adding(settings: &Settings, set: &str) -> Change {
    Change::new("expansions", Value::texts(settings.values.get("expansions").names().chain([set])))
}

fn expansions(settings: &Settings) -> Vec<Ablation> {
    let (played, mut ablations) = (settings.values.get("expansions"), Vec::new());
    for set in settings.tables[CARDS].expansions() {
        let mut ablation = ablation(settings, &EXPANSIONS, &EXPANSION_VALUE, set);
        if played.names().any(|name| name == set) {
            let others = Value::texts(played.names().filter(|&name| name != set));
            ablation.without.push(Change::new("expansions", others));
        } else {
            ablation.with.push(adding(settings, set));
        }
        ablations.push(ablation);
    }
    ablations
}

/// One more point or, at the ceiling, the last one. Characters are played apart, so one pair of variants serves them all.
fn stats(settings: &Settings) -> Vec<Ablation> {
    let mut ablations = Vec::new();
    for stat in ABILITIES.into_iter().chain(METERS) {
        let is_ability = ABILITIES.contains(&stat);
        let ceiling = if is_ability { BEST_ABILITY } else { settings.values.int("meter_cap") };
        let mut ablation = ablation(settings, &STATS, &STAT_VALUE, stat);
        ablation.label = if is_ability { stat.to_uppercase() } else { capital(stat) };
        for entry in settings.played(&settings.tables[CHARACTERS]) {
            let (key, now) = (format!("characters.{}.{stat}", entry.id), entry.cells.int::<i64>(stat));
            if now < ceiling {
                ablation.with.push(Change::new(key, Value::Int(now + 1)));
            } else {
                ablation.without.push(Change::new(key, Value::Int(now - 1)));
            }
        }
        ablations.push(ablation);
    }
    ablations
}

/// A card of a set that is not played is measured with that set added.
fn cards(settings: &Settings) -> Vec<Ablation> {
    let (table, mut ablations) = (&settings.tables[CARDS], Vec::new());
    for card in table.entries.iter().filter(|card| card.cells.int::<i64>("copies") > 0) {
        let in_play = settings.plays(table, card);
        let with = if in_play { Vec::new() } else { vec![adding(settings, card.set())] };
        let mut without = with.clone();
        without.push(Change::new(format!("cards.{}.copies", card.id), Value::Int(0)));
        ablations.push(Ablation {
            label: card.name().to_owned(),
            set: Some(card.set().to_owned()),
            in_play,
            with,
            without,
            ..ablation(settings, &CARD_PARTS, &CARD_VALUE, &card.id)
        });
    }
    ablations
}

pub(super) fn is_of_an_item(settings: &Settings, ablation: &Ablation) -> bool {
    let mut cards = settings.tables[CARDS].entries.iter();
    ablation.gives(&CARD_VALUE) && cards.any(|card| card.id == ablation.part && card.cells.is("deck", "item"))
}
