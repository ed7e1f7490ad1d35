//! The tables that the tests read, and ways to look at the outcome.

mod text;
mod workbooks;

use proptest::test_runner::{Config, RngSeed};

use super::record::{ExpectedTable, Found, Heading};
use crate::error::Problems;

const CARD_HEADINGS: &[Heading] = &[
    Heading::new("id", &[], false),
    Heading::new("name", &[], true),
    Heading::new("deck", &["Type"], true),
    Heading::new("set", &["Expansion"], false),
    Heading::new("copies", &["Qty", "Count", "Quantity"], false),
    Heading::new("roll", &[], false),
    Heading::new("optional", &[], false),
    Heading::new("effect", &[], false),
    Heading::new("penalty", &[], false),
];

const CHARACTER_HEADINGS: &[Heading] = &[
    Heading::new("id", &[], false),
    Heading::new("name", &[], true),
    Heading::new("str", &["Strength"], true),
    Heading::new("health", &[], true),
];

const CARDS: ExpectedTable = ExpectedTable {
    name: "cards",
    headings: CARD_HEADINGS,
    by_sheet: Some(("deck", &["room", "event", "item", "lich", "lore", "stairs"])),
    others: &[("characters", CHARACTER_HEADINGS)],
    partial: false,
    max_rows: 50,
};

const CHARACTERS: ExpectedTable = ExpectedTable {
    name: "characters",
    headings: CHARACTER_HEADINGS,
    by_sheet: None,
    others: &[("cards", CARD_HEADINGS)],
    ..CARDS
};

fn seeded() -> Config {
    Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn read_bytes(label: &str, bytes: &[u8], shape: &ExpectedTable) -> Result<Found, Problems> {
    super::read_bytes(label, bytes, None, shape).map(|(_, found)| found)
}

fn read_text(label: &str, text: &str, shape: &ExpectedTable) -> Result<Found, Problems> {
    read_bytes(label, text.as_bytes(), shape)
}

/// A file that must be read without a fault.
#[track_caller]
fn found(bytes: impl AsRef<[u8]>, shape: &ExpectedTable) -> Found {
    let found = read_bytes("deck", bytes.as_ref(), shape).unwrap_or_else(|problems| panic!("{problems}"));
    assert_eq!(found.problems.clone().or(()), Ok(()));
    found
}

/// Each record's cells in the columns that its sheet has, as `Pit|room`.
fn lines(found: &Found) -> Vec<String> {
    let cells = found.records.iter().map(|record| record.cells.iter().flatten().cloned().collect::<Vec<_>>());
    cells.map(|cells| cells.join("|")).collect()
}

/// Asserts that a file is at fault, and that the message holds each of `parts`.
#[track_caller]
fn refused(bytes: impl AsRef<[u8]>, shape: &ExpectedTable, parts: &[&str]) {
    let outcome =
        read_bytes("deck", bytes.as_ref(), shape).and_then(|found| found.problems.or(found.records));
    let message = outcome.expect_err("the file is at fault").to_string();
    for part in parts {
        assert!(message.contains(part), "no {part:?} in:\n{message}");
    }
}
