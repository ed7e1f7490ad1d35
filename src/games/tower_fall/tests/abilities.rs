//! Each class ability, in the hands of the first actor.

use super::super::{Class, Classes, Moment, View};
use super::*;
use crate::config::variant::Variant;
use crate::testing::changed;

fn duel(class: &str, model: &str, settings: &str) -> Variant {
    let party = format!("classes=[\"{class}\"]; strategy.character=[\"{class}\"]");
    rules_of(&["players=2; floors=1; challenges=actors; difficulties=[2]", &party, model, settings])
}

#[test]
fn the_bard_evades_a_risky_challenge_that_is_not_too_hard() {
    assert_course(&duel("bard", FALLS, ""), "floor 1, 2 takes 2, 2 bard, cleared");
    assert_course(&duel("bard", SAFE, "strategy.ability_risk=0"), "floor 1, 2 takes 2, 2 bard, cleared");
    assert_course(&duel("bard", SAFE, ""), "floor 1, 2 takes 2, d6, d6, cleared");
    assert_course(&duel("bard", FALLS, "abilities.bard.max_difficulty=2"), "...2 bard, cleared");
    for barred in [
        "abilities.bard.max_difficulty=1",
        "abilities.bard.enabled=false",
        "ability_uses=0",
        "strategy.abilities=false",
        "strategy.abilities=[\"rogue\"]",
    ] {
        assert!(!transcript(&duel("bard", FALLS, barred), 1).contains("bard"), "{barred}");
    }
}

#[test]
fn uses_are_counted_for_each_player() {
    let start =
        "floor 1, 2 takes 2, 2 bard, cleared, floor 2, 1 takes 2, 1 bard, cleared, floor 3, 2 takes 2";
    assert_course(&duel("bard", FALLS, "floors=3"), &format!("{start}, d6, d6, collapse..."));
    assert_course(&duel("bard", FALLS, "floors=3; ability_uses=2"), &format!("{start}, 2 bard, cleared"));
}

/// Plays the Bard on floors 1 and 2, then the Berserker.
struct Switches;

impl Strategy for Switches {
    fn character(&self, view: &View, _: Classes) -> Class {
        if view.floor() <= 2 { Class::Bard } else { Class::Berserker }
    }
}

#[test]
fn uses_can_be_counted_for_each_class() {
    let both = duel("bard", FALLS, "floors=3; classes=[\"bard\",\"berserker\"]");
    assert!(!transcript(&played_by(both.clone(), Switches), 1).contains("berserker"));
    assert_course(
        &played_by(changed(&both, "ability_limit=per-class"), Switches),
        "...floor 3, 2 takes 2, 2 berserker, 1 loses d10, 2 loses d10, cleared",
    );
}

struct Eager;

impl Strategy for Eager {
    fn character(&self, _: &View, _: Classes) -> Class {
        Class::Berserker
    }

    fn use_ability(&self, _: &View, _: Moment) -> bool {
        true
    }
}

#[test]
fn the_berserker_costs_every_pool_and_those_emptied_fall_together() {
    assert_course(
        &duel("berserker", FALLS, "abilities.berserker.loss=2"),
        "floor 1, 2 takes 2, 2 berserker, 1 loses d10, 1 loses d8, 2 loses d10, 2 loses d8, cleared",
    );
    let ruinous = duel("berserker", FALLS, "dice=1d6");
    assert_course(&ruinous, "floor 1, 2 takes 2, d6, no die, 2 loses d6, 2 out");
    assert_course(
        &played_by(ruinous, Eager),
        "floor 1, 2 takes 2, 2 berserker, 1 loses d6, 2 loses d6, 1 out, 2 out",
    );
}

#[test]
fn the_wizard_turns_the_shakiest_die_into_the_steadiest_size() {
    assert_course(
        &duel("wizard", FALLS, "dice=1d8, 1d10; collapse.beneath.d20=0"),
        "floor 1, 2 takes 2, 2 wizard, d10 to d20, d20, d8, cleared",
    );
    assert_course(&duel("wizard", FALLS, "dice=2d6"), "floor 1, 2 takes 2, d6, d6, collapse...");
}

#[test]
fn the_cleric_revives_when_short_of_dice_or_about_to_fall() {
    assert_course(
        &duel("cleric", FALLS, "dice=1d6, 1d8, 1d10; abilities.cleric.revives=12"),
        "floor 1, 2 takes 2, d6, d8, collapse, 2 loses d10, 2 loses d8, 2 cleric, revives d8, revives d10, d6...",
    );
    assert_course(
        &duel("cleric", FALLS, "dice=1d6"),
        "floor 1, 2 takes 2, d6, no die, 2 loses d6, 2 cleric, revives d6, d6, no die, 2 loses d6, 2 out",
    );
}

#[test]
fn the_barbarian_stands_two_dice_on_the_table_after_a_collapse() {
    assert_course(
        &duel("barbarian", FALLS, "dice=4d6"),
        "floor 1, 2 takes 2, d6, d6, collapse, 2 loses d6, 2 loses d6, 2 barbarian, d6, d6, cleared",
    );
}

#[test]
fn the_rogue_robs_hands_for_the_rest_of_the_challenge() {
    assert_course(
        &duel("rogue", SAFE, "dice=1d6, 1d8, 1d10; difficulties=[5]"),
        "floor 1, 2 takes 5, d6, d8, d10, 2 rogue, picks from 1, d6, picks from 1, d8, cleared",
    );
    assert_course(
        &duel("rogue", SAFE, "dice=1d6; steal_last_die=false"),
        "floor 1, 2 takes 2, d6, no die, 2 loses d6, 2 out",
    );
}

#[test]
fn the_paladin_saves_dice_once() {
    let start = "floor 1, 2 takes 2, d6, d6, collapse, 2 paladin";
    assert_course(
        &duel("paladin", FALLS, ""),
        &format!("{start}, 2 loses d10, d6, d6, collapse, 2 loses d8, 2 loses d12, d6..."),
    );
    assert_course(&duel("paladin", FALLS, "abilities.paladin.saves=12"), &format!("{start}, d6, d6..."));
}

#[test]
fn the_paladin_protects_others_by_option_but_never_as_narrator() {
    let three = "players=3; classes=[\"rogue\",\"paladin\"]; strategy.seat-3.character=[\"paladin\"]";
    let (party, start) = (duel("rogue", FALLS, three), "floor 1, 2 takes 2, d6, d6, collapse");
    assert_course(&party, &format!("{start}, 2 loses..."));
    assert_course(&changed(&party, "strategy.protect=anyone"), &format!("{start}, 3 paladin..."));
    let narrating = duel("rogue", FALLS, "classes=[\"rogue\",\"paladin\"]; strategy.protect=anyone");
    assert!(!transcript(&narrating, 1).contains("paladin"));
}
