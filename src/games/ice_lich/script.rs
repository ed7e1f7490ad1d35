//! What a script sees of Ice Lich, and how its answers are read.

use super::cards::{Card, Deck};
use super::effect::{Ability, EffectList};
use super::keys::{CARDS, CHARACTERS, MAX_CARRIED};
use super::meters::Meters;
use super::strategy::{Question, Strategy};
use super::view::View;
use crate::engine::own_rules::offer::{Choosing, OfferedRule, RuleChoice};
use crate::engine::script::{Decision, Fact, FactType, ScriptApi, ScriptFacts, ScriptRunner};
use crate::engine::settings::Settings;
use crate::engine::streams::mix;
use crate::schema::value::Value;

/// Its decisions are in the order of [`Question`].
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
        Decision { name: "use_rule", returns: "true or false" },
        Decision { name: "rule_choice", returns: "a place from 0, below `s.choices`" },
    ],
    facts: IceLich::glossary,
};

/// The bits that hold one item's amount in a fact's word.
const AMOUNT_BITS: u32 = 6;

/// One amount for each item held, as one word. Each is raised above 0, so that lengths differ too.
#[inline]
fn packed(amounts: impl Iterator<Item = i8>) -> u64 {
    let mut word = 0;
    for amount in amounts {
        word = word << AMOUNT_BITS | (amount + (1 << (AMOUNT_BITS - 1))) as u64;
    }
    word
}

fn listed(amounts: impl Iterator<Item = i8>) -> Value {
    Value::List(amounts.map(|amount| Value::Int(amount.into())).collect())
}

#[inline]
fn gains(view: &View, meter: impl Fn(Meters) -> i8) -> impl Iterator<Item = i8> {
    view.item_gains().map(meter)
}

#[inline]
fn gear(view: &View, ability: Ability) -> impl Iterator<Item = i8> {
    view.items().map(move |item| item.bonus(ability))
}

fn deck(view: &View) -> Option<Deck> {
    view.has_card().then(|| view.card().deck)
}

/// Of every row of a table, whether or not its set is played.
fn ids(settings: &Settings, table: usize) -> Vec<String> {
    settings.tables[table].entries.iter().map(|entry| entry.id.clone()).collect()
}

/// What a card's effect can give. Where it can give several, the first of these is named.
const REWARDS: [&str; 3] = ["shortcut", "item", "lore"];

/// Its place in [`REWARDS`].
fn reward(card: &Card) -> Option<usize> {
    let gives = |list: &EffectList| [list.shortcut, list.item, list.lore].iter().position(|&given| given);
    card.face.effect.faces().iter().filter_map(gives).min()
}

/// A fact with one amount for each item held.
macro_rules! by_item {
    ($name:literal, $amounts:ident($which:expr), $help:literal) => {
        Fact::new(
            $name,
            FactType::Numbers(|s| listed($amounts(s, $which))),
            |s| packed($amounts(s, $which)),
            $help,
        )
    };
}

pub(super) struct IceLich;

impl ScriptFacts for IceLich {
    type Input<'a> = View<'a>;

