//! A card's roll: the abilities that it tests, and how those are written.

use std::fmt;

use super::effect::{ABILITIES, Ability, standard};
use crate::engine::lanes::Number;
use crate::error::Problem;
use crate::words::{quoted, suggest};

/// The best of the abilities that a roll tests. `roll` holds [`Roll::bits`], and must test at least one.
#[inline(always)]
pub(super) fn best_tested<N: Number>(roll: N, [str, dex, int]: [N; 3]) -> N {
    let str = N::choose(roll.has(Roll::bit(Ability::Str)), str, roll.lowest());
    let dex = N::choose(roll.has(Roll::bit(Ability::Dex)), dex, roll.lowest());
    let int = N::choose(roll.has(Roll::bit(Ability::Int)), int, roll.lowest());
    str.larger(dex).larger(int)
}

/// The index of the ability that a roll tests: of several, the best, then the first. With no roll, it is
/// one past the last.
#[inline(always)]
pub(super) fn tested_ability<N: Number>(roll: N, abilities: [N; 3]) -> N {
    let best = best_tested(roll, abilities);
    let mut tested = roll.constant(Ability::ALL.len() as i8);
    for ability in Ability::ALL.into_iter().rev() {
        let is_best = roll.has(Roll::bit(ability)) & abilities[ability as usize].at_least(best);
        tested = N::choose(is_best, roll.constant(ability as i8), tested);
    }
    tested
}

/// The abilities of which a card tests the best; none for a card with no challenge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Roll(i8);

impl Roll {
    pub(super) const ABOUT: &str = "str, dex, int, or several with `or` between";
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    fn bit(ability: Ability) -> i8 {
        1 << ability as u8
    }

    /// One bit for each ability tested, and so 0 for no roll.
    #[inline(always)]
    pub(super) fn bits(self) -> i8 {
        self.0
    }

    pub(super) fn read(text: &str) -> Result<Self, Problem> {
        let text = text.to_lowercase();
        if ["", "-", "none", "no roll"].contains(&text.as_str()) {
            return Ok(Self::NONE);
        }
        let either = text.replace(['/', '|'], " or ").replace(", or ", " or ");
        let either = if either.contains(" or ") { either.replace(',', " or ") } else { either };
        let mut roll = Self::NONE;
        for part in either.split(" or ") {
            let word = part.trim().trim_end_matches("roll").trim_end();
            let Some(place) = ABILITIES.iter().position(|&name| name == standard(word)) else {
                let fix = if word.contains([',', '+', '&', ' ']) {
                    "Name one ability, or write `str or dex` for the better of two.".to_owned()
                } else {
                    suggest(word, &ABILITIES)
                };
                return Err(Problem::new(format!("is {}, which is not an ability", quoted(&text))).fix(fix));
            };
            roll.0 |= Self::bit(Ability::ALL[place]);
        }
        Ok(roll)
    }

    pub(super) fn restate(text: &str) -> Result<String, Problem> {
        Self::read(text).map(|roll| roll.to_string())
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tested = Ability::ALL.into_iter().filter(|&ability| self.0.has(Self::bit(ability)));
        let names: Vec<&str> = tested.map(|ability| ABILITIES[ability as usize]).collect();
        f.write_str(&names.join(" or "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
