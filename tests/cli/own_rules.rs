//! What a newcomer to own rules is told.

use crate::scratch::{Scratch, says};

fn rule(cells: &str) -> String {
    cells.split("; ").map(|cell| format!("--set 'rules.r.{cell}' ")).collect()
}

#[test]
fn a_mistake_gets_the_fix_that_fits_it() {
    for (game, cells, fix) in [
        ("tower-fall", "when=attempt; do=odds -50%", "Leave out the `%`"),
        ("tower-fall", "when=attempt; do=overcome; if=risk < 10% and pool > 1", "Leave out the `%`"),
        ("tower-fall", "when=attempt; do=overcome; owner=gambler", "`new_classes`"),
        ("ice-lich", "when=throw; do=target +1", "`target` can be changed only at `card`"),
    ] {
        Scratch::new().refused(&format!("simulate {game} {}", rule(cells)), &[fix]);
    }
}

#[test]
fn a_new_ability_beside_a_printed_one_gets_a_note() {
    let line = format!(
        "value tower-fall --only bard -n 10 {}",
        rule("when=attempt; do=gain 1; owner=bard; optional=yes")
    );
    says(&Scratch::new().run(&line).err, &["set `abilities.bard.enabled = false`"]);
    assert_eq!(Scratch::new().run(&format!("{line} --set abilities.bard.enabled=false")).err, "");
}

#[test]
fn one_characters_power_is_told_as_theirs() {
    let (scratch, power) = (Scratch::new(), rule("when=card; do=bonus +3; owner=khati"));
    says(
        &scratch.ok(&format!("value ice-lich --only rules -n 500 {power}")),
        &["Most for", "Khati-Amun-Ra +"],
    );
    assert_eq!(scratch.run(&format!("simulate ice-lich --character mira -n 10 {power}")).err, "");
}

#[test]
fn a_rules_text_follows_its_number() {
    let rule = rule("when=game-start; do=luck +n; text=Begin with {n} more luck.; n=2");
    says(&Scratch::new().ok(&format!("simulate base.toml {rule} -n 10")), &["Begin with 2 more luck."]);
}

#[test]
fn rules_reads_each_rule_back() {
    let wind = rule("owner=eriulf; when=card; if=health <= 2; do=health +2; limit=1 per game; optional=yes");
    says(
        &Scratch::new().ok(&format!("rules ice-lich {wind} --format csv")),
        &[
            "Once a game, when a card is turned up and health is 2 or less, Eriulf the Kind may gain 2 health.",
        ],
    );
}

#[test]
fn replay_finds_the_first_game_in_which_a_rule_fires() {
    let scratch = Scratch::new();
    for (game, cells) in [
        (
            "ice-lich",
            "when=throw; if=character == mira and low == 6 and d100 == 1; do=luck +1; text=Rare luck.",
        ),
        ("tower-fall", "when=failure; if=mine and d100 == 1; do=loss -1; text=Rare luck."),
    ] {
        let rules = format!("{game} --strategy steady {}", rule(cells));
        let moves = scratch.run(&format!("replay {rules} --find rule:r --format csv")).out;
        says(&moves, &["Rare luck."]);
        let number: u64 = moves.lines().nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
        says(&scratch.run(&format!("simulate {rules} -n {}", number - 1)).err, &["never fired"]);
        scratch.refused(&format!("replay {rules} --find rule:other"), &["no rule `other` is played"]);
    }
}
