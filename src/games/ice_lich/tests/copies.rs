//! Holds together the three statements of the rules: `play/`, `odds/` and `fight_graph/`.

use proptest::collection::vec;
use proptest::prelude::{Strategy as Arbitrary, any, proptest};
use proptest::sample::select;

use super::super::expert::Expert;
use super::super::own_rules::names;
use super::best_play::expert;
use super::own_rules::own;
use super::solving_rules::{first_solution, small_fight};
use super::*;
use crate::engine::own_rules::random::random_rules;
use crate::stats::interval::Z;
use crate::testing::{changed, seeded};

/// The standard errors by which play may differ from exact odds.
const TOLERANCE: f64 = 4.5;

const GAINS: &[&str] =
    &["", "", "health +1", "luck +1", "lich -1", "sanity -1", "1-2: sanity +2; 6: health -1"];
const COSTS: &[&str] = &[
    "health -1",
    "sanity -2, luck +1",
    "health -1, lich +1",
    "health -1, sanity -1, str -1",
    "sanity -1, lose item",
    "1-3: health -2; 4-5: sanity -1, luck -1",
];

const DRAWS: &[&str] = &["item", "item", "item, shortcut", "lore", "1-3: item; 4: health -1, lore", "dex +1"];

/// Notes what the plan makes of the first card.
struct Forecast<'a>(&'a Expert, Option<f32>);

impl Observer for Forecast<'_> {
    fn see(&mut self, _: Event, view: &View) {
        self.1 = self.1.or_else(|| self.0.chance_at_card(view));
    }
}

fn any_card(deck: &'static str, gains: &'static [&'static str]) -> impl Arbitrary<Value = CardRow> {
    let rolls = select(&["str", "dex", "str or int"][..]);
    (rolls, 5..10u8, select(gains), select(COSTS), any::<bool>(), 1..3usize).prop_map(
        move |(roll, target, effect, penalty, optional, copies)| {
            CardRow { optional, ..gives(deck, effect) }.roll(roll, target).penalty(penalty).copies(copies)
        },
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn all_three_give_any_fight_the_same_odds(mut cards in vec(any_card("lich", GAINS), 0..3), luck in 0..3u8) {
        cards.push(fails("lich", "health -1").roll("dex", 8));
        let keys = "floors=0; meter_cap=3; lich_health=3; characters.hero.int=1";
        let (rules, _folder) = small_deck(&cards, [3, 3, luck], keys);
        let by_tables = first_solution(&rules).unwrap();
        let by_graph = first_solution(&changed(&rules, &own(&["throw: luck +0"]))).unwrap();
        for (one, other) in by_tables.on_arrival.concat().into_iter().zip(by_graph.on_arrival.concat()) {
            assert!((one - other).abs() < 1e-8, "{one} is not {other}");
        }
        let (wins, ..) = expert(&rules, 10_000);
        assert!((wins.value - by_tables.chance).abs() <= TOLERANCE * wins.margin() / Z, "{wins:?}");
    }

    /// The plan draws with replacement, which matters little in decks this large.
    #[test]
    fn any_climb_is_won_as_often_as_the_plan_says(room in any_card("room", DRAWS), event in any_card("event", GAINS)) {
        let mut cards = vec![room.copies(4), fails("lich", "health -1").roll("dex", 8)];
        let plenty = [event, gives("event", ""), gives("item", "health +2"), gives("item", "dex +1"), gives("lore", "luck +1")];
        cards.extend(plenty.map(|card| card.copies(300)));
        let keys = "floors=2; rooms_per_floor=2; meter_cap=3; lich_health=2; carry_limit=1";
        let (rules, _folder) = small_deck(&cards, [3, 3, 1], keys);
        let compiled = compiled(&rules);
        let plan = Expert::prepare(&compiled.rules, None, &|_| true);
        let mut forecast = Forecast(&plan, None);
        compiled.simulator_at(chosen_level()).watch(1, 1, 0, &mut forecast).unwrap();
        let (planned, (wins, ..)) = (f64::from(forecast.1.unwrap()), expert(&rules, 10_000));
        assert!((wins.value - planned).abs() <= TOLERANCE * wins.margin() / Z, "{wins:?} is not {planned}");
    }
}

#[test]
fn random_rules_are_solved_as_they_are_played_or_else_refused_by_name() {
    // With no luck and no optional card, only a rule can leave the player a choice.
    let no_choices = small_fight([3, 3, 0], "cards.lich-3.optional=no; meter_cap=3");
    let (mut exact, mut refused) = (0, 0);
    for seed in 0..600 {
        let rules = random_rules(&names(&no_choices.settings), 2, seed);
        // These make fights that are slow to solve.
        let slow = ["d100", "_tally +", "_tally -", "str +", "str -", "dex +", "dex -", "int +", "int -"];
        if slow.iter().any(|it| rules.contains(it)) {
            continue;
        }
        let variant = changed(&no_choices, &rules);
        let best = match first_solution(&variant) {
            Ok(solution) => solution.chance,
            Err(problem) => {
                assert!(problem.cause.contains("`random-"), "{}", problem.cause);
                refused += 1;
                continue;
            }
        };
        let wins = figure(&simulate(&variant, 4000), "win_rate", "hero");
        let allowed = TOLERANCE * wins.margin() / Z;
        assert!(wins.value <= best + allowed, "{rules}: {wins:?} beats {best}");
        if ["optional", "luck", " OR "].iter().all(|choice| !rules.contains(choice)) {
            assert!(wins.value >= best - allowed, "{rules}: {wins:?} is not {best}");
            exact += 1;
        }
    }
    assert!(exact >= 10 && refused >= 1, "{exact} {refused}");
}
