//! Small helpers for reading and writing people's words.

/// Lower case, with each run of anything but letters and digits as one `-`.
pub(crate) fn kebab(text: &str) -> String {
    let lower = text.to_lowercase().replace(['\'', '’'], "");
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// Whether two names differ only in case, or in `-`, `_` and space.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    fn fold(text: &str) -> impl Iterator<Item = char> {
        let letters = text.trim().chars().flat_map(char::to_lowercase);
        letters.map(|c| if matches!(c, '_' | ' ') { '-' } else { c })
    }
    fold(a).eq(fold(b))
}

/// Typographic minus signs and odd spaces as plain ones, with no space at either end.
pub(crate) fn plain_signs(text: &str) -> String {
    let plain = text.chars().filter_map(|c| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{200b}' | '\u{feff}' => None,
        c if c.is_whitespace() && c != '\n' => Some(' '),
        c => Some(c),
    });
    plain.collect::<String>().trim().to_owned()
}

/// The candidate that `text` is most likely a slip for.
pub(crate) fn nearest<S: AsRef<str>>(text: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let text = kebab(&shorten(text, 80));
    let likeness = |candidate: &str| {
        let candidate = kebab(candidate);
        let part = text.len() > 2 && (candidate.starts_with(&text) || candidate.ends_with(&text));
        strsim::normalized_damerau_levenshtein(&text, &candidate).max(if part { 0.7 } else { 0.0 })
    };
    let scored = candidates.into_iter().map(|candidate| (likeness(candidate.as_ref()), candidate));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|(score, _)| *score >= 0.6).map(|(_, candidate)| candidate)
}

/// A fix for an unknown word: the likely one, or else the first few choices.
pub(crate) fn suggest<S: AsRef<str>>(text: &str, choices: &[S]) -> String {
    match nearest(text, choices) {
        Some(choice) => format!("Did you mean `{}`?", choice.as_ref()),
        None if choices.len() > 12 => format!("Choices include {}.", listed(&choices[..12], "and")),
        None => format!("Use {}.", listed(choices, "or")),
    }
}

/// `a, b and c`.
pub(crate) fn listed<S: AsRef<str>>(items: &[S], joint: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// As [`listed`], with all but the first dozen only counted.
pub(crate) fn some_of<S: AsRef<str>>(items: &[S], joint: &str) -> String {
    const MAX_NAMED: usize = 12;
    if items.len() <= MAX_NAMED {
        return listed(items, joint);
    }
    let first: Vec<&str> = items[..MAX_NAMED].iter().map(AsRef::as_ref).collect();
    format!("{} {joint} {} more", first.join(", "), thousands((items.len() - MAX_NAMED) as u64))
}

/// With each accent joined to its letter, as most programs but not all save it.
pub(crate) fn composed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}

/// At most `most` characters, ending in `…` if any were cut.
pub(crate) fn shorten(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.to_owned();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}

/// Users' text as a message quotes it: short, on one line, between backticks.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shorten(text, 60).replace(['\n', '\r'], " "))
}

/// `1,000,000`.
pub(crate) fn thousands(number: u64) -> String {
    let mut text = number.to_string();
    for comma in (1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(comma, ',');
    }
    text
}

/// `1 card`, `2 cards`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count as u64), if count == 1 { "" } else { "s" })
}

/// Puts a number in place of `{}`. A word such as `party|parties` takes the form that agrees with it.
pub(crate) fn with_number(wording: &str, number: &str) -> String {
    let is_one = number.rsplit(' ').next() == Some("1");
    let mut words = Vec::new();
    for word in wording.split(' ') {
        words.push(word.split_once('|').map_or(word, |(one, many)| if is_one { one } else { many }));
    }
    words.join(" ").replace("{}", number)
}

/// The text with a capital first letter.
pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The text with a small first letter.
pub(crate) fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_agree_with_their_number() {
        let said = |number| with_number("{} party|parties in 100 escapes|escape", number);
        assert_eq!(said("1"), "1 party in 100 escapes");
        assert_eq!(said("under 1"), "under 1 party in 100 escapes");
        assert_eq!(said("21"), "21 parties in 100 escape");
    }
}
