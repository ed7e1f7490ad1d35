//! The report as one page that needs no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::text::{Slugs, Span, one_line, printable, spans};
use crate::report::chart::Chart;
use crate::report::document::{Advice, Block, Document, Finding, Table};

/// Forbids every request, so that the page is the same offline.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

pub(crate) const STYLE: &str = include_str!("page.css");

/// Some blocks, for another page to hold.
pub(crate) fn fragment(all: &[Block], svgs: &[String]) -> String {
    blocks(all, 3, &mut svgs.iter()).into_string()
}

/// The page; `svgs` holds each chart's picture, in the document's order.
pub(crate) fn page(document: &Document, svgs: &[String]) -> String {
    let mut svgs = svgs.iter();
    let mut slugs = Slugs::default();
    let mut id = |title| slugs.claim(title, "section", |slug| slug != "contents");
    let sections: Vec<_> = document.sections.iter().map(|section| (id(&section.title), section)).collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (one_line(&document.title)) }
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLE)) }
            }
            body {
                main {
                    header {
                        h1 { (prose(&document.title)) }
                        @for part in document.summary.chunk_by(|_, next| !matches!(next, Block::Brief(_))) {
                            @if is_brief(part) { (brief(part, &mut svgs)) } @else { (blocks(part, 2, &mut svgs)) }
                        }
                        (reproduce(&document.command))
                    }
                    @if !sections.is_empty() {
                        nav #contents aria-label="Contents" {
                            h2 { "Contents" }
                            ol {
                                @for (id, section) in &sections {
                                    li { a href={ "#" (id) } { (prose(&section.title)) } }
                                }
                            }
                        }
                    }
                    @for (id, section) in &sections {
                        section id=(id) {
                            h2 { (prose(&section.title)) }
                            (blocks(&section.blocks, 3, &mut svgs))
                            (reproduce(&section.command))
                            a.back href="#contents" { "↑ Contents" }
                        }
                    }
                }
                footer { "Made with towerlab " (env!("CARGO_PKG_VERSION")) }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

fn is_brief(blocks: &[Block]) -> bool {
    blocks.iter().any(|block| matches!(block, Block::Brief(_) | Block::Chart(Chart { compact: true, .. })))
}

/// Its words, with its charts below them.
fn brief(all: &[Block], svgs: &mut std::slice::Iter<String>) -> Markup {
    let (charts, words): (Vec<Block>, Vec<Block>) =
        all.iter().cloned().partition(|it| matches!(it, Block::Chart(_)));
    html! {
        article.brief {
            div.words { (blocks(&words, 3, svgs)) }
            div.charts { (blocks(&charts, 3, svgs)) }
        }
    }
}

/// `level` is that of the headings among the blocks.
fn blocks(blocks: &[Block], level: u8, svgs: &mut std::slice::Iter<String>) -> Markup {
    html! {
        @for block in blocks {
            @match block {
                Block::Answer(text) => p.answer { (prose(text)) },
                Block::Brief(title) => h2 { (prose(title)) },
                Block::Advice(all) => ol.advice {
                    @for Advice { problem, fix, command } in all {
                        li {
                            strong { (prose(problem)) } " " (prose(fix))
                            @if !command.is_empty() { " " code.try { (printable(command)) } }
                        }
                    }
                },
                Block::Heading(text) if level == 2 => h2 { (prose(text)) },
                Block::Heading(text) => h3 { (prose(text)) },
                Block::Text(text) => p { (prose(text)) },
                Block::Note(text) => p.note { (prose(text)) },
                Block::Findings(findings) => ul.findings { @for it in findings { (finding(it)) } },
                Block::Moves(moves) => ul { @for it in moves { li { (it) } } },
                Block::Table(table) => (grid(table)),
                Block::Chart(_) => figure.scroll tabindex="0" {
                    (PreEscaped(svgs.next().map_or("", String::as_str)))
                },
            }
            "\n"
        }
    }
}

fn prose(text: &str) -> Markup {
    let text = printable(text);
    html! {
        @for span in spans(&text) {
            @match span {
                Span::Plain(plain) => (plain),
                Span::Code(code) => code { (code) },
            }
        }
    }
}

fn reproduce(command: &str) -> Markup {
    html! { @if !command.is_empty() { p.command { "Reproduce: " code { (printable(command)) } } } }
}

fn finding(finding: &Finding) -> Markup {
    html! {
        li {
            (prose(&finding.text))
            @if let Some(mark) = &finding.mark {
                " "
                span.mark { span.badge.robust[mark.robust] { (mark.label()) } " " (prose(&mark.evidence)) }
            }
        }
    }
}

fn grid(table: &Table) -> Markup {
    /// Longer cells are given a column wide enough to read as prose.
    const SHORT: usize = 24;
    let figures = table.figure_columns();
    let class = |figure: bool, text: &str| match figure {
        true => Some("figure"),
        false => (text.chars().count() > SHORT).then_some("long"),
    };
    html! {
        div.scroll tabindex="0" {
            table {
                thead {
                    tr {
                        @for (header, &figure) in table.headers.iter().zip(&figures) {
                            th scope="col" class=[class(figure, header)] { (prose(header)) }
                        }
                    }
                }
                tbody {
                    @for row in &table.rows {
                        tr {
                            @for (cell, &figure) in row.iter().zip(&figures) {
                                @let number = cell.number.filter(|number| number.is_finite());
                                td class=[class(figure, &cell.text)] data-number=[number] {
                                        @if cell.warns { span.warns { (prose(&cell.text)) } } @else { (prose(&cell.text)) }
                                    }
                            }
                        }
                        "\n"
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::samples;
    use crate::report::document::Section;

    #[test]
    fn names_stay_text() {
        let page = page(&samples::document(), &[]);
        assert!(page.contains("&lt;b&gt;Zoë's&lt;/b&gt;"));
        assert!(!page.contains("<b>") && !page.contains(['\x1b', '\u{202e}']));
        assert_eq!(page.matches("<script").count(), 1);
    }

    #[test]
    fn sections_of_one_title_get_their_own_links_and_commands() {
        let section = Section { title: "Contents".into(), command: "towerlab x".into(), blocks: Vec::new() };
        let page = page(&Document { sections: vec![section; 2], ..Document::default() }, &[]);
        for id in ["contents-2", "contents-3"] {
            assert!(page.contains(&format!("href=\"#{id}\"")) && page.contains(&format!("id=\"{id}\"")));
        }
        assert_eq!(page.matches("Reproduce: <code>towerlab x</code>").count(), 2);
    }
}
