//! What scripts may say, and what they are told of their slips.

use crate::scratch::{Scratch, says};

#[test]
fn ordinary_rhai_plays_as_its_long_hand_does() {
    let scratch = Scratch::new();
    let play = |game: &str, script: &str| {
        scratch.write("mine.rhai", script);
        let output = scratch.run(&format!("simulate {game} -n 60 --strategy mine.rhai --format csv"));
        assert_eq!((output.status, output.err.as_str()), (Some(0), ""), "{script}");
        output.out
    };
    let poorer = "fn use_ability(s) { for pool in s.pools { if pool < s.pool { return true; } } false }";
    let long_hand = play("tower-fall", poorer);
    assert_ne!(long_hand, play("tower-fall", "fn use_ability(s) { true }"));
    for body in [
        "s.pools.some(|pool| pool < s.pool)",
        "let mine = s.pool; s.pools.filter(|pool| pool < mine).len() > 0",
        "let all = s.pools; all.sort(|a, b| a - b); all[0] < s.pool",
        "let below = |a, b| a < b; below.call(s.pools.reduce(|least, it| min(least, it), 99), s.pool)",
        "let seen = #{}; for it in s.pools { seen[`${it}`] = it; } seen.values().some(|it| it < s.pool)",
    ] {
        assert_eq!(play("tower-fall", &format!("fn use_ability(s) {{ {body} }}")), long_hand, "{body}");
    }
    let long_hand = play("ice-lich", r#"fn reroll(s) { s.deck == "room" }"#);
    assert_ne!(long_hand, play("ice-lich", "fn reroll(s) { false }"));
    for body in [
        r#"s.deck.starts_with("ro")"#,
        r#""oo" in s.deck"#,
        r#"s.deck.to_upper() + s.luck == "ROOM" + s.luck.to_string()"#,
        r#"s.deck.split("o").len == 3"#,
    ] {
        assert_eq!(play("ice-lich", &format!("fn reroll(s) {{ {body} }}")), long_hand, "{body}");
    }
}

#[test]
fn closures_and_text_stay_within_the_limits() {
    let scratch = Scratch::new();
    for body in [
        "let again = |next| next.call(next); again.call(again)",
        "s.item_health.some(|it| true) || [1].some(|it| { loop {} })",
        r#"let text = "a"; text.pad(9999999999, "b"); true"#,
        r#"Fn("sleep").call(100)"#,
    ] {
        scratch.write("mine.rhai", format!("fn shortcut(s) {{ true }}\nfn reroll(s) {{ {body} }}"));
        scratch.refused("simulate ice-lich -n 5 --strategy mine.rhai", &["mine.rhai, line 2"]);
    }
}

fn notes(scratch: &Scratch, game: &str, body: &str) -> String {
    let decision = if game == "ice-lich" { "reroll" } else { "use_ability" };
    scratch.write("mine.rhai", format!("// A \"slip.\nfn {decision}(s) {{ {body} }}"));
    let output = scratch.run(&format!("rules {game} --strategy mine.rhai"));
    assert_eq!(output.status, Some(0), "{body}\n{}", output.err);
    output.err
}

#[test]
fn a_comparison_that_cannot_vary_gets_a_note() {
    let scratch = Scratch::new();
    for (game, body, parts) in [
        ("ice-lich", r#"s.luck > "2""#, ["never true", "Leave out the quotes"]),
        ("ice-lich", r#"s.card != "Ice puzzle""#, ["always true", "Did you mean `ice-puzzle`?"]),
        ("ice-lich", "s.fatal == 1", ["never true", "true or false"]),
        ("ice-lich", "s.luck != s.card", ["always true", "text"]),
        ("ice-lich", "50 > s.chance", ["always true", "0.0 to 1.0"]),
        ("ice-lich", r#"let who = s.character; if "Mira" == who { true }"#, ["never true", "`mira`"]),
        ("ice-lich", r#"s.deck in ["room", "events"]"#, ["never true", "`event`"]),
        ("ice-lich", r#"["room", "events"].contains(s.deck)"#, ["never true", "`event`"]),
        ("ice-lich", r#"s.card.starts_with("Ice")"#, ["never true", "`s.card`"]),
        ("ice-lich", r#"switch s.reward { "item" => true, "Lore" => false }"#, ["never true", "`lore`"]),
        ("tower-fall", "s.pools < 3", ["never true", "a list"]),
        ("tower-fall", r#"s.pools[s.seat - 1] == "6""#, ["never true", "an item of `s.pools`"]),
        ("tower-fall", r#"s.free.contains("Paladin")"#, ["never true", "`paladin`"]),
        (
            "tower-fall",
            r#"for die in s.hand { if die == "d6" { return true; } }"#,
            ["never true", "`s.hand`"],
        ),
        ("tower-fall", r#"s.hand.some(|die| s.moment == "fail")"#, ["never true", "`failure`"]),
    ] {
        let said = notes(&scratch, game, body);
        says(&said, &["mine.rhai, line 2"]);
        says(&said, &parts);
        assert_eq!(said.lines().count(), 1, "{said}");
    }
}

#[test]
fn a_sound_comparison_gets_none() {
    let scratch = Scratch::new();
    for (game, body) in [
        ("ice-lich", r#"s.card == "ice-puzzle" || s.card == "" || s.character == "titos" || s.luck > 1.5"#),
        ("ice-lich", r#"let card = s.card; card.make_upper(); card == "GOLEM""#),
        ("ice-lich", r#"let it = s.luck; if s.fatal { it = "all"; } it == "all""#),
        ("ice-lich", r#"let plan = #{ luck: "keep" }; plan.luck == "keep" && s.chance <= 1"#),
        ("tower-fall", r#"s.free.len() > 0 && s.free[0].len > 3 && s.hand == [] && 6 in s.hand"#),
        ("tower-fall", r#"switch s.class { "bard" | "rogue" => true, _ => s.moment.ends_with("ing") }"#),
    ] {
        assert_eq!(notes(&scratch, game, body), "", "{body}");
    }
}
