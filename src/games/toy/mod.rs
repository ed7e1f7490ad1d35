//! A third game, which shows that a game needs one folder and one line in a catalog.
//!
//! Hare and Tortoise: a runner throws a die a few times, and wins by covering a distance. It has no steps to
//! survive, no other players, no tables and no expert.

mod tests;

use std::any::Any;
use std::ops::Range;

use crate::engine::concern::{Concern, Figure, Unknowns};
use crate::engine::game::{CompiledVariant, Game, Group, Replay, Simulator, StrategyFault, Subject};
use crate::engine::info::{GameInfo, Headline, NamedText, Outline, Words};
use crate::engine::measure::{Measure, Term};
use crate::engine::metric::{ALL, Metric, Unit, WIN_RATE};
use crate::engine::scores::{Column, Scorecard};
use crate::engine::script::ScriptApi;
use crate::engine::settings::Settings;
use crate::engine::streams::{Stream, Streams};
use crate::error::Problems;
use crate::schema::keys::{Key, Uncertainty};
use crate::schema::value_type::ValueType;
use crate::words::capital;

static THROWS: Metric = Metric::new("throws", "throws", Unit::Number);

/// A runner, and the sides of their die.
struct Racer {
    id: &'static str,
    sides: usize,
}

const RACERS: [Racer; 2] = [Racer { id: "hare", sides: 6 }, Racer { id: "tortoise", sides: 4 }];

struct Race;

static INFO: GameInfo = GameInfo {
    id: "race",
    title: "Race",
    keys: &[
        Key::new("distance", ValueType::Int(1, 20), "The paces to the finish").assumed(Uncertainty::ByOne),
        Key::new("throws", ValueType::Int(1, 5), "The throws that a runner has").printed(),
    ],
    defaults: "distance = 5\nthrows = 2",
    tables: &[],
    options: &[Key::new("nap", ValueType::Bool, "Whether to sleep through the first throw")],
    strategies: &[
        NamedText { name: "keen", text: "nap = false" },
        NamedText { name: "lazy", text: "nap = true" },
    ],
    expert: None,
    script_api: &ScriptApi { decisions: &[], facts: Vec::new },
    starters: &[],
    first_steps: "Change the distance in {}rules.toml.",
    multiplayer: None,
    headline: Headline { metric: &WIN_RATE, subject: ALL, progress: None, unfinished: None },
    outline: Outline {
        figures: &[],
        totals: &[&THROWS],
        feel: &[],
        feel_meanings: "",
        concerns: &[Concern::at_most(
            0.1,
            "Balance",
            Figure::Gap(Group::Characters),
            "{} points between the runners",
        )
        .called("even", "uneven")],
        readings: &[],
        ideas: &[],
        unknowns: &[Unknowns {
            prefix: "distance",
            name: "the distance",
            is_pace: false,
            how_to_settle: "Pace it out.",
        }],
        survival: None,
        curves: &[],
        culprits: None,
        values: None,
        editions: None,
    },
    words: Words {
        successes: "finish|finishes",
        character: "runner",
        versions: "courses",
        stand_ins: "the course",
        choosing_characters: None,
    },
};

impl Game for Race {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn compile(
        &self,
        Settings { values, strategy, .. }: &Settings,
    ) -> Result<Box<dyn CompiledVariant>, Problems> {
        let throws = values.int::<u16>("throws") - u16::from(strategy.options.flag("nap"));
        Ok(Box::new(Course { distance: values.int("distance"), throws }))
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Course {
    distance: usize,
    throws: u16,
}

/// The scorecard has a cell for each runner, which is 1 if they finished, and then this one.
const THROWS_CELL: usize = RACERS.len();

impl Course {
    /// Adds to `thrown`, and returns whether the runner finishes.
    fn run(self, racer: &Racer, mut dice: Stream, thrown: &mut u16) -> bool {
        let mut covered = 0;
        for _ in 0..self.throws {
            *thrown += 1;
            covered += 1 + dice.below(racer.sides);
            if covered >= self.distance {
                return true;
            }
        }
        false
    }
}

impl CompiledVariant for Course {
    fn same_as(&self, other: &dyn CompiledVariant) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn subjects(&self) -> Vec<Subject> {
        let subject = |(place, it): (usize, &Racer)| Subject {
            id: it.id.to_owned(),
            name: capital(it.id),
            group: Group::Characters,
            place,
        };
        RACERS.iter().enumerate().map(subject).collect()
    }

    fn games_per_number(&self) -> u64 {
        1
    }

    fn effort(&self) -> f64 {
        1.0
    }

    fn cells(&self) -> usize {
        THROWS_CELL + 1
    }

    fn measures(&self) -> Vec<Measure> {
        let finished = |(cell, it): (usize, &Racer)| Measure::mean(WIN_RATE.of(it.id), Term::Is(cell, 1));
        let mut rows: Vec<Measure> = RACERS.iter().enumerate().map(finished).collect();
        rows.extend(Measure::pool(&rows));
        rows.push(Measure::mean(THROWS.of(ALL), Term::Cell(THROWS_CELL)));
        rows
    }

    fn simulator(&self) -> Box<dyn Simulator + '_> {
        Box::new(*self)
    }

    fn replay(&self, seed: u64, game: u64) -> Result<Vec<Replay>, StrategyFault> {
        let mut replays = Vec::new();
        for racer in &RACERS {
            let won = self.run(racer, Streams::new(seed, game).open(0), &mut 0);
            let ending = format!("The {} {}.", racer.id, if won { "finishes" } else { "falls short" });
            replays.push(Replay { subject: racer.id.to_owned(), won, ending, parts: Vec::new() });
        }
        Ok(replays)
    }
}

impl Simulator for Course {
    fn play(&mut self, seed: u64, games: Range<u64>, cells: &mut [Column]) -> Result<(), StrategyFault> {
        for (lane, game) in games.enumerate() {
            let (mut card, mut thrown) = (Scorecard::new(cells, lane), 0);
            for (cell, racer) in RACERS.iter().enumerate() {
                card.set(cell, self.run(racer, Streams::new(seed, game).open(0), &mut thrown).into());
            }
            card.set(THROWS_CELL, thrown);
        }
        Ok(())
    }
}
