//! Cards and characters, read from tables in the standard spelling.

use std::collections::HashMap;

pub(super) const ABILITIES: [&str; 3] = ["str", "dex", "int"];
pub(super) const METERS: [&str; 3] = ["health", "sanity", "luck"];

pub(super) type TableRow = HashMap<String, String>;

pub(super) fn rows(table: &str) -> Vec<TableRow> {
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[derive(Clone, Copy, Default)]
pub(super) struct List {
    pub(super) meters: [i32; 3],
    pub(super) abilities: [i32; 3],
    pub(super) lich: i32,
    pub(super) lose_item: bool,
    pub(super) item: bool,
    pub(super) lore: bool,
    pub(super) shortcut: bool,
    pub(super) no_event: bool,
}

impl List {
    fn read(text: &str) -> Self {
        let parts: Vec<&str> = text.split(", ").collect();
        let amount = |name: &str| {
            let written = parts.iter().find_map(|part| part.strip_prefix(name));
            written.map_or(0, |amount| amount.trim().parse().unwrap())
        };
        Self {
            meters: METERS.map(amount),
            abilities: ABILITIES.map(amount),
            lich: amount("lich"),
            lose_item: parts.contains(&"lose item"),
            item: parts.contains(&"item"),
            lore: parts.contains(&"lore"),
            shortcut: parts.contains(&"shortcut"),
            no_event: parts.contains(&"no event"),
        }
    }
}

/// One list, or one for each face of a d6.
fn lists(text: &str) -> Vec<List> {
    if !text.contains(':') {
        return vec![List::read(text)];
    }
    let mut faces = vec![List::default(); 6];
    for clause in text.split("; ") {
        let (range, list) = clause.split_once(": ").unwrap();
        let (low, high) = range.split_once('-').unwrap_or((range, range));
        faces[low.parse::<usize>().unwrap() - 1..high.parse().unwrap()].fill(List::read(list));
    }
    faces
}

#[derive(Clone)]
pub(super) struct Card {
    pub(super) id: String,
    pub(super) deck: String,
    /// The abilities of which it tests the best.
    pub(super) roll: Vec<usize>,
    pub(super) target: i32,
    pub(super) optional: bool,
    pub(super) effect: Vec<List>,
    pub(super) penalty: Vec<List>,
    pub(super) stake: [i32; 3],
}

impl Card {
    pub(super) fn new(row: &TableRow, usual_target: i32) -> Self {
        let roll: Vec<usize> = (0..3).filter(|&ability| row["roll"].contains(ABILITIES[ability])).collect();
        let (effect, penalty) = (lists(&row["effect"]), lists(&row["penalty"]));
        let at_stake = if roll.is_empty() { &effect } else { &penalty };
        Self {
            id: row["id"].clone(),
            deck: row["deck"].clone(),
            target: row["target"].parse().unwrap_or(usual_target),
            optional: row["optional"] == "yes",
            stake: [0, 1, 2].map(|meter| at_stake.iter().map(|list| list.meters[meter]).min().unwrap()),
            roll,
            effect,
            penalty,
        }
    }
}

pub(super) struct Character {
    pub(super) id: String,
    pub(super) abilities: [i32; 3],
    pub(super) meters: [i32; 3],
}

impl Character {
    pub(super) fn new(row: &TableRow) -> Self {
        let stat = |name: &str| row[name].parse().unwrap();
        Self { id: row["id"].clone(), abilities: ABILITIES.map(stat), meters: METERS.map(stat) }
    }
}
