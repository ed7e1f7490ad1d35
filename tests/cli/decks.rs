//! From `init` to a verdict on a home-made expansion.

use serde_json::json;

use crate::scratch::{Scratch, each, items, rows, says};

#[test]
fn what_init_writes_plays_as_the_built_in_game_and_is_never_overwritten() {
    let scratch = Scratch::new();
    for game in ["ice-lich", "tower-fall"] {
        scratch.ok(&format!("init {game} my-{game}"));
        let results = scratch.json(&format!("compare {game} my-{game}/rules.toml -n 100"));
        assert!(items(&results["results"]).iter().all(|row| row["baseline"].is_null() || row["diff"] == 0.0));
        assert_eq!(results["rules"][0]["assumed"], results["rules"][1]["assumed"]);
        assert!(!scratch.read(&format!("my-{game}/rules.toml")).contains("-\n"), "a word is broken");
        scratch.write(&format!("my-{game}/rules.toml"), "mine");
        scratch.refused(&format!("init {game} my-{game}"), &["never overwrites"]);
        assert_eq!(scratch.read(&format!("my-{game}/rules.toml")), "mine");
    }
}

#[test]
fn a_changed_cell_is_no_longer_assumed() {
    let scratch = Scratch::new();
    scratch.ok("init ice-lich deck");
    scratch
        .write("deck/characters.csv", scratch.read("deck/characters.csv").replace("Ra,core,1", "Ra,core,2"));
    assert_eq!(scratch.setting("deck/rules.toml", "characters.khati.str"), (json!(2), "yours".to_owned()));
    assert_eq!(scratch.setting("deck/rules.toml", "characters.khati.dex"), (json!(2), "assumed".to_owned()));
}

#[test]
fn a_comparison_names_the_rows_that_differ_and_blames_no_untouched_strategy() {
    let scratch = Scratch::new();
    scratch.ok("init ice-lich deck");
    scratch.write(
        "deck/characters.csv",
        scratch.read("deck/characters.csv").replace("Ra,core,1,2,3", "Ra,core,2,1,2"),
    );
    scratch.write("deck/cards.csv", scratch.read("deck/cards.csv").replace("golem,Golem", "giant,Giant"));
    let output = scratch.ok("compare ice-lich deck/rules.toml -n 100");
    says(&output, &["3 rows: giant (new), golem (gone), khati (str, dex, int).", "My rules rests on 159"]);
    assert!(!output.contains("in place of"), "{output}");
}

#[test]
fn a_card_that_would_not_be_played_as_meant_gets_a_note() {
    let scratch = Scratch::new();
    scratch.ok("init ice-lich deck");
    assert_eq!(scratch.run("rules deck/rules.toml").err, "");
    scratch.write(
        "deck/cards.csv",
        scratch.read("deck/cards.csv").replace("Golem,event,core", "Golem,event,cor"),
    );
    says(&scratch.run("rules deck/rules.toml").err, &["`golem` is in the set `cor`, which is not played"]);
    assert_eq!(scratch.run("compare deck/rules.toml --with expansions=cor -n 10").err, "");

    scratch.write("new.csv", "name,deck,roll,penalty\nGolem,event,int,sanity -3\nWyrm,event,str,health -1\n");
    says(&scratch.run("rules ice-lich --set add_cards=new.csv").err, &["changes the card `golem`"]);
}

#[test]
fn ids_survive_a_spreadsheet_that_takes_the_byte_order_mark_for_letters() {
    let scratch = Scratch::new();
    scratch.write("characters.csv", format!("ï»¿{}", scratch.read("characters.csv")));
    assert_eq!(scratch.setting("house-rules.toml", "characters.ada.name").0, "Ada the Bold");
    assert_eq!(scratch.run("rules house-rules.toml").err, "");
}

#[test]
fn faults_in_cells_and_between_cells_come_at_once() {
    let scratch = Scratch::new();
    scratch.write("new.csv", "name,deck,roll,penalty\nOgre,rom,str,\nTrap,room,,health -1\nBolt,lich,,\n");
    for key in ["add_cards", "cards_file"] {
        let parts = ["3 problems", "Did you mean `room`?", "no roll to fail", "`bolt` has no roll"];
        scratch.refused(&format!("rules ice-lich --set {key}=new.csv"), &parts);
    }
    // The Golem's roll is in the table beneath.
    scratch.write("new.csv", "name,deck,penalty\nOgre,rom,\nGolem,room,health -2\n");
    assert!(!scratch.refused("rules ice-lich --set add_cards=new.csv", &["`room`"]).contains("golem"));
}

#[test]
fn an_expansion_is_ranked_and_its_worst_card_named() {
    let (scratch, rules) = (Scratch::new(), "ice-lich --set add_cards=frost.csv --character eriulf");
    says(&scratch.run(&format!("rules {rules}")).err, &["the set `frost`", "`expansions`"]);
    says(&scratch.run(&format!("value {rules} --only stats -n 10")).err, &["the set `frost`"]);
    for playing_it in [format!("value {rules} --only frost"), format!("sweep {rules} --vary expansions")] {
        assert!(!scratch.run(&format!("{playing_it} -n 10")).err.contains("not played"), "{playing_it}");
    }
    let sets = scratch.json(&format!("value {rules} --only expansions -n 10"));
    let sets = json!(rows(&sets, "expansion_value", "all"));
    assert_eq!(each(&sets, "detail"), ["doom", "stairs", "ancient-dead", "frost"]);
    says(&scratch.ok(&format!("value {rules} --only frost -n 5000")), &["lowest for Frost Giant"]);
}

#[test]
fn a_sets_value_rests_on_its_own_stand_ins_too() {
    let scratch = Scratch::new();
    let count = |line| items(&scratch.json(line)["rules"][0]["assumed"]).len();
    let played = count("simulate ice-lich --set expansions=doom -n 1");
    assert_eq!(count("value ice-lich --only doom -n 1"), played);
    assert!(count("value ice-lich --only stats -n 1") < played);
}

#[test]
fn a_players_name_is_one_name_however_it_is_typed() {
    let scratch = Scratch::new();
    let clean = scratch.ok("calibrate stacking-log.csv");
    let log = scratch.read("stacking-log.csv");
    let (head, tail) = log.split_at(log.rfind("Ann").unwrap());
    scratch.write("stacking-log.csv", format!("{head}{}", tail.replace("Ann", "ANN.")));
    assert_eq!(scratch.ok("calibrate stacking-log.csv"), clean);
}
