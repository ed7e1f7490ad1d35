//! A saved run's `results.json` as rules.

use std::fs;

use serde_json::{Value, json};

use crate::scratch::{Scratch, each, items, rows, says};

const FEW_GAMES: &str = "--character ada -n 64";

fn saved(scratch: &Scratch, name: &str) -> Value {
    serde_json::from_str(&scratch.read(name)).unwrap()
}

/// A run of rules that have every kind of file, saved in `old`.
fn last_week() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("own.csv", "id,when,do\nsecond-wind,game start,luck +1\n");
    scratch.write("plans/mine.toml", "extends = '../careful.toml'\nscript = '../thrifty.rhai'");
    let files =
        "add_rules = ['own.csv']\nstrategy = 'plans/mine.toml'\ncharacters_file = 'deck.xlsx#Characters'";
    scratch.write("week.toml", format!("extends = 'house-rules.toml'\n{files}"));
    scratch.ok(&format!("simulate week.toml {FEW_GAMES} --out old"));
    scratch
}

#[test]
fn it_plays_the_same_games_when_its_files_have_gone() {
    let scratch = last_week();
    let (before, keys) = (saved(&scratch, "old/results.json"), scratch.json("rules week.toml"));
    let elsewhere = Scratch::new();
    for name in ["cards.csv", "frost.csv", "deck.xlsx", "careful.toml"] {
        fs::remove_file(elsewhere.path(name)).unwrap();
    }
    elsewhere.write("thrifty.rhai", "no longer a script");
    elsewhere.write("results.json", scratch.read("old/results.json"));
    let again = elsewhere.json(&format!("simulate results.json {FEW_GAMES}"));
    for field in ["results", "rules", "files"] {
        assert_eq!(again[field], before[field], "{field}");
    }
    assert_eq!(elsewhere.json("rules results.json"), keys);
    elsewhere.write("later.toml", "extends = 'results.json'\ncards.troll.copies = 5");
    assert_eq!(elsewhere.setting("later.toml", "cards.troll.roll").0, "str or dex");
}

#[test]
fn a_comparison_sees_what_has_changed_in_files_of_the_same_name() {
    let scratch = last_week();
    let compare = || scratch.ok(&format!("compare old/results.json week.toml {FEW_GAMES}"));
    says(&compare(), &["week (nothing), against week (old/results.json)"]);
    scratch.write("frost.csv", scratch.read("frost.csv").replace("health -3", "health -1"));
    scratch.write("own.csv", scratch.read("own.csv").replace("+1", "+2"));
    scratch.write("thrifty.rhai", scratch.read("thrifty.rhai") + "\n// Second thoughts.");
    says(&compare(), &["2 rows: frost-giant (penalty), second-wind (do).", "strategy=plans/mine.toml"]);
}

