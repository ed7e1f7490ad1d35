//! What a script sees of Tower Fall, and how its answers are read.

use super::choices::{Moment, Steal, Transform};
use super::class::{Class, Classes};
use super::pieces::{Dice, Die, MAX_DICE, Seat, Seats};
use super::strategy::Strategy;
use super::view::View;
use crate::engine::own_rules::offer::{Choosing, OfferedRule, RuleChoice};
use crate::engine::script::{Decision, Fact, FactType, ScriptApi, ScriptFacts, ScriptRunner};
use crate::engine::settings::Settings;
use crate::schema::value::Value;

pub(super) static SCRIPT_API: ScriptApi = ScriptApi {
    decisions: &[
        Decision { name: "character", returns: "a class in `s.free`" },
        Decision { name: "challenge", returns: "a difficulty in `s.open`" },
        Decision { name: "use_ability", returns: "true or false" },
        Decision { name: "stack", returns: "the sides of a die in `s.hand`" },
        Decision {
            name: "steal",
            returns: "a seat in `s.towers`, or `[seat, sides]` for a seat in `s.hands`",
        },
        Decision { name: "lose", returns: "the sides of a die in `s.hand`" },
        Decision { name: "revive", returns: "the sides of a die in `s.lost`, or false to take no more" },
        Decision { name: "transform", returns: "`[seat, sides, new sides]` for a die in that seat's hand" },
        Decision { name: "use_rule", returns: "true or false" },
        Decision { name: "rule_choice", returns: "a place from 0, below `s.choices`" },
    ],
    facts: TowerFall::glossary,
};

/// Places in [`SCRIPT_API`].
mod decision {
    pub(super) const CHARACTER: usize = 0;
    pub(super) const CHALLENGE: usize = 1;
    pub(super) const USE_ABILITY: usize = 2;
    pub(super) const STACK: usize = 3;
    pub(super) const STEAL: usize = 4;
    pub(super) const LOSE: usize = 5;
    pub(super) const REVIVE: usize = 6;
    pub(super) const TRANSFORM: usize = 7;
    pub(super) const USE_RULE: usize = 8;
    pub(super) const RULE_CHOICE: usize = 9;
}

struct Input<'a> {
    view: View<'a>,
    free: Classes,
    moment: Option<Moment>,
    rule: Option<OfferedRule<'a>>,
    choice: Option<RuleChoice<'a>>,
}

impl<'a> Input<'a> {
    fn of(view: &View<'a>) -> Self {
        Self { view: *view, free: Classes::NONE, moment: None, rule: None, choice: None }
    }

    fn character(&self) -> Option<Class> {
        self.view.state.character(self.view.seat())
    }

    /// As many of the chooser's counters as a fact's word has bytes.
    fn counters(&self) -> impl Iterator<Item = i8> {
        let shown = self.view.rules.own.counters.len().min(size_of::<u64>());
        (0..shown).map(|counter| self.view.state.own.counter(self.view.seat().index(), counter))
    }

    fn hand(&self) -> Dice {
        self.view.hand(self.view.seat())
    }

    fn by_seat(&self, count: fn(&View, Seat) -> u8) -> impl Iterator<Item = u8> {
        Seats::first(self.view.rules.players).iter().map(move |seat| count(&self.view, seat))
    }

    fn sides(&self, dice: Dice) -> Value {
        numbers(dice.iter().map(|die| self.view.sides(die)))
    }

    fn seats(&self, seats: Seats) -> impl Iterator<Item = u8> {
        seats.after(self.view.seat()).map(|seat| seat.number() as u8)
    }

    fn towers_by_safety(&self) -> impl Iterator<Item = u8> {
        let mut left = self.view.robbable_towers();
        std::iter::from_fn(move || {
            let safest = (!left.is_empty()).then(|| super::options::safest(&self.view, left))?;
            left = left.without(safest);
            Some(safest.number() as u8)
        })
    }
}

/// What scripts call each [`Moment`], in its order.
const MOMENTS: [&str; 4] = ["attempt", "empty-hand", "failure", "falling"];

fn class_ids(settings: &Settings) -> Vec<String> {
    let printed = Class::PRINTED.iter().map(|class| class.id());
    printed.chain(settings.values.get("new_classes").names()).map(str::to_owned).collect()
}

