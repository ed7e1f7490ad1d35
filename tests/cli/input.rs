//! Keys, values, files and folders: what is understood, and what is said when it is not.

use serde_json::json;

use crate::scratch::{Scratch, assert_unique, each, items, rows, says};

#[test]
fn slips_get_a_suggestion() {
    let scratch = Scratch::new();
    for (line, fix) in [
        ("simulate icelich", "Did you mean `ice-lich`?"),
        ("simulate ice-lich --set lich_helth=3", "Did you mean `lich_health`?"),
        ("simulate ice-lich --set keep_luck=3", "Did you mean `strategy.keep_luck`?"),
        ("simulate ice-lich --set players=3", "It is a key of tower-fall."),
        ("simulate ice-lich --set stairs=shufled", "Did you mean `shuffled-in`?"),
        ("simulate ice-lich --set floors=99", "The nearest allowed is 30."),
        ("simulate ice-lich --set expansions=dom", "Did you mean `doom`?"),
        ("simulate ice-lich --set cards.golm.copies=0", "Did you mean `golem`?"),
        ("simulate ice-lich --strategy exprt", "Did you mean `expert`?"),
        ("simulate ice-lich --character kati", "Did you mean `khati`?"),
        ("simulate tower-fall --set strategy.seat-5=bold", "raise `players`"),
        ("simulate ice-lich --matters 0.02", "write the percent sign"),
        ("simulate ice-lich --matters -1%", "from 0% to 100%"),
        ("simulate ice-lich --seed -1", "a whole number"),
        ("simulate ice-lich --threads -1", "from 1"),
        ("simulate ice-lich --open", "Add --out DIR"),
        ("compare ice-lich tower-fall", "different games cannot be compared"),
        ("compare tuned.toml", "putting `ice-lich` before this file"),
        ("value ice-lich --only golm", "Did you mean `golem`?"),
        ("value ice-lich --only expansion", "Did you mean `expansions`?"),
        ("value ice-lich --only doom,stairs", "Repeat --only"),
        ("compare ice-lich --with lich_health=8,floors=4", "separate settings with `;`"),
        ("compare ice-lich lich_health=8", "--with"),
        ("compare tower-fall collapse.base=0.01", "--with"),
        ("compare ice-lich frost.csv", "`add_cards`"),
        ("sweep tower-fall --vary floors=8-12", "8..12"),
        ("solve tower-fall", "Use `simulate`"),
        ("sweep tower-fall --vary collapse.base=0,004", "Write decimals with a point"),
        ("tune ice-lich --goal win_rate=45..55 --vary floors=1..5", "Write percent signs"),
    ] {
        scratch.refused(line, &[fix]);
    }
}

#[test]
fn every_files_problems_come_together_before_anything_is_written() {
    let scratch = Scratch::new();
    scratch.write("ideas/a.toml", "extends = 'ice-lich'\nflors = 3\ntarget = 99");
    scratch.write("ideas/b.toml", "extends = 'tower-fall'\nplayers = 1");
    scratch.refused(
        "report ideas --out page",
        &["3 problems", "a.toml, line 2", "a.toml, line 3", "b.toml, line 2"],
    );
    assert!(!scratch.path("page").exists());
}

#[test]
fn toml_forgives_what_editors_and_web_pages_add() {
    let scratch = Scratch::new();
    scratch.write("pasted.toml", "\u{feff}extends = 'Ice_Lich'\r\nLich-Health\u{a0}=\u{a0}8\r\n");
    assert_eq!(scratch.setting("pasted.toml", "lich_health"), (json!(8), "yours".to_owned()));
    scratch.write("fenced.toml", "```toml\nextends = 'ice-lich'\n```\n");
    scratch.refused("rules fenced.toml", &["fenced.toml, line 1", "Delete the lines of backticks"]);
}

