//! Reads a log of real games, and sorts them by the rules and the character that they were played with.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::assignment::Assignment;
use super::sheet;
use super::sheet::record::{ExpectedTable, Found, Heading, Record};
use super::variant::Variant;
use super::variant_config::VariantConfig;
use crate::engine::log_info::{Holds, LogColumn, LogInfo};
use crate::error::{Problem, Problems};
use crate::schema::parse::read_bool;
use crate::schema::tables::{CORE, RowUse, called};
use crate::schema::value::Value;
use crate::words::{counted, kebab, listed, plain_signs, quoted, same_name, suggest};

const MAX_LOGGED_GAMES: usize = 10_000;
const MAX_SETUPS: usize = 200;

/// What people write in a cell for which they have nothing.
const NOTHING: [&str; 6] = ["-", "--", "?", "n/a", "na", "n.a."];
/// Titles of columns that are not read, but that tell what a row stands for.
const GAME_TITLES: [&str; 5] = ["game", "game-id", "game-no", "game-number", "match"];
const PLAYER_TITLES: [&str; 5] = ["player", "player-name", "name", "class", "character"];

pub(crate) struct Log {
    pub(crate) info: &'static LogInfo,
    pub(crate) setups: Vec<Setup>,
    /// A sentence on what was read, which begins with the file's name.
    pub(crate) contents: String,
    pub(crate) notes: Vec<String>,
}

/// Games that were played under the same rules, and with the same character.
pub(crate) struct Setup {
    pub(crate) variant: Variant,
    /// What each game adds to each of the log's figures, where that was written down.
    pub(crate) games: Vec<Vec<Option<f64>>>,
}

impl Log {
    pub(crate) fn games(&self) -> usize {
        self.setups.iter().map(|setup| setup.games.len()).sum()
    }
}

/// What a row does not say is taken from `rules`.
pub(crate) fn read(path: &Path, rules: &Variant) -> Result<Log, Problems> {
    let place = path.display().to_string();
    let no_log = || Problem::new(format!("{} has no playtest log", rules.info().title));
    let info = rules.game.playtest_log().ok_or_else(no_log)?;
    let heading = |it: &LogColumn| Heading {
        holds_durations: it.name == LogColumn::MINUTES.name,
        ..Heading::new(it.name, it.aliases, it.required)
    };
    let shape = ExpectedTable {
        name: "playtests",
        headings: &info.columns.iter().map(heading).collect::<Vec<_>>(),
        by_sheet: None,
        others: &[],
        partial: false,
        max_rows: MAX_LOGGED_GAMES,
    };
    let (source, Found { mut records, notes, mut problems }) = sheet::open(path, &shape)?;
    records.iter_mut().for_each(|record| tidy(record, rules, info));
    refuse_a_row_for_each_player(&records, rules, info)?;
    check_meanings(&records, info)?;
    let log = Log { info, setups: Vec::new(), contents: String::new(), notes };
    let mut reader = Reader { rules, log, known: HashMap::new() };
    for record in &records {
        problems.keep(reader.add(record));
    }
    let mut log = problems.or(reader.log)?;
    let left_out = records.len() - log.games();
    if log.setups.is_empty() {
        let problem = match left_out {
            0 => Problem::new("the log holds no game").fix(info.instructions),
            _ => Problem::new("--character leaves out every game of the log").fix("Name one who was played."),
        };
        return Err(problem.at(place).into());
    }
    for set in &rules.changes {
        let mut logged = log.setups.iter().flat_map(|setup| &setup.variant.changes);
        if logged.any(|change| change.overrides(set)) {
            log.notes.push(format!("{place}: where the log gives `{}`, that overrides {set}.", set.key));
        }
    }
    if left_out > 0 {
        log.notes.push(format!("{place}: --character leaves out {}.", counted(left_out, "game")));
    }
    log.contents = format!("{source}: {}.", contents(&log, &records));
    Ok(log)
}

/// Leaves plain signs in a row's cells, and nothing in those that say so. In a list of sets, a dash means none.
fn tidy(record: &mut Record, rules: &Variant, info: &LogInfo) {
    for (cell, column) in record.cells.iter_mut().zip(info.columns) {
        let Some(text) = cell else { continue };
        *text = plain_signs(text);
        let is_list =
            rules.settings.values.find(column.name).is_some_and(|it| matches!(it.value, Value::List(_)));
        if NOTHING.contains(&text.to_lowercase().as_str()) && !(is_list && text.starts_with('-')) {
            text.clear();
        }
    }
}

fn text(record: &Record, column: usize) -> &str {
    record.cells[column].as_deref().unwrap_or_default()
}

