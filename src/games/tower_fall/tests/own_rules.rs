//! Own rules: each moment, fact and effect in a game whose course is certain, and random rules under the referee.

use proptest::prelude::*;

use super::fresh_table::assert_nothing_is_left_over;
use super::invariants::{KEYS, OPTIONS, referee, scorecards};
use super::readings::falls;
use super::{FALLS, SAFE, assert_course, compiled, played_by, rules_of, transcript};
use crate::OfferedRule;
use crate::analysis::results::Run;
use crate::config::variant::Variant;
use crate::engine::game::CompiledVariant;
use crate::engine::own_rules::random::random_rules;
use crate::games::tower_fall::own_rules::owners;
use crate::games::tower_fall::{Strategy, View};
use crate::testing::{any_settings, assigned, changed, figure, seeded, simulate, variant};

/// Seat 1 narrates, and seat 2 has one challenge of 2.
const DUEL: &str = "players=2; floors=1; challenges=actors; difficulties=[2]; ability_uses=0";

/// `COLUMN=CELL; ...` as the keys of one rule.
pub(super) fn rule(id: &str, cells: &str) -> String {
    let cell = |cell: &str| {
        let (column, text) = cell.split_once('=').unwrap();
        format!("rules.{id}.{column}=\"{text}\"")
    };
    cells.split("; ").map(cell).collect::<Vec<_>>().join("; ")
}

/// With one rule, called `r`.
pub(super) fn duel(model: &str, settings: &str, cells: &str) -> Variant {
    rules_of(&[DUEL, model, settings, &rule("r", cells)])
}

pub(super) fn detail(run: &Run, metric: &str, id: &str) -> f64 {
    let mut rows = run.rows.iter().filter(|row| row.key.metric.name == metric);
    rows.find(|row| row.key.detail.as_deref() == Some(id)).unwrap().estimate.unwrap().value
}

#[test]
fn moments_come_in_order_and_for_the_right_players() {
    let mut all = rules_of(&[DUEL, FALLS, "dice=2d6; counters.x=0"]);
    let moments =
        "game-start floor-setup floor-start challenge attempt theft failure loss overcome falling floor-end";
    for moment in moments.split(' ') {
        all = changed(&all, &rule(moment, &format!("when={moment}; do=x +1")));
    }
    let start = "1 game-start, 2 game-start, floor 1, 1 floor-setup, 1 floor-start, 2 floor-start, 2 takes 2, \
        2 challenge, 2 attempt, d6, d6";
    assert_course(&changed(&all, SAFE), &format!("{start}, 2 overcome, 1 floor-end, 2 floor-end, cleared"));
    assert_course(
        &all,
        &format!(
            "{start}, collapse, 2 failure, 1 failure, 2 loses d6, 2 loses d6, 2 loss, 1 loss, 2 falling, 2 out"
        ),
    );
    let thieving = transcript(&changed(&all, &format!("{SAFE}; floors=3")), 1);
    assert!(
        thieving.contains("lifts from 1, d6, 2 theft, 1 theft, lifts from 1, 1 falling, 1 out"),
        "{thieving}"
    );
}

#[test]
fn facts_are_those_of_the_table() {
    let party =
        "ability_uses=2; strategy.abilities=false; classes=bard; strategy.character=bard; counters.x=0";
    for (model, moment, condition) in [
        (
            SAFE,
            "game-start",
            "floor == 0 and floors == 1 and players == 2 and alive == 2 and narrating and seat == 1",
        ),
        (SAFE, "floor-setup", "floor == 1 and open == 1 and tallest == 0"),
        (
            SAFE,
            "challenge",
            "class == bard and uses == 2 and odds == 100 and risk == 0 and open == 0 and not narrating",
        ),
        (SAFE, "overcome", "pool == 6 and hand == 4 and height == 2 and tallest == 2 and not toppled"),
        (SAFE, "challenge", "top == 0"),
        ("collapse.base=0; dice=1d6, 1d20", "overcome", "top == 20 and top == d12 or d20 and top > d10"),
        // The second die falls at odds of 0.5 x 1.5, or 42.9% of the time.
        ("collapse.base=0.5", "challenge", "risk == 42"),
        (
            FALLS,
            "failure",
            "mine and toppled and failures == 1 and loss == 2 and difficulty == 2 and lost == 0",
        ),
        (FALLS, "loss", "not mine and lost == 2 and smallest_pool == 4 and largest_pool == 6"),
        ("dice=1d6", "loss", "mine and loss == 1"),
        ("dice=1d6", "attempt", "risk == 100"),
        ("collapse.base=0; dice=2d6; floors=3", "theft", "robbed and seat == 1 and not mine"),
    ] {
        let watched = duel(model, party, &format!("when={moment}; if={condition}; do=x +1"));
        assert_eq!(detail(&simulate(&watched, 10), "rule_use", "r"), 1.0, "{condition}");
    }
}