#[test]
fn a_folder_gives_its_house_rules_and_not_its_strategies() {
    let scratch = Scratch::new();
    scratch.write("ideas/b.toml", "extends = 'ice-lich'\nname = 'Same'\nfloors = 1");
    scratch.write("ideas/a.toml", "extends = '../base.toml'\nname = 'Same'");
    scratch.write("ideas/c.toml", "extends = 'timid'");
    let results = scratch.json("compare ice-lich ideas -n 10");
    assert_eq!(each(&results["rules"], "variant"), ["ice-lich", "Same", "Same (2)"]);
    assert_eq!(results["rules"][1]["settings"]["lich_health"], 4);
}

#[test]
fn a_semicolon_in_quotes_is_part_of_the_value() {
    let with = r#"'cards.golem.penalty="1-3: health -2; 4-6: sanity -1"; floors=4'"#;
    let results = Scratch::new().json(&format!("compare ice-lich --with {with} -n 10"));
    let expected =
        json!({"cards.golem.penalty": "1-3: health -2; 4-6: sanity -1", "floors": 4, "strategy": "steady"});
    assert_eq!(results["rules"][1]["settings"], expected);
}

#[test]
fn every_form_of_vary_gives_its_values() {
    let scratch = Scratch::new();
    for (key, values, expected) in [
        ("floors", "=4..6", json!([4, 5, 6])),
        ("floors", "=2,4..8:2", json!([2, 4, 6, 8])),
        ("collapse.base", "=0.002..0.006:0.002", json!([0.002, 0.004, 0.006])),
        ("difficulties", "=[3,2],[1]", json!([[3, 2], [1]])),
        ("dice", r#"="2d6, 1d8",3d6"#, json!(["2d6, 1d8", "3d6"])),
        ("towers_persist", "", json!([false, true])),
        ("strategy", "=bold,loyal", json!(["bold", "loyal"])),
    ] {
        let results = scratch.json(&format!("sweep tower-fall --vary '{key}{values}' -n 2"));
        let found: Vec<_> = items(&results["rules"])[1..].iter().map(|it| &it["settings"][key]).collect();
        assert_eq!(json!(found), expected, "{key}{values}");
        assert_unique(&results);
    }
    assert_eq!(items(&scratch.json("sweep ice-lich --vary expansions -n 2")["rules"]).len(), 1 + 8);
    let starred = scratch.json("sweep house-rules.toml --vary 'characters.*.luck=1,2' -n 2");
    assert_eq!(items(&starred["rules"]).len(), 1 + 4);
}

#[test]
fn one_seat_can_play_its_own_way() {
    let line = "compare tower-fall --strategy steady --set first_narrator=random --with strategy.seat-2=bold -n 2000";
    let results = Scratch::new().json(line);
    let gain = |seat| rows(&results, "win_rate", seat)[1]["diff"].as_f64().unwrap();
    assert!(gain("seat-2") > 0.1 && gain("seat-1") < 0.03);
}

#[test]
fn odd_but_legal_rules_are_played_and_told() {
    let scratch = Scratch::new();
    let classes = "classes=rogue,barbarian,cleric,paladin,berserker,wizard,bard";
    for rules in [
        "ice-lich --character mira --set floors=0",
        "base.toml --set cards_file=cards.csv --set target=2",
        "base.toml --set target=30 --matters 0",
        "tower-fall --set players=2 --set dice=1d4",
        &format!("tower-fall --set players=7 --set {classes} --set collapse.base=0"),
    ] {
        for command in ["simulate", "compare --with floors=1", "sweep --vary floors=1", "value"] {
            let text = scratch.ok(&format!("{command} {rules} -n 1 --format markdown"));
            assert!(!text.contains("NaN") && !text.contains("inf%"), "{command} {rules}\n{text}");
        }
    }
}

#[test]
fn with_nothing_assumed_there_is_nothing_to_doubt() {
    let scratch = Scratch::new();
    let sets = "stairs=one-per-floor cards.archive.optional=no 'cards.tonic.effect=health +2' \
                characters.ada.luck=3 seconds.card=10 seconds.throw=5";
    let flags: Vec<_> = shlex::split(sets).unwrap().iter().map(|set| format!("--set '{set}'")).collect();
    for command in ["simulate", "sensitivity"] {
        says(
            &scratch.ok(&format!("{command} house-rules.toml {} -n 20", flags.join(" "))),
            &["No value is assumed."],
        );
    }
}
