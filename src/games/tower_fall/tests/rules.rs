//! Each rule and reading, with abilities out of play.

use super::super::options::Options;
use super::*;
use crate::config::variant::Variant;
use crate::testing::{assert_near, changed, figure, simulate, variant};

fn plain(model: &str, settings: &str) -> Variant {
    rules_of(&["ability_uses=0; players=3; floors=1", model, settings])
}

#[test]
fn actors_take_turns_clockwise_and_narration_moves_on() {
    assert_course(
        &plain(SAFE, "floors=2"),
        "floor 1, 2 takes 1, d6, 3 takes 2, d6, d6, 2 takes 3, d6, d6, d12, cleared, \
         floor 2, 3 takes 1, d6, 1 takes 2, d6, d6, 3 takes 3, d12, d8, d10, cleared",
    );
}

#[test]
fn the_last_difficulty_repeats() {
    assert_course(
        &plain(SAFE, "players=4; difficulties=[2,1]"),
        "floor 1, 2 takes 1, d6, 3 takes 1, d6, 4 takes 1, d6, 2 takes 2, d6, d6, cleared",
    );
}

#[test]
fn options_choose_the_hardest_challenge_and_the_shakiest_die() {
    assert_course(
        &plain(SAFE, "challenges=actors; strategy.challenge=hardest; strategy.seat-2.stack=shakiest"),
        "floor 1, 2 takes 3, d10, d8, d12, 3 takes 2, d6, d6, cleared",
    );
}

#[test]
fn among_equally_steady_dice_fewer_sides_come_first() {
    let tied = "dice=1d20, 1d12, 1d4; collapse.beneath.d4=1.7; collapse.beneath.d20=1; difficulties=[3]";
    assert_course(&plain(SAFE, tied), "floor 1, 2 takes 3, d20, d4, d12, ...");
}

#[test]
fn a_collapse_costs_the_shakiest_dice_and_is_retried_until_the_player_is_out() {
    assert_course(
        &plain(FALLS, "players=2; difficulties=[2]"),
        "floor 1, 2 takes 2, d6, d6, collapse, 2 loses d10, 2 loses d8, d6, d6, collapse, 2 loses d12, \
         2 loses d6, d6, d6, collapse, 2 loses d6, 2 loses d6, 2 out",
    );
}

#[test]
fn with_no_die_to_be_had_the_attempt_fails_and_the_challenge_stays_open() {
    assert_course(
        &plain(SAFE, "dice=1d6; difficulties=[2,1]; strategy.challenge=hardest"),
        "floor 1, 2 takes 2, d6, no die, 2 loses d6, 2 out, 3 takes 2, d6, no die, 3 loses d6, 3 out",
    );
}

#[test]
fn a_last_die_is_stolen_only_if_the_reading_allows_it() {
    let one_each = plain(SAFE, "dice=1d6; difficulties=[1]");
    let start = "floor 1, 2 takes 1, d6, 3 takes 1, d6, 2 takes 1";
    assert_course(&one_each, &format!("{start}, lifts from 3, 3 out, d6, cleared"));
    assert_course(
        &changed(&one_each, "steal_last_die=false"),
        &format!("{start}, no die, 2 loses d6, 2 out, 3 takes 1, no die, 3 loses d6, 3 out"),
    );
}

#[test]
fn a_failed_lift_takes_nothing_and_costs_only_the_thief() {
    let clumsy_thief = "dice=1d6, 1d8; difficulties=[2]; collapse.clumsiness=[0,1000,0]; \
        collapse.placing.d6=0; strategy.seat-2.stack=shakiest";
    assert_course(
        &plain(FALLS, clumsy_thief),
        "floor 1, 2 takes 2, d8, d6, 3 takes 2, d6, d8, 2 takes 2, topples 3, 2 loses d8, 2 loses d6, 2 out, \
         3 takes 2, d6, d8, cleared",
    );
}

#[test]
fn the_thief_robs_the_safest_tower_or_the_richest_and_ties_go_clockwise() {
    // Seat 2 stacks two dice, seat 3 two and seat 4 one; seat 2 then needs another.
    let table = "players=4; dice=2d6; difficulties=[2,2,1]; strategy.challenge=hardest";
    let lowest_odds = plain("collapse.base=0.000000001", table);
    assert_course(&lowest_odds, "...2 takes 1, lifts from 4, d6, cleared");
    assert_course(&changed(&lowest_odds, "strategy.steal=richest"), "...lifts from 3, d6, cleared");
    assert_course(&plain(SAFE, table), "...lifts from 3, d6, cleared");
}

