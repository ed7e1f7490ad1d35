//! What summaries and reports show of Tower Fall.

use super::{ablations, tally};
use crate::engine::concern::{Concern, Figure, ReadingInfo, Unknowns};
use crate::engine::game::Group;
use crate::engine::info::{CurveInfo, Editions, Outline, PairsInfo, SurvivalInfo, ValuesInfo};
use crate::engine::metric::Metric;

pub(super) const OUTLINE: Outline = Outline {
    figures: &[&tally::ABILITY_USE, &tally::FLOORS_OUT],
    totals: &[
        &tally::SURVIVORS,
        &tally::FLOORS_CLEARED,
        &tally::COLLAPSES,
        &tally::STEALS,
        &tally::DICE_STACKED,
    ],
    feel: &[
        &tally::MINUTES,
        &tally::ESCAPE_RATE,
        &tally::ANYONE_OUT,
        &tally::MINUTES_OUT,
        &tally::FLOORS_OUT_IF_OUT,
        &tally::COMEBACK_RATE,
        &tally::FELL_BY,
    ],
    feel_meanings: "The party escapes if it clears the last floor. In a comeback, the player with the fewest dice at \
        halfway still wins. “Players out” counts them in an average game, by what took their last die: a lift is a \
        tower that fell as a die was stolen from it, and “no die” is a failure for want of a die to stack.",
    concerns: CONCERNS,
    readings: READINGS,
    unknowns: UNKNOWNS,
    ideas: &[
        include_str!("../../../rules/tower-fall/long-fall.toml"),
        include_str!("../../../rules/tower-fall/helping-hand.toml"),
        include_str!("../../../rules/tower-fall/floor-events.toml"),
        include_str!("../../../rules/tower-fall/stout-paladin.toml"),
        include_str!("../../../rules/tower-fall/crumbling.toml"),
    ],
    survival: Some(SurvivalInfo { step: "floor", finale: None }),
    curves: &[
        CurveInfo {
            metric: &tally::COLLAPSE_RATE,
            title: "Collapse chance by tower height",
            step: "die",
            axis: "die being placed, counted from the bottom",
            counts: false,
        },
        by_floor(&tally::FIRST_OUT, "When the first player goes out"),
        by_floor(&tally::COLLAPSES_ON_FLOOR, "Collapses"),
        by_floor(&tally::STEALS_ON_FLOOR, "Steals"),
    ],
    culprits: None,
    values: Some(ValuesInfo {
        kind: &ablations::ABILITIES,
        metric: &ablations::VALUE_TO_PLAYER,
        meaning: "Value to its player is what one seat's win rate gains, in points, from that ability alone. \
                  The other two are what the class and the party lose if nobody may use it.",
        usage: Some(&tally::ABILITY_USE),
        pairs: Some(PairsInfo {
            parts: "classes",
            includes: |_, ablation| ablation.gives(&ablations::VALUE_TO_PARTY),
            meaning: "Here an ability's worth is what it adds to the win rate of all players, with both classes in the party.",
        }),
    }),
    editions: Some(Editions { key: "players", values: &[4, 3] }),
};

const fn by_floor(metric: &'static Metric, title: &'static str) -> CurveInfo {
    CurveInfo { metric, title, step: "floor", axis: "floor", counts: true }
}

// The experts can play all of these with no practice, which keeps a report quick.
const DICE: &str = "dice=3d6+1d8,2d6+1d8+1d10+1d12,4d6+1d8+1d10+1d12";
const FLOORS: &str = "floors=6..16";

