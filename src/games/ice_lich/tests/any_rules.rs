//! Random legal decks, keys, own rules and strategies, out to the limits of the keys.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::{Strategy as Arbitrary, any};
use proptest::sample::select;

use super::super::Strategy;
use super::super::own_rules::names;
use super::*;
use crate::engine::own_rules::offer::{OfferedRule, RuleChoice};
use crate::engine::own_rules::random::random_rules;
use crate::testing::{any_settings, assigned, changed};

const KEYS: &[(&str, &str)] = &[
    ("floors", "0|1|3|5|30"),
    ("rooms_per_floor", "1|3|10"),
    ("carry_limit", "0|1|3|8"),
    ("lich_health", "1|6|30"),
    ("stairs", "one-per-floor|shuffled-in"),
    ("lich_cards", "put-back|put-back|run-out"),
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
pub(super) struct Erratic;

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

    fn use_rule(&self, view: &View, _: OfferedRule) -> bool {
        view.random(2) == 0
    }

    fn rule_choice(&self, view: &View, choice: RuleChoice) -> usize {
        view.random(choice.count())
    }

    fn shortcut(&self, view: &View) -> bool {
        view.random(2) == 0
    }
}

const SCRIPT: &str = concat!("strategy='", env!("CARGO_MANIFEST_DIR"), "/strategies/ice-lich/example.rhai'");

#[derive(Clone, Debug)]
pub(super) enum AnyPlayer {
    Settings(String),
    Erratic,
}

#[derive(Clone, Debug)]
pub(super) struct AnyRules {
    cards: Vec<CardRow>,
    meters: [u8; 3],
    keys: String,
    player: AnyPlayer,
    /// How many own rules there are, and the seed that they follow from.
    own_rules: usize,
    seed: u64,
}

impl AnyRules {
    pub(super) fn compiled(&self) -> Compiled {
        let keys = format!("{}; meter_cap={}", self.keys, self.meters[0]);
        let (mut rules, _folder) = small_deck(&self.cards, self.meters, &keys);
        if self.own_rules > 0 {
            rules = changed(&rules, &random_rules(&names(&rules.settings), self.own_rules, self.seed));
        }
        match &self.player {
            AnyPlayer::Settings(settings) => compiled(&changed(&rules, settings)),
            AnyPlayer::Erratic => {
                let erratic: Arc<dyn Strategy + Send + Sync> = Arc::new(Erratic);
                let mut config = assigned(&rules, "");
                config.plug_in(None, "custom", Arc::new(erratic)).unwrap();
                compiled(&Variant::new(config).unwrap())
            }
        }
    }
}

pub(super) fn any_options() -> impl Arbitrary<Value = AnyPlayer> {
    any_settings(OPTIONS).prop_map(AnyPlayer::Settings)
}

pub(super) fn any_player() -> impl Arbitrary<Value = AnyPlayer> {
    let others = select(vec![AnyPlayer::Settings(SCRIPT.to_owned()), AnyPlayer::Erratic]);
    proptest::prop_oneof![2 => any_options(), 1 => others]
}

pub(super) fn any_rules(player: impl Arbitrary<Value = AnyPlayer>) -> impl Arbitrary<Value = AnyRules> {
    let meters = select(vec![[1, 1, 0], [5, 4, 3], [6, 6, 6], [12, 9, 12], [30, 30, 30], [30, 17, 0]]);
    (any_deck(), meters, any_settings(KEYS), player, select(vec![0, 0, 2, 6]), any::<u64>()).prop_map(
        |(cards, meters, keys, player, own_rules, seed)| AnyRules {
            cards,
            meters,
            keys,
            player,
            own_rules,
            seed,
        },
    )
}
