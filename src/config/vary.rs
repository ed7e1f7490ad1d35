//! `--vary KEY=VALUES`: the keys that a command moves, and the values to try.

use super::assignment::{Assignment, read_value, split_outside_quotes};
use super::key_names::{self, FoundSetting, expand, has_key, unknown_key};
use super::limits::check_variants;
use super::variant::Variant;
use super::variant_config::VariantConfig;
use crate::engine::game::Group;
use crate::engine::settings::STRATEGY;
use crate::error::{Place, Problem, Problems};
use crate::schema::change::Change;
use crate::schema::parse::{read_number, tidy};
use crate::schema::value::Value;
use crate::schema::values::Setting;
use crate::words::{kebab, plain_signs, quoted, same_name, shorten};

/// One key, and its values in standard form.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub(crate) key: String,
    pub(crate) values: Vec<Value>,
    /// Its value in the rules as they stand, if it has one.
    pub(crate) present: Option<Value>,
    /// The one character whose games it bears on, if it is a character's cell.
    pub(crate) character: Option<String>,
    /// Whether its values are every party of characters, which have no order of their own.
    pub(crate) is_every_party: bool,
}

/// Each combination of values, with the last axis changing fastest.
pub(crate) fn combinations(axes: &[Axis]) -> Result<Vec<Vec<Change>>, Problem> {
    check_variants(axes.iter().fold(1, |count: u128, axis| count.saturating_mul(axis.values.len() as u128)))?;
    let mut combinations = vec![Vec::new()];
    for axis in axes {
        for earlier in std::mem::take(&mut combinations) {
            for value in &axis.values {
                combinations.push([earlier.clone(), vec![Change::new(&axis.key, value.clone())]].concat());
            }
        }
    }
    Ok(combinations)
}

/// Reads each `--vary`. A `*` in a key stands for every id, and gives an axis for each.
pub(crate) fn read_all(variant: &Variant, texts: &[String]) -> Result<Vec<Axis>, Problems> {
    read_flags(variant, "--vary", texts)
}

/// The same for any flag that takes `KEY=VALUES`.
pub(super) fn read_flags(variant: &Variant, flag: &str, texts: &[String]) -> Result<Vec<Axis>, Problems> {
    let settings = &variant.settings;
    let mut axes: Vec<Axis> = Vec::new();
    for text in texts {
        let place = Place::from(format!("{flag} {}", shorten(text, 70)));
        let (pattern, values) =
            text.split_once('=').map_or((text.as_str(), None), |(key, it)| (key, Some(it)));
        let said = Assignment::new(pattern.trim(), Value::BLANK, place.clone());
        let keys = expand(variant.info(), settings, &said.key, |table, row| settings.plays(table, row));
        for key in keys.map_err(|problem| problem.at(place.clone()))? {
            let axis =
                read(variant, Assignment { key, ..said.clone() }, values).map_err(|it| it.at(&place))?;
            if axes.iter().any(|earlier| earlier.key == axis.key) {
                let problem = Problem::new(format!("`{}` is varied twice", axis.key));
                return Err(problem.at(place).fix(format!("List all its values in one {flag}.")).into());
            }
            axes.push(axis);
        }
    }
    check_party_size(variant, &axes).map_err(|problem| problem.at(flag))?;
    Ok(axes)
}

/// Parties are listed for the present number of players, so no other axis may change that.
fn check_party_size(variant: &Variant, axes: &[Axis]) -> Result<(), Problem> {
    let Some(parties) = axes.iter().find(|axis| axis.is_every_party) else { return Ok(()) };
    for axis in axes.iter().filter(|axis| !axis.is_every_party) {
        for value in &axis.values {
            let change = Change::new(&axis.key, value.clone());
            let changed = variant.changed(std::slice::from_ref(&change));
            if changed.is_ok_and(|changed| party_size(&changed) != party_size(variant)) {
                let cause =
                    format!("`{}` lists the parties of one size, and {change} changes that", parties.key);
                return Err(Problem::new(cause)
                    .fix(format!("Give each size a run of its own, as with --set {change}.")));
            }
        }
    }
    Ok(())
}

