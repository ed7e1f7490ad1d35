//! A network that is learning: one hidden layer over sparse inputs, whose output is the log-odds of winning.
//!
//! It uses only operations that round alike on every processor, and adds in a fixed order. So its figures are
//! the same to the last bit at every vector level.

use fearless_simd::prelude::{Select, Simd, SimdBase};
use fearless_simd::{Level, dispatch, f32x16};
use prefetch_index::prefetch_index;

use super::inputs::{Candidate, Inputs, KEY_BITS, Key, WholeKey};
use super::weights::{self, HIDDEN, ONE, OUTPUT, RowHistory, UNKNOWN, Weights};
use crate::engine::streams::Stream;

const LANES: usize = 16;
const VECTORS: usize = HIDDEN / LANES;

/// Keys that are first met after this many others are not learned.
const MAX_ROWS: usize = 1 << u16::BITS;

/// The step sizes for input rows and for output rows, before AdaGrad scales them down.
const INPUT_RATE: f32 = 1.0;
const OUTPUT_RATE: f32 = 0.2;
/// That for a whole position, and the least share of it that is taken: each is met too seldom to need cooling.
const WHOLE_RATE: f32 = 0.7;
const LEAST_WHOLE_PACE: f32 = 0.3;
/// A new row's evidence, which keeps its first steps small.
const FIRST_EVIDENCE: f32 = 5.0;
/// The first size of the output weights, which alternate in sign.
const FIRST_OUTPUT: f32 = 0.2;
/// The spread of new input rows in a network that starts from nothing. It makes the hidden units differ.
const FIRST_INPUT: f32 = 0.1;

/// A weight or a sum for each hidden unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Row([[f32; LANES]; VECTORS]);

impl Row {
    const ZERO: Self = Self([[0.0; LANES]; VECTORS]);

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        let mut vectors = [f32x16::splat(simd, 0.0); VECTORS];
        for (vector, weights) in vectors.iter_mut().zip(&self.0) {
            *vector = f32x16::load_array_ref(simd, weights);
        }
        vectors
    }

    #[inline(always)]
    fn add_scaled<S: Simd>(&mut self, simd: S, scale: f32, direction: &Vectors<S>) {
        for (weights, &direction) in self.0.iter_mut().zip(direction) {
            (f32x16::load_array_ref(simd, weights) + direction * scale).store_array(weights);
        }
    }
}

type Vectors<S> = [f32x16<S>; VECTORS];

/// The hidden units of one position, and the output weights of its context.
struct Layers<S: Simd> {
    hidden: Vectors<S>,
    output: Vectors<S>,
}

impl<S: Simd> Layers<S> {
    #[inline(always)]
    fn log_odds(&self) -> f32 {
        let mut total = self.hidden[0] * self.output[0];
        for vector in 1..VECTORS {
            total += self.hidden[vector] * self.output[vector];
        }
        total += total.rotate_elements_left::<8>();
        total += total.rotate_elements_left::<4>();
        let lanes = total.to_array();
        (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
    }
}

pub(super) struct Network {
    level: Level,
    /// By key.
    row_of: Box<[u16; 1 << KEY_BITS]>,
    rows: Vec<Row>,
    /// By row. AdaGrad scales each row's steps by its evidence.
    history: Vec<RowHistory>,
    /// A new input row is drawn from within this, and its negative.
    spread: f32,
    /// By [`WholeKey`]. It is empty until one is met.
    wholes: Vec<Whole>,
}

/// What is added to the log-odds of one whole position, which the hidden units are too few to tell from all others.
#[derive(Clone, Copy)]
struct Whole {
    log_odds: f32,
    evidence: f32,
}

impl Network {
    pub(super) fn new(level: Level) -> Self {
        let signed = |lane: usize| if lane.is_multiple_of(2) { FIRST_OUTPUT } else { -FIRST_OUTPUT };
        Self {
            level,
            row_of: vec![0; 1 << KEY_BITS].try_into().expect("it has a place for each key"),
            rows: vec![Row::ZERO, Row([std::array::from_fn(signed); VECTORS])],
            history: vec![RowHistory { key: Key::default(), evidence: FIRST_EVIDENCE }; 2],
            spread: FIRST_INPUT,
            wholes: Vec::new(),
        }
    }

    /// Ready to learn further. What `start` has learned counts for this share of its evidence.
    pub(super) fn from_weights(start: &Weights, share: f32, level: Level) -> Self {
        let (mut rows, mut history) = (vec![Row::ZERO; start.rows.len()], start.history.clone());
        for (row, whole) in rows.iter_mut().zip(&start.rows) {
            row.0.as_flattened_mut().copy_from_slice(&whole.0.map(|weight| f32::from(weight) / ONE));
        }
        for RowHistory { evidence, .. } in &mut history {
            *evidence = FIRST_EVIDENCE.max(share * *evidence);
        }
        let mut network = Self { rows, history, spread: 0.0, ..Self::new(level) };
        for (place, RowHistory { key, .. }) in start.history.iter().enumerate().skip(OUTPUT + 1) {
            network.row_of[key.index()] = place as u16;
        }
        network
    }

