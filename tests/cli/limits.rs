//! Past each limit the command exits with 2, and names the limit.

use crate::desk::Desk;

#[test]
fn counts_on_the_command_line_are_limited() {
    let desk = Desk::new();
    for (line, limit) in [
        ("simulate ice-lich -n 2e10", "10,000,000,000"),
        ("sweep ice-lich --vary lich_health=1..30 -n 1e10", "10^12"),
        ("report -n 1e10", "10^12"),
        ("simulate ice-lich --precision 0.009%", "0.01%"),
        ("simulate ice-lich --threads 1025", "1,024"),
        ("sweep ice-lich --vary lich_health --vary target --vary carry_limit", "2,000"),
        ("sweep tower-fall --vary collapse.base=0..1:1e-12", "2,000"),
    ] {
        desk.refused(line, &["limit", limit]);
    }
}

#[test]
fn files_are_limited_in_size() {
    let desk = Desk::new();
    for (name, size) in [("big.toml", 1 << 20), ("big.rhai", 1 << 20), ("big.csv", 64 << 20)] {
        std::fs::File::create(desk.path(name)).unwrap().set_len(size + 1).unwrap();
    }
    desk.refused("rules big.toml", &["big.toml", "1 MiB"]);
    desk.refused("rules ice-lich --strategy big.rhai", &["big.rhai", "1 MiB"]);
    desk.refused("rules ice-lich --set cards_file=big.csv", &["big.csv", "64 MiB"]);
    desk.refused("calibrate big.csv", &["big.csv", "64 MiB"]);
}

#[test]
fn extends_may_go_sixteen_deep_but_not_round() {
    let desk = Desk::new();
    desk.write("1.toml", "extends = 'ice-lich'\nfloors = 1");
    (2..=17)
        .for_each(|depth| desk.write(&format!("{depth}.toml"), format!("extends = '{}.toml'", depth - 1)));
    assert_eq!(desk.setting("16.toml", "floors").0, 1);
    desk.refused("rules 17.toml", &["limit of 16"]);
    desk.write("a.toml", "extends = 'b.toml'");
    desk.write("b.toml", "extends = './a.toml'");
    desk.refused("rules a.toml", &["b.toml, line 1", "circle"]);
    desk.refused("rules ice-lich --strategy a.toml", &["circle"]);
}

#[test]
fn tables_are_limited() {
    let desk = Desk::new();
    let table = |header: &str, count: usize, row: fn(usize) -> String| {
        desk.write("t.csv", format!("{header}\n{}", (0..count).map(row).collect::<Vec<_>>().join("\n")));
    };
    let (stats, character) = ("name,str,dex,int,health,sanity,luck", |at| format!("c{at},1,1,1,3,3,3"));
    table(stats, 64, character);
    desk.ok("simulate ice-lich --set characters_file=t.csv -n 1");
    table(stats, 65, character);
    desk.refused("rules ice-lich --set characters_file=t.csv", &["limit", "64"]);
    table("name,deck,set", 16, |at| format!("c{at},room,s{at}"));
    desk.refused("rules ice-lich --set add_cards=t.csv", &["limit is 16"]);
    table("name,deck", 2000, |at| format!("c{at},room"));
    desk.refused("rules ice-lich --set add_cards=t.csv", &["limit of 2,000 cards"]);
    table("name,deck", 1, |_| format!("{},room", "x".repeat(201)));
    desk.refused("rules ice-lich --set add_cards=t.csv", &["row 2", "limit is 200"]);
}
