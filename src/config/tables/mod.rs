//! Tables of cards and characters: built in, replaced, laid over, or changed cell by cell.

mod naming;
mod reading;
mod receipt;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;

use self::naming::MAX_FILES;
use super::assignment::{Assignment, stem};
use super::key_names::RULE_ORDER;
use crate::engine::info::GameInfo;
use crate::engine::metric::ALL;
use crate::error::{Place, Problem, Problems};
use crate::schema::change::Change;
use crate::schema::keys::Source;
use crate::schema::tables::{DataTable, Entry, TableKeys};
use crate::schema::user_file::UserFile;
use crate::schema::value::Value;
use crate::schema::value_type::ValueType;
use crate::schema::values::{Setting, Values};
use crate::words::{composed, kebab, listed, nearest, quoted, same_name, some_of, suggest, thousands};

/// Every table's columns begin with this.
const NAME: usize = 0;

/// A row's cells, as far as they are given.
#[derive(Clone)]
struct Patch {
    id: String,
    /// The ids that it has when its accents are stored another way.
    aliases: Vec<String>,
    place: Place,
    cells: Vec<Option<Setting>>,
}

impl Patch {
    fn ids(&self) -> impl Iterator<Item = &String> {
        [&self.id].into_iter().chain(&self.aliases)
    }

    fn is_among(&self, ids: &HashSet<&str>) -> bool {
        self.ids().any(|id| ids.contains(id.as_str()))
    }
}

/// One file's rows.
struct Overlay {
    patches: Vec<Patch>,
    /// The set of a new row that names none.
    set: Option<String>,
    notes: Vec<String>,
    /// `None` for the built-in table.
    file: Option<Arc<UserFile>>,
}

/// A table as the user has described it, in layers.
#[derive(Clone)]
pub(super) struct TableLayers {
    info: &'static GameInfo,
    pub(super) keys: &'static TableKeys,
    built_in: Arc<[Arc<Entry>]>,
    replaced: Option<Arc<Overlay>>,
    added: Vec<Arc<Overlay>>,
    cells: Vec<Patch>,
    /// Ids in the order in which they were first named, where that order bears on play.
    order: IndexSet<String>,
    /// Ids that `rule_order` puts before the others, and where it does so.
    first: Option<(Vec<String>, Place)>,
    /// The built-in table and the files, laid down once for every variant that shares them.
    files_flattened: Arc<OnceLock<Result<Flattened, Problems>>>,
}

#[derive(Clone)]
struct Flattened {
    entries: Vec<Arc<Entry>>,
    /// Other ids of entries, with their places.
    aliases: Vec<(String, usize)>,
    notes: Vec<String>,
}

/// A set that the user has changed but left out, with a note that says so.
pub(crate) struct UnplayedSet {
    pub(crate) set: String,
    pub(crate) note: String,
}

impl TableLayers {
    pub(super) fn built_in(info: &'static GameInfo, keys: &'static TableKeys) -> Self {
        let mut layers = Self {
            info,
            keys,
            built_in: Arc::new([]),
            replaced: None,
            added: Vec::new(),
            cells: Vec::new(),
            order: IndexSet::new(),
            first: None,
            files_flattened: Arc::default(),
        };
        if keys.built_in.is_empty() {
            return layers;
        }
        layers.replaced = Some(Arc::new(layers.read_built_in().expect("the built-in table is legal")));
        layers.built_in =
            layers.flatten(&mut Vec::new()).expect("the built-in table is whole").entries.into();
        Self { replaced: None, files_flattened: Arc::default(), ..layers }
    }

    /// Sets `cards_file`.
    pub(super) fn replace(&mut self, said: &Assignment) -> Result<Change, Problems> {
        let overlay = self.read_file(said, &naming::one_table(said)?, None)?;
        let change = Change::file(&format!("{}_file", self.keys.name), Vec::from_iter(overlay.file.clone()));
        self.replaced = Some(Arc::new(overlay));
        self.files_changed();
        Ok(change)
    }

