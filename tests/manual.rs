//! Runs every command that the README and the manual show, page by page in an empty folder.
//!
//! A fenced block with a file's name after its language is written to that file. In an `sh` block, each
//! command must succeed, on few games and under `steady` unless it names a strategy.
//! In a `console` block, the command runs as it stands and must print what follows it;
//! `TOWERLAB_REWRITE_DOCS=1 cargo test` rewrites that instead.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const PLAYING: [&str; 7] = ["report", "simulate", "compare", "sweep", "value", "sensitivity", "tune"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let manual = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    manual.chain([root().join("README.md")]).collect()
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

/// Double quotes are the only ones that bash, cmd.exe and PowerShell share.
fn works_in_every_shell(arguments: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || " -_./=,:+%#".contains(letter);
    let mut unquoted = arguments.split('"').step_by(2);
    unquoted.all(|part| part.chars().all(is_plain)) && !arguments.contains(['$', '`', '\\', '!'])
}

/// What a line of a page prints, if it is a towerlab command.
fn run(line: &str, folder: &Path, briefly: bool) -> Option<String> {
    let arguments = line.strip_prefix("towerlab ").or(line.strip_prefix("cargo run --release -- "))?;
    assert!(works_in_every_shell(arguments), "bash, cmd.exe and PowerShell would not agree on: {line}");
    let mut words = shlex::split(arguments).unwrap();
    // It would run until it is stopped, so only its flags are checked.
    words.extend((words[0] == "serve").then(|| "--help".to_owned()));
    words.retain(|word| word != "--open");
    if briefly && PLAYING.contains(&words[0].as_str()) {
        if !words.iter().any(|it| it == "-n" || it == "--precision") {
            words.extend(["-n".to_owned(), "200".to_owned()]);
        }
        if !arguments.contains("--strategy") && !arguments.contains("strategy.") {
            words.extend(["--strategy".to_owned(), "steady".to_owned()]);
        }
    }
    let output =
        Command::new(env!("CARGO_BIN_EXE_towerlab")).args(&words).current_dir(folder).output().unwrap();
    // Goals may conflict, and few games cannot confirm that they are met.
    let unmet = words[0] == "tune" && output.status.code() == Some(1);
    assert!(output.status.success() || unmet, "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    Some(String::from_utf8(output.stdout).unwrap())
}

/// Returns how many commands it ran.
fn follow(page: &Path) -> usize {
    let (folder, mut ran) = (tempfile::tempdir().unwrap(), 0);
    ["rules", "strategies"].iter().for_each(|name| copy(&root().join(name), &folder.path().join(name)));
    let text = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let mut parts: Vec<String> = text.split("```").map(str::to_owned).collect();
    for block in parts.iter_mut().skip(1).step_by(2) {
        let (label, body) = block.split_once('\n').unwrap();
        match label.split_once(' ') {
            Some((_, file)) => fs::write(folder.path().join(file), body).unwrap(),
            None if label == "sh" => {
                ran += body.lines().filter_map(|line| run(line, folder.path(), true)).count();
            }
            None if label == "console" => {
                let line = body.lines().next().unwrap().trim_start_matches("$ ");
                *block = format!("console\n$ {line}\n{}", run(line, folder.path(), false).unwrap());
                ran += 1;
            }
            None => {}
        }
    }
    if std::env::var_os("TOWERLAB_REWRITE_DOCS").is_some() && parts.join("```") != text {
        fs::write(page, parts.join("```")).unwrap();
    } else {
        assert_eq!(parts.join("```"), text, "{} shows other output than its commands print", page.display());
    }
    ran
}

#[test]
fn every_command_shown_works_and_prints_what_is_shown() {
    let ran: usize = pages().iter().map(|page| follow(page)).sum();
    assert!(ran >= 25, "only {ran} commands were found");
}

#[test]
fn every_example_in_the_help_can_be_pasted_into_any_shell() {
    let help = |command: &str| run(&format!("towerlab {command} --help"), root(), false).unwrap();
    let list = help("");
    let commands =
        list.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = commands.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let pages: String = names.filter(|name| !["", "help", "completions"].contains(name)).map(help).collect();
    let examples: Vec<&str> = pages.lines().filter_map(|line| line.strip_prefix("  towerlab ")).collect();
    assert!(examples.len() > 20, "{examples:?}");
    examples.iter().for_each(|example| assert!(works_in_every_shell(example), "{example}"));
}

/// The fragment by which a git host links to a heading.
fn fragment(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|letter| letter.is_alphanumeric() || "-_".contains(*letter)).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.starts_with("https://")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&file).unwrap();
                text.lines().any(|line| line.starts_with('#') && fragment(line) == heading)
            };
            let found = file.exists() && (heading.is_empty() || has_heading());
            assert!(found, "{} links to {target}", page.display());
        }
    }
}
