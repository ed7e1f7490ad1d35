//! What a card does, and how that is written: `health -2, item` or `1-3: luck +1; 4-6: sanity -1`.

use std::fmt;

use super::meters::Meters;
use crate::error::Problem;
use crate::words::{nearest, quoted};

/// The largest amount in an effect, either way.
pub(super) const MOST: i8 = 30;

/// What a roll tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ability {
    /// Strength.
    Str,
    /// Dexterity.
    Dex,
    /// Intelligence.
    Int,
}

impl Ability {
    pub(super) const ALL: [Self; 3] = [Self::Str, Self::Dex, Self::Int];
}

pub(super) const METERS: [&str; 3] = ["health", "sanity", "luck"];
pub(super) const ABILITIES: [&str; 3] = ["str", "dex", "int"];
const AMOUNTS: [&str; 7] = ["health", "sanity", "luck", "str", "dex", "int", "lich"];
const DEEDS: [&str; 5] = ["lose item", "item", "lore", "shortcut", "no event"];

/// One list of changes, in the order in which they are applied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct EffectList {
    pub(super) meters: Meters,
    pub(super) abilities: [i8; 3],
    pub(super) lich: i8,
    pub(super) lose_item: bool,
    pub(super) item: bool,
    pub(super) lore: bool,
    pub(super) shortcut: bool,
    pub(super) no_event: bool,
}

impl EffectList {
    /// In the order of [`AMOUNTS`].
    pub(super) fn amounts(&mut self) -> [&mut i8; 7] {
        let (Meters { health, sanity, luck }, [str, dex, int]) = (&mut self.meters, &mut self.abilities);
        [health, sanity, luck, str, dex, int, &mut self.lich]
    }

    /// In the order of [`DEEDS`].
    fn deeds(&mut self) -> [&mut bool; 5] {
        [&mut self.lose_item, &mut self.item, &mut self.lore, &mut self.shortcut, &mut self.no_event]
    }

    pub(super) fn is_nothing(&self) -> bool {
        *self == Self::default()
    }

    fn read(text: &str) -> Result<Self, Problem> {
        let mut change = Self::default();
        let mut sums = [0i64; 7];
        for part in text.split([',', ';', '\n', '&']) {
            let words = words(part);
            let mut words: &[&str] = &words.iter().map(|word| standard(word)).collect::<Vec<_>>();
            let amount = |word: &str| AMOUNTS.iter().position(|&known| known == word);
            let signed =
                |word: &str| word.parse::<i32>().ok().filter(|&n| n == 0 || word.starts_with(['+', '-']));
            while !words.is_empty() {
                let deed = DEEDS
                    .iter()
                    .position(|deed| deed.split(' ').eq(words.iter().copied().take(deed.split(' ').count())));
                let pair = words.get(1).and_then(|&second| {
                    amount(words[0]).zip(signed(second)).or(amount(second).zip(signed(words[0])))
                });
                let used = match (deed, pair) {
                    (Some(deed), _) if std::mem::replace(change.deeds()[deed], true) => {
                        return Err(Problem::new(format!("says `{}` twice", DEEDS[deed]))
                            .fix("It may stand only once."));
                    }
                    (Some(deed), _) => DEEDS[deed].split(' ').count(),
                    (_, Some((at, number))) => {
                        sums[at] += i64::from(number);
                        2
                    }
                    _ if ["and", "nothing", "none"].contains(&words[0]) || words == ["-"] => 1,
                    _ => return Err(unreadable(part.trim(), words)),
                };
                words = &words[used..];
            }
        }
        for ((amount, sum), name) in change.amounts().into_iter().zip(sums).zip(AMOUNTS) {
            *amount = i8::try_from(sum).ok().filter(|sum| (-MOST..=MOST).contains(sum)).ok_or_else(|| {
                Problem::new(format!("changes {name} by {sum}"))
                    .fix(format!("The limit is {MOST} either way."))
            })?;
        }
        Ok(change)
    }
}

