//! What a script sees of Ice Lich, and how its answers are read.

use super::cards::Card;
use super::effect::{Ability, EffectList};
use super::keys::MAX_CARRIED;
use super::pack::Item;
use super::quick::Habits;
use super::strategy::Strategy;
use super::view::View;
use crate::engine::script::{Decision, Fact, FactType, ScriptApi, ScriptFacts, ScriptRunner};
use crate::schema::value::Value;

pub(super) static SCRIPT_API: ScriptApi = ScriptApi {
    decisions: &[
        Decision {
            name: "drink",
            returns: "the place of a potion among the items, from 0, or false for none",
        },
        Decision { name: "take_on", returns: "true or false" },
        Decision { name: "reroll", returns: "true or false" },
        Decision { name: "make_room", returns: "the place of the item to give up, from 0" },
        Decision { name: "shortcut", returns: "true or false" },
    ],
    facts: IceLich::glossary,
};

/// Places in [`SCRIPT_API`].
mod decision {
    pub(super) const DRINK: usize = 0;
    pub(super) const TAKE_ON: usize = 1;
    pub(super) const REROLL: usize = 2;
    pub(super) const MAKE_ROOM: usize = 3;
    pub(super) const SHORTCUT: usize = 4;
}

/// One amount for each item held, as one word: six bits each, never 0.
fn packed(view: &View, amount: fn(&Item) -> i8) -> u64 {
    view.state.pack.items().iter().fold(0, |word, item| word << 6 | (amount(item) + 32) as u64)
}

fn listed(view: &View, amount: fn(&Item) -> i8) -> Value {
    Value::List(view.state.pack.items().iter().map(|item| Value::Int(amount(item).into())).collect())
}

fn reward(card: &Card) -> usize {
    let faces = card.face.effect.faces();
    let gives: [fn(&EffectList) -> bool; 3] = [|it| it.shortcut, |it| it.item, |it| it.lore];
    gives.iter().position(|gives| faces.iter().any(gives)).unwrap_or(gives.len())
}

const REWARDS: [&str; 4] = ["shortcut", "item", "lore", ""];

/// A fact with one amount for each item held.
macro_rules! by_item {
    ($name:literal, $amount:expr, $help:literal) => {
        Fact::new($name, FactType::Other(|s| listed(s, $amount)), |s| packed(s, $amount), $help)
    };
}

struct IceLich;

impl ScriptFacts for IceLich {
    type Input<'a> = View<'a>;

