//! The toy game, through the real command line.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::process::ExitCode;

use tempfile::TempDir;

use super::Race;
use crate::cli;
use crate::cli::host::Host;
use crate::config::catalog::Catalog;
use crate::stats::estimate::Estimate;
use crate::testing::{assert_near, two_dice};

static WITH_A_THIRD_GAME: Catalog = Catalog::new(&[&Race]);

/// Runs a command, and returns the folder that it wrote.
fn towerlab(line: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut arguments: Vec<OsString> = line.split(' ').map(OsString::from).collect();
    arguments.extend(["-n".into(), "5000".into(), "--out".into(), folder.path().into()]);
    let discard = || Box::new(io::sink()) as Box<dyn Write>;
    let host = Host { catalog: &WITH_A_THIRD_GAME, arguments, raw_output: discard, styled_output: discard };
    assert_eq!(cli::main(&host), ExitCode::SUCCESS, "{line}");
    for word in ["floor", "seat", "party", "class", "abilit", "expert", "card", "lich"] {
        assert!(
            !read(&folder, "report.md")
                .to_lowercase()
                .split(|c: char| !c.is_alphabetic())
                .any(|it| it.starts_with(word)),
            "{line}: {word}"
        );
    }
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[track_caller]
fn assert_wins(folder: &TempDir, variant: &str, subject: &str, exact: f64) {
    let all: serde_json::Value = serde_json::from_str(&read(folder, "results.json")).unwrap();
    let mut rows = all["results"].as_array().unwrap().iter();
    let row = rows
        .find(|row| row["variant"] == variant && row["metric"] == "win_rate" && row["subject"] == subject)
        .unwrap();
    let [value, low, high] = ["value", "low", "high"].map(|field| row[field].as_f64().unwrap());
    assert_near(Estimate { value, low, high }, exact);
}

#[test]
fn it_is_simulated() {
    let folder = towerlab("simulate race");
    assert_wins(&folder, "race", "hare", two_dice(5));
    assert_wins(&folder, "race", "tortoise", 10.0 / 16.0);
    assert!(read(&folder, "race-win-rate-by-runner.svg").contains("Tortoise"));
}

#[test]
fn it_is_compared() {
    let folder = towerlab("compare race --with strategy=lazy");
    assert_wins(&folder, "strategy=lazy", "hare", 2.0 / 6.0);
    assert!(read(&folder, "report.md").contains("Harder: "));
}

#[test]
fn it_is_swept() {
    let folder = towerlab("sweep race --vary distance=7..9");
    for distance in 7..=9 {
        assert_wins(&folder, &format!("distance={distance}"), "hare", two_dice(distance));
    }
}

#[test]
fn it_is_served() {
    let client = crate::web::tests::Client::of(&WITH_A_THIRD_GAME);
    let form = client.json("form", &serde_json::json!({"rules": {"names": ["race"]}}));
    assert_eq!(form["keys"][0]["key"], "distance");
    let html = client.glance("race", "distance=9", 5000)["done"]["html"].to_string();
    assert!(html.contains("Harder: ") && html.contains("Tortoise"), "{html}");
}

#[test]
fn it_is_reported() {
    let folder = towerlab("report");
    assert_wins(&folder, "race", "hare", two_dice(5));
    let page = read(&folder, "index.html");
    for expected in ["The main problem is balance", "uneven", "Pace it out"] {
        assert!(page.contains(expected), "{expected}");
    }
}
