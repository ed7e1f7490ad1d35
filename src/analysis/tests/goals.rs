//! Goals of every kind, where the right answer can be counted on two dice.

use super::*;
use crate::analysis::tune::obstacles::Obstacle;
use crate::analysis::tune::{TuneRequest, Tuning, read_targets, tune};
use crate::config::{across, goal, vary};
use crate::schema::change::joined;
use crate::testing::assert_near;

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

fn tuned(variant: &Variant, goals: &str, varied: &str, across: &str) -> Tuning {
    let axes = vary::read_all(variant, &words(varied)).unwrap();
    let conditions = across::read(variant, &words(across), &[]).unwrap();
    let targets = read_targets(&words(goals), variant, &conditions).unwrap();
    let request =
        TuneRequest { variant: variant.clone(), axes, conditions, targets, length: Length::Games(40_000) };
    tune(&Runner::new(1, &()), &request).unwrap()
}

#[track_caller]
fn assert_met_by(tuning: &Tuning, changes: &str) {
    let best = &tuning.proposals[0];
    assert_eq!((best.met, joined(&best.changes).as_str()), (true, changes));
}

const STRENGTH: &str = "characters.hero.str=0..4";
const TWO_TARGETS: &str = "cards.lich-0.target=9,10";

#[test]
fn a_goal_must_hold_under_every_condition() {
    // Against 9 and 10, STR 1 wins 41.7% and 27.8%, and STR 2 wins 58.3% and 41.7%.
    let (rules, _folder) = one_throw("");
    assert_met_by(&tuned(&rules, "win_rate=38%..62%", STRENGTH, ""), "characters.hero.str=1");
    let both = tuned(&rules, "win_rate=38%..62%", STRENGTH, TWO_TARGETS);
    assert_met_by(&both, "characters.hero.str=2");
    for (run, need) in both.proposals[0].runs.iter().zip([7, 8]) {
        assert_near(run.headline().unwrap(), two_dice(need));
    }
}

#[test]
fn goals_that_conflict_are_named_with_the_nearest_trade_offs() {
    let (rules, _folder) = one_throw("");
    let tuning = tuned(&rules, "win_rate=52%..64%", STRENGTH, TWO_TARGETS);
    let [Obstacle::Conflict([first, second])] = &tuning.obstacles[..] else { panic!("no one conflict") };
    // STR 3 suits a target of 10 and is too easy at 9; STR 2 suits 9 and is too hard at 10.
    assert_eq!((first.target.condition, joined(&first.changes).as_str()), (0, "characters.hero.str=3"));
    assert_eq!((second.target.condition, joined(&second.changes).as_str()), (1, "characters.hero.str=2"));
    assert!(first.figure > 0.64 && second.figure < 0.52 && !tuning.proposals[0].met);

    let tuning = tuned(&rules, "win_rate=95%..100%", STRENGTH, "");
    let [Obstacle::OutOfReach(miss)] = &tuning.obstacles[..] else { panic!("not out of reach") };
    assert_eq!(joined(&miss.changes), "characters.hero.str=4");
}

#[test]
fn a_gap_is_closed_though_no_one_step_narrows_it() {
    let (rules, _folder) = one_throw(&[character("twin", 0), character("rival", 2)].join("; "));
    let tuning =
        tuned(&rules, "gap:win_rate=0%..5%", "characters.hero.str=0..4 characters.twin.str=0..4", "");
    assert_met_by(&tuning, "characters.hero.str=2; characters.twin.str=2");
    let gap = tuning.before[0].rows.iter().find(|row| row.key.metric.name == "gap").unwrap();
    assert_near(gap.estimate.unwrap(), two_dice(7) - two_dice(9));
}

#[test]
fn a_value_can_be_a_goal() {
    // One more point of STR is worth 5 throws in 36 at STR 0 and 2, 6 at STR 1, and 4 at STR 3.
    let (rules, _folder) = one_throw("");
    assert_met_by(&tuned(&rules, "stat_value:str=15%..19%", STRENGTH, ""), "characters.hero.str=1");
    assert_met_by(&tuned(&rules, "stat_value:str=-1%..12.5%", STRENGTH, ""), "characters.hero.str=3");
}

#[test]
fn a_cost_is_told_only_if_no_goal_asks_about_it() {
    let rules = variant("tower-fall", "strategy=steady; floors=6; seconds.floor=600");
    let topics = |goals| -> Vec<&str> {
        let effects = tuned(&rules, goals, "floors=6,12", "").side_effects;
        effects.iter().map(|it| it.after.concern.topic).collect()
    };
    assert!(topics("floors_cleared=9..12").contains(&"Length"));
    assert!(!topics("floors_cleared=9..12 minutes=0..200").contains(&"Length"));
}

#[test]
fn a_goal_names_rows_by_subject_detail_and_step() {
    let rows = |game, text: &str| -> Vec<String> {
        let goals = goal::read_all(&[text.to_owned()], &variant(game, "")).unwrap();
        let keys = goals.into_iter().flat_map(|goal| goal.rows);
        keys.map(|key| {
            format!("{} {} {}", key.subject, key.detail.unwrap_or_default(), key.step.unwrap_or(0))
        })
        .collect()
    };
    assert_eq!(rows("tower-fall", "fell_by:theft=0..1"), ["party theft 0"]);
    assert_eq!(rows("tower-fall", "survival:5=50%..90%"), ["all  5"]);
    assert_eq!(rows("ice-lich", "card_value:golem=-3%..3%"), ["all golem 0"]);
    assert_eq!(rows("ice-lich", "card_value:khati:golem=-3%..3%"), ["khati golem 0"]);
    assert_eq!(rows("tower-fall", "value_to_player=2%..8%").len(), 7);
    assert_eq!(rows("tower-fall", "gap:win_rate:seat-*=0%..3%")[3..5], ["seat-4  0", "turn-1  0"]);
    for wrong in [
        "survival=1%..2%",
        "gap=0..1",
        "gap:escape_rate=0%..1%",
        "value_to_player=2..8",
        "fell_by:thief=0..1",
    ] {
        assert!(goal::read_all(&[wrong.to_owned()], &variant("tower-fall", "")).is_err(), "{wrong}");
    }
}
