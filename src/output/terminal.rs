//! The one-screen summary.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ColumnConstraint, Width, presets};
use textwrap::core::{Word, display_width};
use textwrap::{WordSeparator, WordSplitter};

use super::text::{JOINTS, one_line};
use crate::report::document::{Advice, Block, Document, Finding, Table};

pub(crate) use super::text::{printable, spelt_out};

/// A line that begins with this, such as a command, is never wrapped.
pub(crate) const VERBATIM: &str = "    ";
const WIDTH: usize = 80;
/// Spaces between columns.
const GAP: usize = 2;
/// A column of words is wrapped no narrower than this.
const NARROWEST: usize = 10;
/// A longer word is broken at its joints. Two columns of such words just fit.
const LONGEST_WORD: usize = (WIDTH - GAP) / 2;

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// Writes the document's summary, less its charts, in 80 columns.
pub(crate) fn summary(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let mut gap = "";
    for block in &document.summary {
        let lines = match block {
            Block::Answer(text) => paragraph(text, BOLD, "", ""),
            Block::Advice(all) => all.iter().zip(1..).flat_map(|(it, number)| advice(it, number)).collect(),
            Block::Heading(text) | Block::Brief(text) => paragraph(text, BOLD.underline(), "", ""),
            Block::Text(text) => text.lines().flat_map(text_line).collect(),
            Block::Note(text) => paragraph(text, DIM, "", ""),
            Block::Findings(findings) => findings.iter().flat_map(finding).collect(),
            Block::Moves(moves) => moves.iter().flat_map(|it| paragraph(it, PLAIN, "", "    ")).collect(),
            Block::Table(table) => table_lines(table),
            Block::Chart(_) => Vec::new(),
        };
        if !lines.is_empty() {
            writeln!(out, "{gap}{}", lines.join("\n"))?;
            gap = if matches!(block, Block::Heading(_)) { "" } else { "\n" };
        }
    }
    out.flush()
}

fn styled(line: &str, style: Style) -> String {
    format!("{style}{}{style:#}", line.trim_end())
}

/// The pieces between which a line may break: words, and the parts of a long setting.
fn pieces(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let parts = |word| {
        let is_long = display_width(str::trim_end(word)) > LONGEST_WORD;
        word.split_inclusive(move |letter| is_long && JOINTS.contains(&letter))
    };
    Box::new(WordSeparator::AsciiSpace.find_words(line).flat_map(move |word| {
        let mut parts: Vec<Word> = parts(word.word).map(Word::from).collect();
        match parts.last_mut() {
            Some(last) => last.whitespace = word.whitespace,
            None => parts.push(word),
        }
        parts
    }))
}

fn wrapping<'a>(width: usize) -> textwrap::Options<'a> {
    textwrap::Options::new(width)
        .word_separator(WordSeparator::Custom(pieces))
        .word_splitter(WordSplitter::NoHyphenation)
}

fn paragraph(text: &str, style: Style, first: &str, rest: &str) -> Vec<String> {
    if text.is_empty() {
        return Vec::new();
    }
    let options = wrapping(WIDTH).initial_indent(first).subsequent_indent(rest);
    textwrap::wrap(&printable(text), options).iter().map(|line| styled(line, style)).collect()
}

fn text_line(line: &str) -> Vec<String> {
    if line.is_empty() || line.starts_with(VERBATIM) {
        vec![printable(line)]
    } else {
        paragraph(line, PLAIN, "", "")
    }
}

/// A command stays on one line, so that it can be copied.
fn advice(Advice { problem, fix, command }: &Advice, number: usize) -> Vec<String> {
    let mut lines = paragraph(problem, BOLD, &format!("{number}. "), "   ");
    lines.extend(paragraph(fix, PLAIN, "   ", "   "));
    lines.extend((!command.is_empty()).then(|| styled(&format!("   {}", printable(command)), DIM)));
    lines
}

fn finding(finding: &Finding) -> Vec<String> {
    let mut lines = paragraph(&finding.text, PLAIN, "- ", "  ");
    if let Some(mark) = &finding.mark {
        let colour = if mark.robust { AnsiColor::Green } else { AnsiColor::Yellow };
        let text = format!("[{}] {}", mark.label(), mark.evidence);
        lines.extend(paragraph(&text, colour.on_default(), "  ", "  "));
    }
    lines
}

#[derive(Clone)]
struct TerminalColumn {
    /// The header, then a cell for each row.
    cells: Vec<String>,
    figures: bool,
    /// The least width at first; it grows to fill the room that is left.
    width: usize,
    /// The width at which nothing wraps.
    widest: usize,
}

impl TerminalColumn {
    fn new(table: &Table, at: usize, figures: bool) -> Self {
        let body = table.rows.iter().map(|row| row.get(at).map_or("", |cell| &cell.text));
        let cells: Vec<String> = [table.headers[at].as_str()].into_iter().chain(body).map(one_line).collect();
        // Two is the width of the widest single character.
        let widest = cells.iter().map(|cell| display_width(cell)).fold(2, usize::max);
        let numbered = table.rows.iter().zip(&cells[1..]);
        let numbered = numbered.filter(|(row, _)| row.get(at).is_some_and(|cell| cell.number.is_some()));
        let figure = numbered.map(|(_, cell)| display_width(cell)).fold(2, usize::max);
        let word =
            cells.iter().flat_map(|cell| pieces(cell)).map(|it| display_width(it.word)).fold(2, usize::max);
        let least = word.max(if figures { figure } else { NARROWEST });
        Self { cells, figures, width: least.min(widest).min(LONGEST_WORD), widest }
    }
}