#[test]
fn a_floors_challenges_change_within_their_limits() {
    let taken = |effects: &str| {
        let changed = duel(
            SAFE,
            "players=3; difficulties=[3,1]; dice=12d6",
            &format!("when=floor-setup; do={effects}"),
        );
        let mut difficulties = Vec::new();
        for step in transcript(&changed, 1).split(", ") {
            difficulties.extend(step.split_once("takes ").map(|(_, number)| number.parse::<u8>().unwrap()));
        }
        difficulties
    };
    assert_eq!(taken("hardest +20"), [1, 12]);
    assert_eq!(taken("easiest +3, easiest +2"), [4, 5]);
    assert_eq!(taken("each -1"), [1, 2]);
    assert_eq!(taken("add challenge 2"), [1, 2, 3]);
    assert_eq!(taken(&["add challenge 0"; 9].join(", ")), [1, 1, 1, 1, 1, 1, 3]);
}

#[test]
fn a_changed_difficulty_holds_for_retries_but_not_for_the_next_actor() {
    assert_course(&duel(SAFE, "", "when=challenge; do=difficulty -5"), "floor 1, 2 takes 2, 2 r, cleared");
    let harder = duel(
        FALLS,
        "players=3; difficulties=[1]; dice=3d6",
        "when=challenge; owner=seat-2; do=difficulty +1",
    );
    assert_course(
        &harder,
        "floor 1, 2 takes 1, 2 r, d6, d6, collapse, 2 loses d6, 2 loses d6, d6, no die, 2 loses d6, 2 out, 3 takes 1, d6, 3 takes 1...",
    );
}

#[test]
fn overcoming_ends_the_moment_but_not_the_list() {
    let both = changed(
        &duel(FALLS, "", "when=attempt; do=overcome, lose 1"),
        &rule("later", "when=attempt; do=lose 1"),
    );
    assert_course(&both, "floor 1, 2 takes 2, 2 r, 2 loses d10, cleared");
}

#[test]
fn dice_move_as_each_effect_says() {
    for (effects, expected) in [
        ("lose 2, revive 1", "2 loses d10, 2 loses d8, revives d8"),
        ("give 2", "2 gives 1 d6, 2 gives 1 d6"),
        ("seize 1", "1 gives 2 d6"),
        ("gain 1", "2 gains d6"),
        ("transform 9", "d10 to d6, d8 to d6, d12 to d6"),
    ] {
        let moved = duel(SAFE, "", &format!("when=challenge; do={effects}"));
        assert_course(&moved, &format!("floor 1, 2 takes 2, 2 r, {expected}, d6..."));
    }
    assert_course(
        &duel(SAFE, "dice=2d6", "when=challenge; do=give 5"),
        "floor 1, 2 takes 2, 2 r, 2 gives 1 d6, d6, no die...",
    );
    assert_course(
        &duel(SAFE, "dice=1d6, 1d8; difficulties=[3]", "when=challenge; do=pickpocket"),
        "...d8, picks from 1, d6, cleared",
    );
    assert_eq!(
        transcript(&duel(SAFE, "", "when=game-start; do=gain 50"), 1).matches("gains").count(),
        84 - 12
    );
}

#[test]
fn towers_are_steadied_and_taken_down() {
    assert_course(&duel(FALLS, "", "when=attempt; do=footing"), "...2 r, d6, d6, cleared");
    assert_course(
        &duel(FALLS, "", "when=attempt; do=footing, take down"),
        "floor 1, 2 takes 2, 2 r, d6, d6, collapse...",
    );
    assert_course(
        &duel(SAFE, "dice=2d6; floors=3", "when=overcome; do=take down"),
        "...floor 3, 2 takes 2, d6, d6, 2 r, cleared",
    );
    let for_one_floor = duel(FALLS, "floors=3", "when=floor-start; if=floor < 3; do=odds = 0");
    assert!(transcript(&for_one_floor, 1).contains("d6, d6, cleared, floor 3, 2 takes 2, d6, collapse"));
}

