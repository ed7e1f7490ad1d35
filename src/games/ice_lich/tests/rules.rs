//! The printed game: set-up, the climb, resolving a card, and the Lich.

use super::*;
use crate::testing::unchecked_deck;

#[test]
fn each_room_is_followed_by_an_event_and_the_lich_comes_last() {
    let game = game(&[gives("room", "").copies(2), gives("event", "")], HALE, "floors=2; lich_health=2");
    assert_eq!(game.cards, ["room-0", "event-1", "room-0", "event-1", "lich-2", "lich-2"]);
    assert_eq!((game.ending, game.state.cards_seen), (Ending::Win, 6));
}

#[test]
fn with_no_event_cards_there_are_no_events() {
    let game = game(&[gives("room", "").copies(3)], HALE, "rooms_per_floor=3");
    assert_eq!((game.cards.len(), game.state.cards_seen), (4, 4));
}

#[test]
fn events_are_reshuffled_only_when_none_is_left() {
    let cards = [gives("room", "").copies(4), gives("event", ""), gives("event", "")];
    let games = games(&cards, HALE, "rooms_per_floor=4", 40);
    assert!(games.iter().all(|it| it.cards[1] != it.cards[3] && it.cards[5] != it.cards[7]));
    assert!(games.iter().any(|it| it.cards[1] == it.cards[5]));
    assert!(games.iter().any(|it| it.cards[1] != it.cards[5]));
}

#[test]
fn a_shortcut_ends_the_floor_at_once() {
    let tower = "floors=2; rooms_per_floor=3";
    let by_room = game(&[gives("room", "shortcut").copies(6), gives("event", "")], HALE, tower);
    assert_eq!(by_room.cards, ["room-0", "room-0", "lich-2"]);
    let by_event = game(&[gives("room", "").copies(6), gives("event", "shortcut")], HALE, tower);
    assert_eq!(by_event.cards, ["room-0", "event-1", "room-0", "event-1", "lich-2"]);
    assert_eq!((by_room.state.cards_seen, by_event.state.cards_seen), (3, 5));
}

#[test]
fn stairs_go_one_to_a_floor_from_the_bottom_and_never_on_top() {
    for (stairs, expected) in [(1, 1), (9, 2)] {
        let cards = [gives("room", "").copies(3), gives("stairs", "").copies(stairs)];
        for game in games(&cards, HALE, "floors=3", 20) {
            let on = |cards: &[String]| cards.iter().filter(|id| *id == "stairs-1").count();
            assert_eq!(
                (on(&game.cards[..2]), on(&game.cards), game.cards.len()),
                (1, expected, 4 + expected)
            );
            assert_eq!(game.cards[game.cards.len() - 2], "room-0");
        }
    }
    // The stairs are first, second or third of floor 1; floor 2 and the Lich add three cards.
    let cards = [gives("room", "").copies(4), gives("stairs", "shortcut")];
    assert_near(measured(&cards, HALE, "floors=2; rooms_per_floor=2", "cards_seen"), 5.0);
}

#[test]
fn stairs_can_be_shuffled_into_the_rooms() {
    let cards = [gives("room", "").copies(3), gives("stairs", "health -6")];
    assert_near(measured(&cards, HALE, "stairs=shuffled-in", "death_rate"), 0.25);
}

#[test]
fn a_roll_is_two_dice_and_the_ability_against_the_target() {
    let trap = [fails("room", "health -6").roll("dex", 9)];
    assert_near(measured(&trap, HALE, "characters.hero.dex=2", "win_rate"), two_dice(7));
    let by_rule = [CardRow { target: None, ..fails("room", "health -6") }];
    assert_near(measured(&by_rule, HALE, "target=5", "win_rate"), two_dice(5));
    assert_near(measured(&trap, [6, 6, 2], "", "death_rate"), (1.0 - two_dice(9)).powi(3));
}

#[test]
fn a_failure_that_stands_costs_its_penalty_once() {
    let game = game(&[fails("room", "health -2, sanity -1")], [6, 6, 3], "strategy.keep_luck=0");
    assert_eq!((game.meters(), game.state.luck_spent, game.cards.len()), ([4, 5, 0], 3, 2));
}

#[test]
fn meters_stay_within_0_and_the_cap() {
    assert_eq!(game(&[gives("room", "health +30, luck -30")], [2, 3, 4], "meter_cap=7").meters(), [7, 3, 0]);
}

