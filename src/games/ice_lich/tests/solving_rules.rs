//! The solver and the expert under own rules.

use super::super::solver::{Solution, Solver};
use super::best_play::expert;
use super::own_rules::own;
use super::*;
use crate::error::Problem;
use crate::testing::changed;

pub(super) fn first_solution(variant: &Variant) -> Result<Solution, Problem> {
    let solver = Solver::new(&variant.settings).unwrap();
    Ok(solver.puzzles()?[0].solve())
}

/// A short fight with several kinds of card.
pub(super) fn small_fight(meters: [u8; 3], settings: &str) -> Variant {
    let cards = [
        gives("room", ""),
        gives("item", "str +1"),
        gives("lich", "").roll("str or dex", 7).penalty("1-2: health -2; 3-5: sanity -1").copies(2),
        gives("lich", "lich -1").roll("int", 8).penalty("health -1, sanity -1").optional(),
        gives("lich", "health +1").roll("dex", 6).penalty("health -1, lich +1"),
    ];
    let keys = "floors=0; meter_cap=3; lich_health=3; characters.hero.dex=1";
    changed(&small_deck(&cards, meters, keys).0, settings)
}

#[test]
fn a_rule_that_restates_a_key_has_the_same_odds() {
    for (keys, rule) in [
        ("", "throw: health -1 | if=low == 7"),
        ("lich_health=5", "fight-start: lich +2"),
        ("characters.hero.int=2", "card: bonus +2 | if=roll == int"),
        ("cards.lich-4.target=5", "throw: margin +1 | owner=lich-4"),
        ("cards.lich-3.penalty='health -2, sanity -2'", "failure: harm +1 | if=card == 'lich-3'"),
        (
            "cards.lich-3.penalty='1-3: health -1, sanity -1'",
            "failure: no penalty | owner=lich-3 | if=d2 == 1",
        ),
        ("", "card: health -1 | optional=yes"),
    ] {
        let [by_key, by_rule] =
            [keys, &own(&[rule])].map(|it| first_solution(&small_fight([3, 3, 2], it)).unwrap());
        assert!(by_rule.advice.is_empty() && (by_key.chance - by_rule.chance).abs() < 1e-9, "{rule}");
        let (expected, found) = (by_key.on_arrival.concat(), by_rule.on_arrival.concat());
        assert!(
            expected.len() == found.len() && expected.iter().zip(found).all(|(a, b)| (a - b).abs() < 1e-9),
            "{rule}"
        );
    }
}

#[test]
fn best_play_saves_an_optional_rule_for_when_it_is_needed() {
    // Each of two blows must land. The rule is best kept for the first that misses.
    let rule = own(&["throw: margin = 0 | optional=yes | limit=1 per game"]);
    let lich = [fails("lich", "health -6").roll("str", 8)];
    let (variant, _folder) = small_deck(&lich, HALE, &format!("floors=0; lich_health=2; {rule}"));
    let miss = 1.0 - two_dice(8);
    assert!((first_solution(&variant).unwrap().chance - (1.0 - miss * miss)).abs() < 1e-9);
}

#[test]
fn the_solver_names_what_it_cannot_follow() {
    let refusal = |settings: &str| first_solution(&small_fight([3, 3, 2], settings)).err().map(|it| it.cause);
    assert!(refusal(&own(&["success: item"])).unwrap().contains("`r0`, which draws an item"));
    let ritual = format!("floors=1; {}", own(&["card: luck +0", "fight-start: lich +rooms_seen"]));
    assert!(refusal(&ritual).unwrap().contains("`r1`, which depends on the climb"));
    assert!(refusal(&own(&["success: pick item 2"])).unwrap().contains("`r0`, which draws an item"));
    for large in
        ["throw: a +low, b +high, str +d2, dex -d2", "throw: margin +(4d100)", "game-start: a = 4d100"]
    {
        let large = format!("counters.a=0; counters.b=0; meter_cap=9; lich_health=9; {}", own(&[large]));
        assert!(refusal(&large).unwrap().contains("too many states"), "{large}");
    }
    assert!(refusal("lich_cards=run-out").unwrap().contains("lich_cards"));
    assert_eq!(refusal(&own(&["floor-end: item", "card: item | if=not in_fight"])), None);
}

#[test]
fn the_expert_plays_on_wherever_rules_take_it() {
    let cards = [
        fails("room", "health -1").roll("str", 7).copies(4),
        gives("item", "health +1").copies(3),
        gives("item", "str +1"),
        fails("lich", "sanity -1").roll("str", 7),
    ];
    let (rules, _folder) = small_deck(
        &cards,
        [4, 4, 2],
        "floors=2; rooms_per_floor=2; meter_cap=4; carry_limit=1; lich_health=3",
    );
    let everywhere = own(&[
        "game-start: item, item",
        "floor-end: item, lich +9",
        "throw: health -4, item, health +3 | if=doubles",
    ]);
    let (_, gain, _) = expert(&changed(&rules, &format!("lich_cards=run-out; {everywhere}")), 2000);
    assert!(gain.high > 0.0, "{gain:?}");
    let (_, _, notes) = expert(&changed(&rules, "lich_cards=run-out"), 100);
    assert!(notes.iter().any(|note| note.contains("does not count Lich cards")), "{notes:?}");
}

#[test]
fn the_expert_takes_a_rule_that_helps_and_leaves_one_that_hurts_whatever_use_if_says() {
    let cards = [gives("room", "luck +1"), fails("lich", "health -1").roll("str", 12)];
    let (rules, _folder) = small_deck(&cards, [1, 1, 0], "");
    let offers = own(&[
        "fight-start: str +10 | optional=yes | use_if=false",
        "floor-start: health -1 | optional=yes | use_if=true",
    ]);
    let (wins, gain, _) = expert(&changed(&rules, &offers), 1000);
    assert_eq!([wins.value, gain.value], [1.0, 1.0]);
}
