//! The treatment of users' text that all formats share.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::words::kebab;

/// The longest slug before its number, which keeps whole paths within Windows' limit.
const SLUG_LENGTH: usize = 64;

/// Whether a character could move a cursor, start an escape or reorder its neighbours.
fn is_unsafe(c: char) -> bool {
    match c {
        '\n' | '\t' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{200e}' | '\u{200f}' | '\u{61c}' => true,
        // XML forbids these two.
        '\u{fffe}' | '\u{ffff}' => true,
        c => c.is_control(),
    }
}

/// Text with no such character. Newlines are kept.
pub(crate) fn printable(text: &str) -> String {
    let safe = |c| match c {
        '\t' | '\u{2028}' | '\u{2029}' => ' ',
        c if is_unsafe(c) => '\u{fffd}',
        c => c,
    };
    text.replace("\r\n", "\n").chars().map(safe).collect()
}

/// Data for a terminal, with each such character spelt out as JSON spells it. JSON keeps its meaning.
pub(crate) fn spelt_out(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Printable text on one line, with single spaces.
pub(super) fn one_line(text: &str) -> String {
    printable(text).split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// Where a key or a list may be broken when it has no spaces.
pub(super) const JOINTS: [char; 7] = [',', '+', '=', '.', '_', '-', '/'];

/// A stretch of prose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Span<'a> {
    Plain(&'a str),
    /// What stood between two lone backticks.
    Code(&'a str),
}

pub(super) fn spans(text: &str) -> Vec<Span<'_>> {
    let lone = |&at: &usize| !text[..at].ends_with('`') && !text[at + 1..].starts_with('`');
    let ticks: Vec<usize> = text.match_indices('`').map(|(at, _)| at).filter(lone).collect();
    let mut spans = Vec::new();
    let mut done = 0;
    for pair in ticks.chunks_exact(2) {
        spans.extend([Span::Plain(&text[done..pair[0]]), Span::Code(&text[pair[0] + 1..pair[1]])]);
        done = pair[1] + 1;
    }
    spans.push(Span::Plain(&text[done..]));
    spans
}

/// Hands out distinct names that are safe as a file's stem on any system, and in a link.
#[derive(Default)]
pub(super) struct Slugs(HashSet<String>);

impl Slugs {
    /// A slug for `text`, or for `fallback` if nothing of it is left, numbered until it is `free`.
    pub(super) fn claim(&mut self, text: &str, fallback: &str, free: impl Fn(&str) -> bool) -> String {
        let unaccented = kebab(&String::from_iter(text.nfd().filter(|&c| !is_combining_mark(c))));
        let mut stem = kebab(&unaccented.replace('ø', "o").replace(|c: char| !c.is_ascii(), " "));
        if stem.len() > SLUG_LENGTH {
            // Names that share a long beginning tend to differ at the end.
            stem = kebab(&format!("{} {}", &stem[..SLUG_LENGTH - 25], &stem[stem.len() - 24..]));
        }
        if stem.is_empty() || is_device(&stem) {
            stem = kebab(&format!("{fallback} {stem}"));
        }
        let mut slug = stem.clone();
        let mut number = 1;
        while self.0.contains(&slug) || !free(&slug) {
            number += 1;
            slug = format!("{stem}-{number}");
        }
        self.0.insert(slug.clone());
        slug
    }
}

/// Whether Windows reserves this stem, whatever follows the dot.
fn is_device(stem: &str) -> bool {
    matches!(stem.as_bytes(), b"con" | b"prn" | b"aux" | b"nul")
        || matches!(stem.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_overrides_are_neutralised() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}\u{202e}c\td\r\ne\rZoë"), "a�[2Jb��c d\ne�Zoë");
    }

    #[test]
    fn spelling_out_leaves_json_the_same() {
        let name = "a\x1b[2Jb\u{9b}\u{7f}\u{202e}\rZoë\\";
        let json = spelt_out(&serde_json::to_string(name).unwrap());
        assert!(!json.chars().any(is_unsafe), "{json:?}");
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), name);
    }

    #[test]
    fn only_paired_lone_backticks_make_code() {
        use Span::{Code, Plain};
        assert_eq!(spans("try `a=1` or `b"), [Plain("try "), Code("a=1"), Plain(" or `b")]);
        assert_eq!(spans("a ``b`` c"), [Plain("a ``b`` c")]);
    }

    #[test]
    fn slugs_are_safe_short_and_distinct() {
        let mut slugs = Slugs::default();
        let mut claim = |text: &str| slugs.claim(text, "chart", |slug| slug != "taken");
        assert_eq!(claim("=1+1 <b>Zoë's</b> ../x"), "1-1-b-zoes-b-x");
        assert_eq!([claim("A b"), claim("a_B"), claim("a-b-2")], ["a-b", "a-b-2", "a-b-2-2"]);
        assert_eq!([claim("NUL"), claim("com1"), claim("氷")], ["chart-nul", "chart-com1", "chart"]);
        assert_eq!(claim("taken"), "taken-2");
        let long = claim(&format!("{} survival", "long ".repeat(40)));
        assert!(long.len() <= SLUG_LENGTH && long.ends_with("-survival"), "{long}");
    }
}
