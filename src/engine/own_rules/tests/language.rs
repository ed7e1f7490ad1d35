use proptest::prelude::*;
use proptest::sample::select;

use super::purse::{self, Fact, Moment, Purse, Table};
use super::{error, played, rule_set, variant};
use crate::engine::own_rules::random::random_rules;
use crate::engine::streams::Streams;
use crate::schema::language::ambiguity::with_old_meaning;
use crate::schema::language::check::{Checker, Scope};
use crate::schema::language::expression::{Inputs, MAX_VALUE};
use crate::schema::language::vocabulary::Language;
use crate::testing::seeded;

/// The counters `a`, `b` and `c`. Facts are 0, and dice show their highest face.
struct Counters([i32; 3]);

impl Inputs<Fact> for Counters {
    fn fact(&mut self, _: Fact) -> i32 {
        0
    }

    fn counter(&mut self, counter: usize) -> i32 {
        self.0[counter]
    }

    fn throw(&mut self, sides: u8) -> i32 {
        sides.into()
    }
}

fn checker() -> Checker<'static, Purse> {
    Checker::new(Moment::Turn, &Scope { ids: &[], counters: &["a", "b", "c"], switches: &[] }, Some(4))
}

#[track_caller]
fn value(expression: &str, counters: [i32; 3]) -> i32 {
    checker().actions(&format!("a = ({expression})")).unwrap()[0].actions[0]
        .amount
        .evaluate(&mut Counters(counters))
}

#[test]
fn arithmetic_follows_the_manual() {
    let cases = [
        ("1 + 2 * 3", 7),
        ("10 - 3 - 2", 5),
        ("20 / 2 / 5", 2),
        ("a / b", -4),
        ("a % b", 1),
        ("7 / -b", -4),
        ("7 % (-b)", -1),
        ("a / -b", 3),
        ("a / c + a % c", 0),
        ("min(a, b) * max(n, 1)", -28),
        ("30000 * 30000 - 1", 29_999),
        ("a * 30000 - 30000", -30_000),
        ("not a == 3", 1),
        ("not c and c != 0", 0),
        ("b > 0 or a < 0 and c > 0", 1),
        ("(a < b) + (a >= b) + (b ≤ 2) + (b != 2)", 2),
        ("D6 + d100", 106),
        ("2D6 * 3 - 1d4", 32),
        ("TRUE + true + false", 2),
    ];
    for (expression, expected) in cases {
        assert_eq!(value(expression, [-7, 2, 0]), expected, "{expression}");
    }
}

/// An expression's text, with its value worked out in floating point.
fn any_expression(counters: [i32; 3]) -> impl Strategy<Value = (String, f64)> {
    let leaves =
        ["a", "b", "c"].into_iter().zip(counters).chain([("0", 0), ("3", 3), ("-2", -2), ("999", 999)]);
    let leaves: Vec<_> = leaves.map(|(text, value)| (text.to_owned(), f64::from(value))).collect();
    select(leaves).prop_recursive(6, 60, 2, |inner| {
        let operators = select(&["+", "-", "*", "/", "%", "<", "==", "and", "or"][..]);
        (inner.clone(), operators, inner).prop_map(|((left, a), operator, (right, b))| {
            let value = match operator {
                "+" => a + b,
                "-" => a - b,
                "*" => a * b,
                "/" | "%" if b == 0.0 => 0.0,
                "/" => (a / b).floor(),
                "%" => a - b * (a / b).floor(),
                "<" => f64::from(a < b),
                "==" => f64::from(a == b),
                "and" => f64::from(a != 0.0 && b != 0.0),
                _ => f64::from(a != 0.0 || b != 0.0),
            };
            (format!("({left} {operator} {right})"), value.clamp(-f64::from(MAX_VALUE), f64::from(MAX_VALUE)))
        })
    })
}

#[test]
fn the_bushiest_cell_fits_the_registers() {
    let mut text = "-a".to_owned();
    while 2 * text.len() + 3 <= crate::schema::language::table::MAX_CELL_LENGTH {
        text = format!("({text}+{text})");
    }
    assert_eq!(value(&text, [1, 0, 0]), -(text.matches('a').count() as i32));
}

#[test]
fn a_bare_word_beside_a_name_is_a_name() {
    for (condition, coins) in
        [("parity == odd", [2, 2]), ("Even == parity", [1, 1]), ("player != ‘bo-jo’", [3, 0])]
    {
        assert_eq!(played(&format!("when=turn; if={condition}; do=coins +1")).coins, coins, "{condition}");
    }
}

