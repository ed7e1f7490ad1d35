use super::{played, variant};
use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::runner::Runner;
use crate::analysis::value::{compare_values, select};
use crate::engine::metric::ALL;
use crate::engine::own_rules::metrics::{COUNTER, RULE_USE, RULE_VALUE};
use crate::testing::{Notes, assert_near, simulate};

#[test]
fn columns_decide_when_a_rule_fires() {
    let cases = [
        ("owner=bo jo", [0, 3]),
        ("limit=2 per game", [2, 2]),
        ("limit=once a round", [3, 3]),
        ("if=round > 1; limit=1 per game", [1, 1]),
        ("if=first; else=coins +2", [3, 6]),
        ("optional=yes; use_if=round == 3; limit=1 per game", [1, 1]),
        ("do=coins +1 or coins +3, drop 1", [3, 6]),
        ("enabled=no", [0, 0]),
        ("do=coins +5, coins +coins, drop n; n=1; limit=1 per game", [9, 9]),
    ];
    for (columns, coins) in cases {
        assert_eq!(played(&format!("when=turn; do=coins +1; {columns}")).coins, coins, "{columns}");
    }
}

#[test]
fn counters_are_bounded_and_change_for_all_at_a_moment_of_the_table() {
    let table = played("counters.a=90; counters.b=0; when=round-start; do=a +5, b = d100");
    assert_eq!([table.state.counter(0, 0), table.state.counter(1, 0)], [100, 100]);
    assert_eq!(table.state.counter(0, 1), table.state.counter(1, 1));
}

#[test]
fn a_rules_dice_do_not_move_with_other_rules() {
    let gamble = "when=turn; do=coins +d100";
    let other = "counters.a=0; rules.other.when=turn; rules.other.do=a = d6";
    assert_eq!(played(gamble).coins, played(&format!("{other}; {gamble}")).coins);
}

#[test]
fn firings_counters_and_values_match_exact_figures() {
    let variant = variant("counters.debt=0; when=turn; if=d6 == 6 and d2 == 1; do=coins +1, debt -d4");
    let run = simulate(&variant, 50_000);
    assert_near(run.estimate(&RULE_USE.of(ALL).detail("it")).unwrap(), 0.5);
    let debt = run.estimate(&COUNTER.of(ALL).detail("debt")).unwrap();
    assert_near(debt, -1.25);
    let variance: f64 = 6.0 * (7.5 / 12.0 - (2.5f64 / 12.0).powi(2));
    assert!((debt.margin() / (1.96 * (variance / 50_000.0).sqrt()) - 1.0).abs() < 0.05);

    let selections = select(&[variant], &[]).unwrap();
    let values = compare_values(&Runner::new(1, &()), &selections, Some(Length::Games(50_000))).unwrap();
    assert_near(
        values[0].estimate(&RULE_VALUE.of(ALL).detail("it")).unwrap(),
        1.0 - (11.0f64 / 12.0).powi(3),
    );
}

#[test]
fn a_rule_that_never_fires_gets_one_note() {
    let rules = "when=turn; do=coins +1; rules.late.when=turn; rules.late.if=round > 3; rules.late.do=drop 1";
    let (variant, notes) = (variant(rules), Notes::default());
    Runner::new(1, &notes)
        .play(Experiment::new(&variant, vec![variant.clone()], Length::Games(100)))
        .unwrap();
    assert!(
        matches!(&notes.0.lock().unwrap()[..], [note] if note.contains("`late` never fired in 100 games"))
    );
}
