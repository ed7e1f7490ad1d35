//! One variant's rules as the user has described them, to which more changes can be made.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::assignment::{Assignment, from_toml};
use super::strategies::{self, Context, Seating};
use super::tables::TableLayers;
use crate::engine::game::{CompiledVariant, Game, GameInfo};
use crate::engine::settings::{Setting, Settings, Values};
use crate::error::{Place, Problem, Problems};
use crate::games::GAMES;
use crate::schema::keys::{Key, Source};
use crate::schema::value::Value;
use crate::words::{kebab, nearest, quoted, same_name, suggest};

pub(crate) const STRATEGY: &str = "strategy";

/// A key that the user has set, in standard form.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub(crate) key: String,
    pub(crate) value: Value,
    /// Whether the value names files, as seen from the working folder.
    pub(crate) names_files: bool,
}

impl Change {
    pub(super) fn new(key: &str, value: Value) -> Self {
        Self { key: key.to_owned(), value, names_files: false }
    }

    pub(super) fn paths(key: &str, paths: &[PathBuf], as_list: bool) -> Self {
        let mut names = paths.iter().map(|path| Value::Text(path.display().to_string()));
        let value = if as_list { Value::List(names.collect()) } else { names.next().unwrap_or(Value::BLANK) };
        Self { names_files: true, ..Self::new(key, value) }
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // A `;` would end the setting if this were given to `--with`.
        let value = if self.value.text().contains(';') { self.value.toml() } else { self.value.to_string() };
        write!(f, "{}={value}", self.key)
    }
}

#[derive(Clone)]
pub(crate) struct VariantConfig {
    pub(crate) game: &'static dyn Game,
    pub(crate) name: String,
    pub(crate) description: String,
    /// The game or file that it came from, as a command line has it.
    pub(crate) origin: String,
    /// The command line's flags that turn `origin` into this.
    pub(crate) flags: Vec<String>,
    /// All that has been set since the built-in game, in order.
    pub(crate) changes: Vec<Change>,
    /// The only characters to play; empty for all of them.
    pub(crate) only: Vec<String>,
    values: Values,
    tables: Vec<TableLayers>,
    seating: Seating,
}

/// A draft that can be played.
pub(crate) struct Checked {
    pub(crate) settings: Settings,
    pub(crate) rules: Box<dyn CompiledVariant>,
    pub(crate) notes: Vec<String>,
    /// Each set that the user has changed but left out, with a note that says so.
    pub(crate) unplayed: Vec<(Value, String)>,
}

/// The values of `keys` in a built-in file, which must set each of them.
pub(super) fn defaults(keys: &'static [Key], assignments: &[Assignment]) -> Values {
    let setting = |key: &'static Key| {
        let said = assignments.iter().find(|said| said.key == key.name);
        let value = said.and_then(|said| key.value_type.read(&said.value).ok());
        let value = value.unwrap_or_else(|| panic!("`{}` has no legal default", key.name));
        Setting { key, value, source: key.source, place: None }
    };
    Values(keys.iter().map(setting).collect())
}

/// Sets one of `values`; `None` if it has no such key.
pub(super) fn assign(values: &mut Values, name: &str, said: &Assignment) -> Option<Result<Change, Problem>> {
    let setting = values.0.iter_mut().find(|setting| same_name(setting.key.name, name))?;
    Some(setting.key.value_type.read(&said.value).map_err(|problem| said.wrong(problem)).map(|value| {
        *setting = Setting { key: setting.key, value, source: Source::User, place: Some(said.place.clone()) };
        Change::new(setting.key.name, setting.value.clone())
    }))
}

/// The rest of a key that begins with `first`.
fn within<'a>(key: &'a str, first: &str) -> Option<&'a str> {
    let (head, rest) = key.split_once('.').unwrap_or((key, ""));
    same_name(head, first).then_some(rest)
}

impl VariantConfig {
    /// The built-in game with this id, however it is spelt.
    pub(crate) fn game(id: &str) -> Option<Self> {
        static BUILT_IN: [OnceLock<VariantConfig>; GAMES.len()] = [const { OnceLock::new() }; GAMES.len()];
        let at = GAMES.iter().position(|game| same_name(game.info().id, id))?;
        Some(BUILT_IN[at].get_or_init(|| Self::built_in(GAMES[at])).clone())
    }

