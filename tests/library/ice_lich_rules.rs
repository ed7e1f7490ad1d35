//! Own rules in Ice Lich: figures from an independent implementation, rules that restate keys, and strategies.

use std::collections::HashMap;

use towerlab::ice_lich::{Strategy, View};
use towerlab::{OfferedRule, Outcome, Simulation};

use crate::{assert_agrees, rules};

fn house_rule(file: &str) -> Simulation {
    crate::steady(&format!("{}/rules/ice-lich/{file}", env!("CARGO_MANIFEST_DIR")))
}

#[derive(serde::Deserialize)]
struct Answer {
    file: String,
    metric: String,
    subject: String,
    detail: Option<String>,
    value: f64,
    standard_error: f64,
}

#[test]
fn every_known_answer_for_a_house_rule_is_matched() {
    let mut table = csv::Reader::from_reader(include_str!("../samples/ice-lich-house-rules.csv").as_bytes());
    let mut outcomes = HashMap::new();
    for answer in table.deserialize::<Answer>().map(Result::unwrap) {
        let outcome = outcomes
            .entry(answer.file)
            .or_insert_with_key(|file| house_rule(file).games(200_000).run().unwrap());
        let wanted = (&*answer.metric, &*answer.subject, answer.detail.as_deref());
        let row = outcome.rows().find(|row| (row.metric, row.subject, row.detail) == wanted).unwrap();
        assert_agrees(row, answer.value, answer.standard_error);
    }
    assert_eq!(outcomes.len(), 8);
}

fn played(simulation: Simulation) -> Outcome {
    simulation.games(2000).run().unwrap()
}

#[track_caller]
fn assert_same_games(one: Simulation, other: Simulation) {
    let (one, other) = (played(one), played(other));
    let of_the_game = |row: &towerlab::Row| !matches!(row.metric, "rule_use" | "counter");
    assert!(one.rows().filter(of_the_game).eq(other.rows().filter(of_the_game)));
}

#[test]
fn a_rule_that_restates_a_key_plays_the_same_games() {
    for (keys, rule) in [
        ("lich_health=8", "rules.r.when=fight-start; rules.r.do=lich +2"),
        ("target=10", "rules.r.when=card; rules.r.do=target +1"),
        ("target=8", "rules.r.when=throw; rules.r.do=margin +1"),
        ("characters.mira.str=3", "rules.r.when=game-start; rules.r.owner=mira; rules.r.do=str +2"),
        ("cards.golem.target=11", "rules.r.when=card; rules.r.owner=golem; rules.r.do=target = 11"),
        ("", "counters.c=0; rules.r.when=throw; rules.r.if=d6 > 3; rules.r.do=c +d4"),
    ] {
        assert_same_games(rules("ice-lich", keys), rules("ice-lich", rule));
    }
}

#[test]
fn a_list_of_names_means_any_of_them() {
    let athlete = |condition| {
        rules("ice-lich", &format!("rules.r.when=card; rules.r.do=bonus +2; rules.r.if={condition}"))
    };
    assert_same_games(athlete("roll == str or dex"), athlete("roll == str or roll == dex"));
    assert_same_games(athlete("roll != int or none"), athlete("roll == str or roll == dex"));
}

/// Uses Nudge as its `use_if` would, but from what the view shows.
struct Nudger;

impl Strategy for Nudger {
    fn use_rule(&self, view: &View, rule: OfferedRule) -> bool {
        rule.id() == "nudge" && view.margin() == Some(-1) && (view.in_fight() || view.meters().luck > 2)
    }
}

#[test]
fn scripts_and_rust_strategies_decide_on_optional_rules() {
    let never_advised = house_rule("nudge.toml").set("rules.nudge.use_if", "luck < 0").unwrap();
    assert_same_games(never_advised.clone(), rules("ice-lich", ""));
    assert_same_games(never_advised.clone().ice_lich_strategy(Nudger).unwrap(), house_rule("nudge.toml"));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("nudger.rhai");
    let script = r#"fn use_rule(s) { s.rule == "nudge" && !s.advised && s.margin == -1 && (s.in_fight || s.luck > 2) }"#;
    std::fs::write(&path, script).unwrap();
    let scripted = never_advised.set("strategy", &format!("'{}'", path.display())).unwrap();
    assert_same_games(scripted, house_rule("nudge.toml"));
}

#[test]
fn each_of_ten_more_ideas_fires_and_moves_the_game_its_way() {
    let path = format!("{}/tests/samples/ice-lich-ten-ideas.toml", env!("CARGO_MANIFEST_DIR"));
    let without = crate::steady(&path).character("mira").games(20_000);
    for (id, helps) in [
        ("phylactery", false),
        ("noisy-shortcuts", false),
        ("scholar", true),
        ("cowardice", false),
        ("second-try", true),
        ("heavy-pack", false),
        ("secret-stair", true),
        ("stealth", true),
        ("gatekeeper", false),
        ("banishing-book", true),
    ] {
        let with = without.clone().set(&format!("rules.{id}.enabled"), "true").unwrap();
        let outcome = with.run_against(&without).unwrap();
        let change = outcome.get("win_rate", "mira").unwrap().diff.unwrap();
        assert!(if helps { change.low > 0.0 } else { change.high < 0.0 }, "{id}: {change:?}");
    }
}
