//! Each strategy option, and how the options drink.

use super::super::options::Options;
use super::*;

#[test]
fn the_traits_defaults_are_the_steady_file() {
    let settings = crate::testing::variant("ice-lich", "").settings;
    assert_eq!(Options::new(&settings.strategy.options), Options::STEADY);
}

#[test]
fn luck_is_kept_on_the_climb_unless_the_penalty_would_end_the_game() {
    let spent = |penalty, options| game(&[fails("room", penalty)], [6, 6, 5], options).state.luck_spent;
    assert_eq!(spent("health -1", ""), 0);
    assert_eq!(spent("health -1", "strategy.keep_luck=2"), 3);
    assert_eq!(spent("sanity -6", ""), 5);
    assert_eq!(spent("sanity -6", "strategy.reroll=false"), 0);
}

#[test]
fn luck_is_always_spent_against_the_lich() {
    let spent = |options| game(&[gives("room", ""), fails("lich", "")], [6, 6, 5], options).state.luck_spent;
    assert_eq!(["", "strategy.reroll=false"].map(spent), [5, 0]);
}

#[test]
fn an_optional_card_is_taken_on_only_within_the_margin() {
    let declined = |card: CardRow, margin: u8| {
        game(&[card.optional()], [5, 4, 0], &format!("strategy.margin={margin}")).declined()
    };
    assert!(!declined(fails("room", "health -2"), 3) && declined(fails("room", "health -2"), 4));
    assert!(!declined(gives("room", "sanity -30"), 0) && declined(gives("room", "sanity -4"), 1));
    assert!(declined(gives("room", "health +1"), 5), "sanity is below the margin already");
}

#[test]
fn a_shortcut_that_is_declined_is_not_offered_again() {
    let cards = [gives("room", "shortcut").copies(2), gives("event", "")];
    let game = game(&cards, HALE, "rooms_per_floor=2; strategy.shortcuts=false");
    assert_eq!((game.cards.len(), game.count(|event| *event == Event::Shortcut { taken: false })), (5, 2));
}

#[test]
fn a_potion_is_drunk_when_it_fits_or_saves_the_game() {
    let health = |start, event| {
        game(&[gives("room", "item"), gives("item", "health +2"), event], [start, 6, 0], "").meters()[0]
    };
    assert_eq!(health(4, gives("event", "")), 6);
    assert_eq!(health(5, gives("event", "")), 5);
    assert_eq!(health(5, fails("event", "health -5")), 1);
}

#[test]
fn a_luck_potion_is_drunk_between_throws() {
    let cards = [gives("room", "item"), gives("item", "luck +2"), fails("lich", "health -6")];
    assert_eq!(game(&cards, [6, 6, 6], "").state.luck_spent, 8);
}

#[test]
fn over_the_limit_the_oldest_potion_is_drunk_or_else_the_new_item_goes() {
    let rooms = gives("room", "item").copies(2);
    for items in [["health +2", "sanity +2"], ["str +1", "health +2"], ["str +1", "dex +1"]] {
        let cards = [gives("item", items[0]), gives("item", items[1]), rooms.clone()];
        for game in games(&cards, [5, 5, 0], "rooms_per_floor=2; carry_limit=1", 10) {
            let found = |event: &Event| if let Event::Found(card) = *event { Some(card) } else { None };
            let found: Vec<u16> = game.events.iter().filter_map(found).collect();
            let potion = found.iter().find(|&&card| items[usize::from(card)].ends_with("+2"));
            let expected = potion.map_or(Event::Discarded(found[1]), |&card| Event::Drank(card));
            assert!(game.events.contains(&expected) && game.state.items.len() == 1);
        }
    }
}
