//! Which sheets hold the table: those that the user names, or else those with its name or its header.

use std::path::Path;

use super::grid::Grid;
use super::header::{self, Names};
use super::record::ExpectedTable;
use crate::error::{Problem, how_to_name_sheets};
use crate::words::{kebab, some_of, suggest};

/// Words in a sheet's name that do not say which table or deck it is.
const FILLERS: [&str; 8] = ["the", "card", "cards", "deck", "decks", "list", "sheet", "table"];

#[derive(Default)]
pub(super) struct Choice<'g> {
    pub(super) read: Vec<&'g Grid>,
    /// Less those that are empty, or plainly another table.
    passed_over: Vec<&'g Grid>,
    by_user: bool,
}

impl Choice<'_> {
    /// `deck.xlsx, sheets "Rooms" and "Doom"`.
    pub(super) fn source(&self, file: &str) -> String {
        if let [only] = self.read[..] {
            only.place(file).to_string()
        } else {
            format!("{file}, sheets {}", titles(&self.read))
        }
    }

    /// Says which were read, if there was a choice to make.
    pub(super) fn note(&self, file: &str) -> Option<String> {
        let passed = match self.passed_over[..] {
            [] if self.by_user || self.read.len() == 1 => return None,
            [] => String::new(),
            _ => format!(", and passed over {}", titles(&self.passed_over)),
        };
        Some(format!("{file}: read {}{passed}. {}", titles(&self.read), how_to_name_sheets(file)))
    }
}

fn titles(grids: &[&Grid]) -> String {
    let title = |grid: &&Grid| format!("\"{}\"{}", grid.title(), if grid.hidden { " (hidden)" } else { "" });
    some_of(&grids.iter().map(title).collect::<Vec<_>>(), "and")
}

pub(super) fn sheets<'g>(
    file: &str,
    grids: &'g [Grid],
    named: Option<&str>,
    shape: &ExpectedTable,
) -> Result<Choice<'g>, Problem> {
    if let Some(named) = named {
        return Ok(Choice { read: by_name(file, grids, named)?, by_user: true, ..Choice::default() });
    }
    let filled: Vec<&Grid> =
        grids.iter().filter(|it| grids.len() == 1 || it.rows().next().is_some()).collect();
    let alone = filled.iter().filter(|grid| !grid.hidden).count() == 1;
    let mut choice = Choice::default();
    for &grid in &filled {
        let is_named = implied(grid, shape).is_some() || is_called(grid.title(), shape.name);
        match other_table(grid, shape).filter(|_| !is_named) {
            Some(other) if alone && !grid.hidden => {
                let cause = format!("this looks like a table of {other}, not of {}", shape.name);
                return Err(Problem::new(cause).at(grid.place(file)).fix("Check that it is the right file."));
            }
            Some(_) => {}
            None if !alone && !is_named && shape.others.iter().any(|it| is_called(grid.title(), it.0)) => {}
            None if !grid.hidden && (alone || is_named || has_header(grid, shape)) => choice.read.push(grid),
            None => choice.passed_over.push(grid),
        }
    }
    if choice.read.is_empty() {
        let among = if filled.is_empty() { String::new() } else { format!(" among {}", titles(&filled)) };
        let fix = format!("{} {}", header::needs(shape), how_to_name_sheets(file));
        return Err(Problem::new(format!("no sheet of {} was found{among}", shape.name)).fix(fix));
    }
    Ok(choice)
}

/// The sheets in `Rooms,Events`. The file's name may come again before each.
fn by_name<'g>(file: &str, grids: &'g [Grid], named: &str) -> Result<Vec<&'g Grid>, Problem> {
    if grids.iter().any(|grid| grid.name.is_none()) {
        return Err(Problem::new("only a workbook has sheets").fix("Leave out the # and what follows it."));
    }
    let find = |name: &str| {
        let alike = |grid: &&Grid| !kebab(name).is_empty() && kebab(grid.title()) == kebab(name);
        grids.iter().find(|grid| grid.title() == name).or_else(|| grids.iter().find(alike))
    };
    // A sheet's own name may hold a comma.
    let is_one = grids.iter().any(|grid| grid.title().replace(' ', "") == named.replace(' ', ""));
    let mut read: Vec<&Grid> = Vec::new();
    for name in named.split(|c| !is_one && matches!(c, ',' | '#')).map(str::trim) {
        match find(name) {
            Some(grid) => read.extend(read.iter().all(|it| it.name != grid.name).then_some(grid)),
            None if !read.is_empty() && Path::new(name).file_name() == Path::new(file).file_name() => {}
            None => {
                let choices: Vec<&str> = grids.iter().map(Grid::title).collect();
                let fix = format!("{} {}", suggest(name, &choices), how_to_name_sheets(file));
                return Err(Problem::new(format!("there is no sheet \"{name}\"")).fix(fix));
            }
        }
    }
    Ok(read)
}

/// Whether its header has the columns that the table needs, and one that no other table has.
fn has_header(grid: &Grid, shape: &ExpectedTable) -> bool {
    let names = Names::new(shape.headings);
    let header = names.header(grid).unwrap_or_default();
    let is_apart =
        |other: &Names| !names.among(grid.texts(header).filter(|it| other.find(it).is_none())).is_empty();
    header::missing(shape, &names.among(grid.texts(header))).is_empty()
        && shape.others.iter().all(|(_, headings)| is_apart(&Names::new(headings)))
}

/// Another table whose required columns its header has, and which it fits better.
fn other_table(grid: &Grid, shape: &ExpectedTable) -> Option<&'static str> {
    let names = Names::new(shape.headings);
    let header = names.header(grid)?;
    let fits_better = |&&(_, headings): &&(&str, _)| {
        let theirs = Names::new(headings).among(grid.texts(header));
        header::missing(&ExpectedTable { headings, partial: false, ..*shape }, &theirs).is_empty()
            && theirs.len() > names.among(grid.texts(header)).len()
    };
    shape.others.iter().find(fits_better).map(|&(name, _)| name)
}

/// The heading that a sheet's name stands in for, and its value.
pub(super) fn implied(grid: &Grid, shape: &ExpectedTable) -> Option<(usize, &'static str)> {
    let (column, choices) = shape.by_sheet?;
    let index = shape.headings.iter().position(|heading| heading.name == column)?;
    Some((index, *choices.iter().find(|choice| is_called(grid.title(), choice))?))
}

/// Whether a sheet's title is `name`, in the singular or plural: "Rooms", "room cards", "Event deck".
fn is_called(title: &str, name: &str) -> bool {
    let singular = name.strip_suffix('s').unwrap_or(name);
    let is_name = |word: &str| word.strip_prefix(singular).is_some_and(|end| matches!(end, "" | "s" | "es"));
    let title = kebab(title);
    title.split('-').any(is_name) && title.split('-').all(|word| is_name(word) || FILLERS.contains(&word))
}
