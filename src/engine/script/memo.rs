//! One function's answers, remembered by its whole input, in bounded memory.

/// The table's size at first and at most, in words: 4 KiB and 2 MiB.
const FIRST_SIZE: usize = 1 << 9;
const LAST_SIZE: usize = 1 << 18;

/// A hash table with linear probing. Each slot is an answer plus 1, or 0 if free, then the facts' words.
pub(super) struct Memo {
    /// The facts that the function has ever read, as bits and as a list.
    facts: u64,
    listed: Vec<usize>,
    /// The words of the input at hand.
    input: Vec<u64>,
    table: Vec<u64>,
    /// A power of two.
    slots: usize,
    filled: usize,
}

impl Memo {
    pub(super) fn new(facts: u64) -> Self {
        let listed: Vec<usize> = (0..64).filter(|fact| facts >> fact & 1 == 1).collect();
        let mut memo =
            Self { facts, input: vec![0; listed.len()], listed, table: Vec::new(), slots: 0, filled: 0 };
        memo.forget(FIRST_SIZE);
        memo
    }

    pub(super) fn facts(&self) -> u64 {
        self.facts
    }

    fn forget(&mut self, size: usize) {
        let stride = self.input.len() + 1;
        self.slots = 1 << (size / stride).ilog2();
        self.table = vec![0; self.slots * stride];
        self.filled = 0;
    }

    /// The slot that holds this input, or the free one where it belongs.
    #[inline]
    fn find(&mut self, word: impl Fn(usize) -> u64) -> usize {
        let mut hash = 0u64;
        for (input, &fact) in self.input.iter_mut().zip(&self.listed) {
            *input = word(fact);
            hash = (hash.rotate_left(26) ^ *input).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        let stride = self.input.len() + 1;
        let mut slot = (hash >> 40) as usize;
        loop {
            let start = (slot & (self.slots - 1)) * stride;
            let held = &self.table[start..start + stride];
            if held[0] == 0
                || held[1..].iter().zip(&self.input).fold(0, |differ, (a, b)| differ | (a ^ b)) == 0
            {
                return start;
            }
            slot += 1;
        }
    }

    #[inline]
    pub(super) fn recall(&mut self, word: impl Fn(usize) -> u64) -> Option<u32> {
        let start = self.find(word);
        self.table[start].checked_sub(1).map(|answer| answer as u32)
    }

    /// A half-full table starts afresh, larger if it may be.
    pub(super) fn remember(&mut self, word: impl Fn(usize) -> u64, answer: u32) {
        if 2 * self.filled >= self.slots {
            self.forget((8 * self.table.len()).min(LAST_SIZE));
        }
        let start = self.find(word);
        self.table[start] = u64::from(answer) + 1;
        self.table[start + 1..][..self.input.len()].copy_from_slice(&self.input);
        self.filled += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_never_confused_and_memory_is_bounded() {
        let mut memo = Memo::new(0b101);
        for input in 0..300_000u64 {
            let word = |fact| if fact == 0 { input % 1000 } else { input / 1000 };
            assert_eq!(memo.recall(word), None);
            memo.remember(word, input as u32);
            assert_eq!(memo.recall(word), Some(input as u32));
        }
        assert!(memo.table.len() <= LAST_SIZE);
    }
}
