//! What came of a user's table: how much it holds, and the rows that may not be meant as they were read.

use indexmap::IndexMap;

use super::{NAME, Overlay, Patch, TableLayers};
use crate::schema::tables::TableKeys;
use crate::schema::value::Value;
use crate::words::{counted, listed, quoted, some_of, thousands};

/// Rows by their names.
#[derive(Default)]
pub(super) struct DoubtfulRows {
    repeated: Vec<String>,
    /// Those that do nothing, as a heading or a total would.
    bare: Vec<String>,
}

impl DoubtfulRows {
    pub(super) fn repeated(&mut self, patch: &Patch) {
        let name = name_of(patch);
        if !self.repeated.contains(&name) {
            self.repeated.push(name);
        }
    }

    pub(super) fn new_row(&mut self, patch: &Patch, keys: &TableKeys) {
        let is_blank = |name: &str| cell(patch, keys, Some(name)).is_none_or(Value::is_blank);
        let is_in_a_deck = cell(patch, keys, keys.by_sheet).is_some() && copies(patch, keys) > 0;
        if is_in_a_deck && what_a_row_does(keys).into_iter().all(is_blank) {
            self.bare.push(name_of(patch));
        }
    }

    pub(super) fn notes(&self, source: &str, keys: &TableKeys) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.repeated.is_empty() {
            let names = some_of(&self.repeated, "and");
            notes.push(format!("{source}: repeated, so that their copies add up: {names}."));
        }
        if !self.bare.is_empty() {
            let (columns, names) = (listed(&what_a_row_does(keys), "or"), some_of(&self.bare, "and"));
            notes.push(format!(
                "{source}: read as {}, though with no {columns}: {names}. Delete any that is a heading or a total.",
                keys.name
            ));
        }
        notes
    }
}

/// The columns that may hold nothing at all.
fn what_a_row_does(keys: &TableKeys) -> Vec<&'static str> {
    keys.columns.iter().filter(|column| column.blank == Some("")).map(|column| column.key.name).collect()
}

fn cell<'a>(patch: &'a Patch, keys: &TableKeys, column: Option<&str>) -> Option<&'a Value> {
    patch.cells[keys.column(column?)?].as_ref().map(|cell| &cell.value)
}

fn copies(patch: &Patch, keys: &TableKeys) -> u64 {
    cell(patch, keys, keys.copies).and_then(Value::as_int).map_or(1, i64::unsigned_abs)
}

fn name_of(patch: &Patch) -> String {
    quoted(patch.cells[NAME].as_ref().and_then(|cell| cell.value.as_text()).unwrap_or(&patch.id))
}

/// The rows of one deck.
#[derive(Default)]
struct DeckCount {
    rows: u64,
    copies: u64,
}

impl TableLayers {
    /// `3 cards (2 room in 5 copies, 1 lich), and changes to 2 cards`.
    pub(super) fn contents(&self, file: &Overlay) -> String {
        let (keys, beneath) = (self.keys, self.ids_beneath());
        let (mut decks, mut changed) = (IndexMap::<&Value, DeckCount>::new(), 0);
        for patch in &file.patches {
            let deck = cell(patch, keys, keys.by_sheet);
            let lacks_deck = keys.by_sheet.is_some() && deck.is_none();
            if file.set.is_some() && (lacks_deck || patch.is_among(&beneath)) {
                changed += 1;
            } else if let Some(deck) = deck {
                let count = decks.entry(deck).or_default();
                count.rows += 1;
                count.copies += copies(patch, keys);
            }
        }
        let in_words = |(deck, DeckCount { rows, copies })| match copies {
            _ if copies == rows => format!("{} {deck}", thousands(rows)),
            1 => format!("{} {deck} in 1 copy", thousands(rows)),
            _ => format!("{} {deck} in {} copies", thousands(rows), thousands(copies)),
        };
        let (mut parts, new) = (Vec::new(), file.patches.len() - changed);
        if !decks.is_empty() {
            let decks: Vec<String> = decks.into_iter().map(in_words).collect();
            parts.push(format!("{} ({})", counted(new, keys.noun), decks.join(", ")));
        } else if changed == 0 || new > 0 {
            parts.push(counted(new, keys.noun));
        }
        if changed > 0 {
            parts.push(format!("changes to {}", counted(changed, keys.noun)));
        }
        parts.join(", and ")
    }
}
