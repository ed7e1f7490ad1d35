//! `towerlab playtests`. Every log here is made up.

use crate::scratch::{Scratch, assert_unique, each, items, rows, says};

const QUICKLY: &str = "--strategy steady --try steady -n 500";

#[test]
fn init_writes_an_empty_log_that_says_how_to_fill_it() {
    let scratch = Scratch::new();
    for (game, row) in [("ice-lich", "Mira the Meek,Won,,,\n"), ("tower-fall", "3,2,,,,\n")] {
        scratch.ok(&format!("init {game} {game}-files"));
        let log = format!("{game}-files/playtests.csv");
        let command = format!("playtests {game}-files/rules.toml {log} {QUICKLY}");
        scratch.refused(&command, &["holds no game", "Give each game a row"]);
        scratch.write(&log, scratch.read(&log) + row);
        says(&scratch.ok(&command), &["Too few games to tell", "your 1 game"]);
    }
}

#[test]
fn it_gives_the_logs_own_figures_beside_the_models() {
    let scratch = Scratch::new();
    let games = "Khati-Amun-Ra;won;;Stairs + doom;20 min\nKHATI;Died;Lich;doom, stairs;\nmira;mad;3;none;11,5\nmira;win;6;;\n";
    scratch.write("log.csv", format!("Character;Result;Floor;Expansions;Minutes\n{games}"));
    let results = scratch.json("playtests ice-lich log.csv --strategy steady --try novice -n 500 --out page");
    assert_unique(&results);
    let observed: Vec<String> = rows(&results, "observed", "all")
        .iter()
        .map(|it| format!("{} {} {}", it["detail"], it["value"], it["games"]))
        .collect();
    let expected = [
        r#""win_rate" 0.5 4"#,
        r#""death_rate" 0.25 4"#,
        r#""madness_rate" 0.25 4"#,
        r#""floor" 4.5 2"#,
        r#""minutes" 15.75 2"#,
    ];
    assert_eq!(observed, expected);
    assert_eq!(each(&results["rules"], "strategy"), ["steady", "steady", "novice", "novice"]);
    assert_eq!(each(&results["rules"], "variant")[..2], ["ice-lich", "stairs=shuffled-in"]);
    // The two spellings of Khati's setup are one group, and so are Mira's.
    assert_eq!(rows(&results, "expected", "all")[0]["games"], 1000);
    says(&scratch.read("page/ice-lich-playtests-win-rate.svg"), &["Your games", "novice"]);
    says(
        &scratch.run(&format!("playtests ice-lich log.csv --character mira {QUICKLY}")).err,
        &["leaves out 2 games"],
    );
}

#[test]
fn it_says_when_the_log_overrides_the_rules() {
    let scratch = Scratch::new();
    scratch.write("log.csv", "players,survivors\n4,2\n3,2\n4,3\n");
    let output = scratch.run(&format!("playtests tower-fall log.csv --set players=3 {QUICKLY}"));
    says(&output.err, &["log.csv: where the log gives `players`, that overrides players=3"]);
}

#[test]
fn the_verdict_says_what_differs() {
    let scratch = Scratch::new();
    let answer = |header: &str, games: &str, times: usize| {
        scratch.write("log.csv", format!("{header}\n{}", games.repeat(times)));
        scratch.ok(&format!("playtests ice-lich log.csv {QUICKLY}"))
    };
    says(
        &answer("character,result", "aldis,mad\n", 12),
        &["disagrees with your 12 games", "“Goes mad” (yours is higher)"],
    );
    let even = "aldis,won,TIME\naldis,died,TIME\naldis,won,TIME\naldis,mad,TIME\n";
    says(
        &answer("character,result,minutes", &even.replace("TIME", ""), 7),
        &["The model agrees with your 28 games"],
    );
    says(
        &answer("character,result,minutes", &even.replace("TIME", "90"), 7),
        &["Only the playing time differs"],
    );
}

#[test]
fn a_faulty_row_is_named_with_its_fix() {
    let scratch = Scratch::new();
    let (solo, party) =
        ("character,result,floor,expansions,minutes", "players,survivors,floors_cleared,floors");
    for (game, header, row, parts) in [
        ("ice-lich", solo, "Mirra,won,,,", ["column A", "Did you mean `mira`?"]),
        ("ice-lich", solo, "mira,lost,,,", ["column B", "Write won, died"]),
        ("ice-lich", solo, "mira,,3,,", ["column B", "result is empty"]),
        ("ice-lich", solo, "mira,mad,7,,", ["column C", "write lich or 6"]),
        ("ice-lich", solo, "mira,mad,,dooom,", ["column D", "Did you mean `doom`?"]),
        ("ice-lich", solo, "mira,mad,,,1:15", ["column E", "hours and minutes, or minutes and seconds"]),
        ("tower-fall", party, "30,2,,", ["column A", "players"]),
        ("tower-fall", party, "3,4,,", ["column B", "from 0 to 3"]),
        ("tower-fall", party, "3,1,9,8", ["column C", "from 0 to 8"]),
        ("tower-fall", party, "3,1,10,", ["all 10 floors were cleared", "Do not count"]),
        ("tower-fall", party, "4,3,8,", ["only 8 of 10 floors", "headed `floors`"]),
    ] {
        scratch.write("log.csv", format!("{header}\n{row}\n"));
        says(&scratch.refused(&format!("playtests {game} log.csv"), &parts), &["log.csv, row 2"]);
    }
}