    fn built_in(game: &'static dyn Game) -> Self {
        let info = game.info();
        let assignments = from_toml(Path::new(info.id), info.defaults).expect("the defaults are TOML");
        Self {
            game,
            name: info.id.to_owned(),
            description: String::new(),
            origin: info.id.to_owned(),
            flags: Vec::new(),
            changes: Vec::new(),
            only: Vec::new(),
            values: defaults(info.keys, &assignments),
            tables: info.tables.iter().map(|keys| TableLayers::built_in(info, keys)).collect(),
            seating: Seating::default(info),
        }
    }

    /// The same game, with no changes.
    pub(crate) fn unmodified(&self) -> Self {
        Self::game(self.info().id).expect("every game is registered")
    }

    pub(crate) fn info(&self) -> &'static GameInfo {
        self.game.info()
    }

    pub(crate) fn strategy(&self) -> String {
        self.seating.name()
    }

    /// Makes these changes, and returns them in standard form.
    pub(crate) fn apply(&mut self, assignments: &[Assignment]) -> Result<Vec<Change>, Problems> {
        let mut ordered: Vec<&Assignment> = assignments.iter().collect();
        ordered.sort_by_key(|said| within(&said.key, STRATEGY).map_or(2, strategies::order));
        let (mut made, mut problems) = (Vec::<Change>::new(), Problems::default());
        for said in ordered {
            let Some(change) = problems.keep(self.apply_one(said)) else { continue };
            if said.file.is_some() && made.iter().any(|earlier| earlier.key == change.key) {
                problems.push(
                    said.wrong(Problem::new("is set twice in this file").fix("Keep only one of the two.")),
                );
            }
            // A whole strategy replaces what was laid over the one before.
            let inner = format!("{}.", change.key);
            let kept = |earlier: &Change| earlier.key != change.key && !earlier.key.starts_with(&inner);
            self.changes.retain(kept);
            made.retain(kept);
            self.changes.push(change.clone());
            made.push(change);
        }
        problems.or(made)
    }

    fn apply_one(&mut self, said: &Assignment) -> Result<Change, Problems> {
        if let Some(change) = assign(&mut self.values, &said.key, said) {
            return Ok(change?);
        }
        if let Some(key) = within(&said.key, STRATEGY) {
            let change = self.seating.apply(key, said, &Context::new(self.game.info()))?;
            return Ok(Change {
                key: format!("{STRATEGY}.{}", change.key).trim_end_matches('.').to_owned(),
                ..change
            });
        }
        for table in &mut self.tables {
            let name = table.keys.name;
            if same_name(&said.key, &format!("{name}_file")) {
                return table.replace(said);
            } else if same_name(&said.key, &format!("add_{name}")) {
                return table.add(said);
            } else if let Some(cell) = within(&said.key, name) {
                return Ok(table.set_cell(cell, said)?);
            }
        }
        Err(unknown_key(self.info(), &said.key).at(said.place.clone()).into())
    }

    /// A variant with these changes, named after them.
    pub(crate) fn varied(&self, assignments: &[Assignment]) -> Result<Self, Problems> {
        let mut variant = self.clone();
        let made = variant.apply(assignments)?;
        variant.name = made.iter().map(Change::to_string).collect::<Vec<_>>().join("; ");
        variant.description.clear();
        Ok(variant)
    }

    /// As [`Self::varied`], for changes that an analysis makes.
    pub(crate) fn with(&self, changes: &[(String, Value)]) -> Result<Self, Problems> {
        let said =
            |(key, value): &(String, Value)| Assignment::new(key, value.clone(), format!("{key}={value}"));
        self.varied(&changes.iter().map(said).collect::<Vec<_>>())
    }

    /// As [`Self::with`], but under the same name.
    pub(crate) fn also(&self, changes: &[(String, Value)]) -> Result<Self, Problems> {
        Ok(Self { name: self.name.clone(), description: self.description.clone(), ..self.with(changes)? })
    }

    /// Gives the table, or one seat, an `Arc` of the game's `Strategy` trait.
    pub(crate) fn plug_in(
        &mut self,
        seat: Option<usize>,
        name: &str,
        strategy: Arc<dyn Any + Send + Sync>,
    ) -> Result<(), Problem> {
        self.seating.plug_in(seat, name, strategy, &Context::new(self.game.info()))
    }

    /// Checks the rules as a whole.
    pub(crate) fn check(&self) -> Result<Checked, Problems> {
        let (mut notes, mut problems) = (Vec::new(), Problems::default());
        let tables =
            self.tables.iter().filter_map(|layers| problems.keep(layers.settle(&mut notes))).collect();
        let tables = problems.or(tables)?;
        let (tactics, seats) = self.seating.settle();
        let only = self.only.iter().map(|id| kebab(id)).collect();
        let settings = Settings { values: self.values.clone(), tables, tactics, seats, only };
        check_only(&settings, self.info())?;
        let rules =
            self.game.check(&settings).map_err(|problems| problems.at(&Place::from(self.origin.as_str())))?;
        let mut unplayed = Vec::new();
        for (layers, table) in self.tables.iter().zip(&settings.tables) {
            unplayed.extend(
                table.keys.sets_key.iter().flat_map(|key| layers.unplayed(table, self.values.get(key))),
            );
        }
        let options = self.changes.iter().filter_map(|change| change.key.strip_prefix("strategy."));
        let unheeded = options.filter(|&option| self.info().options.iter().any(|key| key.name == option));
        if settings.tactics.options.get("expert").is_true() {
            let unheeded = unheeded.filter(|option| !["expert", "abilities"].contains(option));
            notes
                .extend(unheeded.map(|option| {
                    format!("The expert does not heed `strategy.{option}` where it can plan.")
                }));
        }
        Ok(Checked { settings, rules, notes, unplayed })
    }
}

