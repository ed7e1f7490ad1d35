//! An observer that keeps its own plain account of the table, and checks each event against the rules.

use super::super::events::{Event, Failure, Observer};
use super::super::own_rules::vocabulary::{Effect, When};
use super::super::rules::Rules;
use super::super::state::State;
use super::super::{Class, Die, Seat, Seats};
use crate::games::tower_fall::events::Cause;
use crate::schema::value::Value;
use crate::schema::values::Values;

#[derive(Clone, Default)]
struct Account {
    tower: Vec<Die>,
    footing: bool,
    toppled: bool,
    used: Vec<Class>,
    /// What a rule has made of their odds on this floor.
    odds_factor: Option<f64>,
}

pub(super) struct Referee<'a> {
    rules: &'a Rules,
    values: &'a Values,
    accounts: Vec<Account>,
    /// The last to act, and the last to narrate.
    turn: Option<Seat>,
    narrator: Option<Seat>,
    /// The dice that the attempt still needs.
    needed: u8,
    pickpocket: bool,
    waived: bool,
    /// The dice that rules have added to the game.
    gained: u8,
    events: usize,
}

impl<'a> Referee<'a> {
    pub(super) fn new(rules: &'a Rules, values: &'a Values) -> Self {
        let accounts = vec![Account::default(); rules.players.into()];
        Self {
            rules,
            values,
            accounts,
            turn: None,
            narrator: None,
            needed: 0,
            pickpocket: false,
            waived: false,
            gained: 0,
            events: 0,
        }
    }

    fn next(&self, seat: Seat, eligible: impl Fn(Seat) -> bool) -> Seat {
        let players = self.accounts.len();
        (1..=players).map(|step| Seat::at((seat.index() + step) % players)).find(|&it| eligible(it)).unwrap()
    }

    fn odds(&self, seat: Seat, die: Die) -> f64 {
        let factor = |kind, die: Die| {
            self.values
                .get(&format!("collapse.{kind}.d{}", self.rules.collapse.sides[die.rank()]))
                .as_number()
                .unwrap()
        };
        let Account { tower, footing, odds_factor, .. } = &self.accounts[seat.index()];
        let Some((table, rest)) = tower.split_at_checked(if *footing { 2 } else { 1 }) else { return 0.0 };
        let bottom = table.iter().map(|&die| factor("beneath", die)).fold(f64::MAX, f64::min);
        let clumsiness = match self.values.get("collapse.clumsiness") {
            Value::List(each) => each[seat.index()].as_number().unwrap(),
            all => all.as_number().unwrap(),
        };
        let beneath = bottom * rest.iter().map(|&die| factor("beneath", die)).product::<f64>();
        self.values.number("collapse.base")
            * odds_factor.unwrap_or(1.0)
            * clumsiness
            * factor("placing", die)
            * beneath
    }

    fn take_down(&mut self, seat: Seat, toppled: bool) {
        let account = &mut self.accounts[seat.index()];
        account.tower.clear();
        account.footing = false;
        account.toppled |= toppled;
    }

    fn spend_use(&mut self, seat: Seat, class: Class) {
        let account = &mut self.accounts[seat.index()];
        account.used.push(class);
        let uses = account.used.iter().filter(|&&it| it == class || !self.rules.uses_per_class).count();
        assert!(uses <= self.rules.ability_uses.into());
    }

    fn fire(&mut self, seat: Seat, rule: usize, ability: Option<Class>, state: &State) {
        let rule = &self.rules.own.rules[rule];
        assert!(state.still_in.contains(seat) || rule.moment == When::FloorSetup);
        assert!(state[seat].pool() == 0 || rule.moment != When::Falling);
        if let Some(class) = ability {
            assert!(seat != state.narrator && state[seat].class == class);
            assert!(self.rules.allowed[seat.index()].contains(class));
            if rule.limit.is_none() {
                self.spend_use(seat, class);
            }
        }
    }

    fn apply(&mut self, seat: Seat, effect: Effect, state: &State) {
        let account = &mut self.accounts[seat.index()];
        match effect {
            Effect::Difficulty => self.needed = state.turn.difficulty,
            Effect::Overcome => self.waived = true,
            Effect::Pickpocket => self.pickpocket = true,
            Effect::TakeDown => self.take_down(seat, false),
            Effect::Footing => account.footing |= account.tower.is_empty(),
            Effect::Odds => account.odds_factor = Some(f64::from(state[seat].odds_percent) / 100.0),
            Effect::SwapTowers => {
                let other = state.others.one().unwrap();
                let [own, theirs] = self.accounts.get_disjoint_mut([seat.index(), other.index()]).unwrap();
                std::mem::swap(&mut own.tower, &mut theirs.tower);
                std::mem::swap(&mut own.footing, &mut theirs.footing);
            }
            Effect::Recharge => account.used.clear(),
            _ => {}
        }
        assert!(state.turn.difficulty <= 12 && state.turn.loss <= 12 && state[seat].odds_percent <= 10_000);
        assert!(state.open.iter().count() <= 7 && state.open.hardest() <= Some(12));
    }

