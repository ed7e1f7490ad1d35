//! The metrics of how a game feels.

use super::*;
use crate::analysis::results::Run;
use crate::testing::changed;

fn meter(run: &Run, subject: &str, meter: &str, step: u32) -> Option<Estimate> {
    run.estimate(&super::super::tally::METER.of(subject).detail(meter).step(step))
}

const GIANT: &str = "characters.giant.name=Giant; characters.giant.str=9; characters.giant.dex=0; \
    characters.giant.int=0; characters.giant.health=2; characters.giant.sanity=2; characters.giant.luck=0";

#[test]
fn minutes_count_every_card_and_every_throw() {
    // The room, the event and the Lich, with three throws at the room and one at the Lich.
    let cards = with_lich(&[fails("room", ""), gives("event", "")]);
    let settings = format!("strategy.keep_luck=0; seconds.card=60; seconds.throw=30; {GIANT}");
    let run = simulate(&small_deck(&cards, [6, 6, 2], &settings).0, 5);
    assert_eq!(["hero", "giant", "all"].map(|who| figure(&run, "minutes", who).value), [5.0, 4.0, 4.5]);
}

#[test]
fn meters_are_means_among_those_still_playing() {
    let cards = with_lich(&[fails("room", "health -4").roll("str", 8).copies(2)]);
    let run = simulate(&small_deck(&cards, [6, 5, 0], &format!("floors=2; {GIANT}")).0, 20_000);
    let (hit, miss) = (two_dice(8), 1.0 - two_dice(8));
    let (unhurt, hurt) = (hit * hit, 2.0 * hit * miss);
    assert_eq!(meter(&run, "hero", "health", 0).unwrap().value, 6.0);
    assert_eq!(meter(&run, "hero", "sanity", 2).unwrap().value, 5.0);
    assert_near(meter(&run, "hero", "health", 2).unwrap(), (6.0 * unhurt + 2.0 * hurt) / (unhurt + hurt));
    // The giant always gets through, with 2 health.
    assert_near(
        meter(&run, "all", "health", 2).unwrap(),
        (6.0 * unhurt + 2.0 * hurt + 2.0) / (unhurt + hurt + 1.0),
    );
}

#[test]
fn a_close_fight_is_won_at_1_or_lost_with_the_lich_at_1() {
    // Half the games end on the climb. The fight is then two throws that must both succeed, or three with one miss.
    let cards = [gives("room", "1-3: health -6"), fails("lich", "health -1").roll("str", 8)];
    let (hit, miss) = (two_dice(8), 1.0 - two_dice(8));
    let (won_at_1, lost_at_1) = (2.0 * miss * hit * hit, 2.0 * hit * miss * miss);
    assert_near(measured(&cards, [2, 6, 0], "lich_health=2", "close_rate"), won_at_1 + lost_at_1);
}

#[test]
fn the_expert_knows_which_games_reach_the_lich_doomed() {
    // Only the sword gives a fair chance, and a third of the games die before the fight.
    let cards = [
        gives("room", "1-2: health -6; 3: item"),
        gives("item", "str +6"),
        fails("lich", "health -6").roll("str", 12),
    ];
    let (steady, _folder) = small_deck(&cards, HALE, "");
    let expert = changed(&steady, "strategy=expert");
    assert_near(figure(&simulate(&expert, 20_000), "doomed_rate", "hero"), 0.5);
    for unsolved in [steady, changed(&expert, "rules.r.when=card; rules.r.do=bonus +6")] {
        assert!(simulate(&unsolved, 10).rows.iter().all(|row| row.key.metric.name != "doomed_rate"));
    }
}

#[test]
fn what_the_card_list_does_not_say_is_assumed() {
    let assumed = variant("ice-lich", "expansions=stairs").settings.assumed_keys();
    let is_assumed = |key: &str| assumed.contains(&format!("cards.{key}"));
    assert!(["tentacles.roll", "stairs.deck", "golem.effect", "kitchen.effect"].into_iter().all(is_assumed));
    assert!(!["golem.roll", "pit.effect", "study.effect"].into_iter().any(is_assumed));
}