    #[rustfmt::skip]
    const FACTS: &'static [Fact<Self>] = &[
        Fact::new("character", FactType::Name(|s| s.character().into(), |rules| ids(rules, CHARACTERS)),
            |s| s.state.character as u64, "Your character's id"),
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
        Fact::new("card", FactType::Name(|s| s.card().id().into(), |rules| ids(rules, CARDS)),
            |s| s.card_index().into(), "The id of the card being resolved"),
        Fact::new("deck", FactType::Name(|s| deck(s).map_or("", Deck::id).into(), |_| Deck::IDS.map(str::to_owned).into()),
            |s| deck(s).map_or(0, |deck| deck as u64 + 1),
            "That card's deck. Both are \"\" if an own rule asks between cards"),
        Fact::new("reward", FactType::Name(|s| reward(s.card()).map_or("", |at| REWARDS[at]).into(), |_| REWARDS.map(str::to_owned).into()),
            |s| reward(s.card()).unwrap_or(REWARDS.len()) as u64,
            "What its effect can give: \"shortcut\", \"item\", \"lore\" or \"\""),
        Fact::new("chance", FactType::Chance, |s| s.chance().to_bits(),
            "The chance that one throw at it succeeds, from 0.0 to 1.0"),
        Fact::new("failed", FactType::Bool, |s| s.failed().into(), "Whether a throw at it has just failed"),
        Fact::new("stake_health", FactType::Int, |s| s.stake().health as u64,
            "What its penalty, or its effect if it has no roll, does to health; a loss is negative"),
        Fact::new("stake_sanity", FactType::Int, |s| s.stake().sanity as u64, "The same for sanity"),
        Fact::new("stake_luck", FactType::Int, |s| s.stake().luck as u64, "The same for luck"),
        Fact::new("fatal", FactType::Bool, |s| s.stake_is_fatal().into(), "Whether that stake would end the game"),
        Fact::new("items", FactType::Int, |s| s.items().len() as u64, "The number of items held"),
        by_item!("item_health", gains(|gain| gain.health), "The health that each item restores, oldest item first"),
        by_item!("item_sanity", gains(|gain| gain.sanity), "The same for sanity"),
        by_item!("item_luck", gains(|gain| gain.luck), "The same for luck"),
        by_item!("item_str", gear(Ability::Str), "What each item adds to STR"),
        by_item!("item_dex", gear(Ability::Dex), "The same for DEX"),
        by_item!("item_int", gear(Ability::Int), "The same for INT"),
        Fact::new("counters", FactType::Numbers(|s| listed(s.counters())), |s| s.counters().fold(0, |word, value| mix(word) ^ value as u64),
            "The counters of own rules, in the order in which they were declared"),
        Fact::new("rule", FactType::Name(|s| s.offer().map_or("", OfferedRule::id).into(), Settings::own_rule_ids),
            |s| s.offer().map_or(0, |it| it.index as u64 + 1), "In `use_rule` and `rule_choice`: the id of the rule"),
        Fact::new("advised", FactType::Bool, |s| s.offer().is_some_and(OfferedRule::advised).into(),
            "In `use_rule`: whether its `use_if` holds"),
        Fact::new("uses_left", FactType::Int, |s| s.offer().and_then(|it| s.uses_left(it.index)).unwrap_or(0).into(),
            "In `use_rule`: the uses that its limit still allows, or 0 if it has none"),
        Fact::new("margin", FactType::Int, |s| s.margin().unwrap_or(0) as u64,
            "In `use_rule` and `rule_choice` after a throw: dice + bonus - target"),
        Fact::new("low", FactType::Int, |s| s.dice().map_or(0, |[low, _]| low as u64), "At the same times: the lower die"),
        Fact::new("high", FactType::Int, |s| s.dice().map_or(0, |[_, high]| high as u64), "The higher die"),
        Fact::new("choosing", FactType::Name(|s| s.alternatives().map_or("", |it| it.kind.name()).into(), Choosing::names),
            |s| s.alternatives().map_or(0, |it| it.kind as u64 + 1), "In `rule_choice`: \"effects\" or \"item\""),
        Fact::new("choices", FactType::Int, |s| s.alternatives().map_or(0, |it| it.count as u64),
            "In `rule_choice`: how many there are to choose from"),
        Fact::new("drawn", FactType::Names(|s| Value::texts(s.drawn().map(Card::id)), |rules| ids(rules, CARDS)),
            |s| s.drawn_indices().fold(0, |word, card| mix(word ^ (u64::from(card) + 1))),
            "In `rule_choice`: the ids of the items that `pick item` has drawn"),
    ];
}

/// A script, over the strategy that makes the choices which it leaves.
pub(super) struct Scripted<'a> {
    pub(super) runner: &'a ScriptRunner,
    pub(super) rest: &'a dyn Strategy,
}

/// How `false` from `drink` is remembered: as a place past any that a script may name.
const NO_POTION: u32 = MAX_CARRIED as u32 + 1;

fn place(value: &Value) -> Option<u32> {
    value.as_int().filter(|place| (0..=MAX_CARRIED as i64).contains(place)).map(|place| place as u32)
}

impl Strategy for Scripted<'_> {
    fn drink(&self, view: &View) -> Option<usize> {
        let decode =
            |value: &Value| if *value == Value::Bool(false) { Some(NO_POTION) } else { place(value) };
        let answer = self.runner.ask::<IceLich>(Question::Drink as usize, view, decode);
        answer.map_or_else(|| self.rest.drink(view), |slot| (slot != NO_POTION).then_some(slot as usize))
    }

    fn take_on(&self, view: &View) -> bool {
        let answer = self.runner.whether::<IceLich>(Question::TakeOn as usize, view);
        answer.unwrap_or_else(|| self.rest.take_on(view))
    }

    fn reroll(&self, view: &View) -> bool {
        let answer = self.runner.whether::<IceLich>(Question::Reroll as usize, view);
        answer.unwrap_or_else(|| self.rest.reroll(view))
    }

    fn make_room(&self, view: &View) -> usize {
        let answer = self.runner.ask::<IceLich>(Question::MakeRoom as usize, view, place);
        answer.map_or_else(|| self.rest.make_room(view), |slot| slot as usize)
    }

    fn shortcut(&self, view: &View) -> bool {
        let answer = self.runner.whether::<IceLich>(Question::Shortcut as usize, view);
        answer.unwrap_or_else(|| self.rest.shortcut(view))
    }

    fn use_rule(&self, view: &View, rule: OfferedRule) -> bool {
        let answer = self.runner.whether::<IceLich>(Question::UseRule as usize, view);
        answer.unwrap_or_else(|| self.rest.use_rule(view, rule))
    }

    fn rule_choice(&self, view: &View, choice: RuleChoice) -> usize {
        let answer = self.runner.ask::<IceLich>(Question::RuleChoice as usize, view, place);
        answer.map_or_else(|| self.rest.rule_choice(view, choice), |place| place as usize)
    }
}
