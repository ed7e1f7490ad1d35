//! Dice as they are written: `3d6, 1d8, 1d10, 1d12`.

use super::pieces::{MOST_DICE, SIZES};
use crate::error::Problem;
use crate::words::quoted;

pub(super) const ABOUT: &str = "1 to 12 dice of d4, d6, d8, d10, d12 or d20, such as `3d6, 1d8`";

/// How many there are of each of [`SIZES`].
pub(super) fn read(text: &str) -> Result<[u8; SIZES.len()], Problem> {
    let example = "Write dice like this: 3d6, 1d8, 1d10, 1d12.";
    let mut counts = [0u64; SIZES.len()];
    let text = text.to_lowercase();
    for word in text.split([',', ';', '+', ' ', '\n']).filter(|word| !["", "and"].contains(word)) {
        let parts = word.split_once('d').and_then(|(count, sides)| {
            let count = if count.is_empty() { 1 } else { count.trim_end_matches(['x', '×']).parse().ok()? };
            Some((count, sides.parse::<u32>().ok()?))
        });
        let (count, sides): (u32, u32) = parts
            .ok_or_else(|| Problem::new(format!("has {}, which is not dice", quoted(word))).fix(example))?;
        let size = SIZES.iter().position(|&size| u32::from(size) == sides).ok_or_else(|| {
            Problem::new(format!("has a d{sides}, which is not a size"))
                .fix("Use d4, d6, d8, d10, d12 or d20.")
        })?;
        counts[size] += u64::from(count);
    }
    let total: u64 = counts.iter().sum();
    if !(1..=MOST_DICE as u64).contains(&total) {
        return Err(Problem::new(format!("has {total} dice, and must have 1 to {MOST_DICE}")).fix(example));
    }
    Ok(counts.map(|count| count as u8))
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