#[test]
fn the_game_is_lost_at_0_and_both_at_once_is_death() {
    let ending = |effect| game(&[gives("room", effect)], HALE, "").ending;
    let lists = ["health -6", "sanity -6", "health -6, sanity -6", "health -5, sanity -5"];
    assert_eq!(lists.map(ending), [Ending::Death, Ending::Madness, Ending::Death, Ending::Win]);
    let too_late = game(&[gives("room", "health -6, item"), gives("item", "health +2")], HALE, "");
    assert_eq!((too_late.ending, too_late.state.items_found), (Ending::Death, 0));
}

#[test]
fn gear_counts_only_while_it_is_carried() {
    let cards = [gives("room", "item"), gives("item", "str +11"), fails("lich", "health -6").roll("str", 13)];
    assert_eq!(game(&cards, HALE, "").ending, Ending::Win);
    assert_eq!(game(&cards, HALE, "carry_limit=0").ending, Ending::Death);
}

#[test]
fn items_that_are_given_up_go_to_the_bottom_of_their_deck() {
    let cards = [gives("room", "item").copies(4), gives("item", "str +1"), gives("item", "dex +1")];
    assert_eq!(game(&cards, HALE, "rooms_per_floor=4").state.items_found, 2);
    for game in games(&cards, HALE, "rooms_per_floor=4; carry_limit=0", 10) {
        let found: Vec<_> = game.events.iter().filter(|event| matches!(event, Event::Found(_))).collect();
        assert!(found[0] != found[1] && found[..2] == found[2..]);
    }
}

#[test]
fn lore_is_applied_takes_no_room_and_runs_out() {
    let cards = [gives("room", "lore").copies(3), gives("lore", "luck +1").copies(2)];
    let game = game(&cards, HALE, "rooms_per_floor=3; carry_limit=0");
    assert_eq!((game.state.lore_found, game.meters()), (2, [6, 6, 2]));
}

#[test]
fn a_winning_blow_whose_effect_kills_is_a_loss() {
    assert_eq!(game(&[passes("lich", "health -2")], HALE, "floors=0; lich_health=2").ending, Ending::Win);
    assert_eq!(game(&[passes("lich", "health -2")], HALE, "floors=0; lich_health=3").ending, Ending::Death);
}

#[test]
fn a_fight_is_a_stalemate_after_1000_cards_declined_or_not() {
    for card in [fails("lich", ""), fails("lich", "health -6").optional()] {
        let game = game(&[card], [6, 6, 3], "floors=0");
        assert_eq!((game.ending, game.cards.len(), game.state.cards_seen), (Ending::Stalemate, 1000, 1000));
    }
}

#[test]
fn damage_is_what_was_really_lost_and_the_killer_is_the_card_that_took_it() {
    let cards = with_lich(&[gives("room", "health -1, lore"), gives("lore", "health -30, sanity -2")]);
    let run = simulate(&small_deck(&cards, HALE, "").0, 10);
    let by_card =
        run.rows.iter().filter(|row| row.key.subject == "hero" && row.key.metric.name.ends_with("_by"));
    // killed_by, then damage_by, each for the room and the lore.
    assert_eq!(by_card.map(|row| row.estimate.unwrap().value).collect::<Vec<_>>(), [0.0, 1.0, 1.0, 7.0]);
}

#[test]
fn rows_that_the_rules_do_not_allow_are_refused() {
    for (card, cause) in [
        (gives("lich", ""), "has no roll"),
        (passes("item", "str +1"), "has a roll"),
        (gives("lore", "").optional(), "is optional"),
        (gives("event", "").penalty("health -1"), "no roll to fail"),
        (gives("item", "health +1, str +1"), "both meters and abilities"),
        (gives("item", "health -1"), "lowers a meter"),
        (gives("item", "shortcut"), "does more than"),
        (passes("lich", "item"), "gives an item"),
        (gives("lore", "lore"), "gives an item, lore"),
        (gives("event", "no event"), "no event"),
        (gives("room", "").copies(1000), "the limit is 1,000"),
    ] {
        let (config, _folder) = unchecked_deck(&with_lich(&[gives("room", ""), card]), HALE, "");
        let said = Variant::new(config).err().unwrap().to_string();
        assert!(said.contains(cause), "{said}");
    }
    for (cards, meters, cause) in [
        (vec![gives("room", "")], HALE, "no Lich card"),
        (with_lich(&[]), HALE, "room cards"),
        (with_lich(&[gives("room", "")]), [7, 6, 0], "meter_cap"),
    ] {
        let said = Variant::new(unchecked_deck(&cards, meters, "").0).err().unwrap().to_string();
        assert!(said.contains(cause), "{said}");
    }
}