/// A list of small numbers as one word, a byte each. Each is raised by 1, so that a 0 is not lost.
fn packed(numbers: impl Iterator<Item = u8>) -> u64 {
    numbers.fold(0, |word, number| word << u8::BITS | u64::from(number + 1))
}

fn numbers(numbers: impl Iterator<Item = u8>) -> Value {
    Value::List(numbers.map(|number| Value::Int(number.into())).collect())
}

fn chance(odds: f64) -> u64 {
    (odds / (1.0 + odds)).to_bits()
}

/// A fact that is a short list of small numbers.
macro_rules! list {
    ($name:literal, |$s:ident| $numbers:expr, $help:literal) => {
        Fact::new($name, FactType::Numbers(|$s| numbers($numbers)), |$s| packed($numbers), $help)
    };
}

struct TowerFall;

impl ScriptFacts for TowerFall {
    type Input<'a> = Input<'a>;

    #[rustfmt::skip]
    const FACTS: &'static [Fact<Self>] = &[
        Fact::new("seat", FactType::Int, |s| s.view.seat().number() as u64, "Your seat, from 1"),
        Fact::new("actor", FactType::Int, |s| s.view.actor().number() as u64, "The seat whose turn it is"),
        Fact::new("narrator", FactType::Int, |s| s.view.narrator().number() as u64, "The narrator's seat"),
        Fact::new("floor", FactType::Int, |s| s.view.floor().into(), "This floor, from 1"),
        Fact::new("floors", FactType::Int, |s| s.view.floors().into(), "The number of floors"),
        Fact::new("alive", FactType::Int, |s| s.view.still_in().len() as u64, "The number of living characters"),
        Fact::new("class", FactType::Name(|s| s.character().map_or("", |class| s.view.id_of(class)).into(), class_ids),
            |s| s.character().map_or(0, |class| class.index() as u64 + 1),
            "Your character's class. In `character` it is last floor's, or \"\" on the first"),
        Fact::new("can_use", FactType::Bool, |s| s.character().is_some_and(|class| s.view.can_use(class)).into(),
            "Whether you could still use that class's ability"),
        Fact::new("free", FactType::Names(|s| Value::texts(s.free.list().iter().map(|&class| s.view.id_of(class))), class_ids),
            |s| s.free.bits().into(), "In `character`: the classes not yet picked"),
        Fact::new("moment", FactType::Name(|s| s.moment.map_or("", |it| MOMENTS[it as usize]).into(), |_| MOMENTS.map(str::to_owned).into()),
            |s| s.moment.map_or(0, |moment| moment as u64 + 1),
            "In `use_ability`: \"attempt\", \"empty-hand\" (Rogue), \"failure\" (Paladin) or \"falling\" (Cleric)"),
        list!("open", |s| s.view.open().iter(), "The open challenges' difficulties, easiest first"),
        Fact::new("difficulty", FactType::Int, |s| s.view.difficulty().into(), "Of the challenge being attempted, or 0"),
        Fact::new("needed", FactType::Int, |s| s.view.needed().into(), "The dice that this attempt still needs"),
        Fact::new("loss", FactType::Int, |s| s.view.loss().into(), "The dice that the actor's failure is costing, or 0"),
        Fact::new("risk", FactType::Chance, |s| s.view.risk(s.view.difficulty()).to_bits(),
            "The chance that this attempt fails if stacked from your hand, steadiest first; 1 with too few dice"),
        Fact::new("next_risk", FactType::Chance,
            |s| chance(s.view.placing_odds(s.hand().steadiest().unwrap_or(Die::STEADIEST))),
            "The chance that your steadiest die collapses your tower, if it is placed next"),
        Fact::new("hand", FactType::Numbers(|s| s.sides(s.hand())), |s| s.hand().counts(),
            "The sides of each die in your hand, steadiest first"),
        Fact::new("height", FactType::Int, |s| s.view.state[s.view.seat()].tower.height().into(), "The dice in your tower"),
        Fact::new("pool", FactType::Int, |s| s.view.pool(s.view.seat()).into(), "The dice in your hand and tower"),
        list!("pools", |s| s.by_seat(|view, seat| view.pool(seat)), "Each player's pool; seat 1 is `s.pools[0]`"),
        list!("heights", |s| s.by_seat(|view, seat| view.state[seat].tower.height()), "Each player's tower, likewise"),
        list!("steadiest", |s| s.by_seat(|view, seat| view.hand(seat).steadiest().map_or(0, |die| view.sides(die))),
            "The sides of the steadiest die in each player's hand, likewise; 0 for none"),
        list!("towers", |s| s.towers_by_safety(), "The seats whose towers the actor may rob, safest first"),
        list!("hands", |s| s.seats(s.view.robbable_hands()), "The seats whose hands the Rogue may rob, clockwise"),
        Fact::new("lost", FactType::Numbers(|s| s.sides(s.view.lost())), |s| s.view.lost().counts(),
            "The sides of each die lost from the game, steadiest first"),
        Fact::new("rule", FactType::Name(|s| s.rule.map_or("", OfferedRule::id).into(), Settings::own_rule_ids),
            |s| s.rule.map_or(0, |rule| rule.index as u64 + 1), "In `use_rule` and `rule_choice`: the rule's id"),
        Fact::new("advised", FactType::Bool, |s| s.rule.is_some_and(OfferedRule::advised).into(),
            "In `use_rule`: whether its `use_if` holds"),
        list!("others", |s| s.view.others().map(|seat| seat.number() as u8),
            "In `use_rule` and `rule_choice`: the seats that the rule's `whom` allows, clockwise"),
        Fact::new("choosing", FactType::Name(|s| s.choice.map_or("", |it| it.kind().name()).into(), Choosing::names),
            |s| s.choice.map_or(0, |it| it.kind() as u64 + 1),
            "In `rule_choice`: \"effects\", or \"player\" for a place in `s.others`"),
        Fact::new("choices", FactType::Int, |s| s.choice.map_or(0, |it| it.count() as u64),
            "In `rule_choice`: how many there are to choose from"),
        Fact::new("counters", FactType::Numbers(|s| Value::List(s.counters().map(|count| Value::Int(count.into())).collect())),
            |s| s.counters().fold(0, |word, count| word << u8::BITS | u64::from(count.cast_unsigned())),
            "Your first eight counters, in the order in which they were declared"),
    ];
}

