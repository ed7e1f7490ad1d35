//! Playing many games at once changes none of them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use proptest::prelude::{prop_assert, proptest};

use super::super::Strategy;
use super::super::options::Options;
use super::super::player::{Chooser, Player};
use super::super::script::IceLich;
use super::super::simulator::BlockSimulator;
use super::any_rules::{Erratic, any_options, any_player, any_rules};
use super::*;
use crate::engine::game::{CompiledVariant as _, Simulator};
use crate::engine::lanes::available_levels;
use crate::engine::own_rules::offer::OfferedRule;
use crate::engine::scores::{BLOCK, Column};
use crate::engine::script::ScriptFacts;
use crate::testing::seeded;

const SEED: u64 = 7;

/// The number of the first game of the second block.
const SECOND_BLOCK: u64 = BLOCK as u64 + 1;

fn scorecard(compiled: &Compiled, simulator: &mut BlockSimulator, first: u64, games: usize) -> Vec<Column> {
    let mut cells = vec![[0; BLOCK]; compiled.cells()];
    simulator.play(SEED, first..first + games as u64, &mut cells).unwrap();
    cells
}

fn game_in(cells: &[Column], place: usize) -> Vec<u16> {
    cells.iter().map(|column| column[place]).collect()
}

fn asking<'a>(compiled: &'a Compiled, strategy: &'a dyn Strategy) -> BlockSimulator<'a> {
    BlockSimulator::new(
        &compiled.rules,
        Player::new(&Options::STEADY, Chooser::Own(strategy), None),
        chosen_level(),
    )
}

fn every_level_agrees(compiled: &Compiled) -> bool {
    let played_at = |level| scorecard(compiled, &mut compiled.simulator_at(level), 1, BLOCK);
    let expected = played_at(chosen_level());
    available_levels().into_iter().all(|named| played_at(named.level) == expected)
}

/// Plays erratically, and keeps all that it is shown.
#[derive(Default)]
struct Witness {
    /// By character and lane: the words of every fact, at each decision in turn.
    seen: RefCell<BTreeMap<(usize, usize), Vec<u64>>>,
}

impl Witness {
    fn note<'a>(&self, view: &'a View<'a>) -> &'a View<'a> {
        let mut seen = self.seen.borrow_mut();
        let words = seen.entry((view.state.character, view.lane())).or_default();
        words.extend(IceLich::FACTS.iter().map(|fact| (fact.word)(view)));
        words.extend(view.item_indices().map(u64::from));
        words.extend(view.after_stake().each().map(|meter| meter as u64));
        words.extend([view.stairs_to_come().into(), view.random(usize::MAX) as u64]);
        view
    }
}

impl Strategy for Witness {
    fn drink(&self, view: &View) -> Option<usize> {
        Erratic.drink(self.note(view))
    }

    fn take_on(&self, view: &View) -> bool {
        Erratic.take_on(self.note(view))
    }

    fn reroll(&self, view: &View) -> bool {
        Erratic.reroll(self.note(view))
    }

    fn make_room(&self, view: &View) -> usize {
        Erratic.make_room(self.note(view))
    }

    fn use_rule(&self, view: &View, rule: OfferedRule) -> bool {
        Erratic.use_rule(self.note(view), rule)
    }

    fn shortcut(&self, view: &View) -> bool {
        Erratic.shortcut(self.note(view))
    }
}

impl Observer for () {
    fn see(&mut self, _: Event, _: &View) {}
}

/// Compares a whole block on a used simulator with some of its games, each alone on a fresh one.
/// Returns how many of those had a decision.
fn assert_views_are_as_if_fresh(compiled: &Compiled) -> usize {
    let on_used = Witness::default();
    let mut used = asking(compiled, &on_used);
    scorecard(compiled, &mut used, 1, BLOCK);
    on_used.seen.take();
    scorecard(compiled, &mut used, SECOND_BLOCK, BLOCK);
    let (on_used, on_fresh) = (on_used.seen.take(), Witness::default());
    for character in 0..compiled.rules.characters.len() {
        for lane in (0..BLOCK).step_by(9) {
            asking(compiled, &on_fresh).watch(SEED, SECOND_BLOCK + lane as u64, character, &mut ()).unwrap();
            let game = (character, lane);
            assert!(on_fresh.seen.borrow().get(&game) == on_used.get(&game), "{game:?}");
        }
    }
    on_fresh.seen.take().len()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_vector_level_gives_the_same_bytes(rules in any_rules(any_player())) {
        prop_assert!(every_level_agrees(&rules.compiled()));
    }

    #[test]
    fn a_game_does_not_depend_on_the_games_beside_it(rules in any_rules(any_player())) {
        let compiled = rules.compiled();
        let mut simulator = compiled.simulator_at(chosen_level());
        // These games straddle two blocks.
        let first = 40;
        let together = scorecard(&compiled, &mut simulator, first, BLOCK);
        for place in (0..BLOCK).step_by(9) {
            let alone = scorecard(&compiled, &mut simulator, first + place as u64, 1);
            prop_assert!(game_in(&alone, 0) == game_in(&together, place));
        }
    }

    #[test]
    fn the_options_choose_for_a_block_as_they_do_game_by_game(rules in any_rules(any_options())) {
        let compiled = rules.compiled();
        let by_block = scorecard(&compiled, &mut compiled.simulator_at(chosen_level()), 1, BLOCK);
        let by_game = scorecard(&compiled, &mut asking(&compiled, &compiled.player.options), 1, BLOCK);
        prop_assert!(by_block == by_game);
    }

    #[test]
    fn no_view_shows_anything_left_from_another_game(rules in any_rules(any_options())) {
        assert_views_are_as_if_fresh(&rules.compiled());
    }
}

#[test]
fn the_same_holds_for_the_built_in_deck() {
    for sets in ["[]", "doom,stairs,ancient-dead"] {
        let compiled = compiled(&variant("ice-lich", &format!("expansions={sets}")));
        assert!(every_level_agrees(&compiled));
        assert!(assert_views_are_as_if_fresh(&compiled) > 0);
    }
}
