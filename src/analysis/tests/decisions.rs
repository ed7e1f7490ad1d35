//! Tuning and sensitivity, where the right answer is known.

use super::*;
use crate::analysis::plausible::{self, uncertain_values};
use crate::analysis::sensitivity::PlausibleRuns;
use crate::analysis::tune::{Tuning, tune};
use crate::config::{goal, vary};
use crate::engine::game::Group;
use crate::schema::value::Value;
use crate::stats::verdict::Verdict;

fn tuned(goal: &str) -> Tuning {
    let (rules, _folder) = one_throw("");
    let axes = ["characters.hero.str=0..3", "characters.hero.luck=0..2"].map(String::from);
    let goals = goal::read(goal, &*rules.check().unwrap().rules).unwrap();
    let axes = vary::read_all(&rules, &axes).unwrap();
    tune(&Runner::new(1, &()), &rules, &axes, &goals, Length::Games(20_000)).unwrap()
}

#[test]
fn tune_finds_the_smallest_change() {
    // In two steps: STR 2 wins 58.3%, STR 1 with a re-roll 66.0%, and two re-rolls 62.3%. One wins under 48%.
    let best = tuned("win_rate=64%..69%").proposals.remove(0);
    assert!(best.met && best.steps == 2 && best.changes.len() == 2);
    assert!(best.changes.iter().all(|(_, value)| *value == Value::Int(1)));
    let none = tuned("win_rate=25%..31%").proposals.remove(0);
    assert!(none.met && none.changes.is_empty());
}

#[test]
fn tune_reports_an_impossible_goal_with_the_nearest() {
    // STR 3 with two re-rolls wins 97.9%.
    let proposals = tuned("win_rate=99%..100%").proposals;
    assert!(proposals.iter().all(|proposal| !proposal.met));
    assert_eq!(proposals[0].steps, 5);
}

#[test]
fn values_that_the_user_has_set_stay_put() {
    let doubted = |settings| {
        uncertain_values(&[draft("ice-lich", settings)])
            .unwrap()
            .iter()
            .any(|it| it.key == "characters.khati.health")
    };
    assert!(doubted("") && !doubted("characters.khati.health=4"));
    let drafts = [draft("ice-lich", ""), draft("ice-lich", "characters.khati.health=2")];
    for version in plausible::versions(&drafts, &uncertain_values(&drafts).unwrap(), 20, 1) {
        let settings = version.of(&drafts[1]).unwrap().check().unwrap().settings;
        assert_eq!(vary::find(&settings, "characters.khati.health").unwrap().0.value, Value::Int(2));
    }
}

#[test]
fn the_ranking_of_characters_is_fragile_and_a_tougher_lich_robustly_harder() {
    let (runner, length) = (Runner::new(1, &()), Length::Games(1500));
    let drafts = [draft("ice-lich", ""), draft("ice-lich", "lich_health=7")];
    let experiment = Experiment::new(&drafts[0], drafts[1..].to_vec(), length).brief();
    let versions = plausible::versions(&drafts, &uncertain_values(&drafts).unwrap(), 40, 1);
    let versions = plausible::play(&runner, &versions, &experiment, length).unwrap();
    let trial = PlausibleRuns { versions, nominal: runner.play(experiment).unwrap() };
    let (verdict, support) = trial.verdict(1, 0.02).unwrap();
    assert!(verdict == Verdict::Harder && support.is_robust(), "{support:?}");
    assert!(trial.ends_hold(Group::Characters).unwrap().iter().all(|(_, support)| !support.is_robust()));
}
