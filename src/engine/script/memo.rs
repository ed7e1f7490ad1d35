//! One function's answers, remembered by its whole input, in bounded memory.

/// The table's size at first and at most, in words: 4 KiB and 4 MiB.
const FIRST_SIZE: usize = 1 << 9;
const LAST_SIZE: usize = 1 << 19;

/// A fact, and the bits that it has needed so far.
#[derive(Clone, Copy)]
struct Field {
    fact: usize,
    bits: u32,
    /// The bits above those.
    too_high: u64,
}

impl Field {
    fn new(fact: usize, bits: u32) -> Self {
        Self { fact, bits, too_high: u64::MAX.unbounded_shl(bits) }
    }
}

/// Moves the sign to the lowest bit, so that small negative numbers need few bits too.
#[inline]
fn folded(word: u64) -> u64 {
    word << 1 ^ (word as i64 >> 63) as u64
}

/// A hash table with linear probing. Each slot is an answer plus 1, or 0 if free, then the packed input.
pub(super) struct AnswerCache {
    /// The facts that the function has ever read, as bits.
    facts: u64,
    /// The same, by the word of the input that they are packed in.
    fields: Vec<Vec<Field>>,
    /// The input at hand.
    input: Vec<u64>,
    table: Vec<u64>,
    /// A power of two.
    slots: usize,
    filled: usize,
}

impl AnswerCache {
    pub(super) fn new(facts: u64) -> Self {
        Self::of((0..64).filter(|fact| facts >> fact & 1 == 1).map(|fact| Field::new(fact, 4)))
    }

    fn of(all: impl Iterator<Item = Field>) -> Self {
        let (mut facts, mut fields) = (0, Vec::<Vec<Field>>::new());
        for field in all {
            facts |= 1 << field.fact;
            let has_room =
                |word: &&mut Vec<Field>| word.iter().fold(field.bits, |sum, it| sum + it.bits) <= 64;
            match fields.iter_mut().find(has_room) {
                Some(word) => word.push(field),
                None => fields.push(vec![field]),
            }
        }
        let mut memo =
            Self { facts, input: vec![0; fields.len()], fields, table: Vec::new(), slots: 0, filled: 0 };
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

    /// The slot that holds this input, or the free one where it belongs. `None` if a fact outgrows its bits.
    #[inline]
    fn find(&mut self, word: &impl Fn(usize) -> u64) -> Option<usize> {
        let (mut hash, mut spilt) = (0u64, 0);
        for (input, fields) in self.input.iter_mut().zip(&self.fields) {
            *input = fields.iter().fold(0u64, |packed, field| {
                let word = folded(word(field.fact));
                spilt |= word & field.too_high;
                packed.rotate_left(field.bits) | word
            });
            hash = (hash.rotate_left(26) ^ *input).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        let stride = self.input.len() + 1;
        let mut slot = (hash >> (64 - self.slots.ilog2())) as usize;
        loop {
            let start = (slot & (self.slots - 1)) * stride;
            let held = &self.table[start..start + stride];
            if held[0] == 0
                || held[1..].iter().zip(&self.input).fold(0, |differ, (a, b)| differ | (a ^ b)) == 0
            {
                return (spilt == 0).then_some(start);
            }
            slot += 1;
        }
    }

    #[inline]
    pub(super) fn recall(&mut self, word: impl Fn(usize) -> u64) -> Option<u32> {
        let start = self.find(&word)?;
        self.table[start].checked_sub(1).map(|answer| answer as u32)
    }

    /// A half-full table starts afresh, larger if it may be. So does one whose fields are too narrow.
    pub(super) fn remember(&mut self, word: impl Fn(usize) -> u64, answer: u32) {
        if 2 * self.filled >= self.slots {
            self.forget((8 * self.table.len()).min(LAST_SIZE));
        }
        let Some(start) = self.find(&word) else {
            let needed = |fact| 64 - folded(word(fact)).leading_zeros();
            let widened = |it: &Field| Field::new(it.fact, it.bits.max(needed(it.fact)));
            *self = Self::of(self.fields.iter().flatten().map(widened));
            return self.remember(word, answer);
        };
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
        let mut memo = AnswerCache::new(0b101);
        for input in 0..300_000u64 {
            let word = |fact| if fact == 0 { input % 1000 } else { input / 1000 };
            assert_eq!(memo.recall(word), None);
            memo.remember(word, input as u32);
            assert_eq!(memo.recall(word), Some(input as u32));
        }
        assert!(memo.table.len() <= LAST_SIZE);
    }

    #[test]
    fn inputs_of_every_width_and_sign_are_told_apart() {
        let words = [0, 1, 2, 255, 1 << 31, 1 << 62, 1 << 63, u64::MAX, u64::MAX - 1];
        let inputs =
            || words.into_iter().flat_map(|a| words.into_iter().flat_map(move |b| words.map(|c| [a, b, c])));
        let mut memo = AnswerCache::new(0b111);
        for (answer, input) in (0..4).flat_map(|_| (0..).zip(inputs())) {
            match memo.recall(|fact| input[fact]) {
                Some(recalled) => assert_eq!(recalled, answer, "{input:?}"),
                None => memo.remember(|fact| input[fact], answer),
            }
        }
        assert_eq!(memo.filled, inputs().count());
    }
}
