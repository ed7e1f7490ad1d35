//! The small counts that a block of games leaves behind, a column for each thing counted.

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
