//! Variants that are played on the same seeds.

use super::*;
use crate::analysis::experiment::{Experiment, Length};
use crate::config::variant::Variant;
use crate::stats::estimate::Estimate;
use crate::testing::{assert_near, figure};

#[test]
fn pairing_takes_most_of_the_variance_out_of_a_difference() {
    let mut ratios = Vec::new();
    for (game, change, (metric, subject), most) in [
        ("ice-lich", "lich_health=7", ("win_rate", ALL), 0.055),
        ("ice-lich", "characters.eriulf.str=3", ("win_rate", "eriulf"), 0.308),
        ("ice-lich", "expansions=doom", ("win_rate", ALL), 0.264),
        ("ice-lich", "cards.study.copies=0", ("win_rate", ALL), 0.11),
        ("ice-lich", "cards.pit.copies=0", ("win_rate", ALL), 0.11),
        ("ice-lich", "cards.throne.copies=0", ("win_rate", ALL), 0.11),
        ("tower-fall", "collapse.base=0.005", ("survivors", "party"), 0.35),
    ] {
        let runs = paired(1, &variant(game, ""), change, Length::Games(30_000));
        let row = runs[1].rows.iter().find(|row| row.key.metric.name == metric && row.key.subject == subject);
        let apart: f64 = runs.iter().map(|run| figure(run, metric, subject).margin().powi(2)).sum();
        ratios.push((change, row.unwrap().diff.unwrap().margin().powi(2) / apart, most));
    }
    println!("{ratios:.3?}");
    assert!(ratios.iter().all(|(_, ratio, most)| ratio <= most), "{ratios:.3?}");
}

#[test]
fn only_identical_rules_differ_by_exactly_0() {
    for (game, same, unseen) in [
        ("ice-lich", "lich_health=6", "strategy.keep_luck=7"),
        ("tower-fall", "floors=10", "abilities.bard.max_difficulty=11"),
    ] {
        let diffs = |change| {
            let run = paired(1, &variant(game, ""), change, Length::Games(300)).remove(1);
            run.rows.iter().map(|row| row.diff.unwrap()).collect::<Vec<_>>()
        };
        assert!(diffs(same).iter().all(|&diff| diff == Estimate::exact(0.0)));
        assert!(diffs(unseen).iter().all(|diff| diff.value == 0.0 && diff.low < 0.0 && diff.high > 0.0));
    }
}

#[test]
fn a_difference_in_all_is_over_the_shared_characters() {
    let (rules, _folder) = one_throw("");
    let change = format!("characters.hero.str=1; {}", character("giant", 9));
    let run = paired(1, &rules, &change, Length::Games(5000)).remove(1);
    assert_near(run.estimate(&WIN_RATE.of(ALL)).unwrap(), (two_dice(8) + 1.0) / 2.0);
    assert_eq!(run.diff(&WIN_RATE.of(ALL)), run.diff(&WIN_RATE.of("hero")));
    assert_eq!(run.diff(&WIN_RATE.of("giant")), None);
}

#[test]
fn results_depend_on_neither_threads_nor_batches() {
    for game in ["ice-lich", "tower-fall"] {
        let rules = variant(game, "");
        let variants: Vec<Variant> =
            (1..=3).map(|floors| changed(&rules, &format!("floors={floors}"))).collect();
        let play = |threads, variants: &[Variant]| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                Runner::new(5, &())
                    .play(Experiment::new(&rules, variants.to_vec(), Length::Games(2501)))
                    .unwrap()
            })
        };
        let (together, alone) = (play(1, &variants), play(3, &variants[2..]));
        assert!(together == play(3, &variants));
        assert!(together[0] == alone[0] && together[3] == alone[1]);
    }
}
