//! Own rules, on small decks whose course is certain.

use super::super::own_rules::MAX_REROLLS;
use super::*;
use crate::analysis::results::Run;
use crate::engine::game::CompiledVariant as _;

/// Settings for rules called `r0`, `r1` and so on, each written `when: do | COLUMN=CELL | ...`.
pub(super) fn own(rules: &[&str]) -> String {
    let mut settings = Vec::new();
    for (nth, rule) in rules.iter().enumerate() {
        let (when, rest) = rule.split_once(": ").unwrap();
        for cell in format!("when={when} | do={rest}").split(" | ") {
            let (column, text) = cell.split_once('=').unwrap();
            settings.push(format!("rules.r{nth}.{column}=\"{text}\""));
        }
    }
    settings.join("; ")
}

fn run(cards: &[CardRow], meters: [u8; 3], settings: &str) -> Run {
    simulate(&small_deck(&with_lich(cards), meters, settings).0, 3)
}

#[track_caller]
fn by_detail(run: &Run, metric: &str, detail: &str) -> f64 {
    let mut rows = run.rows.iter().filter(|row| row.key.subject == "hero" && row.key.metric.name == metric);
    rows.find(|row| row.key.detail.as_deref() == Some(detail)).unwrap().estimate.unwrap().value
}

#[test]
fn moments_come_in_the_order_of_play() {
    let moments = [
        "lich-falls",
        "success",
        "fight-start",
        "floor-end",
        "shortcut",
        "losing",
        "failure",
        "throw",
        "decline",
        "card",
        "floor-start",
        "game-start",
    ];
    let rules = moments.map(|moment| format!("{moment}: health +{}", u8::from(moment == "losing")));
    let cards = [fails("room", "health -6").optional(), fails("event", "health -6, shortcut")];
    let game = game(&cards, HALE, &own(&rules.each_ref().map(String::as_str)));
    let fired = game.events.iter().filter_map(|event| match event {
        Event::RuleBegun(rule, _) => Some(moments[*rule]),
        _ => None,
    });
    assert_eq!(
        fired.collect::<Vec<_>>().join(" "),
        "game-start floor-start card decline card throw failure losing shortcut floor-end fight-start card throw \
         success lich-falls"
    );
}

#[test]
fn a_list_is_finished_before_it_can_lose_the_game() {
    let ending = |rule| game(&[gives("room", "")], HALE, &own(&[rule, "card: health +6"])).ending;
    assert_eq!(ending("card: health -9, health +1"), Ending::Win);
    assert_eq!(ending("card: health +1, health -9"), Ending::Death);
}

#[test]
fn play_goes_on_where_it_was_if_a_loss_is_mended() {
    let cards = [gives("room", "health -6, item"), gives("item", "str +1")];
    let game = game(&cards, HALE, &own(&["losing: luck +1", "losing: health = 2", "losing: health = 5"]));
    assert_eq!((game.ending, game.meters(), game.state.items_found), (Ending::Win, [2, 6, 1], 1));
}

#[test]
fn a_loss_is_put_down_to_the_rule_or_card_that_caused_it() {
    let room = [fails("room", "health -2")];
    let by_rule = run(&room, HALE, &own(&["floor-end: sanity -9"]));
    assert_eq!(
        [by_detail(&by_rule, "killed_by", "r0"), by_detail(&by_rule, "killed_by", "room-0")],
        [1.0, 0.0]
    );
    let by_harm = run(&room, HALE, &own(&["failure: harm +9", "losing: sanity -9"]));
    assert_eq!(
        [by_detail(&by_harm, "killed_by", "room-0"), by_detail(&by_harm, "damage_by", "room-0")],
        [1.0, 6.0]
    );
    let by_price = run(&room, [2, 6, 0], &own(&["losing: health = 1, sanity -9"]));
    assert_eq!(by_detail(&by_price, "killed_by", "r0"), 1.0);
    let namesake = run(&room, HALE, "rules.room-0.when=floor-end; rules.room-0.do=sanity -9");
    assert_eq!(["rules.room-0", "room-0"].map(|id| by_detail(&namesake, "killed_by", id)), [1.0, 0.0]);
}

#[test]
fn survival_starts_at_1_and_counts_after_the_end_of_a_floor() {
    let survival = |rule| {
        let run = run(&[gives("room", "")], HALE, &own(&[rule]));
        let rows =
            run.rows.iter().filter(|row| row.key.subject == "hero" && row.key.metric.name == "survival");
        rows.map(|row| row.estimate.unwrap().value).collect::<Vec<_>>()
    };
    assert_eq!(survival("game-start: health = 0"), [1.0, 0.0]);
    assert_eq!(survival("floor-end: health = 0"), [1.0, 0.0]);
    assert_eq!(survival("fight-start: health = 0"), [1.0, 1.0]);
}

