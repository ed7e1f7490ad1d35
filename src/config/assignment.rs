//! `KEY=VALUE`, as typed on a command line or written in a TOML file.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::file::{self, Address};
use super::key_names::within;
use crate::error::{Place, Problem, Problems};
use crate::schema::change::Change;
use crate::schema::keys::{Key, Source};
use crate::schema::parse::Signed;
use crate::schema::user_file::{Content, UserFile};
use crate::schema::value::Value;
use crate::schema::value_type::{MAX_NAME_LENGTH, ValueType};
use crate::schema::values::{Setting, Values};
use crate::words::{quoted, same_name, shorten};

/// How deep `extends` may go.
const MAX_EXTENDS_DEPTH: usize = 16;
pub(super) const MAX_DESCRIPTION_LENGTH: usize = 1000;

/// The table of a file whose values are added to those of its keys.
pub(super) const ADJUST: &str = "adjust";

const HOW_TO_WRITE: &str = "Write KEY=VALUE, such as floors=8.";

/// `=`, `+=` or `-=`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Set,
    Add,
    Subtract,
}

/// A key and a value, neither of them checked yet.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub(crate) key: String,
    pub(crate) operator: Operator,
    pub(crate) value: Value,
    pub(crate) place: Place,
    /// The file that holds it, to which its paths are relative.
    pub(crate) file: Option<Arc<Path>>,
    /// Files as they were read before, which stand in for those on disk.
    pub(crate) kept: Vec<Arc<UserFile>>,
}

impl Assignment {
    /// `key` is all that stands before the `=`, so it may end in `+` or `-`, or begin with `adjust.`.
    pub(crate) fn new(key: &str, value: Value, place: impl Into<Place>) -> Self {
        let (key, operator) = if let Some(key) = within(key, ADJUST).filter(|key| !key.is_empty()) {
            (key, Operator::Add)
        } else if let Some(key) = key.strip_suffix('+') {
            (key, Operator::Add)
        } else {
            key.strip_suffix(['-', '−', '–']).map_or((key, Operator::Set), |key| (key, Operator::Subtract))
        };
        let key = key.trim().replace('"', "");
        let place = place.into().with(|place| place.key = Some(key.clone()));
        Self { key, operator, value, place, file: None, kept: Vec::new() }
    }

    /// Reads `KEY=VALUE`, given after `flag`.
    pub(crate) fn parse(flag: &str, text: &str) -> Result<Self, Problem> {
        let place = format!("{flag} {}", shorten(text.trim(), 70));
        match text.split_once('=') {
            Some((key, value)) => Ok(Self::new(key.trim(), read_value(value), place)),
            None => Err(Problem::new("this has no `=`").at(place).fix(HOW_TO_WRITE)),
        }
    }

    /// Reads `KEY=VALUE; KEY=VALUE`.
    pub(crate) fn parse_all(flag: &str, text: &str) -> Result<Vec<Self>, Problem> {
        let parts = split_outside_quotes(text, ';').into_iter().filter(|part| !part.trim().is_empty());
        let all: Vec<Self> = parts.map(|part| Self::parse(flag, part)).collect::<Result<_, _>>()?;
        if all.is_empty() {
            return Err(Problem::new("this changes nothing").at(flag).fix(HOW_TO_WRITE));
        }
        Ok(all)
    }

    /// A path in its value, as seen from the working folder. Either kind of slash will do.
    pub(crate) fn path(&self, written: &str) -> PathBuf {
        let folder = self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let path = folder.join(written);
        if file::exists(&Address::of(&path).file) { path } else { folder.join(written.replace('\\', "/")) }
    }

    pub(super) fn kept_file(&self, path: &Path) -> Option<&Arc<UserFile>> {
        let wanted = path.to_string_lossy().replace('\\', "/");
        self.kept.iter().find(|file| Path::new(&file.path.replace('\\', "/")) == Path::new(&wanted))
    }

    /// The text of a strategy or a script that it names, and the file to keep for it.
    pub(super) fn read_text(&self, path: &Path) -> Result<(String, Arc<UserFile>), Problem> {
        if let Some(file) = self.kept_file(path)
            && let Content::Text(text) = &file.content
        {
            return Ok((text.clone(), file.clone()));
        }
        let text = file::read_text(path)?;
        let (path, content) = (path.display().to_string(), Content::Text(text.clone()));
        Ok((text, Arc::new(UserFile { path, content, receipt: None })))
    }

    /// A fault of its value, given as the rest of a sentence that begins with its key.
    pub(crate) fn wrong(&self, problem: Problem) -> Problem {
        problem.about(&quoted(&self.key)).at(self.place.clone())
    }

    /// Its value in standard form.
    pub(super) fn read(&self, value_type: ValueType) -> Result<Value, Problem> {
        value_type.read(&self.value).map_err(|problem| self.wrong(problem))
    }

