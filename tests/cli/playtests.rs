//! `towerlab playtests`. Every log here is made up.

use crate::scratch::{Scratch, assert_unique, each, rows, says};

const QUICKLY: &str = "--try steady -n 500";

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
    let results = scratch.json("playtests ice-lich log.csv --try novice -n 500 --out page");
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
        ("ice-lich", solo, "mira,mad,,,1:15", ["column E", "number of minutes"]),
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
