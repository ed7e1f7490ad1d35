//! Formats, pipes and colour.

use std::io::Read;
use std::process::Stdio;

use crate::scratch::{Scratch, assert_unique, each, items, says};

const MEASURING: [&str; 8] = [
    "simulate tower-fall -n 50",
    "compare house-rules.toml --with floors=1 --with floors=1 --with strategy=timid -n 50",
    "sweep tower-fall --vary players=2,7 --vary floors=1,2 -n 50",
    "value house-rules.toml --with floors=1 --only stats -n 50",
    "solve house-rules.toml",
    "sensitivity house-rules.toml --character ada --with floors=1 -n 10",
    "tune house-rules.toml --goal win_rate:all=60%..100% --vary lich_health=1..7 -n 500",
    "calibrate stacking-log.csv",
];

fn csv_rows(text: &str) -> usize {
    csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).count()
}

#[test]
fn every_command_gives_every_format() {
    let scratch = Scratch::new();
    let listings =
        [("rules tower-fall", "keys"), ("rules house-rules.toml", "keys"), ("replay ice-lich", "moves")];
    for (line, list) in MEASURING.map(|line| (line, "results")).into_iter().chain(listings) {
        let results = scratch.json(line);
        assert_eq!(results["command"], line.split(' ').next().unwrap());
        assert_eq!(
            csv_rows(&scratch.ok(&format!("{line} --format csv"))),
            items(&results[list]).len(),
            "{line}"
        );
        if list == "results" {
            assert_unique(&results);
        }
        assert!(scratch.ok(&format!("{line} --format markdown")).starts_with("# "), "{line}");
        let summary = scratch.ok(line);
        assert!(summary.lines().all(|it| it.chars().count() <= 80 && !it.contains('\x1b')), "{summary}");
    }
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_threads() {
    let scratch = Scratch::new();
    for line in
        ["compare tower-fall --with players=3 -n 5000", "value house-rules.toml --only stats --precision 1%"]
    {
        for format in ["csv", "json"] {
            let run = |flags| scratch.ok(&format!("{line} --format {format} {flags}"));
            let one = run("--threads 1");
            assert!(one == run("--threads 5") && one != run("--seed 2"), "{line}");
        }
    }
}

#[test]
fn awkward_names_stay_text_and_stay_in_the_folder() {
    let (scratch, name) = (Scratch::new(), "=1+1 <b>Zoë's</b> ../x");
    scratch.write("odd.toml", format!("extends = 'base.toml'\nname = \"{name}\"\nfloors = 1"));
    scratch.write("deep/page/notes.txt", "mine");
    let results = scratch.json("compare base.toml odd.toml -n 20 --out deep/page");
    assert_eq!(each(&results["rules"], "variant"), ["base", name]);
    assert!(!scratch.read("deep/page/index.html").contains("<b>Zo"));
    assert!(!scratch.read("deep/page/results.csv").contains(",=1+1"));
    assert!(scratch.path("deep/page/results.parquet").is_file());
    assert_eq!(scratch.path("deep").read_dir().unwrap().count(), 1);
    assert_eq!(scratch.read("deep/page/notes.txt"), "mine");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let scratch = Scratch::new();
    for format in ["csv", "json"] {
        let mut command =
            scratch.command(&format!("sweep ice-lich --vary floors=1..5 -n 5 --format {format}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn no_color_wins_over_forced_colour() {
    let scratch = Scratch::new();
    let coloured = |variables: &[&str]| {
        let mut command = scratch.command("simulate base.toml -n 1");
        command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(coloured(&["CLICOLOR_FORCE"]) && !coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn it_shows_where_to_begin_and_completes_its_commands() {
    let scratch = Scratch::new();
    says(&scratch.ok(""), &["Where to begin", "towerlab report"]);
    says(&scratch.ok("completions bash"), &["sensitivity", "--precision"]);
}
