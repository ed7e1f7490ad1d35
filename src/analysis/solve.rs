//! Exact odds against the Lich.

use rayon::prelude::*;

use super::results::{Estimate, Row, Run};
use super::runner::Runner;
use crate::config::variant_config::VariantConfig;
use crate::engine::game::Game;
use crate::engine::metric::{ALL, RowKey};
use crate::error::{Problem, Result};
use crate::games::ice_lich::IceLich;
use crate::games::ice_lich::solver::{ARRIVAL_WIN_RATE, FIGHT_WIN_RATE, Solution, Solver};

pub(crate) struct Solved {
    pub(crate) run: Run,
    /// Beside the run's subjects.
    pub(crate) solutions: Vec<Solution>,
}

pub(crate) fn solve(runner: &Runner, draft: &VariantConfig) -> Result<Solved> {
    if draft.info().id != IceLich.info().id {
        let cause =
            format!("`solve` works out the fight against the Lich, and this is {}", draft.info().title);
        return Err(Problem::new(cause)
            .at(draft.origin.as_str())
            .fix("Use `simulate` for this game.")
            .into());
    }
    let solver = Solver::new(&draft.check()?.settings)?;
    let puzzles = solver.puzzles().map_err(|problem| problem.at(draft.origin.as_str()))?;
    let progress = runner.progress;
    progress.expect(puzzles.len() as f64);
    let solutions: Vec<Solution> = puzzles
        .par_iter()
        .with_max_len(1)
        .map(|it| it.solve())
        .inspect(|_| progress.advance(1.0, 0))
        .collect();

    let mut run = Run { strategy: "best play".to_owned(), ..runner.blank_run(draft)? };
    let exact = |key: RowKey, chance| Row::new(key, Estimate::exact(chance), None);
    let each = || run.roster.subjects.iter().map(|subject| &subject.id).zip(&solutions);
    let mut rows: Vec<Row> = each().map(|(id, it)| exact(FIGHT_WIN_RATE.of(id), it.chance)).collect();
    rows.push(exact(
        FIGHT_WIN_RATE.of(ALL),
        solutions.iter().map(|it| it.chance).sum::<f64>() / solutions.len() as f64,
    ));
    for (id, solution) in each() {
        for (health, by_luck) in (1..).zip(&solution.on_arrival) {
            let key = |luck| ARRIVAL_WIN_RATE.of(id).detail(&format!("luck={luck}")).step(health);
            rows.extend(by_luck.iter().enumerate().map(|(luck, &chance)| exact(key(luck), chance)));
        }
    }
    run.rows = rows;
    Ok(Solved { run, solutions })
}