#[test]
fn a_player_falls_by_a_rule_only_after_its_whole_list() {
    assert_eq!(falls(&duel(SAFE, "", "when=challenge; do=lose 6")), [("rule".to_owned(), 1.0)]);
    assert_eq!(falls(&duel(SAFE, "", "when=challenge; do=lose 6, revive 2")), []);
    let at_the_end = duel(SAFE, "", "when=floor-end; do=lose 6");
    assert_eq!(figure(&simulate(&at_the_end, 10), "floors_cleared", "party").value, 0.0);
}

#[test]
fn a_falling_player_stays_in_with_a_die_and_a_thief_stacks_what_they_are_given() {
    let robbed = duel(SAFE, "dice=1d6; difficulties=[1]; floors=3", "when=falling; do=gain 3, give 1");
    let thief = changed(&robbed, &rule("harder", "when=challenge; if=floor == 3; do=difficulty +1"));
    assert_course(
        &thief,
        "...lifts from 1, 1 r, 1 gains d6, 1 gains d6, 1 gains d6, 1 gives 2 d6, d6, d6, cleared",
    );
}

#[test]
fn a_falling_player_cannot_seize_the_die_that_was_just_stolen() {
    let robbed = duel(SAFE, "dice=1d6; difficulties=[1]; floors=3", "when=falling; do=seize 1");
    assert_course(&robbed, "...lifts from 1, 1 r, 1 out");
}

#[test]
fn the_hundredth_failure_puts_a_player_out_with_no_falling() {
    let endless = changed(
        &duel(FALLS, "", "when=failure; if=mine; do=loss = 0"),
        &rule("saved", "when=falling; do=gain 1"),
    );
    assert_eq!(figure(&simulate(&endless, 10), "collapses", "party").value, 100.0);
    assert_eq!(falls(&endless), [("stalemate".to_owned(), 1.0)]);
}

fn monk(settings: &str) -> Variant {
    let party =
        "new_classes=monk; classes=monk; strategy.character=monk; floors=5; ability_uses=1; difficulties=[1]";
    changed(&duel(SAFE, party, "owner=monk; when=floor-start; do=take down; optional=yes"), settings)
}

#[test]
fn an_optional_rule_of_a_class_is_its_ability() {
    let firings = |settings: &str| detail(&simulate(&monk(settings), 10), "rule_use", "r");
    assert_eq!(firings(""), 2.0);
    assert_eq!(firings("ability_uses=2"), 4.0);
    assert_eq!(firings("ability_uses=0"), 0.0);
    assert_eq!(firings("strategy.seat-1.abilities=bard"), 1.0);
    assert_eq!(firings("rules.r.do=recharge"), 5.0);
    assert_eq!(firings("ability_uses=0; rules.r.limit=2 per game"), 4.0);
    assert_eq!(firings("rules.r.limit=2 per game; strategy.abilities=false"), 0.0);
    assert_eq!(firings("rules.r.optional=no; strategy.abilities=false"), 5.0);
    assert_eq!(
        firings("strategy.character=rogue; classes=monk,rogue"),
        0.0,
        "the narrator's class has no rules"
    );
    assert_eq!(figure(&simulate(&monk(""), 10), "ability_use", "monk").value, 1.0);
    assert_eq!(figure(&simulate(&monk("rules.r.optional=no"), 10), "ability_use", "monk").value, 0.0);
}

#[test]
fn the_value_of_a_class_switches_its_own_rules_off() {
    let monk = monk("");
    let ablations = monk.game.ablations(&monk.settings);
    let whole = ablations.iter().rfind(|ablation| ablation.part == "monk").unwrap();
    let used = |changes| figure(&simulate(&monk.changed(changes).unwrap(), 10), "ability_use", "monk").value;
    assert_eq!((used(&whole.with), used(&whole.without)), (1.0, 0.0));
}

/// Takes a rule against its advice, while the counter allows.
struct Contrary;

impl Strategy for Contrary {
    fn use_rule(&self, view: &View, rule: OfferedRule) -> bool {
        rule.id() == "r" && !rule.advised() && view.counter(view.seat(), "x") < Some(-1)
    }
}

