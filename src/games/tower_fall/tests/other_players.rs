//! Own rules that concern another player, or give a choice, in games whose course is certain.

use super::own_rules::{detail, duel, rule};
use super::readings::falls;
use super::{FALLS, SAFE, assert_course, compiled, played_by, transcript};
use crate::config::variant::Variant;
use crate::engine::game::CompiledVariant;
use crate::games::tower_fall::{Strategy, View};
use crate::testing::{assert_near, assigned, changed, simulate};
use crate::{Choosing, RuleChoice};

/// Five players, whose pools are 6, 6, 8, 5 and 6 when seat 2 takes the first challenge and the rule fires.
fn table(cells: &str) -> Variant {
    let richer = rule("richer", "when=game-start; owner=seat-3; do=gain 2");
    let poorer = rule("poorer", "when=floor-start; owner=seat-4; do=lose 1");
    duel(SAFE, &format!("players=5; {richer}; {poorer}"), &format!("when=challenge; owner=seat-2; {cells}"))
}

#[track_caller]
fn assert_moves(variant: &Variant, moves: &str) {
    let seen = transcript(variant, 1);
    assert!(seen.contains(moves), "{seen}");
}

#[test]
fn whom_names_the_other_player() {
    for (whom, seat) in [
        ("richest", 3),
        ("poorest", 4),
        ("left", 3),
        ("right", 1),
        ("chosen", 3),
        ("chosen; if=their pool == 6", 5),
        ("chosen; use_if=their hand < 6", 4),
        ("chosen; optional=yes; use_if=their pool == pool and their height == 0", 5),
    ] {
        let moves = format!("2 r, 2 gives {seat} d6, {seat} gives 2 d6, {seat} loses d");
        assert_moves(&table(&format!("do=give 1, seize 1, they lose 1; whom={whom}")), &moves);
    }
    assert_moves(
        &table("whom=left; if=their pool < 6; do=give 1; else=they revive 1"),
        "2 r, revives d10, d6",
    );
    assert_moves(&table("whom=chosen; optional=yes; use_if=their pool > 8; do=give 1"), "2 takes 2, d6");
}

#[test]
fn a_conditions_dice_are_thrown_once_however_many_players_might_be_chosen() {
    let run = simulate(&table("whom=chosen; if=d6 >= their pool; do=give 1"), 20_000);
    let firings = run.rows.iter().find(|row| row.key.detail.as_deref() == Some("r")).unwrap();
    assert_near(firings.estimate.unwrap(), 2.0 / 6.0);
}

/// Chooses the last of anything.
struct Last;

impl Strategy for Last {
    fn rule_choice(&self, view: &View, choice: RuleChoice) -> usize {
        assert_eq!(view.others().count(), if choice.kind() == Choosing::Player { choice.count() } else { 1 });
        choice.count() - 1
    }
}

#[test]
fn scripts_and_rust_strategies_choose_the_player_and_the_effects() {
    let offered = table("whom=chosen; do=give 1 or seize 1, seize 1");
    let scripted = |script: &str| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("script.rhai");
        std::fs::write(&path, format!("fn rule_choice(s) {{ {script} }}")).unwrap();
        changed(&offered, &format!("strategy='{}'", path.display()))
    };
    assert_moves(&offered, "2 r, 2 gives 3 d6, d6");
    assert_moves(&played_by(offered.clone(), Last), "2 r, 1 gives 2 d6, 1 gives 2 d6, d6");
    assert_moves(
        &scripted(r#"if s.choosing == "player" { s.others.index_of(5) } else { 0 }"#),
        "2 r, 2 gives 5 d6",
    );
    let fault = compiled(&scripted("s.choices")).replay(1, 1).unwrap_err();
    assert!(fault.problem.cause.contains("`rule_choice` chose a place past the last"));
}