/// Refuses a log of which most comes in runs that are each one game, with as many rows as it has players.
fn refuse_a_row_for_each_player(records: &[Record], rules: &Variant, info: &LogInfo) -> Result<(), Problem> {
    let position = rules.info().multiplayer.as_ref().map(|it| it.noun);
    let titles: Vec<&str> = PLAYER_TITLES.into_iter().chain(position).collect();
    let place_of = |name: &str| info.columns.iter().position(|column| column.name == name);
    let (Some(players), Some(outcome)) = (place_of("players"), place_of(info.figures[0].column)) else {
        return Ok(());
    };
    let mut games = Vec::new();
    let is_same_game = |a: &Record, b: &Record| {
        text(a, players) == text(b, players) && a.ignored_under(&GAME_TITLES) == b.ignored_under(&GAME_TITLES)
    };
    for run in records.chunk_by(is_same_game) {
        let Ok(size @ 2..) = text(&run[0], players).parse::<usize>() else { continue };
        if run.len() == size && run[0].ignored_under(&GAME_TITLES).is_some() {
            games.push(run);
            continue;
        }
        // Where the games are not numbered, the players' names and outcomes must tell.
        for rows in run.chunks(size) {
            let names: HashSet<&str> = rows.iter().filter_map(|row| row.ignored_under(&titles)).collect();
            let is_shared = rows.iter().all(|row| text(row, outcome) == text(&rows[0], outcome));
            let is_each_ones = rows.iter().all(|row| read_bool(text(row, outcome)).is_some());
            games.extend((names.len() == size && (is_shared || is_each_ones)).then_some(rows));
        }
    }
    if 2 * games.iter().map(|rows| rows.len()).sum::<usize>() <= records.len() {
        return Ok(());
    }
    let cause = format!(
        "this row and the next {} are one game, so the log has a row for each player",
        games[0].len() - 1
    );
    Err(Problem::new(cause).at(games[0][0].place()).fix(info.instructions))
}

/// Each sheet's columns are judged apart, since each has its own header.
fn check_meanings(records: &[Record], info: &LogInfo) -> Result<(), Problems> {
    let mut problems = Problems::default();
    for rows in records.chunk_by(|a, b| Arc::ptr_eq(&a.source, &b.source)) {
        for (at, column) in info.columns.iter().enumerate() {
            let filled: Vec<&Record> = rows.iter().filter(|row| !text(row, at).is_empty()).collect();
            let cells: Vec<&str> = filled.iter().map(|row| text(row, at)).collect();
            let Some(first) = filled.first() else { continue };
            let checked = (column.check_meaning)(first.title_of(at).unwrap_or_default(), &cells);
            problems.keep(checked.map_err(|problem| problem.at(first.place_of(at))));
        }
    }
    problems.or(())
}

/// `12 games, with character, result and minutes (from `time`, 5 to 17, in 10 games)`.
fn contents(log: &Log, records: &[Record]) -> String {
    let mut columns = Vec::new();
    for (at, column) in log.info.columns.iter().enumerate() {
        let Some(first) = records.iter().find(|row| !text(row, at).is_empty()) else { continue };
        let title = first.title_of(at).filter(|title| !same_name(title, column.name));
        let mut details = Vec::from_iter(title.map(|title| format!("from `{title}`")));
        // A figure with the column's own name is its plain mean.
        if let Some(figure) = log.info.figures.iter().position(|it| it.metric.name == column.name) {
            let games = log.setups.iter().flat_map(|setup| &setup.games);
            let mut numbers: Vec<f64> =
                games.filter_map(|game| game[figure]).map(|it| (it * 10.0).round() / 10.0).collect();
            numbers.sort_by(f64::total_cmp);
            details.extend(numbers.first().zip(numbers.last()).map(|(least, most)| match least == most {
                true => least.to_string(),
                false => format!("{least} to {most}"),
            }));
            details.extend(
                (numbers.len() < log.games()).then(|| format!("in {}", counted(numbers.len(), "game"))),
            );
        }
        let details = if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
        columns.push(format!("{}{details}", column.name));
    }
    format!("{}, with {}", counted(log.games(), "game"), listed(&columns, "and"))
}

struct Reader<'a> {
    rules: &'a Variant,
    log: Log,
    /// The setup of each way in which a row's rules and character have been written; `None` if it is left out.
    known: HashMap<Vec<String>, Option<usize>>,
}

