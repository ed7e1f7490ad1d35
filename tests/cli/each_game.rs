//! `simulate --each-game`.

use std::fs::File;

use parquet::file::reader::SerializedFileReader;
use parquet::record::Field;
use serde_json::Value;

use crate::scratch::{Scratch, items, says};

/// A CSV file, by columns.
struct Games {
    header: Vec<String>,
    rows: Vec<csv::StringRecord>,
}

impl Games {
    fn read(scratch: &Scratch, name: &str) -> Self {
        let mut reader = csv::Reader::from_path(scratch.path(name)).unwrap();
        let header = reader.headers().unwrap().iter().map(str::to_owned).collect();
        Self { header, rows: reader.records().map(Result::unwrap).collect() }
    }

    fn column(&self, name: &str) -> Vec<&str> {
        let at = self.header.iter().position(|it| it == name).unwrap_or_else(|| panic!("no {name}"));
        self.rows.iter().map(|row| &row[at]).collect()
    }

    /// Of the cells that are filled, where true is 1.
    fn mean(&self, name: &str) -> f64 {
        let number = |cell: &str| cell.parse().unwrap_or_else(|_| f64::from(cell.parse::<bool>().unwrap()));
        let numbers: Vec<f64> =
            self.column(name).into_iter().filter(|it| !it.is_empty()).map(number).collect();
        numbers.iter().sum::<f64>() / numbers.len() as f64
    }

    fn share(&self, name: &str, wanted: &str) -> f64 {
        self.column(name).iter().filter(|&&cell| cell == wanted).count() as f64 / self.rows.len() as f64
    }
}

/// `key` is a row's metric, subject, and any detail and step, with spaces between.
#[track_caller]
fn assert_in_summary(summary: &Value, key: &str, mean: f64) {
    let key_of = |row: &Value| {
        let parts =
            ["metric", "subject", "detail", "step"].map(|field| row[field].to_string().replace('"', ""));
        parts.into_iter().filter(|part| part != "null").collect::<Vec<_>>().join(" ")
    };
    let row = items(&summary["results"]).iter().find(|row| key_of(row) == key);
    let value = row.unwrap_or_else(|| panic!("no {key}"))["value"].as_f64().unwrap();
    assert!((value - mean).abs() < 1e-9, "{key} is {value}, but the games give {mean}");
}

#[test]
fn tower_falls_rows_add_up_to_the_summary() {
    let scratch = Scratch::new();
    let treasure = concat!(env!("CARGO_MANIFEST_DIR"), "/rules/tower-fall/treasure.toml");
    for rules in ["tower-fall --set first_narrator=random", &format!("'{treasure}'")] {
        let summary = scratch.json(&format!("simulate {rules} -n 1100 --each-game games.csv --force"));
        let games = Games::read(&scratch, "games.csv");
        assert!(games.column("game").into_iter().eq((1..=1100).map(|game| game.to_string())));
        for name in ["survivors", "floors_cleared", "collapses", "steals", "dice_stacked", "minutes"] {
            assert_in_summary(&summary, &format!("{name} party"), games.mean(name));
        }
        for (key, name) in [
            ("escape_rate party", "escaped"),
            ("fell_by party no-die", "fell_by_no_die"),
            ("win_rate seat-2", "won_seat_2"),
            ("win_rate turn-1", "won_turn_1"),
            ("win_rate bard", "won_bard"),
            ("ability_use rogue", "used_rogue"),
        ] {
            assert_in_summary(&summary, key, games.mean(name));
        }
        assert_in_summary(&summary, "first_out party 5", games.share("first_out", "5"));
        assert_in_summary(&summary, "survival seat-3 10", games.share("out_seat_3", ""));
        for row in items(&summary["results"])
            .iter()
            .filter(|it| it["metric"] == "counter" || it["metric"] == "rule_use")
        {
            let [metric, id] = ["metric", "detail"].map(|field| row[field].as_str().unwrap());
            let name = format!("{metric}_{id}").replace('-', "_");
            assert_in_summary(&summary, &format!("{metric} party {id}"), games.mean(&name));
        }
    }
}

