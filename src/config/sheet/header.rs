//! Finds a sheet's header, and matches its cells to the table's headings.

use super::cell::CellType;
use super::grid::{Grid, RawCell, column_letters};
use super::record::{ExpectedTable, Heading, cell_place, row_place};
use crate::error::{Problem, Problems};
use crate::words::{kebab, listed, nearest, quoted};

/// Filled rows in which a header is looked for.
pub(super) const SEARCHED_ROWS: usize = 200;

/// Longer text is prose, not a heading.
const LONGEST: usize = 80;

/// Words that head real columns, though one letter from a heading such as `roll` or `name`.
const REAL_WORDS: &[&str] = &[
    "cell", "court", "die", "fame", "fill", "game", "layer", "lock", "mount", "played", "poll", "role",
    "toll", "vanity", "wealth",
];

/// How much a row looks like a table's header; the greater, the more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HeaderMatch {
    pub(super) all_required: bool,
    pub(super) headings: usize,
}

/// Every spelling of a table's headings.
pub(super) struct Names<'a> {
    headings: &'a [Heading],
    spellings: Vec<(String, usize)>,
}

impl<'a> Names<'a> {
    pub(super) fn new(headings: &'a [Heading]) -> Self {
        let spellings = headings.iter().enumerate().flat_map(|(index, heading)| {
            [&heading.name].into_iter().chain(heading.aliases).map(move |name| (fold(name), index))
        });
        Self { headings, spellings: spellings.collect() }
    }

    /// The heading that `text` spells.
    pub(super) fn find(&self, text: &str) -> Option<usize> {
        let folded = (text.len() <= LONGEST).then(|| fold(text))?;
        self.spellings.iter().find(|(spelling, _)| *spelling == folded).map(|&(_, index)| index)
    }

    /// The headings that `text` may be a slip for.
    fn slips(&self, text: &str) -> impl Iterator<Item = usize> {
        let text = if text.len() <= LONGEST { text } else { "" };
        let folded = fold(text);
        // `Effect (on success)` and `Effect 1` are meant as `effect`.
        let bare = fold(text.split(['(', '[']).next().unwrap_or_default().trim_end_matches(char::is_numeric));
        let close = move |spelling: &str| bare == spelling || is_slip(&folded, spelling);
        self.spellings.iter().filter(move |(spelling, _)| close(spelling)).map(|&(_, index)| index)
    }

    pub(super) fn fit<'t>(&self, row: impl Iterator<Item = &'t str>) -> HeaderMatch {
        self.fit_of(row.filter_map(|text| self.find(text)).collect())
    }

    /// The fit that the row would have with its slips mended.
    pub(super) fn loose_fit<'t>(&self, row: impl Iterator<Item = &'t str>) -> HeaderMatch {
        self.fit_of(row.filter_map(|text| self.find(text).or_else(|| self.slips(text).next())).collect())
    }

    fn fit_of(&self, mut found: Vec<usize>) -> HeaderMatch {
        found.sort_unstable();
        found.dedup();
        let required = found.iter().filter(|&&index| self.headings[index].required).count();
        let all_required = required == self.headings.iter().filter(|heading| heading.required).count();
        HeaderMatch { all_required, headings: found.len() }
    }
}

/// Letters and digits in lower case. `Set #` and `Roll %` keep their signs, which change the meaning.
fn fold(text: &str) -> String {
    // A program that opens UTF-8 as Windows-1252 turns the byte-order mark into these letters, and saves them.
    let text = text.trim_start_matches("ï»¿");
    let kept =
        text.trim_start_matches('#').chars().filter(|&c| c.is_alphanumeric() || matches!(c, '#' | '%'));
    let mut folded = String::with_capacity(text.len());
    folded.extend(kept.map(|c| c.to_ascii_lowercase()));
    folded
}

/// Whether one folded name is the other's plural, or one typing slip from it.
fn is_slip(text: &str, name: &str) -> bool {
    let plural = |one: &str, many: &str| {
        many.strip_suffix('s') == Some(one)
            || many.strip_suffix("ies").is_some_and(|stem| one.strip_suffix('y') == Some(stem))
    };
    if plural(name, text) || plural(text, name) {
        return true;
    }
    if text.len().abs_diff(name.len()) > 1 || text.ends_with(['#', '%']) || REAL_WORDS.contains(&text) {
        return false;
    }
    // Any short word is near `set` or `id`, so only swapped or doubled letters count for those.
    let same_letters = || text.chars().all(|c| name.contains(c)) && name.chars().all(|c| text.contains(c));
    (name.len() > 3 || same_letters()) && strsim::osa_distance(text, name) == 1
}

/// The row most like a header, if any holds a heading.
pub(super) fn find<'g>(grid: &'g Grid, names: &Names) -> Option<&'g [RawCell]> {
    let mut candidates = Vec::new();
    for row in grid.rows().take(SEARCHED_ROWS) {
        let fit = names.fit(grid.texts(row));
        if fit.headings > 0 {
            candidates.push((fit.headings, row));
        }
        if fit.all_required && fit.headings > 1 {
            break;
        }
    }
    let most = candidates.iter().map(|&(headings, _)| headings).max()?;
    // A header with a slip must not lose to a correct copy further down, and its rows with it.
    let likely = |headings| headings == most || headings > 1 && headings + 1 == most;
    candidates.into_iter().find(|&(headings, _)| likely(headings)).map(|(_, row)| row)
}