impl Reader<'_> {
    fn add(&mut self, record: &Record) -> Result<(), Problems> {
        let (info, mut problems) = (self.log.info, Problems::default());
        let texts: Vec<&str> = (0..info.columns.len()).map(|at| text(record, at)).collect();
        let mut written = Vec::new();
        for (at, column) in info.columns.iter().enumerate() {
            if column.required && texts[at].is_empty() {
                let problem = Problem::new(format!("{} is empty", column.name)).at(record.place_of(at));
                problems.push(problem.fix("Fill it in, or clear the row."));
            }
            if !matches!(column.holds, Holds::Outcome(_)) {
                written.push(texts[at].to_owned());
            }
        }
        problems.or(())?;
        if !self.known.contains_key(&written) {
            let setup = self.find_setup(record, &texts)?;
            self.known.insert(written.clone(), setup);
        }
        let Some(setup) = self.known[&written].map(|at| &mut self.log.setups[at]) else { return Ok(()) };

        let (settings, mut numbers, mut problems) =
            (&setup.variant.settings, HashMap::new(), Problems::default());
        for (at, column) in info.columns.iter().enumerate().filter(|&(at, _)| !texts[at].is_empty()) {
            let Holds::Outcome(read) = column.holds else { continue };
            let in_cell = |it: Problem| it.about(column.name).at(record.place_of(at));
            if let Some(number) = problems.keep(read(texts[at], settings).map_err(in_cell)) {
                numbers.insert(column.name, number);
            }
        }
        problems.or(())?;
        let outcome = |column: &str| numbers.get(column).copied();
        (info.check_row)(&outcome, settings).map_err(|problem| problem.at(record.place()))?;
        setup.games.push(info.figures.iter().map(|it| outcome(it.column).map(it.score)).collect());
        Ok(())
    }

    fn find_setup(&mut self, record: &Record, texts: &[&str]) -> Result<Option<usize>, Problems> {
        let mut config = VariantConfig::clone(self.rules);
        for (at, column) in self.log.info.columns.iter().enumerate().filter(|&(at, _)| !texts[at].is_empty())
        {
            match column.holds {
                Holds::Character => {
                    let id = character(self.rules, texts[at]).map_err(|it| it.at(record.place_of(at)))?;
                    if !self.rules.settings.only.is_empty() && !self.rules.settings.only.contains(&id) {
                        return Ok(None);
                    }
                    config.only = vec![id];
                }
                Holds::Key => {
                    let value = match self.rules.settings.values.get(column.name) {
                        Value::List(_) => sets(texts[at]),
                        _ => texts[at].into(),
                    };
                    config.apply(&[Assignment::new(column.name, value, record.place_of(at))])?;
                }
                Holds::Outcome(_) => {}
            }
        }
        let (variant, setups) = (Variant::new(config)?, &mut self.log.setups);
        let is_same = |setup: &Setup| {
            let (own, theirs) = (&variant.settings, &setup.variant.settings);
            own.only == theirs.only && own.values.differences(&theirs.values).is_empty()
        };
        if let Some(at) = setups.iter().position(is_same) {
            return Ok(Some(at));
        }
        if setups.len() == MAX_SETUPS {
            let cause = format!("this is past the limit of {MAX_SETUPS} different ways to set a game up");
            return Err(Problem::new(cause).at(record.place()).fix("Split the log.").into());
        }
        setups.push(Setup { variant, games: Vec::new() });
        Ok(Some(setups.len() - 1))
    }
}

/// The id of a character who is given by id or by name.
fn character(rules: &Variant, text: &str) -> Result<String, Problem> {
    let tables = rules.settings.tables.iter().filter(|table| table.keys.rows == RowUse::Characters);
    let (tables, noun) = (Vec::from_iter(tables), rules.info().words.character);
    match called(&tables, text)[..] {
        [only] => Ok(only.id.clone()),
        [] => {
            let all = tables.iter().flat_map(|table| &table.entries);
            let choices: Vec<&str> = all.flat_map(|entry| [entry.id.as_str(), entry.name()]).collect();
            Err(Problem::new(format!("there is no {noun} {}", quoted(text))).fix(suggest(text, &choices)))
        }
        ref namesakes => {
            let ids: Vec<&str> = namesakes.iter().map(|entry| entry.id.as_str()).collect();
            Err(Problem::new(format!("more than one {noun} is called {}", quoted(text)))
                .fix(suggest("", &ids)))
        }
    }
}

/// A list of sets as people write one, in a standard order.
fn sets(text: &str) -> Value {
    let mut names: Vec<String> = text.split([',', ';', '+', '&', '/', '\n']).map(kebab).collect();
    names.retain(|name| !name.is_empty() && !["none", CORE].iter().any(|nothing| same_name(name, nothing)));
    names.sort();
    Value::texts(names)
}
