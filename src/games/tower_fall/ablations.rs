//! What each class ability is worth: to its player, to its character and to the party.

use super::class::{Class, ENABLED_KEYS};
use super::pieces::Seats;
use super::roster::title;
use super::rules::Rules;
use super::tally::{PARTY, SURVIVORS};
use crate::engine::ablation::{Ablation, PartKind, Reading};
use crate::engine::metric::{Metric, Unit, WIN_RATE};
use crate::engine::settings::Settings;
use crate::schema::change::Change;
use crate::schema::language::table::RULES;
use crate::schema::value::Value;

pub(super) static VALUE_TO_PLAYER: Metric =
    Metric::new("value_to_player", "value to its player", Unit::Points);
pub(super) static VALUE_TO_CHARACTER: Metric =
    Metric::new("value_to_character", "value to its character", Unit::Points);
pub(super) static VALUE_TO_PARTY: Metric = Metric::new("value_to_party", "value in survivors", Unit::Number);

pub(super) static ABILITIES: PartKind = PartKind { singular: "ability", plural: "abilities" };

pub(super) fn ablations(settings: &Settings) -> Vec<Ablation> {
    let rules = Rules::new(settings).expect("the settings have been checked");
    let mut ablations = Vec::new();
    for &class in rules.roster.list() {
        let id = rules.roster.id(class);
        for seat in Seats::first(rules.players).iter() {
            let option = format!("strategy.{}.abilities", seat.id());
            let reading = Reading { measured: WIN_RATE.of(&seat.id()), value: VALUE_TO_PLAYER.of(id) };
            let mut ablation = with_class_in_party(settings, id, vec![reading]);
            ablation.with.push(Change::new(&option, Value::texts([id])));
            ablation.without.push(Change::new(&option, Value::Bool(false)));
            ablations.push(Ablation { replicate: seat.number() as u64, ..ablation });
        }
        let readings = vec![
            Reading { measured: WIN_RATE.of(id), value: VALUE_TO_CHARACTER.of(id) },
            Reading { measured: SURVIVORS.of(PARTY), value: VALUE_TO_PARTY.of(id) },
        ];
        let mut ablation = with_class_in_party(settings, id, readings);
        for key in switches(class, &rules) {
            ablation.without.push(Change::new(key, Value::Bool(false)));
        }
        ablations.push(ablation);
    }
    ablations
}

/// The keys that switch a class's abilities off: the printed one, and each that is an own rule.
fn switches(class: Class, rules: &Rules) -> Vec<String> {
    let mut keys: Vec<String> = ENABLED_KEYS.get(class.index()).iter().map(ToString::to_string).collect();
    for rule in rules.own.rules.iter().filter(|rule| rule.ability_of() == Some(class)) {
        keys.push(format!("{RULES}.{}.enabled", rule.label.id));
    }
    keys
}

/// An ablation that so far only keeps a class in the party on both sides.
fn with_class_in_party(settings: &Settings, class: &str, readings: Vec<Reading>) -> Ablation {
    let mut party: Vec<&str> = settings.values.get("classes").names().collect();
    if !party.contains(&class) {
        party.push(class);
    }
    let party = Change::new("classes", Value::texts(party));
    let ablation = Ablation::new(&ABILITIES, class, &title(class), readings);
    Ablation { with: vec![party.clone()], without: vec![party], ..ablation }
}
