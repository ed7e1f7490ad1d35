//! Exact odds against the Lich.

use rayon::prelude::*;

use crate::analysis::job::Job;
use crate::analysis::results::{Row, Run};
use crate::config::variant::Variant;
use crate::engine::game::{Game, Subject};
use crate::engine::metric::{ALL, RowKey};
use crate::error::{Problem, Result};
use crate::games::ice_lich::IceLich;
use crate::games::ice_lich::solver::{ARRIVAL_WIN_RATE, FIGHT_WIN_RATE, Solution, Solver};
use crate::stats::estimate::Estimate;

pub(crate) struct Solved {
    pub(crate) run: Run,
    /// Beside the run's subjects.
    pub(crate) solutions: Vec<Solution>,
}

pub(crate) fn solve(job: &dyn Job, variant: &Variant) -> Result<Solved> {
    if variant.info() != IceLich.info() {
        let cause =
            format!("`solve` works out the fight against the Lich, and this is {}", variant.info().title);
        return Err(Problem::new(cause)
            .at(variant.origin.as_str())
            .fix("Use `simulate` for this game.")
            .into());
    }
    let solver = Solver::new(&variant.settings)?;
    let puzzles = solver.puzzles().map_err(|problem| problem.at(variant.origin.as_str()))?;
    job.expect(puzzles.len() as f64);
    let solutions: Vec<Solution> =
        puzzles.par_iter().with_max_len(1).map(|it| it.solve()).inspect(|_| job.advance(1.0, 0)).collect();

    let exact = |key: RowKey, chance| Row::new(key, Estimate::exact(chance), None);
    let (mut rows, mut arrivals) = (Vec::new(), Vec::new());
    for (Subject { id, .. }, solution) in variant.subjects.iter().zip(&solutions) {
        rows.push(exact(FIGHT_WIN_RATE.of(id), solution.chance));
        for (health, by_luck) in (1..).zip(&solution.on_arrival) {
            for (luck, &chance) in by_luck.iter().enumerate() {
                arrivals.push(exact(
                    ARRIVAL_WIN_RATE.of(id).detail(&format!("luck={luck}")).step(health),
                    chance,
                ));
            }
        }
    }
    rows.push(exact(
        FIGHT_WIN_RATE.of(ALL),
        solutions.iter().map(|it| it.chance).sum::<f64>() / solutions.len() as f64,
    ));
    rows.extend(arrivals);
    Ok(Solved { run: Run { strategy: "best play".to_owned(), rows, ..Run::new(variant) }, solutions })
}
