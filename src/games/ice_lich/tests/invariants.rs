//! What holds after every move, under any rules and any strategy.

use proptest::prelude::proptest;

use super::super::Ability;
use super::super::cards::Deck;
use super::super::rules::{ABILITY_LIMIT, MAX_FIGHT_CARDS, MAX_LICH_HEALTH};
use super::any_rules::{any_player, any_rules};
use super::*;
use crate::engine::game::CompiledVariant as _;
use crate::schema::language::table::COUNTER_BOUND;
use crate::testing::seeded;

/// Checks each move of one game.
struct Referee {
    /// By card: the copies held.
    held: Vec<usize>,
    turned_up: usize,
}

impl Observer for Referee {
    fn see(&mut self, event: Event, view: &View) {
        let rules = view.rules;
        match event {
            Event::Found(card) if rules.card(card).deck == Deck::Item => self.held[usize::from(card)] += 1,
            Event::Drank(card) | Event::Discarded(card) => self.held[usize::from(card)] -= 1,
            Event::TurnedUp => {
                assert!(view.meters().numbers().alive() && view.lich_health() > 0);
                assert!(view.items().len() <= rules.carry_limit);
                self.turned_up += 1;
            }
            _ => {}
        }
        for (card, &held) in (0..).zip(&self.held) {
            assert_eq!(view.item_indices().filter(|&item| item == card).count(), held, "items are conserved");
            assert!(held <= rules.card(card).copies);
        }
        assert!(view.item_gains().eq(view.items().map(|item| item.stake())));
        for (ability, own) in Ability::ALL.into_iter().zip(view.own_abilities()) {
            let gear: i16 = view.items().map(|item| i16::from(item.bonus(ability))).sum();
            assert!(own.abs() <= ABILITY_LIMIT && view.ability(ability) == i16::from(own) + gear);
        }
        assert!(view.meters().each().iter().all(|meter| (0..=rules.meter_cap).contains(meter)));
        assert!((0..=MAX_LICH_HEALTH).contains(&view.lich_health()));
        assert!(view.counters().all(|counter| counter.abs() <= COUNTER_BOUND));
        assert_eq!(self.turned_up, usize::from(view.state.cards_seen[view.lane()]));
        assert!(self.turned_up <= 2 * rules.rooms() + MAX_FIGHT_CARDS);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_move_is_legal(rules in any_rules(any_player())) {
        let compiled = rules.compiled();
        let mut simulator = compiled.simulator_at(chosen_level());
        for game in 1..=6 {
            let mut referee = Referee { held: vec![0; compiled.rules.cards.len()], turned_up: 0 };
            simulator.watch(1, game, 0, &mut referee).unwrap();
        }
    }
}

#[test]
fn replays_show_the_games_that_were_counted() {
    let variant = variant("ice-lich", "");
    let (compiled, mut wins) = (compiled(&variant), [0.0; 6]);
    for games in 1..=20 {
        let run = simulate(&variant, games);
        for (replay, wins) in compiled.replay(1, games).unwrap().iter().zip(&mut wins) {
            *wins += f64::from(u8::from(replay.won));
            assert_eq!(figure(&run, "win_rate", &replay.subject).value, *wins / games as f64);
        }
    }
}