fn party_size(variant: &Variant) -> usize {
    variant.subjects.iter().filter(|it| it.group == Group::Players).count()
}

/// `said` gives the key and the operator.
fn read(variant: &Variant, said: Assignment, values: Option<&str>) -> Result<Axis, Problems> {
    let key = said.key.as_str();
    if !has_key(variant.info(), key) && !kebab(key).starts_with(STRATEGY) {
        return Err(unknown_key(variant.info(), variant.all_games, key).into());
    }
    let found = find(variant, key);
    let setting = found.as_ref().map(|found| found.setting);
    let is_party = variant.info().multiplayer.as_ref().is_some_and(|it| same_name(it.party_key, key));
    let typed = match values {
        Some(text) => list(text)?,
        None if is_party => every_party(variant)?,
        None => every_choice(variant, key, setting)?,
    };
    let names_strategy = same_name(key, STRATEGY).then(|| Value::Text(variant.strategy_name()));
    let present = setting.map(|setting| setting.value.clone()).or(names_strategy);
    let mut axis = Axis {
        key: key.to_owned(),
        values: Vec::new(),
        present,
        character: found.and_then(|it| it.character),
        is_every_party: is_party && values.is_none(),
    };
    for value in typed {
        for change in VariantConfig::clone(variant).apply(&[Assignment { value, ..said.clone() }])? {
            axis.key = change.key;
            if !axis.values.contains(&change.value) {
                axis.values.push(change.value);
            }
        }
    }
    Ok(axis)
}

/// The setting that a key names.
pub(crate) fn find<'a>(variant: &'a Variant, key: &str) -> Option<FoundSetting<'a>> {
    key_names::find(variant.info(), &variant.settings, key)
}

fn every_choice(variant: &Variant, key: &str, setting: Option<&Setting>) -> Result<Vec<Value>, Problem> {
    if let Some(table) =
        variant.settings.tables.iter().find(|it| it.keys.sets_key().is_some_and(|sets| same_name(sets, key)))
    {
        let sets = table.expansions();
        check_variants(1 << sets.len())?;
        let mut subsets: Vec<usize> = (0..1 << sets.len()).collect();
        subsets.sort_by_key(|subset| subset.count_ones());
        let subset = |bits: usize| {
            Value::texts(sets.iter().enumerate().filter(|(at, _)| bits >> at & 1 == 1).map(|it| it.1))
        };
        return Ok(subsets.into_iter().map(subset).collect());
    }
    let choices = match setting.map(|setting| setting.key.value_type) {
        None if kebab(key).starts_with(STRATEGY) => {
            variant.info().strategy_names().into_iter().map(Value::from).collect()
        }
        value_type => value_type.map(|value_type| value_type.choices()).unwrap_or_default(),
    };
    if choices.len() < 2 {
        let fix = "Give them as a range (4..8 or 0.1..0.5:0.1) or as a list (a,b,c).";
        return Err(Problem::new(format!("{} needs values to try", quoted(key))).fix(fix));
    }
    Ok(choices)
}

/// Each way to choose a character for every player.
fn every_party(variant: &Variant) -> Result<Vec<Value>, Problem> {
    let characters = variant.subjects.iter().filter(|it| it.group == Group::Characters);
    let (characters, size): (Vec<&str>, _) =
        (characters.map(|it| it.id.as_str()).collect(), party_size(variant));
    let mut parties = Vec::new();
    for members in (0..1_usize << characters.len()).filter(|bits| bits.count_ones() as usize == size) {
        let places = (0..characters.len()).filter(|place| members >> place & 1 == 1);
        parties.push(Value::texts(places.map(|place| characters[place])));
    }
    check_variants(parties.len() as u128)?;
    Ok(parties)
}

