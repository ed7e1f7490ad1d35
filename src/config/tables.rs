//! Tables of cards and characters: built in, replaced, laid over, or changed cell by cell.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::assignment::{Assignment, stem};
use super::sheet;
use super::sheet::record::{ExpectedTable, Found, Heading, Record};
use crate::engine::info::GameInfo;
use crate::engine::metric::ALL;
use crate::error::{Place, Problem, Problems};
use crate::schema::change::Change;
use crate::schema::keys::Source;
use crate::schema::tables::{DataTable, Entry, TableColumn, TableKeys};
use crate::schema::value::Value;
use crate::schema::value_type::ValueType;
use crate::schema::values::{Setting, Values};
use crate::words::{kebab, listed, nearest, quoted, same_name, suggest, thousands};

/// Every table's columns begin with this.
const NAME: usize = 0;

const MAX_ADDED_FILES: usize = 64;
/// Rows may be repeated for more copies, so a file may have this many times a table's limit.
const ROWS_PER_ENTRY: usize = 5;

/// A row's cells, as far as they are given.
#[derive(Clone)]
struct Patch {
    id: String,
    place: Place,
    cells: Vec<Option<Setting>>,
}

/// One file's rows.
struct Overlay {
    patches: Vec<Patch>,
    /// The set of a new row that names none.
    set: Option<String>,
    notes: Vec<String>,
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
    order: Vec<String>,
    /// The built-in table and the files, laid down once for every variant that shares them.
    files_flattened: Arc<OnceLock<Result<Flattened, Problems>>>,
}

#[derive(Clone)]
struct Flattened {
    entries: Vec<Arc<Entry>>,
    notes: Vec<String>,
}

/// A set that the user has changed but left out, with a note that says so.
pub(crate) struct UnplayedSet {
    pub(crate) set: String,
    pub(crate) note: String,
}

