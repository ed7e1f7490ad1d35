//! Users' tables: what is read from them, and what the receipt says of it. The samples are made up.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::scratch::{Scratch, items, says};

/// A scratch folder that also holds these folders of samples.
fn with_samples(folders: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for folder in folders {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(folder);
        for entry in samples.read_dir().unwrap().map(Result::unwrap) {
            scratch
                .write(&format!("{folder}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
        }
    }
    scratch
}

/// The cells of the cards in play, by key.
fn cells(scratch: &Scratch, flags: &str) -> BTreeMap<String, Value> {
    let mut cells = BTreeMap::new();
    for setting in items(&scratch.json(&format!("rules ice-lich {flags}"))["keys"]) {
        let key = setting["key"].as_str().unwrap();
        if key.starts_with("cards.") {
            cells.insert(key.to_owned(), setting["value"].clone());
        }
    }
    cells
}

/// The record holds each cell that a table fills, changes or takes out of play, but for names.
#[test]
fn tables_give_the_cards_that_the_release_gave() {
    let scratch = with_samples(&["tables", "sheets", "stored", "misread"]);
    let record: Value = serde_json::from_str(&scratch.read("tables/release-7b401fa.json")).unwrap();
    let built_in = cells(&scratch, "");
    for case in items(&record) {
        let (now, mut changed) = (cells(&scratch, case["flags"].as_str().unwrap()), BTreeMap::new());
        for key in now.keys().chain(built_in.keys()).filter(|key| !key.ends_with(".name")) {
            if now.get(key) != built_in.get(key) && now.get(key) != Some(&json!("")) {
                changed.insert(key, now.get(key));
            }
        }
        assert_eq!(json!(changed), case["cards"], "{}", case["flags"]);
    }
}

/// The receipt in a run's JSON, as one text.
fn receipt(scratch: &Scratch, table: &str) -> String {
    let results =
        scratch.json(&format!("simulate base.toml --set 'add_cards={table}' --character mira -n 1"));
    items(&results["receipt"]).iter().map(|line| line.as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_sound_table_gets_one_line_in_the_terminal_the_page_and_the_json() {
    let scratch = Scratch::new();
    let line = "frost.csv: 5 cards (2 room, 2 event, 1 item).";
    let rules = "base.toml --set add_cards=frost.csv --set expansions=frost";
    let output = scratch.run(&format!("simulate {rules} --character mira -n 1 --out page"));
    says(&output.out, &[line]);
    assert!(!output.err.contains("note"), "{}", output.err);
    says(&scratch.read("page/index.html"), &[line]);
    assert_eq!(
        serde_json::from_str::<Value>(&scratch.read("page/results.json")).unwrap()["receipt"],
        json!([line])
    );
    says(&scratch.ok(&format!("rules {rules}")), &[line]);
}

#[test]
fn the_receipt_names_what_may_have_been_misread() {
    let scratch = with_samples(&["misread"]);
    for (table, parts) in [
        (
            "heading-rows.xlsx",
            &["4 event in 7 copies", "no roll, target, effect or penalty: `Monsters` and `Weather`"][..],
        ),
        ("total-row.xlsx", &["or penalty: `Total cards`"]),
        ("hidden-row.xlsx", &["hidden, but read: `Cut idea` (row 3)"]),
        ("ditto-quotes.csv", &["3 cards", "spans lines: `Sleet` (row 3) goes on with `Fog,event,"]),
        (
            "copied-sheet.xlsx",
            &["\"Cards\" and \"Cards (2)\"", "copied-sheet.xlsx#SHEET", "add up: `Ice wyrm`, `Thin ice`"],
        ),
        ("count-header.csv", &["ignored columns: `Card count` and", "for want of a column: `set`, `copies`"]),
        ("tickboxes.ods", &["1 card (1 event in 2 copies)"]),
    ] {
        says(&receipt(&scratch, &format!("misread/{table}")), parts);
    }
    let output = scratch
        .run("simulate base.toml --set add_cards=misread/hidden-row.xlsx --character mira -n 1 --out page");
    assert_eq!((output.out + &output.err).matches("Cut idea` (row 3)").count(), 1);
    says(&scratch.read("page/index.html"), &["What was read", "hidden, but read"]);
}

#[test]
fn what_cannot_be_read_says_why() {
    let scratch = with_samples(&["misread"]);
    for (table, parts) in [
        (
            "formula-zero.xlsx",
            &["row 3, column C (copies)", "`=C2*2` has no stored result", "and save it"][..],
        ),
        ("side-sheet.xlsx", &["sheet \"Icons\"", "write misread/side-sheet.xlsx#SHEET"]),
        ("summary-sheet.xlsx", &["sheet \"Pivot Table 1\"", "write misread/summary-sheet.xlsx#SHEET"]),
        ("side-sheet.xlsx#Cards,Tokens", &["sheet \"Tokens\"", "side-sheet.xlsx#SHEET"]),
        ("side-sheet.xlsx#Crads", &["no sheet \"Crads\"", "Did you mean `Cards`?"]),
        ("side-shet.xlsx#Cards", &["side-shet.xlsx: there is no such file", "`side-sheet.xlsx`?"]),
        ("cost-header.csv", &["Did you mean `count`?"]),
        ("count-header.csv#Cards", &["only a workbook has sheets"]),
    ] {
        scratch.refused(&format!("rules ice-lich --set 'add_cards=misread/{table}'"), parts);
    }
}

#[test]
fn sheets_can_be_named_wherever_a_table_is() {
    let scratch = with_samples(&["misread"]);
    scratch.write("more.csv", "name,copies\nThin ice,1\n");
    let copies = |value: &str| {
        let flags = format!(
            "--set 'add_cards={}' --set expansions=copied-sheet",
            value.replace('@', "misread/copied-sheet.xlsx")
        );
        cells(&scratch, &flags)["cards.thin-ice.copies"].clone()
    };
    assert_eq!([copies("@"), copies("@#Cards,Cards (2)"), copies(r#"["@#Cards,Cards (2)"]"#)], [4, 4, 4]);
    assert_eq!(
        [copies("@#cards"), copies("@#Cards (2)"), copies("@#Cards,more.csv")].map(|it| it.as_i64()),
        [2, 2, 1].map(Some)
    );
    for table in ["side-sheet.xlsx", "summary-sheet.xlsx"] {
        says(
            &receipt(&scratch, &format!("misread/{table}#Cards")),
            &[&format!("{table}, sheet \"Cards\": ")],
        );
    }
    assert_eq!(
        scratch.setting("base.toml --set characters_file=deck.ods#Characters", "characters.ada.name").0,
        "Ada the Bold"
    );
    let listed = r#"base.toml --set 'cards_file=["@#Cards", "@#Cards (2)"]'"#;
    assert_eq!(
        scratch.setting(&listed.replace('@', "misread/copied-sheet.xlsx"), "cards.thin-ice.copies").0,
        4
    );
    scratch.write("v#2/a#b.csv", "name,deck,effect\nRope,item,dex +1\n");
    says(&receipt(&scratch, "v#2/a#b.csv"), &["1 card"]);
}

#[test]
fn one_mistake_in_fifty_rows_is_reported_once() {
    let scratch = Scratch::new();
    let rows: String = (0..50).map(|number| format!("Ogre {number},monster,str\n")).collect();
    scratch.write("new.csv", format!("name,deck,roll\n{rows}Imp,room,wits\n"));
    let message = scratch
        .refused("rules ice-lich --set add_cards=new.csv", &["2 problems", "49 more rows: 3, 4, 5", "wits"]);
    assert_eq!(message.matches("`monster`").count(), 1);
}

#[test]
fn a_name_is_one_card_however_its_accents_are_stored_and_both_its_ids_work() {
    let scratch = with_samples(&["misread"]);
    for (first, second, id) in
        [("composed", "decomposed", "épée-glacée"), ("decomposed", "composed", "e-pe-e-glace-e")]
    {
        for named in ["épée-glacée", "e-pe-e-glace-e"] {
            let files = format!("add_cards=misread/accents-{first}.csv,misread/accents-{second}.csv");
            let cells = cells(
                &scratch,
                &format!("--set {files} --set expansions=accents-{first} --set cards.{named}.copies=7"),
            );
            assert_eq!(cells.values().filter(|value| *value == "Épée glacée").count(), 1);
            assert_eq!(cells[&format!("cards.{id}.copies")], 7);
        }
    }
    scratch.write("both.csv", "name,deck,effect\nÉpée,item,str +1\nE\u{301}pe\u{301}e,item,str +1\n");
    says(&receipt(&scratch, "both.csv"), &["1 card (1 item in 2 copies)"]);
}

#[test]
fn a_log_gets_a_receipt_and_one_player_for_each_name() {
    let scratch = Scratch::new();
    let log = scratch.read("stacking-log.csv").replacen("Ann", "Zoe\u{308}", 3).replace("Ann", "Zoë");
    scratch.write("log.csv", log.replace("player", "player,room"));
    let output = scratch.run("calibrate log.csv --out page");
    assert_eq!(output.out.matches("clumsiness of").count(), 2);
    for text in [output.err, scratch.read("page/index.html"), scratch.read("page/results.json")] {
        says(&text, &["log.csv: read 24 rows.", "ignored columns"]);
    }
}

#[test]
fn a_backslash_in_a_path_gets_its_hint() {
    let scratch = Scratch::new();
    for (line, shown) in [
        (r#"add_cards = ["decks\new.csv"]"#, r"decks\new.csv"),
        (r#"add_cards = "decks\trap.csv""#, r"decks\trap.csv"),
        (r#"cards_file = "decks\frost.csv""#, r"decks\frost.csv"),
        (r#"strategy = "mine\bold.toml""#, r"mine\bold.toml"),
    ] {
        scratch.write("path.toml", format!("extends = 'ice-lich'\n{line}"));
        scratch.refused("rules path.toml", &[shown, r"with / in place of \"]);
    }
}

#[test]
fn one_sheet_of_a_log_can_be_fitted_and_its_workbook_is_not_saved_over() {
    let scratch = with_samples(&["sheets"]);
    says(&scratch.ok("calibrate sheets/towers.xlsx"), &["4 collapses in 5 towers"]);
    says(&scratch.ok("calibrate sheets/towers.xlsx#June --save june.toml"), &["1 collapse in 2 towers"]);
    scratch
        .refused("calibrate sheets/towers.xlsx#June --save sheets/towers.xlsx --force", &["the log itself"]);
}

#[test]
fn a_table_that_only_a_sweep_names_gets_its_receipt_too() {
    let line = "sweep base.toml --vary add_cards=frost.csv,misread/hidden-row.xlsx --character mira -n 1";
    let output = with_samples(&["misread"]).run(line);
    says(&output.out, &["frost.csv: 5 cards"]);
    says(&output.err, &["hidden, but read: `Cut idea`"]);
}

#[test]
fn a_heading_with_no_deck_is_called_a_heading() {
    let scratch = Scratch::new();
    scratch.write("deck.csv", "name,deck,roll,penalty\nMONSTERS,,,\nYeti,event,str,health -1\n");
    for key in ["cards_file", "add_cards"] {
        scratch.refused(
            &format!("rules ice-lich --set {key}=deck.csv"),
            &["deck.csv, row 2", "a heading, delete"],
        );
    }
}
