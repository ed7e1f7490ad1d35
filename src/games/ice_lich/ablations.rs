//! What each expansion, stat point and card is worth.

use super::effect::{ABILITIES, METERS};
use super::keys::{BEST_ABILITY, CARDS, CHARACTERS};
use crate::engine::game::{Ablation, Changes};
use crate::engine::metric::{ALL, Metric, Unit, WIN_RATE};
use crate::engine::settings::Settings;
use crate::schema::value::Value;
use crate::words::capital;

pub(super) static EXPANSION_VALUE: Metric = Metric::new("expansion_value", "expansion value", Unit::Points);
pub(super) static STAT_VALUE: Metric = Metric::new("stat_value", "stat value", Unit::Points);
pub(super) static CARD_VALUE: Metric = Metric::new("card_value", "card value", Unit::Points);

pub(super) fn ablations(settings: &Settings) -> Vec<Ablation> {
    let (cards, characters) = (&settings.tables[CARDS], &settings.tables[CHARACTERS]);
    let ablation = |metric: &'static Metric, part: &str, label: String, with, without| {
        let subjects = settings.played(characters).map(|entry| entry.id.as_str()).chain([ALL]);
        let readings = subjects.map(|id| (WIN_RATE.of(id), metric.of(id).detail(part))).collect();
        Ablation { part: part.to_owned(), label, set: None, in_play: true, with, without, readings, turn: 0 }
    };
    let mut ablations = Vec::new();

    let played = settings.values.get("expansions").items();
    for set in cards.expansions() {
        let others: Vec<Value> = played.iter().filter(|it| it.text() != set).cloned().collect();
        let changes = |sets: Vec<Value>| -> Changes {
            if sets.len() == played.len() {
                Vec::new()
            } else {
                vec![("expansions".to_owned(), Value::List(sets))]
            }
        };
        let with = changes([&others[..], &[set.into()]].concat());
        ablations.push(ablation(&EXPANSION_VALUE, set, set.to_owned(), with, changes(others)));
    }

    // Characters are played apart, so one pair of variants serves them all.
    let cap = settings.values.get("meter_cap").int();
    let stats = ABILITIES.map(|stat| (stat, stat.to_uppercase(), BEST_ABILITY));
    for (stat, label, most) in stats.into_iter().chain(METERS.map(|stat| (stat, capital(stat), cap))) {
        let (mut with, mut without) = (Vec::new(), Vec::new());
        for entry in settings.played(characters) {
            let (key, now) = (format!("characters.{}.{stat}", entry.id), entry.cells.get(stat).int());
            if now < most {
                with.push((key, Value::Int(now + 1)))
            } else {
                without.push((key, Value::Int(now - 1)))
            }
        }
        ablations.push(ablation(&STAT_VALUE, stat, label, with, without));
    }

    // A card of a set that is not played is measured with that set added.
    for card in cards.entries.iter().filter(|card| card.cells.get("copies").int() > 0) {
        let in_play = settings.plays(cards, card);
        let sets = Value::List([played, &[card.set().into()]].concat());
        let with = Vec::from_iter((!in_play).then(|| ("expansions".to_owned(), sets)));
        let without = [with.clone(), vec![(format!("cards.{}.copies", card.id), Value::Int(0))]].concat();
        let ablation = ablation(&CARD_VALUE, &card.id, card.name().to_owned(), with, without);
        ablations.push(Ablation { set: Some(card.set().to_owned()), in_play, ..ablation });
    }
    ablations
}
