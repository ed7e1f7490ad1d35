use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::runner::Runner;
use crate::analysis::value::{ValuePlan, select};
use crate::config::variant::Variant;
use crate::engine::metric::WIN_RATE;
use crate::engine::own_rules::metrics::{RULE_USE, RULE_VALUE};
use crate::engine::own_rules::random::random_rules;
use crate::engine::scores::BLOCK;
use crate::games::tower_fall::own_rules::owners;
use crate::games::tower_fall::rules::Rules;
use crate::games::tower_fall::tally::PARTY;
use crate::stats::interval::Z;
use crate::testing::{assert_near, changed, figure, simulate, variant};

/// Seat 2 attempts the one challenge of the one floor.
const ONE_TURN: &str = "players=2; floors=1; challenges=actors; difficulties=[1]; dice=1d6; ability_uses=0";

fn experts(settings: &str, practice: f64) -> Variant {
    variant("tower-fall", &format!("{settings}; strategy=expert; strategy.practice={practice}"))
}

fn optional_rule(id: &str, effect: &str, use_if: bool) -> String {
    let cells = [
        "when=floor-start".to_owned(),
        format!("do={effect}"),
        format!("use_if={use_if}"),
        "optional=yes".to_owned(),
    ];
    cells.map(|cell| format!("rules.{id}.{cell}")).join("; ")
}

#[test]
fn it_finds_the_best_order_of_stacking() {
    // Only the second die can fall. `steady` begins with the d4, the steadier beneath, and so has odds of 50.
    // The other way round they are 1.2 x 1.5.
    let odds = "collapse.base=1; collapse.beneath.d4=1; collapse.placing.d6=50";
    let rules = format!("{ONE_TURN}; dice=1d4,1d6; difficulties=[2]; {odds}");
    assert_near(figure(&simulate(&variant("tower-fall", &rules), 20_000), "win_rate", "seat-2"), 1.0 / 51.0);
    assert_near(figure(&simulate(&experts(&rules, 0.1), 20_000), "win_rate", "seat-2"), 1.0 / 2.8);
}

#[test]
fn it_nears_the_exact_best_response_and_does_not_pass_it() {
    // From tests/samples/best-play.csv, where `steady` wins 10%.
    const BEST: f64 = 0.985473;
    let rules = "players=4; dice=3d6; classes=bard,berserker,rogue,paladin";
    let table =
        variant("tower-fall", &format!("{rules}; strategy.seat-1=expert; strategy.seat-1.practice=0.05"));
    let rate = figure(&simulate(&table, 5_000), "win_rate", "seat-1");
    assert!(rate.value > BEST - 0.08 && rate.value < BEST + 4.5 * rate.margin() / Z, "{rate:?}");
}

#[test]
fn it_takes_a_rule_that_helps_and_leaves_one_that_hurts_whatever_use_if_says() {
    let toll = "rules.toll.when=floor-start; rules.toll.do=lose 1";
    let rules = [optional_rule("gift", "gain 1", false), optional_rule("trap", "lose 9", true)].join("; ");
    let run = simulate(&experts(&format!("{ONE_TURN}; {rules}; {toll}"), 0.02), 1_000);
    let firings = |rule| run.value_or_zero(&RULE_USE.of(PARTY).detail(rule));
    assert_eq!([firings("gift"), firings("trap")], [2.0, 0.0]);
    assert_eq!(figure(&run, "win_rate", "all").value, 1.0);
}

#[test]
fn its_choices_are_legal_under_any_rules() {
    let tables = [
        "players=7; dice=2d4,1d20",
        "players=3; stolen_dice=returned; ability_uses=3; ability_limit=per-class",
    ];
    for (seed, table) in (0..).zip(tables.iter().cycle().take(4)) {
        let table = experts(&format!("{table}; floors=4; collapse.base=0.05"), 0.001);
        let names = owners::names(&Rules::new(&table.settings).unwrap().roster);
        let variant = changed(&table, &random_rules(&names, 3 * seed, seed as u64));
        assert_eq!(simulate(&variant, 200).games(), 200);
    }
}

#[test]
fn it_plays_without_allocating() {
    let compiled = Runner::new(1, &()).prepare(&variant("tower-fall", "strategy=expert")).unwrap();
    let (mut simulator, mut cells) = (compiled.simulator(), vec![[0; BLOCK]; compiled.cells()]);
    let allocations =
        allocation_counter::measure(|| simulator.play(1, 1..1 + BLOCK as u64, &mut cells).unwrap());
    assert_eq!(allocations.count_total, 0);
}

/// It also fails if the inputs have changed since the stored weights were made.
#[test]
fn the_stored_weights_need_no_practice_and_spare_nearly_everybody() {
    for (rules, least) in
        [("players=4", 0.98), ("players=3", 0.94), ("floors=14; stolen_dice=returned", 0.93)]
    {
        let rules = variant("tower-fall", &format!("strategy=expert; {rules}"));
        assert_eq!(rules.workload.expert.unwrap().practice, 0.0);
        let wins = figure(&simulate(&rules, 3_000), "win_rate", "all");
        assert!(wins.high > least, "{wins:?}");
    }
}

#[test]
fn rules_that_the_stored_weights_have_not_seen_call_for_practice() {
    let rule = "rules.r.when=failure; rules.r.do=gain 1";
    for rules in
        ["players=5", "floors=40", "difficulties=[4,1]", "collapse.base=0.2", "strategy.seat-2=bold", rule]
    {
        let needs = variant("tower-fall", &format!("strategy=expert; {rules}")).workload.expert.unwrap();
        assert!(needs.practice > 0.0, "{rules}");
    }
}

#[test]
fn a_beginner_beats_a_table_of_random_players() {
    let table = variant("tower-fall", "strategy=random; first_narrator=random");
    let beginner = changed(&table, "strategy.seat-1=beginner; strategy.seat-1.practice=0.001");
    let runs =
        Runner::new(1, &()).play(Experiment::new(&table, vec![beginner], Length::Games(4_000))).unwrap();
    assert!(runs[1].diff(&WIN_RATE.of("seat-1")).unwrap().low > 0.0);
}

#[test]
fn experts_value_a_rule_that_the_options_would_never_use() {
    // Without the rule, the actor's second die falls at even odds, and then one of the two players is out.
    let rules = format!("{ONE_TURN}; dice=2d6; difficulties=[2]; collapse.base=1; collapse.beneath.d6=1");
    let dodge = "rules.dodge.when=challenge; rules.dodge.do=overcome; rules.dodge.optional=yes; rules.dodge.use_if=false";
    let selection =
        select(&[experts(&format!("{rules}; {dodge}"), 0.1)], &["dodge".to_owned()]).unwrap().remove(0);
    let plan = ValuePlan::new(&selection.variant, &selection.ablations, 1, Length::Games(8_000));
    let run = ValuePlan::play_all(&Runner::new(1, &()), &[plan]).unwrap().remove(0);
    assert_near(run.estimate(&RULE_VALUE.of(PARTY).detail("dodge")).unwrap(), 0.25);
}