/// Words and signed numbers, however they are spaced.
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    let text = text.trim().trim_end_matches('.');
    for letter in text.replace("short-cut", "shortcut").replace("short cut", "shortcut").chars() {
        let after_sign = matches!(last, '+' | '-');
        match words.last_mut() {
            _ if letter == ' ' && after_sign => continue,
            _ if letter == ' ' => {}
            Some(word) if letter.is_alphabetic() && last.is_alphabetic() => word.push(letter),
            Some(word) if letter.is_ascii_digit() && (last.is_ascii_digit() || after_sign) => {
                word.push(letter)
            }
            _ => words.push(letter.into()),
        }
        last = letter;
    }
    words
}

pub(super) fn standard(word: &str) -> &str {
    match word {
        "strength" => "str",
        "dexterity" => "dex",
        "intelligence" => "int",
        other => other,
    }
}

fn unreadable(part: &str, words: &[&str]) -> Problem {
    let number = words.iter().find(|word| word.parse::<u8>().is_ok());
    let named = words.iter().find(|word| AMOUNTS.contains(word));
    let slip = words
        .iter()
        .filter(|_| words.len() <= 2)
        .find_map(|word| nearest(word, AMOUNTS.iter().chain(&DEEDS)));
    let fix = match (named, number, slip) {
        (Some(name), Some(number), _) => {
            let number = number.trim_start_matches('+');
            format!("Write `{name} -{number}` for a loss, or `{name} +{number}` for a gain.")
        }
        (None, _, Some(word)) => format!("Did you mean `{word}`?"),
        _ => "Write a list such as `health -2, str +1, item`, with whole numbers. Keep prose in another column.".to_owned(),
    };
    Problem::new(format!("has {}, which cannot be read", quoted(part))).fix(fix)
}

/// Never with a sign first, which a spreadsheet would take for a formula.
impl fmt::Display for EffectList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut change = *self;
        let amounts = AMOUNTS.iter().zip(change.amounts()).filter(|(_, amount)| **amount != 0);
        let mut parts: Vec<String> = amounts.map(|(name, amount)| format!("{name} {amount:+}")).collect();
        parts.extend(
            DEEDS.iter().zip(change.deeds()).filter(|(_, done)| **done).map(|(&deed, _)| deed.to_owned()),
        );
        f.write_str(&parts.join(", "))
    }
}

/// An effect or a penalty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Effect {
    Fixed(EffectList),
    /// A list for each face of a d6.
    Die(Box<[EffectList; 6]>),
}

impl Default for Effect {
    fn default() -> Self {
        Self::Fixed(EffectList::default())
    }
}

impl Effect {
    pub(super) const ABOUT: &str = "a list such as `health -2, item`";

    /// Its equally likely lists.
    pub(super) fn faces(&self) -> &[EffectList] {
        match self {
            Self::Fixed(change) => std::slice::from_ref(change),
            Self::Die(faces) => &faces[..],
        }
    }

    pub(super) fn is_nothing(&self) -> bool {
        self.faces().iter().all(EffectList::is_nothing)
    }

    /// Each meter's worst case.
    pub(super) fn worst(&self) -> Meters {
        Meters::of(std::array::from_fn(|at| {
            self.faces().iter().map(|face| face.meters.each()[at]).min().unwrap_or(0)
        }))
    }

    pub(super) fn read(text: &str) -> Result<Self, Problem> {
        let text = text.to_lowercase();
        if !text.contains(':') {
            return EffectList::read(&text).map(Self::Fixed);
        }
        let example = "Write a d6 table like this: `1-3: health +2; 4-6: sanity -1`.";
        let mut faces = [None; 6];
        for clause in text.split([';', '\n']).map(str::trim).filter(|clause| !clause.is_empty()) {
            let wrong =
                || Problem::new(format!("has {}, which does not begin with faces of a d6", quoted(clause)));
            let (range, list) = clause.split_once(':').ok_or_else(|| wrong().fix(example))?;
            let (low, high) = range.split_once('-').unwrap_or((range, range));
            let face = |text: &str| text.trim().parse().ok().filter(|face| (1..=6).contains(face));
            let (low, high): (usize, usize) = face(low)
                .zip(face(high))
                .filter(|(low, high)| low <= high)
                .ok_or_else(|| wrong().fix(example))?;
            let change =
                EffectList::read(list).map_err(|it| if list.contains(':') { it.fix(example) } else { it })?;
            if let Some(twice) = (low..=high).find(|face| faces[face - 1].replace(change).is_some()) {
                return Err(Problem::new(format!("names face {twice} twice")).fix(example));
            }
        }
        let effect = Self::Die(Box::new(faces.map(Option::unwrap_or_default)));
        Ok(if effect.is_nothing() { Self::default() } else { effect })
    }

