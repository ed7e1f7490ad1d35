//! From a table's file, or its copy in a saved run, to rows whose cells have been checked.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::receipt::DoubtfulRows;
use super::{NAME, Overlay, Patch, TableLayers, aliases_of, read_id};
use crate::config::assignment::Assignment;
use crate::config::sheet;
use crate::config::sheet::record::{ExpectedTable, Found, Heading, Record, SheetSource};
use crate::error::{Problem, Problems};
use crate::schema::keys::Source;
use crate::schema::parse::{Signed, read_bool};
use crate::schema::tables::{TableColumn, TableKeys};
use crate::schema::user_file::{Content, TableReceipt, UserFile};
use crate::schema::value::Value;
use crate::schema::value_type::ValueType;
use crate::schema::values::Setting;
use crate::words::{composed, kebab, quoted, some_of, suggest};

/// Rows may be repeated for more copies, so a file may have this many times a table's limit.
const ROWS_PER_ENTRY: usize = 5;

fn headings(keys: &TableKeys) -> Vec<Heading> {
    let column = |it: &TableColumn| Heading::new(it.key.name, it.aliases, it.blank.is_none());
    let extra = ["id", "assumed"].map(|name| Heading::new(name, &[], false));
    keys.columns.iter().map(column).chain(extra).collect()
}

/// Records as a saved run holds them.
fn to_rows(records: &[Record], headings: &[Heading]) -> Content {
    let row = |record: &Record| {
        let cells = headings.iter().zip(&record.cells);
        cells.filter_map(|(heading, cell)| Some((heading.name.to_owned(), cell.clone()?))).collect()
    };
    Content::Rows(records.iter().map(row).collect())
}

fn from_rows(rows: &[BTreeMap<String, String>], headings: &[Heading], label: String) -> Found {
    let source = Arc::new(SheetSource { sheet: label.into(), columns: Vec::new(), titles: HashMap::new() });
    let mut found = Found::default();
    // The first row is counted as a header's.
    for (row, cells) in (1..).zip(rows) {
        let cells = headings.iter().map(|heading| cells.get(heading.name).cloned()).collect();
        found.records.push(Record { cells, ignored: Vec::new(), source: source.clone(), row });
    }
    found
}

impl TableLayers {
    pub(super) fn read_built_in(&self) -> Result<Overlay, Problems> {
        let TableKeys { name, built_in, .. } = *self.keys;
        let (_, found) =
            self.with_shape(false, |shape| sheet::read_bytes(name, built_in.as_bytes(), None, shape))?;
        self.overlay(found, None, Source::Printed, &mut DoubtfulRows::default())
    }

    /// A file's rows. With a `set` for its new rows, it is to be laid over another table.
    pub(super) fn read_file(
        &self,
        said: &Assignment,
        path: &Path,
        set: Option<String>,
    ) -> Result<Overlay, Problems> {
        let (kept, headings) = (said.kept_file(path), headings(self.keys));
        let (source, found) = match kept.map(Arc::as_ref) {
            Some(UserFile { path, content: Content::Rows(rows), receipt }) => {
                let label = match receipt {
                    Some(_) => path.clone(),
                    None => format!("{path} as saved in {}", said.place),
                };
                (label.clone(), from_rows(rows, &headings, label))
            }
            _ => {
                let (source, mut found) = self.with_shape(set.is_some(), |shape| sheet::open(path, shape))?;
                self.read_ticks(&source, &mut found);
                if set.is_some() {
                    self.refuse_signs(&mut found);
                }
                (source, found)
            }
        };
        let (content, mut doubts) = (to_rows(&found.records, &headings), DoubtfulRows::default());
        let mut overlay = self.overlay(found, set, Source::User, &mut doubts)?;
        // A table that is used again keeps the receipt from when its file was read.
        if let Some(file) = kept
            && let Some(receipt) = &file.receipt
        {
            return Ok(Overlay { notes: receipt.notes.clone(), file: Some(file.clone()), ..overlay });
        }
        overlay.notes.extend(doubts.notes(&source, self.keys));
        let contents = format!("{source}: {}.", self.contents(&overlay));
        let receipt = Some(TableReceipt { contents, notes: overlay.notes.clone() });
        overlay.file = Some(Arc::new(UserFile { path: path.display().to_string(), content, receipt }));
        Ok(overlay)
    }

