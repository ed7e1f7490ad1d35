//! What summaries and reports show of Ice Lich.

use super::{ablations, tally};
use crate::engine::concern::{Concern, Figure, ReadingInfo, Unknowns};
use crate::engine::game::Group;
use crate::engine::info::{Culprits, CurveInfo, Outline, PairsInfo, SurvivalInfo, ValuesInfo};
use crate::engine::metric::WIN_RATE;

pub(super) const OUTLINE: Outline = Outline {
    figures: &[&tally::DEATH_RATE, &tally::MADNESS_RATE],
    totals: &[&tally::CARDS_SEEN, &tally::ITEMS_FOUND, &tally::LORE_FOUND, &tally::LUCK_SPENT],
    feel: &[&tally::MINUTES, &tally::CLOSE_RATE, &tally::DOOMED_RATE],
    feel_meanings: "A fight is close if it is won with health or sanity at 1, or lost with the Lich at 1. Little hope \
        is under one chance in ten.",
    concerns: CONCERNS,
    readings: &[ReadingInfo::new(
        "stairs",
        "Does each floor have its own stairs card?",
        "each floor has a stairs card",
        "stairs are shuffled in with the rooms",
    )],
    unknowns: UNKNOWNS,
    ideas: &[
        include_str!("../../../rules/ice-lich/tougher-lich.toml"),
        include_str!("../../../rules/ice-lich/short-climb.toml"),
        include_str!("../../../rules/ice-lich/bigger-pack.toml"),
        include_str!("../../../rules/ice-lich/criticals.toml"),
        include_str!("../../../rules/ice-lich/hero-powers.toml"),
    ],
    survival: Some(SurvivalInfo { step: "floor", finale: Some("Lich") }),
    curves: &[CurveInfo {
        metric: &tally::METER,
        title: "Health, sanity and luck through the climb",
        step: "floor",
        axis: "after floor",
        counts: false,
    }],
    culprits: Some(Culprits { noun: "card", killed_by: &tally::KILLED_BY, damage_by: &tally::DAMAGE_BY }),
    values: Some(ValuesInfo {
        kind: &ablations::EXPANSIONS,
        metric: &ablations::EXPANSION_VALUE,
        meaning: "A value is the win rate with it less the win rate without it, in points, so what makes \
                  the game harder is negative. A card is measured against an average card of its deck.",
        usage: None,
        pairs: Some(PairsInfo {
            parts: "items",
            includes: ablations::is_of_an_item,
            meaning: "Here an item's worth is what it adds to the win rate by being in the deck.",
        }),
    }),
    editions: None,
};

const CONCERNS: &[Concern] = &[
    Concern::at_most(0.7, "Difficulty", Figure::Row(&WIN_RATE), "{} game|games in 100 is|are won")
        .called("about right", "too easy")
        .at_least(0.3, "too hard")
        .moved_by(&["lich_health=3..10", "target=7..11"]),
    Concern::at_most(45.0, "Length", Figure::Row(&tally::MINUTES), "{} minute|minutes")
        .called("about right", "too long")
        .at_least(5.0, "too short")
        .moved_by(&["floors=2..10", "rooms_per_floor=2..5"]),
    Concern::at_most(
        0.1,
        "Character balance",
        Figure::Gap(Group::Characters),
        "{} point|points from best to worst",
    )
    .called("even", "uneven")
    .moved_by(&["characters.*.health=2..6", "characters.*.luck=0..6"]),
    Concern::at_most(
        0.9,
        "Tension",
        Figure::Row(&tally::CLOSE_RATE),
        "{} Lich fight|fights in 100 ends|end narrowly",
    )
    .called("close fights", "always a coin toss")
    .at_least(0.15, "few close fights")
    .moved_by(&["lich_health=3..10"]),
];

const UNKNOWNS: &[Unknowns] = &[
    Unknowns {
        prefix: "characters.",
        name: "the characters' real numbers",
        is_pace: false,
        how_to_settle: "Copy them from the character cards into characters.csv, which `towerlab init ice-lich my-deck` writes.",
    },
    Unknowns {
        prefix: "cards.",
        name: "the cards' real numbers",
        is_pace: false,
        how_to_settle: "Copy them from the deck into cards.csv, which `towerlab init ice-lich my-deck` writes. Then \
            give `my-deck/rules.toml` to any command, in place of `ice-lich`.",
    },
    Unknowns {
        prefix: "seconds.",
        name: "the pace of play",
        is_pace: true,
        how_to_settle: "Time a card at your own table, and give it as in `--set seconds.card=15`.",
    },
];
