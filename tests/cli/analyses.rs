//! Each command's answer, and the files that it saves.

use serde_json::json;

use crate::scratch::{Scratch, rows, says};

#[test]
fn compare_opens_with_its_verdict() {
    let scratch = Scratch::new();
    for (with, verdict) in [
        ("lich_health=8 -n 2000", "Harder: "),
        ("lich_health=4 -n 2000", "Easier: "),
        ("lich_health=6 -n 20", "Too small to notice: "),
        ("lich_health=7 -n 2000 --matters 20%", "Too small to notice: "),
        ("lich_health=7 -n 2", "Needs more games: "),
    ] {
        let summary = scratch.ok(&format!("compare ice-lich --with {with}"));
        assert!(summary.starts_with(verdict), "{with}\n{summary}");
    }
    let fairer = scratch.ok("compare ice-lich --with characters.khati.health=5 -n 2000");
    says(&fairer, &["The gap by character narrowed from", "is now best off"]);
}

#[test]
fn a_handful_of_games_is_called_rough() {
    let scratch = Scratch::new();
    assert!(scratch.ok("simulate base.toml -n 1").contains("rough"));
    assert!(!scratch.ok("simulate base.toml -n 1000").contains("rough"));
}

#[test]
fn a_sweep_marks_the_rules_as_they_stand_and_names_no_wrong_player() {
    let scratch = Scratch::new();
    let summary = scratch.ok("sweep tower-fall --vary floors=9..11 -n 500");
    let marked: Vec<_> = summary.lines().filter(|line| line.ends_with("as it stands")).collect();
    assert!(matches!(marked[..], [line] if line.trim_start().starts_with("10 ")), "{summary}");
    scratch.ok("sweep house-rules.toml --vary strategy=novice,timid -n 10 --out page");
    says(&scratch.read("page/ice-lich-sweep.svg"), &["Played by each strategy shown"]);
}

#[test]
fn precision_is_reached_by_every_command_that_plays() {
    let scratch = Scratch::new();
    let results = scratch.json("simulate tower-fall --set players=3 --precision 2%");
    let row = rows(&results, "survival_rate", "party")[0];
    assert!(row["high"].as_f64().unwrap() - row["low"].as_f64().unwrap() <= 0.04);
    for command in [
        "simulate",
        "compare --with floors=1",
        "sweep --vary floors=0,1",
        "value --only stats",
        "sensitivity",
        "tune --goal win_rate=1%..99% --vary floors=0,1",
    ] {
        says(
            &scratch.ok(&format!("{command} house-rules.toml --character ada --precision 5%")),
            &["precision of ±5 points"],
        );
    }
}

#[test]
fn precision_holds_for_the_metric_that_is_asked_about() {
    let line = "compare tower-fall --with floors=8 --metric win_rate:bard --precision 1%";
    let results = Scratch::new().json(line);
    let row = rows(&results, "win_rate", "bard")[1];
    assert!(row["diff_high"].as_f64().unwrap() - row["diff_low"].as_f64().unwrap() <= 0.02, "{row}");
}

#[test]
fn value_leads_with_the_part_that_a_variant_changes() {
    let line =
        "value tower-fall --only paladin --only bard --with 'abilities.paladin.saves=1; floors=3' -n 200";
    says(&Scratch::new().ok(line), &["floors=3, Paladin's value to its player goes from"]);
}

#[test]
fn solve_gives_the_exact_odds() {
    let results = Scratch::new().json("solve ice-lich --character khati");
    let row = rows(&results, "fight_win_rate", "khati")[0];
    assert!((row["value"].as_f64().unwrap() - 0.775737).abs() < 1e-6);
    assert!(row["games"].is_null() && row["low"] == row["high"]);
}

#[test]
fn the_expert_beats_the_novice() {
    let summary =
        Scratch::new().ok("compare house-rules.toml --strategy novice --with strategy=expert -n 3000");
    assert!(summary.starts_with("Easier"), "{summary}");
}

#[test]
fn a_lich_that_heals_is_still_planned_for_and_a_plan_too_large_is_flagged() {
    let (scratch, compare) = (
        Scratch::new(),
        "compare ice-lich --strategy expert --set strategy.practice=0.01 --character mira -n 2000 --with",
    );
    let healing = scratch.run(&format!("{compare} 'cards.ice-blast.penalty=health -1, lich +1'"));
    assert_eq!(healing.err, "");
    says(&healing.out, &["too small to notice"]);
    let parts = ["Take care.", "too large", "some variants only, such as", "meter_cap=30"];
    says(&scratch.ok(&format!("{compare} meter_cap=30")), &parts);
}