    /// Refuses a number with a sign, for a key that cannot be negative: `+2` may mean 2, or 2 more.
    pub(super) fn check_sign(&self, value_type: ValueType) -> Result<(), Problem> {
        let Some(Signed { sign, digits }) = value_type.needless_sign(&self.value) else { return Ok(()) };
        let key = &self.key;
        let (set, adjust) = match self.file {
            Some(_) => (format!("{key} = {digits}"), format!("{key} = {sign}{digits} under [{ADJUST}]")),
            None => (format!("{key}={digits}"), format!("{key}{sign}={digits}")),
        };
        Err(self.wrong(if sign == '+' {
            Problem::new(format!("is given `+{digits}`, which could mean {digits}, or {digits} more"))
                .fix(format!("To set it, write {set}. To add to it, write {adjust}."))
        } else {
            Problem::new(format!("must be {}, not `-{digits}`", value_type.describe()))
                .fix(format!("To take {digits} from it, write {adjust}."))
        }))
    }

    /// Its value, which must be text that is not empty.
    pub(crate) fn text(&self, what: &str) -> Result<&str, Problem> {
        let wrong = || Problem::new(format!("must be {what}, not {}", quoted(&self.value.toml())));
        self.value.as_text().map(str::trim).filter(|text| !text.is_empty()).ok_or_else(|| self.wrong(wrong()))
    }
}

/// As `--with` takes it.
impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.operator {
            Operator::Set => "",
            Operator::Add => "+",
            Operator::Subtract => "-",
        };
        Change::new(format!("{}{sign}", self.key), self.value.clone()).fmt(f)
    }
}

/// The values of `keys` in a built-in file, which must set each of them.
pub(super) fn defaults(keys: &'static [Key], assignments: &[Assignment]) -> Values {
    let mut settings = Vec::new();
    for key in keys {
        let said = assignments.iter().find(|said| said.key == key.name);
        let value = said.and_then(|said| key.value_type.read(&said.value).ok());
        let value = value.unwrap_or_else(|| panic!("`{}` has no legal default", key.name));
        settings.push(Setting { key, value, source: key.source, place: None });
    }
    Values(settings)
}

/// Sets one of `values`; `None` if it has no such key.
pub(super) fn assign(values: &mut Values, name: &str, said: &Assignment) -> Option<Result<Change, Problem>> {
    let setting = values.0.iter_mut().find(|setting| same_name(setting.key.name, name))?;
    Some(set(setting, said))
}

fn set(setting: &mut Setting, said: &Assignment) -> Result<Change, Problem> {
    let key = setting.key;
    // House rules have had theirs restated by now, so this one is in a strategy's file.
    if said.operator != Operator::Set {
        let fix = format!("Give the value itself, or add to `strategy.{}` in a house-rule file.", said.key);
        let cause = format!("is under [{ADJUST}], which a strategy cannot have");
        return Err(said.wrong(Problem::new(cause).fix(fix)));
    }
    said.check_sign(key.value_type)?;
    let read = |value: &Value| key.value_type.read(value).map_err(|problem| said.wrong(problem));
    let mut value = read(&said.value)?;
    if key.adds && !value.items().is_empty() {
        let earlier = setting.value.items().iter().filter(|item| !value.items().contains(item));
        value = read(&Value::List(earlier.chain(value.items()).cloned().collect()))?;
    }
    *setting = Setting { key, value: value.clone(), source: Source::User, place: Some(said.place.clone()) };
    Ok(Change::new(key.name, value))
}

/// A TOML value, or else bare text.
pub(super) fn read_value(text: &str) -> Value {
    let text = text.trim();
    DeValue::parse(text).ok().and_then(|value| convert(value.get_ref())).unwrap_or_else(|| text.into())
}

