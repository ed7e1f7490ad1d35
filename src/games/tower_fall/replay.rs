//! A game told move by move, in the rulebook's words.

use super::events::{Event, Failure, Observer};
use super::pieces::{Class, Die, Seat, Seats};
use super::rules::Rules;
use super::state::State;
use super::strategy::Transform;
use super::tally::PARTY;
use crate::engine::game::{Part, Replay};
use crate::words::{capital, listed};

pub(super) struct Narrator<'a> {
    rules: &'a Rules,
    parts: Vec<Part>,
    cleared: u8,
}

fn the(class: Class) -> String {
    format!("the {}", capital(class.id()))
}

fn who(seat: Seat, state: &State) -> String {
    format!("seat {} ({})", seat.number(), the(state[seat].class))
}

impl<'a> Narrator<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        Self { rules, parts: Vec::new(), cleared: 0 }
    }

    pub(super) fn finish(self, state: &State) -> Replay {
        let won = self.cleared == self.rules.floors;
        let survivors: Vec<String> = state.still_in.iter().map(|seat| who(seat, state)).collect();
        let ending = match &survivors[..] {
            _ if won => format!("An escape: {} reach the bottom.", listed(&survivors, "and")),
            [last] => format!("No escape: on floor {}, only {last} is left alive.", state.floor),
            _ => format!("No escape: on floor {}, the last characters fall together.", state.floor),
        };
        Replay { subject: PARTY.to_owned(), won, ending, parts: self.parts }
    }

    fn die(&self, die: Die) -> String {
        format!("a d{}", self.rules.collapse.sides[die.rank()])
    }

    fn floor(state: &State) -> String {
        let picks: Vec<String> = state.actors().after(state.narrator).map(|seat| who(seat, state)).collect();
        let mut challenges: Vec<String> =
            state.open.iter().map(|difficulty| difficulty.to_string()).collect();
        challenges.reverse();
        let narrator = if state.still_in.contains(state.narrator) {
            format!("with {} travelling along", the(state[state.narrator].class))
        } else {
            "though out".to_owned()
        };
        let (seat, picks, challenges) =
            (state.narrator.number(), listed(&picks, "and"), listed(&challenges, "and"));
        format!("seat {seat} narrates, {narrator}. Acting: {picks}. Difficulties: {challenges}.")
    }

    fn ability(&self, seat: Seat, class: Class, state: &State) -> String {
        let effect = match class {
            Class::Rogue => "dice may be taken from other hands for this challenge".to_owned(),
            Class::Barbarian => "the tower's first two dice both stand on the table".to_owned(),
            Class::Cleric => "lost dice may return".to_owned(),
            Class::Paladin => {
                format!("seat {} loses {} fewer", state.actor.number(), self.rules.paladin_saves)
            }
            Class::Berserker => "every tower comes down".to_owned(),
            Class::Wizard => "a die changes size".to_owned(),
            Class::Bard => "the challenge is evaded".to_owned(),
        };
        format!("  Seat {} uses {}'s ability: {effect}.", seat.number(), the(class))
    }

    fn sentence(&self, event: Event, state: &State) -> String {
        match event {
            Event::Begun => {
                let party: Vec<String> = state.living.list().iter().map(|&class| the(class)).collect();
                format!("The party: {}.", listed(&party, "and"))
            }
            Event::FloorBegun => Self::floor(state),
            Event::ChallengeTaken => {
                format!(
                    "{} attempts a challenge of difficulty {}.",
                    who(state.actor, state),
                    state.difficulty
                )
            }
            Event::AbilityUsed(seat, class) => self.ability(seat, class, state),
            Event::Transformed(Transform { owner, from, to }) => {
                format!("  In seat {}'s hand, {} becomes {}.", owner.number(), self.die(from), self.die(to))
            }
            Event::Revived(die) => format!("  Revives {}.", self.die(die)),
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
            Event::Lost(seat, die) => {
                format!("  Seat {} loses {} from the game.", seat.number(), self.die(die))
            }
            Event::Fell(seat) => {
                format!(
                    "  Seat {} has no dice left and is out: {} falls.",
                    seat.number(),
                    the(state[seat].class)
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
