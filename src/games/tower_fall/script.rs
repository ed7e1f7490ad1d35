//! What a script sees of Tower Fall, and how its answers are read.

use super::pieces::{Class, Classes, Dice, Die, Seat, Seats};
use super::strategy::{Moment, Steal, Strategy, Transform};
use super::view::View;
use crate::engine::script::{Decision, Fact, FactType, ScriptApi, ScriptFacts, ScriptRunner};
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
}

struct Input<'a> {
    view: View<'a>,
    free: Classes,
    moment: Option<Moment>,
}

impl Input<'_> {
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

    fn moment(&self) -> &'static str {
        match self.moment {
            None => "",
            Some(Moment::BeforeAttempt) => "attempt",
            Some(Moment::EmptyHand) => "empty-hand",
            Some(Moment::Failure) => "failure",
            Some(Moment::Falling) => "falling",
        }
    }
}

/// Up to eight numbers below 255, as one word.
fn packed(numbers: impl Iterator<Item = u8>) -> u64 {
    numbers.fold(0, |word, number| word << 8 | u64::from(number + 1))
}

fn counts(dice: Dice) -> u64 {
    packed(Die::all().map(|die| dice.count(die)))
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
        Fact::new($name, FactType::Other(|$s| numbers($numbers)), |$s| packed($numbers), $help)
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
        Fact::new("class", FactType::Other(|s| s.view.class().id().into()), |s| s.view.class() as u64,
            "Your character's class, once it is picked"),
        Fact::new("can_use", FactType::Bool, |s| s.view.can_use(s.view.class()).into(),
            "Whether you could still use that class's ability"),
        Fact::new("free", FactType::Other(|s| Value::texts(s.free.list().iter().map(|class| class.id()))),
            |s| packed(s.free.list().iter().map(|&class| class as u8)), "In `character`: the classes not yet picked"),
        Fact::new("moment", FactType::Other(|s| s.moment().into()), |s| s.moment.map_or(9, |moment| moment as u64),
            "In `use_ability`: \"attempt\", \"empty-hand\" (Rogue), \"failure\" (Paladin) or \"falling\" (Cleric)"),
        list!("open", |s| s.view.open().iter(), "The open challenges' difficulties, easiest first"),
        Fact::new("difficulty", FactType::Int, |s| s.view.difficulty().into(), "Of the challenge being attempted"),
        Fact::new("needed", FactType::Int, |s| s.view.needed().into(), "The dice that this attempt still needs"),
        Fact::new("risk", FactType::Float, |s| s.view.risk(s.view.difficulty()).to_bits(),
            "The chance that this attempt fails if stacked from your hand, steadiest first; 1 with too few dice"),
        Fact::new("next_risk", FactType::Float,
            |s| chance(s.view.placing_odds(s.hand().steadiest().unwrap_or(Die::STEADIEST))),
            "The chance that your steadiest die collapses your tower, if it is placed next"),
        Fact::new("hand", FactType::Other(|s| s.sides(s.hand())), |s| counts(s.hand()),
            "The sides of each die in your hand, steadiest first"),
        Fact::new("height", FactType::Int, |s| s.view.state[s.view.seat()].tower.height().into(), "The dice in your tower"),
        Fact::new("pool", FactType::Int, |s| s.view.pool(s.view.seat()).into(), "The dice in your hand and tower"),
        list!("pools", |s| s.by_seat(|view, seat| view.pool(seat)), "Each player's pool; seat 1 is `s.pools[0]`"),
        list!("heights", |s| s.by_seat(|view, seat| view.state[seat].tower.height()), "Each player's tower, likewise"),
        list!("steadiest", |s| s.by_seat(|view, seat| view.hand(seat).steadiest().map_or(0, |die| view.sides(die))),
            "The sides of the steadiest die in each player's hand, likewise; 0 for none"),
        list!("towers", |s| s.towers_by_safety(), "The seats whose towers the actor may rob, safest first"),
        list!("hands", |s| s.seats(s.view.robbable_hands()), "The seats whose hands the Rogue may rob, clockwise"),
        Fact::new("lost", FactType::Other(|s| s.sides(s.view.lost())), |s| counts(s.view.lost()),
            "The sides of each die lost from the game, steadiest first"),
    ];
}

/// A script, over the strategy that makes the choices which it leaves.
pub(super) struct Scripted<'a> {
    pub(super) runner: ScriptRunner,
    pub(super) rest: &'a dyn Strategy,
}