#[test]
fn harm_changes_only_what_a_penalty_lowers_and_never_raises_it() {
    let meters =
        |rule| game(&[fails("room", "health -2, sanity +1, luck -1")], [5, 4, 3], &own(&[rule])).meters();
    assert_eq!(meters("failure: harm +2"), [1, 5, 2]);
    assert_eq!(meters("failure: harm -30000"), [5, 5, 2]);
    assert_eq!(meters("failure: no penalty"), [5, 4, 3]);
}

#[test]
fn a_skipped_room_has_no_further_rules_but_still_has_its_event() {
    let cards = [gives("room", "health -6"), gives("event", "sanity -1")];
    let game = game(
        &cards,
        HALE,
        &own(&["card: skip, luck +1 | if=deck == room", "card: luck +2 | if=deck == room"]),
    );
    assert_eq!(game.meters(), [6, 5, 1]);
}

#[test]
fn the_bonus_is_fixed_when_a_card_is_turned_up() {
    let ending = |rule| game(&[fails("room", "health -6")], HALE, &own(&[rule])).ending;
    assert_eq!(["card: str +60", "card: bonus +60"].map(ending), [Ending::Death, Ending::Win]);
}

#[test]
fn the_lich_keeps_1_health_until_its_first_card_and_falls_only_after_one() {
    let lich = [fails("lich", "")];
    let fight = |rule| game(&lich, [6, 6, 2], &format!("floors=0; lich_health=5; {}", own(&[rule])));
    assert_eq!(fight("fight-start: lich = 0").state.lich_health, 1);
    let at_throw = fight("throw: lich = 0");
    assert_eq!((at_throw.ending, at_throw.cards.len(), at_throw.state.luck_spent), (Ending::Win, 1, 2));
    assert_eq!(fight("card: lich = 0, skip").ending, Ending::Win);
}

#[test]
fn a_cards_hundredth_failed_throw_stands() {
    let game = game(&[fails("lich", "health -6")], HALE, &format!("floors=0; {}", own(&["throw: luck +1"])));
    assert_eq!((game.ending, game.state.luck_spent), (Ending::Death, MAX_REROLLS as u16));
}

#[test]
fn limits_are_counted_by_game_or_by_floor_and_counters_stay_within_100() {
    let rules = own(&["card: c -60 | limit=2 per floor", "card: luck +1 | limit=2 per game"]);
    let run = run(
        &[gives("room", "").copies(6)],
        HALE,
        &format!("floors=2; rooms_per_floor=3; counters.c=5; {rules}"),
    );
    assert_eq!(["r0", "r1"].map(|rule| by_detail(&run, "rule_use", rule)), [5.0, 2.0]);
    assert_eq!(by_detail(&run, "counter", "c"), -100.0);
}

#[test]
fn an_item_owns_a_rule_while_it_is_held() {
    let cards = [gives("room", "item"), gives("item", "str +1").copies(2), passes("lich", "lose item")];
    let run = run(&cards, HALE, &format!("lich_health=3; {}", own(&["card: luck +1 | owner=item-1"])));
    assert_eq!(by_detail(&run, "rule_use", "r0"), 1.0);
}

#[test]
fn lich_cards_that_run_out_are_each_drawn_once_before_any_is_drawn_again() {
    let cards = [passes("lich", ""), passes("lich", ""), passes("lich", "")];
    let games = games(&cards, HALE, "floors=0; lich_health=6; lich_cards=run-out", 20);
    for pass in games.iter().flat_map(|game| game.cards.chunks(3)) {
        assert!(pass[0] != pass[1] && pass[1] != pass[2] && pass[0] != pass[2]);
    }
    assert!(games.iter().any(|game| game.cards[..3] != game.cards[3..]));
}

#[test]
fn a_replay_tells_each_firing_and_what_it_changed() {
    let rules = own(&[
        "card: health -2, skip | text=Mind the gap.",
        "floor-end: sanity = 0 | name=Dread | text=Despair.",
    ]);
    let replay = compiled(&small_deck(&with_lich(&[gives("room", "")]), HALE, &rules).0)
        .replay(1, 1)
        .unwrap()
        .remove(0);
    assert_eq!(
        replay.parts[1].moves[1..],
        [
            "  Rule r0: Mind the gap.",
            "    Now health 4. The card is skipped.",
            "  Rule Dread: Despair.",
            "    Now sanity 0."
        ]
    );
    assert_eq!(replay.ending, "A loss: hero goes mad on floor 1, to the rule Dread.");
}
