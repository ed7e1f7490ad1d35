//! Reads a log of real games, and sorts them by the rules and the character that they were played with.

use std::collections::HashMap;
use std::path::Path;

use super::assignment::Assignment;
use super::sheet;
use super::sheet::record::{ExpectedTable, Found, Heading, Record};
use super::variant::Variant;
use super::variant_config::VariantConfig;
use crate::engine::log_info::{Holds, LogColumn, LogInfo};
use crate::error::{Problem, Problems};
use crate::schema::tables::{CORE, Entry, RowUse};
use crate::schema::value::Value;
use crate::words::{counted, kebab, plain_signs, quoted, same_name, suggest};

const MAX_LOGGED_GAMES: usize = 10_000;
const MAX_GROUPS: usize = 200;

pub(crate) struct Log {
    pub(crate) info: &'static LogInfo,
    pub(crate) groups: Vec<Group>,
    pub(crate) notes: Vec<String>,
}

/// Games that were played under the same rules, and with the same character.
pub(crate) struct Group {
    pub(crate) variant: Variant,
    /// What each game adds to each of the log's figures, where that was written down.
    pub(crate) games: Vec<Vec<Option<f64>>>,
}

impl Log {
    pub(crate) fn games(&self) -> usize {
        self.groups.iter().map(|group| group.games.len()).sum()
    }
}

/// What a row does not say is taken from `rules`.
pub(crate) fn read(path: &Path, rules: &Variant) -> Result<Log, Problems> {
    let place = path.display().to_string();
    let no_log = || Problem::new(format!("{} has no playtest log", rules.info().title));
    let info = rules.game.playtest_log().ok_or_else(no_log)?;
    let heading = |it: &LogColumn| Heading { name: it.name, aliases: it.aliases, required: it.required };
    let shape = ExpectedTable {
        name: "playtests",
        headings: &info.columns.iter().map(heading).collect::<Vec<_>>(),
        by_sheet: None,
        others: &[],
        partial: false,
        max_rows: MAX_LOGGED_GAMES,
    };
    let Found { records, notes, mut problems } = sheet::read(path, &shape)?;
    let mut reader = Reader { rules, log: Log { info, groups: Vec::new(), notes }, known: HashMap::new() };
    for record in &records {
        problems.keep(reader.add(record));
    }
    let mut log = problems.or(reader.log)?;
    let left_out = records.len() - log.games();
    if log.groups.is_empty() {
        let problem = match left_out {
            0 => Problem::new("the log holds no game").fix(info.instructions),
            _ => Problem::new("--character leaves out every game of the log").fix("Name one who was played."),
        };
        return Err(problem.at(place).into());
    }
    for set in &rules.changes {
        let mut logged = log.groups.iter().flat_map(|group| &group.variant.changes);
        if logged.any(|change| change.overrides(set)) {
            log.notes.push(format!("{place}: where the log gives `{}`, that overrides {set}.", set.key));
        }
    }
    if left_out > 0 {
        log.notes.push(format!("{place}: --character leaves out {}.", counted(left_out, "game")));
    }
    Ok(log)
}

struct Reader<'a> {
    rules: &'a Variant,
    log: Log,
    /// The group of each way in which a row's rules and character have been written; `None` if it is left out.
    known: HashMap<Vec<String>, Option<usize>>,
}

