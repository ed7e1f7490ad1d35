//! Answers lead with what moved, and judge a figure by the same lines in every command.

use crate::scratch::{Scratch, rows, says};

const FAIRER: &str = "'characters.khati.health=5; characters.eriulf.health=4'";

/// Prose with its lines joined again.
fn prose(output: &str) -> String {
    output.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_comparison_opens_with_its_largest_change() {
    let compare = |with: &str| {
        prose(&Scratch::new().ok(&format!("compare ice-lich --strategy steady -n 40000 --with {with}")))
    };
    let fairer = compare(FAIRER);
    assert!(fairer.starts_with("Character balance: the gap narrows from 2"), "{fairer}");
    says(&fairer, &["The change in difficulty is too small to notice", "Hardly moved: "]);
    assert!(fairer.split_once("Hardly moved: ").unwrap().1.contains("Cotata"), "{fairer}");
    assert!(compare("lich_health=8").starts_with("Harder: "));
    assert!(compare("seconds.card=60").starts_with("Length: "));
    says(&compare(&format!("{FAIRER} --with lich_health=8")), &["moves another figure. Character balance"]);
}

#[test]
fn a_metric_takes_the_place_of_the_headline() {
    let scratch = Scratch::new();
    let compare = "compare tower-fall --strategy steady -n 3000 --with floors=6";
    let minutes = rows(&scratch.json(compare), "minutes", "party")[1]["value"].as_f64().unwrap();
    let output = prose(&scratch.ok(&format!("{compare} --metric minutes")));
    assert!(output.starts_with(&format!("Lower: {minutes:.2} for “minutes of play”, down from")), "{output}");
    says(
        &scratch.ok(&format!("{compare} --with floors=14 --metric win_rate:bard")),
        &["“win rate of Bard”", "higher"],
    );
    says(&scratch.ok(&format!("{compare} --across players=3,4 --metric minutes")), &["lower with"]);

    let sweep = "sweep tower-fall --strategy steady -n 3000 --vary floors=6,8 --metric minutes --out page";
    says(&prose(&scratch.ok(sweep)), &[&format!("runs from {minutes:.2} (floors=6)")]);
    says(&scratch.read("page/tower-fall-sweep.svg"), &["Minutes of play by floors"]);

    for (metric, expected) in
        [("minuts", "`minutes`"), ("ability_use", "ability_use:rogue"), ("survival", "survival:3")]
    {
        let refused = scratch.run(&format!("{compare} --metric {metric}"));
        assert_eq!(refused.status, Some(2));
        says(&refused.err, &["--metric", expected]);
    }
}

#[test]
fn one_gap_has_one_verdict() {
    let scratch = Scratch::new();
    // The gap is about 8 points: more than a change that matters, but inside the aim for this game.
    let rules = "ice-lich --strategy steady --set characters.khati.health=5 --set characters.eriulf.health=4 -n 100000";
    says(&scratch.ok(&format!("simulate {rules}")), &["By character: even."]);
    says(
        &scratch.ok(&format!("report {rules} --quick --format markdown")),
        &["| Character balance | even |"],
    );
}

#[test]
fn tune_shows_the_scorecard_and_names_who_loses() {
    let line = "tune ice-lich --strategy steady --character cotata --character mira --goal win_rate:cotata=20%..45% \
        --vary characters.cotata.health=1..6 -n 5000 --format markdown";
    says(&Scratch::new().ok(line), &["| Scorecard | Aim | Before | After |", "| Tension |", "is now Cotata"]);
}

#[test]
fn a_long_ranking_shows_the_ends_of_each_deck() {
    let output = Scratch::new().ok("value ice-lich --strategy steady --only cards --character mira -n 200");
    says(&output, &["Best room card", "Worst room card", "Best item card", "To see all"]);
}

#[test]
fn an_optional_rule_that_a_fixed_strategy_always_takes_is_pointed_out() {
    let scratch = Scratch::new();
    let rule = "rules.rest.when=card; rules.rest.do=sanity -1; rules.rest.optional=true";
    let compare = |more: &str| {
        prose(&scratch.ok(&format!("compare ice-lich --strategy steady -n 200 --with '{rule}{more}'")))
    };
    says(&compare(""), &["was always taken"]);
    assert!(!compare("; rules.rest.use_if=sanity > 3").contains("always taken"));
}
