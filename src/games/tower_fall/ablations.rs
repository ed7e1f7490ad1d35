//! What each class ability is worth: to its player, to its character and to the party.

use super::pieces::{Class, Seats};
use super::tally::{PARTY, SURVIVORS, seat_id};
use crate::engine::game::Ablation;
use crate::engine::metric::{Metric, Unit, WIN_RATE};
use crate::engine::settings::Settings;
use crate::schema::value::Value;
use crate::words::capital;

pub(super) static VALUE_TO_PLAYER: Metric =
    Metric::new("value_to_player", "value to its player", Unit::Points);
pub(super) static VALUE_TO_CHARACTER: Metric =
    Metric::new("value_to_character", "value to its character", Unit::Points);
pub(super) static VALUE_TO_PARTY: Metric = Metric::new("value_to_party", "value in survivors", Unit::Number);

pub(super) fn ablations(settings: &Settings) -> Vec<Ablation> {
    let mut ablations = Vec::new();
    for id in Class::IDS {
        let mut party = settings.values.get("classes").items().to_vec();
        if !party.contains(&id.into()) {
            party.push(id.into());
        }
        let ablation = |key: String, with: Value, readings, turn| {
            let changes =
                |value| vec![("classes".to_owned(), Value::List(party.clone())), (key.clone(), value)];
            let (with, without) = (changes(with), changes(Value::Bool(false)));
            Ablation {
                part: id.to_owned(),
                label: capital(id),
                set: None,
                in_play: true,
                with,
                without,
                readings,
                turn,
            }
        };
        for seat in Seats::first(settings.values.byte("players")).iter() {
            let readings = vec![(WIN_RATE.of(&seat_id(seat)), VALUE_TO_PLAYER.of(id))];
            let key = format!("strategy.{}.abilities", seat_id(seat));
            ablations.push(ablation(key, Value::texts([id]), readings, seat.number() as u64));
        }
        let readings =
            vec![(WIN_RATE.of(id), VALUE_TO_CHARACTER.of(id)), (SURVIVORS.of(PARTY), VALUE_TO_PARTY.of(id))];
        let key = format!("abilities.{id}.enabled");
        ablations.push(ablation(key.clone(), settings.values.get(&key).clone(), readings, 0));
    }
    ablations
}