    /// Sets `add_cards`, which adds to the files added before. An empty list takes those away.
    pub(super) fn add(&mut self, said: &Assignment) -> Result<Change, Problems> {
        let (paths, mut files, mut problems) = (naming::tables(said)?, Vec::new(), Problems::default());
        if paths.is_empty() {
            self.added.clear();
        }
        for path in paths {
            let set = Some(kebab(&stem(&path)));
            let Some(overlay) = problems.keep(self.read_file(said, &path, set)) else { continue };
            // A file that is named again is laid down once, at its later place.
            self.added.retain(|it| it.file.as_ref().is_none_or(|file| Path::new(&file.path) != path));
            files.extend(overlay.file.clone());
            self.added.push(Arc::new(overlay));
        }
        if self.added.len() > MAX_FILES {
            let problem = Problem::new(format!("is past the limit of {MAX_FILES} added files"));
            problems.push(said.wrong(problem.fix("Merge some of them.")));
        }
        self.files_changed();
        problems.or(Change::files(&format!("add_{}", self.keys.name), files))
    }

    pub(super) fn added_files(&self) -> Vec<Arc<UserFile>> {
        self.added.iter().filter_map(|overlay| overlay.file.clone()).collect()
    }

    fn files_changed(&mut self) {
        self.files_flattened = Arc::default();
        if self.keys.vocabulary().is_some() {
            let named: IndexSet<String> = self.patches().map(|patch| patch.id.clone()).collect();
            self.order.retain(|id| named.contains(id));
            self.order.extend(named);
        }
    }

    /// Every row that the user has given, in the order in which they are laid down.
    fn patches(&self) -> impl Iterator<Item = &Patch> {
        self.replaced.iter().chain(&self.added).flat_map(|file| &file.patches).chain(&self.cells)
    }

    /// The ids of own rules, in the order in which they are tried. Other tables have none.
    pub(super) fn order(&self) -> Vec<String> {
        with_first(&self.order, self.first.as_ref().map_or(&[], |(ids, _)| ids)).into_iter().collect()
    }

    pub(super) fn put_first(&mut self, ids: &[String]) {
        self.order = with_first(&self.order, ids);
    }

    /// Sets `rule_order`. Its rules may be named later.
    pub(super) fn set_order(&mut self, said: &Assignment) -> Result<Change, Problem> {
        let ids = said.read(ValueType::List { of: &ValueType::Id, least: 0, most: self.keys.max_rows })?;
        self.first = Some((ids.names().map(str::to_owned).collect(), said.place.clone()));
        Ok(Change::new(RULE_ORDER, ids))
    }

    fn too_many_rows(&self, place: &Place) -> Problem {
        let (limit, rows) = (thousands(self.keys.max_rows as u64), self.keys.name);
        Problem::new(format!("this is past the limit of {limit} {rows}"))
            .at(place.clone())
            .fix("Take some rows out.")
    }

    /// Sets one cell; `key` is `golem.penalty`.
    pub(super) fn set_cell(&mut self, key: &str, said: &Assignment) -> Result<Change, Problem> {
        let TableKeys { name: table, noun, columns, .. } = *self.keys;
        let (id, name) = key.rsplit_once('.').ok_or_else(|| {
            said.wrong(Problem::new("does not name a cell").fix(format!("Write {table}.ID.COLUMN.")))
        })?;
        let column = self.keys.column(name).ok_or_else(|| {
            let names: Vec<&str> = columns.iter().map(|column| column.key.name).collect();
            let fix = if self.info.keys.iter().any(|key| same_name(key.name, name)) {
                format!("`{name}` is a rule of the whole game: move it above the first [heading].")
            } else {
                suggest(name, &names)
            };
            said.wrong(Problem::new(format!("names no column of a {noun}")).fix(fix))
        })?;
        let aliases = aliases_of(id);
        let id = read_id(id).map_err(|problem| problem.at(said.place.clone()))?;
        // A saved run holds only this id, so it must be the one that the row has.
        let stored =
            aliases.first().and_then(|alias| self.patches().find(|it| it.ids().any(|id| id == alias)));
        let id = stored.map_or(id, |patch| patch.id.clone());
        if let Some(first_too_many) = self.cells.get(self.keys.max_rows) {
            return Err(self.too_many_rows(&first_too_many.place));
        }
        said.check_sign(columns[column].key.value_type)?;
        let value = columns[column].read(&said.value).map_err(|problem| said.wrong(problem))?;
        let at = self.cells.iter().position(|patch| patch.id == id).unwrap_or(self.cells.len());
        if at == self.cells.len() {
            if self.keys.vocabulary().is_some() {
                self.order.insert(id.clone());
            }
            let (place, cells) = (said.place.clone(), vec![None; columns.len()]);
            self.cells.push(Patch { id: id.clone(), aliases, place, cells });
        }
        let (key, place) = (&columns[column].key, Some(said.place.clone()));
        self.cells[at].cells[column] =
            Some(Setting { key, value: value.clone(), source: Source::User, place });
        Ok(Change::new(format!("{table}.{id}.{}", key.name), value))
    }