/// A script, over the strategy that makes the choices which it leaves.
pub(super) struct Scripted<'a> {
    pub(super) runner: &'a ScriptRunner,
    pub(super) rest: &'a dyn Strategy,
}

/// A choice as a script's answers are remembered: up to three small numbers in one word.
#[derive(Clone, Copy, Default)]
struct Answer {
    /// A seat's or a class's index, or a difficulty.
    number: u8,
    /// The sides of a die, or 0 for none.
    sides: u8,
    new_sides: u8,
}

impl Answer {
    fn of_number(number: u8) -> Self {
        Self { number, ..Self::default() }
    }

    fn of_die(view: &View, value: &Value) -> Option<Self> {
        Some(Self { sides: sides(view, value)?, ..Self::default() })
    }

    fn pack(self) -> u32 {
        u32::from_le_bytes([self.number, self.sides, self.new_sides, 0])
    }

    fn unpack(word: u32) -> Self {
        let [number, sides, new_sides, _] = word.to_le_bytes();
        Self { number, sides, new_sides }
    }

    fn seat(self) -> Seat {
        Seat::at(self.number.into())
    }
}

fn byte(value: &Value) -> Option<u8> {
    value.as_int()?.try_into().ok()
}

fn sides(view: &View, value: &Value) -> Option<u8> {
    byte(value).filter(|&sides| view.die(sides).is_some())
}

/// A seat's index, from its number.
fn seat(view: &View, value: &Value) -> Option<u8> {
    byte(value)?.checked_sub(1).filter(|&index| index < view.rules.players)
}

fn read_steal(view: &View, value: &Value) -> Option<Answer> {
    match value.items() {
        [victim] => seat(view, victim).map(Answer::of_number),
        [victim, die] => Some(Answer { number: seat(view, victim)?, ..Answer::of_die(view, die)? }),
        _ => None,
    }
}

fn read_transform(view: &View, value: &Value) -> Option<Answer> {
    let [owner, from, to] = value.items() else { return None };
    Some(Answer { number: seat(view, owner)?, sides: sides(view, from)?, new_sides: sides(view, to)? })
}