    fn begin_floor(&mut self, state: &State) {
        for account in &mut self.accounts {
            account.odds_factor = None;
        }
        if let Some(last) = self.narrator.replace(state.narrator) {
            let narrates = |seat| self.rules.fallen_narrate || state.still_in.contains(seat);
            assert_eq!(state.narrator, self.next(last, narrates));
        }
        let poorest = state.actors().iter().map(|seat| state[seat].pool()).min();
        let may_begin = |seat| {
            state.actors().contains(seat)
                && (!self.rules.poorest_first || Some(state[seat].pool()) == poorest)
        };
        let first = self.next(state.narrator, may_begin);
        self.turn = Some(Seat::at((first.index() + self.accounts.len() - 1) % self.accounts.len()));
        let actors = state.still_in.iter().filter(|&seat| seat != state.narrator).count();
        let count = if self.values.is("challenges", "actors") { actors } else { state.still_in.len() };
        let listed = self.values.get("difficulties").items();
        let mut expected: Vec<u8> =
            (0..count).map(|at| listed[at.min(listed.len() - 1)].as_int().unwrap() as u8).collect();
        expected.sort_unstable();
        assert_eq!(state.open.iter().collect::<Vec<_>>(), expected, "the floor's challenges");
        let has_player = |&class: &Class| state.still_in.iter().any(|seat| state[seat].class == class);
        assert!(state.living.list().iter().all(has_player));
    }

    fn use_ability(&mut self, seat: Seat, class: Class, state: &State) {
        assert!(seat != state.narrator && state.still_in.contains(seat) && state[seat].class == class);
        assert!(seat == state.actor || class == Class::Paladin);
        self.spend_use(seat, class);
        let account = &mut self.accounts[seat.index()];
        match class {
            Class::Barbarian => {
                assert!(account.toppled && account.tower.is_empty());
                account.footing = true;
            }
            Class::Bard => {
                assert!(state.turn.difficulty <= self.rules.bard_max_difficulty);
                self.needed = 0;
            }
            Class::Berserker => {
                state.still_in.iter().for_each(|seat| self.take_down(seat, true));
                self.needed = 0;
            }
            Class::Cleric => assert!(!state.lost.is_empty()),
            Class::Rogue => {
                assert!(state[seat].hand.is_empty());
                self.pickpocket = true;
            }
            _ => {}
        }
    }
}

impl Observer for Referee<'_> {
    fn see(&mut self, event: Event, state: &State) {
        let (actor, seats) = (state.actor, Seats::first(self.rules.players));
        match event {
            Event::FloorBegun => self.begin_floor(state),
            Event::ChallengeTaken => {
                let last = self.turn.replace(actor).unwrap();
                assert_eq!(actor, self.next(last, |it| it != state.narrator && state.still_in.contains(it)));
                (self.needed, self.pickpocket, self.waived) = (state.turn.difficulty, false, false);
            }
            Event::AbilityUsed(seat, class) => self.use_ability(seat, class, state),
            Event::Stolen { victim, die, from_hand } => {
                assert!(victim != actor && state[actor].hand.len() == 1 && (self.pickpocket || !from_hand));
                assert!(self.rules.steal_last_die || state[victim].pool() > 0);
                if !from_hand {
                    let account = &mut self.accounts[victim.index()];
                    assert_eq!(account.tower.pop(), Some(die));
                    account.footing &= account.tower.len() >= 2;
                }
            }
            Event::Placed { die, height, odds } => {
                let expected = self.odds(actor, die);
                assert!((odds - expected).abs() <= 1e-9 * expected, "odds of {odds}, not {expected}");
                self.accounts[actor.index()].tower.push(die);
                assert_eq!(usize::from(height), self.accounts[actor.index()].tower.len());
                self.needed -= 1;
            }
            Event::Failed(failure) => {
                self.take_down(actor, true);
                if let Failure::Lift(victim) = failure {
                    self.take_down(victim, true);
                }
                self.needed = state.turn.difficulty;
            }
            Event::NoDieNeeded => {
                assert!(self.rules.no_die_overcomes && state[actor].hand.is_empty());
                self.needed = 0;
            }
            Event::Returned { .. } => assert!(self.rules.stolen_dice_return),
            Event::Fell(seat, cause) => {
                assert!(cause != Cause::Theft || self.rules.theft_kills);
                self.take_down(seat, false);
                assert!(state[seat].pool() == 0 && !state.living.contains(state[seat].class))
            }
            Event::Overcome => assert!(self.needed == 0 || self.waived),
            Event::RuleFired { seat, rule, ability, .. } => self.fire(seat, rule, ability, state),
            Event::Applied(seat, effect) => self.apply(seat, effect, state),
            Event::Gained(..) => self.gained += 1,
            Event::Given { from, to, .. } => {
                assert!(from != to && state[from].pool() > 0 && state.still_in.contains(to))
            }
            Event::FloorCleared => {
                assert!(state.open.is_empty() && state.still_in.len() > 1);
                if !self.rules.towers_persist {
                    seats.iter().for_each(|seat| self.take_down(seat, false));
                }
            }
            _ => {}
        }
        if matches!(event, Event::FloorBegun | Event::ChallengeTaken | Event::Overcome) {
            for (seat, account) in seats.iter().zip(&self.accounts) {
                assert!(state[seat].tower.dice().eq(account.tower.iter().copied()));
                let (is_in, has_dice) = (state.still_in.contains(seat), state[seat].pool() > 0);
                assert!(is_in == has_dice || (is_in && !self.rules.theft_kills));
                assert_eq!(state.standing.contains(seat), !account.tower.is_empty());
            }
        }
        let dice = seats.iter().map(|seat| state[seat].pool()).sum::<u8>() + state.lost.len();
        assert_eq!(dice, self.rules.players * self.rules.dice.len() + self.gained, "dice are conserved");
        assert_eq!(state.living.list().len(), state.still_in.len());
        self.events += 1;
        assert!(self.events < 20_000_000, "the game does not end");
    }
}