    /// Where an empty cell usually means yes, it means no in a column that holds only ticks.
    fn read_ticks(&self, source: &str, found: &mut Found) {
        let columns = self.keys.columns;
        for (at, column) in columns.iter().enumerate().filter(|(_, column)| column.blank == Some("yes")) {
            let has = |answer| {
                found.records.iter().any(|it| it.cells[at].as_deref().and_then(read_bool) == Some(answer))
            };
            let (has_yes, has_no, mut blanks) = (has(true), has(false), Vec::new());
            for record in found.records.iter_mut().filter(|it| has_yes && it.cells[at].as_deref() == Some(""))
            {
                blanks.extend(self.id_or_name(record).map(|(_, name)| quoted(name)));
                if !has_no {
                    record.cells[at] = Some("no".to_owned());
                }
            }
            if !blanks.is_empty() {
                let reading = if has_no {
                    "holds both yes and no, so an empty cell is not a no"
                } else {
                    "is a column of ticks, so an empty cell is a no"
                };
                let (name, rows) = (column.key.name, some_of(&blanks, "and"));
                found.notes.push(format!("{source}: `{name}` {reading}: {rows}."));
            }
        }
    }

    /// In a row that changes one of the table beneath, `+2` may mean 2, or 2 more.
    fn refuse_signs(&self, found: &mut Found) {
        let (columns, beneath) = (self.keys.columns, self.ids_beneath());
        for record in &found.records {
            let Some(id) = self.id_or_name(record).map(|(_, name)| kebab(name)) else { continue };
            for (at, TableColumn { key, .. }) in columns.iter().enumerate().filter(|_| beneath.contains(&*id))
            {
                let signed =
                    record.cells[at].as_deref().and_then(|text| key.value_type.needless_sign(&text.into()));
                if let Some(Signed { sign: '+', digits }) = signed {
                    let cause =
                        format!("{} is `+{digits}`, which could mean {digits}, or {digits} more", key.name);
                    let setting = format!("{}.{id}.{} = {digits}", self.keys.name, key.name);
                    let fix = format!(
                        "Write the new value with no sign. To add, write {setting} under [adjust] in a house-rule file."
                    );
                    found.problems.push(Problem::new(cause).at(record.place_of(at)).fix(fix));
                }
            }
        }
    }

    fn with_shape<T>(&self, partial: bool, read: impl FnOnce(&ExpectedTable) -> T) -> T {
        let keys = self.keys;
        let others = self.info.tables.iter().filter(|other| other.name != keys.name);
        let others: Vec<_> = others.map(|other| (other.name, headings(other))).collect();
        let by_sheet = keys.by_sheet.and_then(|name| match keys.columns[keys.column(name)?].key.value_type {
            ValueType::Choice(choices) => Some((name, choices)),
            _ => None,
        });
        read(&ExpectedTable {
            name: keys.name,
            headings: &headings(keys),
            by_sheet,
            others: &others.iter().map(|(name, headings)| (*name, &headings[..])).collect::<Vec<_>>(),
            partial,
            max_rows: if keys.copies.is_some() { ROWS_PER_ENTRY * keys.max_rows } else { keys.max_rows },
        })
    }

