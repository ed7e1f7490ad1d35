//! Nothing outlives its game or its moment.

use std::cell::RefCell;

use proptest::prelude::*;

use super::invariants::{Erratic, KEYS};
use super::{compiled, rules_of};
use crate::OfferedRule;
use crate::engine::streams::Streams;
use crate::games::tower_fall::own_rules::vocabulary::When;
use crate::games::tower_fall::play::Table;
use crate::games::tower_fall::rules::Rules;
use crate::games::tower_fall::script::all_facts;
use crate::games::tower_fall::state::Turn;
use crate::games::tower_fall::{Class, Classes, Die, Moment, Seats, Steal, Strategy, Transform, View};
use crate::testing::{any_settings, figure, seeded, simulate};

/// Makes any legal choice, and writes down all that it could see at each.
#[derive(Default)]
struct Witness {
    seen: RefCell<Vec<String>>,
}

impl Witness {
    fn look(&self, view: &View) {
        let mut seen = format!(
            "{:?} {:?} {:?} {:?} {:?}",
            all_facts(view),
            view.class(),
            view.still_in(),
            view.robbable_hands(),
            view.state.turn
        );
        for seat in Seats::first(view.rules.players).iter() {
            let tower: Vec<Die> = view.tower(seat).collect();
            seen += &format!(" {:?} {tower:?} {}", view.hand(seat), view.lifting_odds(seat));
        }
        for &class in Class::ALL {
            seen += &format!(" {}", view.can_use(class));
        }
        self.seen.borrow_mut().push(seen);
    }

    fn look_between_turns(&self, view: &View) {
        assert_eq!(view.state.turn, Turn::NONE);
        assert_eq!((view.difficulty(), view.needed(), view.loss()), (0, 0, 0));
        assert_eq!((view.actor(), view.robbable_hands()), (view.seat(), Seats::NONE));
        self.look(view);
    }

    fn look_while_stacking(&self, view: &View) {
        assert!(view.loss() == 0 && view.needed() > 0 && !view.state.turn.waived);
        assert!(view.state.robbed.is_empty() && view.state.carried.is_none());
        assert!(view.others().next().is_none() && view.state.others.dragged.is_empty());
        self.look(view);
    }
}

impl Strategy for Witness {
    fn character(&self, view: &View, free: Classes) -> Class {
        assert_eq!(view.state[view.seat()].odds_percent, 100);
        assert_eq!(view.state.party.contains(view.class()), view.floor() > 1);
        self.look_between_turns(view);
        Erratic.character(view, free)
    }

    fn challenge(&self, view: &View) -> u8 {
        self.look_between_turns(view);
        Erratic.challenge(view)
    }

    fn use_ability(&self, view: &View, moment: Moment) -> bool {
        assert!(view.loss() == 0 || moment == Moment::Failure);
        self.look(view);
        Erratic.use_ability(view, moment)
    }

    fn use_rule(&self, view: &View, rule: OfferedRule) -> bool {
        let moment = view.rules.own.rules[rule.index].moment;
        if matches!(moment, When::GameStart | When::FloorStart | When::FloorEnd) {
            self.look_between_turns(view);
        } else {
            self.look(view);
        }
        Erratic.use_rule(view, rule)
    }

    fn stack(&self, view: &View) -> Die {
        self.look_while_stacking(view);
        Erratic.stack(view)
    }

    fn steal(&self, view: &View) -> Steal {
        self.look_while_stacking(view);
        Erratic.steal(view)
    }

    fn lose(&self, view: &View) -> Die {
        self.look(view);
        Erratic.lose(view)
    }

    fn revive(&self, view: &View) -> Option<Die> {
        self.look(view);
        Erratic.revive(view)
    }

    fn transform(&self, view: &View) -> Transform {
        self.look(view);
        Erratic.transform(view)
    }
}

fn all_that_is_seen(table: &mut Table, rules: &Rules, game: u64) -> Vec<String> {
    let witness = Witness::default();
    table.play::<_, true>(rules, &[&witness; _], Streams::new(1, game), &mut ()).unwrap();
    witness.seen.into_inner()
}

pub(super) fn assert_nothing_is_left_over(rules: &Rules) {
    let mut used = Table::new();
    for game in 1..=4 {
        assert_eq!(
            all_that_is_seen(&mut used, rules, game),
            all_that_is_seen(&mut Table::new(), rules, game)
        );
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_decision_sees_the_same_on_a_used_table_as_on_a_fresh_one(keys in any_settings(KEYS)) {
        assert_nothing_is_left_over(&compiled(&rules_of(&[&keys])).rules);
    }
}

#[test]
fn a_script_that_keeps_its_class_plays_the_same_games_on_any_thread_and_in_a_replay() {
    let script = concat!("strategy='", env!("CARGO_MANIFEST_DIR"), "/tests/samples/keep-class.rhai'");
    let variant = rules_of(&[script, "players=3"]);
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| simulate(&variant, 5000))
    };
    assert_eq!(on_threads(1), on_threads(4));

    let (compiled, mut escapes) = (variant.compile(), 0.0);
    for games in 1..=40 {
        escapes += f64::from(u8::from(compiled.replay(1, games).unwrap()[0].won));
        let counted = simulate(&variant, games);
        assert_eq!(figure(&counted, "escape_rate", "party").value, escapes / games as f64);
    }
}