#[test]
fn towers_are_swapped_and_taken_down() {
    // Seat 2 stacks two of its dice on floor 1, and then it is seat 1's turn.
    let second_turn = |dice: &str, effects: &str| {
        duel(
            SAFE,
            &format!("floors=2; {dice}"),
            &format!("when=challenge; owner=seat-1; whom=left; do={effects}"),
        )
    };
    let watched = |effects: &str, condition: &str| {
        let watcher =
            rule("w", &format!("when=overcome; owner=seat-1; whom=left; if={condition}; do=give 0"));
        detail(&simulate(&changed(&second_turn("", effects), &watcher), 10), "rule_use", "w")
    };
    assert_eq!(
        watched("swap towers", "pool == 8 and height == 4 and their pool == 4 and their height == 0"),
        1.0
    );
    assert_eq!(watched("they take down", "height == 2 and their hand == 6"), 1.0);
    assert_eq!(falls(&second_turn("dice=2d6", "swap towers")), [("rule".to_owned(), 1.0)]);
    assert_eq!(falls(&second_turn("dice=2d6; theft_kills=false", "swap towers")), []);
}

#[test]
fn the_robbed_player_is_known_after_a_failure() {
    // On floor 2, seat 1 stacks its one die safely, and steals a second, which falls.
    let harder = rule("harder", "when=floor-setup; if=floor == 2; do=each +1");
    let thief = |cells: &str| {
        duel(FALLS, &format!("dice=1d6; difficulties=[1]; floors=2; theft_kills=false; {harder}"), cells)
    };
    assert_moves(
        &thief("when=failure; if=robbed; do=gain 1"),
        "lifts from 2, d6, collapse, 2 r, 2 gains d6, 1 loses",
    );
    assert_moves(&thief("when=loss; if=mine; whom=robbed; do=they revive 1"), "1 loses d6, 1 r, revives d6");
    let honest = duel(FALLS, "", "when=failure; if=mine; whom=robbed; do=they lose 1");
    assert_eq!(detail(&simulate(&honest, 10), "rule_use", "r"), 0.0);
}

#[test]
fn a_falling_player_can_drag_another_down_but_not_the_thief() {
    let curse = "when=falling; whom=left; do=they lose 6";
    assert_course(&duel(FALLS, "dice=2d6", curse), "...2 r, 1 loses d6, 1 loses d6, 1 out, 2 out");
    assert_course(&duel(SAFE, "dice=1d6; difficulties=[1]; floors=3", curse), "...lifts from 1, 1 r, 1 out");
}

#[test]
fn a_rule_must_say_whom_and_is_read_back_with_it() {
    let plain = duel(SAFE, "", "when=challenge; do=gain 1");
    for (cells, fix) in [
        ("do=swap towers", "Set `whom` to chosen, richest"),
        ("if=their pool > 1", "Set `whom`"),
        ("whom=robbed", "only at `theft`, `failure` and `loss`"),
        ("whom=richer", "Did you mean `richest`?"),
    ] {
        let refused = Variant::new(assigned(&plain, &rule("r", cells))).err().unwrap().to_string();
        assert!(refused.contains(fix), "{refused}");
    }
    for (cells, note) in [
        ("whom=left", "none of its facts or effects"),
        ("do=gain 1d6", "write `gain 1`"),
        ("when=theft; whom=robbed; do=they lose 1", "put `mine` in its `if`"),
    ] {
        assert!(changed(&plain, &rule("r", cells)).notes().concat().contains(note), "{cells}");
    }
    assert_eq!(
        changed(&plain, &rule("r", "owner=bard; whom=richest; if=their pool > pool; do=seize 2")).own_rules
            [0]
        .meaning,
        "When the Bard takes a challenge and the pool of the richest other player is more than their own pool, \
         they seize 2 dice from that player."
    );
}

#[test]
fn a_counter_keeps_a_name_that_the_game_has_since_taken() {
    let counted = duel(SAFE, "counters.top=3", "when=overcome; if=top == 3; do=top +1");
    assert_eq!(detail(&simulate(&counted, 10), "counter", "top"), 7.0);
}
