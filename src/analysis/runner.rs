//! Runs comparisons: checks them all, plays them in batches, and gives each row its interval.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::results::{Estimate, Roster, Row, Run};
use crate::config::numbers::MAX_GAMES;
use crate::config::variant_config::{Checked, STRATEGY, VariantConfig};
use crate::engine::batch::Batch;
use crate::engine::game::CompiledVariant;
use crate::engine::metric::RowKey;
use crate::engine::policy_cache::PolicyCache;
use crate::error::{Problem, Problems, Result};
use crate::stats::interval::{self, Z};
use crate::words::{shorten, thousands};

/// The most games in one command.
const MAX_GAMES_IN_ALL: f64 = 1e12;

/// Rows that a batch may tally on all threads together, which bounds its memory.
const ROWS_IN_A_BATCH: usize = 200_000;

/// The work of preparing an expert, in units of [`CompiledVariant::effort`].
const PREPARATION: f64 = 8e6;

/// Is told how the work is going.
pub(crate) trait Progress: Sync {
    /// What comes next takes this share of the work that is left.
    fn stage(&self, _label: &str, _share: f64) {}
    /// The stage has this much work still to do.
    fn expect(&self, _work: f64) {}
    /// Some of that turns out not to be needed.
    fn expect_less(&self, _work: f64) {}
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
    /// The round number of games, up to a million, at which all the jobs together take about this much effort.
    Budget(f64),
}

impl Length {
    /// About ten seconds on two cores.
    pub(crate) const USUAL: Self = Self::Budget(6e7);

    /// A fixed number of games that is enough, for work that cannot stop early.
    pub(crate) fn fixed(self) -> Self {
        match self {
            Self::Precision(margin) => {
                Self::Games((((Z / margin).powi(2) / 4.0) as u64).next_multiple_of(1000).max(1000))
            }
            other => other,
        }
    }

    /// Settles a budget, given the effort of one game number.
    fn settled(self, effort: f64) -> Self {
        let Self::Budget(budget) = self else { return self };
        let mut round =
            [1_000, 10_000, 100_000].into_iter().flat_map(|power| [2, 5, 10].map(|digit| digit * power));
        Self::Games(round.rfind(|&games| games as f64 * effort <= budget).unwrap_or(1000))
    }
}

/// The counts at which precision is looked at: 1,000, then a quarter more each time.
fn next_look(games: u64) -> u64 {
    (games + games / 4 + 1).next_multiple_of(1000).min(MAX_GAMES)
}

pub(crate) type Filter = Arc<dyn Fn(&RowKey) -> bool>;

/// A baseline, and variants to play beside it on the same seeds.
#[derive(Clone)]
pub(crate) struct Experiment {
    pub(crate) baseline: VariantConfig,
    pub(crate) variants: Vec<VariantConfig>,
    pub(crate) length: Length,
    /// The rows to tally.
    pub(crate) rows: Filter,
    /// `None` for the command's own seed.
    pub(crate) seed: Option<u64>,
    /// The rows that `Length::Precision` watches.
    pub(crate) watched: Vec<RowKey>,
}

impl Experiment {
    pub(crate) fn new(baseline: &VariantConfig, variants: Vec<VariantConfig>, length: Length) -> Self {
        let watched = vec![baseline.info().headline()];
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

    /// The most game numbers that it can take, at a settled length.
    fn longest(&self, length: Length) -> f64 {
        match length.fixed() {
            // A difference can have four times the variance of a rate.
            Length::Games(games) if length != length.fixed() && !self.variants.is_empty() => {
                4.0 * games as f64
            }
            Length::Games(games) => games as f64,
            _ => 0.0,
        }
    }
}

/// What one game number of a job takes.
#[derive(Default)]
struct Size {
    games: f64,
    effort: f64,
    experts: f64,
}

/// What an analysis needs to play games.
pub(crate) struct Runner<'a> {
    pub(crate) seed: u64,
    pub(crate) progress: &'a dyn Progress,
    cache: PolicyCache,
    /// By game and by what its expert had to say, perhaps nothing: the changes of the first such variant.
    experts: RefCell<BTreeMap<(&'static str, Vec<String>), String>>,
    /// Rows and lists that many runs share, kept once.
    keys: RefCell<HashSet<Arc<RowKey>>>,
    assumed: RefCell<Arc<[String]>>,
    roster: RefCell<Arc<Roster>>,
    worked: Cell<f64>,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(seed: u64, progress: &'a dyn Progress) -> Self {
        let (experts, keys, assumed, roster) = Default::default();
        Self {
            seed,
            progress,
            cache: PolicyCache::default(),
            experts,
            keys,
            assumed,
            roster,
            worked: Cell::new(0.0),
        }
    }

    /// How many times an expert has been prepared.
    pub(crate) fn preparations(&self) -> usize {
        self.cache.made()
    }

    /// Where an expert played otherwise than usual, which can pass for an effect of the rules.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let experts = self.experts.borrow();
        let caveat = |((game, notes), changes): (&(&str, Vec<String>), &String)| {
            let mut text = notes.join(" ");
            if experts.keys().filter(|(other, _)| other == game).count() > 1 {
                let example = if changes.is_empty() { *game } else { changes.as_str() };
                text += &format!(
                    " That is so for some variants only, such as {example}, so a difference may come \
                    from the player and not from the rules."
                );
            }
            text
        };
        experts.iter().filter(|((_, notes), _)| !notes.is_empty()).map(caveat).collect()
    }

