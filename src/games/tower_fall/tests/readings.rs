//! The other readings of the rulebook, and why players go out.

use super::{FALLS, SAFE, assert_course, rules_of};
use crate::config::variant::Variant;
use crate::testing::{assigned, changed, figure, simulate, variant};

/// The causes for which anybody went out, with the mean number who did.
pub(super) fn falls(variant: &Variant) -> Vec<(String, f64)> {
    let mut falls = Vec::new();
    for row in simulate(variant, 10).rows.iter().filter(|row| row.key.metric.name == "fell_by") {
        let mean = row.estimate.unwrap().value;
        if mean > 0.0 {
            falls.push((row.key.detail.clone().unwrap(), mean));
        }
    }
    falls
}

fn one_die_each(settings: &str) -> Variant {
    rules_of(&["ability_uses=0; players=3; floors=1; dice=1d6; difficulties=[1]", SAFE, settings])
}

#[test]
fn a_player_robbed_of_their_last_die_can_stay_in_and_steal() {
    assert_eq!(falls(&one_die_each("")), [("theft".to_owned(), 1.0)]);
    let gentle = one_die_each("theft_kills=false; floors=2");
    assert_course(
        &gentle,
        "floor 1, 2 takes 1, d6, 3 takes 1, d6, 2 takes 1, lifts from 3, d6, cleared, \
        floor 2, 3 takes 1, lifts from 2, d6, 1 takes 1, d6, 3 takes 1, lifts from 1, d6, cleared",
    );
    assert_eq!(figure(&simulate(&gentle, 10), "anyone_out", "party").value, 0.0);
}

#[test]
fn a_stolen_die_can_go_home_when_its_tower_comes_down() {
    assert_course(
        &one_die_each("stolen_dice=returned; towers_persist=false"),
        "...lifts from 3, d6, cleared, d6 back to 3",
    );
    let collapsing = changed(&one_die_each("stolen_dice=returned"), FALLS);
    assert_course(
        &collapsing,
        "...lifts from 3, d6, collapse, d6 back to 3, 2 loses d6, 2 out, 3 takes 1, d6, cleared",
    );
    assert_eq!(falls(&collapsing), [("collapse".to_owned(), 1.0)]);
}

#[test]
fn with_no_die_to_be_had_the_dice_that_stand_can_be_enough() {
    let alone = one_die_each("players=2; challenges=actors; difficulties=[2]");
    assert_eq!(falls(&alone), [("no-die".to_owned(), 1.0)]);
    let lenient = changed(&alone, "no_die=overcome");
    assert_course(&lenient, "floor 1, 2 takes 2, d6, no die needed, cleared");
    assert_eq!(figure(&simulate(&lenient, 10), "collapses", "party").value, 0.0);
}

#[test]
fn the_berserker_can_act_in_place_of_their_loss() {
    let duel = "players=2; floors=1; challenges=actors; difficulties=[2]; abilities.berserker.when=failure";
    let late = rules_of(&[duel, FALLS, "classes=berserker; strategy.character=berserker"]);
    assert_course(
        &late,
        "floor 1, 2 takes 2, d6, d6, collapse, 2 berserker, 1 loses d10, 2 loses d10, cleared",
    );
    assert_course(
        &changed(&late, "abilities.berserker.loss=3"),
        "floor 1, 2 takes 2, d6, d6, collapse, 2 loses...",
    );
}

#[test]
fn the_poorest_actor_can_go_first() {
    // On the first floor seat 2 robs seat 4, whose tower is the lowest.
    let table = "players=4; dice=2d6; difficulties=[2,2,1]; floors=2; strategy.challenge=hardest; collapse.base=0.000000001";
    let start =
        "floor 1, 2 takes 2, d6, d6, 3 takes 2, d6, d6, 4 takes 1, d6, 2 takes 1, lifts from 4, d6, cleared";
    assert_course(&one_die_each(table), &format!("{start}, floor 2, 3 takes..."));
    assert_course(
        &changed(&one_die_each(table), "first_actor=poorest"),
        &format!("{start}, floor 2, 4 takes..."),
    );
}

#[test]
fn every_player_who_goes_out_has_one_cause() {
    let run = simulate(&variant("tower-fall", "collapse.base=0.02"), 2000);
    let by_cause = run.rows.iter().filter(|row| row.key.metric.name == "fell_by");
    let out: f64 = by_cause.map(|row| row.estimate.unwrap().value).sum();
    assert!((out + figure(&run, "survivors", "party").value - 4.0).abs() < 1e-9);
}

#[test]
fn a_class_must_be_printed_or_new() {
    let refusal =
        |settings| Variant::new(assigned(&variant("tower-fall", ""), settings)).err().unwrap().to_string();
    assert!(refusal("classes=bardd").contains("Did you mean `bard`?"));
    assert!(refusal("strategy.character=monk").contains("add it to `new_classes`"));
    assert!(refusal("new_classes=monk; strategy.seat-2.abilities=munk").contains("Did you mean `monk`?"));
    assert!(refusal("strategy.abilities=maybe").contains("may be true or false"));
    assert!(refusal("new_classes=bard").contains("abilities.bard.enabled"));
    assert!(refusal("new_classes=seat-1").contains("another name"));
}

#[test]
fn each_of_fifteen_classes_has_figures_of_its_own() {
    // Seat 2 plays the last new class, and goes out.
    let last = "new_classes=a,b,c,d,e,f,g,h; classes=g,h; strategy.character=h; players=2; difficulties=[2]";
    let run = simulate(&one_die_each(last), 10);
    assert_eq!(
        ["g", "h", "seat-1", "seat-2"].map(|id| figure(&run, "win_rate", id).value),
        [1.0, 0.0, 1.0, 0.0]
    );
    assert_eq!(figure(&run, "ability_use", "h").value, 0.0);
}