/// Splits at each separator that is outside quotes and brackets. A quote opens only where a value begins.
pub(super) fn split_outside_quotes(text: &str, separator: char) -> Vec<&str> {
    let (mut parts, mut start, mut depth, mut quote, mut last) = (Vec::new(), 0, 0usize, None, '=');
    for (at, letter) in text.char_indices() {
        match (quote, letter) {
            (Some('"'), '"') if last == '\\' => {}
            (Some(open), _) => quote = (letter != open).then_some(open),
            (None, '"' | '\'') if "=[,;.".contains(last) => quote = Some(letter),
            (None, '[') => depth += 1,
            (None, ']') => depth = depth.saturating_sub(1),
            (None, _) if letter == separator && depth == 0 => {
                parts.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
        if letter != ' ' {
            last = letter;
        }
    }
    parts.push(&text[start..]);
    parts
}

fn convert(value: &DeValue) -> Option<Value> {
    Some(match value {
        DeValue::String(text) => Value::Text(text.to_string()),
        // The sign is kept, since it may be meant as an addition.
        DeValue::Integer(whole) if whole.as_str().starts_with('+') => whole.as_str().into(),
        DeValue::Float(number) if number.as_str().starts_with('+') => number.as_str().into(),
        DeValue::Integer(whole) => match i64::from_str_radix(whole.as_str(), whole.radix()) {
            Ok(whole) => Value::Int(whole),
            Err(_) => whole.as_str().into(),
        },
        DeValue::Float(number) => Value::Float(number.as_str().parse().ok()?),
        DeValue::Boolean(yes) => Value::Bool(*yes),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => {
            Value::List(items.iter().map(|it| convert(it.get_ref())).collect::<Option<_>>()?)
        }
        DeValue::Table(_) => return None,
    })
}

/// Every key of a TOML text, with tables flattened into dotted keys.
pub(super) fn from_toml(path: &Path, text: &str) -> Result<Vec<Assignment>, Problems> {
    // Text pasted from a web page has no-break spaces, which TOML does not take for spaces.
    let text = &text.replace('\u{a0}', " ");
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line = |at: usize| line_ends.partition_point(|&end| end < at);
    let place =
        |at: usize| Place::from(path.display().to_string()).with(|place| place.line = Some(line(at) + 1));
    let table = DeTable::parse(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let written = text.lines().nth(line(at)).unwrap_or_default().trim();
        let fix = match written {
            _ if error.message().contains("duplicate") => "Keep only one of the two.",
            _ if written.contains(['“', '”', '‘', '’']) => "Use straight quotes (\") in place of curly ones.",
            _ if written.contains("+=") || written.contains("-=") => {
                "To add to a value, put it under the heading [adjust]: key = 2 adds 2, and key = -2 takes 2."
            }
            _ if written.contains(".*") => "Put the star between quotes, as in characters.\"*\".luck.",
            _ if written.starts_with("```") => "Delete the lines of backticks that were pasted with the text.",
            _ if written.contains('\\') => "Write paths with / in place of \\.",
            _ => "Write each line as key = value, with text in \"quotes\", lists in [brackets] and decimals as 0.5.",
        };
        Problem::new(format!("cannot read {}: {}", quoted(written), error.message())).at(place(at)).fix(fix)
    })?;
    let (mut found, mut problems) = (Vec::new(), Problems::default());
    let file = Some(Arc::from(path));
    let mut tables = vec![(String::new(), table.get_ref())];
    while let Some((prefix, table)) = tables.pop() {
        for (name, value) in table {
            let (key, at) = (format!("{prefix}{}", shorten(name.get_ref(), 300)), name.span().start);
            match (value.get_ref(), convert(value.get_ref())) {
                (DeValue::Table(inner), _) => tables.push((shorten(&key, 600) + ".", inner)),
                (_, Some(value)) => found
                    .push((at, Assignment { file: file.clone(), ..Assignment::new(&key, value, place(at)) })),
                (_, None) => problems.push(
                    Problem::new(format!("{} is a list of tables", quoted(&key)))
                        .at(place(at))
                        .fix("Give each its own heading in single brackets, such as [cards.golem]."),
                ),
            }
        }
    }
    found.sort_by_key(|(offset, _)| *offset);
    problems.or(found.into_iter().map(|(_, assignment)| assignment).collect())
}

/// Takes one of a file's own keys, such as `extends`, out of its assignments.
pub(super) fn take(assignments: &mut Vec<Assignment>, key: &str) -> Option<Assignment> {
    let is_it = |it: &Assignment| it.operator == Operator::Set && same_name(&it.key, key);
    assignments.iter().position(is_it).map(|at| assignments.remove(at))
}

/// The files that have led to one another through `extends`.
#[derive(Clone, Default)]
pub(super) struct Chain(Vec<PathBuf>);

impl Chain {
    pub(super) fn read(&self, path: &Path) -> Result<(Vec<Assignment>, Self), Problems> {
        self.follow(path, &file::read_text(path)?)
    }

    /// Goes on to the next file, unless that would go round in a circle or too deep.
    pub(super) fn follow(&self, path: &Path, text: &str) -> Result<(Vec<Assignment>, Self), Problems> {
        let real = file::real_path(path).unwrap_or_else(|| path.to_owned());
        if self.0.contains(&real) {
            let cause = format!("`extends` goes round in a circle, back to {}", path.display());
            return Err(Problem::new(cause).fix("Make one of these files extend something else.").into());
        }
        if self.0.len() >= MAX_EXTENDS_DEPTH {
            let cause = format!("`extends` goes deeper than the limit of {MAX_EXTENDS_DEPTH} files");
            return Err(Problem::new(cause).fix("Merge some of these files.").into());
        }
        Ok((from_toml(path, text)?, Self([&self.0[..], &[real]].concat())))
    }
}

/// A file's name, less its folder, its extension and any sheets.
pub(crate) fn stem(path: &Path) -> String {
    shorten(&Address::of(path).file.file_stem().unwrap_or_default().to_string_lossy(), MAX_NAME_LENGTH)
}
