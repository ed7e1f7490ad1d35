//! A scratch folder to run the command in, and ways to read what it says.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Scratch(TempDir);

pub(crate) struct Output {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Scratch {
    /// It begins with a copy of the stored samples, whose small deck plays quickly.
    pub(crate) fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/stored").read_dir().unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), scratch.0.path().join(entry.file_name())).unwrap();
        }
        scratch
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// The text, less any byte-order mark.
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap().trim_start_matches('\u{feff}').to_owned()
    }

    /// `steady` plays unless the line or its files say who does, since it is the quickest.
    pub(crate) fn command(&self, line: &str) -> Command {
        const PLAYING: [&str; 8] =
            ["report", "simulate", "compare", "sweep", "value", "sensitivity", "tune", "replay"];
        let mut files = line.split(' ').map(|word| self.path(word.trim_matches(['\'', '"'])));
        let names_players =
            line.contains("strategy") || line.contains(".json") || files.any(|it| names_players(&it));
        match line.split_once(' ') {
            Some((verb, rest)) if PLAYING.contains(&verb) && !names_players => {
                self.as_typed(&format!("{verb} --strategy steady {rest}"))
            }
            _ => self.as_typed(line),
        }
    }

    /// `line` is split as a shell would split it.
    pub(crate) fn as_typed(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_towerlab"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub(crate) fn run(&self, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{line}\n{err}");
        Output { status: output.status.code(), out, err }
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.status, Some(0), "{line}\n{}", output.err);
        output.out
    }

    /// The message for bad input, which must hold each of `parts`.
    #[track_caller]
    pub(crate) fn refused(&self, line: &str, parts: &[&str]) -> String {
        let output = self.run(line);
        assert_eq!((output.status, output.out.as_str()), (Some(2), ""), "{line}\n{}", output.err);
        says(&output.err, parts);
        output.err
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --format json"))).unwrap()
    }

    /// The value and source of one key, as `rules` lists it.
    #[track_caller]
    pub(crate) fn setting(&self, rules: &str, key: &str) -> (Value, String) {
        let listing = self.json(&format!("rules {rules}"));
        let found = items(&listing["keys"]).iter().find(|it| it["key"] == key);
        let found = found.unwrap_or_else(|| panic!("{rules} has no {key}"));
        (found["value"].clone(), found["source"].as_str().unwrap().to_owned())
    }
}

/// Asserts that the text holds each part, wherever its lines are broken.
#[track_caller]
pub(crate) fn says(text: &str, parts: &[&str]) {
    let flowed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(flowed.contains(part), "no `{part}` in:\n{text}");
    }
}

pub(crate) fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// One text field of each item of a list.
pub(crate) fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    items(list).iter().filter_map(|item| item[field].as_str()).collect()
}

/// The rows of one metric and subject.
pub(crate) fn rows<'a>(results: &'a Value, metric: &str, subject: &str) -> Vec<&'a Value> {
    items(&results["results"])
        .iter()
        .filter(|row| row["metric"] == metric && row["subject"] == subject)
        .collect()
}

/// Asserts that no two variants, and no two rows, go by the same name.
#[track_caller]
pub(crate) fn assert_unique(results: &Value) {
    for list in ["rules", "results"] {
        let mut seen = std::collections::HashSet::new();
        for row in items(&results[list]) {
            let name = ["game", "strategy", "variant", "metric", "subject", "detail", "step"];
            assert!(seen.insert(name.map(|field| row[field].to_string())), "twice: {row}");
        }
    }
}

/// Whether a house-rule file, or one that it extends, sets a strategy or is a saved run.
fn names_players(file: &Path) -> bool {
    let mut file = file.to_owned();
    // Some tests have files that extend one another in a circle.
    for _ in 0..5 {
        let Ok(text) = fs::read_to_string(&file) else { break };
        if text.contains("strategy") {
            return true;
        }
        let parent = text.lines().find_map(|line| line.strip_prefix("extends = ")).unwrap_or_default();
        file = file.with_file_name(parent.trim_matches(['\'', '"']));
    }
    false
}
