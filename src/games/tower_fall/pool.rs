//! Dice as they are written: `3d6, 1d8, 1d10, 1d12`.

use super::pieces::{MAX_DICE, MAX_HEIGHT, SIZES};
use crate::error::Problem;
use crate::words::quoted;

pub(super) const ABOUT: &str = "1 to 12 dice of d4, d6, d8, d10, d12 or d20, such as `3d6, 1d8`";

/// Each word of a list of dice, as a count and a place in [`SIZES`]. `bare` lets `6` stand for `d6`.
fn words(text: &str, bare: bool, example: &str) -> Result<Vec<(u32, usize)>, Problem> {
    let text = text.to_lowercase();
    let word = |word: &str| {
        let parts = word.split_once('d').or(bare.then_some(("", word))).and_then(|(count, sides)| {
            let count = if count.is_empty() { 1 } else { count.trim_end_matches(['x', '×']).parse().ok()? };
            Some((count, sides.parse::<u32>().ok()?))
        });
        let (count, sides) = parts
            .ok_or_else(|| Problem::new(format!("has {}, which is not dice", quoted(word))).fix(example))?;
        let size = SIZES.iter().position(|&size| u32::from(size) == sides).ok_or_else(|| {
            Problem::new(format!("has a d{sides}, which is not a size"))
                .fix("Use d4, d6, d8, d10, d12 or d20.")
        })?;
        Ok((count, size))
    };
    text.split([',', ';', '+', ' ', '\n']).filter(|word| !["", "and"].contains(word)).map(word).collect()
}

/// The dice of a list in its order, as places in [`SIZES`].
fn dice(text: &str, bare: bool, most: usize, example: &str) -> Result<Vec<u8>, Problem> {
    let words = words(text, bare, example)?;
    let total: u64 = words.iter().map(|&(count, _)| u64::from(count)).sum();
    if !(1..=most as u64).contains(&total) {
        return Err(Problem::new(format!("has {total} dice, and must have 1 to {most}")).fix(example));
    }
    Ok(words.into_iter().flat_map(|(count, size)| std::iter::repeat_n(size as u8, count as usize)).collect())
}

/// A pool: how many there are of each of [`SIZES`].
pub(super) fn read(text: &str) -> Result<[u8; SIZES.len()], Problem> {
    let dice = dice(text, false, MAX_DICE, "Write dice like this: 3d6, 1d8, 1d10, 1d12.")?;
    Ok(std::array::from_fn(|size| dice.iter().filter(|&&die| usize::from(die) == size).count() as u8))
}

/// A tower from the bottom, as places in [`SIZES`]: `d6 d6 d12 d8` or `6 6 12 8`.
pub(crate) fn read_tower(text: &str) -> Result<Vec<u8>, Problem> {
    dice(text, true, MAX_HEIGHT, "List the dice from the bottom, with spaces between: d6 d6 d12 d8.")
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
