//! XLSX and ODS. The decks and the spoilt samples were saved by LibreOffice.

use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::super::read;
use super::{CARDS, CHARACTERS, found, lines, read_bytes, refused, seeded};
use crate::config::sheet::record::ExpectedTable;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/sheets").join(name)
}

fn zipped<N: AsRef<str>, P: AsRef<[u8]>>(parts: &[(N, P)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, part) in parts {
        zip.start_file(name.as_ref(), stored).unwrap();
        zip.write_all(part.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A sample with one of its parts changed.
fn edited(name: &str, part: &str, edit: impl Fn(&str) -> String) -> Vec<u8> {
    let mut zip = ZipArchive::new(Cursor::new(std::fs::read(sample(name)).unwrap())).unwrap();
    let parts = (0..zip.len()).map(|index| {
        let mut entry = zip.by_index(index).unwrap();
        let (name, mut bytes) = (String::from_utf8(entry.name_raw().to_vec()).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        let bytes = if name == part { edit(str::from_utf8(&bytes).unwrap()).into() } else { bytes };
        (name, bytes)
    });
    zipped(&parts.collect::<Vec<_>>())
}

/// An ODS file of sheets given as `a,b\nc,d`. A row or cell that begins with `<` is taken as XML.
fn ods(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text: &str| match text.chars().next() {
        Some('<') => text.to_owned(),
        _ => format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>"),
    };
    let row = |line: &str| match line.starts_with("<table:table-row") {
        true => line.to_owned(),
        false => {
            format!("<table:table-row>{}</table:table-row>", line.split(',').map(cell).collect::<String>())
        }
    };
    let mut xml = "<office:document-content>".to_owned();
    for (name, rows) in sheets {
        let rows: String = rows.lines().map(row).collect();
        xml += &format!("<table:table table:name='{name}'>{rows}</table:table>");
    }
    zipped(&[("content.xml", xml + "</office:document-content>")])
}

#[test]
fn both_formats_give_the_same_records_and_notes() {
    for name in ["deck.xlsx", "deck.ods"] {
        let cards = found(std::fs::read(sample(name)).unwrap(), &CARDS);
        let expected = ["Pit & rope|room|2|TRUE|health -2, sanity -2", "Café|room|3|FALSE|", "Frost|lich"];
        assert_eq!(lines(&cards), expected, "{name}");
        assert_eq!(
            cards.records[1].place_of(4).to_string(),
            "deck, sheet \"Rooms\", row 6, column C (copies)"
        );
        let notes = ["deck: read \"Rooms\" and \"Doom\", and passed over \"Read me\" and \"Old\" (hidden). \
            To choose the sheets to read, write deck#SHEET, or deck#SHEET,SHEET."];
        assert_eq!(cards.notes[..1], notes, "{name}");
        assert!(cards.notes.last().unwrap().starts_with("deck: ignored columns: `Art`."), "{name}");
        assert_eq!(lines(&read(&sample(name), &CHARACTERS).unwrap()), ["Mira|3|3"], "{name}");
    }
}

#[test]
fn errors_dates_and_merges_are_refused_together() {
    for name in ["spoilt.xlsx", "spoilt.ods"] {
        let parts = [
            "3 problems",
            "row 2, column D (effect): the spreadsheet left the error `#NAME?`",
            "row 3, column C (copies): the spreadsheet turned this cell into the date or time `2025-01-02`",
            "row 5, column B (deck): this cell is merged with `event`",
        ];
        refused(std::fs::read(sample(name)).unwrap(), &CARDS, &parts);
        assert_eq!(lines(&read(&sample(name), &CARDS).unwrap()), ["First|event|1|", "Fine|item|1|"]);
    }
}

#[test]
fn a_title_merged_across_the_table_is_one_mistake() {
    let title =
        "<table:table-cell table:number-columns-spanned='3'><text:p>TRAPS</text:p></table:table-cell>";
    let workbook = ods(&[("Cards", &format!("name,deck,copies\n{title}\nPit,room,1"))]);
    refused(workbook, &CARDS, &["row 2: `TRAPS` is merged across the row"]);
}

#[test]
fn a_heading_merged_over_two_filled_columns_is_noted() {
    let effect =
        "<table:table-cell table:number-columns-spanned='2'><text:p>effect</text:p></table:table-cell>";
    let rows = format!("name,{effect}\nPit,item,lore");
    assert!(
        found(ods(&[("Rooms", &rows)]), &CARDS).notes[0]
            .starts_with("deck: ignored columns: C (no heading).")
    );
}

#[test]
fn a_hidden_row_is_read_and_noted() {
    let hidden = "<table:table-row table:visibility='collapse'><table:table-cell><text:p>Cut</text:p>\
        </table:table-cell></table:table-row>";
    let found = found(ods(&[("Rooms", &format!("name\nPit\n{hidden}"))]), &CARDS);
    assert_eq!(lines(&found), ["Pit|room", "Cut|room"]);
    assert_eq!(found.notes, ["deck: hidden, but read: `Cut` (row 3). Delete any row that should not count."]);
}

#[test]
fn a_formula_without_a_result_is_refused() {
    let xlsx = edited("deck.xlsx", "xl/worksheets/sheet2.xml", |xml| xml.replace("</f><v>3</v>", "</f>"));
    let ods = ods(&[("Rooms", "name,copies\nPit,<table:table-cell table:formula='of:=0.1*30'/>")]);
    for bytes in [xlsx, ods] {
        refused(bytes, &CARDS, &["(copies): the formula `=0.1*30` has no stored result"]);
    }
}

#[test]
fn a_sheet_may_be_named_after_its_deck() {
    let rows = "name,deck\nA,\nB,lore";
    let sheets =
        [("room cards", rows), ("The Event deck", "name\nC"), ("STAIRS", "name\nD"), ("Lich art", "name\nE")];
    assert_eq!(lines(&found(ods(&sheets), &CARDS)), ["A|room", "B|lore", "C|event", "D|stairs"]);
}

#[test]
fn a_sheet_that_seems_to_be_the_table_is_never_skipped_in_silence() {
    let good = ("Cards", "name,deck\nPit,room");
    refused(ods(&[good, ("Events", "Storm,1")]), &CARDS, &["sheet \"Events\", row 1: no header"]);
    for header in ["name,roll,effect", "name,dcek"] {
        assert!(found(ods(&[good, ("Doom", header)]), &CARDS).notes[0].contains("passed over \"Doom\""));
    }
    refused(ods(&[("A", "x"), ("B", "y")]), &CARDS, &["no sheet of cards was found among \"A\" and \"B\""]);
    let hidden = edited("deck.xlsx", "xl/workbook.xml", |xml| xml.replace("\"Old\"", "\"Items\""));
    assert!(found(hidden, &CARDS).notes[0].contains("and \"Items\" (hidden)"));
}

#[test]
fn partial_tables_that_share_a_workbook_are_told_apart() {
    let bytes = ods(&[("A", "id,copies\npit,0"), ("B", "id,health\nmira,4"), ("C", "name\nAnn")]);
    assert_eq!(lines(&found(&bytes, &ExpectedTable { partial: true, ..CARDS })), ["pit|0"]);
    assert_eq!(lines(&found(&bytes, &ExpectedTable { partial: true, ..CHARACTERS })), ["mira|4"]);
}

#[test]
fn distant_and_repeated_cells_take_no_room() {
    let stray = "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row></sheetData>";
    let xlsx = edited("deck.xlsx", "xl/worksheets/sheet2.xml", |xml| xml.replace("</sheetData>", stray));
    assert!(found(xlsx, &CARDS).notes.concat().contains("XFD (no heading)"));
    let repeated = |text| {
        let cell = format!("<table:table-cell table:number-columns-repeated='16384'><text:p>{text}</text:p>");
        let row = format!("<table:table-row table:number-rows-repeated='1000000'>{cell}</table:table-cell>");
        ods(&[("Rooms", &format!("name\n{row}</table:table-row>\nPit"))])
    };
    assert!(found(repeated(""), &CARDS).records[0].place().to_string().ends_with("row 1000002"));
    refused(repeated("x"), &CARDS, &["more than 10,000,000 cells"]);
}

#[test]
fn other_formats_are_named() {
    let mut locked = b"\xd0\xcf\x11\xe0".to_vec();
    locked.extend("EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes));
    refused(locked, &CARDS, &["password"]);
    refused(zipped(&[("content.xml", b"\xff\x93")]), &CARDS, &["locked", "password"]);
    refused(b"\xd0\xcf\x11\xe0", &CARDS, &["(.xls)", "save it as XLSX"]);
    refused("%PDF-1.7", &CARDS, &["a PDF"]);
    refused("<!DOCTYPE html>", &CARDS, &["a web page"]);
    refused(zipped(&[("Index/Document.iwa", "")]), &CARDS, &["Numbers", "export"]);
    refused(zipped(&[("cards.csv", "")]), &CARDS, &["Unzip it"]);
    refused(&std::fs::read(sample("deck.xlsx")).unwrap()[..3000], &CARDS, &["cut short"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

    #[test]
    fn no_damage_panics(at in any::<prop::sample::Index>(), scrap in "[0-9]{1,12}|[A-Z]{1,9}|[<>&\"/:-]") {
        for (name, part) in [("spoilt.xlsx", "xl/worksheets/sheet1.xml"), ("spoilt.ods", "content.xml")] {
            let bytes = edited(name, part, |xml| {
                let values: Vec<usize> = xml.match_indices("=\"").map(|(start, _)| start + 2).collect();
                let (before, after) = xml.split_at(*at.get(&values));
                format!("{before}{scrap}{after}")
            });
            let _ = read_bytes("deck", &bytes, &CARDS);
        }
    }
}
