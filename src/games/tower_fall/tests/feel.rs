//! Playing time, waiting and turn order, in games whose course is certain.

use super::{SAFE, assert_course, rules_of};
use crate::testing::{assert_near, changed, figure, simulate};

/// The player after the first narrator robs the next of their only die.
const ONE_DIE_EACH: &str = "ability_uses=0; players=3; floors=1; dice=1d6; difficulties=[1]";

#[test]
fn time_is_the_sum_of_a_games_steps_and_the_wait_is_what_follows_a_fall() {
    let game = rules_of(&[ONE_DIE_EACH, SAFE, "seconds.floor=300; seconds.challenge=60; seconds.die=30"]);
    assert_course(
        &game,
        "floor 1, 2 takes 1, d6, 3 takes 1, d6, 2 takes 1, lifts from 3, 3 out, d6, cleared",
    );
    let run = simulate(&game, 10);
    let figures =
        ["minutes", "minutes_out", "floors_out_if_out"].map(|metric| figure(&run, metric, "party").value);
    assert_eq!(figures, [5.0 + 3.0 + 1.5, 0.5, 0.0]);
}

#[test]
fn a_random_first_narrator_evens_the_seats_but_not_the_turns() {
    let run = simulate(&changed(&rules_of(&[ONE_DIE_EACH, SAFE]), "first_narrator=random"), 3000);
    assert_eq!(
        ["turn-1", "turn-2", "turn-3"].map(|turn| figure(&run, "win_rate", turn).value),
        [1.0, 1.0, 0.0]
    );
    assert_near(figure(&run, "win_rate", "seat-3"), 2.0 / 3.0);
}
