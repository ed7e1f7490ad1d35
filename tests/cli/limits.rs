//! Past each limit the command exits with 2, and names the limit.

use crate::scratch::Scratch;

#[test]
fn counts_on_the_command_line_are_limited() {
    let scratch = Scratch::new();
    for (line, limit) in [
        ("simulate ice-lich -n 2e10", "10,000,000,000"),
        ("sweep ice-lich --vary lich_health=1..30 -n 1e10", "1,000,000,000,000"),
        ("report -n 1e10", "1,000,000,000,000"),
        ("simulate ice-lich --precision 0.009%", "0.01%"),
        ("simulate ice-lich --threads 1025", "1,024"),
        ("sweep ice-lich --vary lich_health --vary target --vary carry_limit", "2,000"),
        ("sweep tower-fall --vary collapse.base=0..1:1e-12", "2,000"),
    ] {
        scratch.refused(line, &["limit", limit]);
    }
}

#[test]
fn files_are_limited_in_size() {
    let scratch = Scratch::new();
    for (name, size) in [("big.toml", 1 << 20), ("big.rhai", 1 << 20), ("big.csv", 64 << 20)] {
        std::fs::File::create(scratch.path(name)).unwrap().set_len(size + 1).unwrap();
    }
    scratch.refused("rules big.toml", &["big.toml", "1 MiB"]);
    scratch.refused("rules ice-lich --strategy big.rhai", &["big.rhai", "1 MiB"]);
    scratch.refused("rules ice-lich --set cards_file=big.csv", &["big.csv", "64 MiB"]);
    scratch.refused("calibrate big.csv", &["big.csv", "64 MiB"]);
}

#[test]
fn extends_may_go_sixteen_deep_but_not_round() {
    let scratch = Scratch::new();
    scratch.write("1.toml", "extends = 'ice-lich'\nfloors = 1");
    (2..=17)
        .for_each(|depth| scratch.write(&format!("{depth}.toml"), format!("extends = '{}.toml'", depth - 1)));
    assert_eq!(scratch.setting("16.toml", "floors").0, 1);
    scratch.refused("rules 17.toml", &["limit of 16"]);
    scratch.write("a.toml", "extends = 'b.toml'");
    scratch.write("b.toml", "extends = './a.toml'");
    scratch.refused("rules a.toml", &["b.toml, line 1", "circle"]);
    scratch.refused("rules ice-lich --strategy a.toml", &["circle"]);
}

#[test]
fn tables_are_limited() {
    let scratch = Scratch::new();
    let table = |header: &str, count: usize, row: fn(usize) -> String| {
        scratch.write("t.csv", format!("{header}\n{}", (0..count).map(row).collect::<Vec<_>>().join("\n")));
    };
    let (stats, character) = ("name,str,dex,int,health,sanity,luck", |at| format!("c{at},1,1,1,3,3,3"));
    table(stats, 64, character);
    scratch.ok("simulate ice-lich --set characters_file=t.csv -n 1");
    table(stats, 65, character);
    scratch.refused("rules ice-lich --set characters_file=t.csv", &["limit", "64"]);
    table("name,deck,set", 16, |at| format!("c{at},room,s{at}"));
    scratch.refused("rules ice-lich --set add_cards=t.csv", &["limit is 16"]);
    table("name,deck", 2000, |at| format!("c{at},room"));
    scratch.refused("rules ice-lich --set add_cards=t.csv", &["limit of 2,000 cards"]);
    table("name,deck", 1, |_| format!("{},room", "x".repeat(201)));
    scratch.refused("rules ice-lich --set add_cards=t.csv", &["row 2", "limit is 200"]);
}