/// A header, matched to the table's headings.
pub(super) struct Header<'g> {
    pub(super) cells: &'g [RawCell],
    /// The column of each heading.
    pub(super) columns: Vec<Option<u32>>,
    /// The other columns' titles.
    pub(super) ignored: Vec<&'g str>,
}

/// Matches a header's cells. The sheet's name stands in for the heading `implied`.
pub(super) fn bind<'g>(
    sheet: &str,
    grid: &'g Grid,
    cells: &'g [RawCell],
    (shape, names): (&ExpectedTable, &Names),
    implied: Option<usize>,
) -> Result<Header<'g>, Problems> {
    let at = |cell: &RawCell| cell_place(sheet, cell.row, cell.column);
    let mut problems = Problems::default();
    let mut matched: Vec<Option<&RawCell>> = vec![None; shape.headings.len()];
    let mut unknown = Vec::new();
    for cell in cells {
        let text = grid.text(cell);
        match names.find(text).filter(|_| cell.kind == CellType::Text).map(|index| (index, matched[index])) {
            None => unknown.push(cell),
            Some((index, None)) => matched[index] = Some(cell),
            Some((index, Some(first))) => {
                let (name, column) = (shape.headings[index].name, column_letters(first.column));
                let (text, first) = (quoted(text), quoted(grid.text(first)));
                let cause = format!("{text} means `{name}`, and so does {first} in column {column}");
                let fix = "Delete one of the two, or give it another heading to have it ignored.";
                problems.push(Problem::new(cause).at(at(cell)).fix(fix));
            }
        }
    }
    let mut present: Vec<bool> = matched.iter().map(Option::is_some).collect();
    for &cell in &unknown {
        let text = grid.text(cell);
        if let Some(index) = names.slips(text).find(|&index| matched[index].is_none()) {
            present[index] = true;
            let name = shape.headings[index].name;
            let cause = format!("{} is not a known column, and there is no `{name}` column", quoted(text));
            let fix = format!("Did you mean `{name}`? If not, give it a heading less like that one.");
            problems.push(Problem::new(cause).at(at(cell)).fix(fix));
        }
    }
    let ignored: Vec<&str> = unknown.into_iter().map(|cell| grid.text(cell)).collect();
    for name in missing(shape, |index| present[index] || implied == Some(index)) {
        problems.push(no_column(shape, name, &ignored, grid).at(row_place(sheet, cells[0].row)));
    }
    let columns = matched.into_iter().map(|cell| cell.map(|cell| cell.column)).collect();
    problems.or(Header { cells, columns, ignored })
}

/// The columns that the table cannot do without, and that are not `present`.
pub(super) fn missing(shape: &ExpectedTable, present: impl Fn(usize) -> bool) -> Vec<&'static str> {
    let headings = || shape.headings.iter().enumerate();
    if shape.partial {
        let has_key =
            headings().any(|(index, heading)| matches!(heading.name, "id" | "name") && present(index));
        return if has_key { Vec::new() } else { vec!["name"] };
    }
    let absent = headings().filter(|&(index, heading)| heading.required && !present(index));
    absent.map(|(_, heading)| heading.name).collect()
}

fn no_column(shape: &ExpectedTable, name: &str, ignored: &[&str], grid: &Grid) -> Problem {
    let wanted = if shape.partial { "`id` or `name`".to_owned() } else { format!("`{name}`") };
    let has_word = |text: &&str| text.len() <= LONGEST && kebab(text).split('-').any(|word| word == name);
    let short = || ignored.iter().copied().filter(|text| text.len() <= LONGEST);
    let likely = short().find(has_word).or_else(|| nearest(name, short()));
    let choices = shape.by_sheet.filter(|&(column, _)| column == name).map(|(_, choices)| choices);
    let fix = match (likely, choices) {
        (Some(text), _) => format!("If {} is that column, rename it `{name}`.", quoted(text)),
        (None, Some(choices)) if grid.name.is_some() => {
            format!("Add one, or name the sheet after its {name}: {}.", listed(choices, "or"))
        }
        (None, Some(choices)) => format!("Add one that says {} in each row.", listed(choices, "or")),
        (None, None) => format!("Add one, or rename the column that holds it. {}", needs(shape)),
    };
    Problem::new(format!("the header has no {wanted} column")).fix(fix)
}

/// Why a sheet in which no header was found cannot be the table.
pub(super) fn not_found(sheet: &str, grid: &Grid, shape: &ExpectedTable, names: &Names) -> Problem {
    let Some(first) = grid.rows().next() else {
        let cause = if grid.name.is_some() { "the sheet is empty" } else { "the file is empty" };
        return Problem::new(cause).at(sheet).fix(format!("Add a header row. {}", needs(shape)));
    };
    let start: Vec<String> = grid.texts(first).take(4).map(quoted).collect();
    let cause = format!("no header was found; the first row begins {}", start.join(", "));
    let unsplit = names.fit(grid.text(&first[0]).split([',', ';', '\t'])).headings > 1;
    let fix = if unsplit {
        "Each row is in a single cell. Split them with Data > Text to Columns.".to_owned()
    } else {
        format!("Put a row of headings above the data. {}", needs(shape))
    };
    Problem::new(cause).at(row_place(sheet, first[0].row)).fix(fix)
}

/// A sentence that names the required columns.
pub(super) fn needs(shape: &ExpectedTable) -> String {
    let required: Vec<String> = missing(shape, |_| false).into_iter().map(quoted).collect();
    let columns = if shape.partial { "`id` or `name`".to_owned() } else { listed(&required, "and") };
    format!("A table of {} needs {columns}.", shape.name)
}
