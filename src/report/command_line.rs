//! Commands that a reader can paste into the shell in use.

const PROGRAM: &str = "towerlab";
/// PowerShell takes these curly quotes for straight ones.
const CURLY_DOUBLE: [char; 3] = ['“', '”', '„'];
const SINGLE: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

#[derive(Clone, Copy, PartialEq)]
enum Shell {
    Posix,
    /// It and PowerShell get the same text wherever they can agree.
    Cmd,
    Power,
}

impl Shell {
    fn in_use() -> Self {
        // On Windows, Git Bash sets `MSYSTEM` and cmd.exe sets `PROMPT`.
        let is_set = |name| std::env::var_os(name).is_some();
        if !cfg!(windows) || is_set("MSYSTEM") {
            Self::Posix
        } else if is_set("PROMPT") {
            Self::Cmd
        } else {
            Self::Power
        }
    }

    fn quote(self, word: &str) -> String {
        if self == Self::Posix {
            return shlex::Quoter::new().allow_nul(true).quote(word).expect("only a NUL is refused").into();
        }
        // PowerShell splits a bare `-a.b` at its dot.
        let is_split = word.starts_with('-') && word.contains(['.', ':']);
        let is_plain = word.chars().all(|c| c.is_alphanumeric() || "-_./\\:=".contains(c));
        if is_plain && !is_split && !word.is_empty() {
            word.to_owned()
        } else if self == Self::Power && (word.contains(['$', '`']) || word.contains(CURLY_DOUBLE)) {
            // Between single quotes, only a single quote is special, and it is doubled.
            let doubled = |c| std::iter::repeat_n(c, if SINGLE.contains(&c) { 2 } else { 1 });
            format!("'{}'", String::from_iter(word.chars().flat_map(doubled)))
        } else {
            // A backslash before a quote would escape it.
            let guarded = |part: &str| format!("{part}{}", &part[part.trim_end_matches('\\').len()..]);
            format!("\"{}\"", Vec::from_iter(word.split('"').map(guarded)).join("\"\""))
        }
    }

    fn line(self, words: &[String]) -> String {
        let mut line = PROGRAM.to_owned();
        for word in words {
            line.push(' ');
            line += &self.quote(word);
        }
        line
    }
}

/// Words that the user typed, which are known to work as they stand.
pub(crate) fn typed_line(words: &[String]) -> String {
    Shell::in_use().line(words)
}

/// Words that a report has put together. A file's name that begins with `-` is kept from reading as a flag.
pub(crate) fn command_line(words: &[String]) -> String {
    let mut safe: Vec<String> = Vec::new();
    for word in words {
        match safe.last_mut() {
            _ if !word.starts_with('-') || is_flag(word) => safe.push(word.clone()),
            Some(flag) if is_flag(flag) => *flag = format!("{flag}={word}"),
            _ => safe.push(format!("./{word}")),
        }
    }
    typed_line(&safe)
}

fn is_flag(word: &str) -> bool {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    word == "-n" || word.strip_prefix("--").is_some_and(is_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(all: &[&str]) -> Vec<String> {
        all.iter().map(ToString::to_string).collect()
    }

    #[test]
    fn a_posix_shell_gets_back_the_same_words() {
        let awkward = words(&["a b", "it's", "$HOME", "x=[\"doom\"]; y=2", "", "`a`!", "C:\\my decks\\"]);
        assert_eq!(shlex::split(&Shell::Posix.line(&awkward)).unwrap()[1..], awkward);
    }

    #[test]
    fn both_shells_of_windows_get_double_quotes_where_they_can() {
        for (word, quoted) in [
            (r"decks\hard.toml", r"decks\hard.toml"),
            ("floors=8; players=3", r#""floors=8; players=3""#),
            ("players=3,4", r#""players=3,4""#),
            (r#"expansions=["doom"]"#, r#""expansions=[""doom""]""#),
            (r"my decks\", r#""my decks\\""#),
            ("Zoë’s.toml", r#""Zoë’s.toml""#),
            ("-d.toml", r#""-d.toml""#),
        ] {
            assert_eq!([Shell::Cmd.quote(word), Shell::Power.quote(word)], [quoted; 2]);
        }
    }

    #[test]
    fn only_powershell_gets_single_quotes() {
        for (word, quoted) in [("Zoë's ‘$5’", "'Zoë''s ‘‘$5’’'"), ("the “hard” deck", "'the “hard” deck'")]
        {
            assert_eq!(Shell::Power.quote(word), quoted);
            assert_eq!(Shell::Cmd.quote(word), format!("\"{word}\""));
        }
    }

    #[test]
    fn a_leading_hyphen_is_not_taken_for_a_flag() {
        assert_eq!(
            command_line(&words(&["compare", "-d.toml", "--e.toml", "--strategy", "-s.rhai", "-n", "5"])),
            typed_line(&words(&["compare", "./-d.toml", "./--e.toml", "--strategy=-s.rhai", "-n", "5"]))
        );
    }
}
