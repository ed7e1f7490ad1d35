//! A setting means what the designer wrote, or is refused with the spelling to use.

use serde_json::{Value, json};

use crate::scratch::{Scratch, each, items, rows, says};

const FEW_GAMES: &str = "--strategy steady --character khati -n 200";

fn value(scratch: &Scratch, rules: &str, key: &str) -> Value {
    scratch.setting(rules, key).0
}

/// The own rules that are played, in the order in which they are tried.
fn played(scratch: &Scratch, rules: &str) -> Vec<String> {
    let results = scratch.json(&format!("simulate {rules} {FEW_GAMES}"));
    rows(&results, "rule_use", "all").iter().map(|row| row["detail"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_value_is_added_to_or_taken_from() {
    let scratch = Scratch::new();
    let number = |rules: &str, key: &str| value(&scratch, rules, key).as_f64().unwrap();
    for (game, key, amount) in [
        ("ice-lich", "lich_health", 2.0),
        ("ice-lich", "characters.khati.luck", 1.0),
        ("ice-lich --strategy steady", "strategy.keep_luck", 3.0),
        ("ice-lich --set counters.gold=2", "counters.gold", 5.0),
        ("tower-fall", "collapse.base", 0.001),
    ] {
        let before = number(game, key);
        for (sign, after) in [("+", before + amount), ("-", before - amount)] {
            assert!(
                (number(&format!("{game} --set '{key} {sign}= {amount}'"), key) - after).abs() < 1e-12,
                "{key}"
            );
        }
    }
    assert_eq!(value(&scratch, "tower-fall --set difficulties+=1", "difficulties"), json!([4, 3, 2]));
    let sets = "ice-lich --set expansions=doom,stairs --set expansions+=ancient-dead --set expansions-=doom";
    assert_eq!(value(&scratch, sets, "expansions"), json!(["stairs", "ancient-dead"]));
    let sweep = scratch.json(&format!("sweep ice-lich --set floors=2 --vary floors+=-1,2 {FEW_GAMES}"));
    assert_eq!(each(&sweep["rules"], "variant")[1..], ["floors=1", "floors=4"]);
}

#[test]
fn a_star_is_every_id_but_those_that_are_named_and_adjustments_come_last() {
    let scratch = Scratch::new();
    let lines = "[adjust]\nlich_health = 2\ncharacters.'*'.luck = -1\n[characters.khati]\nluck = 2\n[characters.'*']\nluck = 5";
    scratch.write("mine.toml", format!("extends = 'ice-lich'\nlich_health = 7\n{lines}"));
    for (key, right) in [("lich_health", 9), ("characters.khati.luck", 1), ("characters.mira.luck", 4)] {
        assert_eq!(value(&scratch, "mine.toml", key), right, "{key}");
    }
    let results = scratch.json(&format!("compare mine.toml --with 'characters.*.luck+=1' {FEW_GAMES}"));
    let variant = &results["rules"][1];
    assert_eq!(variant["variant"], "characters.*.luck+=1");
    assert_eq!(variant["settings"]["characters.khati.luck"], 2);
    assert_eq!(variant["settings"]["characters.aldis.luck"], 5);
    assert_eq!(
        value(&scratch, "tower-fall --set 'abilities.*.enabled=false'", "abilities.bard.enabled"),
        false
    );
}

#[test]
fn a_sign_that_could_mean_two_things_is_refused() {
    let scratch = Scratch::new();
    scratch
        .refused("compare ice-lich --with lich_health=+2", &["write lich_health=2", "write lich_health+=2"]);
    scratch.refused("rules ice-lich --set 'characters.*.luck=-1'", &["luck-=1"]);
    scratch.refused("rules tower-fall --set collapse.base=+0.001", &["collapse.base+=0.001"]);
    scratch.refused("sweep ice-lich --vary lich_health=+1..+3", &["lich_health+=1"]);
    for (line, fix) in
        [("lich_health = +2", "lich_health = +2 under [adjust]"), ("lich_health += 2", "[adjust]")]
    {
        scratch.write("mine.toml", format!("extends = 'ice-lich'\n{line}"));
        scratch.refused("rules mine.toml", &["mine.toml, line 2", fix]);
    }
    scratch.write("more.csv", "id,health,str\nkhati,+2,+2\n");
    scratch.refused("rules ice-lich --set add_characters=more.csv", &["row 2, column B", "2, or 2 more"]);
    // An ability is printed with its sign.
    assert_eq!(value(&scratch, "ice-lich --set characters.khati.str=+2", "characters.khati.str"), 2);
}

#[test]
fn what_cannot_be_added_to_is_refused() {
    let scratch = Scratch::new();
    for (setting, cause) in [
        ("lich_health+=40", "must be a whole number from 1 to 30"),
        ("lich_health+=0.5", "must be a whole number"),
        ("lich_health+=lots", "only by a number"),
        ("lich_helth+=1", "Did you mean `lich_health`?"),
        ("stairs+=1", "not a number or a list"),
        ("cards.golem.penalty+=1", "not a number or a list"),
        ("characters.nobody.luck+=1", "has no value to add to"),
        ("expansions-=doom", "does not list `doom`"),
        ("rules.*.n+=1", "matches no key"),
    ] {
        scratch.refused(&format!("rules ice-lich --set '{setting}'"), &[cause]);
    }
    scratch.write("mine.toml", "extends = 'steady'\n[adjust]\nmargin = 1");
    scratch.refused("rules ice-lich --strategy mine.toml", &["mine.toml, line 3", "a strategy cannot have"]);
}

#[test]
fn a_key_that_adds_keeps_what_the_extended_file_added() {
    let scratch = Scratch::new();
    for (name, rule, parent) in [("first", "rest", "ice-lich"), ("second", "calm", "first.toml")] {
        scratch.write(&format!("{name}.csv"), format!("id,when,do\n{rule},floor-end,health +1\n"));
        scratch
            .write(&format!("{name}-cards.csv"), format!("name,deck,set,effect\n{rule},room,core,luck +1\n"));
        scratch.write(
            &format!("{name}-people.csv"),
            format!("name,str,dex,int,health,sanity,luck\n{name},1,1,1,5,5,5\n"),
        );
        let adds = format!(
            "add_rules = '{name}.csv'\nadd_cards = '{name}-cards.csv'\nadd_characters = '{name}-people.csv'"
        );
        scratch.write(&format!("{name}.toml"), format!("extends = '{parent}'\n{adds}"));
    }
    assert_eq!(played(&scratch, "second.toml"), ["rest", "calm"]);
    for key in ["cards.rest.copies", "cards.calm.copies", "characters.first.str", "characters.second.str"] {
        assert_eq!(value(&scratch, "second.toml", key), 1);
    }
    assert_eq!(played(&scratch, "first.toml --set add_rules=first.csv,second.csv"), ["rest", "calm"]);
    assert_eq!(played(&scratch, "first.toml --set add_rules=[] --set add_rules=second.csv"), ["calm"]);
    assert!(!scratch.run("rules first.toml --set add_rules=second.csv").err.contains("overrides"));

    scratch.write("monk.toml", "extends = 'tower-fall'\nnew_classes = ['monk']");
    for (setting, classes) in
        [("=druid", json!(["monk", "druid"])), ("=[]", json!([])), ("-=monk", json!([]))]
    {
        assert_eq!(value(&scratch, &format!("monk.toml --set new_classes{setting}"), "new_classes"), classes);
    }
}

#[test]
fn the_order_of_rules_can_be_set_and_is_an_edit() {
    let scratch = Scratch::new();
    let rule = |id: &str, effect: &str| format!("[rules.{id}]\nwhen = 'floor-end'\ndo = '{effect}'\n");
    let (rest, wear, luck) = (rule("rest", "health +2"), rule("wear", "health -2"), rule("luck", "luck +1"));
    for (name, rules) in
        [("before", wear.clone()), ("after", rest.clone() + &wear), ("two", rest + &wear + &luck)]
    {
        scratch.write(&format!("{name}.toml"), format!("extends = 'ice-lich'\n{rules}"));
    }
    assert_eq!(played(&scratch, "two.toml --set rule_order=luck,wear"), ["luck", "wear", "rest"]);
    scratch.refused("rules two.toml --set rule_order=waer", &["no such rule", "`wear`"]);

    let explained = |rules: &str| {
        let results = scratch.json(&format!("compare {rules} --explain {FEW_GAMES}"));
        let whole = rows(&results, "win_rate", "all")[1]["diff"].as_f64().unwrap();
        let edit =
            |row: &&Value| (row["detail"].as_str().unwrap().to_owned(), row["value"].as_f64().unwrap());
        (whole, Vec::from_iter(rows(&results, "edit_value", "all").iter().map(edit)))
    };
    let (whole, edits) = explained("before.toml after.toml");
    assert!(whole > 0.2);
    assert_eq!(edits, [("rules.rest (new)".to_owned(), whole), ("interaction".to_owned(), 0.0)]);
    assert_eq!(explained("before.toml two.toml").1[0], edits[0]);
    let swapped = explained("after.toml --with rule_order=wear").0;
    let edits = explained("after.toml --with 'rule_order=wear; lich_health=4'").1;
    assert!(swapped < -0.1 && edits.contains(&("rule_order".to_owned(), swapped)), "{edits:?}");
}

#[test]
fn an_empty_cell_among_ticks_is_off() {
    let scratch = Scratch::new();
    let rules = "ice-lich --set add_rules=own.csv";
    for (cells, on, note) in [
        (["x", "", "✓"], "ac", "a column of ticks, so an empty cell is a no: `b`"),
        (["no", "", ""], "bc", ""),
        (["", "", ""], "abc", ""),
        (["yes", "", "no"], "ab", "an empty cell is not a no: `b`"),
    ] {
        let rows =
            ["a", "b", "c"].iter().zip(cells).map(|(id, cell)| format!("{id},floor-end,luck +1,{cell}\n"));
        scratch.write("own.csv", format!("id,when,do,enabled\n{}", String::from_iter(rows)));
        assert_eq!(played(&scratch, rules).concat(), on);
        says(&scratch.run(&format!("rules {rules}")).err, &[note]);
    }
}

#[test]
fn a_rule_table_takes_other_words_and_owners_by_name() {
    let scratch = Scratch::new();
    let results = |table: &str| {
        scratch.write("own.csv", table);
        let run = scratch.json("simulate ice-lich --set add_rules=own.csv --strategy steady -n 100");
        Vec::from_iter(items(&run["results"]).iter().map(|row| row["value"].clone()))
    };
    let plain = results("id,when,do,owner\nrest,floor-end,health +1,\ncalm,floor-end,sanity +1,eriulf\n");
    for table in [
        "id,Trigger,Effect,owner\nrest,floor-end,health +1,All\ncalm,floor-end,sanity +1,Eriulf the Kind\n",
        "id,when,effect,do,owner\nrest,floor-end,Heal a little,health +1,everyone\ncalm,floor-end,,sanity +1,ERIULF\n",
    ] {
        assert!(results(table) == plain, "{table}");
    }
    let twins = "--set cards.golem.name=Twin --set characters.mira.name=Twin";
    let rule = "--set rules.r.when=card --set 'rules.r.do=luck +1' --set rules.r.owner";
    scratch.refused(&format!("rules ice-lich {rule}=Twin {twins}"), &["`golem`", "`mira`", "give the id"]);
    scratch
        .ok("rules tower-fall --set rules.r.when=attempt --set rules.r.do=overcome --set rules.r.owner=all");
}

#[test]
fn a_rule_a_card_and_a_character_with_one_id_are_kept_apart() {
    let scratch = Scratch::new();
    let run = |id: &str| {
        let rule =
            format!("[rules.{id}]\nname = 'Curse'\nwhen = 'fight-start'\nif = 'luck == 0'\ndo = 'health -9'");
        scratch.write("curse.toml", format!("extends = 'ice-lich'\n{rule}"));
        "simulate curse.toml --strategy steady --character khati -n 2000"
    };
    let kills = |id: &str, detail: &str| {
        let results = scratch.json(run(id));
        rows(&results, "killed_by", "all").iter().find(|row| row["detail"] == detail).unwrap()["value"]
            .clone()
    };
    let (by_card, by_rule) = (kills("curse", "golem"), kills("curse", "curse"));
    assert!(by_card != 0.0 && by_rule != 0.0);
    assert_eq!((kills("golem", "golem"), kills("golem", "rules.golem")), (by_card, by_rule));
    let deadliest = |id: &str| {
        let page = scratch.ok(&format!("{} --format markdown", run(id)));
        page.lines().skip_while(|line| !line.contains("Games lost to it")).take(9).collect::<String>()
    };
    says(&deadliest("curse"), &["Curse"]);
    assert_eq!([deadliest("golem"), deadliest("khati")], [deadliest("curse"), deadliest("curse")]);
    scratch.ok(&format!("{} --each-game games.csv", run("golem")));
    says(&scratch.read("games.csv"), &[",golem,", ",rules.golem,"]);
    assert!(items(&scratch.json(run("khati"))["rules"][0]["notes"]).is_empty());
}

#[test]
fn too_many_rows_are_one_problem_at_the_first_of_them() {
    let scratch = Scratch::new();
    let rules = (0..10_000).map(|at| format!("[rules.r{at}]\nwhen = 'card'\ndo = 'luck +1'\n"));
    scratch.write("many.toml", format!("extends = 'ice-lich'\n{}", String::from_iter(rules)));
    let message = scratch.refused("rules many.toml", &["many.toml, line 195", "the limit of 64 rules"]);
    assert!(!message.contains("problems"), "{message}");
}

#[test]
fn a_whole_number_with_a_mark_before_three_digits_is_not_guessed() {
    let scratch = Scratch::new();
    for number in ["1.000", "1,000", "1 000"] {
        scratch.write("own.csv", format!("id;when;do;n\nrest;floor-end;health +n;{number}\n"));
        scratch
            .refused("rules ice-lich --set add_rules=own.csv", &["row 2, column D", "thousands or decimals"]);
    }
}

#[test]
fn a_meter_that_is_added_to_stops_at_its_cap_and_says_so() {
    let (scratch, rules) = (Scratch::new(), "ice-lich --set 'characters.*.luck+=1'");
    assert_eq!(value(&scratch, rules, "characters.khati.luck"), 4);
    assert_eq!(value(&scratch, rules, "characters.mira.luck"), 6);
    says(
        &scratch.run(&format!("rules {rules}")).err,
        &["`characters.mira.luck` stops at the `meter_cap` of 6"],
    );
}
