//! Prints the figures on learning experts in docs/players.md, as Markdown tables.
//!
//!     cargo run --release --no-default-features --example expert_figures [PART ...]
//!
//! The parts are `best-play`, `abilities`, `default` and `ice-lich`. With none named, all are measured, which
//! takes about a quarter of an hour of processor time.

use std::error::Error;
use std::fs;

use serde::Deserialize;
use towerlab::{Outcome, Simulation};

const GAMES: u64 = 50_000;
/// The key by which a row of the file limits the expert's abilities.
const ABILITIES: &str = ".abilities=";

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

/// One seat's win rate among `steady` rivals: as `steady`, and under the exact best response.
#[derive(Deserialize)]
struct BestPlay {
    settings: String,
    seat: String,
    steady: f64,
    best: f64,
}

impl BestPlay {
    fn all() -> Fallible<Vec<Self>> {
        Ok(csv::Reader::from_path("tests/samples/best-play.csv")?.deserialize().collect::<Result<_, _>>()?)
    }

    fn with_expert(&self) -> Fallible<Simulation> {
        let mut simulation = Simulation::new("tower-fall")?
            .set("strategy", "steady")?
            .set(&format!("strategy.{}", self.seat), "expert")?;
        for setting in self.settings.split("; ") {
            let (key, value) = setting.split_once('=').ok_or("a setting has no `=`")?;
            simulation = simulation.set(key, value)?;
        }
        Ok(simulation.games(GAMES))
    }
}

/// In percent.
fn win_rate(outcome: &Outcome, subject: &str) -> Fallible<f64> {
    Ok(100.0 * outcome.get("win_rate", subject).ok_or("there is no such subject")?.estimate.value)
}

/// In points, over the baseline.
fn gain(outcome: &Outcome, subject: &str) -> Fallible<f64> {
    Ok(100.0 * outcome.get("win_rate", subject).and_then(|row| row.diff).ok_or("there is no baseline")?.value)
}

fn best_play() -> Fallible {
    println!("| Rules | Seat | `steady` | `expert` | Best |\n| --- | --- | ---: | ---: | ---: |");
    for row in BestPlay::all()?.iter().filter(|row| !row.settings.contains(ABILITIES)) {
        let expert = win_rate(&row.with_expert()?.run()?, &row.seat)?;
        let (steady, best) = (100.0 * row.steady, 100.0 * row.best);
        println!("| `{}` | {} | {steady:.1} | {expert:.1} | {best:.1} |", row.settings, row.seat);
    }
    Ok(())
}

/// Each row with one ability is set beside the row before it that has none.
fn abilities() -> Fallible {
    println!("| Ability | `steady` | `expert` | Exact |\n| --- | ---: | ---: | ---: |");
    let mut without = None;
    for row in BestPlay::all()? {
        let Some((_, allowed)) = row.settings.split_once(ABILITIES) else { continue };
        if allowed == "false" {
            without = Some(row);
            continue;
        }
        let without = without.as_ref().ok_or("no row without abilities comes first")?;
        let expert = gain(&row.with_expert()?.run_against(&without.with_expert()?)?, &row.seat)?;
        let (steady, exact) = (100.0 * (row.steady - without.steady), 100.0 * (row.best - without.best));
        println!("| {} | {steady:+.1} | {expert:+.1} | {exact:+.1} |", allowed.trim_matches(['[', '"', ']']));
    }
    Ok(())
}

fn default_game() -> Fallible {
    let table = Simulation::new("tower-fall")?
        .set("strategy", "steady")?
        .set("first_narrator", "random")?
        .games(GAMES);
    let expert = table.clone().set("strategy.seat-1", "expert")?;
    let (steady, expert) = (win_rate(&table.run()?, "seat-1")?, win_rate(&expert.run()?, "seat-1")?);
    println!("One seat among three `steady` wins {steady:.1}% as `steady`, and {expert:.1}% as `expert`.");
    Ok(())
}

fn ice_lich() -> Fallible {
    println!("| House rules | `steady` | `expert` |\n| --- | ---: | ---: |");
    let mut paths: Vec<_> =
        fs::read_dir("rules/ice-lich")?.map(|entry| Ok(entry?.path())).collect::<Fallible<_>>()?;
    paths.sort();
    for path in paths {
        if !fs::read_to_string(&path)?.contains("[rules.") {
            continue;
        }
        let rules = Simulation::new(&path.to_string_lossy())?.games(GAMES / 5);
        let (steady, expert) = (rules.clone().set("strategy", "steady")?.run()?, rules.run()?);
        println!(
            "| `{}` | {:.1} | {:.1} |",
            path.display(),
            win_rate(&steady, "all")?,
            win_rate(&expert, "all")?
        );
    }
    Ok(())
}

fn main() -> Fallible {
    let mut parts: Vec<String> = std::env::args().skip(1).collect();
    if parts.is_empty() {
        parts = ["best-play", "abilities", "default", "ice-lich"].map(String::from).into();
    }
    for part in parts {
        match part.as_str() {
            "best-play" => best_play()?,
            "abilities" => abilities()?,
            "default" => default_game()?,
            "ice-lich" => ice_lich()?,
            _ => {
                return Err(
                    format!("`{part}` is not a part: use best-play, abilities, default or ice-lich").into()
                );
            }
        }
        println!();
    }
    Ok(())
}
