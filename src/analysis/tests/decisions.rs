//! Tuning and sensitivity, where the right answer is known.

use super::*;
use crate::CATALOG;
use crate::analysis::compare::judge;
use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::plausible::{self, PlausibleRuns, VerdictSupport, uncertain_values};
use crate::analysis::results::Ends;
use crate::analysis::tune::{TuneRequest, Tuning, read_targets, tune};
use crate::config::across::Condition;
use crate::config::vary;
use crate::engine::game::Group;
use crate::schema::keys::Uncertainty;
use crate::schema::value::Value;
use crate::stats::verdict::Verdict;

fn tuned(goal: &str) -> Tuning {
    let (rules, _folder) = one_throw("");
    let axes = ["characters.hero.str=0..3", "characters.hero.luck=0..2"].map(String::from);
    let conditions = vec![Condition::default()];
    let targets = read_targets(&[goal.to_owned()], &rules, &conditions).unwrap();
    let axes = vary::read_all(&rules, &axes).unwrap();
    let request = TuneRequest { variant: rules, axes, conditions, targets, length: Length::Games(20_000) };
    tune(&Runner::new(1, &()), &request).unwrap()
}

#[test]
fn tune_finds_the_smallest_change() {
    // In two steps: STR 2 wins 58.3%, STR 1 with a re-roll 66.0%, and two re-rolls 62.3%. One wins under 48%.
    let best = tuned("win_rate=64%..69%").proposals.remove(0);
    assert!(best.met && best.steps == 2 && best.changes.len() == 2);
    assert!(best.changes.iter().all(|change| change.value == Value::Int(1)));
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
        uncertain_values(&[variant("ice-lich", settings)])
            .iter()
            .any(|it| it.key == "characters.khati.health")
    };
    assert!(doubted("") && !doubted("characters.khati.health=4"));
    let variants = [variant("ice-lich", ""), variant("ice-lich", "characters.khati.health=2")];
    for version in plausible::versions(&variants, &uncertain_values(&variants), 20, 1) {
        let variant = version.of(&variants[1]).unwrap();
        assert_eq!(vary::find(&variant, "characters.khati.health").unwrap().setting.value, Value::Int(2));
    }
}

#[test]
fn the_ranking_of_characters_is_fragile_and_a_tougher_lich_robustly_harder() {
    let (runner, length) = (Runner::new(1, &()), Length::Games(1500));
    let variants = [variant("ice-lich", ""), variant("ice-lich", "lich_health=8")];
    let experiment = Experiment::new(&variants[0], variants[1..].to_vec(), length).brief();
    let runs =
        PlausibleRuns::play(&runner, &experiment, runner.play(experiment.clone()).unwrap(), 40).unwrap();
    let VerdictSupport { verdict, soundness } =
        runs.verdict(&judge(&[&runs.nominal], 0.02)[0], 0.02).unwrap();
    let holds = soundness.holds;
    assert!(verdict == Verdict::Harder && holds.is_robust(), "{holds:?}");
    let Ends { best, worst } = runs.ends_hold(Group::Characters).unwrap();
    assert!(!best.holds.is_robust() && !worst.holds.is_robust());
}

#[test]
fn readings_are_never_drawn_with_the_unknown_numbers() {
    for info in CATALOG.infos() {
        let variants = [variant(info.id, "")];
        let uncertain = uncertain_values(&variants);
        for key in info.keys.iter().filter(|key| matches!(key.uncertainty, Uncertainty::AnyChoice)) {
            assert!(
                uncertain
                    .iter()
                    .any(|it| it.key == key.name && it.reading.is_some() && it.alternatives.len() == 1),
                "{}",
                key.name
            );
        }
        for number in uncertain.iter().filter(|it| it.reading.is_none()) {
            assert!(
                info.outline.unknowns.iter().any(|it| number.key.starts_with(it.prefix)),
                "{}",
                number.key
            );
        }
        let versions = plausible::versions(&variants, &uncertain, 10, 1);
        let drawn: Vec<_> = versions.iter().flat_map(|version| &version.changes).collect();
        assert!(
            drawn.len() > 10
                && drawn.iter().all(|change| info.outline.readings.iter().all(|it| it.key != change.key))
        );
    }
}

#[test]
fn a_version_with_no_legal_draw_is_left_out() {
    let variants = [variant("ice-lich", "")];
    let mut uncertain = uncertain_values(&variants);
    uncertain.retain(|it| it.key.starts_with("characters."));
    for value in &mut uncertain {
        value.alternatives = vec![Value::Int(99)];
    }
    assert!(plausible::versions(&variants, &uncertain, 5, 1).is_empty());
}