    /// The effort spent so far, which is the same on any machine.
    pub(crate) fn worked(&self) -> f64 {
        self.worked.get()
    }

    /// Checks every variant and the limit on games. Returns each job's settled length, and the work in all.
    pub(crate) fn check(&self, experiments: &[Experiment]) -> Result<(Vec<Length>, f64)> {
        let mut problems = Problems::default();
        let size = |experiment: &Experiment| {
            let mut size = Size::default();
            for draft in [&experiment.baseline].into_iter().chain(&experiment.variants) {
                let Some(Checked { rules, .. }) = problems.keep(draft.check()) else { continue };
                size.games += rules.games_per_number() as f64;
                size.effort += rules.effort();
                size.experts += f64::from(u8::from(rules.has_expert()));
            }
            size
        };
        let sizes: Vec<Size> = experiments.iter().map(size).collect();
        let effort = sizes.iter().map(|size| size.effort).sum();
        let lengths: Vec<Length> =
            experiments.iter().map(|experiment| experiment.length.settled(effort)).collect();
        let (mut games, mut work) = (0.0, 0.0);
        for ((experiment, size), &length) in experiments.iter().zip(sizes).zip(&lengths) {
            games += experiment.longest(length) * size.games;
            work += experiment.longest(length) * size.effort + PREPARATION * size.experts;
        }
        problems.keep(check_games(games));
        Ok(problems.or((lengths, work))?)
    }

    /// One job's runs, the baseline's first.
    pub(crate) fn play(&self, experiment: Experiment) -> Result<Vec<Run>> {
        Ok(self.play_all(vec![experiment])?.swap_remove(0))
    }

    pub(crate) fn play_all(&self, experiments: Vec<Experiment>) -> Result<Vec<Vec<Run>>> {
        let (lengths, work) = self.check(&experiments)?;
        self.progress.expect(work);
        self.worked.set(self.worked.get() + work);
        experiments
            .into_iter()
            .zip(lengths)
            .map(|(experiment, length)| self.play_job(&Experiment { length, ..experiment }))
            .collect()
    }

    /// Checks a draft and prepares its strategies.
    pub(crate) fn prepare(&self, draft: &VariantConfig) -> Result<(Box<dyn CompiledVariant>, Run)> {
        let mut checked = draft.check()?;
        let (progress, before) = (self.progress, self.cache.made());
        let notes = checked.rules.prepare(&self.cache, &|share| progress.advance(share * PREPARATION, 0));
        notes.iter().for_each(|note| progress.note(note));
        if checked.rules.has_expert() {
            let changes = draft.changes.iter().filter(|it| it.key != STRATEGY).map(ToString::to_string);
            let changes = || shorten(&changes.collect::<Vec<_>>().join("; "), 100);
            self.experts.borrow_mut().entry((draft.info().id, notes)).or_insert_with(changes);
            if self.cache.made() == before {
                progress.expect_less(PREPARATION);
            }
        }
        let run = self.run_of(draft, &checked);
        Ok((checked.rules, run))
    }

    /// A draft's run, with no rows yet.
    pub(crate) fn blank_run(&self, draft: &VariantConfig) -> Result<Run> {
        let checked = draft.check()?;
        Ok(self.run_of(draft, &checked))
    }

    fn run_of(&self, draft: &VariantConfig, Checked { settings, rules, .. }: &Checked) -> Run {
        let assumed: Vec<String> = settings.assumed().into_iter().map(|(key, ..)| key).collect();
        if **self.assumed.borrow() != assumed {
            self.assumed.replace(assumed.into());
        }
        let entries = settings.tables.iter().flat_map(|table| &table.entries).rev();
        let names = entries.map(|entry| (entry.id.clone(), entry.name().to_owned())).collect();
        let roster =
            Roster { subjects: rules.subjects(), names, manner: settings.tactics.description.clone() };
        if **self.roster.borrow() != roster {
            self.roster.replace(roster.into());
        }
        Run {
            game: draft.info().id,
            strategy: draft.strategy(),
            variant: draft.name.clone(),
            settings: draft.changes.iter().map(|change| (change.key.clone(), change.value.clone())).collect(),
            assumed: self.assumed.borrow().clone(),
            roster: self.roster.borrow().clone(),
            ..Run::default()
        }
    }