#[test]
fn options_follow_use_if_and_scripts_and_rust_strategies_are_asked() {
    let offered = duel(
        SAFE,
        "floors=4; difficulties=[1]; counters.x=-3",
        "when=floor-end; do=x +1; optional=yes; use_if=floor == 1",
    );
    let ends_at = |variant: &Variant| detail(&simulate(variant, 10), "counter", "x");
    assert_eq!(ends_at(&offered), -4.0);
    assert_eq!(ends_at(&played_by(offered.clone(), Contrary)), -2.0);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("contrary.rhai");
    std::fs::write(&path, r#"fn use_rule(s) { s.rule == "r" && !s.advised && s.counters[0] < -1 }"#).unwrap();
    assert_eq!(ends_at(&changed(&offered, &format!("strategy='{}'", path.display()))), -2.0);
}

#[test]
fn only_the_survivors_with_the_most_of_a_counter_win_by_it() {
    let table = "players=3; counters.gold=0; win_by=gold";
    let wins = |cells: &str| {
        let run = simulate(&duel(SAFE, table, cells), 10);
        ["seat-1", "seat-2", "seat-3"].map(|seat| figure(&run, "win_rate", seat).value)
    };
    assert_eq!(wins("when=overcome; do=gold +1"), [0.0, 1.0, 1.0]);
    assert_eq!(wins("when=floor-end; do=gold +seat"), [0.0, 0.0, 1.0]);
    assert_eq!(wins("when=floor-end; do=gold +seat, take down, lose (6 * (seat == 3))"), [0.0, 1.0, 0.0]);
    let refused = Variant::new(assigned(&variant("tower-fall", ""), "counters.gold=0; win_by=gould"));
    assert!(refused.err().unwrap().to_string().contains("Did you mean `gold`?"));
}

#[test]
fn a_replay_tells_each_firing_in_the_designers_words() {
    let told = duel(SAFE, "", "when=challenge; do=difficulty +1; text=Stack one more.");
    let moves = compiled(&told).replay(1, 1).unwrap()[0].parts[1].moves.join("\n");
    assert!(
        moves.contains("The rule r fires for seat 2: Stack one more.\n  The difficulty is 3."),
        "{moves}"
    );
}

/// Both give the same figure in every row that the first has.
#[track_caller]
fn assert_same_games(one: &Variant, other: &Variant) {
    let (one, other) = (simulate(one, 5000), simulate(other, 5000));
    for row in &one.rows {
        assert_eq!(row.estimate, other.estimate(&row.key), "{:?}", row.key);
    }
}

#[test]
fn the_paladin_and_the_bard_as_rules_play_the_same_games() {
    let paladin = rule("shield", "owner=paladin; when=failure; do=loss -1; optional=yes; use_if=mine");
    let bard = rule("song", "owner=bard; when=attempt; do=overcome; optional=yes; use_if=risk >= 25");
    for settings in ["", "players=3; ability_uses=2; ability_limit=per-class; collapse.base=0.02"] {
        let printed = variant("tower-fall", settings);
        let off = "abilities.paladin.enabled=false; abilities.bard.enabled=false";
        assert_same_games(&printed, &rules_of(&[settings, off, &paladin, &bard]));
    }
}

#[test]
fn a_rule_that_restates_a_key_or_only_throws_dice_leaves_the_games_as_they_were() {
    for (key, cells) in [
        ("difficulties=[4,2,1]", "when=floor-setup; do=hardest +1"),
        ("collapse.clumsiness=2", "when=floor-start; do=odds = 200"),
        ("towers_persist=false", "when=floor-end; do=take down"),
        ("", "when=attempt; if=d6 > 6; do=lose 1"),
    ] {
        assert_same_games(&variant("tower-fall", key), &variant("tower-fall", &rule("r", cells)));
    }
}

fn with_random_rules(settings: &[&str], count: usize, seed: u64) -> Variant {
    let plain = rules_of(settings);
    changed(&plain, &random_rules(&owners::names(&compiled(&plain).rules.roster), count, seed))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn random_rules_keep_the_invariants_and_end(
        keys in any_settings(KEYS),
        options in any_settings(OPTIONS),
        erratic in any::<bool>(),
        count in 1..12usize,
        seed in any::<u64>(),
    ) {
        referee(with_random_rules(&[&keys, &options], count, seed), erratic);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_rules_play_alike_in_every_simulator_and_leave_nothing_over(
        keys in any_settings(KEYS),
        count in 1..12usize,
        seed in any::<u64>(),
    ) {
        let compiled = compiled(&with_random_rules(&[&keys, "floors=4"], count, seed));
        let cells = compiled.cells();
        assert!(scorecards(&mut *compiled.simulator(), cells) == scorecards(&mut compiled.mixed(), cells));
        assert_nothing_is_left_over(&compiled.rules);
    }
}
