//! A network that has finished learning, in whole numbers: small, quick, and the same on every processor.

use std::hint::select_unpredictable;

use fearless_simd::i16x32;
use fearless_simd::prelude::*;
use prefetch_index::prefetch_index;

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

/// Which of 32 keys in a row have weights, and the place of the first of those. Rows are in the order of their keys,
/// so this finds any of them from an index that is small enough to stay in the processor's cache.
#[derive(Clone, Copy, Default, PartialEq)]
struct KeyBlock {
    known: u32,
    first_row: u32,
}

const KEY_BLOCKS: usize = (1 << KEY_BITS) / u32::BITS as usize;

/// What further practice needs to know of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RowHistory {
    pub(super) key: Key,
    /// The sum of the squared errors that it has had a part in.
    pub(super) evidence: f32,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Weights {
    index: Box<[KeyBlock; KEY_BLOCKS]>,
    pub(super) rows: Vec<Row>,
    pub(super) history: Vec<RowHistory>,
    /// By [`WholeKey`](super::inputs::WholeKey): log-odds to add. It is empty unless practice has met such keys.
    pub(super) wholes: Vec<i16>,
}

impl Weights {
    /// `rows` begins with [`UNKNOWN`] and [`OUTPUT`], which have no key.
    pub(super) fn new(mut rows: Vec<(Row, RowHistory)>) -> Self {
        rows[OUTPUT + 1..].sort_by_key(|(_, history)| history.key.0);
        let mut index = vec![KeyBlock::default(); KEY_BLOCKS];
        for (place, (_, RowHistory { key, .. })) in rows.iter().enumerate().skip(OUTPUT + 1).rev() {
            let block = &mut index[key.index() / u32::BITS as usize];
            *block = KeyBlock { known: block.known | 1 << (key.0 % u32::BITS), first_row: place as u32 };
        }
        let (rows, history) = rows.into_iter().unzip();
        Self { index: index.try_into().ok().expect("it has every block"), rows, history, wholes: Vec::new() }
    }

    #[inline(always)]
    fn place(&self, key: Key) -> u16 {
        let KeyBlock { known, first_row } = self.index[key.index() / u32::BITS as usize];
        let bit = 1 << (key.0 % u32::BITS);
        select_unpredictable(known & bit == 0, UNKNOWN as u32, first_row + (known & (bit - 1)).count_ones())
            as u16
    }

    /// Adds some rows to the sums of the hidden units.
    #[inline(always)]
    fn add_rows<S: Simd>(&self, mut sums: i16x32<S>, places: &[u16]) -> i16x32<S> {
        for &place in places {
            sums =
                sums.saturating_add(i16x32::load_array_ref(sums.token(), &self.rows[usize::from(place)].0));
        }
        sums
    }

    /// Adds this share of its log-odds to each option's correction. `places` is room to work in.
    #[inline(always)]
    pub(super) fn correct<S: Simd>(&self, simd: S, inputs: &mut Inputs, share: f32, places: &mut Vec<u16>) {
        // Each row is sent for as it is found. In so short a loop, the waits for memory overlap.
        places.resize(places.len().max(inputs.keys().len()), 0);
        for (place, &key) in places.iter_mut().zip(inputs.keys()) {
            *place = self.place(key);
            prefetch_index(&self.rows, usize::from(*place));
        }

        let zero = i16x32::splat(simd, 0);
        let mut start = inputs.shared().len();
        let shared = self.add_rows(zero, &places[..start]);
        for option in inputs.entries() {
            let hidden = self.add_rows(shared, &places[start..option.end]).max(zero);
            let output = self.add_rows(zero, &[OUTPUT as u16, self.place(option.context)]);
            let total = simd.pairwise_dot_product_i16x32(hidden, output).reduce_sum();
            option.correction += total as f32 * (share / (ONE * ONE));
            if let Some(&whole) = option.whole.and_then(|key| self.wholes.get(key.index())) {
                option.correction += f32::from(whole) * (share / ONE);
            }
            start = option.end;
        }
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.index)
            + size_of_val(&self.rows[..])
            + size_of_val(&self.history[..])
            + size_of_val(&self.wholes[..])
    }

    /// As many rows as fit in `size` bytes: those with the most evidence.
    pub(crate) fn to_bytes(&self, size: usize) -> Vec<u8> {
        let mut order: Vec<usize> = (OUTPUT..self.rows.len()).collect();
        order[1..].sort_by(|&a, &b| self.history[b].evidence.total_cmp(&self.history[a].evidence));
        order.truncate(size / STORED_ROW);
        order.sort_unstable();
        let mut bytes = Vec::new();
        for place in order {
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
        let mut rows = vec![(Row([0; HIDDEN]), unknown)];
        for &[low, middle, high, evidence, step, counts @ ..] in bytes.as_chunks::<STORED_ROW>().0 {
            // Padding has no step.
            if step == 0 {
                break;
            }
            let key = Key(u32::from_le_bytes([low, middle, high, 0]));
            let row = Row(counts.map(|count| i16::from(count as i8) * i16::from(step)));
            rows.push((row, RowHistory { key, evidence: libm::exp2f(f32::from(evidence) / EVIDENCE_STEPS) }));
        }
        Self::new(rows)
    }
}