    pub(super) fn into_weights(self) -> Weights {
        let rounded = |row: &Row| {
            weights::Row(std::array::from_fn(|unit| (row.0.as_flattened()[unit] * ONE).round() as i16))
        };
        let mut weights = Weights::new(self.rows.iter().map(rounded).zip(self.history).collect());
        weights.wholes = self.wholes.iter().map(|it| (it.log_odds * ONE).round() as i16).collect();
        weights
    }

    /// Adds each option's log-odds to `values`.
    pub(super) fn weigh(&self, inputs: &Inputs, values: &mut Vec<f32>) {
        // The waits for memory overlap.
        for key in inputs.candidates().filter_map(|option| option.whole) {
            prefetch_index(&self.wholes, key.index());
        }
        for &key in inputs.keys() {
            for vector in 0..VECTORS {
                prefetch_index(self.rows[self.row(key)].0.as_slice(), vector);
            }
        }
        dispatch!(self.level, simd => self.weigh_in(simd, inputs, values));
    }

    /// Moves a position's chance toward `target`, down the gradient of cross-entropy. `pace` scales the step.
    pub(super) fn learn(&mut self, position: Candidate, target: f32, pace: f32, random: &mut Stream) {
        for &key in position.keys {
            if self.row(key) == UNKNOWN {
                self.add_row(key, self.spread, random);
            }
        }
        if self.row(position.context) == UNKNOWN {
            self.add_row(position.context, 0.0, random);
        }
        if position.whole.is_some() && self.wholes.is_empty() {
            self.wholes = vec![Whole { log_odds: 0.0, evidence: FIRST_EVIDENCE }; WholeKey::COUNT];
        }
        dispatch!(self.level, simd => self.descend(simd, position, target, pace));
    }

    #[inline(always)]
    fn row(&self, key: Key) -> usize {
        self.row_of[key.index()].into()
    }

    /// The log-odds that the hidden units add to.
    #[inline(always)]
    fn base(&self, option: Candidate) -> f32 {
        let whole = option.whole.and_then(|key| self.wholes.get(key.index()));
        whole.map_or(option.prior, |it| option.prior + it.log_odds)
    }

    #[cold]
    fn add_row(&mut self, key: Key, spread: f32, random: &mut Stream) {
        if self.rows.len() == MAX_ROWS {
            return;
        }
        let mut row = Row::ZERO;
        row.0.as_flattened_mut().fill_with(|| spread * (2.0 * random.fraction() - 1.0));
        self.row_of[key.index()] = self.rows.len() as u16;
        self.rows.push(row);
        self.history.push(RowHistory { key, evidence: FIRST_EVIDENCE });
    }

    #[inline(always)]
    fn add_rows<S: Simd>(&self, simd: S, mut sums: Vectors<S>, keys: &[Key]) -> Vectors<S> {
        for &key in keys {
            for (sum, weights) in sums.iter_mut().zip(&self.rows[self.row(key)].0) {
                *sum += f32x16::load_array_ref(simd, weights);
            }
        }
        sums
    }

    #[inline(always)]
    fn weigh_in<S: Simd>(&self, simd: S, inputs: &Inputs, values: &mut Vec<f32>) {
        let shared = self.add_rows(simd, Row::ZERO.load(simd), inputs.shared());
        for option in inputs.candidates() {
            values.push(self.base(option) + self.layers(simd, shared, option).log_odds());
        }
    }

    #[inline(always)]
    fn layers<S: Simd>(&self, simd: S, shared: Vectors<S>, option: Candidate) -> Layers<S> {
        let (mut hidden, zero) = (self.add_rows(simd, shared, option.keys), f32x16::splat(simd, 0.0));
        for unit in &mut hidden {
            *unit = unit.simd_gt(zero).select(*unit, zero);
        }
        Layers { hidden, output: self.add_rows(simd, self.rows[OUTPUT].load(simd), &[option.context]) }
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, position: Candidate, target: f32, pace: f32) {
        let layers = self.layers(simd, Row::ZERO.load(simd), position);
        let error = target - chance(self.base(position) + layers.log_odds());
        if let Some(key) = position.whole {
            let Whole { log_odds, evidence } = &mut self.wholes[key.index()];
            *evidence += error * error;
            *log_odds += WHOLE_RATE * pace.max(LEAST_WHOLE_PACE) * error / evidence.sqrt();
        }
        let (mut slopes, zero) = (layers.output, f32x16::splat(simd, 0.0));
        for (slope, unit) in slopes.iter_mut().zip(layers.hidden) {
            *slope = unit.simd_gt(zero).select(*slope, zero);
        }

        for row in [OUTPUT, self.row(position.context)] {
            self.step(simd, row, error, pace * OUTPUT_RATE, &layers.hidden);
        }
        for &key in position.keys {
            self.step(simd, self.row(key), error, pace * INPUT_RATE, &slopes);
        }
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, row: usize, error: f32, rate: f32, direction: &Vectors<S>) {
        if row != UNKNOWN {
            let evidence = &mut self.history[row].evidence;
            *evidence += error * error;
            self.rows[row].add_scaled(simd, rate * error / evidence.sqrt(), direction);
        }
    }
}

/// The chance that has these log-odds. Unlike the system's `exp`, that of `libm` is the same everywhere.
#[inline]
pub(super) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}
