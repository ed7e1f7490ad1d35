//! A card's roll: 2d6 plus an ability, against a target.

use std::fmt;

use super::effect::{ABILITIES, Ability, standard};
use crate::error::Problem;
use crate::words::{quoted, suggest};

/// The total of each of the 36 throws of two dice, in rising order.
pub(super) const TOTALS: [i16; 36] = [
    2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 9, 9, 9, 9, 10, 10, 10, 11,
    11, 12,
];

/// The chance that two dice reach `need`.
pub(super) fn chance(need: i16) -> f64 {
    (36 - TOTALS.partition_point(|&total| total < need)) as f64 / 36.0
}

/// One ability, or none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lane {
    Str,
    Dex,
    Int,
    NoRoll,
}

/// What each [`Lane`] adds to the dice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bonuses([i16; 4]);

impl Bonuses {
    #[inline]
    pub(super) fn new([str, dex, int]: [i8; 3]) -> Self {
        Self([str.into(), dex.into(), int.into(), 1000])
    }

    #[inline]
    pub(super) fn at(&self, lane: Lane) -> i16 {
        self.0[lane as usize]
    }

    pub(super) fn of(&self, ability: Ability) -> i16 {
        self.0[ability as usize]
    }

    #[inline]
    pub(super) fn raise(&mut self, by: [i16; 3]) {
        self.0.iter_mut().zip(by).for_each(|(bonus, by)| *bonus += by);
    }
}

/// The abilities of which a card tests the best; none for a card with no challenge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Roll(u8);

impl Roll {
    pub(super) const ABOUT: &str = "str, dex, int, or several with `or` between";
    pub(super) const NONE: Self = Self(0);

    /// Where its bonus is kept, unless it is the best of several.
    pub(super) fn lane(self) -> Option<Lane> {
        [(0, Lane::NoRoll), (1, Lane::Str), (2, Lane::Dex), (4, Lane::Int)]
            .into_iter()
            .find(|it| it.0 == self.0)
            .map(|it| it.1)
    }

    /// What it adds to the dice. No roll never fails.
    #[inline]
    pub(super) fn bonus(self, bonuses: &Bonuses) -> i16 {
        if self.0 & self.0.wrapping_sub(1) == 0 {
            return bonuses.0[(self.0 | 8).trailing_zeros() as usize];
        }
        (0..3).filter(|bit| self.0 >> bit & 1 == 1).fold(i16::MIN, |best, bit| best.max(bonuses.0[bit]))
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
        let mut totals: Vec<i16> = (1..=6).flat_map(|a| (1..=6).map(move |b| a + b)).collect();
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
