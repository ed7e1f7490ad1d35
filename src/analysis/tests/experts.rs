//! Every side of a comparison has the same experts, and intervals cover the luck of their training.

use rayon::ThreadPoolBuilder;

use crate::analysis::experiment::{Experiment, Length, WELL_ENOUGH};
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::config::variant::Variant;
use crate::engine::batch::{BetweenExperts, Sample};
use crate::engine::learner::experts::EXPERTS;
use crate::engine::streams::Streams;
use crate::stats::estimate::Estimate;
use crate::stats::interval::Z;
use crate::testing::{assert_coverage, assert_near, changed, covers, variant};

const BRIEFLY: &str = "strategy=expert; strategy.practice=0.01";
const SMALL_TOWER: &str = "floors=2; lich_health=2; carry_limit=1";

fn experts(game: &str, settings: &str) -> Variant {
    variant(game, &format!("{BRIEFLY}; {settings}"))
}

fn compare(seed: u64, baseline: &Variant, changes: &[&str], length: Length) -> Vec<Run> {
    let variants = changes.iter().map(|change| changed(baseline, change)).collect();
    Runner::new(seed, &()).play(Experiment::new(baseline, variants, length)).unwrap()
}

#[test]
fn a_change_that_does_nothing_shows_nothing() {
    let cases = [
        ("tower-fall", "collapse.base=0.01", "collapse.base=0.0100001", "floor-start", "revive 1"),
        ("ice-lich", SMALL_TOWER, "seconds.card=9", "card", "luck +1"),
    ];
    for (game, rules, idle_key, moment, effect) in cases {
        let idle_rule = format!("rules.idle.when={moment}; rules.idle.if=floor > 50; rules.idle.do={effect}");
        let changes = [idle_key, "strategy.practice=0.002", &idle_rule];
        let runs = compare(1, &experts(game, rules), &changes, Length::Games(2_000));
        for run in &runs[1..] {
            assert_near(run.headline_diff().unwrap(), 0.0);
        }
        assert_eq!(runs[2].headline(), runs[0].headline(), "every side practises as long as the others");
    }
}

#[test]
fn practice_and_play_are_alike_on_any_number_of_threads() {
    for (game, rules, change) in [
        ("tower-fall", "players=2; floors=3", "dice=2d6"),
        ("ice-lich", SMALL_TOWER, "rules.rest.when=floor-end; rules.rest.do=health +1"),
    ] {
        let play = |threads| {
            crate::analysis::experts::forget_practice();
            let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                compare(3, &experts(game, rules), &[change, "strategy.mistakes=0.1"], Length::Games(700))
            })
        };
        assert_eq!(play(1), play(3));
    }
}

#[test]
fn each_dose_of_mistakes_costs_wins() {
    for (game, rules, games) in [("tower-fall", "players=3", 4_000), ("ice-lich", "floors=3", 3_000)] {
        let (baseline, runner) = (variant(game, &format!("{rules}; strategy=casual")), Runner::new(1, &()));
        let others = ["strategy=expert", "strategy=beginner"].map(|it| changed(&baseline, it));
        let runs = runner.play(Experiment::new(&baseline, others.into(), Length::Games(games))).unwrap();
        let [expert, beginner] = [1, 2].map(|place| runs[place].headline_diff().unwrap());
        assert!(expert.low > 0.0 && beginner.high < 0.0, "{game}: {expert:?} {beginner:?}");
    }
}

#[test]
fn experts_play_until_the_headline_is_known_and_fixed_strategies_as_long_as_ever() {
    let play = |strategy: &str| {
        let rules =
            variant("ice-lich", &format!("{SMALL_TOWER}; strategy={strategy}")).only_character("mira");
        compare(1, &rules.unwrap(), &[], Length::GENEROUS).remove(0)
    };
    let (expert, steady) = (play("expert"), play("steady"));
    assert!(expert.headline().unwrap().margin() <= WELL_ENOUGH && expert.games() < 100_000);
    assert_eq!(steady.games(), 1_000_000);
}

#[test]
fn experts_who_disagree_widen_an_interval() {
    // So brief a practice leaves each expert to take or leave this rule by its own luck.
    let rule =
        "rules.bet.when=floor-start; rules.bet.do=lose 4; rules.bet.limit=1 per game; rules.bet.optional=yes";
    let rules = variant("tower-fall", &format!("strategy=expert; strategy.practice=0.001; floors=3; {rule}"));
    let run = compare(1, &rules, &[], Length::Games(4_096)).remove(0);
    let uses =
        run.rows.iter().find(|row| row.key.metric.name == "rule_use").and_then(|row| row.estimate).unwrap();
    // It is taken at most four times in a game, so the dice alone could explain no more than this.
    let by_dice = Z * (4.0 * uses.value / 4_096.0).sqrt();
    assert!(uses.margin() > 2.0 * by_dice, "{uses:?}");
}

#[test]
fn fresh_experts_fall_inside_an_interval_at_least_nine_times_in_ten() {
    let mut random = Streams::new(1, 1).open(0);
    let mut figure = |luck: f64| {
        // A sum of twelve uniform numbers is close to normal. Each expert's dice have a spread of 1.
        let mut normal = || (0..12).map(|_| f64::from(random.fraction()) - 0.5).sum::<f64>();
        let (each, count) = ([0; EXPERTS].map(|_| normal() + luck * normal()), EXPERTS as f64);
        let value = each.iter().sum::<f64>() / count;
        let variance = each.iter().map(|it| (it - value).powi(2)).sum::<f64>() / (count * (count - 1.0));
        let between_experts = Some(BetweenExperts { variance, overlap: 1.0 });
        let sample = Sample { value, variance: 1.0 / count, trials: 1.0, games: 1, between_experts };
        sample.with_training(Estimate::around(value, Z * sample.variance.sqrt()))
    };
    for luck in [0.0, 0.5, 1.0, 3.0, 30.0] {
        let trials = Vec::from_iter((0..3000).map(|_| covers(figure(luck), figure(luck).value)));
        assert_coverage("fresh experts", 0.9..=0.95, trials.into_iter());
    }
}

#[test]
fn among_many_variants_the_one_that_needs_practice_gets_it() {
    let baseline = experts("tower-fall", "floors=2");
    let mut variants: Vec<Variant> =
        (3..=20).map(|floors| changed(&baseline, &format!("floors={floors}"))).collect();
    variants.insert(0, changed(&baseline, "players=5"));
    variants.insert(0, baseline);
    let practised = crate::analysis::experts::practised(variants.iter().collect());
    let players = practised.iter().map(|it| it.settings.values.int::<u8>("players"));
    assert_eq!(players.collect::<Vec<_>>(), [4, 5]);
}