#[test]
fn ice_lichs_rows_add_up_to_the_summary_and_can_be_replayed() {
    let scratch = Scratch::new();
    let summary = scratch.json("simulate ice-lich --precision 1.5% --seed 4 --each-game games.csv");
    let games = Games::read(&scratch, "games.csv");
    assert_eq!(games.rows.len() as u64, 6 * summary["results"][0]["games"].as_u64().unwrap());
    for name in ["minutes", "items_found", "lore_found", "luck_spent", "cards_seen"] {
        assert_in_summary(&summary, &format!("{name} all"), games.mean(name));
    }
    for (key, mean) in [
        ("win_rate all", games.mean("won")),
        ("madness_rate all", games.share("result", "mad")),
        ("close_rate all", games.mean("close")),
        ("meter all sanity 5", games.mean("sanity_at_lich")),
        ("survival all 5", games.share("floor", "") + games.share("floor", "6")),
        ("killed_by all golem", games.share("killed_by", "golem")),
    ] {
        assert_in_summary(&summary, key, mean);
    }
    let [game, character, result] = ["game", "character", "result"].map(|name| games.column(name));
    for (ending, words) in [("won", "A win"), ("died", "dies"), ("mad", "goes mad")] {
        let row = result.iter().rposition(|&it| it == ending).unwrap();
        let replay = scratch
            .ok(&format!("replay ice-lich --seed 4 --game {} --character {}", game[row], character[row]));
        says(replay.split("\n\n").next().unwrap(), &[words]);
    }
}

#[test]
fn parquet_holds_what_csv_does_across_batches_and_on_any_threads() {
    let scratch = Scratch::new();
    // Six characters make this two batches. Nobody is killed in the second game, so one column is empty.
    for rules in [
        "ice-lich --set floors=1 -n 22003",
        "ice-lich --set target=2 --set floors=0 -n 3",
        "tower-fall -n 301",
    ] {
        scratch.ok(&format!("simulate {rules} --threads 1 --each-game games.csv --force"));
        scratch.ok(&format!("simulate {rules} --threads 3 --each-game games.parquet --force"));
        let games = Games::read(&scratch, "games.csv");
        let reader = SerializedFileReader::new(File::open(scratch.path("games.parquet")).unwrap()).unwrap();
        let mut read = 0;
        for row in reader {
            let (names, cells): (Vec<String>, Vec<Field>) = row.unwrap().into_columns().into_iter().unzip();
            let texts = cells.into_iter().map(|cell| match cell {
                Field::Null => String::new(),
                Field::Str(text) => text,
                Field::Double(number) => format!("{number:?}"),
                other => other.to_string(),
            });
            assert_eq!(names, games.header);
            assert!(texts.eq(games.rows[read].iter().map(|cell| cell.to_string())), "row {read}");
            read += 1;
        }
        assert_eq!(read, games.rows.len());
    }
}

#[test]
fn no_file_is_lost_or_left_half_written() {
    let scratch = Scratch::new();
    scratch.write("mine.csv", "mine");
    scratch.write("faulty.rhai", "fn reroll(s) { 1 / (s.luck - s.luck) }");
    let files = scratch.path("").read_dir().unwrap().count();
    let refused = |flags: &str, parts: &[&str]| scratch.refused(&format!("simulate ice-lich {flags}"), parts);
    refused("-n 9 --each-game mine.csv", &["mine.csv", "exists already", "--force"]);
    refused("-n 9 --each-game games.xlsx", &["games.xlsx", ".parquet"]);
    refused("-n 1e9 --each-game games.csv", &["6,000,000,000 rows", "limit"]);
    refused("-n 9 --each-game mine.csv --force --strategy faulty.rhai", &["faulty.rhai, line 1"]);
    assert_eq!(scratch.read("mine.csv"), "mine");
    assert_eq!(scratch.path("").read_dir().unwrap().count(), files);
    refused("-n 9 --out page --each-game page/results.csv", &["--out writes"]);
}
