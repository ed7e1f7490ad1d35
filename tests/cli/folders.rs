//! Folders that are read and written, under odd names, full disks and signals.
#![cfg(unix)]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use crate::scratch::{Scratch, each};

#[cfg(target_os = "linux")]
#[test]
fn a_file_whose_name_is_not_unicode_is_read() {
    use std::os::unix::ffi::OsStrExt;
    let scratch = Scratch::new();
    let folder = scratch.path("ideas").join(std::ffi::OsStr::from_bytes(b"\xe9t\xe9"));
    fs::create_dir_all(&folder).unwrap();
    fs::copy(scratch.path("deck.xlsx"), folder.join("deck.xlsx")).unwrap();
    let rules = "extends = 'ice-lich'\nname = 'Summer'\nadd_characters = ['deck.xlsx#Characters']";
    fs::write(folder.join(std::ffi::OsStr::from_bytes(b"caf\xe9.toml")), rules).unwrap();
    assert_eq!(each(&scratch.json("compare base.toml ideas -n 1")["rules"], "variant"), ["base", "Summer"]);
}

#[test]
fn init_with_no_room_leaves_nothing_and_exits_with_1() {
    let scratch = Scratch::new();
    // In blocks of 512 bytes: room for no file, and for the smaller ones only.
    for blocks in [0, 2, 12] {
        let line = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" init ice-lich new/deck");
        let mut shell = Command::new("sh");
        let output =
            shell.args(["-c", &line, env!("CARGO_BIN_EXE_towerlab")]).current_dir(scratch.path("")).output();
        assert_eq!(output.unwrap().status.code(), Some(1), "{blocks}");
        assert!(!scratch.path("new").exists());
    }
    scratch.ok("init ice-lich new/deck");
}

fn temporaries(scratch: &Scratch) -> Vec<std::path::PathBuf> {
    let paths = fs::read_dir(scratch.path("")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "tmp")).collect()
}

/// A run that is in the middle of writing a file. `env` first applies `signals`.
#[cfg(target_os = "linux")]
fn endless_run(scratch: &Scratch, signals: &str) -> Child {
    let mut command = Command::new("env");
    command.args(signals.split(' ')).arg(env!("CARGO_BIN_EXE_towerlab")).current_dir(scratch.path(""));
    command.args(
        "simulate tower-fall --strategy steady -n 900000000 --threads 1 --each-game games.parquet".split(' '),
    );
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !temporaries(scratch).iter().any(|path| path.join("new/games.parquet").exists()) {
        assert!(child.try_wait().unwrap().is_none(), "it finished before it could be stopped");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child
}

#[cfg(target_os = "linux")]
fn send(signal: i32, child: &Child) {
    let line = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_kills_the_process_and_leaves_no_temporary_file() {
    let scratch = Scratch::new();
    for signal in [1, 2, 15] {
        let mut child = endless_run(&scratch, "--default-signal");
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert!(temporaries(&scratch).is_empty() && !scratch.path("games.parquet").exists());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored() {
    let scratch = Scratch::new();
    let mut child = endless_run(&scratch, "--default-signal --ignore-signal=HUP,INT");
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    [1, 2, 15].into_iter().for_each(|signal| send(signal, &child));
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    assert_eq!(u64::from_str_radix(ignored.trim(), 16).unwrap() & 0b11, 0b11);
    assert!(temporaries(&scratch).is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_later_run_clears_the_temporary_files_of_a_killed_one_but_not_of_a_live_one() {
    let scratch = Scratch::new();
    let mut child = endless_run(&scratch, "--default-signal");
    let later = "simulate base.toml --strategy steady -n 1 --each-game later.csv --force";
    let status = scratch.run(later).status;
    let while_alive = temporaries(&scratch).len();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!((status, while_alive, temporaries(&scratch).len()), (Some(0), 1, 1));
    scratch.ok(later);
    assert!(temporaries(&scratch).is_empty());
}

#[test]
fn csv_files_have_a_byte_order_mark_and_standard_output_has_none() {
    let scratch = Scratch::new();
    scratch.ok("init ice-lich deck");
    let printed = scratch
        .ok("simulate deck/rules.toml --strategy steady -n 1 --format csv --out page --each-game games.CSV");
    assert!(printed.starts_with("game,"));
    for name in ["deck/cards.csv", "deck/playtests.csv", "page/results.csv", "games.CSV"] {
        let text = fs::read_to_string(scratch.path(name)).unwrap();
        assert!(text.starts_with('\u{feff}') && text.matches('\u{feff}').count() == 1, "{name}");
    }
    assert_eq!(scratch.read("page/results.csv"), printed);
}

#[test]
fn the_commands_that_init_prints_can_be_pasted() {
    let (scratch, folder) = (Scratch::new(), format!("-Zoë's {}deck", "very long ".repeat(8)));
    for (game, files) in [("ice-lich", ["rules.toml"; 2]), ("tower-fall", ["rules.toml", "stacking-log.csv"])]
    {
        let printed = scratch.ok(&format!("init {game} -- \"{folder}/{game}\""));
        let commands = printed.lines().filter_map(|line| line.strip_prefix("    towerlab "));
        let paths: Vec<String> = commands.map(|line| shlex::split(line).unwrap().remove(1)).collect();
        assert_eq!(paths, files.map(|file| format!("./{folder}/{game}/{file}")));
    }
}
