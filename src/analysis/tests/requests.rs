//! From JSON to an answer, as a front end goes.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::CATALOG;
use crate::analysis::answer::{Findings, answer};
use crate::analysis::job::Job;
use crate::analysis::results::Run;
use crate::error::{Error, Problem, Result};

/// Keeps the rows so far, and cancels once so many games have been played.
#[derive(Default)]
struct Watcher {
    seen: Mutex<Vec<Vec<Run>>>,
    games: AtomicU64,
    cancel_after: Option<u64>,
}

impl Job for Watcher {
    fn advance(&self, _: f64, games: u64) {
        self.games.fetch_add(games, Ordering::Relaxed);
    }

    fn wants_rows(&self) -> bool {
        true
    }

    fn rows_so_far(&self, runs: Vec<Run>) {
        self.seen.lock().unwrap().push(runs);
    }

    fn is_cancelled(&self) -> bool {
        self.cancel_after.is_some_and(|limit| self.games.load(Ordering::Relaxed) >= limit)
    }
}

/// The game against a file that is uploaded.
fn compare(file: &str, games: u64, job: &dyn Job) -> Result<Vec<Run>> {
    let request = json!({
        "question": {"compare": {"explain": false, "across": []}},
        "rules": {"names": ["ice-lich", "mine.toml"], "strategy": "steady"},
        "length": {"games": games},
        "uploads": {"mine.toml": BASE64_STANDARD.encode(file)},
    });
    let found = answer(&CATALOG, &serde_json::from_value(request).unwrap(), job)?.findings;
    let Findings::Compare { mut played, .. } = found else { panic!("another kind of answer") };
    Ok(played.remove(0).runs)
}

const TOUGH: &str = "extends = 'ice-lich'\nlich_health = 9";

fn problem(file: &str) -> Problem {
    let Err(Error::Input(problems)) = compare(file, 10, &()) else { panic!("{file} was played") };
    problems.iter().next().unwrap().clone()
}

#[test]
fn the_rows_so_far_are_those_of_shorter_runs_and_change_no_figure() {
    let job = Watcher::default();
    assert_eq!(compare(TOUGH, 5000, &job).unwrap(), compare(TOUGH, 5000, &()).unwrap());
    let seen = job.seen.into_inner().unwrap();
    assert!(seen.len() > 1);
    for runs in seen {
        let games = runs[0].row(&crate::engine::metric::WIN_RATE.of("mira")).unwrap().games.unwrap();
        assert_eq!(runs, compare(TOUGH, games, &()).unwrap());
    }
}

#[test]
fn a_cancelled_request_stops_within_a_few_games_on_each_thread() {
    let job = Watcher { cancel_after: Some(100_000), ..Watcher::default() };
    assert!(matches!(compare(TOUGH, 100_000_000, &job), Err(Error::Cancelled)));
    assert!(job.games.into_inner() < 100_000 + 20_000 * rayon::current_num_threads() as u64);
}

#[test]
fn an_error_has_its_place_as_fields() {
    let place = serde_json::to_value(problem("extends = 'ice-lich'\n\n[cards.golem]\ntarget = 'high'").place)
        .unwrap();
    let fields: [&Value; 3] = [&place["source"], &place["line"], &place["key"]];
    assert_eq!(fields, [&json!("mine.toml"), &json!(4), &json!("cards.golem.target")]);
}

#[test]
fn with_uploads_no_key_reaches_the_disk() {
    let root = env!("CARGO_MANIFEST_DIR");
    for (key, file) in [
        ("extends", "rules/ice-lich/tougher-lich.toml"),
        ("extends", "tests/samples/stored/results.json"),
        ("cards_file", "rules/built-in/ice-lich/cards.csv"),
        ("add_cards", "tests/samples/stored/frost.csv"),
        ("strategy", "strategies/ice-lich/timid.toml"),
        ("strategy.script", "strategies/ice-lich/example.rhai"),
    ] {
        let first = if key == "extends" { "" } else { "extends = 'ice-lich'" };
        let cause = problem(&format!("{first}\n{key} = '{root}/{file}'")).cause;
        assert!(cause.contains("has not been opened"), "{key}: {cause}");
    }
}
