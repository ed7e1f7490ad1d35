//! Random legal decks, rules and strategies, out to the limits of the keys.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::{Strategy as Arbitrary, any, proptest};
use proptest::sample::select;

use super::super::cards::Deck;
use super::super::rules::Rules;
use super::super::{Ability, Strategy, View};
use super::*;
use crate::config::variant::Variant;
use crate::engine::game::CompiledVariant as _;
use crate::testing::{any_settings, assigned, seeded, variant};

const KEYS: &[(&str, &str)] = &[
    ("floors", "0|1|3|5|30"),
    ("rooms_per_floor", "1|3|10"),
    ("carry_limit", "0|1|3|8"),
    ("lich_health", "1|6|30"),
    ("stairs", "one-per-floor|shuffled-in"),
    ("characters.hero.str", "-5|2|15"),
    ("characters.hero.dex", "0|3"),
];

const OPTIONS: &[(&str, &str)] = &[
    ("strategy.reroll", "true|true|false"),
    ("strategy.keep_luck", "0|2|6|30"),
    ("strategy.margin", "0|1|1|3|31"),
    ("strategy.shortcuts", "true|false"),
];

const LISTS: &str = "|||health -1|health -1|sanity -1|health -2, sanity -2|luck -1|luck -30|health -30, sanity -30|\
    health +30, sanity +30, luck +30|health +1, sanity -1|luck +1|str +30|str -30, dex -1|lich -1|lich +30|\
    lose item|1-3: health +2; 4-5: sanity -1";
const DRAWS: &str =
    "|item|item|item|item|item|lore|shortcut|item, lore, shortcut, lose item|1: item; 6: shortcut";
const ITEMS: &str =
    "health +2|sanity +1|luck +2|health +30|health +1, luck +3|str +1|dex +30|str -30, int +2|";

fn any_card(deck: &'static str) -> impl Arbitrary<Value = CardRow> {
    let mut lists: Vec<&str> = if deck == "item" { ITEMS } else { LISTS }.split('|').collect();
    lists.extend(DRAWS.split('|').filter(|_| matches!(deck, "room" | "stairs" | "event")));
    lists.extend(matches!(deck, "room" | "stairs").then_some("no event"));
    let rolls = select(vec!["", "str", "dex", "int", "str or dex"]);
    let cells =
        (rolls, select(vec![2, 7, 9, 9, 30]), 0..4usize, select(lists.clone()), select(lists), any::<bool>());
    cells.prop_map(move |(roll, target, dice, effect, penalty, rewards)| {
        let card = gives(deck, effect).copies(if deck == "room" { 300 } else { 1 + dice });
        match (deck, roll) {
            ("item" | "lore", _) => card,
            ("room" | "stairs" | "event", "") => CardRow { optional: dice == 0, ..card },
            _ => CardRow { optional: dice == 0, effect: if rewards { effect } else { "" }, ..card }
                .roll(if roll.is_empty() { "str" } else { roll }, target)
                .penalty(penalty),
        }
    })
}

fn any_deck() -> impl Arbitrary<Value = Vec<CardRow>> {
    let sizes =
        [("room", 1..4), ("event", 0..5), ("item", 0..6), ("lich", 1..4), ("lore", 0..3), ("stairs", 0..2)];
    Vec::from(sizes.map(|(deck, size)| vec(any_card(deck), size))).prop_map(|decks| decks.concat())
}

/// Makes any legal choice.
struct Erratic;

impl Strategy for Erratic {
    fn drink(&self, view: &View) -> Option<usize> {
        let slot = view.random(2 * view.items().len());
        view.items().nth(slot).is_some_and(|item| item.is_potion()).then_some(slot)
    }

    fn take_on(&self, view: &View) -> bool {
        view.random(2) == 0
    }

    fn reroll(&self, view: &View) -> bool {
        view.random(2) == 0
    }

    fn make_room(&self, view: &View) -> usize {
        view.random(view.items().len())
    }

    fn shortcut(&self, view: &View) -> bool {
        view.random(2) == 0
    }
}

/// Adds up harm and, if it sees every move, checks each.
struct Referee<'a, const ALL: bool> {
    rules: &'a Rules,
    harm: Vec<u32>,
    /// By card: the copies held.
    held: Vec<usize>,
    turned_up: usize,
}

