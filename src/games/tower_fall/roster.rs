//! The classes of one variant by name: the printed ones, then those of `new_classes`.

use super::class::{Class, Classes};
use crate::error::{Problem, Problems};
use crate::schema::value::Value;
use crate::schema::value_type::ValueType;
use crate::schema::values::Values;
use crate::words::{capital, kebab, nearest, quoted};

/// Words that keys, results or rules give another meaning where a class may stand.
const RESERVED: [&str; 9] = ["all", "party", "random", "none", "true", "false", "yes", "no", "abilities"];

const MAX_ID_LENGTH: usize = 40;

/// A class's name in standard form. Whether there is such a class depends on `new_classes`.
pub(super) fn restate(text: &str) -> Result<String, Problem> {
    let id = kebab(text);
    if id.starts_with(char::is_alphabetic) && id.chars().count() <= MAX_ID_LENGTH {
        return Ok(id);
    }
    let fix = format!("A class's name begins with a letter, and has at most {MAX_ID_LENGTH} characters.");
    Err(Problem::new(format!("has {}, which cannot be a class", quoted(text))).fix(fix))
}

/// An id as a name: `ice-mage` is `Ice mage`.
pub(super) fn title(id: &str) -> String {
    capital(&id.replace('-', " "))
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Roster {
    /// In the order of [`Class::ALL`].
    ids: Vec<String>,
}

impl Roster {
    pub(super) fn new(values: &Values) -> Result<Self, Problems> {
        let mut ids: Vec<String> = Class::PRINTED.iter().map(|class| class.id().to_owned()).collect();
        let mut problems = Problems::default();
        for id in values.get("new_classes").names() {
            let wrong =
                |why: &str| values.clash(&["new_classes"], format!("`new_classes` has `{id}`, {why}"));
            if ids.iter().any(|printed| printed == id) {
                let fix = format!(
                    "To replace its ability, set `abilities.{id}.enabled = false` and give it a rule."
                );
                problems.push(wrong("which is a printed class").fix(fix));
            } else if RESERVED.contains(&id) || id.starts_with("seat-") || id.starts_with("turn-") {
                problems.push(wrong("which has a meaning already").fix("Give the class another name."));
            }
            ids.push(id.to_owned());
        }
        problems.or(Self { ids })
    }

    /// The classes from which a party is drawn.
    #[inline]
    pub(super) fn classes(&self) -> Classes {
        Classes::first(self.ids.len())
    }

    /// The same, in order.
    pub(super) fn list(&self) -> &'static [Class] {
        &Class::ALL[..self.ids.len()]
    }

    pub(super) fn id(&self, class: Class) -> &str {
        self.ids.get(class.index()).map_or(class.id(), String::as_str)
    }

    pub(super) fn named(&self, id: &str) -> Option<Class> {
        self.ids.iter().position(|known| known == id).map(|index| Class::ALL[index])
    }

    /// The classes that a key lists, in its order; none if its value is not a list.
    pub(super) fn listed(&self, values: &Values, key: &str) -> Result<Vec<Class>, Problem> {
        let mut classes = Vec::new();
        let Value::List(_) = values.get(key) else { return Ok(classes) };
        for id in values.get(key).names() {
            let Some(class) = self.named(id) else {
                let cause = format!("`{key}` names {}, which is not a class", quoted(id));
                let mut fix = self.suggest(id);
                if let ValueType::OneOr(plain, _) = values.setting(key).key.value_type {
                    fix += &format!(" In place of classes, `{key}` may be {}.", plain.describe());
                }
                return Err(values.clash(&[key], cause).fix(fix));
            };
            classes.push(class);
        }
        Ok(classes)
    }

    /// The fix for a name that is not a class's.
    fn suggest(&self, id: &str) -> String {
        match nearest(id, &self.ids) {
            Some(likely) => format!("Did you mean `{likely}`?"),
            None => format!("Use {}, or add it to `new_classes`.", self.ids.join(", ")),
        }
    }
}