    fn play_job(&self, experiment: &Experiment) -> Result<Vec<Run>> {
        let (baseline, run) = self.prepare(&experiment.baseline)?;
        let rows = baseline.measures().iter().filter(|measure| (experiment.rows)(&measure.key)).count();
        let room = (ROWS_IN_A_BATCH / rayon::current_num_threads() / (rows + 400)).max(1);
        let (mut runs, mut waiting) = (vec![run], experiment.variants.iter().peekable());
        loop {
            let (mut variants, mut load) = (Vec::new(), 0);
            while let Some(draft) = waiting.next_if(|_| load < room) {
                let (rules, run) = self.prepare(draft)?;
                // Plans and remembered answers take far more room than tallies.
                load += if rules.is_plain() { 1 } else { room.div_ceil(3) };
                runs.push(Run { baseline: Some(experiment.baseline.name.clone()), ..run });
                variants.push(rules);
            }
            let first = runs.len() - variants.len();
            let mut rows = self.play_batch(experiment, &*baseline, &variants)?.into_iter();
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
        experiment: &Experiment,
        baseline: &dyn CompiledVariant,
        variants: &[Box<dyn CompiledVariant>],
    ) -> Result<Vec<Vec<Row>>> {
        let variants: Vec<&dyn CompiledVariant> = variants.iter().map(AsRef::as_ref).collect();
        let mut batch =
            Batch::new(baseline, &variants, &*experiment.rows, experiment.seed.unwrap_or(self.seed));
        let all = || variants.iter().chain([&baseline]);
        let weight = all().map(|it| it.effort()).sum::<f64>()
            / all().map(|it| it.games_per_number() as f64).sum::<f64>();
        let progress = self.progress;
        let mut done: Vec<Option<Vec<Row>>> = vec![None; variants.len()];
        // A variant that is the baseline over again plays as long, so that both show the same figures.
        let (same, others): (Vec<_>, Vec<_>) =
            (0..variants.len()).partition(|&at| variants[at].same_as(baseline));
        let mut games = 0;
        loop {
            games = if let Length::Games(all) = experiment.length { all } else { next_look(games) };
            batch.play(games, &|played| progress.advance(played as f64 * weight, played))?;
            let finished = |rows: &[Row], estimate: fn(&Row) -> Option<Estimate>| match experiment.length {
                Length::Precision(margin) if games < MAX_GAMES => {
                    let watched = rows.iter().filter(|row| experiment.watched.contains(&row.key));
                    watched.filter_map(estimate).all(|estimate| estimate.margin() <= margin)
                }
                _ => true,
            };
            for &at in &others {
                let rows = done[at].is_none().then(|| self.rows(&batch, at + 1, false));
                if let Some(rows) = rows.filter(|rows| finished(rows, |row| row.diff)) {
                    batch.retire(at + 1);
                    done[at] = Some(rows);
                }
            }
            if others.iter().all(|&at| done[at].is_some()) {
                same.iter().for_each(|&at| done[at] = Some(self.rows(&batch, at + 1, true)));
                let rows = self.rows(&batch, 0, false);
                if !variants.is_empty() || finished(&rows, |row| row.estimate) {
                    return Ok([rows].into_iter().chain(done.into_iter().flatten()).collect());
                }
            }
        }
    }

    fn rows(&self, batch: &Batch, arm: usize, identical: bool) -> Vec<Row> {
        let mut keys = self.keys.borrow_mut();
        let mut rows = Vec::new();
        for reading in batch.read(arm) {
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

pub(crate) fn check_games(games: f64) -> Result<(), Problem> {
    if games <= MAX_GAMES_IN_ALL {
        return Ok(());
    }
    let cause =
        format!("this needs {} games, and the limit for one command is 10^12", thousands(games as u64));
    Err(Problem::new(cause).fix("Ask for fewer games, less precision or fewer variants."))
}

/// Numbers any names that repeat within a game, so that each variant can be told apart.
pub(crate) fn name_apart<'a>(drafts: impl IntoIterator<Item = &'a mut VariantConfig>) {
    let mut taken = HashSet::new();
    for draft in drafts {
        let names =
            [draft.name.clone()].into_iter().chain((2..).map(|count| format!("{} ({count})", draft.name)));
        let free = names.into_iter().find(|name| taken.insert((draft.info().id, name.clone())));
        draft.name = free.unwrap_or_default();
    }
}
