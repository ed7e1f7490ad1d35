//! A card's roll: 2d6 plus an ability, against a target.

use std::fmt;

use super::effect::{ABILITIES, Ability, standard};
use crate::error::Problem;
use crate::words::{quoted, suggest};

/// The total of each of the 36 throws of two dice, in rising order.
pub(super) const TOTALS: [i8; 36] = [
    2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 9, 9, 9, 9, 10, 10, 10, 11,
    11, 12,
];

/// The chance that two dice reach `need`.
pub(super) fn chance(need: i16) -> f64 {
    (36 - TOTALS.partition_point(|&total| i16::from(total) < need)) as f64 / 36.0
}

/// The abilities of which a card tests the best; none for a card with no challenge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Roll(u8);

impl Roll {
    pub(super) const ABOUT: &str = "str, dex, int, or several with `or` between";
    pub(super) const NONE: Self = Self(0);

    pub(super) fn of(ability: Ability) -> Self {
        Self(1 << ability as u8)
    }

    /// Its place in the table that [`Self::bonuses`] makes.
    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0 & 7)
    }

    /// What each roll adds to the dice, for these abilities. No roll never fails.
    #[inline]
    pub(super) fn bonuses([str, dex, int]: [i16; 3]) -> [i16; 8] {
        [1000, str, dex, str.max(dex), int, str.max(int), dex.max(int), str.max(dex).max(int)]
    }

    pub(super) fn read(text: &str) -> Result<Self, Problem> {
        let text = text.to_lowercase();
        if ["", "-", "none", "no roll"].contains(&text.as_str()) {
            return Ok(Self::NONE);
        }
        let either = text.replace(['/', '|'], " or ").replace(", or ", " or ");
        let either = if either.contains(" or ") { either.replace(',', " or ") } else { either };
        let ability = |part: &str| {
            let word = part.trim().trim_end_matches("roll").trim_end();
            ABILITIES.iter().position(|&name| name == standard(word)).ok_or_else(|| {
                let fix = match word.contains([',', '+', '&', ' ']) {
                    true => "Name one ability, or write `str or dex` for the better of two.".to_owned(),
                    false => suggest(word, &ABILITIES),
                };
                Problem::new(format!("is {}, which is not an ability", quoted(&text))).fix(fix)
            })
        };
        either.split(" or ").try_fold(Self::NONE, |roll, part| Ok(Self(roll.0 | 1 << ability(part)?)))
    }

    pub(super) fn restate(text: &str) -> Result<String, Problem> {
        Self::read(text).map(|roll| roll.to_string())
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = ABILITIES.iter().enumerate().filter(|(bit, _)| self.0 >> bit & 1 == 1);
        f.write_str(&named.map(|(_, &name)| name).collect::<Vec<_>>().join(" or "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_totals_are_those_of_two_dice() {
        let mut totals: Vec<i8> = (1..=6).flat_map(|a| (1..=6).map(move |b| a + b)).collect();
        totals.sort_unstable();
        assert_eq!(totals, TOTALS);
        assert_eq!([2, 7, 12, 13].map(chance), [1.0, 21.0 / 36.0, 1.0 / 36.0, 0.0]);
    }

    #[test]
    fn rolls_read_back_and_unclear_ones_are_refused() {
        for roll in (0..8).map(Roll) {
            assert_eq!(Roll::read(&roll.to_string()), Ok(roll));
        }
        assert_eq!(Roll::restate("Intelligence/STR roll").as_deref(), Ok("str or int"));
        assert!(Roll::read("str, dex").is_err() && Roll::read("str and dex").is_err());
        assert_eq!(Roll::read("REX").unwrap_err().fix.as_deref(), Some("Did you mean `dex`?"));
    }
}