fn total_width(columns: &[TerminalColumn]) -> usize {
    columns.iter().map(|column| column.width + GAP).sum::<usize>() - GAP
}

/// A table too wide for the screen comes in parts, each led by its first column.
fn table_lines(table: &Table) -> Vec<String> {
    let columns = table.figure_columns().into_iter().enumerate();
    let mut columns = columns.map(|(at, figures)| TerminalColumn::new(table, at, figures));
    let Some(first) = columns.next() else { return Vec::new() };
    let mut parts = Vec::new();
    let mut part = vec![first.clone()];
    for column in columns {
        if total_width(&part) + GAP + column.width > WIDTH {
            parts.push(std::mem::replace(&mut part, vec![first.clone()]));
        }
        part.push(column);
    }
    parts.push(part);
    parts.into_iter().map(part_lines).collect::<Vec<_>>().join(&String::new())
}

fn part_lines(mut columns: Vec<TerminalColumn>) -> Vec<String> {
    // Spare room goes to words first, since a wrapped header costs one line and a wrapped column many.
    for _ in total_width(&columns)..WIDTH {
        let cramped = columns.iter_mut().filter(|column| column.width < column.widest);
        let Some(column) = cramped.min_by_key(|column| (column.figures, column.width)) else { break };
        column.width += 1;
    }
    let lines = |rows: std::ops::Range<usize>, style| {
        let mut grid = comfy_table::Table::new();
        grid.load_preset(presets::NOTHING);
        grid.add_rows(rows.map(|row| {
            columns.iter().map(move |column| textwrap::fill(&column.cells[row], wrapping(column.width)))
        }));
        for (drawn, column) in grid.column_iter_mut().zip(&columns) {
            drawn.set_padding((0, GAP as u16));
            drawn.set_constraint(ColumnConstraint::Absolute(Width::Fixed((column.width + GAP) as u16)));
            drawn.set_cell_alignment(if column.figures { CellAlignment::Right } else { CellAlignment::Left });
        }
        grid.lines().map(|line| styled(&line, style)).collect::<Vec<_>>()
    };
    let rule = vec![styled(&"─".repeat(total_width(&columns)), DIM)];
    [lines(0..1, BOLD), rule, lines(1..columns[0].cells.len(), PLAIN)].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::samples::{self, AWKWARD};
    use crate::report::document::Cell;

    fn shown(summary_blocks: Vec<Block>) -> String {
        let mut out = anstream::StripStream::new(Vec::new());
        summary(&Document { summary: summary_blocks, ..Document::default() }, &mut out).unwrap();
        String::from_utf8(out.into_inner()).unwrap()
    }

    #[test]
    fn figures_align_to_the_right() {
        let row = |name: &str, text: &str| vec![name.into(), Cell::figure(text.into(), 0.0)];
        let table = Table::new(["Who", "Wins"], [row("Mira", "52.8% ±0.1"), row("Eriulf", "7.0%")]);
        let expected = "Who           Wins\n──────────────────\nMira    52.8% ±0.1\nEriulf        7.0%\n";
        assert_eq!(shown(vec![Block::Table(table)]), expected);
    }

    #[test]
    fn a_wide_table_is_split_and_keeps_its_figures_whole() {
        let mut row = vec![Cell::from("氷の塔 ".repeat(40)), "x".repeat(200).into()];
        row.extend((0..12).map(|at| Cell::figure(format!("{at}.5% ±0.1"), 0.0)));
        let text = shown(vec![Block::Table(Table::new(["a rather long header"; 14], [row, Vec::new()]))]);
        assert!(text.lines().all(|line| display_width(line) <= WIDTH), "{text}");
        assert!((0..12).all(|at| text.contains(&format!(" {at}.5% ±0.1"))), "{text}");
    }

    #[test]
    fn long_settings_break_only_at_their_joints() {
        let (setting, list) =
            ("abilities.berserker.enabled=false", r#"expansions=["ancient-dead","doom","stairs","frost"]"#);
        let row = |name: &str| {
            vec![name.into(), "many more words ".repeat(9).into(), Cell::figure("52.8% ±0.1".into(), 0.0)]
        };
        let text =
            shown(vec![Block::Table(Table::new(["Variant", "About", "Wins"], [row(setting), row(list)]))]);
        for whole in [setting, "expansions", "ancient", "doom", "stairs", "frost"] {
            assert!(text.contains(whole), "{text}");
        }
    }

    #[test]
    fn the_summary_fits_and_shows_marks() {
        let text = shown(samples::document().summary);
        assert!(text.lines().all(|line| display_width(line) <= WIDTH), "{text}");
        assert!(text.contains("[holds up] holds in 38 of 40 plausible decks"), "{text}");
    }

    #[test]
    fn users_escapes_never_reach_the_terminal() {
        let mut out = Vec::new();
        let blocks = vec![Block::Text(AWKWARD.into()), Block::Table(Table::new([AWKWARD], []))];
        summary(&Document { summary: blocks, ..Document::default() }, &mut out).unwrap();
        let text = String::from_utf8(out).unwrap();
        assert!(!text.contains("\x1b[2J") && !text.contains('\u{202e}'), "{text:?}");
    }
}
