//! The solver against exact odds, and the expert against the solver.

use super::super::solver::Solver;
use super::*;
use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::runner::Runner;
use crate::config::variant::Variant;
use crate::engine::metric::{ALL, WIN_RATE};
use crate::stats::estimate::Estimate;
use crate::testing::{changed, variant};

fn solved(variant: &Variant) -> Vec<f64> {
    let solver = Solver::new(&variant.settings).unwrap();
    solver.puzzles().unwrap().iter().map(|puzzle| puzzle.solve().chance).collect()
}

#[track_caller]
fn assert_solved(cards: &[CardRow], meters: [u8; 3], settings: &str, exact: f64) {
    let chance = solved(&small_deck(cards, meters, &format!("floors=0; {settings}")).0)[0];
    assert!((chance - exact).abs() < 1e-8, "{chance} is not {exact}");
}

#[test]
fn the_solver_matches_a_model_checker() {
    // From Storm, for eriulf, khati and mira.
    let chances = solved(&variant("ice-lich", ""));
    for (place, exact) in [(0, 0.889255), (1, 0.775737), (5, 0.909027)] {
        assert!((chances[place] - exact).abs() < 1e-6, "{chances:?}");
    }
}

#[test]
fn the_solver_follows_fights_that_go_round_in_circles() {
    let (hit, miss) = (two_dice(8), 1.0 - two_dice(8));
    // Each blow heals in full, so each of three must come within two throws.
    let healing = gives("lich", "health +6").roll("str", 8).penalty("health -3");
    assert_solved(&[healing], HALE, "lich_health=3", (1.0 - miss * miss).powi(3));
    // Only a blow, or a miss at the deadly card, settles anything.
    let (harmless, deadly) = (fails("lich", "").roll("str", 8), fails("lich", "health -6").roll("str", 8));
    assert_solved(&[harmless, deadly], HALE, "", hit / (hit + miss / 2.0));
    // A miss heals the Lich, but eleven throws in twelve hit, so the fight is won long before the stalemate.
    assert_solved(&[fails("lich", "lich +1").roll("str", 4)], HALE, "lich_health=2", 1.0);
}

#[test]
fn the_solver_counts_the_stalemate_as_a_loss() {
    // One card in 30 can be hit, by a double six.
    let cards = [fails("lich", "").roll("str", 12), fails("lich", "").copies(29)];
    let exact = 1.0 - (1.0 - 1.0 / 36.0 / 30.0_f64).powi(1000);
    assert_solved(&cards, HALE, "", exact);
    let run = simulate(&small_deck(&cards, HALE, "floors=0").0, 4000);
    assert_near(figure(&run, "stalemate_rate", "hero"), 1.0 - exact);
}

const TOO_LARGE: &str = "meter_cap=30; lich_health=30; cards.ice-blast.effect='str +1'; \
    cards.life-steal.effect='dex +1'; cards.green-light.effect='int +1'";

#[test]
fn the_solver_refuses_too_many_states_before_solving_any() {
    let solver = Solver::new(&variant("ice-lich", TOO_LARGE).settings).unwrap();
    assert!(solver.puzzles().err().unwrap().cause.contains("more states than the limit"));
}

/// The expert's win rate, what it gains over `steady`, and its notes.
pub(super) fn expert(rules: &Variant, games: u64) -> (Estimate, Estimate, Vec<String>) {
    let key = WIN_RATE.of(ALL);
    let experiment = Experiment::new(
        rules,
        vec![changed(rules, "strategy=expert; strategy.practice=0.02")],
        Length::Games(games),
    );
    let run = Runner::new(1, &()).play(experiment.only_rows(vec![key.clone()])).unwrap().remove(1);
    (run.estimate(&key).unwrap(), run.diff(&key).unwrap(), run.notes)
}

#[test]
fn the_expert_wins_at_least_61_in_100() {
    let (wins, _, notes) = expert(&variant("ice-lich", ""), 40_000);
    assert!(wins.low >= 0.61 && notes.is_empty(), "{wins:?} {notes:?}");
}

#[test]
fn the_expert_fights_as_well_as_the_solver_says_anybody_can() {
    let unusual = [
        gives("lich", "luck +1").roll("str or dex", 9).penalty("1-2: health -3; 3-5: sanity -1"),
        gives("lich", "lich -1").roll("int", 9).penalty("health -2, sanity -2").optional(),
        gives("lich", "sanity -1").roll("dex", 7).penalty("health -1, lich +1"),
        fails("lich", "luck -2, health +1").roll("str", 10),
    ];
    let (rules, _folder) = small_deck(&unusual, [5, 5, 4], "floors=0; lich_health=5; characters.hero.dex=1");
    let (wins, gain, _) = expert(&rules, 100_000);
    assert_near(wins, solved(&rules)[0]);
    assert!(gain.low > 0.0);
}

#[test]
fn the_expert_beats_steady_with_stairs_lore_and_users_effects() {
    let cards = [
        gives("room", "item").roll("str or dex", 7).penalty("health -1").optional().copies(3),
        gives("room", "lore, no event").roll("int", 8).penalty("sanity -2").optional().copies(2),
        gives("room", "1-3: health +2; 4-6: sanity -1, lose item").optional(),
        gives("stairs", "shortcut").copies(2),
        fails("event", "health -1").roll("dex", 7),
        gives("event", "luck +1"),
        gives("item", "str +2"),
        gives("item", "health +2"),
        gives("lore", "lich -1").copies(2),
        fails("lich", "health -1").roll("str", 8),
    ];
    let (rules, _folder) = small_deck(&cards, [5, 4, 2], "floors=3; rooms_per_floor=2; lich_health=5");
    let (_, gain, notes) = expert(&rules, 20_000);
    assert!(gain.low > 0.0 && notes.is_empty(), "{gain:?} {notes:?}");
}

#[test]
fn the_expert_learns_where_it_cannot_plan_and_says_so() {
    let rules = changed(&variant("ice-lich", TOO_LARGE), "strategy=novice").only_character("mira").unwrap();
    let (_, gain, notes) = expert(&rules, 5_000);
    assert!(notes[0].contains("too large") && gain.low > 0.0, "{gain:?} {notes:?}");
}

#[test]
fn weighing_each_option_comes_to_the_plans_own_choices() {
    let planned = variant("ice-lich", "strategy=expert; floors=3; expansions=stairs,ancient-dead")
        .only_character("khati");
    let planned = planned.unwrap();
    let weighed = changed(&planned, "strategy.mistakes=0.000001");
    let runs =
        Runner::new(1, &()).play(Experiment::new(&planned, vec![weighed], Length::Games(30_000))).unwrap();
    let diff = runs[1].headline_diff().unwrap();
    assert_near(diff, 0.0);
    assert!(diff.margin() < 0.003, "nearly every game goes the same way: {diff:?}");
}

#[test]
fn a_borrowed_plan_plays_a_slightly_different_deck_nearly_as_well_as_its_own() {
    let rules = variant("ice-lich", "strategy=expert; floors=3").only_character("khati").unwrap();
    let other = changed(&rules, "cards.golem.copies=0; cards.ice-blast.target=10; characters.khati.str=2");
    let wins = |runner: Runner| {
        let runs = runner.play(Experiment::new(&other, Vec::new(), Length::Games(40_000))).unwrap();
        runs[0].headline().unwrap().value
    };
    let (own, borrowed) = (wins(Runner::new(1, &())), wins(Runner::new(1, &()).screening(&[rules])));
    assert!(own != borrowed && (own - borrowed).abs() < 0.015, "{own} {borrowed}");
}
