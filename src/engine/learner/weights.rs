//! A network that has finished learning, in whole numbers: small, quick, and the same on every processor.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::inputs::{Inputs, KEY_BITS, Key};

/// The units of the hidden layer. A row of weights then fills one line of the processor's cache.
pub(super) const HIDDEN: usize = 32;

/// The row of every key that practice has not met. It stays 0.
pub(super) const UNKNOWN: usize = 0;
/// The output weights that every context shares.
pub(super) const OUTPUT: usize = 1;

/// A weight of 1, as a whole number.
pub(super) const ONE: f32 = 512.0;

/// A stored row: its key in 3 bytes, its evidence, its step, and each weight as a signed count of steps.
const KEY_BYTES: usize = 3;
const STORED_ROW: usize = KEY_BYTES + 2 + HIDDEN;
/// Evidence is stored as its logarithm, with this many steps to each doubling.
const EVIDENCE_STEPS: f32 = 8.0;

/// A weight or a sum for each hidden unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [i16; HIDDEN]);

/// The place of each key's row.
pub(super) type RowIndex = Box<[u16; 1 << KEY_BITS]>;

pub(super) fn empty_index() -> RowIndex {
    vec![0; 1 << KEY_BITS].try_into().expect("it has a place for each key")
}

/// What further practice needs to know of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RowHistory {
    pub(super) key: Key,
    /// The sum of the squared errors that it has had a part in.
    pub(super) evidence: f32,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Weights {
    pub(super) row_of: RowIndex,
    pub(super) rows: Vec<Row>,
    pub(super) history: Vec<RowHistory>,
}

impl Weights {
    /// Reads a little of each key's row. In so short a loop, the waits for memory overlap.
    #[inline(always)]
    fn fetch(&self, keys: &[Key]) {
        let first_weight = |key: &Key| self.rows[usize::from(self.row_of[key.index()])].0[0];
        std::hint::black_box(keys.iter().fold(0, |bits, key| bits ^ first_weight(key)));
    }

    /// Adds some keys' rows to the sums of the hidden units.
    #[inline(always)]
    fn add_rows<S: Simd>(&self, mut sums: i16x32<S>, keys: &[Key]) -> i16x32<S> {
        for key in keys {
            let row = &self.rows[usize::from(self.row_of[key.index()])];
            sums = sums.saturating_add(i16x32::load_array_ref(sums.token(), &row.0));
        }
        sums
    }

    /// Adds this share of its log-odds to each option's correction.
    #[inline(always)]
    pub(super) fn correct<S: Simd>(&self, simd: S, inputs: &mut Inputs, share: f32) {
        self.fetch(inputs.keys());
        let zero = i16x32::splat(simd, 0);
        let shared = self.add_rows(zero, inputs.shared());
        inputs.correct(
            #[inline(always)]
            |keys, context| {
                let hidden = self.add_rows(shared, keys).max(zero);
                let output = self.add_rows(i16x32::load_array_ref(simd, &self.rows[OUTPUT].0), &[context]);
                simd.pairwise_dot_product_i16x32(hidden, output).reduce_sum() as f32 * (share / (ONE * ONE))
            },
        );
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.row_of) + size_of_val(&self.rows[..]) + size_of_val(&self.history[..])
    }

    /// As many rows as fit in `size` bytes: those with the most evidence, which puts the common ones together.
    pub(crate) fn to_bytes(&self, size: usize) -> Vec<u8> {
        let mut order: Vec<usize> = (OUTPUT..self.rows.len()).collect();
        order[1..].sort_by(|&a, &b| self.history[b].evidence.total_cmp(&self.history[a].evidence));
        let mut bytes = Vec::new();
        for place in order.into_iter().take(size / STORED_ROW) {
            let (Row(weights), RowHistory { key, evidence }) = (self.rows[place], self.history[place]);
            let largest = weights.iter().map(|weight| weight.unsigned_abs()).max().unwrap_or(0);
            let step = largest.div_ceil(i8::MAX as u16).clamp(1, u8::MAX.into()) as u8;
            bytes.extend(&key.0.to_le_bytes()[..KEY_BYTES]);
            bytes.extend([(libm::log2f(evidence) * EVIDENCE_STEPS) as u8, step]);
            bytes.extend(weights.map(|weight| (f32::from(weight) / f32::from(step)).round() as i8 as u8));
        }
        bytes.resize(size, 0);
        bytes
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let unknown = RowHistory { key: Key::default(), evidence: 1.0 };
        let mut all = Self { row_of: empty_index(), rows: vec![Row([0; HIDDEN])], history: vec![unknown] };
        for &[low, middle, high, evidence, step, counts @ ..] in bytes.as_chunks::<STORED_ROW>().0 {
            // Padding has no step.
            if step == 0 {
                break;
            }
            let key = Key(u32::from_le_bytes([low, middle, high, 0]));
            if all.rows.len() != OUTPUT {
                all.row_of[key.index()] = all.rows.len() as u16;
            }
            all.rows.push(Row(counts.map(|count| i16::from(count as i8) * i16::from(step))));
            all.history.push(RowHistory { key, evidence: libm::exp2f(f32::from(evidence) / EVIDENCE_STEPS) });
        }
        all
    }
}