    pub(super) fn restate(text: &str) -> Result<String, Problem> {
        Self::read(text).map(|effect| effect.to_string())
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces = match self {
            Self::Fixed(change) => return change.fmt(f),
            Self::Die(faces) => faces,
        };
        let (mut clauses, mut low) = (Vec::new(), 1);
        for run in faces.chunk_by(PartialEq::eq) {
            let range =
                if run.len() == 1 { low.to_string() } else { format!("{low}-{}", low + run.len() - 1) };
            clauses.extend((!run[0].is_nothing()).then(|| format!("{range}: {}", run[0])));
            low += run.len();
        }
        f.write_str(&clauses.join("; "))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn effects_are_read_as_cards_and_people_write_them() {
        for (written, standard) in [
            ("-2 HEALTH, -2 SANITY", "health -2, sanity -2"),
            ("Health-1 and health - 2.", "health -3"),
            ("+1 Strength; short-cut\nITEM", "str +1, item, shortcut"),
            ("item, lose item, no event, lich +1", "lich +1, lose item, item, no event"),
            ("4 - 6: sanity -1; 1: health +2; 2: +2 health", "1-2: health +2; 4-6: sanity -1"),
            ("nothing", ""),
        ] {
            assert_eq!(Effect::restate(written).as_deref(), Ok(standard));
        }
    }

    #[test]
    fn what_is_unclear_is_refused_with_a_fix() {
        for (written, advice) in [
            ("health 2", "`health -2` for a loss"),
            ("Lose 2 health", "`health -2` for a loss"),
            ("helth -1", "Did you mean `health`"),
            ("health -1,5", "whole numbers"),
            ("You find a rusty key", "prose"),
            ("health -20, health -11", "limit is 30"),
            ("item, item", "only once"),
            ("1-4: item; 4-6: lore", "d6 table"),
            ("0-7: item", "d6 table"),
            ("1-3: item, 4-6: lore", "d6 table"),
        ] {
            let fix = Effect::read(written).unwrap_err().fix.unwrap();
            assert!(fix.contains(advice), "{written}: {fix}");
        }
    }

    fn any_change() -> impl Strategy<Value = EffectList> {
        (prop::array::uniform7(prop_oneof![Just(0), -MOST..=MOST]), any::<[bool; 5]>()).prop_map(
            |(amounts, deeds)| {
                let mut change = EffectList::default();
                change.amounts().into_iter().zip(amounts).for_each(|(slot, amount)| *slot = amount);
                change.deeds().into_iter().zip(deeds).for_each(|(slot, deed)| *slot = deed);
                change
            },
        )
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn a_written_effect_reads_back(lists in prop::array::uniform2(any_change()), picks in any::<[u8; 6]>()) {
            let faces = picks.map(|pick| lists.get(usize::from(pick % 3)).copied().unwrap_or_default());
            for effect in [Effect::Fixed(lists[0]), Effect::Die(Box::new(faces))] {
                let written = effect.to_string();
                prop_assert!(!written.starts_with(['+', '-']));
                prop_assert!(effect.is_nothing() || Effect::read(&written) == Ok(effect));
            }
        }

        #[test]
        fn any_text_is_refused_or_restated_for_good(text in "(health|item|lose|lich|[-+:;, ]|[0-9]{1,12}|\\PC){0,9}") {
            if let Ok(once) = Effect::restate(&text) {
                prop_assert_eq!(Effect::restate(&once), Ok(once));
            }
        }
    }
}
