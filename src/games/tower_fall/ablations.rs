//! What each class ability is worth: to its player, to its character and to the party.

use super::class::Class;
use super::pieces::Seats;
use super::tally::{PARTY, SURVIVORS};
use crate::engine::ablation::{Ablation, PartKind, Reading};
use crate::engine::metric::{Metric, Unit, WIN_RATE};
use crate::engine::settings::Settings;
use crate::schema::change::Change;
use crate::schema::value::Value;
use crate::words::capital;

pub(super) static VALUE_TO_PLAYER: Metric =
    Metric::new("value_to_player", "value to its player", Unit::Points);
pub(super) static VALUE_TO_CHARACTER: Metric =
    Metric::new("value_to_character", "value to its character", Unit::Points);
pub(super) static VALUE_TO_PARTY: Metric = Metric::new("value_to_party", "value in survivors", Unit::Number);

pub(super) static ABILITIES: PartKind = PartKind { singular: "ability", plural: "abilities" };

pub(super) fn ablations(settings: &Settings) -> Vec<Ablation> {
    let mut ablations = Vec::new();
    for id in Class::PRINTED.iter().map(|class| class.id()) {
        for seat in Seats::first(settings.values.int("players")).iter() {
            let only_this = Change::new(format!("strategy.{}.abilities", seat.id()), Value::texts([id]));
            let readings = vec![Reading { measured: WIN_RATE.of(&seat.id()), value: VALUE_TO_PLAYER.of(id) }];
            ablations.push(Ablation {
                replicate: seat.number() as u64,
                ..ablation(settings, id, only_this, readings)
            });
        }
        let readings = vec![
            Reading { measured: WIN_RATE.of(id), value: VALUE_TO_CHARACTER.of(id) },
            Reading { measured: SURVIVORS.of(PARTY), value: VALUE_TO_PARTY.of(id) },
        ];
        let key = format!("abilities.{id}.enabled");
        let as_it_is = Change::new(&key, settings.values.get(&key).clone());
        ablations.push(ablation(settings, id, as_it_is, readings));
    }
    ablations
}

/// Sets a change beside the same key set to false, with the class always in the party.
fn ablation(settings: &Settings, class: &str, with: Change, readings: Vec<Reading>) -> Ablation {
    let mut party: Vec<&str> = settings.values.get("classes").names().collect();
    if !party.contains(&class) {
        party.push(class);
    }
    let party = Change::new("classes", Value::texts(party));
    Ablation {
        kind: &ABILITIES,
        part: class.to_owned(),
        label: capital(class),
        set: None,
        in_play: true,
        without: vec![party.clone(), Change::new(&with.key, Value::Bool(false))],
        with: vec![party, with],
        readings,
        replicate: 0,
    }
}