/// `a,b,c`, where each may be a TOML value, bare text or a range.
fn list(text: &str) -> Result<Vec<Value>, Problem> {
    let mut values = Vec::new();
    for item in split_outside_quotes(text, ',').into_iter().map(plain_signs) {
        let mut digits = item.chars().map(|letter| letter.is_ascii_digit());
        if item.starts_with('0') && digits.nth(1) == Some(true) && text.contains(',') {
            let fix = "Commas separate the values here. Write decimals with a point, as in 0.004.";
            return Err(Problem::new(format!("{} looks like the end of a decimal", quoted(&item))).fix(fix));
        } else if item.is_empty() {
            return Err(
                Problem::new("one of the values is empty").fix("Write \"\" for nothing, or [] for no list.")
            );
        }
        match item.split_once("..").filter(|(low, _)| read_number(low.trim()).is_some()) {
            // The sign is kept, since it may be meant as an addition.
            Some((low, rest)) if low.starts_with('+') => {
                values.extend(range(low, rest)?.iter().map(|value| Value::Text(format!("+{value}"))));
            }
            Some((low, rest)) => values.extend(range(low, rest)?),
            None => values.push(read_value(&item)),
        }
        check_variants(values.len() as u128)?;
    }
    Ok(values)
}

/// `4..8`, or `0.002..0.01:0.002`. Both ends are included.
fn range(low: &str, rest: &str) -> Result<Vec<Value>, Problem> {
    let wrong = |cause: &str| {
        Problem::new(cause).fix("Write LOW..HIGH or LOW..HIGH:STEP, as in 4..8 or 0.1..0.5:0.1.")
    };
    let (high, step) =
        rest.trim_start_matches('=').split_once(':').map_or((rest, None), |(high, it)| (high, Some(it)));
    let number =
        |text: &str| read_number(text.trim_matches([' ', '='])).ok_or_else(|| wrong("a range needs numbers"));
    let (low, high) = (number(low)?, number(high)?);
    let step = match step {
        Some(step) => number(step)?,
        None if low.fract() == 0.0 && high.fract() == 0.0 => 1.0,
        None => return Err(wrong("a range of decimals needs a step")),
    };
    if low > high || step <= 0.0 {
        return Err(wrong("a range must run upward, by a step above 0"));
    }
    let steps = ((high - low) / step + 1e-9).floor();
    check_variants((steps as u128).saturating_add(1))?;
    let value = |taken: usize| match tidy(low + step * taken as f64) {
        tiny if tiny.abs() < step * 1e-9 && taken > 0 => Value::Int(0),
        whole if whole.fract() == 0.0 && whole.abs() < 1e15 => Value::Int(whole as i64),
        number => Value::Float(number),
    };
    Ok((0..=steps as usize).map(value).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::config::limits::MAX_VARIANTS;

    fn read(text: &str) -> String {
        Value::List(list(text).unwrap()).to_string()
    }

    #[test]
    fn values_are_ranges_lists_or_both() {
        assert_eq!(read("4..6,9"), "[4,5,6,9]");
        assert_eq!(read("0.002..0.01:0.002"), "[0.002,0.004,0.006,0.008,0.01]");
        assert_eq!(read("[3,2],'a, b',../x.toml"), r#"[[3,2],"a, b","../x.toml"]"#);
        for wrong in ["8..4", "0.1..0.5", "1..2:0", "1..", "0,004", "1,,2", "1..1e18", "0..1:1e-300"] {
            assert!(list(wrong).is_err(), "{wrong}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn a_range_holds_both_ends_and_reads_back(low in -500..500i32, step in 1..50i32, steps in 0..40i32) {
            let [low, high, step] = [low, low + step * steps, step].map(|number| f64::from(number) / 1000.0);
            let values = list(&format!("{low}..{high}:{step}")).unwrap();
            prop_assert_eq!(values.len(), steps as usize + 1);
            prop_assert_eq!((values[0].as_number(), values[steps as usize].as_number()), (Some(low), Some(high)));
            let written: Vec<String> = values.iter().map(Value::toml).collect();
            prop_assert_eq!(list(&written.join(",")), Ok(values));
        }

        #[test]
        fn any_text_is_refused_or_within_the_limit(text in "([-0-9e.:,'\"\\[\\]]|\\.\\.|\\PC){0,12}") {
            prop_assert!(list(&text).ok().is_none_or(|values| values.len() <= MAX_VARIANTS));
        }
    }
}
