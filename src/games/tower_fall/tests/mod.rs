//! Tower Fall against its rules: small games whose course is certain, and random ones under a referee.

mod abilities;
mod invariants;
mod referee;
mod rules;

use std::sync::Arc;

use super::events::{Event, Failure, Observer};
use super::rules::Rules;
use super::state::State;
use super::strategy::Strategy;
use super::variant::Compiled;
use crate::config::variant_config::VariantConfig;
use crate::testing::{changed, draft};

const SAFE: &str = "collapse.base=0";
/// A die on another falls, at odds of a billion to one.
const FALLS: &str = "collapse.base=1000; collapse.clumsiness=1000; collapse.placing.d6=1000; \
    collapse.placing.d8=1000";

fn variant(draft: &VariantConfig) -> Compiled {
    Compiled::new(&draft.check().unwrap().settings).unwrap()
}

/// Tower Fall with each of these `KEY=VALUE; ...` set in turn.
fn rules_of(settings: &[&str]) -> VariantConfig {
    settings.iter().fold(draft("tower-fall", ""), |draft, more| changed(&draft, more))
}

fn played_by(mut draft: VariantConfig, strategy: impl Strategy + Send + Sync + 'static) -> VariantConfig {
    let shared: Arc<dyn Strategy + Send + Sync> = Arc::new(strategy);
    draft.plug_in(None, "custom", Arc::new(shared)).unwrap();
    draft
}

/// A game in a few words for each move. A number is a seat, and a bare die is a placement.
struct Transcript<'a>(&'a Rules, Vec<String>);

impl Observer for Transcript<'_> {
    fn see(&mut self, event: Event, state: &State) {
        let name = |die: super::Die| format!("d{}", self.0.collapse.sides[die.rank()]);
        self.1.push(match event {
            Event::Begun | Event::Overcome => return,
            Event::FloorBegun => format!("floor {}", state.floor),
            Event::ChallengeTaken => format!("{} takes {}", state.actor.number(), state.difficulty),
            Event::AbilityUsed(seat, class) => format!("{} {}", seat.number(), class.id()),
            Event::Transformed(change) => format!("{} to {}", name(change.from), name(change.to)),
            Event::Revived(die) => format!("revives {}", name(die)),
            Event::Stolen { victim, from_hand: false, .. } => format!("lifts from {}", victim.number()),
            Event::Stolen { victim, .. } => format!("picks from {}", victim.number()),
            Event::Placed { die, .. } => name(die),
            Event::Failed(Failure::Collapse { .. }) => "collapse".to_owned(),
            Event::Failed(Failure::Lift(victim)) => format!("topples {}", victim.number()),
            Event::Failed(Failure::NoDie) => "no die".to_owned(),
            Event::Lost(seat, die) => format!("{} loses {}", seat.number(), name(die)),
            Event::Fell(seat) => format!("{} out", seat.number()),
            Event::FloorCleared => "cleared".to_owned(),
        });
    }
}

fn transcript(draft: &VariantConfig, game: u64) -> String {
    let variant = variant(draft);
    let mut transcript = Transcript(&variant.rules, Vec::new());
    variant.mixed().watch(1, game, &mut transcript).unwrap();
    transcript.1.join(", ")
}

/// Every game goes as `expected`, in which `...` stands for any moves, once.
#[track_caller]
fn assert_course(draft: &VariantConfig, expected: &str) {
    for game in 1..=4 {
        let seen = transcript(draft, game);
        match expected.split_once("...") {
            Some((start, end)) => assert!(seen.starts_with(start) && seen.ends_with(end), "{seen}"),
            None => assert_eq!(seen, expected),
        }
    }
}
