//! The text of one cell, and the ways in which a spreadsheet spoils it.

use super::record::Heading;
use crate::error::Problem;
use crate::words::quoted;

const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

const ODD_SPACES: [char; 3] = ['\u{a0}', '\u{202f}', '\u{2007}'];

const SIGN_FIX: &str = "A spreadsheet takes a cell that begins with -, + or = for a formula. \
    Type it again with the word first, as in `health -2`, or mend the formula.";

/// What a workbook says that a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CellType {
    /// Also numbers and booleans, written out.
    Text,
    Date,
    /// A time of day or a duration, written out as `0:09:30`.
    Time,
    Error,
    /// A formula whose result was not stored.
    Formula,
    /// Covered by another, whose text it seems to share.
    Merged,
}

/// A stored number as a spreadsheet shows it: to 15 digits, so that 0.1 * 30 is `3`.
pub(super) fn number(value: f64) -> String {
    let rounded = if value.fract() == 0.0 { value } else { format!("{value:.14e}").parse().unwrap_or(value) };
    // Adding zero turns -0 into 0.
    (rounded + 0.0).to_string()
}

/// `PT00H09M30S`, as a workbook stores a time.
pub(super) fn iso_time(text: &str) -> String {
    text.trim_start_matches("PT").trim_end_matches('S').replace(['H', 'M'], ":")
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}

/// Whether it makes no row by itself: a rule such as `---`, or what tick boxes say all the way down a sheet.
pub(super) fn is_filler(kind: CellType, text: &str) -> bool {
    let says_nothing = matches!(text, "FALSE" | "0") || text.chars().all(|c| "-–—_=*`".contains(c));
    kind == CellType::Merged || kind == CellType::Text && says_nothing
}

/// What the designer meant the cell to say.
pub(super) fn value(kind: CellType, text: &str, heading: &Heading) -> Result<String, Problem> {
    let (cause, fix) = if let Some(text) = unguarded(text).filter(|_| kind == CellType::Text) {
        return Ok(trim(text).replace(ODD_SPACES, " "));
    } else if kind == CellType::Merged {
        ("this cell is merged with {}", "Unmerge them and give each its own value. Delete a title's row.")
    } else if kind == CellType::Error || is_error(text) {
        ("the spreadsheet left the error {} here", SIGN_FIX)
    } else if kind == CellType::Formula {
        (
            "the formula {} has no stored result",
            "Open the workbook in a spreadsheet, recalculate, and save it.",
        )
    } else if kind == CellType::Date || (kind == CellType::Time && !heading.holds_durations) || is_date(text)
    {
        ("the spreadsheet turned this cell into the date or time {}", "Format it as text, and type it again.")
    } else if text.starts_with('=') {
        ("{} is a formula, not a value", SIGN_FIX)
    } else {
        return Ok(text.replace(ODD_SPACES, " "));
    };
    Err(Problem::new(cause.replace("{}", &quoted(text))).fix(fix))
}

/// The text inside `="..."` or after `'`, which keep a spreadsheet from changing it.
fn unguarded(text: &str) -> Option<&str> {
    let formula = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    // In `'Lucky' Jim` the apostrophe opens a quotation.
    let marked = || text.strip_prefix('\'').filter(|rest| !rest.ends_with('\'') && !rest.contains("' "));
    formula.filter(|inside| !inside.contains('"')).or_else(marked)
}

/// Goes by the form, since an export spells errors in its user's language: `#NAME?`, `#BEZUG!`.
fn is_error(text: &str) -> bool {
    if let Some(rest) = text.strip_prefix('#') {
        let shouted = rest.ends_with(['!', '?']) && !rest.contains(|c: char| c.is_lowercase() || c == ' ');
        let too_narrow = rest.len() > 1 && rest.bytes().all(|byte| byte == b'#');
        return shouted || too_narrow || matches!(rest, "N/A" | "N/D" | "NV");
    }
    let code = ["Err:", "Fehler:"].iter().find_map(|prefix| text.strip_prefix(prefix));
    code.is_some_and(|code| code.len() == 3 && is_digits(code))
}

/// `2025-01-02`, `1/2/2025` or `2-Jan`, as a date is exported to text.
fn is_date(text: &str) -> bool {
    let small = |part: &str| part.len() <= 2 && is_digits(part);
    let year = |part: &str| part.len() == 4 && is_digits(part) && matches!(&part[..2], "19" | "20");
    let mut parts = text.split(['-', '/', '.']);
    match [parts.next(), parts.next(), parts.next(), parts.next()] {
        [Some(day), Some(month), None, _] => small(day) && MONTHS.contains(&month),
        [Some(a), Some(b), Some(c), None] => small(b) && (year(a) && small(c) || small(a) && year(c)),
        _ => false,
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
