//! What reaches a terminal, the commands that reports show, and the size of results.

use crate::scratch::{Scratch, items, says};

/// The command under each section of a document, less the program's name.
fn commands(markdown: &str) -> Vec<&str> {
    markdown.lines().filter_map(|line| line.strip_prefix("towerlab ")).collect()
}

#[cfg(unix)]
#[test]
fn each_command_shown_gives_its_sections_figures() {
    let scratch = Scratch::new();
    scratch.write("-d.toml", "extends = 'base.toml'\nlich_health = 1");
    scratch.write("cap.toml", "extends = 'base.toml'\nmeter_cap = 9");
    for length in ["-n 300", "--precision 0.7%"] {
        let first = scratch.ok(&format!("compare {length} --format markdown -- base.toml -d.toml cap.toml"));
        let sections: Vec<&str> = first.split("\n## ").filter(|it| it.contains("| Before |")).collect();
        assert_eq!(sections.len(), 2, "{first}");
        for section in sections {
            let again = scratch.ok(&commands(section)[0].replacen("compare", "compare --format markdown", 1));
            let figures: Vec<&str> =
                section.split(['|', '\n']).filter(|cell| cell.contains('±')).map(str::trim).collect();
            assert!(figures.len() > 3, "{section}");
            says(&again, &figures);
        }
    }
}

/// `script` gives the command a terminal of its own, and copies out what that is sent.
#[cfg(target_os = "linux")]
#[test]
fn no_format_sends_a_names_escapes_to_a_terminal() {
    let scratch = Scratch::new();
    scratch.write("odd.toml", "extends = 'base.toml'\nname = \"Zo\\u001b[41m\\u009b5m\\u0007e\"");
    let listed = "rules odd.toml --set 'cards.golem.name=Zo\x1b[41m\u{9b}5m\x07e'";
    let told = "replay odd.toml --character mira --set 'characters.mira.name=Zo\x1b[41m\u{9b}5m\x07e'";
    for command in ["simulate odd.toml -n 5", listed, told] {
        for format in ["table", "markdown", "csv", "json"] {
            let line = format!("'{}' {command} --format {format}", env!("CARGO_BIN_EXE_towerlab"));
            let mut script = std::process::Command::new("script");
            let output =
                script.args(["-qec", &line, "/dev/null"]).current_dir(scratch.path("")).output().unwrap();
            let shown = String::from_utf8(output.stdout).unwrap();
            assert!(output.status.success() && shown.contains("41m"), "{line}\n{shown}");
            assert!(!shown.contains("\x1b[41m") && !shown.contains(['\u{9b}', '\x07']), "{line}\n{shown:?}");
        }
    }
    assert!(
        scratch.ok("simulate odd.toml -n 5 --format csv").contains("Zo\x1b[41m"),
        "a pipe gets the name itself"
    );
}

#[test]
fn results_too_large_to_hold_are_refused_before_play() {
    let scratch = Scratch::new();
    let characters: String = (0..64).map(|number| format!("hero {number},2,2,2,5,5,3\n")).collect();
    scratch.write("many.csv", format!("name,str,dex,int,health,sanity,luck\n{characters}"));
    let sweep = "sweep ice-lich --set characters_file=many.csv --vary lich_health=1..30 --vary target=2..30 --vary carry_limit=2,3";
    scratch.refused(sweep, &["rows of results", "is 10,000,000", "--character"]);
}

#[test]
fn a_cards_value_is_the_same_whether_or_not_culprits_are_counted() {
    let scratch = Scratch::new();
    let figure = |line: &str, metric: &str, field: &str| {
        let results = scratch.json(&format!("{line} -n 500"));
        let is_wanted = |row: &&serde_json::Value| row["metric"] == metric && row["subject"] == "all";
        items(&results["results"]).iter().rfind(is_wanted).unwrap()[field].as_f64().unwrap()
    };
    let value = figure("value house-rules.toml --only troll", "card_value", "value");
    let change = figure("compare house-rules.toml --with cards.troll.copies=0", "win_rate", "diff");
    assert!(value != 0.0 && value == -change, "{value} and {change}");
}