fn headings(keys: &TableKeys) -> Vec<Heading> {
    let column =
        |it: &TableColumn| Heading { name: it.key.name, aliases: it.aliases, required: it.blank.is_none() };
    let extra = ["id", "assumed"].map(|name| Heading { name, aliases: &[], required: false });
    keys.columns.iter().map(column).chain(extra).collect()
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
            order: Vec::new(),
            files_flattened: Arc::default(),
        };
        if keys.built_in.is_empty() {
            return layers;
        }
        let read = |shape: &ExpectedTable| sheet::read_text(keys.name, keys.built_in, shape);
        layers.replaced =
            Some(Arc::new(layers.read(read, None, Source::Printed).expect("the built-in table is legal")));
        layers.built_in =
            layers.flatten(&mut Vec::new()).expect("the built-in table is whole").entries.into();
        Self { replaced: None, files_flattened: Arc::default(), ..layers }
    }

    /// Sets `cards_file`.
    pub(super) fn replace(&mut self, said: &Assignment) -> Result<Change, Problems> {
        let path = said.path(said.text("a spreadsheet's file name")?);
        self.replaced = Some(Arc::new(self.read(|shape| sheet::read(&path, shape), None, Source::User)?));
        self.files_changed();
        Ok(Change::file(&format!("{}_file", self.keys.name), &path))
    }

    /// Sets `add_cards`.
    pub(super) fn add(&mut self, said: &Assignment) -> Result<Change, Problems> {
        let names = match &said.value {
            one @ Value::Text(name) if said.path(name).is_file() => Value::List(vec![one.clone()]),
            names => {
                let files = ValueType::List { of: &ValueType::Name, least: 0, most: MAX_ADDED_FILES };
                files.read(names).map_err(|problem| said.wrong(problem))?
            }
        };
        let paths: Vec<_> = names.names().map(|name| said.path(name)).collect();
        let mut problems = Problems::default();
        let read =
            |path: &Path| self.read(|shape| sheet::read(path, shape), Some(kebab(&stem(path))), Source::User);
        self.added = paths.iter().filter_map(|path| problems.keep(read(path))).map(Arc::new).collect();
        self.files_changed();
        problems.or(Change::files(&format!("add_{}", self.keys.name), &paths))
    }

    fn files_changed(&mut self) {
        self.files_flattened = Arc::default();
        for file in self.replaced.clone().iter().chain(&self.added.clone()) {
            file.patches.iter().for_each(|patch| self.note_naming(&patch.id));
        }
    }

    fn note_naming(&mut self, id: &str) {
        if self.keys.vocabulary().is_some() && !self.order.iter().any(|known| known == id) {
            self.order.push(id.to_owned());
        }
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
        let id = read_id(id).map_err(|problem| problem.at(said.place.clone()))?;
        let value = columns[column].read(&said.value).map_err(|problem| said.wrong(problem))?;
        let at = self.cells.iter().position(|patch| patch.id == id).unwrap_or(self.cells.len());
        if at == self.cells.len() {
            self.note_naming(&id);
            self.cells.push(Patch {
                id: id.clone(),
                place: said.place.clone(),
                cells: vec![None; columns.len()],
            });
        }
        let (key, place) = (&columns[column].key, Some(said.place.clone()));
        self.cells[at].cells[column] =
            Some(Setting { key, value: value.clone(), source: Source::User, place });
        Ok(Change::new(format!("{table}.{id}.{}", key.name), value))
    }

    /// Reads a file's rows. With a `set` for its new rows, it is to be laid over another table.
    fn read(
        &self,
        open: impl FnOnce(&ExpectedTable) -> Result<Found, Problems>,
        set: Option<String>,
        source: Source,
    ) -> Result<Overlay, Problems> {
        let keys = self.keys;
        let others = self.info.tables.iter().filter(|other| other.name != keys.name);
        let others: Vec<_> = others.map(|other| (other.name, headings(other))).collect();
        let by_sheet = keys.by_sheet.and_then(|name| match keys.columns[keys.column(name)?].key.value_type {
            ValueType::Choice(choices) => Some((name, choices)),
            _ => None,
        });
        let Found { records, notes, mut problems } = open(&ExpectedTable {
            name: keys.name,
            headings: &headings(keys),
            by_sheet,
            others: &others.iter().map(|(name, headings)| (*name, &headings[..])).collect::<Vec<_>>(),
            partial: set.is_some(),

            max_rows: if keys.copies.is_some() { ROWS_PER_ENTRY * keys.max_rows } else { keys.max_rows },
        })?;
        let (mut patches, mut places) = (Vec::<Patch>::new(), HashMap::new());
        for record in &records {
            let Some(patch) = problems.keep(self.read_row(record, set.is_some(), source)) else { continue };
            match *places.entry(patch.id.clone()).or_insert(patches.len()) {
                new if new == patches.len() => patches.push(patch),
                known => _ = problems.keep(self.repeat(&mut patches[known], &patch)),
            }
        }
        // A sound file's rows are checked later, under every layer. A faulty one gets no further than this.
        if !problems.is_empty() {
            let beneath = self.ids_beneath();
            let stands_alone = |patch: &&Patch| set.is_none() || !beneath.contains(patch.id.as_str());
            for patch in patches.iter().filter(stands_alone) {
                if let Ok(entry) = self.new_entry(patch, set.as_deref(), &[]) {
                    problems.keep((keys.check_row)(&entry));
                }
            }
        }
        problems.or(Overlay { patches, set, notes })
    }

    /// The ids in the table that overlays lie on.
    fn ids_beneath(&self) -> HashSet<&str> {
        match &self.replaced {
            Some(file) => file.patches.iter().map(|patch| patch.id.as_str()).collect(),
            None => self.built_in.iter().map(|entry| entry.id.as_str()).collect(),
        }
    }

    fn read_row(&self, record: &Record, partial: bool, source: Source) -> Result<Patch, Problems> {
        let (columns, mut problems) = (self.keys.columns, Problems::default());
        let text = |at: usize| record.cells[at].as_deref().filter(|text| !text.is_empty());
        let (id_column, marks_column) = (columns.len(), columns.len() + 1);
        let id = match [id_column, NAME].into_iter().find_map(|at| Some((at, text(at)?))) {
            Some((at, text)) => read_id(text).map_err(|problem| problem.at(record.place_of(at))),
            None => Err(Problem::new(format!("this {} has no name", self.keys.noun))
                .at(record.place())
                .fix("Give it a name, or clear the row.")),
        };
        let id = problems.keep(id).unwrap_or_default();
        let marks = self.read_marks(text(marks_column).unwrap_or_default());
        let marks =
            problems.keep(marks.map_err(|it| it.at(record.place_of(marks_column)))).unwrap_or_default();
        let built_in = self.built_in.iter().find(|entry| entry.id == id);
        let cell = |(at, column): (usize, &'static TableColumn)| {
            // In an overlay, an empty cell keeps what is there, unless empty is itself a value.
            let text = record.cells[at]
                .as_deref()
                .filter(|text| !text.is_empty() || !partial || column.empties())?;
            let place = (source == Source::User).then(|| record.place_of(at));
            let value = problems.keep(column.read(&text.into()).map_err(|problem| Problem {
                cause: format!("{} {}", column.key.name, problem.cause),
                ..problem.at(record.place_of(at))
            }))?;
            let before = built_in.map(|entry| &entry.cells.0[at]);
            let source = match before {
                Some(before) if before.value != value => source,
                _ if marks.contains(&at) => Source::Assumed,
                Some(before) if before.source == Source::Printed => Source::Printed,
                _ => source,
            };
            Some(Setting { key: &column.key, value, source, place })
        };
        let cells = columns.iter().enumerate().map(cell).collect();
        problems.or(Patch { id, place: record.place(), cells })
    }

    /// The columns that an `assumed` cell names.
    fn read_marks(&self, text: &str) -> Result<Vec<usize>, Problem> {
        let names: Vec<&str> = self.keys.columns.iter().map(|column| column.key.name).collect();
        let words =
            text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty());
        let column = |word| {
            let cause =
                format!("`assumed` lists the columns that are stand-ins, and {} is not one", quoted(word));
            self.keys.column(word).ok_or_else(|| Problem::new(cause).fix(suggest(word, &names)))
        };
        words.map(column).collect()
    }

    /// The same row again means more copies.
    fn repeat(&self, first: &mut Patch, again: &Patch) -> Result<(), Problem> {
        let copies = self.keys.copies.and_then(|name| self.keys.column(name));
        let value = |patch: &Patch, at: usize| patch.cells[at].as_ref().map(|cell| cell.value.clone());
        let differs =
            (0..first.cells.len()).find(|&at| Some(at) != copies && value(first, at) != value(again, at));
        let (Some(at), None) = (copies, differs) else {
            let how = differs
                .map_or(String::new(), |at| format!(", with another {}", self.keys.columns[at].key.name));
            let cause = format!("the id {} is also that of {}{how}", quoted(&again.id), first.place);
            return Err(Problem::new(cause)
                .at(again.place.clone())
                .fix("Give one of them another name or id."));
        };
        let column = &self.keys.columns[at];
        let total = Value::Int(
            [&*first, again]
                .iter()
                .map(|it| value(it, at).and_then(|count| count.as_int()).unwrap_or(1))
                .sum(),
        );
        let value = column.read(&total).map_err(|problem| {
            Problem { cause: format!("the copies of {} {}", quoted(&again.id), problem.cause), ..problem }
                .at(again.place.clone())
        })?;
        first.cells[at] =
            Some(Setting { key: &column.key, value, source: Source::User, place: Some(again.place.clone()) });
        Ok(())
    }

    /// The table with every layer laid down.
    pub(super) fn flatten(&self, notes: &mut Vec<String>) -> Result<DataTable, Problems> {
        let mut table = self.files_flattened.get_or_init(|| self.flatten_files()).clone()?;
        if !self.cells.is_empty() {
            self.lay(&self.cells, None, &mut table)?;
        }
        if !self.order.is_empty() {
            table.entries.sort_by_cached_key(|entry| self.order.iter().position(|id| *id == entry.id));
        }
        notes.append(&mut table.notes);
        Ok(DataTable { keys: self.keys, entries: table.entries })
    }

    fn flatten_files(&self) -> Result<Flattened, Problems> {
        let entries = if self.replaced.is_some() { Vec::new() } else { self.built_in.to_vec() };
        let (mut table, mut problems) = (Flattened { entries, notes: Vec::new() }, Problems::default());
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
        let Flattened { entries, notes } = table;
        let mut places: HashMap<String, usize> = entries.iter().map(|it| it.id.clone()).zip(0..).collect();
        let mut problems = Problems::default();
        for patch in patches {
            if let Some(&at) = places.get(&patch.id) {
                let cells = Arc::make_mut(&mut entries[at]).cells.0.iter_mut().zip(&patch.cells);
                for (cell, new) in cells {
                    if let Some(new) = new {
                        cell.clone_from(new);
                    }
                }
            } else if let Some(entry) = problems.keep(self.new_entry(patch, set, entries)) {
                if let Some(twin) =
                    set.and_then(|_| entries.iter().find(|it| same_name(it.name(), entry.name())))
                {
                    let (place, name, id) = (&patch.place, quoted(entry.name()), &twin.id);
                    notes.push(format!(
                        "{place} adds a second {name}. To change the first, give the row the id `{id}`."
                    ));
                }
                places.insert(patch.id.clone(), entries.len());
                entries.push(Arc::new(entry));
            }
            if entries.len() > self.keys.max_rows {
                let cause = format!(
                    "this is past the limit of {} {}",
                    thousands(self.keys.max_rows as u64),
                    self.keys.name
                );
                return Err(Problem::new(cause).at(patch.place.clone()).fix("Take some rows out.").into());
            }
        }
        problems.or(())
    }

    /// A note if a file of new rows also changes one of the table beneath, perhaps by a clash of names.
    fn overlap(&self, file: &Overlay) -> Option<String> {
        let beneath = self.ids_beneath();
        let (old, new): (Vec<_>, Vec<_>) =
            file.patches.iter().partition(|patch| beneath.contains(patch.id.as_str()));
        let (Patch { place, id, .. }, noun) = (old.first().filter(|_| !new.is_empty())?, self.keys.noun);
        let others = if old.len() > 1 {
            format!(", and other rows change {} more", old.len() - 1)
        } else {
            String::new()
        };
        Some(format!(
            "{place} changes the {noun} `{id}` whichever sets are played{others}. To add a {noun} instead, give it a new id."
        ))
    }

    fn new_entry(&self, patch: &Patch, set: Option<&str>, known: &[Arc<Entry>]) -> Result<Entry, Problem> {
        let cell = |(at, column): (usize, &'static TableColumn)| {
            let default = set.filter(|_| column.key.name == "set").map_or(Value::BLANK, Value::from);
            let setting = |value| Setting {
                key: &column.key,
                value,
                source: Source::User,
                place: Some(patch.place.clone()),
            };
            let blank = || column.blank.and_then(|_| column.read(&default).ok()).map(setting);
            patch.cells[at].clone().or_else(blank).ok_or(column.key.name)
        };
        let cells: Vec<_> = self.keys.columns.iter().enumerate().map(cell).collect();
        let missing: Vec<&str> = cells.iter().filter_map(|cell| cell.as_ref().err().copied()).collect();
        if missing.is_empty() {
            return Ok(Entry { id: patch.id.clone(), cells: Values(cells.into_iter().flatten().collect()) });
        }
        let (noun, missing) = (self.keys.noun, listed(&missing, "and"));
        let named = known.iter().find(|entry| kebab(entry.name()) == patch.id).map(|entry| &entry.id);
        let guess = named.or_else(|| nearest(&patch.id, known.iter().map(|entry| &entry.id)));
        let guess = guess.map_or(String::new(), |id| format!("Did you mean `{id}`? "));
        Err(Problem::new(format!("there is no {noun} {}", quoted(&patch.id)))
            .at(patch.place.clone())
            .fix(format!("{guess}To add a new {noun}, give it its {missing} too.")))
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

fn read_id(text: &str) -> Result<String, Problem> {
    match ValueType::Id.read(&text.into()) {
        Ok(id) if id.as_text() == Some(ALL) => {
            Err(Problem::new("the id `all` is kept for the mean over characters")
                .fix("Choose another name or id."))
        }
        Ok(id) => Ok(id.to_string()),
        Err(problem) => Err(Problem { cause: format!("the id {}", problem.cause), ..problem }),
    }
}
