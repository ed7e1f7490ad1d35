//! The checked values of a list of keys.

use super::keys::{Key, Source};
use super::value::Value;
use crate::error::{Place, Problem};

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) key: &'static Key,
    pub(crate) value: Value,
    pub(crate) source: Source,
    /// Where the user wrote it.
    pub(crate) place: Option<Place>,
}

/// Asking for an undeclared key, or for another type than was declared, is a bug, and panics.
#[derive(Clone, Debug, Default)]
pub(crate) struct Values(pub(crate) Vec<Setting>);

impl Values {
    pub(crate) fn find(&self, name: &str) -> Option<&Setting> {
        self.0.iter().find(|setting| setting.key.name == name)
    }

    pub(crate) fn setting(&self, name: &str) -> &Setting {
        self.find(name).unwrap_or_else(|| panic!("`{name}` is not declared"))
    }

    pub(crate) fn get(&self, name: &str) -> &Value {
        &self.setting(name).value
    }

    /// A whole number, as any type that holds its declared limits.
    pub(crate) fn int<T: TryFrom<i64>>(&self, name: &str) -> T {
        let whole = self.get(name).as_int().and_then(|whole| T::try_from(whole).ok());
        whole.unwrap_or_else(|| panic!("`{name}` is not a whole number of this size"))
    }

    /// A whole number in a cell that may be empty.
    pub(crate) fn optional_int<T: TryFrom<i64>>(&self, name: &str) -> Option<T> {
        (!self.get(name).is_blank()).then(|| self.int(name))
    }

    pub(crate) fn number(&self, name: &str) -> f64 {
        self.get(name).as_number().unwrap_or_else(|| panic!("`{name}` is not a number"))
    }

    /// A list of numbers, or one number as a list of one.
    pub(crate) fn numbers(&self, name: &str) -> Vec<f64> {
        let numbers: Option<Vec<f64>> = self.get(name).items().iter().map(Value::as_number).collect();
        numbers.unwrap_or_else(|| panic!("`{name}` is not a list of numbers"))
    }

    pub(crate) fn flag(&self, name: &str) -> bool {
        let Value::Bool(yes) = *self.get(name) else { panic!("`{name}` is not true or false") };
        yes
    }

    pub(crate) fn text(&self, name: &str) -> &str {
        self.get(name).as_text().unwrap_or_else(|| panic!("`{name}` is not text"))
    }

    pub(crate) fn is(&self, name: &str, choice: &str) -> bool {
        self.text(name) == choice
    }

    /// The keys whose values differ from those in another list of the same keys.
    pub(crate) fn differences(&self, other: &Self) -> Vec<&'static str> {
        let pairs = self.0.iter().zip(&other.0);
        pairs.filter(|(own, theirs)| own.value != theirs.value).map(|(own, _)| own.key.name).collect()
    }

    /// A problem between several keys, placed at the first of them that the user set.
    pub(crate) fn clash(&self, names: &[&str], cause: String) -> Problem {
        let place = names.iter().find_map(|name| self.setting(name).place.clone());
        Problem { place, cause, fix: None }
    }
}
