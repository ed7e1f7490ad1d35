//! Users' tables: what is read from them, and what the receipt says of it. The samples are made up.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::scratch::{Scratch, items};

/// A scratch folder that also holds these folders of samples.
fn with_samples(folders: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for folder in folders {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(folder);
        for entry in samples.read_dir().unwrap().map(Result::unwrap) {
            scratch.write(&format!("{folder}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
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
