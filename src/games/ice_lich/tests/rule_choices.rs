//! Choices between effects and items, discarding and re-rolling one die, against odds that are counted by hand.

use std::sync::Arc;

use super::super::Strategy;
use super::own_rules::own;
use super::solving_rules::first_solution;
use super::*;
use crate::engine::game::CompiledVariant as _;
use crate::testing::{assigned, changed, unchecked_deck};
use crate::{Choosing, RuleChoice};

fn win_rate(variant: &Variant) -> Estimate {
    figure(&simulate(variant, 20_000), "win_rate", "hero")
}

#[test]
fn a_die_is_thrown_again_in_play_and_in_solving() {
    let lich = [fails("lich", "health -6").roll("str", 9)];
    type Kept = fn(u32, u32, u32) -> bool;
    let cases: [(&[&str], Kept); 4] = [
        (&["throw: reroll low"], |_, high, new| high + new >= 9),
        (&["throw: margin +2, reroll high"], |low, _, new| low + new + 2 >= 9),
        (&["throw: reroll low | if=margin < 0"], |low, high, new| high + low.max(new) >= 9),
        (&["throw: reroll high", "throw: margin = (high - low - 2)"], |low, _, new| low.abs_diff(new) >= 2),
    ];
    for (rules, wins) in cases {
        let throws = (0..216).map(|all: u32| [all % 6 + 1, all / 6 % 6 + 1, all / 36 + 1]);
        let exact = throws.filter(|&[a, b, new]| wins(a.min(b), a.max(b), new)).count() as f64 / 216.0;
        let (variant, _folder) = small_deck(&lich, HALE, &format!("floors=0; {}", own(rules)));
        assert_near(win_rate(&variant), exact);
        assert!((first_solution(&variant).unwrap().chance - exact).abs() < 1e-9, "{rules:?}");
    }
}

#[test]
fn a_discarded_item_stops_working_and_goes_under_the_deck() {
    let cards = [gives("room", "health -6").copies(3), gives("item", "str +1")];
    let feather = "losing: health = 3, discard | owner=item-1";
    let once = game(&cards, HALE, &format!("floors=3; {}", own(&["game-start: item", feather])));
    assert_eq!((once.ending, once.cards.len(), once.state.items.len()), (Ending::Death, 2, 0));
    let again = game(&cards, HALE, &format!("floors=3; {}", own(&["floor-start: item", feather])));
    assert_eq!((again.ending, again.state.items_found), (Ending::Win, 3));

    let (ownerless, _folder) = unchecked_deck(&with_lich(&cards), HALE, &own(&["card: discard"]));
    assert!(Variant::new(ownerless).err().unwrap().to_string().contains("Name an item in `owner`"));
}

/// Keeps the sword if it is drawn, and otherwise takes the last of anything.
struct Picky;

impl Strategy for Picky {
    fn rule_choice(&self, view: &View, choice: RuleChoice) -> usize {
        assert_eq!(view.drawn().count(), if choice.kind() == Choosing::Item { choice.count() } else { 0 });
        view.drawn().position(|item| item.id() == "item-0").unwrap_or(choice.count() - 1)
    }
}

const PICKY: &str = r#"fn rule_choice(s) {
    if s.choosing == "item" && s.drawn.contains("item-0") { s.drawn.index_of("item-0") } else { s.choices - 1 }
}"#;

/// The win rates of a fixed strategy, of [`Picky`], and of the same as a script.
fn win_rates(variant: &Variant) -> [Estimate; 3] {
    let picky: Arc<dyn Strategy + Send + Sync> = Arc::new(Picky);
    let mut config = assigned(variant, "");
    config.plug_in(None, "custom", Arc::new(picky)).unwrap();
    [variant, &Variant::new(config).unwrap(), &scripted(variant, PICKY)].map(win_rate)
}

fn scripted(variant: &Variant, script: &str) -> Variant {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("script.rhai");
    std::fs::write(&path, script).unwrap();
    changed(variant, &format!("strategy='{}'", path.display()))
}

#[test]
fn one_of_the_drawn_items_is_kept() {
    // Only the sword, which is one item in five, wins.
    let cards = [gives("item", "str +30"), gives("item", "dex +1").copies(4), fails("lich", "health -6")];
    for (effects, first, best) in [
        ("pick item 2", 0.2, 0.4),
        ("pick item 30", 0.2, 1.0),
        ("pick item 0", 0.0, 0.0),
        // The item that was passed over is under the deck.
        ("pick item 2, pick item 2", 0.4, 0.8),
        ("pick item 4, item, item", 0.6, 1.0),
    ] {
        let (variant, _folder) =
            small_deck(&cards, HALE, &format!("floors=0; {}", own(&[&format!("game-start: {effects}")])));
        let [fixed, picky, script] = win_rates(&variant);
        assert_near(fixed, first);
        assert_near(picky, best);
        assert_eq!(script, picky);
    }
    assert_eq!(
        game(&cards, HALE, &format!("floors=0; {}", own(&["game-start: pick item 3"]))).state.items_found,
        1
    );
}

#[test]
fn a_fixed_strategy_takes_the_first_list_and_best_play_the_best() {
    let lich = [fails("lich", "health -6").roll("str", 9)];
    let rule = own(&["card: bonus +1 or bonus +2, bonus +2 or bonus -1"]);
    let (variant, _folder) = small_deck(&lich, HALE, &format!("floors=0; {rule}"));
    let [fixed, last, script] = win_rates(&variant);
    assert_near(fixed, two_dice(8));
    assert_near(last, two_dice(10));
    assert_eq!(script, last);
    assert!((first_solution(&variant).unwrap().chance - two_dice(5)).abs() < 1e-9);

    let moves = compiled(&variant).replay(1, 1).unwrap()[0].parts[1].moves.join("\n");
    assert!(moves.contains("Chooses to raise the bonus by 1."), "{moves}");
    let fault = compiled(&scripted(&variant, "fn rule_choice(s) { 3 }")).replay(1, 1).unwrap_err();
    assert!(fault.problem.cause.contains("`rule_choice` chose a place past the last"));
}