#[test]
fn conditions_mean_what_people_mean_by_them() {
    // Ann and Bo-jo each have a turn in rounds 1, 2 and 3.
    for (condition, coins) in [
        ("round == 1 or 3", [2, 2]),
        ("round != 1 or 3", [1, 1]),
        ("round != 1 and 3", [1, 1]),
        ("not round == 1 or 3", [1, 1]),
        ("first and round == 1 or 2", [2, 0]),
        ("round == 1 or 2 and first", [2, 0]),
        ("round == 1 or first", [3, 1]),
        ("round == 1 or 2 < round", [2, 2]),
        ("player == ann or 'bo-jo' and parity == odd", [2, 2]),
        ("parity != odd or even", [0, 0]),
        ("first and round", [3, 0]),
        ("round % 2", [2, 2]),
        ("awake and round > 1", [2, 2]),
    ] {
        let rule = format!("counters.awake=1; when=turn; if={condition}; do=coins +1, awake = 1");
        assert_eq!(played(&rule).coins, coins, "{condition}");
    }
}

#[test]
fn an_old_cell_is_rewritten_to_what_it_meant() {
    for (column, old, new) in [
        ("if", "round == 1 or 2", Some("round == 1 or 2 != 0")),
        ("if", "coins or round <= 1", Some("coins != 0 or round <= 1")),
        ("use_if", "coins > 25% - round", Some("coins > 25%( - round)")),
        ("if", "not d2", Some("not d2 != 0")),
        ("else", "drop 1, coins +(1/2 or 1-3)", Some("drop 1, coins +((1)/2 != 0 or (1)-3 != 0)")),
        ("if", "first and coins > 1", None),
        ("text", "coins or round", None),
    ] {
        assert_eq!(with_old_meaning(Purse::VOCABULARY, column, old).as_deref(), new);
    }
}

#[test]
fn a_rule_is_read_back_from_what_was_parsed() {
    for (cells, meaning) in [
        (
            "owner=ann; if=coins <= n; do=coins +n; n=2; limit=1 per game; optional=yes; use_if=not first",
            "Once a game, when a turn comes and coins is 2 or less, ann may gain 2 coins. \
             A fixed strategy does so only if they go second.",
        ),
        (
            "if=first and parity != odd or not round > 1; do=drop 1, coins -2d6; else=drop (round * (coins + 1))",
            "When a turn comes and either (they go first and the parity is not `odd`) or the round is 1 or less, \
             a player drops 1 coin and lowers coins by a throw of 2d6. \
             Otherwise a player drops (the round times (coins plus 1)) coins.",
        ),
        (
            "do=coins +1 or coins +2, drop all",
            "When a turn comes, a player chooses either to gain 1 coins, or to gain 2 coins and drop every coin.",
        ),
        (
            "if=not (first or round == 2); do=coins = min(round, 2); limit=3 per round",
            "Up to 3 times a round, when a turn comes and they go second and the round is not 2, \
             a player sets coins to the lower of the round and 2.",
        ),
    ] {
        assert_eq!(variant(&format!("when=turn; {cells}")).own_rules[0].meaning, meaning);
    }
}

#[test]
fn an_error_marks_its_word() {
    let expected = "--set if=round > 1 and first: in the `if` of the rule `it`: there is no `first` at `end`
    round > 1 and first
                  ^^^^^
  `first` exists only at `turn`.";
    assert_eq!(error("when=end; if=round > 1 and first; do=coins +1"), expected);
}

