//! A game told move by move, in the rulebook's words.

use super::choices::Transform;
use super::class::Class;
use super::events::{Cause, Event, Failure, Observer};
use super::own_rules::vocabulary::{Effect, When};
use super::pieces::{Die, Seat, Seats};
use super::play::MAX_FAILURES;
use super::roster::title;
use super::rules::Rules;
use super::state::State;
use super::tally::PARTY;
use crate::engine::game::{Part, Replay};
use crate::engine::own_rules::rule::Branch;
use crate::words::{capital, listed};

pub(super) struct Narrator<'a> {
    rules: &'a Rules,
    parts: Vec<Part>,
    cleared: u8,
}

/// Those of the open challenges, hardest first.
fn difficulties(state: &State) -> String {
    let mut difficulties: Vec<String> = state.open.iter().map(|difficulty| difficulty.to_string()).collect();
    difficulties.reverse();
    listed(&difficulties, "and")
}

/// What an effect has done, unless other events tell it.
fn outcome(effect: Effect, seat: Seat, state: &State) -> Option<String> {
    let (number, player) = (seat.number(), &state[seat]);
    Some(match effect {
        Effect::Hardest | Effect::Easiest | Effect::Each | Effect::AddChallenge => {
            format!("  The difficulties are {}.", difficulties(state))
        }
        Effect::Difficulty => format!("  The difficulty is {}.", state.turn.difficulty),
        Effect::Loss => format!("  The loss is {}.", state.turn.loss),
        Effect::TakeDown => {
            format!("  Seat {number}'s tower is down, which leaves {} in hand.", player.hand.len())
        }
        Effect::SwapTowers => {
            let other = state.others.one()?;
            let (own, theirs) = (player.tower.height(), state[other].tower.height());
            format!("  Seat {number}'s tower is now {own} high, and seat {}'s is {theirs}.", other.number())
        }
        Effect::Odds => {
            format!("  Seat {number}'s odds of collapse are {}% of the usual.", player.odds_percent)
        }
        _ => return None,
    })
}

