//! Decides whether a sheet holds the table, by its name or else by its header.

use super::grid::{Grid, RawCell};
use super::header::{self, Names};
use super::record::ExpectedTable;
use crate::error::Problem;
use crate::words::kebab;

/// Words in a sheet's name that do not say which table or deck it is.
const FILLERS: [&str; 8] = ["the", "card", "cards", "deck", "decks", "list", "sheet", "table"];

pub(super) enum SheetRole<'g> {
    Ours {
        header: &'g [RawCell],
        /// The heading that the sheet's name stands in for, and its value.
        implied: Option<(usize, &'static str)>,
    },
    /// Empty, or plainly another table: not worth a note.
    Unrelated,
    PassedOver,
}

/// A sheet that is `alone` in its file must be the table, whatever it is called.
pub(super) fn judge<'g>(
    sheet: &str,
    grid: &'g Grid,
    (shape, names): (&ExpectedTable, &Names),
    alone: bool,
) -> Result<SheetRole<'g>, Problem> {
    let title = grid.name.as_deref().unwrap_or_default();
    let implied = shape.by_sheet.and_then(|(column, choices)| {
        let index = shape.headings.iter().position(|heading| heading.name == column)?;
        Some((index, *choices.iter().find(|choice| is_called(title, choice))?))
    });
    let named = implied.is_some() || is_called(title, shape.name);
    if grid.hidden && named {
        return Err(Problem::new("the sheet is hidden, so it is not clear whether it counts")
            .at(sheet)
            .fix("Show it to have it read, or rename it to have it passed over."));
    }
    let must_be = named || alone;
    if !must_be
        && (grid.rows().next().is_none() || shape.others.iter().any(|other| is_called(title, other.0)))
    {
        return Ok(SheetRole::Unrelated);
    }
    let Some(header) = header::find(grid, names) else {
        return if must_be {
            Err(header::not_found(sheet, grid, shape, names))
        } else {
            Ok(SheetRole::PassedOver)
        };
    };
    if named {
        return Ok(SheetRole::Ours { header, implied });
    }
    let fit = names.loose_fit(grid.texts(header));
    let mut has_own_column = true;
    for &(other, headings) in shape.others {
        let theirs = Names::new(headings);
        let their_fit = theirs.fit(grid.texts(header));
        let own = names.loose_fit(grid.texts(header).filter(|text| theirs.find(text).is_none())).headings;
        has_own_column &= own > 0;
        if their_fit > fit && (their_fit.all_required || own == 0) {
            let cause = format!("this looks like a table of {other}, not of {}", shape.name);
            let fix = format!("Check that it is the right file. {}", header::needs(shape));
            return if alone {
                Err(Problem::new(cause).at(sheet).fix(fix))
            } else {
                Ok(SheetRole::Unrelated)
            };
        }
    }
    // Three headings are no accident, so a column missing beside them is an error and not a reason to skip.
    let keyed = || {
        let present = |index| grid.texts(header).any(|text| names.find(text) == Some(index));
        header::missing(shape, present).is_empty()
    };
    let likely = has_own_column && (fit.all_required || fit.headings > 2 || keyed());
    Ok(if alone || likely && !grid.hidden {
        SheetRole::Ours { header, implied }
    } else {
        SheetRole::PassedOver
    })
}

/// Whether a sheet's title is `name`, in the singular or plural: "Rooms", "room cards", "Event deck".
fn is_called(title: &str, name: &str) -> bool {
    let singular = name.strip_suffix('s').unwrap_or(name);
    let is_name = |word: &str| word.strip_prefix(singular).is_some_and(|end| matches!(end, "" | "s" | "es"));
    let title = kebab(title);
    title.split('-').any(is_name) && title.split('-').all(|word| is_name(word) || FILLERS.contains(&word))
}