impl<const ALL: bool> Observer for Referee<'_, ALL> {
    const EVERY_MOVE: bool = ALL;

    fn see(&mut self, event: Event, state: &State) {
        if !ALL {
            return;
        }
        let (rules, items) = (self.rules, state.pack.items());
        match event {
            Event::Found(card) if rules.card(card).deck == Deck::Item => self.held[usize::from(card)] += 1,
            Event::Drank(card) | Event::Discarded(card) => self.held[usize::from(card)] -= 1,
            Event::TurnedUp => {
                assert!(state.meters.alive() && state.lich_health > 0 && items.len() <= rules.carry_limit);
                self.turned_up += 1;
            }
            _ => {}
        }
        for (card, &held) in (0..).zip(&self.held) {
            assert_eq!(items.iter().filter(|item| item.card == card).count(), held, "items are conserved");
            assert!(held <= rules.card(card).copies);
        }
        for (ability, own) in Ability::ALL.into_iter().zip(state.abilities) {
            let gear: i16 = items.iter().map(|item| i16::from(rules.card(item.card).bonus(ability))).sum();
            assert!(own.abs() <= 60 && state.bonuses.of(ability) == i16::from(own) + gear);
        }
        assert!(state.meters.meters().each().iter().all(|meter| (0..=rules.meter_cap).contains(meter)));
        assert!((0..=30).contains(&state.lich_health) && self.turned_up <= 2 * rules.rooms() + 1000);
    }

    fn harm(&mut self, slot: u16, amount: u8) {
        self.harm[usize::from(slot)] += u32::from(amount);
    }
}

/// All that is left of each game, as text.
fn endings<const ALL: bool>(compiled: &Compiled, games: u64) -> Vec<String> {
    let (rules, mut worker, mut endings) = (&compiled.rules, compiled.mixed(), Vec::new());
    for game in 1..=games {
        worker.deal(1, game);
        for character in 0..rules.characters.len() {
            let (harm, held) = (vec![0; rules.harmful + 1], vec![0; rules.cards.len()]);
            let mut referee = Referee::<ALL> { rules, harm, held, turned_up: 0 };
            let ending = worker.watch(game, character, &mut referee).unwrap();
            let it = &worker.table.state;
            assert!(!ALL || referee.turned_up == it.cards_seen);
            let killer = matches!(ending, Ending::Death | Ending::Madness).then_some(it.card);
            let counts = [it.cards_seen, it.items_found, it.lore_found, it.luck_spent];
            let items: Vec<u16> = it.pack.items().iter().map(|item| item.card).collect();
            let state = (it.meters.meters(), it.abilities, it.lich_health, it.spot.floor, counts, items);
            endings.push(format!("game {game}: {ending:?} {killer:?} {state:?} {:?}", referee.harm));
        }
    }
    endings
}

fn assert_both_paths_agree(variant: &Variant, games: u64) {
    let compiled = compiled(variant);
    for (quick, general) in
        endings::<false>(&compiled, games).into_iter().zip(endings::<true>(&compiled, games))
    {
        assert_eq!(quick, general);
    }
}

const SCRIPT: &str = concat!("strategy='", env!("CARGO_MANIFEST_DIR"), "/strategies/ice-lich/example.rhai'");

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_move_is_legal_and_the_quick_path_plays_the_same_games(
        cards in any_deck(),
        meters in select(vec![[1, 1, 0], [5, 4, 3], [6, 6, 6], [12, 9, 12], [30, 30, 30], [30, 17, 0]]),
        keys in any_settings(KEYS),
        options in any_settings(OPTIONS),
        player in 0..8usize,
    ) {
        let (rules, _folder) = small_deck(&cards, meters, &format!("{keys}; meter_cap={}", meters[0]));
        let shipped = ["", "strategy=novice", "strategy=timid", SCRIPT];
        let mut config = assigned(&rules, shipped.get(player).copied().unwrap_or(&options));
        if player == 7 {
            let erratic: Arc<dyn Strategy + Send + Sync> = Arc::new(Erratic);
            config.plug_in(None, "custom", Arc::new(erratic)).unwrap();
        }
        assert_both_paths_agree(&Variant::new(config).unwrap(), 12);
    }
}

#[test]
fn the_quick_path_plays_the_same_games_with_the_built_in_deck() {
    for strategy in ["strategy=steady", "strategy=novice", "strategy=timid", SCRIPT] {
        for sets in ["[]", "doom,stairs,ancient-dead"] {
            assert_both_paths_agree(&variant("ice-lich", &format!("{strategy}; expansions={sets}")), 200);
        }
    }
}

#[test]
fn replays_show_the_games_that_were_counted() {
    let variant = variant("ice-lich", "");
    let (compiled, mut wins) = (compiled(&variant), [0.0; 6]);
    for games in 1..=20 {
        let run = simulate(&variant, games);
        for (replay, wins) in compiled.replay(1, games).unwrap().iter().zip(&mut wins) {
            *wins += f64::from(u8::from(replay.won));
            assert_eq!(figure(&run, "win_rate", &replay.subject).value, *wins / games as f64);
        }
    }
}
