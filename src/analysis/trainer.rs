//! Decides how much each learning expert practises, says what that will cost, and trains them on all threads.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;

use super::experiment::{Experiment, Practice};
use super::job::Job;
use crate::config::variant::Variant;
use crate::engine::game::CompiledVariant;
use crate::engine::learner::network::Network;
use crate::engine::learner::training::{
    Course, EFFORT_IN_A_PRACTICE, Learning, SECONDS_IN_A_PRACTICE, Trained,
};
use crate::engine::streams::fresh_seed;

/// The full practices that variants played together share, besides the kept expert's own.
pub(super) const SHARED_PRACTICE: f64 = 2.0;
/// The least and the most of a full practice that one of them gets.
pub(crate) const BRIEF_PRACTICE: f64 = 1.0 / 40.0;
const LONGEST_SHARE: f64 = 0.5;

/// Shorter practice than this is not worth a note.
const NOTICEABLE_SECONDS: f64 = 5.0;
/// Past this, a time is given in minutes.
const MAX_SECONDS_SHOWN: f64 = 120.0;

/// Practice takes its seeds from this label, so its games are never those that are counted.
const PRACTICE_SEED_LABEL: u64 = 500;
/// The lesson of a second expert, clear of those of a panel.
const SECOND_LESSON: u64 = 50;

/// The training of one network.
pub(super) struct Lesson {
    /// The network is to serve them all. The first must learn.
    pub(super) variants: Vec<Variant>,
    pub(super) start: Option<Arc<Network>>,
    /// If present, only the first player practises, against these.
    pub(super) rivals: Option<Arc<Network>>,
    /// Of a full practice, before any scaling.
    pub(super) share: f64,
    /// Lessons with different numbers have independent luck.
    pub(super) number: u64,
}

impl Lesson {
    pub(super) fn from_nothing(variants: Vec<Variant>, number: u64) -> Self {
        Self { variants, start: None, rivals: None, share: 1.0, number }
    }
}

/// An expert that others start from.
struct Kept {
    variant: Variant,
    network: Arc<Network>,
}

pub(super) struct Trainer<'a> {
    seed: u64,
    job: &'a dyn Job,
    /// Multiplies all practice.
    pub(super) scale: Cell<f64>,
    /// Whether the user has been told the cost of the whole command.
    is_forecast: Cell<bool>,
    /// One for each game and set of players who are experts.
    kept: RefCell<Vec<Kept>>,
    pub(super) trained: Cell<usize>,
}

/// The training that some experiments need. It follows from them alone, whatever the number of threads.
pub(super) struct Curriculum {
    /// Those whose experts are yet to be trained from nothing, and kept.
    firsts: Vec<Variant>,
    /// One for each learning variant, in the order of play.
    waiting: VecDeque<Adaptation>,
    ready: VecDeque<Arc<Network>>,
    /// In full practices.
    amount: f64,
}

struct Adaptation {
    variant: Variant,
    /// Its place among the kept experts.
    start: usize,
    /// 0 if the kept expert plays as it is.
    share: f64,
}

impl Curriculum {
    pub(super) fn effort(&self) -> f64 {
        self.amount * EFFORT_IN_A_PRACTICE
    }
}

fn learning(variant: &Variant) -> Learning {
    variant.workload.learning.expect("only variants that learn are trained")
}

/// Whether they differ in nothing that an expert could learn. Further practice would then only add its own luck.
fn is_same_game(first: &Variant, second: &Variant) -> bool {
    let (mut first, mut second) = (first.compile(), second.compile());
    first.omit_pace();
    second.omit_pace();
    first.same_as(&*second)
}

impl<'a> Trainer<'a> {
    pub(super) fn new(seed: u64, job: &'a dyn Job) -> Self {
        Self {
            seed,
            job,
            scale: Cell::new(1.0),
            is_forecast: Cell::new(false),
            kept: RefCell::default(),
            trained: Cell::new(0),
        }
    }

    /// In full practices.
    fn amount(&self, variant: &Variant, share: f64) -> f64 {
        share * learning(variant).practice * self.scale.get()
    }

    /// Says what all of a command's practice will cost.
    pub(super) fn forecast(&self, practices: f64) {
        self.announce(practices * self.scale.get());
        self.is_forecast.set(true);
    }

    fn announce(&self, amount: f64) {
        let seconds = amount * SECONDS_IN_A_PRACTICE;
        if self.is_forecast.get() || seconds < NOTICEABLE_SECONDS {
            return;
        }
        let time = match seconds > MAX_SECONDS_SHOWN {
            true => format!("{:.0} minutes", seconds / 60.0),
            false => format!("{seconds:.0} s"),
        };
        self.job.note(&format!(
            "The expert learns by practice, which will take about {time} of one recent core. `--set strategy.practice` scales that."
        ));
    }

