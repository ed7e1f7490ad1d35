//! Answers that could mislead: stuck headlines, hidden handicaps, unchecked claims and impossible figures.

use serde_json::Value;

use crate::scratch::{Scratch, items, rows, says};

fn margin(row: &Value, field: &str) -> f64 {
    let prefix = if field == "diff" { "diff_" } else { "" };
    let [value, low, high] =
        [field, &format!("{prefix}low"), &format!("{prefix}high")].map(|it| row[it].as_f64().unwrap_or(0.0));
    (high - value).max(value - low)
}

#[test]
fn a_headline_that_is_stuck_or_hides_a_change_gives_way() {
    let scratch = Scratch::new();
    let stuck = scratch.ok("compare tower-fall --set floors=100 --with collapse.base=0.4 -n 500");
    assert!(stuck.starts_with("Harder: "), "{stuck}");
    says(&stuck, &["floors cleared goes from 14.", "is stuck"]);
    says(
        &scratch.ok("sweep tower-fall --set floors=100 --vary collapse.base=0.004,0.4 -n 500"),
        &["harder, by floors cleared"],
    );
    says(
        &scratch.ok("compare ice-lich --set lich_health=30 --set target=11 --with target=13 -n 500"),
        &["Harder: ", "survival after floor"],
    );
}

#[test]
fn a_handicap_that_is_only_dealt_at_random_meets_no_goal() {
    let line = "tune tower-fall --goal 'win_rate:seat-*=60%..70%' --vary first_narrator -n 20000";
    let output = Scratch::new().run(line);
    assert_eq!(output.status, Some(1), "{}", output.out);
    says(&output.out, &["Turn 1"]);
}

#[test]
fn a_precision_that_is_claimed_is_true_of_the_figures_shown() {
    let scratch = Scratch::new();
    let value = "value house-rules.toml --character ada --only stats --with lich_health=3 --precision 1%";
    says(&scratch.ok(value), &["precision of ±1 points was reached"]);
    for row in items(&scratch.json(value)["results"]) {
        assert!(margin(row, "value").max(margin(row, "diff")) <= 0.01, "{row}");
    }
    let tune = "tune tower-fall --goal win_rate:bard=30%..70% --vary floors=10 --precision 1%";
    says(&scratch.ok(tune), &["precision of ±1 points was reached"]);
    for row in rows(&scratch.json(tune), "win_rate", "bard") {
        assert!(margin(row, "value") <= 0.01, "{row}");
    }
}

#[test]
fn a_verdict_that_needs_more_games_has_no_mark() {
    let scratch = Scratch::new();
    scratch.write("ideas/a.toml", "extends = 'ice-lich'\nlich_health = 7");
    scratch.write("ideas/b.toml", "extends = 'ice-lich'\nlich_health = 5");
    let report = scratch.ok("report ideas -n 3 --format markdown");
    assert!(report.contains("| needs more games") && !report.contains("needs more games ("), "{report}");
}

#[test]
fn a_file_tuned_for_one_character_says_so() {
    let scratch = Scratch::new();
    let line = "tune ice-lich --character khati --goal win_rate:all=45%..60% --vary lich_health=2..8 -n 4000 --save t.toml";
    says(&scratch.ok(line), &["with only Khati"]);
    says(&scratch.read("t.toml"), &["played only khati"]);
}

#[test]
fn stalemates_are_told_of() {
    let scratch = Scratch::new();
    scratch.write("stale.csv", "name,deck,roll,target\nWall,lich,str,30\n");
    let rules = "base.toml --set cards_file=stale.csv --set floors=0 --character mira -n 20";
    for command in ["simulate", "compare --with lich_health=2", "sweep --vary lich_health=2,3"] {
        says(&scratch.ok(&format!("{command} {rules}")), &["100.0% of games end in stalemate"]);
    }
}

#[test]
fn intervals_stay_within_what_is_possible() {
    let scratch = Scratch::new();
    let results = scratch.json("simulate tower-fall -n 100");
    assert!(rows(&results, "floors_cleared", "party")[0]["high"].as_f64() <= Some(10.0));
    assert!(
        rows(&scratch.json("simulate tower-fall --set floors=1 -n 5"), "survivors", "party")[0]["high"]
            .as_f64()
            <= Some(4.0)
    );
    for row in items(&scratch.json("value house-rules.toml --only cards -n 2")["results"])
        .iter()
        .filter(|row| !row["value"].is_null())
    {
        assert!(row["low"].as_f64() >= Some(-1.0) && row["high"].as_f64() <= Some(1.0), "{row}");
    }
}

#[test]
fn notes_reach_csv_and_json() {
    let (scratch, line) =
        (Scratch::new(), "simulate house-rules.toml --strategy expert --set strategy.margin=2 -n 5");
    says(&scratch.json(line)["rules"][0]["notes"].to_string(), &["does not heed"]);
    let csv = scratch.ok(&format!("{line} --format csv"));
    assert!(csv.lines().next().unwrap().ends_with(",notes") && csv.contains("does not heed"), "{csv}");
}

#[test]
fn readings_are_set_side_by_side_and_not_blended_with_numbers() {
    let output =
        Scratch::new().ok("sensitivity tower-fall --with steal_last_die=false -n 300 --format markdown");
    let readings =
        &output[output.find("Readings of the rules").unwrap()..output.find("Check these").unwrap()];
    says(readings, &["A stolen die goes home | stolen_dice=returned", "theft_kills=false"]);
    assert!(!output[output.find("Check these").unwrap()..].contains("theft_kills"), "{output}");
}

#[test]
fn an_ability_that_costs_its_user_is_called_poor_use() {
    let output = Scratch::new().ok("value tower-fall --only berserker -n 3000");
    says(&output, &["poor use, and not a poor ability", "towerlab value tower-fall --strategy expert"]);
}
