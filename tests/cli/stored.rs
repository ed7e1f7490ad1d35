//! What users have stored keeps working: their files open whole, and their scripts find the same commands,
//! flags, columns and fields. The samples are made up. Add to them, but never edit one.

use std::path::Path;

use serde_json::{Value, json};

use crate::scratch::{Scratch, each, items, rows, says};

/// The command that wrote `results.csv` and `results.json`.
const STORED_SWEEP: &str = "sweep house-rules.toml --vary lich_health=6 --character ada -n 200";

#[track_caller]
fn assert_holds(rules: &str, expected: Value) {
    let listing = Scratch::new().json(&format!("rules {rules}"));
    for (key, value) in expected.as_object().unwrap() {
        let found = items(&listing["keys"]).iter().find(|it| it["key"] == **key);
        assert_eq!(found.map(|it| &it["value"]), Some(value), "{key}");
    }
}

#[test]
fn a_house_rule_file_opens_whole() {
    assert_eq!(Scratch::new().run("rules house-rules.toml").err, "");
    assert_holds(
        "house-rules.toml",
        json!({
            "floors": 2, "rooms_per_floor": 2, "lich_health": 7, "expansions": ["frost"],
            "characters.ada.str": 3, "characters.zoe.name": "Zoë", "characters.zoe.sanity": 5,
            "cards.troll.penalty": "health -2", "cards.troll.roll": "str or dex",
            "cards.troll.target": 10, "cards.troll.copies": 2, "cards.well.optional": true,
            "cards.well.effect": "1-3: health +2; 4-6: sanity -1", "cards.ledge.penalty": "lose item",
            "cards.rune.effect": "lich -1", "cards.stare.penalty": "health -1, sanity -2",
            "cards.frost-giant.set": "frost", "cards.fur-cloak.deck": "item",
            "strategy.keep_luck": 2, "strategy.margin": 3, "strategy.shortcuts": false,
        }),
    );
}

#[test]
fn strategies_and_a_tuned_file_open_whole() {
    assert_holds("ice-lich --strategy careful.toml", json!({"strategy.margin": 3, "strategy.keep_luck": 6}));
    assert_holds(
        "tower-fall --strategy seats.toml",
        json!({"strategy.ability_risk": 0.5, "strategy.seat-2.challenge": "hardest", "strategy.seat-3.steal": "richest"}),
    );
    assert_holds("tuned.toml", json!({"lich_health": 8}));
}

#[test]
fn a_script_plays_as_the_options_that_it_restates() {
    let scratch = Scratch::new();
    let diffs = |baseline| {
        let results =
            scratch.json(&format!("compare base.toml --set {baseline} --with strategy=thrifty.rhai -n 100"));
        items(&results["results"]).iter().filter_map(|row| row["diff"].as_f64()).any(|diff| diff != 0.0)
    };
    assert!(!diffs("strategy=steady") && diffs("strategy.reroll=false"));
}

#[test]
fn tables_are_the_same_as_csv_xlsx_and_ods() {
    let scratch = Scratch::new();
    let listing = |cards, characters| {
        scratch.json(&format!("rules base.toml --set cards_file={cards} --set characters_file={characters}"))
    };
    let plain = listing("cards.csv", "characters.csv");
    assert_eq!(each(&plain["keys"], "key").iter().filter(|key| key.ends_with(".name")).count(), 11 + 2);
    assert_eq!(listing("deck.xlsx", "deck.xlsx"), plain);
    assert_eq!(listing("deck.ods", "deck.ods"), plain);
}

#[test]
fn a_stacking_log_opens_whole() {
    says(&Scratch::new().ok("calibrate stacking-log.csv"), &["18 collapses in 24 towers", "Ann", "Bo"]);
}

