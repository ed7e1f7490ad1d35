//! CSV and TSV, and the rules for headers and cells that every format shares.

use proptest::prelude::*;

use super::{CARDS, CHARACTERS, found, lines, read_bytes, read_text, refused, seeded};
use crate::config::sheet::record::ExpectedTable;

#[test]
fn ordinary_files_give_the_same_records() {
    for text in [
        "name,deck,effect\nPit,room,\"a, b\"\nIce axe,item,",
        "\u{feff}name,deck,effect\r\nPit,room,\"a, b\"\r\nIce axe,item,\r\n",
        "name;deck;effect\rPit;room;a, b\rIce axe;item\r",
        "My deck, draft 2, May\n\nname\tdeck\teffect\nPit\troom\ta, b\n\t\t\nIce axe\titem\t\n",
        "sep=;\nname;deck;effect\nPit;room;a, b\nIce axe;item;\n;;\n;;",
        "Name:,Frost\n,,,\n, EFFECT ,Type,\u{a0}Name\n,\"a, b\",room,Pit\n,,item,Ice\u{a0}axe\u{a0}\n",
        "name, deck, effect\nPit, room, \"a, b\"\nIce axe, item, \n",
        "name,deck,effect\n'Pit,\"=\"\"room\"\"\",=\"a, b\"\nIce axe,item,\n",
        "name,deck,effect\nPit,room,\"a, b\"\nname,deck,effect\nIce axe,item,\n",
        "name,deck,effect\nPit,room,\"a, b\"\n\nType,Effect,Name\nitem,,Ice axe\n",
        "name,deck,effect\nPit,room,\"a, b\",\nIce axe,item,,\n",
    ] {
        let found = found(text, &CARDS);
        assert_eq!(lines(&found), ["Pit|room|a, b", "Ice axe|item|"], "{text:?}");
        assert_eq!(found.notes, [""; 0], "{text:?}");
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    let found =
        found("Title\n\nname,flavour,deck\nPit,\"Dark,\n\n\"\"deep\"\"\",room\n\n\nAxe,,item\n", &CARDS);
    assert_eq!(found.records[0].place().to_string(), "deck, row 4");
    assert_eq!(found.records[1].place_of(2).to_string(), "deck, row 7, column C (deck)");
    assert_eq!(found.records[1].place_of(0).to_string(), "deck, row 7");
    assert_eq!(found.records[1].cells[..3], [None, Some("Axe".into()), Some("item".into())]);
}

#[test]
fn nothing_is_ignored_in_silence() {
    let found = found(
        "Axe,item\nname,deck,,Art,Role,Text,Quality,Seat,Idx,Set #\nPit,room,7\n--,--\nTotal,,7\n",
        &CARDS,
    );
    let notes = [
        "deck: ignored above the header: `Axe` (row 1).",
        "deck: ignored as totals: `Total` (row 5).",
        "deck: ignored columns: `Art`, `Role`, `Text`, `Quality`, `Seat`, `Idx`, `Set #` and C (no heading). \
        Left at their defaults, for want of a column: `set`, `copies`, `roll`, `optional`, `effect` and `penalty`.",
    ];
    assert_eq!(found.notes, notes);
    assert_eq!(lines(&found), ["Pit|room"]);
}

#[test]
fn a_slip_for_a_missing_column_is_refused() {
    for (slip, name) in [
        ("pennalty", "penalty"),
        ("Penalties", "penalty"),
        ("Copy", "copies"),
        ("Qyt", "Qty"),
        ("Cout", "Count"),
        ("rol", "roll"),
        ("sets", "set"),
        ("Effect (on success)", "effect"),
    ] {
        let fix = format!("Did you mean `{name}`?");
        refused(format!("name,deck,{slip}\n"), &CARDS, &["deck, row 1, column C", slip, &fix]);
        assert!(found(format!("name,deck,{slip},{name}\n"), &CARDS).records.is_empty());
    }
    refused("nmae,deck,roll\nPit,room,\nname,deck,roll\n", &CARDS, &["row 1, column A", "`name`?"]);
}

#[test]
fn a_faulty_header_says_what_to_do() {
    refused("name,deck,Qty,copies\n", &CARDS, &["column D: `copies` means `copies`, and so does column C"]);
    refused("Card name,deck\n", &CARDS, &["no `name` column", "or rename `Card name`"]);
    refused("Pit;room\n", &CARDS, &["no header was found", "`Pit;room`", "needs `name` and `deck`"]);
    refused("\n,,\n", &CARDS, &["it is empty"]);
    refused("name,deck,roll\n", &CHARACTERS, &["looks like a table of cards, not of characters"]);
}

#[test]
fn a_partial_table_needs_only_a_key() {
    let partial = ExpectedTable { partial: true, ..CARDS };
    assert_eq!(lines(&found("id;copies\npit;0\n", &partial)), ["pit|0"]);
    refused("copies,roll\n", &partial, &["no `id` or `name` column"]);
    refused("name,str,health\n", &partial, &["a table of characters"]);
}

#[test]
fn spoilt_cells_are_refused_and_the_other_rows_kept() {
    for (cell, cause) in [
        ("#NAME?", "`health -2`"),
        ("#BEZUG!", "the error"),
        ("Err:510", "the error"),
        ("=-2 health", "a formula"),
        ("1/2/2025", "the date"),
        ("2-Jan", "the date"),
    ] {
        let text = format!("name,deck,effect,art\nPit,room,{cell},\n#1 fan,item,6-6-12,{cell}\n");
        refused(&text, &CARDS, &["deck, row 2, column C (effect)", cell, cause]);
        assert_eq!(lines(&read_text("deck", &text, &CARDS).unwrap()), ["#1 fan|item|6-6-12"]);
    }
}

#[test]
fn an_unquoted_list_is_refused_even_if_a_blank_hides_it() {
    for row in ["Pit,room,,health -2,sanity -2", "Pit,room,health -2,sanity -2,"] {
        let text = format!("name,deck,effect,penalty\n{row}\n");
        refused(text, &CARDS, &["row 2", "`sanity -2` has 5 cells, but the header has 4", "quotes"]);
    }
}

#[test]
fn an_unquoted_list_is_refused_even_if_the_next_column_could_take_it() {
    let text = |row| format!("name,deck,effect,penalty\n{row}\n");
    for row in
        ["Pit,room,health -2, sanity -2", "Pit,room,,health -2, sanity -2", "Pit,room,health -2, sanity -2,"]
    {
        refused(text(row), &CARDS, &["row 2", "one cell or two", "quotes"]);
    }
    for row in ["Pit, room, health -2, sanity -2", "Pit,room,\"health -2\", sanity -2"] {
        assert!(read_text("deck", &text(row), &CARDS).is_ok(), "{row}");
    }
}

#[test]
fn an_unclosed_quote_is_refused_where_it_opens() {
    for rest in ["", "\nAxe,item,\n", "\nAxe,item,\"Sharp\"\nRope,item,\n"] {
        let text = format!("name,deck,art\nPit,room,\"Dark{rest}");
        refused(text, &CARDS, &["row 2, column C", "`\"Dark` is never closed"]);
    }
}

#[test]
fn limits_are_named() {
    let rows = |count| format!("name,deck\n{}", "Pit,room\n".repeat(count));
    assert_eq!(found(rows(50), &CARDS).records.len(), 50);
    refused(rows(51), &CARDS, &["row 52", "more than 50 rows"]);
    refused(format!("name,deck\n{}x", ",".repeat(20_000)), &CARDS, &["row 2", "more than 16,384 cells"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_written_reads_back(
        rows in prop::collection::vec(prop::array::uniform3("[a-cé][a-c ,;\t\n\"=]{0,8}[a-c\"]"), 0..6),
        separator in prop::sample::select(&b",;\t"[..]),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["name", "deck", "effect"]).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let expected: Vec<String> = rows.iter().map(|row| row.join("|")).collect();
        prop_assert_eq!(lines(&found(writer.into_inner().unwrap(), &CARDS)), expected);
    }

    #[test]
    fn no_text_panics(text in "(name|deck|sep=|2025|é|\u{feff}|[,;\t\r\n\"'=# -]){0,40}") {
        let _ = read_text("deck", &text, &CARDS);
        let _ = read_text("deck", &format!("name,deck\n{text}"), &CARDS);
    }

    #[test]
    fn no_bytes_panic(bytes in prop::collection::vec(any::<u8>(), 0..60)) {
        let _ = read_bytes("deck", &bytes, &CARDS);
    }
}
