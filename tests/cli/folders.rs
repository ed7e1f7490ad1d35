//! Folders that are read and written, under odd names, full disks and Ctrl-C.
#![cfg(unix)]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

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

#[test]
fn ctrl_c_while_writing_leaves_no_temporary_file_and_kills_the_process() {
    let scratch = Scratch::new();
    let temporaries = || {
        let entries = fs::read_dir(scratch.path("page")).into_iter().flatten().flatten();
        entries.filter(|entry| entry.file_name().to_string_lossy().ends_with(".tmp")).count()
    };
    let mut command = scratch.command(
        "compare base.toml --with floors=1 --with floors=3 --with floors=4 -n 1 --threads 1 --out page",
    );
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while temporaries() < 2 {
        assert!(child.try_wait().unwrap().is_none(), "it finished before it could be stopped");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert_eq!(temporaries(), 0);
}
