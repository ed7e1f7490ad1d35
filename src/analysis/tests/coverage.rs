//! 95% intervals cover exact answers 95 times in 100.

use super::*;
use crate::analysis::experiment::Length;
use crate::analysis::value::{compare_values, select};
use crate::stats::estimate::Estimate;
use crate::testing::{assert_coverage, covers};

const SEEDS: u64 = 500;

#[test]
fn rates_means_over_characters_and_differences_are_covered() {
    // Both characters throw the same dice, so `all` is far from a mean of independent games.
    let (rules, _folder) = one_throw(&character("twin", 1));
    let runs: Vec<_> =
        (0..SEEDS).map(|seed| paired(seed, &rules, "characters.hero.str=2", Length::Games(500))).collect();
    let (hero, all, gain) = (WIN_RATE.of("hero"), WIN_RATE.of(ALL), two_dice(7) - two_dice(9));
    let check = |what, exact, read: &dyn Fn(&[Run]) -> Option<Estimate>| {
        assert_coverage(what, 0.95..=0.95, runs.iter().map(|runs| covers(read(runs).unwrap(), exact)));
    };
    check("a rate", two_dice(9), &|runs| runs[0].estimate(&hero));
    check("all", (two_dice(9) + two_dice(8)) / 2.0, &|runs| runs[0].estimate(&all));
    check("a difference", gain, &|runs| runs[1].diff(&hero));
    check("a difference in all", gain / 2.0, &|runs| runs[1].diff(&all));
}

#[test]
fn rates_near_0_and_1_are_covered() {
    let twin = character("twin", 0);
    // Two double sixes running, then three; and two double ones running, then three.
    for (what, settings, change, exact, after) in [
        ("near 0", "cards.lich-0.target=12; lich_health=2", "lich_health=3", 1.0 / 1296.0, 1.0 / 46656.0),
        (
            "near 1",
            "cards.lich-0.target=3; cards.lich-0.penalty=health -3",
            "cards.lich-0.penalty=health -2",
            1.0 - 1.0 / 1296.0,
            1.0 - 1.0 / 46656.0,
        ),
    ] {
        let (rules, _folder) = one_throw(&format!("{twin}; {settings}"));
        let runs: Vec<_> =
            (0..SEEDS / 2).map(|seed| paired(seed, &rules, change, Length::Games(2000))).collect();
        for key in [WIN_RATE.of("hero"), WIN_RATE.of(ALL)] {
            // With a few events, coverage moves in steps: by the binomial law, Wilson's is 0.93 here.
            assert_coverage(
                what,
                0.93..=0.93,
                runs.iter().map(|it| covers(it[0].estimate(&key).unwrap(), exact)),
            );
            let diffs = runs.iter().map(|it| covers(it[1].diff(&key).unwrap(), after - exact));
            assert_coverage(&format!("a difference {what}"), 0.95..=1.0, diffs);
        }
    }
}

#[test]
fn stopping_at_a_precision_keeps_the_coverage() {
    let ((rules, _folder), key) = (one_throw(""), WIN_RATE.of(ALL));
    let stopped = |seed| {
        let diff =
            paired(seed, &rules, "characters.hero.str=1", Length::Precision(0.015))[1].diff(&key).unwrap();
        assert!((0.009..=0.015).contains(&diff.margin()), "{diff:?}");
        covers(diff, two_dice(8) - two_dice(9))
    };
    assert_coverage("after stopping", 0.95..=0.95, (0..SEEDS).map(stopped));
}

#[test]
fn differences_between_values_are_covered() {
    let (rules, _folder) = one_throw("");
    let variants =
        select(&[rules.clone(), changed(&rules, "characters.hero.str=2")], &["str".to_owned()]).unwrap();
    // A point of STR is worth the chance of an 8 to the one, and of a 6 to the other: the same.
    let covered = |seed| {
        let runs = compare_values(&Runner::new(seed, &()), &variants, Some(Length::Games(500))).unwrap();
        covers(runs[1].rows[0].diff.unwrap(), 0.0)
    };
    assert_coverage("a difference of values", 0.95..=0.95, (0..SEEDS / 2).map(covered));
}
