//! The small counts that a block of games leaves behind, a column for each thing counted.

/// Games played between tallies.
pub(crate) const BLOCK: usize = 64;

/// One count for each game of a block. A game that was not played holds 0 everywhere.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Column(pub(crate) [u16; BLOCK]);

impl Column {
    pub(crate) const ZERO: Self = Self([0; BLOCK]);
}

/// One game's place in a block.
pub(crate) struct Scorecard<'a> {
    columns: &'a mut [Column],
    lane: usize,
}

impl<'a> Scorecard<'a> {
    #[inline]
    pub(crate) fn new(columns: &'a mut [Column], lane: usize) -> Self {
        Self { columns, lane: lane % BLOCK }
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: usize, count: u16) {
        self.columns[cell].0[self.lane % BLOCK] = count;
    }

    /// A count within one game stops at 65,535.
    #[inline]
    pub(crate) fn add(&mut self, cell: usize, count: u16) {
        let total = &mut self.columns[cell].0[self.lane % BLOCK];
        *total = total.saturating_add(count);
    }
}
