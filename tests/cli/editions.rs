//! Balancing a whole edition: goals across conditions, each edit alone, pairs and parties.

use crate::scratch::{Scratch, assert_unique, items, rows, says};

#[test]
fn edits_that_cancel_are_told_apart() {
    let scratch = Scratch::new();
    let line = "compare ice-lich --with 'lich_health=7; characters.khati.health=6; characters.mira.health=4' -n 5000";
    says(
        &scratch.ok(&format!("{line} --matters 3%")),
        &["too small to notice", "--explain plays each alone"],
    );
    let summary = scratch.ok(&format!("{line} --explain --out page"));
    says(
        &summary,
        &["The 3 edits pull both ways: hardest is lich_health=7", "Khati-Amun-Ra: health=6", "Interaction"],
    );
    says(&scratch.read("page/ice-lich-edits.svg"), &["All together"]);

    let (explained, alone) = (
        scratch.json(&format!("{line} --explain")),
        scratch.json("compare ice-lich --with lich_health=7 -n 5000"),
    );
    assert_unique(&explained);
    let edit = rows(&explained, "edit_value", "all")[0];
    assert_eq!(edit["detail"], "lich_health=7");
    assert_eq!(edit["value"], rows(&alone, "win_rate", "all")[1]["diff"]);
}

#[test]
fn a_comparison_across_conditions_says_where_its_verdict_holds() {
    let scratch = Scratch::new();
    let line =
        "compare tower-fall --with floors=9 --across players=3,4 --matters 5% --metric escape_rate -n 4000";
    says(
        &scratch.ok(line),
        &["it depends: higher with `players=3`, and too small to notice with `players=4`"],
    );
    let (across, alone) =
        (scratch.json(line), scratch.json("compare tower-fall --with floors=9 --set players=3 -n 4000"));
    assert_unique(&across);
    let row = rows(&across, "escape_rate", "party")[1];
    assert!(row["key.players"] == 3 && row["diff"] == rows(&alone, "escape_rate", "party")[1]["diff"]);
    scratch.refused(
        "compare tower-fall --with players=3 --across players=3,4",
        &["--across", "override", "`players`"],
    );
    scratch.refused("compare tower-fall --with floors=9 --across player=3,4", &["--across", "`players`"]);
}

#[test]
fn options_stay_when_the_strategy_is_what_differs() {
    let line =
        "compare base.toml --with floors=1 --set strategy.keep_luck=1 --across strategy=steady,timid -n 10";
    let results = Scratch::new().json(line);
    assert_eq!(items(&results["rules"])[3]["strategy"], "timid + keep_luck=1");
}

#[test]
fn tune_saves_no_condition_and_saves_a_miss_only_when_asked() {
    let scratch = Scratch::new();
    let tune = "tune tower-fall --strategy steady --vary floors=4..12 --across players=3,4 -n 4000 --save t.toml --goal";
    let missed = scratch.run(&format!("{tune} escape_rate=60%..90%"));
    assert!(missed.status == Some(1) && !scratch.path("t.toml").exists());
    says(&missed.out, &["conflicts with", "Escape rate with players=3", "Nearest trade-offs"]);

    let nearest = scratch.run(&format!("{tune} escape_rate=60%..90% --nearest --format markdown"));
    assert_eq!(nearest.status, Some(1));
    let again = nearest.out.lines().find_map(|line| line.strip_prefix("towerlab ")).unwrap();
    assert_eq!(scratch.run(&format!("{again} --format markdown")).out, nearest.out);
    says(&scratch.read("t.toml"), &["not shown to meet"]);
    scratch.ok(&format!("{tune} escape_rate=60%..100% --force"));
    let saved = scratch.read("t.toml");
    says(&saved, &["across players=3,4", "floors = 9"]);
    assert!(!saved.contains("players ="), "{saved}");
}

#[test]
fn an_experts_ability_values_are_tuned_by_own_rules_numbers() {
    let scratch = Scratch::new();
    scratch.write(
        "monk.toml",
        "extends = 'tower-fall'\nplayers = 3\nfloors = 6\ndice = '3d6'\nnew_classes = ['monk']\n\
         [rules.gift]\nowner = 'monk'\nwhen = 'attempt'\ndo = 'gain n'\nn = 0\noptional = true\n",
    );
    let summary = scratch.ok("tune monk.toml --goal value_to_party:monk=0.15..3 --vary rules.gift.n=0,6 \
         --strategy expert --set strategy.practice=0.05 -n 1000");
    says(&summary, &["The goals are met", "rules.gift.n 0 6"]);
}

#[test]
fn every_party_is_ranked() {
    let results = Scratch::new().json("sweep tower-fall --set players=3 --vary classes -n 500");
    let rates: Vec<f64> = rows(&results, "survival_rate", "party")[1..]
        .iter()
        .map(|row| row["value"].as_f64().unwrap())
        .collect();
    assert_unique(&results);
    assert!(rates.len() == 35 && rates.is_sorted_by(|a, b| a >= b), "{rates:?}");
    Scratch::new().refused("sweep tower-fall --vary classes --vary players=3,4", &["--set players=3"]);
}

#[test]
fn pairs_are_of_classes_or_of_items() {
    let scratch = Scratch::new();
    let count = |line: &str, subject| {
        rows(&scratch.json(&format!("value {line} --pairs -n 50")), "pair_value", subject).len()
    };
    assert_eq!(count("tower-fall", "party"), 21);
    assert_eq!(count("tower-fall --only bard", "party"), 6);
    assert_eq!(count("tower-fall --only bard --only cleric --only rogue", "party"), 3);
    scratch.refused("value ice-lich --pairs --only stats", &["--pairs", "pairs are of items"]);
}
