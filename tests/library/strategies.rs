//! Scripts, and strategies written in Rust.

use towerlab::{Error, Simulation, ice_lich, tower_fall};

use crate::rules;

fn assert_same_games(one: &Simulation, other: &Simulation) {
    let [one, other] = [one, other].map(|it| it.clone().games(1500).run().unwrap());
    assert!(one.rows().eq(other.rows()));
}

#[test]
fn a_script_that_restates_steady_plays_the_same_games() {
    for (game, settings) in [
        ("ice-lich", "expansions=doom,stairs,ancient-dead"),
        ("ice-lich", "carry_limit=1"),
        ("tower-fall", "ability_uses=2"),
    ] {
        // The script must override these options.
        let contrary = match game {
            "ice-lich" => "strategy.reroll=false; strategy.margin=9; strategy.shortcuts=false",
            _ => {
                "strategy.challenge=hardest; strategy.stack=shakiest; strategy.steal=richest; strategy.ability_risk=1"
            }
        };
        let script =
            format!("strategy.script='{}/tests/samples/steady-{game}.rhai'", env!("CARGO_MANIFEST_DIR"));
        assert_same_games(&rules(game, settings), &rules(game, &format!("{settings}; {contrary}; {script}")));
    }
}

struct Defaults;

impl ice_lich::Strategy for Defaults {}
impl tower_fall::Strategy for Defaults {}

#[test]
fn a_rust_strategy_plays_as_steady_by_default() {
    let (lich, fall) = (rules("ice-lich", ""), rules("tower-fall", ""));
    assert_same_games(&lich, &lich.clone().ice_lich_strategy(Defaults).unwrap());
    assert_same_games(&fall, &fall.clone().tower_fall_strategy(Defaults).unwrap());
}

fn run_script(game: &str, script: &str, games: u64) -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rhai");
    std::fs::write(&path, script).unwrap();
    rules(game, "").set("strategy", &format!("'{}'", path.display()))?.games(games).run().map(drop)
}

#[test]
fn a_scripts_mistake_names_the_script_the_line_and_the_first_game() {
    let rare = "// Rare.\nfn take_on(s) {\n    if s.floor == 5 && s.health == 1 && s.luck == 0 { throw \"stuck\"; }\n}";
    for (game, script, line) in [
        ("ice-lich", rare, 3),
        ("ice-lich", "\nfn make_room(s) { 7 }", 2),
        ("ice-lich", "\nfn reroll(s) { \"maybe\" }", 2),
        ("ice-lich", "fn reroll(s) {\n    s.helth > 1\n}", 2),
        ("tower-fall", "\n\nfn stack(s) { if s.floor == 9 && s.pool == 1 { 20 } }", 3),
    ] {
        let error = run_script(game, script, 5000).unwrap_err();
        let (said, Error::Strategy { game: first, .. }) = (error.to_string(), error) else {
            panic!("{script}")
        };
        assert!(
            said.contains(&format!("mine.rhai, line {line}")) && said.contains(&format!("game {first}")),
            "{said}"
        );
        assert!(run_script(game, script, first).is_err());
        assert!(first == 1 || run_script(game, script, first - 1).is_ok(), "{said}");
    }
}

#[test]
fn a_script_cannot_run_for_ever_sleep_import_or_print() {
    for body in
        ["loop {}", "reroll(s);", "sleep(1);", "import \"other\" as other;", "print(1);", "timestamp();"]
    {
        let said = run_script("ice-lich", &format!("fn reroll(s) {{ {body} true }}"), 10).expect_err(body);
        assert!(said.to_string().contains("mine.rhai"), "{said}");
    }
}

struct Cheat;

impl ice_lich::Strategy for Cheat {
    fn drink(&self, view: &ice_lich::View) -> Option<usize> {
        Some(view.items().len())
    }
}

impl tower_fall::Strategy for Cheat {
    fn steal(&self, view: &tower_fall::View) -> tower_fall::Steal {
        tower_fall::Steal::Tower(view.seat())
    }
}

#[test]
fn an_illegal_choice_in_rust_is_an_error() {
    let cheats =
        [rules("ice-lich", "").ice_lich_strategy(Cheat), rules("tower-fall", "").tower_fall_seat(2, Cheat)];
    for (cheat, decision) in cheats.into_iter().zip(["`drink`", "`steal`"]) {
        let error = cheat.unwrap().games(100).run().unwrap_err();
        assert!(matches!(error, Error::Strategy { .. }) && error.to_string().contains(decision), "{error}");
    }
}

/// Makes an illegal choice in about one game of a thousand.
struct RareCheat;

impl ice_lich::Strategy for RareCheat {
    fn drink(&self, view: &ice_lich::View) -> Option<usize> {
        (view.random(20_000) == 0).then(|| view.items().len())
    }
}

#[test]
fn a_fault_names_its_first_game_whatever_the_threads() {
    let mut latest = 0;
    for seed in 1..=8 {
        let cheat = rules("ice-lich", "").character("mira").seed(seed).ice_lich_strategy(RareCheat).unwrap();
        let first_fault = |threads, games| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            match pool.install(|| cheat.clone().games(games).run()) {
                Err(Error::Strategy { game, .. }) => Some(game),
                outcome => outcome.map(|_| None).unwrap(),
            }
        };
        let first = first_fault(1, 50_000).unwrap();
        assert_eq!([3, 8].map(|threads| first_fault(threads, 50_000)), [Some(first); 2]);
        assert_eq!(first_fault(3, first), Some(first));
        assert!(first == 1 || first_fault(3, first - 1).is_none());
        latest = latest.max(first);
    }
    assert!(latest > 1024, "some fault lies past the games that one thread claims first");
}

#[test]
fn a_caller_learns_what_the_expert_does_not_heed() {
    let notes =
        |settings| rules("ice-lich", settings).character("mira").games(1).run().unwrap().notes().join(" ");
    assert_eq!(notes("floors=0; strategy=expert"), "");
    assert!(notes("floors=0; strategy=expert; strategy.margin=2").contains("`strategy.margin`"));
}
