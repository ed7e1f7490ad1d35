//! Every log here is made up, by simulated games on seeds that the model never plays.

use tempfile::TempDir;

use super::{Checked, Fit, assess, candidates, ranked};
use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::runner::Runner;
use crate::config::playtest_log;
use crate::config::variant::Variant;
use crate::engine::streams::Streams;
use crate::testing::{assert_coverage, changed, variant};

/// Some games' rows as lines of CSV, each beginning with `prefix`.
fn lines(played: &Variant, prefix: &str, columns: &str, games: usize) -> Vec<String> {
    let (mut lines, length) = (Vec::new(), Length::Games(games as u64));
    let run = Runner::new(u64::MAX, &()).play_keeping_games(
        Experiment::new(played, Vec::new(), length),
        &mut |rows| {
            for row in 0..rows.len() {
                let cell = |name: &str| {
                    let at = rows.table.fields.iter().position(|field| field.name == name).unwrap();
                    let form = &rows.table.fields[at].form;
                    rows.columns[at][row].map_or(String::new(), |count| form.value(count).to_string())
                };
                lines.push(format!("{prefix}{}", columns.split(',').map(cell).collect::<Vec<_>>().join(",")));
            }
            Ok(())
        },
    );
    run.unwrap();
    lines
}

fn fits(model: &Variant, header: &str, lines: &[String], strategies: Option<&[&str]>, seed: u64) -> Vec<Fit> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("made-up.csv");
    std::fs::write(&path, format!("{header}\n{}\n", lines.join("\n"))).unwrap();
    let log = playtest_log::read(&path, model).unwrap();
    let names: Vec<String> = strategies.unwrap_or_default().iter().map(ToString::to_string).collect();
    let mut all = candidates(model, &log, &names).unwrap();
    if strategies.is_none() {
        all.truncate(1);
    }
    assess(&Runner::new(seed, &()), &log, all, Some(1)).unwrap()
}

fn agrees(model: &Variant, header: &str, lines: &[String], seed: u64) -> bool {
    !fits(model, header, lines, None, seed)[0].figures.iter().any(Checked::is_outside)
}

const LOGS: usize = 400;
const TOWER_FALL: &str = "survivors,floors_cleared,collapses,minutes";
const ICE_LICH: &str = "character,result,floor,minutes";

#[test]
fn a_true_model_of_mixed_tables_is_rejected_one_time_in_twenty() {
    let model = variant("tower-fall", "floors=8");
    let [three, four] = [3, 4].map(|players| {
        lines(&changed(&model, &format!("players={players}")), &format!("{players},"), TOWER_FALL, LOGS * 8)
    });
    let header = format!("players,{TOWER_FALL}");
    let logs = three.chunks(8).zip(four.chunks(8)).zip(1..);
    assert_coverage(
        "logs",
        0.95..=0.95,
        logs.map(|((a, b), seed)| agrees(&model, &header, &[a, b].concat(), seed)),
    );
}

#[test]
fn a_true_model_with_empty_cells_is_rejected_one_time_in_twenty() {
    let model = variant("ice-lich", "").only_character("khati").unwrap();
    let mut all = lines(&model, "", ICE_LICH, LOGS * 20);
    // Only the wins are timed, and they are the longer games.
    for line in all.iter_mut().filter(|line| !line.contains("won")) {
        line.truncate(line.rfind(',').unwrap() + 1);
    }
    assert_coverage(
        "logs",
        0.95..=0.95,
        all.chunks(20).zip(1..).map(|(log, seed)| agrees(&model, ICE_LICH, log, seed)),
    );
}

#[test]
fn an_uneven_pace_that_is_right_on_average_is_not_rejected() {
    let (model, mut random) = (variant("tower-fall", "floors=3"), Streams::new(1, 1).open(0));
    let mut all = lines(&model, "4,", "survivors,minutes", 100 * 30);
    for line in &mut all {
        let (rest, minutes) = line.rsplit_once(',').unwrap();
        *line = format!("{rest},{}", minutes.parse::<f32>().unwrap() * (0.5 + random.fraction()));
    }
    let logs = all.chunks(30).zip(1..);
    assert_coverage(
        "logs",
        0.95..=0.95,
        logs.map(|(log, seed)| agrees(&model, "players,survivors,minutes", log, seed)),
    );
}

#[test]
fn forty_games_catch_a_wrong_model() {
    let model = variant("ice-lich", "").only_character("khati").unwrap();
    let all = lines(&changed(&model, "target=11"), "", "character,result", 20 * 40);
    let caught = all.chunks(40).filter(|log| !agrees(&model, "character,result", log, 1)).count();
    assert!(caught >= 18, "{caught} of 20");
}

#[test]
fn the_reading_that_was_played_fits_best() {
    let model = variant("tower-fall", "");
    let log = lines(&changed(&model, "theft_kills=false"), "4,", TOWER_FALL, 40);
    let fits = fits(&model, &format!("players,{TOWER_FALL}"), &log, Some(&["random"]), 1);
    let best = ranked(&fits)[0];
    assert!(fits[0].is_ruled_out() && !best.is_ruled_out());
    assert_eq!([&best.run.strategy, &best.run.variant], ["steady", "theft_kills=false"]);
}

#[test]
fn the_strategy_that_was_played_fits_best_whatever_the_pace() {
    let model = variant("ice-lich", "").only_character("mira").unwrap();
    let log = lines(&changed(&model, "strategy=novice; seconds.card=60"), "", ICE_LICH, 100);
    let fits = fits(&model, ICE_LICH, &log, Some(&["steady", "novice"]), 1);
    let best = ranked(&fits)[0];
    assert_eq!((fits.len(), best.run.strategy.as_str(), best.is_ruled_out()), (2, "novice", false));
    assert!(best.figures.iter().any(|it| it.figure.is_time() && it.is_outside()));
}
