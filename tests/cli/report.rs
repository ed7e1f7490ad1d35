//! The report, and the commands that it gives for reproducing each section.

use std::collections::HashMap;

use serde_json::Value;

use crate::scratch::{Scratch, assert_unique, items, says};

fn results(scratch: &Scratch) -> Value {
    serde_json::from_str(&scratch.read("reports/latest/results.json")).unwrap()
}

/// The cells of the table row that begins with this name.
fn cells<'a>(report: &'a str, name: &str) -> Vec<&'a str> {
    let line = report.lines().find(|line| line.starts_with(&format!("| {name} |")));
    line.unwrap_or_else(|| panic!("no {name} in:\n{report}")).split('|').map(str::trim).skip(1).collect()
}

fn first_number(text: &str) -> f64 {
    text.split([' ', '\n', '%', ',', '(']).find_map(|word| word.trim_end_matches('.').parse().ok()).unwrap()
}

#[test]
fn each_sections_commands_give_its_figures() {
    let scratch = Scratch::new();
    // The report sets these rules against the built-in game, so one character must be in both.
    scratch.write("characters.csv", scratch.read("characters.csv").replace("zoe,", "mira,"));
    let flags = "--strategy novice --character mira --matters 5% --seed 3 -n 100";
    let report = scratch.ok(&format!("report house-rules.toml {flags} --format markdown"));
    assert_unique(&results(&scratch));
    says(&scratch.read("reports/latest/index.html"), &["Contents", "<svg"]);

    let mut figures = 0;
    for section in report.split("\n## ").skip(1).filter(|section| section.contains("Reproduce:")) {
        let line = section.lines().find_map(|line| line.strip_prefix("towerlab ")).unwrap();
        if line.starts_with("report") {
            continue;
        }
        let again = scratch.ok(&format!("{line} --format markdown"));
        assert!(line.contains("--matters '5%'"), "{line}");
        let rows = section.lines().filter(|line| line.starts_with('|'));
        // A part's value stands first in its row. The figure beside it is from another command.
        let columns = if line.starts_with("value") { 3 } else { usize::MAX };
        for figure in rows.flat_map(|row| row.split('|').take(columns)).filter(|cell| cell.contains('±')) {
            assert!(again.contains(figure.trim()), "no {figure} for:\n{section}\nin:\n{again}");
            figures += 1;
        }
    }
    assert!(figures > 10, "{report}");
}

#[test]
fn house_rules_are_ranked_and_a_fairer_one_is_noticed() {
    let scratch = Scratch::new();
    scratch.write("ideas/a.toml", "extends = 'tower-fall'\nname = 'Any narrator'\nfirst_narrator = 'random'");
    scratch.write("ideas/b.toml", "extends = 'tower-fall'\nname = 'Long fall'\nfloors = 14");
    let report = scratch.ok("report ideas --strategy steady --set players=3 -n 2500 --format markdown");
    let row = |name| report.lines().position(|line| line.starts_with(&format!("| {name}"))).unwrap();
    assert!(row("Long fall") < row("Any narrator"));
    says(report.lines().nth(row("Long fall")).unwrap(), &["floors=14", "harder"]);
    says(report.lines().nth(row("Any narrator")).unwrap(), &["seat gap narrowed"]);
}

