//! What the rest of the program needs from a game.

use std::any::Any;
use std::ops::Range;

use super::ablation::Ablation;
use super::game_table::GameTable;
use super::info::GameInfo;
use super::learner::agent::Agent;
use super::learner::experts::Experts;
use super::learner::training::PracticeTable;
use super::log_info::LogInfo;
use super::measure::Measure;
use super::own_rules::rule::RuleLabel;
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

    /// Forgets all that bears on no expert's practice: playing times, mistakes, and any plan that it has made.
    fn keep_only_what_is_practised(&mut self) {}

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

    /// Present if any player is an expert.
    fn expert_needs(&self) -> Option<ExpertNeeds> {
        None
    }

    /// Works out its experts' plan, if they have one. Where it can, it takes that of `like` in place of its own.
    /// Returns notes for the user.
    fn plan(&mut self, _like: Option<&dyn CompiledVariant>, _progress: PlanProgress) -> Vec<String> {
        Vec::new()
    }

    /// The networks that are shipped for its game.
    fn stored_experts(&self) -> Option<&'static Experts> {
        None
    }

    /// A table of this variant, at which `agent` plays every expert's part.
    fn practice_table<'a>(&'a self, _agent: Agent<'a>) -> Option<Box<dyn PracticeTable + 'a>> {
        None
    }

    /// Gives its experts the networks to play by.
    fn adopt(&mut self, _experts: Experts) {}

    /// The networks that it has adopted, which take turns to play.
    fn experts(&self) -> Option<&Experts> {
        None
    }

    /// All that one thread needs to play, allocated beforehand.
    fn simulator(&self) -> Box<dyn Simulator + '_>;

    /// One game move by move, for each subject that is played apart.
    fn replay(&self, seed: u64, game: u64) -> Result<Vec<Replay>, StrategyFault>;
}

/// What a variant's experts need before they can play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ExpertNeeds {
    pub(crate) plan: bool,
    /// In short practices; 0 if a plan or stored weights cover these rules. It may rise once the plan is made.
    pub(crate) practice: f64,
    /// See [`Experts::committee`].
    pub(crate) committee: usize,
    /// The `practice` option, if the user has set it.
    pub(crate) practice_asked: Option<f64>,
}

/// Is told of each share of a plan as it is made. Returns whether to go on.
pub(crate) type PlanProgress<'a> = &'a (dyn Fn(f64) -> bool + Sync);

/// Plays games on one thread, without allocating.
pub(crate) trait Simulator {
    /// Plays at most a block of games, given by their numbers, each into the next lane of `cells`.
    fn play(&mut self, seed: u64, games: Range<u64>, cells: &mut [Column]) -> Result<(), StrategyFault>;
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