#[test]
fn towers_stand_between_floors_and_the_narrators_can_be_robbed() {
    let duel = plain(SAFE, "players=2; dice=1d6; difficulties=[1]; challenges=actors; floors=3");
    assert_course(&duel, "...floor 3, 2 takes 1, lifts from 1, 1 out");
    assert_course(&changed(&duel, "towers_persist=false"), "...floor 3, 2 takes 1, d6, cleared");
    let run = simulate(&duel, 10);
    let party = ["escape_rate", "floors_cleared", "survivors", "steals", "dice_stacked", "collapses"];
    assert_eq!(party.map(|metric| figure(&run, metric, "party").value), [0.0, 2.0, 1.0, 1.0, 2.0, 0.0]);
    assert_eq!(["seat-1", "seat-2", "all"].map(|it| figure(&run, "win_rate", it).value), [0.0, 1.0, 0.5]);
}

/// Seat 2 goes out on the first floor, and is next to narrate.
const SEAT_2_OUT: &str = "floors=2; dice=3d6; difficulties=[2,1]; challenges=actors; towers_persist=false; \
    collapse.clumsiness=[0,1000,0]; strategy.challenge=hardest";

#[test]
fn narration_can_skip_a_player_who_is_out() {
    let skipping = changed(&plain(FALLS, SEAT_2_OUT), "fallen_narrate=false");
    assert_course(&skipping, "...floor 2, 1 takes 2, d6, d6, cleared");
    assert_eq!(figure(&simulate(&skipping, 10), "floors_out", "seat-2").value, 1.0);
}

#[test]
fn when_the_narrator_is_out_every_player_still_in_acts_and_has_a_challenge() {
    assert_course(&plain(FALLS, SEAT_2_OUT), "...floor 2, 3 takes 2, d6, d6, 1 takes 1, d6, cleared");
}

#[test]
fn a_tower_stands_as_often_as_its_odds_say() {
    let one_try = "players=2; challenges=actors; dice=1d6, 1d8, 1d10; collapse.clumsiness=[9,2]";
    let run = simulate(&plain("collapse.base=0.1", one_try), 20_000);
    // base x clumsiness x placing x beneath, for the d8 and then the d10.
    let odds = [0.1 * 2.0 * 1.5 * 1.5, 0.1 * 2.0 * 1.8 * 1.5 * 2.0];
    assert_near(figure(&run, "escape_rate", "party"), 1.0 / (1.0 + odds[0]) / (1.0 + odds[1]));
}

/// The share of games whose transcript opens with `words`.
fn assert_share(variant: &Variant, words: &str, exact: f64) {
    let compiled = compiled(variant);
    let holds = |&game: &u64| {
        let mut transcript = Transcript { rules: &compiled.rules, moves: Vec::new() };
        compiled.mixed().watch(1, game, &mut transcript).unwrap();
        transcript.moves.join(", ").starts_with(words)
    };
    let share = (1..=2000).filter(holds).count() as f64 / 2000.0;
    assert_near(crate::stats::interval::wilson(share, 2000.0), exact);
}

#[test]
fn what_is_random_is_uniform_over_seats_challenges_and_dice() {
    assert_share(&plain(SAFE, "first_narrator=random"), "floor 1, 1 takes", 1.0 / 3.0);
    let twice_open = "difficulties=[2,1]; strategy.challenge=random";
    assert_share(&plain(SAFE, twice_open), "floor 1, 2 takes 1", 2.0 / 3.0);
    assert_share(&plain(SAFE, "strategy.stack=random"), "floor 1, 2 takes 1, d6", 0.5);
    let first_loss = "floor 1, 2 takes 2, d6, d6, collapse, 2 loses d6";
    assert_share(&plain(FALLS, "difficulties=[2]; lost_dice=random"), first_loss, 0.5);
}

#[test]
fn the_traits_defaults_are_the_steady_file() {
    let printed = variant("tower-fall", "");
    assert_eq!(
        Options::new(&printed.settings.strategy.options, &compiled(&printed).rules.roster),
        Ok(Options::STEADY)
    );
}