#[test]
fn each_mistake_gets_its_fix() {
    let cases = [
        ("if=coin > 1", "Did you mean `coins`?"),
        ("if=coins = 1", "Write `==`"),
        ("if=1 < coins < 3", "do not chain"),
        ("if=first && first", "Write `and`"),
        ("if=21d6 > 7", "from 1 to 20 dice"),
        ("if=coins > 1.5", "whole numbers"),
        ("if=(coins > 1", "Close each bracket"),
        ("if=coins >", "it ends where a value should be"),
        ("if=min(coins)", "take two values"),
        ("if=d1 > 0", "d2 to d100"),
        ("if=coins > 30001", "limit of 30,000"),
        ("if=coins > n", "has no `n`"),
        ("if=parity == 1", "is read as a number"),
        ("if=parity == ann", "Use even or odd"),
        ("if=parity > 0", "is a name, not a number"),
        ("if=parity == odd and even", "Write `parity == even`"),
        ("if=player == ann or bo-jo", "`'bo-jo'`"),
        (
            "if=coins or round <= 1",
            "`coins <= 1` in place of `coins`. To ask whether there is any, write `coins != 0`",
        ),
        ("if=coins == 0 and round", "`round == 0` in place of `round`"),
        ("if=coins < round or n; n=1", "`coins < n` in place of `n`"),
        ("if=coins > 1 or 2", "`coins > 2` in place of `2`"),
        ("if=(coins or round) <= 1", "Compare each number by itself"),
        ("if=first and 6", "must be true or false"),
        ("if=d6 == 1 or 2", "thrown each time"),
        ("if=d2", "what the throw must show"),
        ("do=coins +(1 or 2)", "must be true or false"),
        ("counters.gold=0; do=gold +1; if=gold or coins > 1", "`gold > 1` in place of `gold`"),
        ("if=coins > 25% - round", "Leave out the `%`"),
        ("if=coins > 25 % + round", "Leave out the `%`"),
        ("if=round == 1-3", "`a >= 1 and a <= 3`"),
        ("do=coins +(1/2 * round)", "`a * 1 / 2`"),
        ("if=player == bo-jo", "`'bo-jo'`"),
        ("if=coins == 'ann'", "can only be compared"),
        ("if=(((((((((((((((((1)))))))))))))))))", "limit of 16 levels"),
        ("do=coins or drop 1", "`coins +X`, `coins -X` or `coins = X`"),
        ("do=drop 1 or", "it ends where an effect's name should be"),
        (
            "do=drop 1 or drop 2 or drop 3 or drop 4 or drop 5 or drop 6 or drop 7 or drop 8 or drop 9",
            "limit of 8 choices",
        ),
        ("counters.a=0; when=round-start; do=a +1 or a -1", "nobody chooses"),
        ("whom=left", "no other players"),
        ("do=coins 2", "`coins +X`, `coins -X` or `coins = X`"),
        ("do=coins +n * 2", "in brackets"),
        ("do=+1 coins", "name first"),
        ("do=coins +1 and drop 1", "with commas"),
        ("do=coins +1 if first", "`if` column"),
        ("do=round +1", "can only be read"),
        ("do=drop al", "is not a fact or a counter"),
        ("do=\"\"", "at least one effect"),
        ("when=end; do=drop all", "`drop all` exists only at `turn`"),
        ("when=tunr", "Did you mean `turn`?"),
        ("owner=anne", "Did you mean `ann`?"),
        ("when=end; owner=ann", "tried only at `turn`"),
        ("limit=0 per game", "`N per game` or `N per round`"),
        ("limit=1 per game; else=drop 1", "both `else` and `limit`"),
        ("enabled=no; do=coin +1", "Did you mean `coins`?"),
        ("counters.coins=1", "already use"),
        ("counters.debt=101", "from -100 to 100"),
        ("rules.other.if=first", "give it its when and do too"),
    ];
    for (mistake, fix) in cases {
        let message = error(&format!("when=turn; do=coins +1; {mistake}"));
        assert!(message.contains(fix), "{mistake}: {message}");
    }
}

#[test]
fn likely_slips_get_notes() {
    let cases = [
        ("do=drop all", "once for each player"),
        ("use_if=first", "`use_if` does nothing"),
        ("else=drop 1", "`else` does nothing"),
        ("n=2", "none of its columns names"),
        ("counters.unused=0", "No rule names the counter `unused`"),
    ];
    for (slip, note) in cases {
        let notes = variant(&format!("when=turn; do=coins +1; {slip}")).notes();
        assert!(matches!(&notes[..], [only] if only.contains(note)), "{slip}: {notes:?}");
    }
    assert!(variant("when=turn; if=first; do=drop all, drop n; n=1").notes().is_empty());
}

const TOKENS: &str = "( ?(coins|parity|player|odd|a|n|d6|drop|all|min\\(|not|and|or|[0-9]{1,6}|[-+*/%<>=!(),'’]|==|\\PC)){0,14}";

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn flat_steps_give_what_the_tree_means((old, expected) in any_expression([-7, 2, 100])) {
        let text = with_old_meaning(Purse::VOCABULARY, "if", &old).unwrap_or(old);
        prop_assert_eq!(f64::from(value(&text, [-7, 2, 100])), expected);
        prop_assert_eq!(checker().condition(&text).unwrap().checked.holds(&mut Counters([-7, 2, 100])), expected != 0.0);
    }

    #[test]
    fn any_text_gives_a_rule_or_a_marked_error(text in TOKENS) {
        for mistake in [checker().condition(&text).err(), checker().actions(&text).err()].into_iter().flatten() {
            prop_assert!(mistake.explain("here", &text).cause.ends_with('^'));
        }
    }
}

#[test]
fn random_rules_are_legal_and_play_without_allocating() {
    let mut firings = 0;
    for seed in 0..100 {
        let rules = rule_set(&variant(&random_rules(&purse::names(), 4, seed)));
        let allocations = allocation_counter::measure(|| {
            firings += u32::from(Table::play(&rules, Streams::new(seed, 1)).state.firings(0));
        });
        assert_eq!(allocations.count_total, 0);
    }
    assert!(firings > 100);
}
