//! Dice as they are written: `3d6, 1d8, 1d10, 1d12`.

use super::pieces::{MAX_DICE, MAX_HEIGHT, SIZES};
use crate::error::Problem;
use crate::words::quoted;

pub(super) const ABOUT: &str = "1 to 12 dice of d4, d6, d8, d10, d12 or d20, such as `3d6, 1d8`";

/// One word of a list of dice, such as `3d6`.
struct DiceOfOneSize {
    count: u32,
    /// Its place in [`SIZES`].
    size: usize,
}

/// How a list of dice may be written.
struct Notation {
    /// Whether `6` may stand for `d6`.
    bare_sides: bool,
    max_dice: usize,
    example: &'static str,
}

const POOL: Notation = Notation {
    bare_sides: false,
    max_dice: MAX_DICE,
    example: "Write dice like this: 3d6, 1d8, 1d10, 1d12.",
};
const TOWER: Notation = Notation {
    bare_sides: true,
    max_dice: MAX_HEIGHT,
    example: "List the dice from the bottom, with spaces between: d6 d6 d12 d8.",
};

impl Notation {
    fn group(&self, word: &str) -> Result<DiceOfOneSize, Problem> {
        let not_dice = || Problem::new(format!("has {}, which is not dice", quoted(word))).fix(self.example);
        let (count, sides) =
            word.split_once('d').or(self.bare_sides.then_some(("", word))).ok_or_else(not_dice)?;
        let count = if count.is_empty() { Ok(1) } else { count.trim_end_matches(['x', '×']).parse() };
        let (Ok(count), Ok(sides)) = (count, sides.parse::<u32>()) else { return Err(not_dice()) };
        match SIZES.iter().position(|&size| u32::from(size) == sides) {
            Some(size) => Ok(DiceOfOneSize { count, size }),
            None => Err(Problem::new(format!("has a d{sides}, which is not a size"))
                .fix("Use d4, d6, d8, d10, d12 or d20.")),
        }
    }

    /// The dice of a list in its order, as places in [`SIZES`].
    fn dice(&self, text: &str) -> Result<Vec<u8>, Problem> {
        let mut groups = Vec::new();
        for word in text.to_lowercase().split([',', ';', '+', ' ', '\n']) {
            if !["", "and"].contains(&word) {
                groups.push(self.group(word)?);
            }
        }
        let total: u64 = groups.iter().map(|group| u64::from(group.count)).sum();
        if !(1..=self.max_dice as u64).contains(&total) {
            return Err(Problem::new(format!("has {total} dice, and must have 1 to {}", self.max_dice))
                .fix(self.example));
        }
        Ok(groups
            .iter()
            .flat_map(|group| std::iter::repeat_n(group.size as u8, group.count as usize))
            .collect())
    }
}

/// A pool: how many there are of each of [`SIZES`].
pub(super) fn read(text: &str) -> Result<[u8; SIZES.len()], Problem> {
    let mut counts = [0; SIZES.len()];
    for size in POOL.dice(text)? {
        counts[usize::from(size)] += 1;
    }
    Ok(counts)
}

/// A tower from the bottom, as places in [`SIZES`]: `d6 d6 d12 d8` or `6 6 12 8`.
pub(crate) fn read_tower(text: &str) -> Result<Vec<u8>, Problem> {
    TOWER.dice(text)
}

fn write(counts: [u8; SIZES.len()]) -> String {
    let held = counts.into_iter().zip(SIZES).filter(|&(count, _)| count > 0);
    held.map(|(count, sides)| format!("{count}d{sides}")).collect::<Vec<_>>().join(", ")
}

pub(super) fn restate(text: &str) -> Result<String, Problem> {
    read(text).map(write)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn dice_are_read_as_people_write_them() {
        assert_eq!(restate("D12 + 2d6, d6 and 1xd8").unwrap(), "3d6, 1d8, 1d12");
        assert_eq!(read_tower("6 2d6, D12 8").unwrap(), [1, 1, 1, 4, 2]);
        for (wrong, cause) in [("3d7", "d7"), ("13d6", "13 dice"), ("", "0 dice"), ("three", "not dice")] {
            assert!(read(wrong).unwrap_err().cause.contains(cause), "{wrong}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn a_written_pool_reads_back(counts in prop::array::uniform6(0..3u8)) {
            prop_assume!(counts != [0; 6]);
            prop_assert_eq!(read(&write(counts)), Ok(counts));
        }

        #[test]
        fn any_text_is_refused_or_restated_for_good(text in "([0-9]{0,11}[dD×][0-9]{0,2}[, +]?|\\PC){0,4}") {
            if let Ok(once) = restate(&text) {
                prop_assert_eq!(restate(&once), Ok(once));
            }
        }
    }
}
