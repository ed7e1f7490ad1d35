//! Finds a sheet's header, and matches its cells to the table's headings.

use std::collections::BTreeSet;

use super::cell::CellType;
use super::grid::{Grid, RawCell, cell_place, column_letters, row_place};
use super::record::{ExpectedTable, Heading};
use crate::error::{Place, Problem, Problems};
use crate::words::{listed, quoted, some_of};

/// Filled rows in which a header is looked for.
pub(super) const SEARCHED_ROWS: usize = 200;

/// Longer text is prose, not a heading.
const LONGEST: usize = 80;

/// Words that head real columns, though one letter from a heading such as `roll` or `name`.
const REAL_WORDS: &[&str] = &[
    "cell", "court", "die", "fame", "fill", "game", "layer", "lock", "mount", "played", "poll", "role",
    "toll", "vanity", "wealth",
];

/// Words that stand for a heading only where no other column does. Beside `do`, a column `effect` is prose.
const LOOSE_WORDS: &[&str] = &["effect", "time", "trigger"];

struct Spelling {
    written: &'static str,
    folded: String,
    heading: usize,
}

/// Every spelling of a table's headings.
pub(super) struct Names(Vec<Spelling>);

impl Names {
    pub(super) fn new(headings: &[Heading]) -> Self {
        let mut all = Vec::new();
        for (heading, Heading { name, aliases, .. }) in headings.iter().enumerate() {
            for &written in [name].into_iter().chain(*aliases) {
                all.push(Spelling { written, folded: fold(written), heading });
            }
        }
        Self(all)
    }

    /// The heading that `text` spells.
    pub(super) fn find(&self, text: &str) -> Option<usize> {
        let folded = fold(text);
        self.0.iter().find(|it| it.folded == folded).map(|it| it.heading)
    }

    /// The headings that a row holds.
    pub(super) fn among<'t>(&self, row: impl Iterator<Item = &'t str>) -> BTreeSet<usize> {
        row.filter_map(|text| self.find(text)).collect()
    }

    /// The row most like a header, if any holds a heading.
    pub(super) fn header<'g>(&self, grid: &'g Grid) -> Option<&'g [RawCell]> {
        let rows = || grid.rows().take(SEARCHED_ROWS).map(|row| (self.among(grid.texts(row)).len(), row));
        let most = rows().map(|(count, _)| count).max().filter(|&most| most > 0)?;
        // A header with a slip must not lose to a correct copy further down, and its rows with it.
        rows().find(|&(count, _)| count == most || count > 1 && count + 1 == most).map(|(_, row)| row)
    }
}

/// Letters and digits in lower case. `Set #` and `Roll %` keep their signs, which change the meaning.
fn fold(text: &str) -> String {
    // A program that opens UTF-8 as Windows-1252 turns the byte-order mark into these letters, and saves them.
    let text =
        if text.len() > LONGEST { "" } else { text.trim_start_matches("ï»¿").trim_start_matches('#') };
    text.chars()
        .filter(|&c| c.is_alphanumeric() || "#%".contains(c))
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

/// Whether `text` is a heading's plural, or one typing slip from it, or has more after it: `Effect (on success)`.
fn is_slip(text: &str, name: &str) -> bool {
    let bare = fold(text.split(['(', '[']).next().unwrap_or_default().trim_end_matches(char::is_numeric));
    let singular = |word: &str| word.replace("ies", "y").trim_end_matches('s').to_owned();
    let text = fold(text);
    // Any short word is near `set` or `id`, so only swapped or doubled letters count for those.
    let same_letters = text.chars().all(|c| name.contains(c)) && name.chars().all(|c| text.contains(c));
    let is_near = (name.len() > 3 || same_letters) && strsim::osa_distance(&text, name) == 1;
    let is_word = text.ends_with(['#', '%']) || REAL_WORDS.contains(&text.as_str());
    singular(&bare) == singular(name) || is_near && !is_word
}

/// The column of each of the table's headings. The sheet's name stands in for the heading `implied`.
pub(super) fn bind(
    sheet: &Place,
    grid: &Grid,
    header: &[RawCell],
    shape: &ExpectedTable,
    implied: Option<usize>,
) -> Result<Vec<Option<u32>>, Problems> {
    let (names, mut problems) = (Names::new(shape.headings), Problems::default());
    let (mut columns, mut others) = (vec![None; shape.headings.len()], Vec::new());
    let mut present = names.among(grid.texts(header));
    let is_loose = |text: &&str| LOOSE_WORDS.contains(&fold(text).as_str());
    let named_firmly = names.among(grid.texts(header).filter(|text| !is_loose(text)));
    for cell in header.iter().filter(|cell| cell.kind == CellType::Text) {
        let (text, place) = (grid.text(cell), cell_place(sheet, cell.row, cell.column));
        if let Some(heading) = names.find(text) {
            if is_loose(&text) && named_firmly.contains(&heading) {
                continue;
            }
            let Some(first) = columns[heading].replace(cell.column) else { continue };
            let (name, first) = (shape.headings[heading].name, column_letters(first));
            let cause = format!("{} means `{name}`, and so does column {first}", quoted(text));
            problems.push(Problem::new(cause).at(place).fix("Delete one of the two, or rename it."));
        } else if let Some(meant) =
            names.0.iter().find(|it| !present.contains(&it.heading) && is_slip(text, &it.folded))
        {
            present.insert(meant.heading);
            let name = shape.headings[meant.heading].name;
            let cause = format!("{} is not a known column, and there is no `{name}` column", quoted(text));
            let fix =
                format!("Did you mean `{}`? If not, give it a heading less like that one.", meant.written);
            problems.push(Problem::new(cause).at(place).fix(fix));
        } else {
            others.push(quoted(text));
        }
    }
    present.extend(implied);
    for name in missing(shape, &present) {
        let rename =
            if others.is_empty() { String::new() } else { format!(", or rename {}", some_of(&others, "or")) };
        let problem =
            Problem::new(format!("the header has no {name} column")).at(row_place(sheet, header[0].row));
        problems.push(problem.fix(format!("Add one{rename}. {}", needs(shape))));
    }
    problems.or(columns)
}

/// The columns that the table cannot do without, and that are not `present`, as messages name them.
pub(super) fn missing(shape: &ExpectedTable, present: &BTreeSet<usize>) -> Vec<String> {
    if shape.partial {
        let has_key = present.iter().any(|&index| matches!(shape.headings[index].name, "id" | "name"));
        return if has_key { Vec::new() } else { vec!["`id` or `name`".to_owned()] };
    }
    let absent =
        shape.headings.iter().enumerate().filter(|(index, it)| it.required && !present.contains(index));
    absent.map(|(_, heading)| quoted(heading.name)).collect()
}

/// Why a sheet in which no header was found cannot be the table.
pub(super) fn not_found(sheet: &Place, grid: &Grid, shape: &ExpectedTable) -> Problem {
    let fix = format!("Put a row of headings above the data, each in a cell of its own. {}", needs(shape));
    let Some(first) = grid.rows().next() else {
        return Problem::new("it is empty").at(sheet.clone()).fix(fix);
    };
    let start: Vec<String> = grid.texts(first).take(4).map(quoted).collect();
    let cause = format!("no header was found; the first row begins {}", start.join(", "));
    Problem::new(cause).at(row_place(sheet, first[0].row)).fix(fix)
}

/// A sentence that names the required columns.
pub(super) fn needs(shape: &ExpectedTable) -> String {
    format!("A table of {} needs {}.", shape.name, listed(&missing(shape, &BTreeSet::new()), "and"))
}
