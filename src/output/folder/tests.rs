use std::io::{self, Write};

use tempfile::tempdir;

use super::*;
use crate::error::Error;
use crate::output::samples;
use crate::report::document::Block;

fn document(charts: &[&str]) -> Document {
    let chart = |name: &&str| Block::Chart(Chart { name: (*name).to_owned(), ..samples::empty_chart() });
    Document { title: charts.concat(), summary: charts.iter().map(chart).collect(), ..Document::default() }
}

fn report(folder: &Path, charts: &[&str]) -> Result<PathBuf> {
    Folder::open(folder)?.write(&samples::results(), &document(charts)).map(|written| written.page)
}

/// What the folder holds besides the files that every report has.
fn extras(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> =
        names.filter(|it| !FIXED_NAMES.contains(&&**it) && it != manifest::NAME).collect();
    names.sort();
    names
}

fn refusal<T: std::fmt::Debug>(result: Result<T>) -> String {
    match result {
        Err(Error::Input(problems)) => problems.to_string(),
        other => panic!("expected bad input, got {other:?}"),
    }
}

#[test]
fn a_report_has_every_file_under_a_safe_name() {
    let root = tempdir().unwrap();
    let folder = root.path().join("new/deep");
    assert_eq!(report(&folder, &["../x", "X"]).unwrap(), folder.join("index.html"));
    assert!(FIXED_NAMES.iter().all(|name| folder.join(name).is_file()));
    assert_eq!(extras(&folder), ["x-2.png", "x-2.svg", "x.png", "x.svg"]);
    assert!(fs::read_to_string(folder.join(MARKDOWN)).unwrap().contains("(x-2.svg)"));

    fs::write(folder.join("ordinary"), "").unwrap();
    let permissions = |name| fs::metadata(folder.join(name)).unwrap().permissions();
    assert_eq!(permissions(PAGE), permissions("ordinary"));
}

#[test]
fn stale_charts_go_and_the_users_files_stay() {
    let root = tempdir().unwrap();
    let folder = root.path();
    report(folder, &["old", "touched"]).unwrap();
    for name in ["touched.svg", "mine.png", ".towerlab-notes.tmp"] {
        fs::write(folder.join(name), "mine").unwrap();
    }
    report(folder, &["mine"]).unwrap();
    assert_eq!(
        extras(folder),
        [".towerlab-notes.tmp", "mine-2.png", "mine-2.svg", "mine.png", "touched.svg"]
    );
    assert_eq!(fs::read(folder.join("mine.png")).unwrap(), b"mine");
}

#[test]
fn the_users_page_or_edits_are_refused_before_any_work() {
    let root = tempdir().unwrap();
    let folder = root.path();
    fs::write(folder.join(PAGE), "mine").unwrap();
    assert!(refusal(Folder::open(folder)).contains("no record"));
    assert!(refusal(Folder::open(&folder.join(PAGE))).contains("not a folder"));
    assert!(refusal(Folder::open(&folder.join(PAGE).join("below"))).contains("cannot write"));

    fs::remove_file(folder.join(PAGE)).unwrap();
    report(folder, &[]).unwrap();
    fs::write(folder.join(CSV), "my sums").unwrap();
    assert!(refusal(Folder::open(folder)).contains("has changed"));
}

#[test]
fn a_tampered_manifest_cannot_reach_outside() {
    let root = tempdir().unwrap();
    let (folder, outside) = (root.path().join("out"), root.path().join("art.svg"));
    fs::create_dir(&folder).unwrap();
    fs::write(&outside, "mine").unwrap();
    let forged =
        ["../art.svg", outside.to_str().unwrap()].map(|it| (it.to_owned(), checksum(&outside).unwrap()));
    Manifest::open(&folder).unwrap().add(&forged).unwrap();
    report(&folder, &[]).unwrap();
    assert!(outside.exists());
}

/// Each file's name and bytes, but for the manifest.
fn contents(folder: &Path) -> BTreeSet<(PathBuf, Vec<u8>)> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    paths.filter(|it| !it.ends_with(manifest::NAME)).map(|it| (it.clone(), fs::read(it).unwrap())).collect()
}

#[test]
fn whichever_file_cannot_be_moved_the_old_report_stays_whole() {
    let root = tempdir().unwrap();
    report(root.path(), &["first"]).unwrap();
    let (before, folder) = (contents(root.path()), Folder::open(root.path()).unwrap());
    let mut other_rules = samples::results();
    other_rules.runs.pop();
    for stuck in ["first.png", PARQUET, "second.svg"] {
        let (staging, manifest) = (Staging::new(root.path()).unwrap(), folder.manifest().unwrap());
        let names = folder.stage(&staging, &other_rules, &document(&["second"]), &manifest.names).unwrap();
        let in_the_way =
            if stuck == "second.svg" { root.path().join(stuck) } else { staging.old_path(stuck) };
        fs::create_dir(&in_the_way).unwrap();
        let message = folder.commit(&staging, &names, manifest).unwrap_err().to_string();
        fs::remove_dir(in_the_way).unwrap();
        drop(staging);
        assert!(message.contains(root.path().join(stuck).to_str().unwrap()), "{message}");
        assert!(contents(root.path()) == before, "{stuck}");
    }
    report(root.path(), &[]).unwrap();
    assert!(extras(root.path()).is_empty());
}

#[test]
fn two_runs_into_one_folder_take_turns() {
    let root = tempdir().unwrap();
    std::thread::scope(|scope| {
        for chart in ["a", "b", "c", "d"] {
            let folder = root.path();
            scope.spawn(move || report(folder, &[chart]).unwrap());
        }
    });
    let left = extras(root.path());
    assert!(left.len() == 2 && fs::read_to_string(root.path().join(MARKDOWN)).unwrap().contains(&left[1]));
}

#[test]
fn a_report_leaves_alone_a_file_that_is_still_being_saved() {
    let root = tempdir().unwrap();
    let path = root.path().join("games.parquet");
    save_with(&path, false, |out| {
        report(root.path(), &[]).unwrap();
        out.write_all(b"rows")
    })
    .unwrap();
    assert_eq!(fs::read(path).unwrap(), b"rows");
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    let root = tempdir().unwrap();
    let path = root.path().join("a");
    fs::write(&path, "old").unwrap();
    let full = |out: &mut dyn Write| out.write_all(b"half").and(Err(io::ErrorKind::StorageFull.into()));
    assert!(save_with(&path, true, full).is_err());
    assert_eq!(extras(root.path()), ["a"]);
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[test]
fn saving_overwrites_only_when_told_to() {
    let root = tempdir().unwrap();
    let path = root.path().join("rules.toml");
    save(&path, b"one", false).unwrap();
    assert!(refusal(save(&path, b"two", false)).contains("--force"));
    assert_eq!(fs::read(&path).unwrap(), b"one");
    save(&path, b"two", true).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"two");
    assert!(refusal(check_save(root.path(), true)).contains("ordinary file"));
    assert!(refusal(check_save(&root.path().join("no/rules.toml"), true)).contains("no folder"));
    assert_eq!(extras(root.path()), ["rules.toml"]);
}
