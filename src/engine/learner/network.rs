//! One hidden layer over sparse inputs, whose output is the log-odds of winning.
//!
//! It uses only operations that round alike on every processor, and adds in a fixed order. So its figures are
//! the same to the last bit at every vector level.

use fearless_simd::prelude::{Select, Simd, SimdBase};
use fearless_simd::{Level, dispatch, f32x16};

use super::inputs::{KEY_BITS, Key};
use crate::engine::streams::Stream;

const LANES: usize = 16;
const VECTORS: usize = 4;

/// Keys that are first met after this many others are not learned.
const MAX_ROWS: usize = 1 << u16::BITS;
/// The row of every key that practice has not met. It stays 0.
const UNKNOWN: usize = 0;
/// The output weights that every context shares.
const OUTPUT: usize = 1;

/// The step sizes for input rows and for output rows, before AdaGrad scales them down.
const INPUT_RATE: f32 = 1.0;
const OUTPUT_RATE: f32 = 0.2;
/// AdaGrad's sums start here, which keeps a new row's first steps small.
const FIRST_SQUARES: f32 = 5.0;
/// The first size of the output weights, which alternate in sign.
const FIRST_OUTPUT: f32 = 0.2;
/// The spread of new input rows in a network that starts from nothing. It makes the hidden units differ.
const FIRST_INPUT: f32 = 0.1;

/// A weight or a sum for each hidden unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Row([[f32; LANES]; VECTORS]);

impl Row {
    pub(super) const ZERO: Self = Self([[0.0; LANES]; VECTORS]);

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

#[derive(Clone)]
pub(crate) struct Network {
    level: Level,
    /// By key. Rows are given out as keys are met, so the common ones lie together.
    row_of: Box<[u16; 1 << KEY_BITS]>,
    rows: Vec<Row>,
    /// By row, for AdaGrad: the sum of the squared errors that it has had a part in.
    squares: Vec<f32>,
    /// A new input row is drawn from within this, and its negative.
    spread: f32,
}

/// Two networks are equal if they give the same figures.
impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows && self.row_of == other.row_of
    }
}

impl Network {
    pub(super) fn new(level: Level) -> Self {
        let signed = |lane: usize| if lane.is_multiple_of(2) { FIRST_OUTPUT } else { -FIRST_OUTPUT };
        Self {
            level,
            row_of: vec![0; 1 << KEY_BITS].try_into().expect("it has a place for each key"),
            rows: vec![Row::ZERO, Row([std::array::from_fn(signed); VECTORS])],
            squares: vec![FIRST_SQUARES; 2],
            spread: FIRST_INPUT,
        }
    }

    /// A copy to practise further, in which what was learned counts for this share of its evidence.
    pub(super) fn reopened(&self, share: f32) -> Self {
        let squares = self.squares.iter().map(|&sum| FIRST_SQUARES.max(share * sum)).collect();
        Self { squares, spread: 0.0, ..self.clone() }
    }

    /// The sum of some inputs' rows, which the options of one choice can share.
    pub(super) fn sum(&self, keys: &[Key]) -> Row {
        dispatch!(self.level, simd => self.stored_sum(simd, keys))
    }

    /// For the position whose inputs are those of `shared`, and `keys`.
    pub(super) fn log_odds(&self, shared: &Row, keys: &[Key], context: Key) -> f32 {
        dispatch!(self.level, simd => self.layers(simd, shared, keys, context).log_odds())
    }

    /// Moves a position's chance toward `target`, down the gradient of cross-entropy. `pace` scales the step.
    pub(super) fn learn(&mut self, keys: &[Key], context: Key, target: f32, pace: f32, random: &mut Stream) {
        for &key in keys {
            if self.row(key) == UNKNOWN {
                self.add_row(key, self.spread, random);
            }
        }
        if self.row(context) == UNKNOWN {
            self.add_row(context, 0.0, random);
        }
        dispatch!(self.level, simd => self.descend(simd, keys, context, target, pace));
    }

    #[inline(always)]
    fn row(&self, key: Key) -> usize {
        self.row_of[key.index()].into()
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
        self.squares.push(FIRST_SQUARES);
    }

    #[inline(always)]
    fn add_rows<S: Simd>(&self, simd: S, start: &Row, keys: &[Key]) -> Vectors<S> {
        let mut sums = start.load(simd);
        for &key in keys {
            for (sum, weights) in sums.iter_mut().zip(&self.rows[self.row(key)].0) {
                *sum += f32x16::load_array_ref(simd, weights);
            }
        }
        sums
    }

    #[inline(always)]
    fn stored_sum<S: Simd>(&self, simd: S, keys: &[Key]) -> Row {
        let mut row = Row::ZERO;
        for (stored, sum) in row.0.iter_mut().zip(self.add_rows(simd, &Row::ZERO, keys)) {
            sum.store_array(stored);
        }
        row
    }

    #[inline(always)]
    fn layers<S: Simd>(&self, simd: S, shared: &Row, keys: &[Key], context: Key) -> Layers<S> {
        let (mut hidden, zero) = (self.add_rows(simd, shared, keys), f32x16::splat(simd, 0.0));
        for unit in &mut hidden {
            *unit = unit.simd_gt(zero).select(*unit, zero);
        }
        Layers { hidden, output: self.add_rows(simd, &self.rows[OUTPUT], &[context]) }
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, keys: &[Key], context: Key, target: f32, pace: f32) {
        let layers = self.layers(simd, &Row::ZERO, keys, context);
        let error = target - chance(layers.log_odds());
        let (mut slopes, zero) = (layers.output, f32x16::splat(simd, 0.0));
        for (slope, unit) in slopes.iter_mut().zip(layers.hidden) {
            *slope = unit.simd_gt(zero).select(*slope, zero);
        }

        for row in [OUTPUT, self.row(context)] {
            self.step(simd, row, error, pace * OUTPUT_RATE, &layers.hidden);
        }
        for &key in keys {
            self.step(simd, self.row(key), error, pace * INPUT_RATE, &slopes);
        }
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, row: usize, error: f32, rate: f32, direction: &Vectors<S>) {
        if row != UNKNOWN {
            self.squares[row] += error * error;
            self.rows[row].add_scaled(simd, rate * error / self.squares[row].sqrt(), direction);
        }
    }
}

/// The chance that has these log-odds. Unlike the system's `exp`, that of `libm` is the same everywhere.
#[inline]
pub(super) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}