impl<'a> Narrator<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        Self { rules, parts: Vec::new(), cleared: 0 }
    }

    pub(super) fn finish(self, state: &State) -> Replay {
        let won = self.cleared == self.rules.floors;
        let survivors: Vec<String> = state.still_in.iter().map(|seat| self.who(seat, state)).collect();
        let mut ending = match &survivors[..] {
            _ if won => format!("An escape: {} reach the bottom.", listed(&survivors, "and")),
            [last] => format!("No escape: on floor {}, only {last} is left alive.", state.floor),
            _ => format!("No escape: on floor {}, the last characters fall together.", state.floor),
        };
        if let Some(counter) = self.rules.win_by
            && !survivors.is_empty()
        {
            let winners: Vec<String> =
                state.winners(self.rules).iter().map(|seat| self.who(seat, state)).collect();
            let counter = &self.rules.own.counters[counter].id;
            ending += &format!(" The win, by {counter}, goes to {}.", listed(&winners, "and"));
        }
        Replay { subject: PARTY.to_owned(), won, ending, parts: self.parts }
    }

    fn the(&self, class: Class) -> String {
        format!("the {}", title(self.rules.roster.id(class)))
    }

    fn who(&self, seat: Seat, state: &State) -> String {
        format!("seat {} ({})", seat.number(), self.the(state[seat].class))
    }

    fn die(&self, die: Die) -> String {
        format!("a d{}", self.rules.collapse.sides[die.rank()])
    }

    fn floor(&self, state: &State) -> String {
        let picks: Vec<String> =
            state.actors().after(state.narrator).map(|seat| self.who(seat, state)).collect();

        let narrator = if state.still_in.contains(state.narrator) {
            format!("with {} travelling along", self.the(state[state.narrator].class))
        } else {
            "though out".to_owned()
        };
        let (seat, picks, challenges) = (state.narrator.number(), listed(&picks, "and"), difficulties(state));
        format!("seat {seat} narrates, {narrator}. Acting: {picks}. Difficulties: {challenges}.")
    }

    fn firing(&self, seat: Seat, rule: usize, branch: Branch, state: &State) -> String {
        let rule = &self.rules.own.rules[rule];
        let name = &rule.label.name;
        let how = match branch {
            Branch::Else => format!("The `else` of the rule {name} applies"),
            Branch::Do => format!("The rule {name} fires"),
        };
        let whom = if rule.moment == When::FloorSetup {
            String::new()
        } else {
            format!(" for seat {}", seat.number())
        };
        let other = state.others.one().map_or(String::new(), |other| format!(", on seat {}", other.number()));
        format!("  {how}{whom}{other}: {}", rule.label.text)
    }

    fn floor_cleared(&self, state: &State) -> String {
        let seats = || Seats::first(self.rules.players).iter();
        let pools: Vec<String> = seats().map(|seat| state[seat].pool().to_string()).collect();
        let mut sentence = format!("The floor is cleared. Dice by seat: {}.", pools.join(", "));
        for (index, counter) in self.rules.own.counters.iter().enumerate() {
            let counts: Vec<String> =
                seats().map(|seat| state.own.counter(seat.index(), index).to_string()).collect();
            sentence += &format!(" {}: {}.", capital(&counter.id), counts.join(", "));
        }
        sentence
    }

    fn sentence(&self, event: Event, state: &State) -> Option<String> {
        Some(match event {
            Event::Begun => {
                let party: Vec<String> = state.living.list().iter().map(|&class| self.the(class)).collect();
                format!("The party: {}.", listed(&party, "and"))
            }
            Event::FloorBegun => self.floor(state),
            Event::ChallengeTaken => {
                let actor = self.who(state.actor, state);
                format!("{actor} attempts a challenge of difficulty {}.", state.turn.difficulty)
            }
            Event::AbilityUsed(seat, class) => {
                let told = class.ability().map_or("", |ability| ability.told);
                format!("  Seat {} uses {}'s ability: {told}.", seat.number(), self.the(class))
            }
            Event::Transformed(Transform { owner, from, to }) => {
                format!("  In seat {}'s hand, {} becomes {}.", owner.number(), self.die(from), self.die(to))
            }
            Event::Revived(seat, die) => format!("  Seat {} revives {}.", seat.number(), self.die(die)),
            Event::Stolen { victim, die, from_hand } => {
                let place = if from_hand { "hand" } else { "tower" };
                format!("  Steals {} from seat {}'s {place}.", self.die(die), victim.number())
            }
            Event::Placed { die, odds: 0.0, height } => {
                format!("  Stacks {} as die {height}, safely.", self.die(die))
            }
            Event::Placed { die, height, odds } => {
                let percent = 100.0 * odds / (1.0 + odds);
                format!("  Stacks {} as die {height} ({percent:.1}% to collapse).", self.die(die))
            }
            Event::Failed(Failure::Collapse { .. }) => "  The tower collapses!".to_owned(),
            Event::Failed(Failure::Lift(victim)) => {
                format!("  Reaches for seat {}'s top die, and that tower collapses!", victim.number())
            }
            Event::Failed(Failure::NoDie) => "  No die can be had, which counts as a collapse.".to_owned(),
            Event::NoDieNeeded => "  No die can be had, so those that stand will do.".to_owned(),
            Event::Returned { owner, die } if state.still_in.contains(owner) => {
                format!("  Seat {} gets back {}.", owner.number(), self.die(die))
            }
            Event::Returned { owner, die } => {
                format!("  Seat {} is out, so {} of theirs is lost.", owner.number(), self.die(die))
            }
            Event::Lost(seat, die) => {
                format!("  Seat {} loses {} from the game.", seat.number(), self.die(die))
            }
            Event::Fell(seat, cause) => {
                let why = match cause {
                    Cause::Stalemate => &format!("has failed {MAX_FAILURES} times"),
                    _ => "has no dice left",
                };
                format!("  Seat {} {why} and is out: {} falls.", seat.number(), self.the(state[seat].class))
            }
            Event::Overcome => "  The challenge is overcome.".to_owned(),
            Event::FloorCleared => self.floor_cleared(state),
            Event::RuleFired { seat, rule, branch, .. } => self.firing(seat, rule, branch, state),
            Event::ListChosen { seat, rule, branch, place } => {
                let deeds = &self.rules.own.rules[rule].lists(branch)[place].deeds;
                format!("  Seat {} chooses to {}.", seat.number(), listed(deeds, "and"))
            }
            Event::Applied(seat, effect) => return outcome(effect, seat, state),
            Event::Gained(seat, die) => format!("  Seat {} gains {}.", seat.number(), self.die(die)),
            Event::Given { from, to, die } => {
                format!("  Seat {} hands {} to seat {}.", from.number(), self.die(die), to.number())
            }
        })
    }
}

impl Observer for Narrator<'_> {
    fn see(&mut self, event: Event, state: &State) {
        match event {
            Event::Begun => self.parts.push(Part { title: "Set-up".to_owned(), moves: Vec::new() }),
            Event::FloorBegun => {
                self.parts.push(Part { title: format!("Floor {}", state.floor), moves: Vec::new() })
            }
            Event::FloorCleared => self.cleared += 1,
            _ => {}
        }
        if let Some(sentence) = self.sentence(event, state)
            && let Some(part) = self.parts.last_mut()
        {
            part.moves.push(capital(&sentence));
        }
    }
}
