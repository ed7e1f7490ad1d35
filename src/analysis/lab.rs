//! Runs comparisons: checks them all, plays them in batches, and gives each row its interval.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use super::interval::{self, Z};
use super::results::{Estimate, Row, Run};
use crate::config::draft::{Checked, Draft};
use crate::config::numbers::MOST_GAMES;
use crate::engine::game::Rules;
use crate::engine::metric::RowKey;
use crate::engine::runner::Batch;
use crate::engine::shelf::Shelf;
use crate::error::{Problem, Problems, Result};
use crate::words::thousands;

/// The most games in one command.
const MOST_GAMES_IN_ALL: f64 = 1e12;

/// Rows that a batch may tally on all threads together, which bounds its memory.
const ROWS_IN_A_BATCH: usize = 200_000;

/// Work is counted in plain games. An expert's game and its preparation count for this many.
const EXPERT_GAME: f64 = 5.0;
const PREPARATION: f64 = 3e6;

/// Is told how the work is going.
pub(crate) trait Progress: Sync {
    /// What comes next takes this share of the work that is left.
    fn stage(&self, _label: &str, _share: f64) {}
    /// The stage has this much work still to do.
    fn expect(&self, _work: f64) {}
    fn advance(&self, _work: f64, _games: u64) {}
    /// Something that the user should know.
    fn note(&self, _text: &str) {}
}

/// Tells nobody.
impl Progress for () {}

/// How long to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Length {
    Games(u64),
    /// Until the headline, or its difference, is known this closely on each side.
    Precision(f64),
}

/// The counts at which precision is looked at: 1,000, then a quarter more each time.
fn next_look(games: u64) -> u64 {
    (games + games / 4 + 1).next_multiple_of(1000).min(MOST_GAMES)
}

pub(crate) type Filter = Arc<dyn Fn(&RowKey) -> bool>;

/// A baseline, and variants to play beside it on the same seeds.
#[derive(Clone)]
pub(crate) struct Job {
    pub(crate) baseline: Draft,
    pub(crate) variants: Vec<Draft>,
    pub(crate) length: Length,
    /// The rows to tally.
    pub(crate) rows: Filter,
    /// `None` for the command's own seed.
    pub(crate) seed: Option<u64>,
    /// The rows that `Length::Precision` watches.
    pub(crate) watched: Vec<RowKey>,
}

impl Job {
    pub(crate) fn new(baseline: &Draft, variants: Vec<Draft>, length: Length) -> Self {
        let watched = vec![baseline.about().headline()];
        Self { baseline: baseline.clone(), variants, length, rows: Arc::new(|_| true), seed: None, watched }
    }

    /// Tallies only the rows with one figure for each subject.
    pub(crate) fn brief(self) -> Self {
        Self { rows: Arc::new(|key| key.step.is_none() && key.detail.is_none()), ..self }
    }

    /// Tallies only these rows.
    pub(crate) fn reading(self, keys: Vec<RowKey>) -> Self {
        Self { watched: keys.clone(), rows: Arc::new(move |key| keys.contains(key)), ..self }
    }

    /// The most game numbers that it can take.
    fn longest(&self) -> f64 {
        match self.length {
            Length::Games(games) => games as f64,
            Length::Precision(margin) => {
                (Z / margin).powi(2) * if self.variants.is_empty() { 0.25 } else { 1.0 }
            }
        }
    }
}

/// What an analysis needs to play games.
pub(crate) struct Lab<'a> {
    pub(crate) seed: u64,
    pub(crate) progress: &'a dyn Progress,
    shelf: Shelf,
    /// Rows and lists that many runs share, kept once.
    keys: RefCell<HashSet<Arc<RowKey>>>,
    assumed: RefCell<Arc<[String]>>,
}

impl<'a> Lab<'a> {
    pub(crate) fn new(seed: u64, progress: &'a dyn Progress) -> Self {
        Self {
            seed,
            progress,
            shelf: Shelf::default(),
            keys: RefCell::default(),
            assumed: RefCell::default(),
        }
    }

    /// How many times an expert has been prepared.
    pub(crate) fn preparations(&self) -> usize {
        self.shelf.made()
    }

    /// Checks every variant and the limit on games, and returns the work that they will be.
    pub(crate) fn check(&self, jobs: &[Job]) -> Result<f64> {
        let (mut games, mut work, mut problems) = (0.0, 0.0, Problems::default());
        for job in jobs {
            for draft in [&job.baseline].into_iter().chain(&job.variants) {
                let Some(Checked { rules, .. }) = problems.keep(draft.check()) else { continue };
                let played = job.longest() * rules.games_in_a_number() as f64;
                games += played;
                work += if rules.has_expert() { played * EXPERT_GAME + PREPARATION } else { played };
            }
        }
        if games > MOST_GAMES_IN_ALL {
            let cause = format!(
                "this needs {} games, and the limit for one command is 10^12",
                thousands(games as u64)
            );
            problems.push(Problem::new(cause).fix("Ask for fewer games, less precision or fewer variants."));
        }
        Ok(problems.or(work)?)
    }

    /// One job's runs, the baseline's first.
    pub(crate) fn play(&self, job: Job) -> Result<Vec<Run>> {
        Ok(self.play_all(&[job])?.swap_remove(0))
    }

    pub(crate) fn play_all(&self, jobs: &[Job]) -> Result<Vec<Vec<Run>>> {
        self.progress.expect(self.check(jobs)?);
        jobs.iter().map(|job| self.play_job(job)).collect()
    }

