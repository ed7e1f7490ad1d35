//! The weights that are shipped, and the rules that they have practised. `scripts/make_weights.rs` makes them.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::position::{TableGroup, odds_level};
use crate::engine::learner::experts::Experts;
use crate::engine::learner::inputs::{Key, pack};
use crate::engine::streams::mix;
use crate::games::tower_fall::class::Class;
use crate::games::tower_fall::collapse::Load;
use crate::games::tower_fall::rules::Rules;

pub(in crate::games::tower_fall) static STORED: LazyLock<Experts> =
    LazyLock::new(|| Experts::from_bytes(include_bytes!("weights.bin")));

const PLAYERS: RangeInclusive<u8> = 3..=4;
const FLOORS: RangeInclusive<u8> = 1..=20;
const DICE: RangeInclusive<u8> = 4..=8;
const ABILITY_USES: RangeInclusive<u8> = 0..=2;
/// The dice that an ability revives, saves or costs.
const ABILITY_DICE: RangeInclusive<u8> = 0..=2;
/// See [`shakiness`].
const SHAKINESS: RangeInclusive<f64> = 0.02..=2.0;
const DIFFICULTIES: [u8; 4] = [3, 2, 1, 1];

/// The odds that a tower of all the dice of a starting pool falls.
fn shakiness(rules: &Rules, clumsiness: f64) -> f64 {
    let (mut tries, mut load) = (1.0, Load::EMPTY);
    for die in rules.dice.iter() {
        tries *= 1.0 + clumsiness * load.odds(die, &rules.collapse);
        load = load.under(die, &rules.collapse);
    }
    tries - 1.0
}

/// Whether the stored weights have practised these rules, leaving aside any own rules.
pub(in crate::games::tower_fall) fn covers(rules: &Rules) -> bool {
    let hands = &rules.collapse.clumsiness[..rules.players.into()];
    let has_usual_challenges =
        |count: usize| rules.challenges[count].iter().eq(DIFFICULTIES[..count].iter().rev().copied());
    rules.win_by.is_none()
        && !rules.poorest_first
        && PLAYERS.contains(&rules.players)
        && FLOORS.contains(&rules.floors)
        && DICE.contains(&rules.dice.len())
        && (1..=rules.players.into()).all(has_usual_challenges)
        && ABILITY_USES.contains(&rules.ability_uses)
        && [rules.cleric_revives, rules.paladin_saves, rules.berserker_loss]
            .iter()
            .all(|it| ABILITY_DICE.contains(it))
        && hands.iter().all(|&clumsiness| SHAKINESS.contains(&shakiness(rules, clumsiness)))
}

/// The inputs that tell the network which rules are played. The usual value of a rule needs none.
pub(in crate::games::tower_fall) struct RuleInputs {
    pub(super) keys: Vec<Key>,
    /// By own rule: a hash of what it says, which tells apart its forms in different variants.
    pub(super) wordings: Vec<u64>,
    /// Among fixed strategies: a hash of all those keys.
    pub(super) among_others: Option<u64>,
}

impl RuleInputs {
    /// `others` counts the players who are not experts.
    pub(in crate::games::tower_fall) fn new(rules: &Rules, others: u8) -> Self {
        let hands = &rules.collapse.clumsiness[..rules.players.into()];
        let clumsiness = hands.iter().sum::<f64>() / hands.len() as f64;
        let departures = [
            u8::from(!rules.towers_persist),
            u8::from(!rules.steal_last_die),
            u8::from(!rules.theft_kills),
            u8::from(!rules.fallen_narrate),
            u8::from(rules.stolen_dice_return),
            u8::from(rules.no_die_overcomes),
            u8::from(rules.challenge_per_actor),
            u8::from(rules.random_losses),
            u8::from(rules.uses_per_class),
            u8::from(rules.not_before_attempt.contains(Class::Berserker)),
            rules.cleric_revives ^ 1,
            rules.paladin_saves ^ 1,
            rules.berserker_loss ^ 1,
            DIFFICULTIES[0].saturating_sub(rules.bard_max_difficulty),
            others,
        ];
        let key = |facts| Key::new(TableGroup::Rules as u8, facts);
        let mut keys =
            vec![key(pack([rules.players, odds_level(shakiness(rules, clumsiness)) / 2, u8::MAX]))];
        for (rule, value) in (0..).zip(departures) {
            if value != 0 {
                keys.push(key(pack([rules.players, value, rule])));
            }
        }
        let wordings = rules.own.wordings();
        keys.extend(wordings.iter().copied().map(key));
        let among_others =
            (others > 0).then(|| keys.iter().fold(0, |hash, key| mix(hash ^ key.index() as u64)));
        Self { keys, wordings, among_others }
    }
}