#[test]
fn every_claim_of_a_brief_is_backed_by_rows() {
    let scratch = Scratch::new();
    let mut rows: Vec<HashMap<String, String>> = Vec::new();
    let [tower_fall, ice_lich] = ["tower-fall", "ice-lich"].map(|game| {
        let report = scratch.ok(&format!("report {game} --strategy steady -n 2000 --format markdown"));
        let data = scratch.read("reports/latest/results.csv");
        rows.extend(csv::Reader::from_reader(data.as_bytes()).deserialize().map(Result::unwrap));
        report
    });
    let (tower_fall, ice_lich) = (tower_fall.as_str(), ice_lich.as_str());
    let find = |variant: &str, name: &str| -> Option<f64> {
        let is_named = |row: &&HashMap<String, String>| {
            let own = ["metric", "subject", "detail"].map(|column| row[column].as_str()).join(" ");
            row["variant"] == variant && own.trim() == name
        };
        rows.iter().find(is_named).map(|row| row["value"].parse().unwrap())
    };
    let is_robust = |game, name: &str| find(game, name).unwrap() >= 0.9;

    for (brief, game, topic, name, scale) in [
        (tower_fall, "tower-fall", "Difficulty", "survival_rate party", 100.0),
        (tower_fall, "tower-fall", "Length", "minutes party", 1.0),
        (tower_fall, "tower-fall", "Class balance", "gap all win_rate", 100.0),
        (tower_fall, "tower-fall", "Turn order", "gap all win_rate:turn-*", 100.0),
        (tower_fall, "tower-fall", "Elimination", "anyone_out party", 100.0),
        (tower_fall, "tower-fall", "Waiting", "minutes_out party", 1.0),
        (ice_lich, "ice-lich", "Difficulty", "win_rate all", 100.0),
        (ice_lich, "ice-lich", "Length", "minutes all", 1.0),
        (ice_lich, "ice-lich", "Character balance", "gap all win_rate", 100.0),
        (ice_lich, "ice-lich", "Tension", "close_rate all", 100.0),
    ] {
        let row = cells(brief, topic);
        assert!((first_number(row[2]) - scale * find(game, name).unwrap()).abs() <= 0.5, "{row:?}");
        if row[3] != "-" {
            let subject = if game == "tower-fall" { "party" } else { "all" };
            let holds = format!("verdict_holds {subject} {}", topic.to_lowercase().replace(' ', "-"));
            assert_eq!(row[3].contains("depends on"), !is_robust(game, &holds), "{row:?}");
        }
        if game == "tower-fall" {
            assert!(
                (first_number(row[4]) - scale * find("players=3", name).unwrap()).abs() <= 0.5,
                "{row:?}"
            );
        }
    }

    for class in ["Rogue", "Barbarian", "Cleric", "Paladin", "Berserker", "Wizard", "Bard"] {
        let (id, ranking) =
            (class.to_lowercase(), tower_fall.split_once("that each ability adds").unwrap().1);
        let said = first_number(ranking.split_once(class).unwrap().1);
        assert!(
            (said - 100.0 * find("tower-fall", &format!("value_to_player {id}")).unwrap()).abs() <= 0.051
        );
        let is_unused =
            find("tower-fall", &format!("verdict_holds {id} hardly-used")).is_some_and(|it| it >= 0.9);
        assert_eq!(tower_fall.contains(&format!("The {class}'s ability is used in")), is_unused, "{class}");
    }

    // Khati is worst off with the stand-ins, but not in most other plausible decks.
    let brief = &ice_lich[..ice_lich.find("Reproduce:").unwrap()];
    assert!(!is_robust("ice-lich", "ranking_holds khati worst") && !brief.contains("Khati"), "{brief}");
    says(brief, &["We cannot tell yet which character", "are our stand-ins", "towerlab tune ice-lich"]);

    // A verdict that is said to rest on a reading is another under that reading.
    says(cells(tower_fall, "Elimination")[3], &["only if a stolen die is kept"]);
    assert!(find("tower-fall; stolen_dice=returned", "anyone_out party").unwrap() < 0.5);
}

#[test]
fn a_fix_keeps_its_difference_and_its_command_shows_it() {
    let scratch = Scratch::new();
    let report = scratch
        .ok("report ice-lich --strategy steady --set target=6 --character mira -n 4000 --format markdown");
    let line = report.split('`').find_map(|it| it.strip_prefix("towerlab compare")).unwrap();
    says(&scratch.ok(&format!("compare {line} -n 4000")), &["Harder: "]);
    let change = line.split('\'').nth(1).unwrap();
    let results = results(&scratch);
    let is_fixed =
        |row: &&Value| row["variant"] == change && row["metric"] == "win_rate" && row["subject"] == "all";
    let row = items(&results["results"]).iter().find(is_fixed).unwrap();
    assert!(row["diff_high"].as_f64().unwrap() < 0.0, "{row}");
    says(&report, &[&format!("That gives {:.0} for", row["value"].as_f64().unwrap() * 100.0)]);
}

#[test]
fn too_few_games_give_no_verdict() {
    let report = Scratch::new().ok("report tower-fall --strategy steady --quick -n 5 --format markdown");
    says(&report, &["Too few games to tell"]);
    assert!(!report.contains("holds up") && !report.contains("What to try"), "{report}");
}

#[test]
fn a_report_lists_the_stand_ins_of_every_set_that_it_values() {
    let scratch = Scratch::new();
    scratch.ok("report ice-lich --strategy steady --character mira --set floors=1 -n 50");
    let results = results(&scratch);
    let valued = items(&results["results"]).iter().find(|row| row["metric"] == "expansion_value").unwrap();
    let rules = items(&results["rules"]).iter().find(|it| it["variant"] == valued["variant"]).unwrap();
    for key in items(
        &scratch.json("simulate ice-lich --set expansions=doom --character mira -n 1")["rules"][0]["assumed"],
    ) {
        assert!(items(&rules["assumed"]).contains(key), "{key}");
    }
}

#[test]
fn cards_are_charted_by_deck_with_alike_ones_merged() {
    let scratch = Scratch::new();
    scratch.ok("value house-rules.toml --only cards --character ada -n 50 --out own");
    says(&scratch.read("own/ice-lich-card-value.svg"), &["Room cards", "Lich cards", "Troll ×2"]);
    scratch.ok("value ice-lich --only cards --character mira -n 5 --out page");
    says(&scratch.read("page/ice-lich-card-value.svg"), &["alike"]);
}