/// The mean that the log has for a figure, and the games that have it.
fn observed(scratch: &Scratch, command: &str, figure: &str) -> (f64, u64) {
    let results = scratch.json(&format!("playtests {command} {QUICKLY}"));
    let mut all = items(&results["results"]).iter();
    let row = all.find(|row| row["metric"] == "observed" && row["detail"] == figure).unwrap();
    (row["value"].as_f64().unwrap(), row["games"].as_u64().unwrap())
}

#[test]
fn durations_dashes_and_decomposed_accents_are_read_and_shown() {
    let scratch = Scratch::new();
    scratch.write("more.csv", "name,str,dex,int,health,sanity,luck\nÉlodie,1,1,1,5,5,5\n");
    let games = "khati,died,3,0:09:30\nE\u{301}lodie,won,-,0:14:30\naldis,mad,5,n/a\n";
    scratch.write("log.csv", format!("character,result,floor,duration\n{games}"));
    let command = "ice-lich log.csv --set add_characters=more.csv";
    assert_eq!(observed(&scratch, command, "minutes"), (12.0, 2));
    assert_eq!(observed(&scratch, command, "floor"), (4.0, 2));
    says(
        &scratch.ok(&format!("playtests {command} {QUICKLY}")),
        &[
            "Read log.csv: 3 games, with character, result, floor (3 to 5, in 2 games) and minutes (from `duration`, 9.5 to 14.5, in 2 games).",
        ],
    );
}

#[test]
fn a_workbooks_durations_are_read() {
    let scratch = Scratch::new();
    for name in ["durations.xlsx", "durations.ods"] {
        let path = format!("{}/tests/samples/sheets/{name}", env!("CARGO_MANIFEST_DIR"));
        scratch.write(name, std::fs::read(path).unwrap());
        assert_eq!(observed(&scratch, &format!("ice-lich {name}"), "minutes"), (42.25, 2));
    }
}

#[test]
fn a_column_that_may_hold_something_else_is_not_guessed() {
    let scratch = Scratch::new();
    let refused = |game: &str, log: &str, parts: &[&str]| {
        scratch.write("log.csv", log);
        scratch.refused(&format!("playtests {game} log.csv"), parts);
    };
    refused(
        "ice-lich",
        "character,result,time\nmira,won,19.30\nmira,mad,20.15\n",
        &["row 2, column C", "a time of day"],
    );
    refused("tower-fall", "players,survived\n4,1\n3,0\n4,1\n", &["row 2, column B", "may not be a count"]);
    for log in [
        "game,player,players,survived\n1,A,3,1\n1,B,3,0\n1,C,3,1\n2,A,2,1\n2,B,2,0\n",
        "game #,players,survivors\n1,3,2\n1,3,2\n1,3,2\n2,3,3\n2,3,3\n2,3,3\n",
        "seat,players,survivors\n1,3,1\n2,3,0\n3,3,1\n1,3,1\n2,3,1\n3,3,1\n",
    ] {
        refused("tower-fall", log, &["row 2:", "the next 2 are one game", "Give each game a row"]);
    }
}

#[test]
fn a_column_that_only_looks_doubtful_is_read() {
    let scratch = Scratch::new();
    scratch.write("log.csv", "time,character,result,minutes\n19.30,mira,won,12\n20.15,mira,mad,8\n");
    assert_eq!(observed(&scratch, "ice-lich log.csv", "minutes"), (10.0, 2));
    scratch.write("log.csv", "game,name,players,survivors\n1,Ann,3,1\n2,Bo,3,1\n3,Cy,3,1\n");
    assert_eq!(observed(&scratch, "tower-fall log.csv", "survivors"), (1.0, 3));
}

#[test]
fn the_experts_are_tried_first() {
    let scratch = Scratch::new();
    scratch.write("log.csv", "character,result\nmira,won\n");
    let results = scratch.json("playtests base.toml log.csv");
    let mut strategies = each(&results["rules"], "strategy");
    strategies.dedup();
    assert_eq!(strategies, ["expert", "casual", "beginner", "steady", "novice", "timid"]);
    let games: Vec<_> = rows(&results, "distance", "all").iter().map(|row| &row["games"]).collect();
    assert_eq!([games[0], games[games.len() - 1]], [1000, 5000]);
}