    /// Checks a draft and prepares its strategies.
    pub(crate) fn prepare(&self, draft: &Draft) -> Result<(Box<dyn Rules>, Run)> {
        let Checked { settings, mut rules, .. } = draft.check()?;
        let (progress, before) = (self.progress, self.shelf.made());
        rules
            .prepare(&self.shelf, &|share| progress.advance(share * PREPARATION, 0))
            .iter()
            .for_each(|it| progress.note(it));
        if rules.has_expert() && self.shelf.made() == before {
            progress.advance(PREPARATION, 0);
        }
        let assumed: Vec<String> = settings.assumed().into_iter().map(|(key, ..)| key).collect();
        if **self.assumed.borrow() != assumed {
            self.assumed.replace(assumed.into());
        }
        Ok((rules, Run { assumed: self.assumed.borrow().clone(), ..Run::of(draft) }))
    }

    fn play_job(&self, job: &Job) -> Result<Vec<Run>> {
        let (baseline, run) = self.prepare(&job.baseline)?;
        let rows = baseline.measures().iter().filter(|measure| (job.rows)(&measure.key)).count();
        let room = (ROWS_IN_A_BATCH / rayon::current_num_threads() / (rows + 400)).max(1);
        let (mut runs, mut waiting) = (vec![run], job.variants.iter().peekable());
        loop {
            let (mut variants, mut load) = (Vec::new(), 0);
            while let Some(draft) = waiting.next_if(|_| load < room) {
                let (rules, run) = self.prepare(draft)?;
                // Plans and remembered answers take far more room than tallies.
                load += if rules.is_plain() { 1 } else { room.div_ceil(3) };
                runs.push(Run { baseline: Some(job.baseline.name.clone()), ..run });
                variants.push(rules);
            }
            let first = runs.len() - variants.len();
            let mut rows = self.play_batch(job, &*baseline, &variants)?.into_iter();
            // With `--precision`, the baseline is reported from its longest batch.
            let games = |rows: &[Row]| rows.iter().filter_map(|row| row.games).max();
            runs[0].rows =
                rows.next().filter(|new| games(new) > games(&runs[0].rows)).unwrap_or(runs[0].rows.clone());
            runs[first..].iter_mut().zip(rows).for_each(|(run, rows)| run.rows = rows);
            if waiting.peek().is_none() {
                return Ok(runs);
            }
        }
    }

    /// The rows of the baseline, then of each variant.
    fn play_batch(
        &self,
        job: &Job,
        baseline: &dyn Rules,
        variants: &[Box<dyn Rules>],
    ) -> Result<Vec<Vec<Row>>> {
        let variants: Vec<&dyn Rules> = variants.iter().map(AsRef::as_ref).collect();
        let mut batch = Batch::new(baseline, &variants, &*job.rows, job.seed.unwrap_or(self.seed));
        let weight =
            variants.iter().chain([&baseline]).map(|it| if it.has_expert() { EXPERT_GAME } else { 1.0 });
        let (weight, progress) = (weight.sum::<f64>() / (variants.len() + 1) as f64, self.progress);
        let mut done: Vec<Option<Vec<Row>>> = vec![None; variants.len()];
        let mut games = 0;
        loop {
            games = if let Length::Games(all) = job.length { all } else { next_look(games) };
            batch.play(games, &|played| progress.advance(played as f64 * weight, played))?;
            let finished = |rows: &[Row], estimate: fn(&Row) -> Option<Estimate>| match job.length {
                Length::Precision(margin) if games < MOST_GAMES => {
                    let watched = rows.iter().filter(|row| job.watched.contains(&row.key));
                    watched.filter_map(estimate).all(|estimate| estimate.margin() <= margin)
                }
                _ => true,
            };
            for (at, slot) in done.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()) {
                let rows = self.rows(&batch, at + 1, variants[at].same_as(baseline));
                if finished(&rows, |row| row.diff) {
                    batch.retire(at + 1);
                    *slot = Some(rows);
                }
            }
            if done.iter().all(Option::is_some) {
                let rows = self.rows(&batch, 0, false);
                if !variants.is_empty() || finished(&rows, |row| row.estimate) {
                    return Ok([rows].into_iter().chain(done.into_iter().flatten()).collect());
                }
            }
        }
    }

    fn rows(&self, batch: &Batch, entrant: usize, identical: bool) -> Vec<Row> {
        let mut keys = self.keys.borrow_mut();
        let mut rows = Vec::new();
        for reading in batch.read(entrant) {
            let measure = reading.measure;
            let key = keys.get(&measure.key).cloned().unwrap_or_else(|| Arc::new(measure.key.clone()));
            keys.insert(key.clone());
            let diff = reading.diff.map(|diff| {
                if identical { Estimate::exact(0.0) } else { interval::of_difference(key.metric.unit, diff) }
            });
            let games = if measure.yes_or_no { reading.own.trials as u64 } else { reading.own.games };
            rows.push(Row {
                key,
                estimate: Some(interval::of_mean(measure, reading.own)),
                games: Some(games),
                diff,
            });
        }
        rows.shrink_to_fit();
        rows
    }
}

impl Run {
    /// A draft's run, with no rows yet.
    pub(crate) fn of(draft: &Draft) -> Self {
        let settings =
            draft.changes.iter().map(|change| (change.key.clone(), change.value.clone())).collect();
        Self {
            game: draft.about().id,
            strategy: draft.strategy(),
            variant: draft.name.clone(),
            settings,
            ..Self::default()
        }
    }
}

/// Numbers any names that repeat within a game, so that each variant can be told apart.
pub(crate) fn name_apart<'a>(drafts: impl IntoIterator<Item = &'a mut Draft>) {
    let mut taken = HashSet::new();
    for draft in drafts {
        let names =
            [draft.name.clone()].into_iter().chain((2..).map(|count| format!("{} ({count})", draft.name)));
        let free = names.into_iter().find(|name| taken.insert((draft.about().id, name.clone())));
        draft.name = free.unwrap_or_default();
    }
}
