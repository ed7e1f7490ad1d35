//! All that a front end asks, as plain data. Texts are written as on the command line.

use std::path::PathBuf;

use serde::Deserialize;

use super::experiment::Length;
use super::replay::Find;
use crate::config::limits::MAX_GAMES;
use crate::config::uploads::Uploads;
use crate::error::Problem;

pub(crate) const USUAL_SEED: u64 = 1;
pub(crate) const USUAL_MATTERS: f64 = 0.02;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Request {
    pub(crate) question: Question,
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    /// `None` leaves it to the question.
    pub(crate) length: Option<Length>,
    /// The smallest difference that a verdict calls a change.
    pub(crate) matters: f64,
    /// If present, these are the only files, and the disk is never looked at.
    pub(crate) uploads: Option<Uploads>,
}

impl Default for Request {
    fn default() -> Self {
        Self::new(Question::Simulate, Rules::default())
    }
}

impl Request {
    pub(crate) fn new(question: Question, rules: Rules) -> Self {
        Self { question, rules, seed: USUAL_SEED, length: None, matters: USUAL_MATTERS, uploads: None }
    }

    /// Refuses what no command line could say.
    pub(super) fn check(&self) -> Result<(), Problem> {
        let is_count = |games: u64| (1..=MAX_GAMES).contains(&games);
        let is_length = match self.length {
            Some(Length::Games(games)) => is_count(games),
            Some(Length::Precision(margin)) => margin > 0.0 && margin < 1.0,
            Some(_) => false,
            None => true,
        };
        let cause = match &self.question {
            _ if !is_length => "the number of games, or the precision, is out of range",
            _ if !(0.0..=1.0).contains(&self.matters) => {
                "the smallest change that matters must be from 0 to 1"
            }
            Question::Replay { game: count, .. } | Question::Playtests { games: Some(count), .. }
                if !is_count(*count) =>
            {
                "games are counted from 1, up to 10,000,000,000"
            }
            Question::Tune { goals, .. } if goals.is_empty() => "there is no goal, so choose at least one",
            Question::Sweep { vary, .. } | Question::Tune { vary, .. } if vary.is_empty() => {
                "nothing may change, so choose at least one key to vary"
            }
            _ => return Ok(()),
        };
        Err(Problem::new(cause))
    }
}

/// The variants that a question is about.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rules {
    /// Games, house-rule files, saved runs or folders. The first is the baseline.
    pub(crate) names: Vec<String>,
    /// A variant of the baseline for each `KEY=VALUE; KEY=VALUE`.
    pub(crate) with: Vec<String>,
    /// `KEY=VALUE`, for every variant.
    pub(crate) set: Vec<String>,
    pub(crate) strategy: Option<String>,
    /// The only characters to play; empty for all of them.
    pub(crate) characters: Vec<String>,
}

/// Each is the command of that name, with its own flags.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Question {
    Report {
        quick: bool,
    },
    Simulate,
    Compare {
        explain: bool,
        across: Vec<String>,
        #[serde(default)]
        metric: Option<String>,
    },
    Sweep {
        vary: Vec<String>,
        #[serde(default)]
        metric: Option<String>,
    },
    Value {
        only: Vec<String>,
        pairs: bool,
    },
    Replay {
        game: u64,
        find: Option<Find>,
    },
    Rules,
    Sensitivity,
    Tune {
        goals: Vec<String>,
        vary: Vec<String>,
        across: Vec<String>,
    },
    Playtests {
        log: PathBuf,
        strategies: Vec<String>,
        games: Option<u64>,
    },
    Solve,
    Calibrate {
        log: PathBuf,
    },
}
