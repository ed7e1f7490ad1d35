//! What can go wrong, worded for the person who must mend it.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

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
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Where some input came from: `tough.toml, line 4` or `--set floors=0`.
pub(crate) type Place = Arc<str>;

/// One thing wrong with the input.
#[derive(Clone, Debug, PartialEq)]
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

/// Everything found wrong with some input. Its `Display` gives each place, cause and likely fix.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problems {
    listed: Vec<Problem>,
    unlisted: usize,
}

impl Problems {
    pub(crate) fn push(&mut self, problem: Problem) {
        if self.listed.contains(&problem) {
            return;
        }
        if self.listed.len() < SCREENFUL {
            self.listed.push(problem);
        } else {
            self.unlisted += 1;
        }
    }

    /// The value, or `None` with its problems kept for later.
    pub(crate) fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result
            .map_err(|found| {
                let found = found.into();
                self.unlisted += found.unlisted;
                found.listed.into_iter().for_each(|problem| self.push(problem));
            })
            .ok()
    }

    /// Gives a place to each problem that has none.
    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.listed = self.listed.into_iter().map(|problem| problem.at(place.clone())).collect();
        self
    }

    /// Gives every problem this place, whatever it had.
    pub(crate) fn within(mut self, place: &Place) -> Self {
        self.listed.iter_mut().for_each(|problem| problem.place = Some(place.clone()));
        self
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
            return only.fmt(f);
        }
        write!(f, "{} problems", self.listed.len() + self.unlisted)?;
        self.listed.iter().try_for_each(|problem| write!(f, "\n{problem}"))?;
        if self.unlisted > 0 {
            write!(f, "\n... and {} more.", self.unlisted)?;
        }
        Ok(())
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self { listed: vec![problem], unlisted: 0 }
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
