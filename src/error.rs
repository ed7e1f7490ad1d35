//! What can go wrong, worded for the person who must mend it.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use crate::words::{counted, some_of};

/// Problems listed before the rest are only counted: about one screenful.
const SCREENFUL: usize = 10;

/// Why games could not be played, or their results not kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A key, a value or a file is wrong. No game was played.
    #[error("{0}")]
    Input(Problems),
    /// A strategy made an illegal choice, or its script failed.
    #[error("{problems}\n  It first happened in game {game}.")]
    #[non_exhaustive]
    Strategy {
        /// The first game in which it happened, counted from 1.
        game: u64,
        /// What the strategy did.
        problems: Problems,
    },
    /// The system refused something, such as writing a file.
    #[error("cannot {action} {}: {source}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was tried, such as `write`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        source: std::io::Error,
    },
    /// The input was right, but a search came to nothing.
    #[error("{0}")]
    NotFound(String),
    /// Whoever asked no longer wants the answer.
    #[error("the run was cancelled")]
    Cancelled,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Where some input came from: `tough.toml, line 4`, `deck.xlsx, sheet "Rooms", row 7` or `--set floors=0`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place(Arc<PlaceFields>);

/// Lines and rows are counted from 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct PlaceFields {
    /// A file, or a flag with its value.
    pub(crate) source: String,
    pub(crate) line: Option<usize>,
    pub(crate) sheet: Option<String>,
    pub(crate) row: Option<u64>,
    /// Its letters, and then its heading if that is known.
    pub(crate) column: Option<String>,
    /// The key that was set there. A message names it in its cause.
    pub(crate) key: Option<String>,
}

impl Place {
    /// A more exact place within this one.
    pub(crate) fn with(&self, narrow: impl FnOnce(&mut PlaceFields)) -> Self {
        let mut place = self.clone();
        narrow(Arc::make_mut(&mut place.0));
        place
    }

    pub(crate) fn is_in_sheet_of(&self, other: &Self) -> bool {
        self.source == other.source && self.sheet == other.sheet
    }
}

impl Serialize for Place {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PlaceFields::serialize(self, serializer)
    }
}

impl Deref for Place {
    type Target = PlaceFields;

    fn deref(&self) -> &PlaceFields {
        &self.0
    }
}

impl<S: Into<String>> From<S> for Place {
    fn from(source: S) -> Self {
        Self(Arc::new(PlaceFields { source: source.into(), ..PlaceFields::default() }))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)?;
        self.line.iter().try_for_each(|line| write!(f, ", line {line}"))?;
        self.sheet.iter().try_for_each(|sheet| write!(f, ", sheet \"{sheet}\""))?;
        self.row.iter().try_for_each(|row| write!(f, ", row {row}"))?;
        self.column.iter().try_for_each(|column| write!(f, ", column {column}"))
    }
}

/// The sentence that ends every message about a sheet.
pub(crate) fn how_to_name_sheets(file: &str) -> String {
    format!("To choose the sheets to read, write {file}#SHEET, or {file}#SHEET,SHEET.")
}

/// One thing wrong with the input.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Problem {
    pub(crate) place: Option<Place>,
    pub(crate) cause: String,
    pub(crate) fix: Option<String>,
}

impl Problem {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { place: None, cause: cause.into(), fix: None }
    }

    /// Says where, unless a more exact place is known already.
    pub(crate) fn at(mut self, place: impl Into<Place>) -> Self {
        self.place.get_or_insert_with(|| place.into());
        self
    }

    /// Adds the likely fix, as a full sentence.
    pub(crate) fn fix(mut self, fix: impl Into<String>) -> Self {
        self.fix = Some(fix.into());
        self
    }

    /// Puts a subject before a cause such as "must be a number".
    pub(crate) fn about(self, subject: &str) -> Self {
        Self { cause: format!("{subject} {}", self.cause), ..self }
    }

    /// Its row, if it is the same mistake as `first` in the same column of a table, whatever the cells hold.
    fn row_repeating(&self, first: &Self) -> Option<u64> {
        fn wording(cause: &str) -> impl Iterator<Item = char> {
            cause.split('`').step_by(2).flat_map(str::chars).filter(|c| !c.is_ascii_digit())
        }
        let (place, first_place) = (self.place.as_ref()?, first.place.as_ref()?);
        let is_same = place.is_in_sheet_of(first_place)
            && place.column == first_place.column
            && place.row? != first_place.row?
            && self.fix == first.fix
            && wording(&self.cause).eq(wording(&first.cause));
        place.row.filter(|_| is_same)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.cause)?;
        self.fix.iter().try_for_each(|fix| write!(f, "\n  {fix}"))
    }
}

/// A problem, and the other rows of its table that have it too.
#[derive(Clone, Debug, PartialEq)]
struct Listed {
    problem: Problem,
    other_rows: BTreeSet<u64>,
}

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem.fmt(f)?;
        if self.other_rows.is_empty() {
            return Ok(());
        }
        let rows: Vec<String> = self.other_rows.iter().map(u64::to_string).collect();
        write!(f, "\n  Likewise in {}: {}.", counted(rows.len(), "more row"), some_of(&rows, "and"))
    }
}

/// Everything found wrong with some input. Its `Display` gives each place, cause and likely fix.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problems {
    listed: Vec<Listed>,
    unlisted: usize,
}

impl Problems {
    pub(crate) fn push(&mut self, problem: Problem) {
        self.add(Listed { problem, other_rows: BTreeSet::new() });
    }

    fn add(&mut self, new: Listed) {
        for known in &mut self.listed {
            let row = new.problem.row_repeating(&known.problem);
            if row.is_some() || known.problem == new.problem {
                known.other_rows.extend(row.into_iter().chain(new.other_rows));
                return;
            }
        }
        if self.listed.len() < SCREENFUL {
            self.listed.push(new);
        } else {
            self.unlisted += 1;
        }
    }

    /// The value, or `None` with its problems kept for later.
    pub(crate) fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        let found = match result {
            Ok(value) => return Some(value),
            Err(found) => found.into(),
        };
        self.unlisted += found.unlisted;
        found.listed.into_iter().for_each(|listed| self.add(listed));
        None
    }

    /// Gives a place to each problem that has none.
    pub(crate) fn at(mut self, place: &Place) -> Self {
        for listed in &mut self.listed {
            listed.problem.place.get_or_insert_with(|| place.clone());
        }
        self
    }

    /// Gives every problem this place, whatever it had.
    pub(crate) fn within(mut self, place: &Place) -> Self {
        for listed in &mut self.listed {
            listed.problem.place = Some(place.clone());
            listed.other_rows.clear();
        }
        self
    }

    /// Those that are listed.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.listed.iter().map(|listed| &listed.problem)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// `value` if nothing was found wrong.
    pub(crate) fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = &self.listed[..] {
            only.fmt(f)?;
        } else {
            write!(f, "{} problems", self.listed.len() + self.unlisted)?;
            self.listed.iter().try_for_each(|listed| write!(f, "\n{listed}"))?;
        }
        if self.unlisted > 0 {
            write!(f, "\n... and {} more.", self.unlisted)?;
        }
        let in_sheet =
            self.listed.iter().find_map(|it| it.problem.place.as_ref().filter(|it| it.sheet.is_some()));
        in_sheet.map_or(Ok(()), |place| write!(f, "\n{}", how_to_name_sheets(&place.source)))
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self { listed: vec![Listed { problem, other_rows: BTreeSet::new() }], unlisted: 0 }
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self::Input(problems)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Input(problem.into())
    }
}
