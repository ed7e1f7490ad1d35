//! The report, and the commands that it gives for reproducing each section.

use crate::scratch::{Scratch, assert_unique, items, says};

/// A section's own command, and any that its notes give.
fn commands(section: &str) -> impl Iterator<Item = &str> {
    let lines = section.lines().filter_map(|line| match line.split_once(": `towerlab ") {
        Some((_, quoted)) => quoted.split('`').next(),
        None => line.strip_prefix("towerlab "),
    });
    lines.map(str::trim)
}

#[test]
fn each_sections_commands_give_its_figures() {
    let scratch = Scratch::new();
    // The report sets these rules against the built-in game, so one character must be in both.
    scratch.write("characters.csv", scratch.read("characters.csv").replace("zoe,", "mira,"));
    let flags = "--strategy novice --character mira --matters 5% --seed 3 -n 100";
    let report = scratch.ok(&format!("report house-rules.toml {flags} --format markdown"));
    assert_unique(&serde_json::from_str(&scratch.read("reports/latest/results.json")).unwrap());
    says(&scratch.read("reports/latest/index.html"), &["Contents", "<svg"]);

    let mut figures = 0;
    for section in report.split("\n## ").skip(1).filter(|section| section.contains("Reproduce:")) {
        let own = commands(section).filter(|line| !line.starts_with("report"));
        let again: String = own.map(|line| scratch.ok(&format!("{line} --format markdown"))).collect();
        assert!(commands(section).all(|line| line.starts_with("rules") || line.contains("--matters '5%'")));
        let cells = section.lines().filter(|line| line.starts_with('|')).flat_map(|line| line.split('|'));
        for figure in cells.filter(|cell| cell.contains('±') && !again.is_empty()) {
            assert!(again.contains(figure.trim()), "no {figure} for:\n{section}\nin:\n{again}");
            figures += 1;
        }
    }
    assert!(figures > 20, "{report}");
}

#[test]
fn house_rules_are_ranked_and_a_fairer_one_is_noticed() {
    let scratch = Scratch::new();
    scratch.write("ideas/a.toml", "extends = 'tower-fall'\nname = 'Any narrator'\nfirst_narrator = 'random'");
    scratch.write("ideas/b.toml", "extends = 'tower-fall'\nname = 'Long fall'\nfloors = 14");
    let report = scratch.ok("report ideas --set players=3 -n 2500 --format markdown");
    let row = |name| report.lines().position(|line| line.starts_with(&format!("| {name}"))).unwrap();
    assert!(row("Long fall") < row("Any narrator"));
    says(report.lines().nth(row("Long fall")).unwrap(), &["floors=14", "harder"]);
    says(report.lines().nth(row("Any narrator")).unwrap(), &["seat gap narrowed"]);
}

#[test]
fn the_brief_names_problems_fixes_and_what_they_depend_on() {
    let scratch = Scratch::new();
    let report = scratch.ok("report tower-fall --quick -n 3000 --format markdown");
    let brief = &report[..report.find("Reproduce:").unwrap()];
    says(
        brief,
        &[
            "quick look",
            "leaves out the experts",
            "With 3 players",
            "| Elimination | too common",
            "only if a stolen die is kept",
        ],
    );
    let words: String = brief.split('`').step_by(2).collect();
    assert!(
        !words.contains(['_', '=']) && !words.contains("steady"),
        "a key or a strategy is named in:\n{brief}"
    );

    let tries: Vec<&str> = brief.split('`').filter_map(|it| it.strip_prefix("towerlab compare")).collect();
    assert_eq!(tries.len(), 3, "{brief}");
    for line in tries {
        assert!(!scratch.ok(&format!("compare {line} -n 3000")).contains("Needs more games"), "{line}");
    }
    says(&report, &["`--set stolen_dice=returned`", "`--set theft_kills=false`", "what we cannot tell yet"]);
    assert_eq!(report.matches(": who wins").count(), 1);
}

#[test]
fn a_report_says_who_checked_its_findings_and_lists_every_stand_in() {
    let scratch = Scratch::new();
    let report = scratch
        .ok("report ice-lich --strategy expert --character mira --set floors=1 -n 50 --format markdown");
    says(&report, &["Figures are for experts", "played by casual players"]);
    let results: serde_json::Value =
        serde_json::from_str(&scratch.read("reports/latest/results.json")).unwrap();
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