impl Reader<'_> {
    fn add(&mut self, record: &Record) -> Result<(), Problems> {
        let (info, mut problems) = (self.log.info, Problems::default());
        let texts: Vec<String> =
            record.cells.iter().map(|it| plain_signs(it.as_deref().unwrap_or(""))).collect();
        let mut setup = Vec::new();
        for (at, column) in info.columns.iter().enumerate() {
            if column.required && texts[at].is_empty() {
                let problem = Problem::new(format!("{} is empty", column.name)).at(record.place_of(at));
                problems.push(problem.fix("Fill it in, or clear the row."));
            }
            if !matches!(column.holds, Holds::Outcome(_)) {
                setup.push(texts[at].clone());
            }
        }
        problems.or(())?;
        if !self.known.contains_key(&setup) {
            let group = self.find_group(record, &texts)?;
            self.known.insert(setup.clone(), group);
        }
        let Some(group) = self.known[&setup].map(|at| &mut self.log.groups[at]) else { return Ok(()) };

        let (settings, mut numbers, mut problems) =
            (&group.variant.settings, HashMap::new(), Problems::default());
        for (at, column) in info.columns.iter().enumerate().filter(|&(at, _)| !texts[at].is_empty()) {
            let Holds::Outcome(read) = column.holds else { continue };
            let in_cell = |it: Problem| {
                Problem { cause: format!("{} {}", column.name, it.cause), ..it }.at(record.place_of(at))
            };
            if let Some(number) = problems.keep(read(&texts[at], settings).map_err(in_cell)) {
                numbers.insert(column.name, number);
            }
        }
        problems.or(())?;
        let outcome = |column: &str| numbers.get(column).copied();
        (info.check_row)(&outcome, settings).map_err(|problem| problem.at(record.place()))?;
        group.games.push(info.figures.iter().map(|it| outcome(it.column).map(it.score)).collect());
        Ok(())
    }

    fn find_group(&mut self, record: &Record, texts: &[String]) -> Result<Option<usize>, Problems> {
        let mut config = VariantConfig::clone(self.rules);
        for (at, column) in self.log.info.columns.iter().enumerate().filter(|&(at, _)| !texts[at].is_empty())
        {
            match column.holds {
                Holds::Character => {
                    let id = character(self.rules, &texts[at]).map_err(|it| it.at(record.place_of(at)))?;
                    if !self.rules.settings.only.is_empty() && !self.rules.settings.only.contains(&id) {
                        return Ok(None);
                    }
                    config.only = vec![id];
                }
                Holds::Key => {
                    let value = match self.rules.settings.values.get(column.name) {
                        Value::List(_) => sets(&texts[at]),
                        _ => texts[at].as_str().into(),
                    };
                    config.apply(&[Assignment::new(column.name, value, record.place_of(at))])?;
                }
                Holds::Outcome(_) => {}
            }
        }
        let (variant, groups) = (Variant::new(config)?, &mut self.log.groups);
        let is_same = |group: &Group| {
            let (own, theirs) = (&variant.settings, &group.variant.settings);
            own.only == theirs.only && own.values.differences(&theirs.values).is_empty()
        };
        if let Some(at) = groups.iter().position(is_same) {
            return Ok(Some(at));
        }
        if groups.len() == MAX_GROUPS {
            let cause = format!("this is past the limit of {MAX_GROUPS} different ways to set a game up");
            return Err(Problem::new(cause).at(record.place()).fix("Split the log.").into());
        }
        groups.push(Group { variant, games: Vec::new() });
        Ok(Some(groups.len() - 1))
    }
}

/// The id of a character who is given by id or by name.
fn character(rules: &Variant, text: &str) -> Result<String, Problem> {
    let tables = rules.settings.tables.iter().filter(|table| table.keys.rows == RowUse::Characters);
    let all: Vec<&Entry> = tables.flat_map(|table| &table.entries).map(AsRef::as_ref).collect();
    let (wanted, noun) = (kebab(text), rules.info().words.character);
    if all.iter().any(|entry| entry.id == wanted) {
        return Ok(wanted);
    }
    let named: Vec<&str> =
        all.iter().filter(|it| kebab(it.name()) == wanted).map(|it| it.id.as_str()).collect();
    match named[..] {
        [id] => Ok(id.to_owned()),
        [] => {
            let choices: Vec<&str> = all.iter().flat_map(|entry| [entry.id.as_str(), entry.name()]).collect();
            Err(Problem::new(format!("there is no {noun} {}", quoted(text))).fix(suggest(text, &choices)))
        }
        _ => {
            Err(Problem::new(format!("more than one {noun} is called {}", quoted(text)))
                .fix(suggest("", &named)))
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