    fn overlay(
        &self,
        found: Found,
        set: Option<String>,
        source: Source,
        doubts: &mut DoubtfulRows,
    ) -> Result<Overlay, Problems> {
        let Found { records, notes, mut problems } = found;
        let (mut patches, mut places) = (Vec::<Patch>::new(), HashMap::<String, usize>::new());
        let beneath = self.ids_beneath();
        for record in &records {
            let Some(patch) = problems.keep(self.read_row(record, set.is_some(), source)) else { continue };
            let at = patch.ids().find_map(|id| places.get(id)).copied().unwrap_or(patches.len());
            places.extend(patch.ids().map(|id| (id.clone(), at)));
            if let Some(first) = patches.get_mut(at) {
                problems.keep(self.repeat(first, &patch));
                let unknown: Vec<String> =
                    patch.ids().filter(|id| first.ids().all(|it| it != *id)).cloned().collect();
                first.aliases.extend(unknown);
                doubts.repeated(first);
                continue;
            }
            // Nobody gives an id to a heading or a total.
            let has_id = record.cells[self.keys.columns.len()].as_ref().is_some_and(|id| !id.is_empty());
            if !has_id && !patch.is_among(&beneath) {
                doubts.new_row(&patch, self.keys);
            }
            patches.push(patch);
        }
        // A sound file's rows are checked later, under every layer. A faulty one gets no further than this.
        if !problems.is_empty() {
            for patch in patches.iter().filter(|patch| set.is_none() || !patch.is_among(&beneath)) {
                if let Ok(entry) = self.new_entry(patch, set.as_deref(), &[]) {
                    problems.keep((self.keys.check_row)(&entry));
                }
            }
        }
        problems.or(Overlay { patches, set, notes, file: None })
    }

    /// The cell that gives a row its id, after that cell's place among the headings.
    fn id_or_name<'r>(&self, record: &'r Record) -> Option<(usize, &'r str)> {
        let filled =
            |at: usize| record.cells[at].as_deref().filter(|text| !text.is_empty()).map(|text| (at, text));
        filled(self.keys.columns.len()).or_else(|| filled(NAME))
    }

    fn read_row(&self, record: &Record, partial: bool, source: Source) -> Result<Patch, Problems> {
        let (columns, mut problems) = (self.keys.columns, Problems::default());
        let text = |at: usize| record.cells[at].as_deref().filter(|text| !text.is_empty());
        let (key, marks_column) = (self.id_or_name(record), columns.len() + 1);
        let aliases = key.map_or(Vec::new(), |(_, text)| aliases_of(text));
        let id = match key {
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
            let text = if at == NAME { composed(text) } else { text.to_owned() };
            let in_cell = |problem: Problem| problem.about(column.key.name).at(record.place_of(at));
            let value = problems.keep(column.read(&Value::Text(text)).map_err(in_cell))?;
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
        let filled: Vec<&str> = (0..record.cells.len()).filter_map(text).collect();
        if let [only] = filled[..]
            && !problems.is_empty()
        {
            let noun = self.keys.noun;
            let fix = format!("If it is a heading, delete the row. If it is a {noun}, fill in the rest.");
            let problem = Problem::new(format!("the row holds only {}", quoted(only)));
            return Err(problem.at(record.place()).fix(fix).into());
        }
        problems.or(Patch { id, aliases, place: record.place(), cells })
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
            let fix = match first.place.is_in_sheet_of(&again.place) {
                true => "Give one of them another name or id.",
                false => {
                    "If one sheet is a backup or a summary, leave it out. If not, give one row another name or id."
                }
            };
            return Err(Problem::new(cause).at(again.place.clone()).fix(fix));
        };
        let column = &self.keys.columns[at];
        let count = |patch: &Patch| value(patch, at).and_then(|count| count.as_int()).unwrap_or(1);
        let subject = format!("the copies of {}", quoted(&again.id));
        let total = Value::Int(count(first) + count(again));
        let value = column.read(&total).map_err(|problem| problem.about(&subject).at(again.place.clone()))?;
        first.cells[at] =
            Some(Setting { key: &column.key, value, source: Source::User, place: Some(again.place.clone()) });
        Ok(())
    }
}
