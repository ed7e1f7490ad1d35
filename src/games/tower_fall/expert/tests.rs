use rayon::ThreadPoolBuilder;

use crate::analysis::experiment::{Experiment, Length, Practice};
use crate::analysis::response::{RESPONSE_GAIN, further_gain};
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::analysis::value::{ValuePlan, select};
use crate::config::variant::Variant;
use crate::engine::own_rules::metrics::{RULE_USE, RULE_VALUE};
use crate::engine::own_rules::random::random_rules;
use crate::engine::scores::BLOCK;
use crate::games::tower_fall::own_rules::owners;
use crate::games::tower_fall::rules::Rules;
use crate::games::tower_fall::tally::{MINUTES, PARTY};
use crate::stats::interval::Z;
use crate::testing::{Notes, assert_near, changed, figure, simulate, variant};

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
    assert_near(figure(&simulate(&experts(&rules, 0.002), 20_000), "win_rate", "seat-2"), 1.0 / 2.8);
}

#[test]
fn it_nears_the_exact_best_response_and_does_not_pass_it() {
    // From tests/samples/best-play.csv, where `steady` wins 10%.
    const BEST: f64 = 0.985473;
    let rules = "players=4; dice=3d6; classes=bard,berserker,rogue,paladin";
    let table =
        variant("tower-fall", &format!("{rules}; strategy.seat-1=expert; strategy.seat-1.practice=0.03"));
    let rate = figure(&simulate(&table, 5_000), "win_rate", "seat-1");
    assert!(rate.value > BEST - 0.08 && rate.value < BEST + 4.5 * rate.margin() / Z, "{rate:?}");
}

#[test]
fn it_takes_a_rule_that_helps_and_leaves_one_that_hurts_whatever_use_if_says() {
    let toll = "rules.toll.when=floor-start; rules.toll.do=lose 1";
    let rules = [optional_rule("gift", "gain 1", false), optional_rule("trap", "lose 9", true)].join("; ");
    let run = simulate(&experts(&format!("{ONE_TURN}; {rules}; {toll}"), 0.002), 1_000);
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
        let (variant, notes) =
            (changed(&table, &random_rules(&names, 3 * seed, seed as u64)), Notes::default());
        let runs = Runner::new(1, &notes).play(Experiment::new(&variant, Vec::new(), Length::Games(200)));
        assert_eq!(runs.unwrap()[0].games(), 200);
        assert!(notes.0.lock().unwrap().iter().all(|note| !note.contains("cut short")));
    }
}

#[test]
fn it_plays_without_allocating() {
    let compiled = Runner::new(1, &()).prepare(&experts("players=4", 0.001));
    let (mut simulator, mut cells) = (compiled.simulator(), vec![[0; BLOCK]; compiled.cells()]);
    let allocations = allocation_counter::measure(|| simulator.play(1, 1, BLOCK, &mut cells).unwrap());
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn variants_start_from_the_baselines_expert_alike_on_any_number_of_threads() {
    let baseline = experts("players=3; dice=3d6; floors=3", 0.002);
    let variants = ["floors=4", "floors=3", "players=2", "floors=5"].map(|change| changed(&baseline, change));
    let experiment = Experiment::new(&baseline, variants.into(), Length::Games(200));
    let play = |threads, experiment: Experiment| -> (Vec<Run>, usize) {
        ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let runner = Runner::new(1, &());
            (runner.play(experiment).unwrap(), runner.finish().learned)
        })
    };
    let (runs, learned) = play(1, experiment.clone());
    assert_eq!(learned, 4, "the baseline over again needs no practice");
    assert_eq!(play(3, experiment.clone()).0, runs);
    assert_eq!(play(1, experiment.practising(Practice::None)).1, 1);
}

#[test]
fn playing_times_move_no_win_rate_under_an_expert() {
    let baseline = experts("players=3; dice=3d6; floors=3", 0.002);
    let slower = vec![changed(&baseline, "seconds.die=50")];
    let runner = Runner::new(1, &());
    let runs = runner.play(Experiment::new(&baseline, slower, Length::Games(500))).unwrap();
    let minutes = |run: &Run| run.estimate(&MINUTES.of(PARTY)).unwrap().value;
    assert_eq!(runs[0].headline(), runs[1].headline());
    assert!(minutes(&runs[1]) > minutes(&runs[0]));
    assert_eq!(runner.finish().learned, 1);
}

#[test]
fn the_cost_is_said_before_any_practice() {
    let notes = Notes::default();
    Runner::new(1, &notes).forecast_practice(9.0);
    assert!(matches!(&notes.0.lock().unwrap()[..], [note] if note.contains("about 3 minutes")));
}

#[test]
fn a_panel_values_a_rule_that_the_options_would_never_use() {
    // Without the rule, the actor's second die falls at even odds, and the game ends there.
    let rules = format!("{ONE_TURN}; dice=2d6; difficulties=[2]; collapse.base=1; collapse.beneath.d6=1");
    let dodge = "rules.dodge.when=challenge; rules.dodge.do=overcome; rules.dodge.optional=yes; rules.dodge.use_if=false";
    let selection =
        select(&[experts(&format!("{rules}; {dodge}"), 0.001)], &["dodge".to_owned()]).unwrap().remove(0);
    let runner = Runner::new(1, &());
    let run = ValuePlan::new(&selection.variant, &selection.ablations, 1, Length::Games(8_000))
        .play(&runner)
        .unwrap();
    assert_near(run.estimate(&RULE_VALUE.of(PARTY).detail("dodge")).unwrap(), 0.5);
    assert_eq!((run.games(), runner.finish().learned), (8_000, 4));
}

#[test]
fn a_response_gains_nothing_where_the_expert_already_plays_best() {
    let rules = format!("{ONE_TURN}; dice=1d4,1d6; difficulties=[2]; collapse.base=0.1");
    let run =
        further_gain(&Runner::new(1, &()), &experts(&rules, 0.001), Length::Games(2_000)).unwrap().unwrap();
    assert_eq!(run.estimate(&RESPONSE_GAIN.of("seat-1")).unwrap().value, 0.0);
}
