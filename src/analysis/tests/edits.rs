//! What edits do alone, and what parts do together, against answers counted on two dice.

use super::*;
use crate::analysis::comparison_plan::ComparisonPlan;
use crate::analysis::explain::EditPlan;
use crate::analysis::value::{compare_values, select_pairs};
use crate::config::across::Condition;
use crate::config::edits::Revision;
use crate::stats::estimate::Estimate;
use crate::testing::{assert_near, gives};

struct EditValue {
    edit: String,
    figure: Estimate,
}

/// For the headline, with the interaction last.
fn explained(before: &Variant, settings: &str, games: u64) -> Vec<EditValue> {
    let variants = [before.clone(), changed(before, settings)];
    let plan =
        ComparisonPlan::new(&variants, &[Condition::default()], true, Some(Length::Games(games))).unwrap();
    let run = plan.play(&Runner::new(1, &()), None).unwrap().remove(0).runs.remove(1);
    let mut values = Vec::new();
    for row in run
        .rows
        .iter()
        .filter(|it| it.key.metric.name == "edit_value" && it.key.subject == run.game.headline.subject)
    {
        values.push(EditValue { edit: row.key.detail.clone().unwrap(), figure: row.estimate.unwrap() });
    }
    let sum: f64 = values.iter().map(|it| it.figure.value).sum();
    assert!(
        (sum - run.headline_diff().unwrap().value).abs() < 1e-9,
        "the edits and the interaction are the whole"
    );
    values
}

fn names(values: &[EditValue]) -> Vec<&str> {
    values.iter().map(|it| it.edit.as_str()).collect()
}

#[test]
fn a_buff_and_a_nerf_that_cancel_each_show_their_own_effect() {
    let (rules, _folder) = one_throw("");
    let values = explained(&rules, "characters.hero.str=1; cards.lich-0.target=10", 50_000);
    assert_eq!(names(&values), ["cards.lich-0.target=10", "characters.hero.str=1", "interaction"]);
    let (nerf, buff) = (two_dice(10) - two_dice(9), two_dice(8) - two_dice(9));
    for (value, exact) in values.iter().zip([nerf, buff, -nerf - buff]) {
        assert_near(value.figure, exact);
    }
}

#[test]
fn an_edit_brings_the_set_counter_or_class_that_it_needs() {
    let card = "cards.x.name=X; cards.x.deck=lich; cards.x.set=new; cards.x.roll=str; cards.x.target=2";
    let rule = "counters.grit=1; rules.r.when=card; rules.r.do=bonus +grit";
    let (rules, _folder) = one_throw("");
    let values = explained(&rules, &format!("{card}; expansions=new; {rule}"), 20_000);
    assert_eq!(names(&values), ["cards.x (new)", "rules.r (new)", "interaction"]);
    // Half of the fights now open with a card that cannot be failed.
    assert_near(values[0].figure, (1.0 - two_dice(9)) / 2.0);
    assert_near(values[1].figure, two_dice(8) - two_dice(9));

    let values = explained(
        &rules,
        &format!("{card}; expansions=new; rules.r.owner=x; rules.r.when=card; rules.r.do=skip"),
        1000,
    );
    assert!(
        names(&values) == ["cards.x (new)", "rules.r (new)", "interaction"] && values[1].figure.high < 0.0
    );

    let monk = "new_classes=monk; rules.calm.owner=monk; rules.calm.when=attempt; rules.calm.do=overcome";
    let values = explained(&variant("tower-fall", "players=3"), monk, 4000);
    assert_eq!(names(&values), ["new_classes=[\"monk\"]", "rules.calm (new)", "interaction"]);
    assert!(values[1].figure.low > 0.05 && values[2].figure.value.abs() < 1e-9);
}

#[test]
fn many_rows_are_grouped_to_fit() {
    let before = variant("ice-lich", "");
    let cards = &before.settings.tables[0].entries;
    let edits: Vec<String> = cards.iter().map(|card| format!("cards.{}.copies=7", card.id)).collect();
    let after = changed(&before, &format!("floors=4; {}", edits.join("; ")));
    let revision = Revision { before: &before, after: &after };
    assert_eq!(revision.edits().len(), cards.len() + 1);
    let played =
        |room| EditPlan::new(revision, room).experiments.iter().map(|it| it.variants.len()).sum::<usize>();
    assert!(played(1000) == cards.len() + 1 && (5..=10).contains(&played(10)));
}

#[test]
fn a_pair_is_worth_both_less_each() {
    // Every item in the deck is drawn, so the hero has STR 2 with both, 1 with either, and 0 with neither.
    let cards = [
        gives("item", "str +1"),
        gives("item", "str +1"),
        gives("item", "dex +1"),
        gives("room", "item").copies(3),
        fails("lich", "health -6").roll("str", 9),
    ];
    let (rules, _folder) = small_deck(&cards, [6, 6, 0], "rooms_per_floor=3");
    let of_one = select_pairs(std::slice::from_ref(&rules), &["item-1".to_owned()]).unwrap().remove(0);
    let names: Vec<&str> = of_one.ablations.iter().step_by(2).map(|it| it.part.as_str()).collect();
    assert_eq!(names, ["item-0+item-1", "item-1+item-2"]);

    let selections = select_pairs(&[rules], &[]).unwrap();
    let run =
        compare_values(&Runner::new(1, &()), &selections, Some(Length::Games(100_000))).unwrap().remove(0);
    let pairs: Vec<&str> = run.rows.iter().filter_map(|row| row.key.detail.as_deref()).collect();
    assert_eq!(pairs, ["item-0+item-1", "item-0+item-2", "item-1+item-2"]);
    for (row, exact) in run.rows.iter().zip([two_dice(7) - 2.0 * two_dice(8) + two_dice(9), 0.0, 0.0]) {
        assert_near(row.estimate.unwrap(), exact);
    }
    assert!(run.rows[0].estimate.unwrap().low > 0.0);
}
