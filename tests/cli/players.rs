//! Who plays when nobody is named, and when only some are.

use crate::scratch::{Scratch, items, says};

/// The strategy of each variant of a brief run.
fn strategies(scratch: &Scratch, line: &str) -> Vec<String> {
    let output = scratch.as_typed(&format!("{line} -n 64 --format json")).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    let results: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let describe = |rules: &serde_json::Value| {
        let is_expert = rules["exact"]["options"]["strategy.expert"] == true;
        format!("{}{}", rules["strategy"].as_str().unwrap(), if is_expert { "*" } else { "" })
    };
    items(&results["rules"]).iter().map(describe).collect()
}

#[test]
fn experts_play_unless_a_side_has_fixed_habits() {
    let scratch = Scratch::new();
    scratch.write("habits.toml", "steal = 'richest'");
    scratch.write("sloppy.toml", "mistakes = 0.1");
    scratch.write("first.rhai", "fn challenge(s) { () }");
    scratch.write("loyal-rules.toml", "extends = 'tower-fall'\nfloors = 4\nstrategy = 'steady'");
    // A star marks a table of experts.
    let cases: [(&str, &[&str]); 13] = [
        ("simulate tower-fall", &["expert*"]),
        ("simulate tower-fall --set strategy.abilities=false", &["expert + abilities=false*"]),
        ("simulate tower-fall --strategy sloppy.toml", &["sloppy*"]),
        ("simulate tower-fall --set strategy.steal=richest", &["steady + steal=richest"]),
        ("simulate tower-fall --set strategy.seat-2.steal=richest", &["steady + seat-2.steal=richest"]),
        ("simulate tower-fall --set strategy.seat-2=first.rhai", &["steady + seat-2=first.rhai"]),
        ("compare tower-fall --with floors=9", &["expert*", "expert*", "casual*", "casual*"]),
        ("compare tower-fall --with strategy.steal=richest", &["steady", "steady + steal=richest"]),
        ("compare tower-fall --with strategy=habits.toml --with floors=9", &["steady", "habits", "steady"]),
        ("compare tower-fall loyal-rules.toml", &["steady", "steady"]),
        ("compare tower-fall --with strategy=steady", &["expert*", "steady"]),
        ("compare tower-fall --strategy expert --with strategy=loyal", &["expert*", "loyal"]),
        ("sweep tower-fall --vary strategy.protect=anyone", &["steady", "steady + protect=anyone"]),
    ];
    for (line, expected) in cases {
        assert_eq!(strategies(&scratch, line), expected, "{line}");
    }
    let one_seat = "simulate tower-fall --set strategy.seat-2=bold --set strategy.practice=0.001";
    assert_eq!(strategies(&scratch, one_seat), ["expert + seat-2=bold; practice=0.001*"]);
}

#[test]
fn what_init_writes_is_played_by_experts_until_a_habit_is_switched_on() {
    let scratch = Scratch::new();
    scratch.ok("init tower-fall mine");
    assert_eq!(strategies(&scratch, "simulate mine/rules.toml"), ["mine*"]);
    scratch.write("mine/strategy.toml", scratch.read("mine/strategy.toml").replace("# steal =", "steal ="));
    assert_eq!(strategies(&scratch, "simulate mine/rules.toml"), ["mine"]);
}

#[test]
fn a_run_of_experts_says_why_it_stopped_and_what_its_margins_cover() {
    let output = Scratch::new().ok("simulate tower-fall --strategy expert --set floors=2");
    says(&output, &["Play stopped after 20,000 games", "the experts' training"]);
}