fn check_only(settings: &Settings, info: &GameInfo) -> Result<(), Problem> {
    let subjects = settings.tables.iter().filter(|table| table.keys.sets_key.is_none());
    let ids: Vec<&String> = subjects.flat_map(|table| &table.entries).map(|entry| &entry.id).collect();
    let Some(unknown) = settings.only.iter().find(|id| !ids.contains(id)) else { return Ok(()) };
    let problem = if ids.is_empty() {
        Problem::new(format!("{}'s characters are not played apart", info.title))
            .fix("To put a class in the party, use --set classes=NAME.")
    } else {
        Problem::new(format!("there is no character {}", quoted(unknown))).fix(suggest(unknown, &ids))
    };
    Err(problem.at("--character"))
}

/// The game's keys, less the cells of its tables.
pub(crate) fn key_names(info: &GameInfo) -> Vec<String> {
    let files = info.tables.iter().flat_map(|it| [format!("{}_file", it.name), format!("add_{}", it.name)]);
    let options =
        info.options.iter().map(|key| key.name).chain(["script"]).map(|it| format!("{STRATEGY}.{it}"));
    info.keys
        .iter()
        .map(|key| key.name.to_owned())
        .chain(files)
        .chain([STRATEGY.to_owned()])
        .chain(options)
        .collect()
}

/// Whether a key could be one of this game's, whatever its value.
pub(crate) fn has_key(info: &GameInfo, key: &str) -> bool {
    let of_a_seat =
        info.seats > 0 && within(key, STRATEGY).is_some_and(|rest| kebab(rest).starts_with("seat"));
    of_a_seat
        || info.tables.iter().any(|table| within(key, table.name).is_some())
        || key_names(info).iter().any(|name| same_name(name, key))
}

pub(super) fn unknown_key(info: &GameInfo, key: &str) -> Problem {
    let (first, rest) = key.split_once('.').unwrap_or((key, ""));
    let table = nearest(first, info.tables.iter().map(|table| table.name)).filter(|_| !rest.is_empty());
    let longer =
        || key_names(info).into_iter().find(|name| kebab(name).ends_with(&format!("-{}", kebab(key))));
    let guess = Some(format!("{STRATEGY}.{key}")).filter(|it| has_key(info, it));
    let guess = guess.or(table.map(|table| format!("{table}.{rest}"))).or_else(longer);
    let other = GAMES.iter().map(|game| game.info()).find(|other| has_key(other, key));
    let fix = match (other, guess.or_else(|| nearest(key, key_names(info)))) {
        (Some(other), _) => format!("It is a key of {}.", other.id),
        (None, Some(guess)) => format!("Did you mean {}?", quoted(&guess)),
        (None, None) => format!("`towerlab rules {}` lists them all.", info.id),
    };
    Problem::new(format!("{} is not a key of {}", quoted(key), info.id)).fix(fix)
}