/// A folder that holds some of the files that were stored with release 3e526f9.
fn with_later_samples(names: &[&str]) -> Scratch {
    let (scratch, folder) = (Scratch::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples"));
    for name in names {
        scratch.write(name, std::fs::read(folder.join("stored-3e526f9").join(name)).unwrap());
    }
    scratch
}

/// Asserts that rules give the very figures that the run in `saved` holds.
#[track_caller]
fn assert_plays_as_saved(scratch: &Scratch, rules: &str, saved: &str) {
    let old: Value = serde_json::from_str(&scratch.read(saved)).unwrap();
    let only = if old["rules"][0]["game"] == "ice-lich" { "--character khati" } else { "" };
    let new = scratch.json(&format!("simulate {rules} {only} -n 200"));
    let figures = |run: &Value| -> Vec<String> {
        let metrics = ["win_rate", "survival", "rule_use", "counter"];
        let kept = items(&run["results"]).iter().filter(|row| metrics.iter().any(|it| row["metric"] == *it));
        kept.map(|row| ["metric", "subject", "detail", "value"].map(|it| row[it].to_string()).join(" "))
            .collect()
    };
    assert!(figures(&old).len() > 5);
    assert_eq!(figures(&new), figures(&old), "{rules}");
    assert_eq!(new["rules"][0]["strategy"], old["rules"][0]["strategy"], "{rules}");
}

#[test]
fn own_rules_open_whole() {
    let scratch = with_later_samples(&["own-rules.toml", "own-rules.csv", "own-rules.json"]);
    assert_plays_as_saved(&scratch, "own-rules.toml --strategy steady", "own-rules.json");
    let scratch = with_later_samples(&["own-class.toml", "seats.json"]);
    let rules = "own-class.toml --strategy steady --set floors=4 --set strategy.seat-2=bold";
    assert_plays_as_saved(&scratch, rules, "seats.json");
}

#[test]
fn a_run_that_holds_its_files_plays_as_it_did_and_again_once_it_is_saved_anew() {
    for name in ["own-rules", "order", "ticks", "either-roll", "seats", "strategy-file"] {
        let saved = format!("{name}.json");
        let scratch = with_later_samples(&[&saved]);
        assert_plays_as_saved(&scratch, &saved, &saved);
        scratch.write("again.json", scratch.ok(&format!("simulate {saved} -n 1 --format json")));
        assert_plays_as_saved(&scratch, "again.json", &saved);
    }
}

#[test]
fn playtest_logs_open_whole() {
    for (game, subject, means) in [
        ("ice-lich", "all", [0.25, 0.5, 0.25, 4.0, 43.0 / 3.0]),
        ("tower-fall", "party", [2.0 / 3.0, 2.0, 26.0 / 3.0, 43.0 / 3.0, 47.5]),
    ] {
        let log = format!("{game}-log.csv");
        let command = format!("playtests {game} {log} --strategy steady --try steady -n 100");
        let results = with_later_samples(&[&log]).json(&command);
        let observed = rows(&results, "observed", subject);
        assert_eq!(observed.len(), means.len());
        for (row, mean) in observed.iter().zip(means) {
            assert!((row["value"].as_f64().unwrap() - mean).abs() < 1e-9, "{row}");
        }
    }
}

/// Whether `new` has every field of `old`, each of the same type.
fn has_shape(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| has_shape(new, old)))
        }
        _ => std::mem::discriminant(new) == std::mem::discriminant(old),
    }
}

#[test]
fn json_keeps_its_fields_and_rows() {
    let scratch = Scratch::new();
    let (old, new): (Value, _) =
        (serde_json::from_str(&scratch.read("results.json")).unwrap(), scratch.json(STORED_SWEEP));
    assert!(has_shape(&new, &old) && new["schema"] == old["schema"]);
    for (new, old) in items(&new["rules"]).iter().zip(items(&old["rules"])) {
        for (field, value) in old.as_object().unwrap() {
            if field == "assumed" {
                // Later keys may be assumed too.
                assert!(items(value).iter().all(|key| items(&new[field]).contains(key)), "{new}");
            } else {
                assert_eq!(&new[field], value);
            }
        }
    }
    // Which cards happened to cost a game depends on the games drawn.
    for old in items(&old["results"]).iter().filter(|row| row["detail"].is_null()) {
        let name =
            ["game", "strategy", "variant", "metric", "subject", "step", "baseline", "key.lich_health"];
        let same = |row: &&Value| name.iter().all(|field| row[field] == old[field]);
        assert!(items(&new["results"]).iter().find(same).is_some_and(|row| has_shape(row, old)), "{old}");
    }
}

#[test]
fn csv_keeps_its_columns_in_order() {
    let scratch = Scratch::new();
    let (old, new) = (scratch.read("results.csv"), scratch.ok(&format!("{STORED_SWEEP} --format csv")));
    let mut columns = new.lines().next().unwrap().split(',');
    for column in old.lines().next().unwrap().split(',') {
        assert!(columns.any(|it| it == column), "{column}");
    }
}

#[test]
fn commands_keep_their_flags_and_explain_themselves() {
    let (rules, output) = ("set strategy character", "format out open");
    let playing = format!("{rules} games precision matters seed threads {output}");
    let scratch = Scratch::new();
    for (command, flags) in [
        ("report", playing.clone()),
        ("simulate", playing.clone()),
        ("compare", format!("with {playing}")),
        ("sweep", format!("vary {playing}")),
        ("value", format!("only with {playing}")),
        ("replay", format!("game find {rules} seed threads format")),
        ("rules", format!("{rules} format")),
        ("init", "help".to_owned()),
        ("solve", format!("{rules} seed threads {output}")),
        ("sensitivity", format!("with {playing}")),
        ("tune", format!("goal vary save force {playing}")),
        ("calibrate", format!("save force {output}")),
        ("completions", "help".to_owned()),
    ] {
        let help = scratch.ok(&format!("{command} --help"));
        assert!(help.lines().next().unwrap().contains('?'), "{help}");
        assert!(help.contains(&format!("\n  towerlab {command} ")), "no example in {help}");
        for flag in flags.split(' ') {
            assert!(help.split_whitespace().any(|word| word == format!("--{flag}")), "{command} --{flag}");
        }
    }
}