    /// The ids in the table that overlays lie on.
    fn ids_beneath(&self) -> HashSet<&str> {
        match &self.replaced {
            Some(file) => file.patches.iter().flat_map(Patch::ids).map(String::as_str).collect(),
            None => self.built_in.iter().map(|entry| entry.id.as_str()).collect(),
        }
    }

    /// The table with every layer laid down.
    pub(super) fn flatten(&self, notes: &mut Vec<String>) -> Result<DataTable, Problems> {
        let mut table = self.files_flattened.get_or_init(|| self.flatten_files()).clone()?;
        if !self.cells.is_empty() {
            self.lay(&self.cells, None, &mut table)?;
        }
        if let Some((first, place)) = &self.first
            && let Some(unknown) = first.iter().find(|&id| !self.order.contains(id))
        {
            let cause = format!("`{RULE_ORDER}` names {}, and there is no such rule", quoted(unknown));
            let known = Vec::from_iter(&self.order);
            let fix = if known.is_empty() { "Take it out.".to_owned() } else { suggest(unknown, &known) };
            return Err(Problem::new(cause).at(place.clone()).fix(fix).into());
        }
        let order = self.order();
        if !order.is_empty() {
            table.entries.sort_by_cached_key(|entry| order.iter().position(|id| *id == entry.id));
        }
        notes.append(&mut table.notes);
        Ok(DataTable { keys: self.keys, entries: table.entries })
    }

    fn flatten_files(&self) -> Result<Flattened, Problems> {
        let entries = if self.replaced.is_some() { Vec::new() } else { self.built_in.to_vec() };
        let (mut table, mut problems) =
            (Flattened { entries, aliases: Vec::new(), notes: Vec::new() }, Problems::default());
        let files = self.replaced.iter().chain(&self.added);
        table.notes.extend(files.clone().flat_map(|file| file.notes.iter().cloned()));
        table.notes.extend(self.added.iter().filter_map(|file| self.overlap(file)));
        for file in files {
            problems.keep(self.lay(&file.patches, file.set.as_deref(), &mut table));
        }
        problems.or(table)
    }

    /// Lays rows over a table. `set` is that of a new row that names none.
    fn lay(&self, patches: &[Patch], set: Option<&str>, table: &mut Flattened) -> Result<(), Problems> {
        let Flattened { entries, aliases, notes } = table;
        let mut places: HashMap<String, usize> = entries.iter().map(|it| it.id.clone()).zip(0..).collect();
        places.extend(aliases.iter().cloned());
        let (mut twins, mut problems) = (Vec::new(), Problems::default());
        for patch in patches {
            let at = patch.ids().find_map(|id| places.get(id)).copied().unwrap_or(entries.len());
            if at < entries.len() {
                let cells = Arc::make_mut(&mut entries[at]).cells.0.iter_mut().zip(&patch.cells);
                for (cell, new) in cells {
                    if let Some(new) = new {
                        cell.clone_from(new);
                    }
                }
            } else if let Some(entry) = problems.keep(self.new_entry(patch, set, entries)) {
                let twin = set.and_then(|_| entries.iter().find(|it| same_name(it.name(), entry.name())));
                twins.extend(twin.map(|twin| (&patch.place, Arc::clone(twin))));
                entries.push(Arc::new(entry));
            }
            for id in patch.ids().filter(|_| at < entries.len()) {
                if places.insert(id.clone(), at).is_none() && *id != entries[at].id {
                    aliases.push((id.clone(), at));
                }
            }
            if entries.len() > self.keys.max_rows {
                return Err(self.too_many_rows(&patch.place).into());
            }
        }
        if let Some(((place, twin), others)) = twins.split_first() {
            let (name, id) = (quoted(twin.name()), &twin.id);
            let mut note =
                format!("{place} adds a second {name}. To change the first, give the row the id `{id}`.");
            if !others.is_empty() {
                let names: Vec<String> = others.iter().map(|(_, twin)| quoted(twin.name())).collect();
                note += &format!(" Likewise for {}.", some_of(&names, "and"));
            }
            notes.push(note);
        }
        problems.or(())
    }