impl Scripted<'_> {
    /// `None` if the script leaves the choice.
    fn ask(
        &self,
        decision: usize,
        input: Input,
        read: impl Fn(&View, &Value) -> Option<Answer>,
    ) -> Option<Answer> {
        let decode = |value: &Value| read(&input.view, value).map(Answer::pack);
        self.runner.ask::<TowerFall>(decision, &input, decode).map(Answer::unpack)
    }

    fn ask_die(&self, decision: usize, view: &View) -> Option<Die> {
        view.die(self.ask(decision, Input::of(view), Answer::of_die)?.sides)
    }

    fn ask_transform(&self, view: &View) -> Option<Transform> {
        let answer = self.ask(decision::TRANSFORM, Input::of(view), read_transform)?;
        Some(Transform::new(answer.seat(), view.die(answer.sides)?, view.die(answer.new_sides)?))
    }
}

impl Strategy for Scripted<'_> {
    fn character(&self, view: &View, free: Classes) -> Class {
        let read = |view: &View, value: &Value| {
            Some(Answer::of_number(view.rules.roster.named(value.as_text()?)?.index() as u8))
        };
        match self.ask(decision::CHARACTER, Input { free, ..Input::of(view) }, read) {
            Some(answer) => Class::ALL[usize::from(answer.number)],
            None => self.rest.character(view, free),
        }
    }

    fn challenge(&self, view: &View) -> u8 {
        let read = |_: &View, value: &Value| {
            byte(value)
                .filter(|&difficulty| (1..=MAX_DICE).contains(&difficulty.into()))
                .map(Answer::of_number)
        };
        match self.ask(decision::CHALLENGE, Input::of(view), read) {
            Some(answer) => answer.number,
            None => self.rest.challenge(view),
        }
    }

    fn use_ability(&self, view: &View, moment: Moment) -> bool {
        let input = Input { moment: Some(moment), ..Input::of(view) };
        let answer = self.runner.whether::<TowerFall>(decision::USE_ABILITY, &input);
        answer.unwrap_or_else(|| self.rest.use_ability(view, moment))
    }

    fn stack(&self, view: &View) -> Die {
        self.ask_die(decision::STACK, view).unwrap_or_else(|| self.rest.stack(view))
    }

    fn steal(&self, view: &View) -> Steal {
        let Some(answer) = self.ask(decision::STEAL, Input::of(view), read_steal) else {
            return self.rest.steal(view);
        };
        match view.die(answer.sides) {
            Some(die) => Steal::Hand(answer.seat(), die),
            None => Steal::Tower(answer.seat()),
        }
    }

    fn lose(&self, view: &View) -> Die {
        self.ask_die(decision::LOSE, view).unwrap_or_else(|| self.rest.lose(view))
    }

    fn revive(&self, view: &View) -> Option<Die> {
        let read = |view: &View, value: &Value| match value {
            Value::Bool(false) => Some(Answer::default()),
            die => Answer::of_die(view, die),
        };
        match self.ask(decision::REVIVE, Input::of(view), read) {
            Some(answer) => view.die(answer.sides),
            None => self.rest.revive(view),
        }
    }

    fn transform(&self, view: &View) -> Transform {
        self.ask_transform(view).unwrap_or_else(|| self.rest.transform(view))
    }

    fn use_rule(&self, view: &View, rule: OfferedRule) -> bool {
        let input = Input { rule: Some(rule), ..Input::of(view) };
        let answer = self.runner.whether::<TowerFall>(decision::USE_RULE, &input);
        answer.unwrap_or_else(|| self.rest.use_rule(view, rule))
    }

    fn rule_choice(&self, view: &View, choice: RuleChoice) -> usize {
        let rule = OfferedRule::new(&view.rules.own.rules[choice.index], false);
        let input = Input { rule: Some(rule), choice: Some(choice), ..Input::of(view) };
        let answer = self.ask(decision::RULE_CHOICE, input, |_, value| byte(value).map(Answer::of_number));
        answer.map_or_else(|| self.rest.rule_choice(view, choice), |answer| answer.number.into())
    }
}

/// Every fact that a script would see.
#[cfg(test)]
pub(super) fn all_facts(view: &View) -> Vec<u64> {
    TowerFall::FACTS.iter().map(|fact| (fact.word)(&Input::of(view))).collect()
}