    pub(super) fn curriculum(&self, experiments: &[Experiment]) -> Curriculum {
        let mut learners = Vec::new();
        for experiment in experiments.iter().filter(|it| !matches!(it.practice, Practice::Given(_))) {
            let variants = experiment.all_variants().filter(|variant| variant.workload.learning.is_some());
            learners.extend(variants.map(|variant| (variant, &experiment.practice)));
        }
        let usual_share = (SHARED_PRACTICE / learners.len() as f64).clamp(BRIEF_PRACTICE, LONGEST_SHARE);

        let mut starts: Vec<Variant> = self.kept.borrow().iter().map(|kept| kept.variant.clone()).collect();
        let (known, mut waiting, mut amount) = (starts.len(), VecDeque::new(), 0.0);
        for (variant, practice) in learners {
            let is_akin = |it: &Variant| {
                it.info() == variant.info() && learning(it).experts == learning(variant).experts
            };
            let start = starts.iter().position(is_akin).unwrap_or(starts.len());
            if start == starts.len() {
                starts.push(variant.clone());
                amount += self.amount(variant, 1.0);
            }
            let share = match practice {
                Practice::None => 0.0,
                _ if is_same_game(variant, &starts[start]) => 0.0,
                _ if learning(variant).players != learning(&starts[start]).players => LONGEST_SHARE,
                Practice::Brief => BRIEF_PRACTICE,
                _ => usual_share,
            };
            amount += self.amount(variant, share);
            waiting.push_back(Adaptation { variant: variant.clone(), start, share });
        }
        self.announce(amount);
        Curriculum { firsts: starts.split_off(known), waiting, ready: VecDeque::new(), amount }
    }

    /// Trains two experts from nothing, side by side. Others start from the first, and the second is returned.
    pub(super) fn keep_one_of_two(&self, variant: &Variant) -> Arc<Network> {
        let lessons = [0, SECOND_LESSON].map(|number| Lesson::from_nothing(vec![variant.clone()], number));
        self.job.expect(self.announce_lessons(&lessons));
        let mut networks = self.train(&lessons);
        self.kept.borrow_mut().insert(0, Kept { variant: variant.clone(), network: networks.remove(0) });
        networks.remove(0)
    }

    /// The network for the next learning variant. Only a few are trained ahead, which bounds their memory.
    pub(super) fn next_network(&self, curriculum: &mut Curriculum) -> Arc<Network> {
        let firsts = std::mem::take(&mut curriculum.firsts);
        let lessons: Vec<Lesson> =
            firsts.iter().map(|it| Lesson::from_nothing(vec![it.clone()], 0)).collect();
        for (variant, network) in firsts.into_iter().zip(self.train(&lessons)) {
            self.kept.borrow_mut().push(Kept { variant, network });
        }
        if curriculum.ready.is_empty() {
            self.train_ahead(curriculum);
        }
        curriculum.ready.pop_front().expect("each learning variant has its place in the curriculum")
    }

    fn train_ahead(&self, curriculum: &mut Curriculum) {
        let (mut lessons, mut places) = (Vec::new(), Vec::new());
        while lessons.len() < rayon::current_num_threads()
            && let Some(Adaptation { variant, start, share }) = curriculum.waiting.pop_front()
        {
            let start = self.kept.borrow()[start].network.clone();
            if share > 0.0 {
                places.push(curriculum.ready.len());
                lessons.push(Lesson {
                    start: Some(start.clone()),
                    share,
                    ..Lesson::from_nothing(vec![variant], 0)
                });
            }
            curriculum.ready.push_back(start);
        }
        for (place, network) in places.into_iter().zip(self.train(&lessons)) {
            curriculum.ready[place] = network;
        }
    }

    /// Says what these lessons will cost, and returns that as effort.
    pub(super) fn announce_lessons(&self, lessons: &[Lesson]) -> f64 {
        let amount = lessons.iter().map(|lesson| self.amount(&lesson.variants[0], lesson.share)).sum();
        self.announce(amount);
        amount * EFFORT_IN_A_PRACTICE
    }

    pub(super) fn train(&self, lessons: &[Lesson]) -> Vec<Arc<Network>> {
        let (seed, job) = (fresh_seed(self.seed, PRACTICE_SEED_LABEL), self.job);
        let amounts: Vec<f64> = lessons.iter().map(|it| self.amount(&it.variants[0], it.share)).collect();
        let train = |(lesson, amount): (&Lesson, f64)| {
            let compiled: Vec<Box<dyn CompiledVariant>> =
                lesson.variants.iter().map(Variant::compile).collect();
            let course = Course {
                variants: compiled.iter().filter_map(|variant| variant.learner()).collect(),
                start: lesson.start.as_deref(),
                rivals: lesson.rivals.as_deref(),
                amount,
                // A short practice has no time to repair what bold steps would shake loose.
                heat: lesson.share.sqrt() as f32,
                // Further practice must not go over the same games again.
                seed: fresh_seed(seed, 2 * lesson.number + u64::from(lesson.start.is_some())),
            };
            course.train(&|effort| job.advance(effort, 0))
        };
        let all: Vec<Trained> = lessons.par_iter().zip(amounts).with_max_len(1).map(train).collect();
        self.trained.set(self.trained.get() + all.len());
        if let Some(fault) = all.iter().find_map(|trained| trained.fault.as_ref()) {
            job.note(&format!(
                "The expert's practice was cut short, so it will play poorly: {}",
                fault.problem
            ));
        }
        all.into_iter().map(|trained| Arc::new(trained.network)).collect()
    }
}
