//! The small counts that a block of games leaves behind, a column for each thing counted.

use std::ops::Range;

/// Games played between tallies.
pub(crate) const BLOCK: usize = 64;

/// One count for each game of a block. A game that was not played holds 0 everywhere.
pub(crate) type Column = [u16; BLOCK];

/// One game's place in a block.
pub(crate) struct Scorecard<'a>(&'a mut [u16]);

impl<'a> Scorecard<'a> {
    #[inline]
    pub(crate) fn new(columns: &'a mut [Column], lane: usize) -> Self {
        Self(&mut columns.as_flattened_mut()[lane..])
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: usize, count: u16) {
        self.0[cell * BLOCK] = count;
    }

    /// A count stops at the most that a cell holds.
    #[inline]
    pub(crate) fn add(&mut self, cell: usize, count: u16) {
        self.0[cell * BLOCK] = self.0[cell * BLOCK].saturating_add(count);
    }
}

/// Where the games of some lanes write their counts, when they are played together.
pub(crate) struct BlockScorecard<'a> {
    columns: &'a mut [Column],
    lanes: Range<usize>,
    /// The place in each column of the first of those lanes.
    start: usize,
}

impl<'a> BlockScorecard<'a> {
    pub(crate) fn new(columns: &'a mut [Column], lanes: Range<usize>, start: usize) -> Self {
        Self { columns, lanes, start }
    }

    /// The part of it in which this cell is the first.
    #[inline(always)]
    pub(crate) fn starting_at(&mut self, cell: usize) -> BlockScorecard<'_> {
        BlockScorecard { columns: &mut self.columns[cell..], lanes: self.lanes.clone(), start: self.start }
    }

    /// `counts` is by lane.
    #[inline]
    pub(crate) fn set(&mut self, cell: usize, counts: &Column) {
        let counts = &counts[self.lanes.clone()];
        self.columns[cell][self.start..][..counts.len()].copy_from_slice(counts);
    }

    /// The limits on rules keep every count that is added up within 16 bits.
    #[inline(always)]
    pub(crate) fn add(&mut self, cell: usize, lane: usize, count: u16) {
        // The remainder changes nothing, but spares a bounds check.
        self.columns[cell][(self.start + lane - self.lanes.start) % BLOCK] += count;
    }
}
