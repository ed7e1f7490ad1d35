//! Commands that a reader can paste into this system's shell.

const PROGRAM: &str = "towerlab";

#[derive(Clone, Copy)]
enum Shell {
    Posix,
    /// PowerShell, and the Command Prompt wherever the two agree.
    Windows,
}

impl Shell {
    const OF_THIS_SYSTEM: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    fn quote(self, word: &str) -> String {
        if let Self::Posix = self {
            return shlex::Quoter::new().allow_nul(true).quote(word).expect("only a NUL is refused").into();
        }
        // PowerShell splits a bare `-a.b` at its dot.
        let is_split = word.starts_with('-') && word.contains(['.', ':']);
        if !word.is_empty()
            && !is_split
            && word.chars().all(|c| c.is_alphanumeric() || "-_./\\:=".contains(c))
        {
            word.to_owned()
        } else if word.contains(['$', '`']) {
            // PowerShell would expand these between double quotes.
            format!("'{}'", word.replace('\'', "''"))
        } else {
            // A last backslash would escape the closing quote.
            let backslashes = &word[word.trim_end_matches('\\').len()..];
            format!("\"{}{backslashes}\"", word.replace('"', "\"\""))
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
    Shell::OF_THIS_SYSTEM.line(words)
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
    fn windows_gets_its_own_quotes() {
        for (word, quoted) in [
            (r"decks\hard.toml", r"decks\hard.toml"),
            ("floors=8; players=3", r#""floors=8; players=3""#),
            ("players=3,4", r#""players=3,4""#),
            (r#"expansions=["doom"]"#, r#""expansions=[""doom""]""#),
            (r"my decks\", r#""my decks\\""#),
            ("Zoë's $5.toml", "'Zoë''s $5.toml'"),
            ("-d.toml", r#""-d.toml""#),
        ] {
            assert_eq!(Shell::Windows.quote(word), quoted);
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