    /// A note if a file of new rows also changes one of the table beneath, perhaps by a clash of names.
    fn overlap(&self, file: &Overlay) -> Option<String> {
        let beneath = self.ids_beneath();
        let (old, new): (Vec<_>, Vec<_>) = file.patches.iter().partition(|patch| patch.is_among(&beneath));
        let (Patch { place, id, .. }, noun) = (old.first().filter(|_| !new.is_empty())?, self.keys.noun);
        let others = match old.len() - 1 {
            0 => String::new(),
            more => format!(", and other rows change {more} more"),
        };
        Some(format!(
            "{place} changes the {noun} `{id}` whichever sets are played{others}. To add a {noun} instead, give it a new id."
        ))
    }

    fn new_entry(&self, patch: &Patch, set: Option<&str>, known: &[Arc<Entry>]) -> Result<Entry, Problem> {
        let (mut cells, mut missing) = (Vec::new(), Vec::new());
        for (column, given) in self.keys.columns.iter().zip(&patch.cells) {
            let (key, place) = (&column.key, Some(patch.place.clone()));
            let default = set.filter(|_| key.name == "set").map_or(Value::BLANK, Value::from);
            if let Some(given) = given {
                cells.push(given.clone());
            } else if let Some(value) = column.blank.and_then(|_| column.read(&default).ok()) {
                cells.push(Setting { key, value, source: Source::User, place });
            } else {
                missing.push(key.name);
            }
        }
        if missing.is_empty() {
            return Ok(Entry { id: patch.id.clone(), cells: Values(cells) });
        }
        let (noun, missing) = (self.keys.noun, listed(&missing, "and"));
        let named = known.iter().find(|entry| kebab(entry.name()) == patch.id).map(|entry| &entry.id);
        let guess = named.or_else(|| nearest(&patch.id, known.iter().map(|entry| &entry.id)));
        let guess = guess.map_or(String::new(), |id| format!("Did you mean `{id}`? "));
        let heading = set.map_or(
            "",
            |_| " If it has them, check those columns' names. If the row is a heading, delete it.",
        );
        Err(Problem::new(format!("there is no {noun} {}", quoted(&patch.id)))
            .at(patch.place.clone())
            .fix(format!("{guess}To add a new {noun}, give it its {missing} too.{heading}")))
    }

    /// Each set that the user has added to or changed to no effect.
    pub(super) fn unplayed(&self, table: &DataTable, played: &Value) -> Vec<UnplayedSet> {
        let mut notes = Vec::new();
        let sets: HashMap<&str, &str> =
            table.entries.iter().map(|entry| (entry.id.as_str(), entry.set())).collect();
        for set in table.expansions().into_iter().filter(|set| !played.items().contains(&(*set).into())) {
            // A whole table lists the built-in sets as a matter of course.
            let replaced = self.replaced.iter().filter(|_| self.built_in.iter().all(|it| it.set() != set));
            let own = self.added.iter().flat_map(|file| &file.patches).chain(&self.cells);
            let mut own = own.chain(replaced.flat_map(|file| &file.patches));
            if let Some(patch) = own.find(|patch| sets.get(patch.id.as_str()) == Some(&set)) {
                let (id, key) = (&patch.id, self.keys.sets_key().unwrap_or_default());
                let note =
                    format!("`{id}` is in the set `{set}`, which is not played unless `{key}` lists it.");
                notes.push(UnplayedSet { set: set.to_owned(), note });
            }
        }
        notes
    }
}

fn with_first(ids: &IndexSet<String>, first: &[String]) -> IndexSet<String> {
    let mut ids = ids.clone();
    ids.sort_by_cached_key(|id| first.iter().position(|it| it == id).unwrap_or(first.len()));
    ids
}

/// An accent that is stored apart from its letter gives another id. That one stays, since users' files hold it.
fn aliases_of(text: &str) -> Vec<String> {
    let alias = kebab(&composed(text));
    if alias == kebab(text) { Vec::new() } else { vec![alias] }
}

fn read_id(text: &str) -> Result<String, Problem> {
    let id = ValueType::Id.read(&text.into()).map_err(|problem| problem.about("the id"))?.to_string();
    if id == ALL {
        let cause = "the id `all` is kept for the mean over characters";
        return Err(Problem::new(cause).fix("Choose another name or id."));
    }
    Ok(id)
}
