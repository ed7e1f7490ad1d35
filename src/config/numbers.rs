//! Counts and percentages, as they are typed on a command line.

use super::limits::MAX_GAMES;
use crate::schema::parse::{read_number, tidy};
use crate::words::plain_signs;

/// A number of games: `1000000`, `1e6`, `1M`, `1_000_000` or `1,000,000`.
pub(crate) fn games(text: &str) -> Result<u64, String> {
    let unclear = || "write a whole number, such as 50000, 50k, 1e6, 1M or 1,000,000".to_owned();
    let text = plain_signs(text).to_lowercase().replace(['_', ' '], "");
    let suffixes = [('k', 1e3), ('m', 1e6), ('b', 1e9), ('g', 1e9)];
    let scaled = suffixes.into_iter().find_map(|(suffix, scale)| Some((text.strip_suffix(suffix)?, scale)));
    let (digits, scale) = scaled.unwrap_or((&text, 1.0));
    // `1,5` and `1.000` mean different things in different countries.
    let grouped = digits.split(',').skip(1).all(|group| group.len() == 3 && scale == 1.0);
    let dotted = scale == 1.0
        && digits.split_once('.').is_some_and(|(_, rest)| rest.len() == 3 && !rest.contains('e'));
    let number =
        digits.replace(',', "").parse::<f64>().ok().filter(|_| grouped && !dotted).ok_or_else(unclear)?;
    match tidy(number * scale) {
        many if many > MAX_GAMES as f64 => Err("the limit is 10,000,000,000 games for a variant".to_owned()),
        few if few < 1.0 => Err("it must be at least 1".to_owned()),
        count if count.fract() == 0.0 => Ok(count as u64),
        _ => Err(unclear()),
    }
}

/// Percentage points, as a share: `2%` is 0.02.
pub(crate) fn points(text: &str) -> Result<f64, String> {
    let text = plain_signs(text);
    match read_number(text.trim_end_matches('%').trim_end()) {
        Some(bare) if !text.ends_with('%') && bare > 0.0 && bare < 1.0 => {
            Err(format!("that could mean {bare}% or {}%; write the percent sign", tidy(bare * 100.0)))
        }
        Some(points) if (0.0..=100.0).contains(&points) => Ok(tidy(points / 100.0)),
        _ => Err("write a percentage from 0% to 100%, such as 0.5%".to_owned()),
    }
}

/// How closely to know the headline.
pub(crate) fn precision(text: &str) -> Result<f64, String> {
    points(text).and_then(|it| if it >= 0.0001 { Ok(it) } else { Err("the limit is 0.01%".to_owned()) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_million_is_read_in_every_form() {
        for text in ["1000000", "1e6", "1M", "1_000_000", "1,000,000", "1000k", "0.001B", " 1 000 000 "] {
            assert_eq!(games(text), Ok(1_000_000), "{text}");
        }
    }

    #[test]
    fn doubtful_counts_and_percentages_are_refused() {
        for text in ["1,5", "1.000", "1,500M", "2.5", "0", "-3", "nan", "inf", "1e11", "", "many"] {
            assert!(games(text).is_err(), "{text}");
        }
        assert_eq!((points("2"), points("0.5 %"), precision("0.01%")), (Ok(0.02), Ok(0.005), Ok(0.0001)));
        assert!(points("0.5").is_err() && points("101%").is_err() && precision("0.009%").is_err());
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn a_written_count_reads_back(count in 1..=MAX_GAMES) {
            for text in [count.to_string(), crate::words::thousands(count), format!("{:e}", count as f64)] {
                prop_assert_eq!(games(&text), Ok(count));
            }
        }

        #[test]
        fn any_text_is_refused_or_within_limits(text in "[-0-9.,_ekM% ]{0,12}|\\PC{0,6}") {
            prop_assert!(games(&text).ok().is_none_or(|count| (1..=MAX_GAMES).contains(&count)));
            prop_assert!(points(&text).ok().is_none_or(|share| (0.0..=1.0).contains(&share)));
        }
    }
}
