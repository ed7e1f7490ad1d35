//! The whole document as GitHub's Markdown.

use std::io::{self, Write};

use super::text::{Span, one_line, printable, spans};
use crate::report::document::{Advice, Block, Document, Finding, Table};

/// Writes the summary and every section, with no charts.
pub(crate) fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(with_charts(document, &[]).as_bytes())?;
    out.flush()
}

/// The document with a link to each chart's SVG file; `stems` names them in the document's order.
pub(super) fn with_charts(document: &Document, stems: &[String]) -> String {
    let mut stems = stems.iter();
    let mut parts = Vec::new();
    let summary = (1, &document.title, &document.summary, &document.command);
    let sections = document.sections.iter().map(|it| (2, &it.title, &it.blocks, &it.command));
    for (level, title, blocks, command) in [summary].into_iter().chain(sections) {
        parts.push(heading(level, title));
        parts.extend(blocks.iter().map(|block| match block {
            Block::Answer(text) => stressed(text, "**"),
            Block::Advice(all) => {
                all.iter().zip(1..).map(|(it, number)| advice(it, number)).collect::<Vec<_>>().join("\n")
            }
            Block::Heading(text) | Block::Brief(text) => heading(level + 1, text),
            Block::Text(text) => text.lines().map(paragraph).collect::<Vec<_>>().join("\n\n"),
            Block::Note(text) => stressed(text, "*"),
            Block::Findings(findings) => findings.iter().map(finding).collect::<Vec<_>>().join("\n"),
            Block::Moves(moves) => {
                let bullet = |it: &String| if it.starts_with(' ') { "  -" } else { "-" };
                moves
                    .iter()
                    .map(|it| format!("{} {}", bullet(it), paragraph(it.trim())))
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            Block::Table(table) => grid(table),
            Block::Chart(chart) => stems.next().map_or_else(String::new, |stem| {
                format!("![{}]({stem}.svg)", inline(chart.heading(), &['[', ']']))
            }),
        }));
        parts.push(reproduce(command));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn heading(level: usize, text: &str) -> String {
    // Hashes at the end of a heading would be dropped.
    let always: &[char] = if text.trim_end().ends_with('#') { &['#'] } else { &[] };
    format!("{} {}", "#".repeat(level), inline(text, always))
}

fn stressed(text: &str, stars: &str) -> String {
    let text = inline(text.trim(), &[]);
    if text.is_empty() { text } else { format!("{stars}{text}{stars}") }
}

fn advice(Advice { problem, fix, command }: &Advice, number: usize) -> String {
    let command = if command.is_empty() { String::new() } else { inline(&format!(" `{command}`"), &[]) };
    format!("{number}. {} {} {command}", stressed(problem, "**"), inline(fix, &[])).trim_end().to_owned()
}

fn finding(finding: &Finding) -> String {
    let mark = finding.mark.as_ref();
    let mark = mark.map(|mark| format!(" (**{}**: {})", mark.label(), inline(&mark.evidence, &[])));
    format!("- {}{}", paragraph(&finding.text), mark.unwrap_or_default())
}

fn reproduce(command: &str) -> String {
    if command.is_empty() {
        return String::new();
    }
    let longest_run = command.split(|c| c != '`').map(str::len).fold(2, usize::max);
    let fence = "`".repeat(longest_run + 1);
    format!("Reproduce:\n\n{fence}sh\n{}\n{fence}", printable(command))
}

fn grid(table: &Table) -> String {
    if table.headers.is_empty() {
        return String::new();
    }
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let headers = table.headers.iter().map(|text| inline(text, &['|'])).collect();
    let rule = table.figure_columns().into_iter().map(|right| if right { "--:" } else { "---" }.to_owned());
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| inline(&cell.text, &['|'])).collect());
    [headers, rule.collect()].into_iter().chain(rows).map(line).collect::<Vec<_>>().join("\n")
}

/// Text that starts a line, where it could also be read as a heading, a list, a quote or a rule.
fn paragraph(text: &str) -> String {
    let mut text = inline(text, &[]);
    let word = text.split(' ').next().unwrap_or_default();
    let only = |set: &[char]| !word.is_empty() && word.trim_matches(set).is_empty();
    let number = word.strip_suffix(['.', ')']).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
    if only(&['#', '-', '+']) || word.starts_with(['>', '[']) {
        text.insert(0, '\\');
    } else if let Some(digits) = number {
        text.insert(digits.len(), '\\');
    }
    text
}

/// One line of text, escaping `always` and whatever else would be read as markup.
fn inline(text: &str, always: &[char]) -> String {
    let text = one_line(text);
    let mut always = always.to_vec();
    // Strike-through and mathematics each take a pair.
    always.extend(['~', '$'].into_iter().filter(|&c| text.matches(c).count() > 1));
    let escape = |span| match span {
        Span::Plain(plain) => escaped(plain, &always),
        // A bar ends a table's cell even inside code, so there it has to be plain text.
        Span::Code(code) if always.contains(&'|') && code.contains('|') => {
            escaped(&format!("`{code}`"), &always)
        }
        Span::Code(code) => format!("`{code}`"),
    };
    spans(&text).into_iter().map(escape).collect()
}

fn escaped(text: &str, always: &[char]) -> String {
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let (before, after) = (text[..at].chars().next_back(), rest.chars().next());
        let between = |kind: fn(char) -> bool| before.is_some_and(kind) && after.is_some_and(kind);
        let markup = match c {
            '`' => true,
            '\\' => after.is_none_or(|next| next.is_ascii_punctuation()),
            '*' => !between(|side| side == ' '),
            '_' => !between(char::is_alphanumeric),
            '(' => before == Some(']'),
            '<' => after != Some(' '),
            '&' => rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#').starts_with(';'),
            _ => always.contains(&c),
        };
        if markup {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::samples;
    use crate::report::document::Cell;

    #[test]
    fn ordinary_prose_is_left_alone() {
        for prose in [
            "Harder: 31 wins in 100 (down from 38), by -1.4 ±0.1 points & more!",
            "lich_health < 8, 2 * 3, #1, ~5, expansions=[\"doom\"], C:\\rules",
            "-1.4 points with `--set a_=<b>*`.",
            "1.5 floors",
        ] {
            assert_eq!(paragraph(prose), prose);
        }
    }

    #[test]
    fn markup_in_names_stays_text() {
        for (name, expected) in [
            ("<b>Zoë's</b> &amp;", r"\<b>Zoë's\</b> \&amp;"),
            ("*a* _b_ ~c~ `d", r"\*a\* \_b\_ \~c\~ \`d"),
            ("see ![x](y)", r"see ![x]\(y)"),
            ("[x]: y", r"\[x]: y"),
            ("# one\n> two", r"\# one > two"),
            ("1. first", r"1\. first"),
            ("---", r"\---"),
            ("end\\", r"end\\"),
        ] {
            assert_eq!(paragraph(name), expected);
        }
    }

    #[test]
    fn bars_stay_inside_their_cells() {
        let table = Table::new(["a|b", "n"], [vec!["`c|d`\ne".into(), Cell::figure("1".into(), 1.0)]]);
        assert_eq!(grid(&table), "| a\\|b | n |\n| --- | --: |\n| \\`c\\|d\\` e | 1 |");
    }

    #[test]
    fn a_command_cannot_close_its_fence() {
        assert_eq!(reproduce("a\n```\nb"), "Reproduce:\n\n````sh\na\n```\nb\n````");
    }

    #[test]
    fn charts_are_linked_only_when_they_have_files() {
        let document = samples::document();
        assert!(!with_charts(&document, &[]).contains("!["));
        assert!(with_charts(&document, &["wins".into()]).contains("![Win rate by character](wins.svg)"));
    }
}