const CONCERNS: &[Concern] = &[
    Concern::at_most(
        0.9,
        "Difficulty",
        Figure::Row(&tally::SURVIVAL_RATE),
        "{} player|players in 100 survives|survive",
    )
    .called("about right", "too easy")
    .at_least(0.4, "too hard")
    .moved_by(&[DICE, "ability_uses=0..2", FLOORS]),
    Concern::at_most(120.0, "Length", Figure::Row(&tally::MINUTES), "{} minute|minutes")
        .called("about right", "too long")
        .at_least(20.0, "too short")
        .moved_by(&[DICE, FLOORS]),
    Concern::at_most(
        0.05,
        "Class balance",
        Figure::Gap(Group::Characters),
        "{} point|points from best to worst",
    )
    .called("even", "uneven")
    .moved_by(&[
        "abilities.cleric.revives=1..2",
        "abilities.paladin.saves=1..2",
        "abilities.berserker.loss=0..2",
    ]),
    Concern::at_most(0.05, "Turn order", Figure::Gap(Group::Turns), "{} point|points from best to worst")
        .called("even", "uneven")
        .moved_by(&["first_actor", "steal_last_die"]),
    Concern::at_most(
        0.5,
        "Elimination",
        Figure::Row(&tally::ANYONE_OUT),
        "somebody is out in {} game|games of 100",
    )
    .called("occasional", "too common")
    .moved_by(&[DICE, "ability_uses=1..2", "steal_last_die"]),
    Concern::at_most(
        10.0,
        "Waiting",
        Figure::Row(&tally::MINUTES_OUT),
        "those who go out watch for {} minute|minutes",
    )
    .called("short", "too long")
    .moved_by(&["ability_uses=1..2", "steal_last_die", FLOORS]),
];

const READINGS: &[ReadingInfo] = &[
    ReadingInfo::new(
        "stolen_dice",
        "Does a stolen die go home afterwards?",
        "a stolen die is kept",
        "a stolen die goes home",
    )
    .major(),
    ReadingInfo::new(
        "theft_kills",
        "Is a player out when their last die is stolen?",
        "a theft can put a player out",
        "a theft puts nobody out",
    )
    .major(),
    ReadingInfo::new(
        "steal_last_die",
        "Can a player's last die be stolen?",
        "a last die can be stolen",
        "a last die is safe from theft",
    ),
    ReadingInfo::new(
        "towers_persist",
        "Do towers stay up between floors?",
        "towers stay up between floors",
        "towers come down between floors",
    ),
    ReadingInfo::new(
        "challenges",
        "Does the narrator's character have a challenge too?",
        "each character has a challenge",
        "only acting players have challenges",
    ),
    ReadingInfo::new(
        "no_die",
        "What happens when a player can find no die to stack?",
        "finding no die is a failure",
        "finding no die overcomes the challenge",
    ),
    ReadingInfo::new(
        "fallen_narrate",
        "Do players who are out still narrate?",
        "players who are out still narrate",
        "players who are out do not narrate",
    ),
    ReadingInfo::new(
        "lost_dice",
        "Who picks the dice that are lost?",
        "a loser picks which dice go",
        "lost dice are drawn at random",
    ),
    ReadingInfo::new(
        "ability_limit",
        "How often can a player use abilities?",
        "a player has one use of any ability",
        "a player has a use of each ability",
    ),
    ReadingInfo::new(
        "abilities.berserker.when",
        "When does the Berserker act?",
        "the Berserker acts before an attempt",
        "the Berserker acts after failing",
    ),
];

const UNKNOWNS: &[Unknowns] = &[
    Unknowns {
        prefix: "collapse.",
        name: "how easily towers fall",
        is_pace: false,
        how_to_settle: "Stack dice for a quarter of an hour and log each tower: `towerlab init tower-fall my-rules` says how.",
    },
    Unknowns {
        prefix: "floors",
        name: "the number of floors",
        is_pace: false,
        how_to_settle: "Decide how many you play, and say so as in `--set floors=10`.",
    },
    Unknowns {
        prefix: "seconds.",
        name: "the pace of play",
        is_pace: true,
        how_to_settle: "Time a floor at your own table, and give it as in `--set seconds.floor=60`.",
    },
];