#[test]
fn one_of_several_variants_is_picked_by_name_or_number() {
    let scratch = Scratch::new();
    scratch.write("a/new.csv", "id,copies\ngolem,4\n");
    scratch
        .ok("compare base.toml --with floors=1 --with add_cards=a/new.csv --character mira -n 1 --out old");
    scratch.refused("rules old/results.json", &["holds 3 variants", "old/results.json#base", "2 `floors=1`"]);
    scratch.refused("rules old/results.json#flors=1", &["no variant", "old/results.json#floors=1"]);
    scratch.refused("rules old", &["name old/results.json"]);
    for (name, floors) in [("base", 2), ("floors=1", 1), ("2", 1)] {
        assert_eq!(scratch.setting(&format!("old/results.json#{name}"), "floors").0, floors);
    }
    assert_eq!(scratch.setting(r#"'old/results.json#add_cards=["a/new.csv"]'"#, "cards.golem.copies").0, 4);
}

#[test]
fn a_run_of_the_release_needs_its_files_and_says_so() {
    let (scratch, rules) = (Scratch::new(), "rules 'results.json#Frozen tower'");
    assert_eq!(scratch.json(rules), scratch.json("rules house-rules.toml"));
    says(&scratch.run(rules).err, &["may have changed since", "cards.csv"]);
    fs::remove_file(scratch.path("frost.csv")).unwrap();
    scratch.refused(rules, &["frost.csv: there is no such file", "only the names of its files"]);
}

#[test]
fn other_json_is_refused() {
    let scratch = Scratch::new();
    let rules = |settings: Value, files: Value| {
        let rules = json!({"game": "ice-lich", "variant": "a", "settings": settings, "files": files});
        json!({"schema": 1, "files": [], "rules": [rules]}).to_string()
    };
    for (text, cause) in [
        (scratch.read("results.json")[..500].to_owned(), "damaged"),
        (scratch.ok("rules base.toml --format json"), "not a saved run"),
        (scratch.read("results.json").replace("\"schema\":1", "\"schema\":2"), "a later version"),
        (rules(json!({"floors": null}), json!({})), "`floors` has no value"),
        (rules(json!({"floors": 99}), json!({})), "from 0 to 30"),
        (rules(json!({"cards_file": "cards.csv"}), json!({"cards_file": [3]})), "is not in it"),
    ] {
        scratch.write("odd.json", text);
        scratch.refused("rules odd.json", &["odd.json", cause]);
    }
}

#[test]
fn a_run_with_other_rules_is_kept_when_it_is_written_over() {
    let scratch = last_week();
    let run = |flags: &str| scratch.run(&format!("simulate week.toml {FEW_GAMES} {flags} --out old")).err;
    assert!(!run("--seed 2").contains("kept") && !scratch.path("old/results-1.json").exists());
    let second = scratch.read("old/results.json");
    scratch.write("frost.csv", scratch.read("frost.csv").replace("health -3", "health -1"));
    says(&run(""), &["other rules", "results-1.json"]);
    says(&run("--set floors=1"), &["results-2.json"]);
    assert_eq!(scratch.read("old/results-1.json"), second);
    assert_eq!(scratch.setting("old/results-1.json", "cards.frost-giant.penalty").0, "health -3");
}

#[test]
fn rules_that_are_tuned_from_a_saved_run_rest_on_its_files() {
    let scratch = last_week();
    fs::remove_file(scratch.path("frost.csv")).unwrap();
    scratch.ok(&format!("tune old/results.json --goal win_rate=0%..100% --vary floors=1..2 {FEW_GAMES} --save plans/tuned.toml"));
    assert_eq!(scratch.json("rules plans/tuned.toml"), scratch.json("rules old/results.json"));
}

#[test]
fn each_file_is_held_once_however_many_variants_use_it() {
    let results = Scratch::new().json(&format!("sweep house-rules.toml --vary floors=1..2 {FEW_GAMES}"));
    assert_eq!(each(&results["files"], "path"), ["careful.toml", "cards.csv", "characters.csv", "frost.csv"]);
    assert!(items(&results["rules"]).iter().all(|rules| rules["files"]["add_cards"] == json!([3])));
}

#[test]
fn a_later_default_changes_no_strategy() {
    let scratch = Scratch::new();
    let command = "simulate tower-fall --strategy bold --set strategy.seat-2=loyal -n 1";
    // As if `bold` had been the default then, and `loyal` had since been given another option.
    let mut run = scratch.json(command);
    let rules = &mut run["rules"][0];
    rules["settings"].as_object_mut().unwrap().remove("strategy");
    rules["exact"]["options"]["strategy.seat-2.ability_risk"] = json!(0.77);
    scratch.write("old.json", run.to_string());
    let again = scratch.json("simulate old.json -n 1");
    assert_eq!(again["rules"][0]["exact"]["options"], run["rules"][0]["exact"]["options"]);
    assert_eq!(again["rules"][0]["strategy"], "bold + seat-2=loyal; seat-2.ability_risk=0.77");
}

#[test]
fn a_seed_that_a_browser_would_round_is_text() {
    let scratch = Scratch::new();
    let run = |seed: u64| scratch.json(&format!("simulate base.toml --strategy steady -n 1 --seed {seed}"));
    assert_eq!(run(1 << 53)["seed"], 1_u64 << 53);
    let large = run((1 << 53) + 1);
    assert_eq!(large["seed"], "9007199254740993");
    scratch.write("large.json", large.to_string());
    scratch.ok("rules large.json");
}

#[test]
fn a_run_of_steady_is_compared_with_steady_and_stays_so() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", "description = 'It names no habit.'");
    scratch.write("base.toml", "extends = 'ice-lich'\ncharacters_file = 'characters.csv'");
    scratch.write("week.toml", "extends = 'base.toml'\nstrategy = 'mine.toml'");
    scratch.ok(&format!("simulate base.toml --strategy steady {FEW_GAMES} --out old"));
    let compared = scratch.json(&format!("compare old/results.json week.toml {FEW_GAMES}"));
    assert_eq!(rows(&compared, "win_rate", "ada")[1]["diff"], 0.0);
    scratch.write("both.json", compared.to_string());
    let again = scratch.json(&format!("simulate both.json#week {FEW_GAMES}"));
    for field in ["strategy", "exact"] {
        assert_eq!(again["rules"][0][field], compared["rules"][1][field]);
    }
}
