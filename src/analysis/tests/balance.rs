//! What a report claims, and which fixes it offers.

use crate::analysis::balance::{Depth, GameBalance, Remedy, measure_balance};
use crate::analysis::concerns::Grade;
use crate::analysis::experiment::Length;
use crate::analysis::runner::Runner;
use crate::config::variant::Variant;
use crate::engine::concern::Level;
use crate::testing::variant;

fn balance(game: &str, settings: &str, games: u64) -> GameBalance {
    balance_of(variant(game, &format!("strategy=steady; {settings}")), games)
}

fn balance_of(rules: Variant, games: u64) -> GameBalance {
    let depth = Depth { length: Some(Length::Games(games)), quick: false };
    measure_balance(&Runner::new(1, &()), &[rules], Vec::new(), depth, 0.02).unwrap().games.remove(0)
}

#[test]
fn too_few_games_give_no_verdict() {
    let game = balance("tower-fall", "players=3", 5);
    let scorecard = game.lead().run.scorecard();
    assert!(!scorecard.is_empty() && game.flaws.is_empty() && game.hardly_used().is_empty());
    assert!(scorecard.iter().all(|&it| it.grade == Grade::NeedsMoreGames && game.soundness(it).is_none()));
}

#[test]
fn a_fix_meets_its_aim_and_makes_nothing_else_worse() {
    let too_easy = variant("ice-lich", "strategy=steady; target=6");
    // Where nearly every game is won, the characters are even. A harder game parts them.
    let Remedy::Costly(_, harmed) = balance_of(too_easy.clone(), 2000).flaws.remove(0).remedy else {
        panic!("no change is safe");
    };
    assert_eq!(harmed.topic, "Character balance");

    let game = balance_of(too_easy.only_character("mira").unwrap(), 2000);
    let flaw = game.flaws.iter().find(|it| it.verdict.concern.topic == "Difficulty").unwrap();
    let Remedy::Fix(fix) = &flaw.remedy else { panic!("a target near 9 makes the game hard enough") };
    assert_eq!(fix.changes.len(), 1);
    assert_eq!(flaw.verdict.concern.assess(&fix.runs[0]).unwrap().grade, Grade::Sure(Level::Within));
    assert!(fix.runs[0].headline_diff().unwrap().high < 0.0);
}

#[test]
fn no_fix_changes_a_stand_in_until_it_is_set() {
    let keys = |settings| {
        let game =
            balance("tower-fall", &format!("players=3; seconds.floor=600; seconds.die=60; {settings}"), 1000);
        game.flaws.into_iter().find(|it| it.verdict.concern.topic == "Waiting").unwrap().keys
    };
    assert_eq!(keys("ability_uses=1"), ["ability_uses"]);
    assert_eq!(keys("floors=10"), ["ability_uses", "floors"]);
}

#[test]
fn a_gap_between_unlike_players_is_not_put_down_to_turn_order() {
    let shows_turn_order = |settings| {
        let game = balance("tower-fall", &format!("players=3; floors=6; {settings}"), 50);
        game.lead().run.scorecard().iter().any(|it| it.concern.topic == "Turn order")
    };
    assert!(shows_turn_order("collapse.clumsiness=[2,2,2]"));
    assert!(!shows_turn_order("collapse.clumsiness=[1,1,4]"));
    assert!(!shows_turn_order("strategy.seat-2=bold"));
    assert!(shows_turn_order("strategy.seat-2=bold; first_narrator=random"));
}