/// Stands for a tower in place of a die, and for no die.
const NO_DIE: u8 = 255;

fn small(value: &Value, most: i64) -> Option<u8> {
    value.as_int().filter(|number| (1..=most).contains(number)).map(|number| number as u8)
}

impl Scripted<'_> {
    /// An answer of up to three small numbers.
    fn ask(
        &self,
        decision: usize,
        input: Input,
        decode: impl Fn(&Value) -> Option<[u8; 3]>,
    ) -> Option<[u8; 3]> {
        let decode = |value: &Value| decode(value).map(|[a, b, c]| u32::from_le_bytes([a, b, c, 0]));
        let [a, b, c, _] = self.runner.ask::<TowerFall>(decision, &input, decode)?.to_le_bytes();
        Some([a, b, c])
    }

    fn ask_die(&self, decision: usize, view: &View) -> Option<Die> {
        view.die(self.ask(decision, input(view), |value| Some([sides(view, value)?, 0, 0]))?[0])
    }
}

fn input<'a>(view: &View<'a>) -> Input<'a> {
    Input { view: *view, free: Classes::NONE, moment: None }
}

fn sides(view: &View, value: &Value) -> Option<u8> {
    small(value, 20).filter(|&sides| view.die(sides).is_some())
}

fn seat(view: &View, value: &Value) -> Option<u8> {
    small(value, view.rules.players.into()).map(|number| number - 1)
}

impl Strategy for Scripted<'_> {
    fn character(&self, view: &View, free: Classes) -> Class {
        let decode = |value: &Value| Some([Class::named(value.as_text()?)? as u8, 0, 0]);
        let answer = self.ask(decision::CHARACTER, Input { free, ..input(view) }, decode);
        answer.map_or_else(|| self.rest.character(view, free), |[class, ..]| Class::ALL[usize::from(class)])
    }

    fn challenge(&self, view: &View) -> u8 {
        let answer = self.ask(decision::CHALLENGE, input(view), |value| Some([small(value, 12)?, 0, 0]));
        answer.map_or_else(|| self.rest.challenge(view), |[difficulty, ..]| difficulty)
    }

    fn use_ability(&self, view: &View, moment: Moment) -> bool {
        let input = Input { moment: Some(moment), ..input(view) };
        let answer = self.runner.whether::<TowerFall>(decision::USE_ABILITY, &input);
        answer.unwrap_or_else(|| self.rest.use_ability(view, moment))
    }

    fn stack(&self, view: &View) -> Die {
        self.ask_die(decision::STACK, view).unwrap_or_else(|| self.rest.stack(view))
    }

    fn steal(&self, view: &View) -> Steal {
        let decode = |value: &Value| match value.items() {
            [victim] => Some([seat(view, victim)?, NO_DIE, 0]),
            [victim, die] => Some([seat(view, victim)?, sides(view, die)?, 0]),
            _ => None,
        };
        let Some([victim, sides, _]) = self.ask(decision::STEAL, input(view), decode) else {
            return self.rest.steal(view);
        };
        let victim = Seat::at(victim.into());
        view.die(sides).map_or(Steal::Tower(victim), |die| Steal::Hand(victim, die))
    }

    fn lose(&self, view: &View) -> Die {
        self.ask_die(decision::LOSE, view).unwrap_or_else(|| self.rest.lose(view))
    }

    fn revive(&self, view: &View) -> Option<Die> {
        let decode = |value: &Value| match value {
            Value::Bool(false) => Some([NO_DIE, 0, 0]),
            die => Some([sides(view, die)?, 0, 0]),
        };
        let answer = self.ask(decision::REVIVE, input(view), decode);
        answer.map_or_else(|| self.rest.revive(view), |[sides, ..]| view.die(sides))
    }

    fn transform(&self, view: &View) -> Transform {
        let decode = |value: &Value| match value.items() {
            [owner, from, to] => Some([seat(view, owner)?, sides(view, from)?, sides(view, to)?]),
            _ => None,
        };
        let change = |[owner, from, to]: [u8; 3]| {
            Some(Transform::new(Seat::at(owner.into()), view.die(from)?, view.die(to)?))
        };
        let answer = self.ask(decision::TRANSFORM, input(view), decode);
        answer.and_then(change).unwrap_or_else(|| self.rest.transform(view))
    }
}