    #[rustfmt::skip]
    const FACTS: &'static [Fact<Self>] = &[
        Fact::new("character", FactType::Other(|s| s.character().into()), |s| s.state.character as u64, "Your character's id"),
        Fact::new("health", FactType::Int, |s| s.meters().health as u64, "Your health"),
        Fact::new("sanity", FactType::Int, |s| s.meters().sanity as u64, "Your sanity"),
        Fact::new("luck", FactType::Int, |s| s.meters().luck as u64, "Your luck"),
        Fact::new("meter_cap", FactType::Int, |s| s.meter_cap() as u64, "The ceiling of each meter"),
        Fact::new("str", FactType::Int, |s| s.ability(Ability::Str) as u64, "Your STR, gear included"),
        Fact::new("dex", FactType::Int, |s| s.ability(Ability::Dex) as u64, "Your DEX, gear included"),
        Fact::new("int", FactType::Int, |s| s.ability(Ability::Int) as u64, "Your INT, gear included"),
        Fact::new("floor", FactType::Int, |s| s.floor().into(), "This floor, from 1; the Lich is one past the top"),
        Fact::new("floors", FactType::Int, |s| s.floors().into(), "The number of floors below the Lich"),
        Fact::new("rooms_left", FactType::Int, |s| s.rooms_left().into(), "This floor's cards that are still face down"),
        Fact::new("in_fight", FactType::Bool, |s| s.in_fight().into(), "Whether you are facing the Lich"),
        Fact::new("lich_health", FactType::Int, |s| s.lich_health() as u64, "The successes still needed against the Lich"),
        Fact::new("card", FactType::Other(|s| s.card().id().into()), |s| s.state.card.into(), "The id of the card being resolved"),
        Fact::new("deck", FactType::Other(|s| s.card().deck.id().into()), |s| s.card().deck as u64, "That card's deck"),
        Fact::new("reward", FactType::Other(|s| REWARDS[reward(s.card())].into()), |s| reward(s.card()) as u64,
            "What its effect can give: \"shortcut\", \"item\", \"lore\" or \"\""),
        Fact::new("chance", FactType::Other(|s| Value::Float(s.chance())), |s| s.need() as u64,
            "The chance that one throw at it succeeds, from 0.0 to 1.0"),
        Fact::new("failed", FactType::Bool, |s| s.failed().into(), "Whether a throw at it has just failed"),
        Fact::new("stake_health", FactType::Int, |s| s.card().stake().health as u64,
            "What its penalty, or its effect if it has no roll, does to health; a loss is negative"),
        Fact::new("stake_sanity", FactType::Int, |s| s.card().stake().sanity as u64, "The same for sanity"),
        Fact::new("stake_luck", FactType::Int, |s| s.card().stake().luck as u64, "The same for luck"),
        Fact::new("fatal", FactType::Bool, |s| s.stake_is_fatal().into(), "Whether that stake would end the game"),
        Fact::new("items", FactType::Int, |s| s.items().len() as u64, "The number of items held"),
        by_item!("item_health", |item| item.gain.meters().health, "The health that each item restores, oldest item first"),
        by_item!("item_sanity", |item| item.gain.meters().sanity, "The same for sanity"),
        by_item!("item_luck", |item| item.gain.meters().luck, "The same for luck"),
        by_item!("item_str", |item| item.gear[0] as i8, "What each item adds to STR"),
        by_item!("item_dex", |item| item.gear[1] as i8, "The same for DEX"),
        by_item!("item_int", |item| item.gear[2] as i8, "The same for INT"),
    ];
}

/// A script, over the strategy that makes the choices which it leaves.
pub(super) struct Scripted<'a> {
    pub(super) runner: ScriptRunner,
    pub(super) rest: &'a dyn Strategy,
}

const NO_POTION: u32 = 99;

fn place(value: &Value) -> Option<u32> {
    value.as_int().filter(|place| (0..=MAX_CARRIED as i64).contains(place)).map(|place| place as u32)
}

impl Scripted<'_> {
    /// Those of the other strategy's habits that the script leaves alone.
    pub(super) fn habits(&self, rest: Habits) -> Habits {
        let script = self.runner.script();
        let luck = if script.defines(decision::REROLL) { Habits::UNKNOWN } else { rest };
        Habits {
            drinks_by_rule: rest.drinks_by_rule && !script.defines(decision::DRINK),
            takes_on: rest.takes_on && !script.defines(decision::TAKE_ON),
            ..luck
        }
    }
}

impl Strategy for Scripted<'_> {
    fn drink(&self, view: &View) -> Option<usize> {
        let decode =
            |value: &Value| if *value == Value::Bool(false) { Some(NO_POTION) } else { place(value) };
        let answer = self.runner.ask::<IceLich>(decision::DRINK, view, decode);
        answer.map_or_else(|| self.rest.drink(view), |slot| (slot != NO_POTION).then_some(slot as usize))
    }

    fn take_on(&self, view: &View) -> bool {
        self.runner.whether::<IceLich>(decision::TAKE_ON, view).unwrap_or_else(|| self.rest.take_on(view))
    }

    fn reroll(&self, view: &View) -> bool {
        self.runner.whether::<IceLich>(decision::REROLL, view).unwrap_or_else(|| self.rest.reroll(view))
    }

    fn make_room(&self, view: &View) -> usize {
        let answer = self.runner.ask::<IceLich>(decision::MAKE_ROOM, view, place);
        answer.map_or_else(|| self.rest.make_room(view), |slot| slot as usize)
    }

    fn shortcut(&self, view: &View) -> bool {
        self.runner.whether::<IceLich>(decision::SHORTCUT, view).unwrap_or_else(|| self.rest.shortcut(view))
    }
}
