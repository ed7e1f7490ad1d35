//! Runs every command that the README and the manual show, page by page in an empty folder.
//!
//! A fenced block with a file's name after its language is written to that file. In an `sh` block, each
//! command must succeed, on few games. In a `console` block, the command runs as it stands and must print
//! what follows it; `TOWERLAB_REWRITE_DOCS=1 cargo test` rewrites that instead.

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

/// What a line of a page prints, if it is a towerlab command.
fn run(line: &str, folder: &Path, briefly: bool) -> Option<String> {
    let arguments = line.strip_prefix("towerlab ").or(line.strip_prefix("cargo run --release -- "))?;
    let mut words = shlex::split(arguments).unwrap();
    words.retain(|word| word != "--open");
    if briefly
        && PLAYING.contains(&words[0].as_str())
        && !words.iter().any(|it| it == "-n" || it == "--precision")
    {
        words.extend(["-n".to_owned(), "200".to_owned()]);
    }
    if briefly && arguments.contains("expert") && !arguments.contains("practice") {
        words.extend(["--set".to_owned(), "strategy.practice=0.01".to_owned()]);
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
                ran += body
                    .replace("\\\n", "")
                    .lines()
                    .filter_map(|line| run(line, folder.path(), true))
                    .count();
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
    assert!(ran >= 30, "only {ran} commands were found");
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for target in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let found = target.starts_with("https://") || page.parent().unwrap().join(target).exists();
            assert!(found, "{} links to {target}", page.display());
        }
    }
}
