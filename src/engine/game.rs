//! What the rest of the program needs from a game.

use std::any::Any;

use super::ablation::Ablation;
use super::game_table::GameTable;
use super::info::GameInfo;
use super::learner::agent::Lineup;
use super::learner::training::Learner;
use super::log_info::LogInfo;
use super::measure::Measure;
use super::own_rules::rule::RuleLabel;
use super::policy_cache::PolicyCache;
use super::scores::Column;
use super::settings::Settings;
use crate::error::{Error, Problem, Problems};

/// A tabletop design.
pub(crate) trait Game: Sync {
    fn info(&self) -> &'static GameInfo;

    /// Rules that can be played, or what is wrong between the settings.
    fn compile(&self, settings: &Settings) -> Result<Box<dyn CompiledVariant>, Problems>;

    /// The comparisons that tell what each of its parts is worth.
    fn ablations(&self, _settings: &Settings) -> Vec<Ablation> {
        Vec::new()
    }

    /// What a log of real games holds, if it can have one.
    fn playtest_log(&self) -> Option<&'static LogInfo> {
        None
    }
}

/// One variant's checked rules and strategies.
pub(crate) trait CompiledVariant: Any + Send + Sync {
    /// Whether both would play every game alike.
    fn same_as(&self, other: &dyn CompiledVariant) -> bool;

    /// The characters, then any players.
    fn subjects(&self) -> Vec<Subject>;

    /// The games played for each game number.
    fn games_per_number(&self) -> u64;

    /// Roughly how long one game number takes, where 1 is about half a microsecond.
    fn effort(&self) -> f64;

    /// The size of the scorecard.
    fn cells(&self) -> usize;

    fn measures(&self) -> Vec<Measure>;

    /// Stops counting what games are lost to. With a large deck, that is most of the scorecard.
    fn omit_culprits(&mut self) {}

    /// Forgets how long each step takes at a real table, which bears on no game.
    fn omit_pace(&mut self) {}

    /// What each game's own row holds.
    fn game_table(&self) -> GameTable {
        GameTable { rows_per_game: 1, ..GameTable::default() }
    }

    /// What the user should know about these rules.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// The own rules that are played, in their order.
    fn own_rules(&self) -> Vec<RuleLabel> {
        Vec::new()
    }

    /// Whether options alone make every choice.
    fn is_plain(&self) -> bool {
        true
    }

    /// Whether a strategy must be prepared before play.
    fn has_expert(&self) -> bool {
        false
    }

    /// Prepares any expert, reporting each share of that work as it is done. Returns notes for the user.
    fn prepare(&mut self, _cache: &PolicyCache, _advance: &(dyn Fn(f64) + Sync)) -> Vec<String> {
        Vec::new()
    }

    /// Present if it has experts who can learn by practice.
    fn learner(&self) -> Option<&dyn Learner> {
        None
    }

    /// Whether they must, and so need a [`Lineup`] before play. It may become true in [`Self::prepare`].
    fn needs_practice(&self) -> bool {
        self.learner().is_some()
    }

    fn adopt(&mut self, _lineup: Lineup) {}

    /// All that one thread needs to play, allocated beforehand.
    fn simulator(&self) -> Box<dyn Simulator + '_>;

    /// One game move by move, for each subject that is played apart.
    fn replay(&self, seed: u64, game: u64) -> Result<Vec<Replay>, StrategyFault>;
}

/// Plays games on one thread, without allocating.
pub(crate) trait Simulator {
    /// Plays at most a block of games, numbered from `first`, each into the next lane of `cells`.
    fn play(
        &mut self,
        seed: u64,
        first: u64,
        games: usize,
        cells: &mut [Column],
    ) -> Result<(), StrategyFault>;
}

/// A strategy's mistake.
#[derive(Debug)]
pub(crate) struct StrategyFault {
    pub(crate) game: u64,
    pub(crate) problem: Problem,
}

impl From<StrategyFault> for Error {
    fn from(StrategyFault { game, problem }: StrategyFault) -> Self {
        Self::Strategy { game, problems: problem.into() }
    }
}

/// Somebody who can win.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Subject {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) group: Group,
    /// Its place in the game's whole list, whichever are played.
    pub(crate) place: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Characters,
    /// The people at the table, by their positions.
    Players,
    /// The same people, by their places in the order of play.
    Turns,
}

impl Group {
    pub(crate) const ALL: [Self; 3] = [Self::Characters, Self::Players, Self::Turns];

    /// What a game calls one of them.
    pub(crate) fn noun(self, game: &GameInfo) -> &'static str {
        match (self, &game.multiplayer) {
            (Self::Characters, _) => game.words.character,
            (Self::Players, Some(multiplayer)) => multiplayer.noun,
            (Self::Players, None) => "player",
            (Self::Turns, _) => "turn",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    pub(crate) subject: String,
    pub(crate) won: bool,
    /// How it ended, in a sentence.
    pub(crate) ending: String,
    /// Each part of the game, with its moves.
    pub(crate) parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) title: String,
    pub(crate) moves: Vec<String>,
}
