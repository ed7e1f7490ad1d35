//! Tower Fall against its rules: small games whose course is certain, and random ones under a referee.

mod abilities;
mod feel;
mod fresh_table;
mod invariants;
mod other_players;
mod own_rules;
mod readings;
mod referee;
mod rules;

use std::sync::Arc;

use super::events::{Event, Failure, Observer};
use super::rules::Rules;
use super::state::State;
use super::strategy::Strategy;
use super::variant::Compiled;
use crate::config::variant::Variant;
use crate::config::variant_config::VariantConfig;
use crate::testing::assigned;

const SAFE: &str = "collapse.base=0";
/// A die on another falls, at odds of a billion to one.
const FALLS: &str = "collapse.base=1000; collapse.clumsiness=1000; collapse.placing.d6=1000; \
    collapse.placing.d8=1000";

fn compiled(variant: &Variant) -> Compiled {
    Compiled::new(&variant.settings).unwrap()
}

/// Tower Fall with each of these `KEY=VALUE; ...` set in turn.
fn rules_of(settings: &[&str]) -> Variant {
    let mut config = crate::testing::steady("tower-fall");
    for more in settings {
        config = assigned(&config, more);
    }
    Variant::new(config).unwrap()
}

fn played_by(variant: Variant, strategy: impl Strategy + Send + Sync + 'static) -> Variant {
    let shared: Arc<dyn Strategy + Send + Sync> = Arc::new(strategy);
    let mut config = VariantConfig::clone(&variant);
    config.plug_in(None, "custom", Arc::new(shared)).unwrap();
    Variant::new(config).unwrap()
}

/// A game in a few words for each move. A number is a seat, and a bare die is a placement.
struct Transcript<'a> {
    rules: &'a Rules,
    moves: Vec<String>,
}

impl Observer for Transcript<'_> {
    fn see(&mut self, event: Event, state: &State) {
        let name = |die: super::Die| format!("d{}", self.rules.collapse.sides[die.rank()]);
        self.moves.push(match event {
            Event::Begun | Event::Overcome | Event::Applied(..) | Event::ListChosen { .. } => return,
            Event::RuleFired { seat, rule, .. } => {
                format!("{} {}", seat.number(), self.rules.own.rules[rule].label.id)
            }
            Event::Gained(seat, die) => format!("{} gains {}", seat.number(), name(die)),
            Event::Given { from, to, die } => {
                format!("{} gives {} {}", from.number(), to.number(), name(die))
            }
            Event::FloorBegun => format!("floor {}", state.floor),
            Event::ChallengeTaken => format!("{} takes {}", state.actor.number(), state.turn.difficulty),
            Event::AbilityUsed(seat, class) => format!("{} {}", seat.number(), self.rules.roster.id(class)),
            Event::Transformed(change) => format!("{} to {}", name(change.from), name(change.to)),
            Event::Revived(_, die) => format!("revives {}", name(die)),
            Event::Stolen { victim, from_hand: false, .. } => format!("lifts from {}", victim.number()),
            Event::Stolen { victim, .. } => format!("picks from {}", victim.number()),
            Event::Placed { die, .. } => name(die),
            Event::Failed(Failure::Collapse { .. }) => "collapse".to_owned(),
            Event::Failed(Failure::Lift(victim)) => format!("topples {}", victim.number()),
            Event::Failed(Failure::NoDie) => "no die".to_owned(),
            Event::NoDieNeeded => "no die needed".to_owned(),
            Event::Returned { owner, die } => format!("{} back to {}", name(die), owner.number()),
            Event::Lost(seat, die) => format!("{} loses {}", seat.number(), name(die)),
            Event::Fell(seat, _) => format!("{} out", seat.number()),
            Event::FloorCleared => "cleared".to_owned(),
        });
    }
}

fn transcript(variant: &Variant, game: u64) -> String {
    let compiled = compiled(variant);
    let mut transcript = Transcript { rules: &compiled.rules, moves: Vec::new() };
    compiled.mixed().watch(1, game, &mut transcript).unwrap();
    transcript.moves.join(", ")
}

/// Every game goes as `expected`, in which `...` stands for any moves, once.
#[track_caller]
fn assert_course(variant: &Variant, expected: &str) {
    for game in 1..=4 {
        let seen = transcript(variant, game);
        match expected.split_once("...") {
            Some((start, end)) => assert!(seen.starts_with(start) && seen.ends_with(end), "{seen}"),
            None => assert_eq!(seen, expected),
        }
    }
}