#[test]
fn a_sweep_to_a_precision_plays_the_unchanged_rules_as_long_as_the_baseline() {
    let results =
        Scratch::new().json("sweep ice-lich --character mira --vary lich_health=6,9 --precision 1%");
    let wins = rows(&results, "win_rate", "mira");
    assert!(wins[0]["games"].as_u64() > Some(1000));
    assert_eq!((&wins[0]["games"], &wins[0]["value"]), (&wins[1]["games"], &wins[1]["value"]));
}

#[test]
fn a_sweep_tells_a_change_with_no_effect_from_no_change() {
    let output = Scratch::new().ok("sweep ice-lich --character mira --vary characters.khati.str=1,3 -n 100");
    says(&output, &["as it stands 3", "changes nothing"]);
}

#[test]
fn sensitivity_on_few_games_says_that_luck_is_in_it() {
    let output =
        Scratch::new().ok("sensitivity ice-lich --set floors=0 --character mira --with lich_health=7 -n 20");
    says(&output, &["do not settle every verdict", "widens every range"]);
}

#[test]
fn replay_shows_the_games_that_were_counted() {
    let (scratch, rules) = (Scratch::new(), "house-rules.toml --character zoe --seed 5");
    let won = |how: &str| scratch.json(&format!("replay {rules} {how}"))["moves"][0]["won"] == true;
    let wins = (1..=10).filter(|game| won(&format!("--game {game}"))).count();
    let counted = scratch.json(&format!("simulate {rules} -n 10"));
    assert_eq!(rows(&counted, "win_rate", "zoe")[0]["value"], wins as f64 / 10.0);
    assert!(won("--find win") && !won("--find loss"));
}

#[test]
fn plausible_ranges_are_charted_by_their_ends() {
    let scratch = Scratch::new();
    says(
        &scratch.ok("sensitivity house-rules.toml --with lich_health=12 -n 200 --out page"),
        &["the verdict holds up"],
    );
    let chart = scratch.read("page/ice-lich-plausible-differences.svg");
    assert!(chart.contains(" to -") && !chart.contains('±'));
}

#[test]
fn a_tuned_file_works_from_another_folder_and_is_replaced_only_by_force() {
    let scratch = Scratch::new();
    scratch.write("sent/fair.toml", "mine");
    let tune = "tune house-rules.toml --goal win_rate:all=70%..100% --vary lich_health=1..7 -n 1000 --save sent/fair.toml";
    scratch.refused(tune, &["--force"]);
    assert_eq!(scratch.read("sent/fair.toml"), "mine");
    scratch.ok(&format!("{tune} --force"));
    let mut command = scratch.as_typed("simulate fair.toml -n 2000 --format json");
    let output = command.current_dir(scratch.path("sent")).output().unwrap();
    let results = serde_json::from_slice(&output.stdout).unwrap();
    assert!(rows(&results, "win_rate", "all")[0]["value"].as_f64().unwrap() > 0.68);
    assert_eq!(results["rules"][0]["settings"]["characters.ada.str"], 3);
    assert_eq!(results["rules"][0]["strategy"], "careful + keep_luck=2");
}

#[test]
fn goals_out_of_reach_exit_with_1_and_save_nothing() {
    let scratch = Scratch::new();
    let output = scratch
        .run("tune house-rules.toml --goal win_rate=99%..100% --vary lich_health=6..8 -n 500 --save no.toml");
    assert_eq!(output.status, Some(1));
    says(&output.out, &["Nothing tried meets the goals", "lich_health 7 6"]);
    assert!(!scratch.path("no.toml").exists());
}

#[test]
fn a_change_too_near_the_edge_to_confirm_gives_way_to_a_safer_one() {
    // Aldis wins 54.7% as she stands, and 48% with one health less.
    let tune =
        "tune ice-lich --character aldis --goal win_rate=45%..55% -n 5000 --vary characters.aldis.health";
    let scratch = Scratch::new();
    says(&scratch.ok(&format!("{tune}=2..6")), &["characters.aldis.health 6 5", "too near a goal's edge"]);
    let output = scratch.run(&format!("{tune}=2,6"));
    assert_eq!(output.status, Some(1));
    says(&output.out, &["cannot confirm it", "needs more games"]);
}

#[test]
fn calibrate_saves_what_the_log_measures_and_spares_the_log() {
    let scratch = Scratch::new();
    says(
        &scratch.ok("calibrate stacking-log.csv --save hands.toml"),
        &["shakier", "18 collapses in 24 towers"],
    );
    assert_eq!(scratch.setting("hands.toml", "collapse.base").1, "yours");
    assert_eq!(scratch.setting("hands.toml", "collapse.lift"), (json!(0.5), "assumed".to_owned()));
    scratch.write("blank.csv", "dice,fell\nd6 d6,\nd6 d8,\n");
    says(&scratch.run("calibrate blank.csv").err, &["every `fell` cell is empty"]);
    scratch.refused("calibrate stacking-log.csv --save hands.toml", &["--force"]);
    scratch.refused("calibrate stacking-log.csv --save stacking-log.csv --force", &["the log itself"]);
}
