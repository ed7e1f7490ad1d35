//! Random legal rules and strategies, out to the limits of the keys.

use proptest::prelude::{any, proptest};

use super::super::{Class, Classes, Die, Moment, Steal, Transform, View};
use super::referee::Referee;
use super::*;
use crate::config::variant::Variant;
use crate::engine::game::{CompiledVariant as _, Simulator};
use crate::engine::scores::{BLOCK, Column};
use crate::testing::{any_settings, figure, seeded, simulate, variant};
use crate::{OfferedRule, RuleChoice};

pub(super) const KEYS: &[(&str, &str)] = &[
    ("players", "2|3|4|4|5|7"),
    ("dice", "1d6|2d4|3d6, 1d8, 1d10, 1d12|2d4, 2d6, 2d8, 2d10, 2d12, 2d20|12d6|1d20, 2d8"),
    ("difficulties", "[1]|[3,2,1]|[3,2,1]|[12]|[1,12,2,5,1,7,3]|[2,4]"),
    ("floors", "1|3|10|100"),
    ("classes", "[]|[\"barbarian\",\"rogue\"]|[\"berserker\",\"cleric\"]"),
    ("first_narrator", "seat-1|random"),
    ("towers_persist", "true|true|false"),
    ("steal_last_die", "true|false"),
    ("theft_kills", "true|false"),
    ("stolen_dice", "kept|kept|returned"),
    ("no_die", "collapse|overcome"),
    ("abilities.berserker.when", "attempt|failure"),
    ("first_actor", "after-narrator|poorest"),
    ("new_classes", "[]|[]|[\"monk\"]|a,b,c,d,e,f,g,h"),
    ("fallen_narrate", "true|false"),
    ("lost_dice", "choice|random"),
    ("ability_uses", "0|1|2|9"),
    ("ability_limit", "per-player|per-class"),
    ("abilities.paladin.saves", "0|1|12"),
    ("abilities.cleric.revives", "1|3|12"),
    ("abilities.berserker.loss", "0|1|12"),
    ("abilities.bard.max_difficulty", "1|2|12"),
    ("collapse.base", "0|0.004|0.004|0.1|1000"),
    ("collapse.placing.d6", "0|1|1|1000"),
    ("collapse.beneath.d6", "0|0.5|1.5|1.5|1000"),
    ("collapse.beneath.d4", "1.5|50|1000"),
    ("collapse.lift", "0|0.5|1000"),
    ("collapse.clumsiness", "0|1|1|3|1000"),
];

pub(super) const OPTIONS: &[(&str, &str)] = &[
    ("strategy.character", "random|[\"barbarian\",\"paladin\"]"),
    ("strategy.challenge", "easiest|hardest|random"),
    ("strategy.stack", "steadiest|shakiest|random"),
    ("strategy.steal", "safest|richest|random"),
    ("strategy.ability_risk", "0|0.25|1"),
    ("strategy.protect", "self|anyone"),
    ("strategy.seat-2.abilities", "true|false|[\"rogue\",\"wizard\"]"),
];

/// Makes any legal choice.
pub(super) struct Erratic;

fn pick<T>(view: &View, choices: impl Iterator<Item = T>) -> T {
    let mut choices: Vec<T> = choices.collect();
    choices.swap_remove(view.random(choices.len()))
}

impl Strategy for Erratic {
    fn character(&self, view: &View, free: Classes) -> Class {
        pick(view, free.list().iter().copied())
    }

    fn challenge(&self, view: &View) -> u8 {
        pick(view, view.open().iter())
    }

    fn use_ability(&self, view: &View, _: Moment) -> bool {
        view.random(2) == 0
    }

    fn use_rule(&self, view: &View, _: OfferedRule) -> bool {
        view.random(2) == 0
    }

    fn rule_choice(&self, view: &View, choice: RuleChoice) -> usize {
        view.random(choice.count())
    }

    fn stack(&self, view: &View) -> Die {
        pick(view, view.hand(view.seat()).iter())
    }

    fn steal(&self, view: &View) -> Steal {
        let hands = view.robbable_hands().iter().map(|it| Steal::Hand(it, pick(view, view.hand(it).iter())));
        pick(view, hands.chain(view.robbable_towers().iter().map(Steal::Tower)))
    }

    fn lose(&self, view: &View) -> Die {
        self.stack(view)
    }

    fn revive(&self, view: &View) -> Option<Die> {
        pick(view, view.lost().iter().map(Some).chain([None]))
    }

    fn transform(&self, view: &View) -> Transform {
        let owner = pick(view, view.still_in().iter().filter(|&seat| !view.hand(seat).is_empty()));
        let from = pick(view, view.hand(owner).iter());
        Transform::new(owner, from, pick(view, Die::all().filter(|&die| die != from)))
    }
}

pub(super) fn scorecards(simulator: &mut dyn Simulator, cells: usize) -> Vec<Column> {
    let mut columns = vec![[0; BLOCK]; cells];
    simulator.play(7, 1..1 + BLOCK as u64, &mut columns).unwrap();
    columns
}

pub(super) fn referee(variant: Variant, erratic: bool) {
    let variant = if erratic { played_by(variant, Erratic) } else { variant };
    let (compiled, values) = (compiled(&variant), variant.settings.values.clone());
    let mut mixed = compiled.mixed();
    for game in 1..=8 {
        mixed.watch(1, game, &mut Referee::new(&compiled.rules, &values)).unwrap();
        let state = &mixed.table.state;
        assert!(state.still_in.len() <= 1 || (state.floor == compiled.rules.floors && state.open.is_empty()));
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn every_event_obeys_the_rules(
        keys in any_settings(KEYS),
        options in any_settings(OPTIONS),
        erratic in any::<bool>(),
    ) {
        referee(rules_of(&[&keys, &options]), erratic);
    }

    #[test]
    fn every_event_obeys_the_rules_with_a_challenge_for_each_actor(keys in any_settings(KEYS)) {
        referee(rules_of(&[&keys, "challenges=actors"]), false);
    }

    #[test]
    fn the_fast_simulators_play_the_same_games_as_the_general_one(
        keys in any_settings(KEYS),
        options in any_settings(OPTIONS),
    ) {
        for variant in [rules_of(&[&keys]), rules_of(&[&keys, &options])] {
            let compiled = compiled(&variant);
            let cells = compiled.cells();
            assert!(scorecards(&mut *compiled.simulator(), cells) == scorecards(&mut compiled.mixed(), cells));
        }
    }
}

#[test]
fn replays_show_the_games_that_were_counted() {
    let variant = variant("tower-fall", "");
    let (compiled, mut escapes) = (compiled(&variant), 0.0);
    for games in 1..=40 {
        escapes += f64::from(u8::from(compiled.replay(1, games).unwrap()[0].won));
        assert_eq!(figure(&simulate(&variant, games), "escape_rate", "party").value, escapes / games as f64);
    }
}
