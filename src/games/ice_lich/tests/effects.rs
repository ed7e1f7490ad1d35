//! The effects that only users' own cards have.

use super::*;

#[test]
fn a_choice_of_abilities_takes_the_best_with_gear() {
    let hero = "characters.hero.str=2; characters.hero.dex=1; characters.hero.int=9";
    let lich = fails("lich", "health -6").roll("str or dex", 10);
    assert_near(measured(&[gives("room", ""), lich.clone()], HALE, hero, "win_rate"), two_dice(8));
    let geared = [gives("room", "item"), gives("item", "dex +3"), lich];
    assert_near(measured(&geared, HALE, hero, "win_rate"), two_dice(6));
}

#[test]
fn a_d6_table_gives_each_face_a_sixth_and_takes_no_luck() {
    let table = [gives("room", "1-2: health -6; 3: sanity -6")];
    assert_near(measured(&table, [6, 6, 6], "", "death_rate"), 2.0 / 6.0);
    assert_near(measured(&table, [6, 6, 6], "", "madness_rate"), 1.0 / 6.0);
    assert_eq!(measured(&table, [6, 6, 6], "", "luck_spent").value, 0.0);
}

#[test]
fn a_tables_stake_is_each_meters_worst_case() {
    let declined = |meters| {
        game(&[gives("room", "1: health -2; 2: sanity -3; 3-6: health +5").optional()], meters, "").declined()
    };
    assert_eq!([[2, 6, 0], [6, 3, 0], [3, 4, 0]].map(declined), [true, true, false]);
}

#[test]
fn lose_item_gives_up_the_newest_before_any_is_drawn() {
    let cards = [gives("room", "item"), gives("event", "item, lose item"), gives("item", "health +2")];
    let game = game(&cards, HALE, "");
    assert_eq!((game.state.items_found, game.state.items.len()), (2, 1));
    assert_eq!(game.count(|event| matches!(event, Event::Discarded(_))), 1);

    let gear = [gives("item", "str +1"), gives("item", "dex +1")];
    let cards = [&gear[..], &[gives("room", "item").copies(2), passes("lich", "lose item")]].concat();
    for game in games(&cards, HALE, "rooms_per_floor=2", 10) {
        let first = game.events.iter().find(|event| matches!(event, Event::Found(_)));
        assert_eq!(first, Some(&Event::Found(game.state.items[0])));
        assert_eq!(game.state.items.len(), 1);
    }
}

#[test]
fn no_event_skips_that_rooms_event() {
    let cards = [fails("room", "no event").copies(2), gives("event", "health -6")];
    let game = game(&cards, HALE, "rooms_per_floor=2");
    assert_eq!((game.ending, game.state.cards_seen), (Ending::Win, 3));
}

#[test]
fn the_lichs_health_stays_within_1_and_30_on_the_climb() {
    let blows = |effect| game(&[gives("room", effect)], HALE, "lich_health=6").cards.len() - 1;
    assert_eq!(["lich -1", "lich +1", "lich -30", "lich +30"].map(blows), [5, 7, 1, 30]);
}

#[test]
fn in_the_fight_an_effect_can_finish_the_lich_or_undo_a_blow() {
    let fight = |card| game(&[card], HALE, "floors=0; lich_health=5");
    let (doubled, by_penalty) = (fight(passes("lich", "lich -1")), fight(fails("lich", "lich -2")));
    assert_eq!((doubled.ending, doubled.cards.len(), doubled.state.lich_health), (Ending::Win, 3, 0));
    assert_eq!((by_penalty.ending, by_penalty.cards.len()), (Ending::Win, 3));
    assert_eq!(fight(passes("lich", "lich +1")).ending, Ending::Stalemate);
}

#[test]
fn ability_changes_last_and_stay_within_60() {
    let game = game(&[gives("room", "str +30, dex -30, int +1").copies(3)], HALE, "rooms_per_floor=3");
    assert_eq!(game.state.abilities, [60, -60, 3]);
}
