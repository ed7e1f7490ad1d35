//! A game told move by move, in the rulebook's words.

use super::choices::Transform;
use super::class::Class;
use super::events::{Cause, Event, Failure, Observer};
use super::pieces::{Die, Seat, Seats};
use super::play::MAX_FAILURES;
use super::rules::Rules;
use super::state::State;
use super::tally::PARTY;
use crate::engine::game::{Part, Replay};
use crate::words::{capital, listed};

pub(super) struct Narrator<'a> {
    rules: &'a Rules,
    parts: Vec<Part>,
    cleared: u8,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        Self { rules, parts: Vec::new(), cleared: 0 }
    }

    pub(super) fn finish(self, state: &State) -> Replay {
        let won = self.cleared == self.rules.floors;
        let survivors: Vec<String> = state.still_in.iter().map(|seat| self.who(seat, state)).collect();
        let ending = match &survivors[..] {
            _ if won => format!("An escape: {} reach the bottom.", listed(&survivors, "and")),
            [last] => format!("No escape: on floor {}, only {last} is left alive.", state.floor),
            _ => format!("No escape: on floor {}, the last characters fall together.", state.floor),
        };
        Replay { subject: PARTY.to_owned(), won, ending, parts: self.parts }
    }

    fn the(&self, class: Class) -> String {
        format!("the {}", capital(&self.rules.roster.id(class).replace('-', " ")))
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
        let mut challenges: Vec<String> =
            state.open.iter().map(|difficulty| difficulty.to_string()).collect();
        challenges.reverse();
        let narrator = if state.still_in.contains(state.narrator) {
            format!("with {} travelling along", self.the(state[state.narrator].class))
        } else {
            "though out".to_owned()
        };
        let (seat, picks, challenges) =
            (state.narrator.number(), listed(&picks, "and"), listed(&challenges, "and"));
        format!("seat {seat} narrates, {narrator}. Acting: {picks}. Difficulties: {challenges}.")
    }

    fn sentence(&self, event: Event, state: &State) -> String {
        match event {
            Event::Begun => {
                let party: Vec<String> = state.living.list().iter().map(|&class| self.the(class)).collect();
                format!("The party: {}.", listed(&party, "and"))
            }
            Event::FloorBegun => self.floor(state),
            Event::ChallengeTaken => {
                format!(
                    "{} attempts a challenge of difficulty {}.",
                    self.who(state.actor, state),
                    state.turn.difficulty
                )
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
                format!(
                    "  Stacks {} as die {height} ({:.1}% to collapse).",
                    self.die(die),
                    100.0 * odds / (1.0 + odds)
                )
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
            Event::Fell(seat, Cause::Stalemate) => format!(
                "  Seat {} has failed {MAX_FAILURES} times and is out: {} falls.",
                seat.number(),
                self.the(state[seat].class)
            ),
            Event::Fell(seat, _) => {
                format!(
                    "  Seat {} has no dice left and is out: {} falls.",
                    seat.number(),
                    self.the(state[seat].class)
                )
            }
            Event::Overcome => "  The challenge is overcome.".to_owned(),
            Event::FloorCleared => {
                let pools =
                    Seats::first(self.rules.players).iter().map(|seat| state[seat].pool().to_string());
                format!("The floor is cleared. Dice by seat: {}.", pools.collect::<Vec<_>>().join(", "))
            }
        }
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
        let sentence = capital(&self.sentence(event, state));
        if let Some(part) = self.parts.last_mut() {
            part.moves.push(sentence);
        }
    }
}
