//! A plan's choices, kept small enough for the processor's caches.
//!
//! A *row* has a byte for each setting of the meters. Most rows recur across cards, kits and floors, so each
//! different one is kept once.

use foldhash::{HashMap, HashMapExt};

/// Collects the different rows of one plan.
pub(super) struct RowPool {
    row_length: usize,
    bytes: Vec<u8>,
    starts: HashMap<Box<[u8]>, u32>,
}

/// For each kit and kind of card: where its row starts in the pool's bytes.
#[derive(Default)]
pub(super) struct RowStarts {
    kinds: usize,
    starts: Vec<u32>,
}

impl RowPool {
    pub(super) fn new(row_length: usize) -> Self {
        Self { row_length, bytes: Vec::new(), starts: HashMap::new() }
    }

    /// `choices` is by kind of card, then by position, and is empty for a kind that is not met.
    pub(super) fn add(&mut self, choices: &[Vec<u8>], kits: usize) -> RowStarts {
        let kinds = choices.len();
        let mut starts = vec![0; kits * kinds];
        for (kind, rows) in choices.iter().enumerate() {
            for (kit, row) in rows.chunks(self.row_length).enumerate() {
                starts[kit * kinds + kind] = self.start_of(row);
            }
        }
        RowStarts { kinds, starts }
    }

    fn start_of(&mut self, row: &[u8]) -> u32 {
        if let Some(&start) = self.starts.get(row) {
            return start;
        }
        let start = self.bytes.len() as u32;
        self.bytes.extend_from_slice(row);
        self.starts.insert(row.into(), start);
        start
    }

    pub(super) fn into_bytes(self) -> Box<[u8]> {
        self.bytes.into()
    }
}

impl RowStarts {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.starts[..])
    }

    #[inline(always)]
    pub(super) fn of(&self, kit: u32, kind: u16) -> u32 {
        self.starts[kit as usize * self.kinds + usize::from(kind)]
    }
}
