//! Makes one table's choices, without allocating.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch};

use super::experts::Experts;
use super::inputs::{Inputs, MAX_KEYS, Outlook};
use super::network::chance;
use super::practice::Learner;
use crate::engine::lanes::chosen_level;

/// The values of one random draw, in making a mistake.
const STEPS: usize = 1 << 20;

/// A correction has some noise. So it overrules the option that has the best prior only by this much log-odds.
const TRUST_IN_PRIOR: f32 = 0.1;

pub(crate) struct Agent<'a> {
    /// If present, it makes every choice.
    learner: Option<&'a Learner>,
    experts: Option<&'a Experts>,
    /// The game in hand.
    game: u64,
    inputs: RefCell<Inputs>,
    /// The rows of the keys in hand.
    places: RefCell<Vec<u16>>,
    level: Level,
}

/// The player who must choose.
#[derive(Clone, Copy)]
pub(crate) struct Decider<'a> {
    /// Tells apart the players of a game, or the games that are played side by side.
    pub(crate) episode: usize,
    /// An option that is worth `d` less than the best is taken `exp(-d / mistakes)` times as often.
    pub(crate) mistakes: f32,
    /// Gives one of `0..count`, from the game's seed.
    pub(crate) random: &'a dyn Fn(usize) -> usize,
}

impl<'a> Agent<'a> {
    /// With no experts, it goes by the priors.
    pub(crate) fn playing(experts: Option<&'a Experts>) -> Self {
        Self {
            learner: None,
            experts,
            game: 1,
            inputs: Inputs::new().into(),
            places: Vec::with_capacity(MAX_KEYS).into(),
            level: chosen_level(),
        }
    }

    pub(super) fn learning(learner: &'a Learner) -> Self {
        Self { learner: Some(learner), ..Self::playing(None) }
    }

    /// Calls up the expert whose turn it is to play this game.
    pub(crate) fn begin_game(&mut self, game: u64) {
        self.game = game;
    }

    /// Whether anything reads the keys of a position.
    pub(crate) fn has_network(&self) -> bool {
        self.experts.is_some() || self.learner.is_some()
    }

    /// One of `options`, or `None` if there is none. `shared` gives the keys that all options have alike, and
    /// returns anything that `describe` needs to give the rest of one option's.
    #[inline(always)]
    pub(crate) fn choose<Options: Iterator, Basis>(
        &self,
        decider: Decider,
        options: impl Fn() -> Options,
        shared: impl FnOnce(&mut Inputs) -> Basis,
        describe: impl Fn(&Basis, Options::Item, &mut Inputs) -> Outlook,
    ) -> Option<Options::Item> {
        let mut unseen = options();
        let first = unseen.next()?;
        if unseen.next().is_none() {
            return Some(first);
        }
        let inputs = &mut *self.inputs.borrow_mut();
        inputs.clear();
        let basis = shared(inputs);
        inputs.end_shared();
        for option in options() {
            let outlook = describe(&basis, option, inputs);
            inputs.end_option(outlook);
        }
        options().nth(self.pick(inputs, decider))
    }

    #[inline(never)]
    fn pick(&self, inputs: &mut Inputs, decider: Decider) -> usize {
        if let Some(learner) = self.learner {
            return learner.pick(decider.episode, inputs);
        }
        let mut trust = 0.0;
        if let Some(experts) = self.experts {
            let (share, places) = (1.0 / experts.committee as f32, &mut *self.places.borrow_mut());
            for weights in experts.playing(self.game) {
                dispatch!(self.level, simd => weights.correct(simd, inputs, share, places));
            }
            trust = if decider.mistakes == 0.0 { TRUST_IN_PRIOR } else { 0.0 };
        }
        let (mut best, top_prior) = (Best::new(decider), inputs.top_prior());
        for option in inputs.entries() {
            best.see(option.prior + option.correction - if option.prior < top_prior { trust } else { 0.0 });
        }
        best.place
    }
}

/// The option that seems best of those seen so far. Equal ones are equally likely to be it.
struct Best<'a> {
    decider: Decider<'a>,
    seen: usize,
    place: usize,
    score: f32,
    ties: usize,
}

impl<'a> Best<'a> {
    #[inline(always)]
    fn new(decider: Decider<'a>) -> Self {
        Self { decider, seen: 0, place: 0, score: f32::MIN, ties: 1 }
    }

    #[inline(always)]
    fn see(&mut self, log_odds: f32) {
        let score = if self.decider.mistakes > 0.0 { self.decider.misjudged(log_odds) } else { log_odds };
        let mut is_taken = score > self.score;
        if score == self.score {
            std::hint::cold_path();
            self.ties += 1;
            is_taken = (self.decider.random)(self.ties) == 0;
        } else {
            self.ties = select_unpredictable(is_taken, 1, self.ties);
        }
        self.place = select_unpredictable(is_taken, self.seen, self.place);
        self.score = if score > self.score { score } else { self.score };
        self.seen += 1;
    }
}

impl Decider<'_> {
    /// The chance of winning, plus Gumbel noise. The highest of such scores is a draw from the softmax.
    #[inline(never)]
    fn misjudged(self, log_odds: f32) -> f32 {
        let uniform = ((self.random)(STEPS) as f32 + 0.5) / STEPS as f32;
        chance(log_odds) - self.mistakes * libm::logf(-libm::logf(uniform))
    }
}
