//! Ice Lich against its plain implementation: the built-in deck, random decks, and the limits of the keys.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use towerlab::Row;

use super::check;
use super::ice_lich::{CARDS, CHARACTERS, Ending, Game, Outcome};
use super::ice_lich_rules::any_rules;
use crate::rules;

const CARD_COLUMNS: &str = "id,name,deck,set,copies,roll,target,optional,effect,penalty\n";
const CHARACTER_COLUMNS: &str = "id,name,str,dex,int,health,sanity,luck\n";

/// Counts are never negative, so a counter is compared with this added.
const COUNTER_OFFSET: i32 = 100;

/// What one game adds to a row.
fn count(plain: &Game, row: Row, game: &Outcome) -> u32 {
    match row.metric {
        "win_rate" => (game.ending == Ending::Win).into(),
        "death_rate" => (game.ending == Ending::Death).into(),
        "madness_rate" => (game.ending == Ending::Madness).into(),
        "stalemate_rate" => (game.ending == Ending::Stalemate).into(),
        "survival" => (Some(game.floors_survived) >= row.step).into(),
        "items_found" => game.items_found,
        "lore_found" => game.lore_found,
        "luck_spent" => game.luck_spent,
        "cards_seen" => game.cards_seen,
        "killed_by" => (game.killer == row.detail).into(),
        "damage_by" => game.wounds.iter().filter(|it| Some(it.card) == row.detail).map(|it| it.amount).sum(),
        "rule_use" => game.firings[plain.rule_place(row.detail.unwrap()).unwrap()],
        "counter" => (game.counters[row.detail.unwrap()] + COUNTER_OFFSET) as u32,
        other => panic!("the plain implementation has no {other}"),
    }
}

/// What one game adds to the top of a row, and to what that is divided by.
fn parts(plain: &Game, row: Row, game: &Outcome) -> (u32, u32) {
    match row.metric {
        // In tenths of a minute, at the default 15 seconds for a card and 10 for a throw.
        "minutes" => ((15 * game.cards_seen + 10 * game.throws + 3) / 6, 10),
        "close_rate" => game.close_fight.map_or((0, 0), |close| (close.into(), 1)),
        "meter" => {
            let meter = ["health", "sanity", "luck"].iter().position(|&it| Some(it) == row.detail).unwrap();
            game.meters.get(row.step.unwrap() as usize).map_or((0, 0), |meters| (meters[meter] as u32, 1))
        }
        _ => (count(plain, row, game), 1),
    }
}

/// Two tables as CSV, and `KEY=VALUE; ...`.
struct Case {
    cards: String,
    characters: String,
    settings: String,
}

impl Case {
    /// Holds every row of one character, by its place in the table, to so many plain games.
    fn assert_agrees(&self, character: usize, plain_games: u64) {
        // This is shown only if the test fails.
        println!("{}\n{}{}", self.settings, self.characters, self.cards);
        let folder = tempfile::tempdir().unwrap();
        let mut simulation = rules("ice-lich", "");
        for (key, table) in [("cards_file", &self.cards), ("characters_file", &self.characters)] {
            let path = folder.path().join(format!("{key}.csv"));
            std::fs::write(&path, table).unwrap();
            simulation = simulation.set(key, &format!("'{}'", path.display())).unwrap();
        }
        for (key, value) in self.settings.split("; ").filter_map(|setting| setting.split_once('=')) {
            simulation = simulation.set(key, value).unwrap();
        }
        let outcome = simulation.games(4 * plain_games).run().unwrap();

        let plain = Game::new(&self.cards, &self.characters, &self.settings);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let games: Vec<_> = (0..plain_games).map(|_| plain.play(&mut rng, character)).collect();
        assert!(games.iter().all(|game| game.moves >= game.cards_seen));
        let rows: Vec<Row> =
            outcome.rows().filter(|row| row.subject == plain.character_id(character)).collect();
        assert!(!rows.is_empty());
        for mut row in rows {
            if row.metric == "counter" {
                row.estimate.value += f64::from(COUNTER_OFFSET);
            }
            // Too few games may get far enough to check a row that is only about those.
            let checked = check(row, &games, |game| Some(parts(&plain, row, game)));
            assert!(checked || matches!(row.metric, "meter" | "close_rate"));
        }
    }
}

/// One of the choices, which are written `a|b|c`.
pub(super) fn pick<'a>(rng: &mut Xoshiro256PlusPlus, choices: &'a str) -> &'a str {
    let choices: Vec<&str> = choices.split('|').collect();
    choices[(rng.next_u64() % choices.len() as u64) as usize]
}

fn pick_number(rng: &mut Xoshiro256PlusPlus, choices: &str) -> usize {
    pick(rng, choices).parse().unwrap()
}

const GAINS: &str = "|||health +1|sanity +2, luck +1|luck +3|str +1|dex +30|lich -1|health +30, sanity +30";
const COSTS: &str = "|health -1|health -1|sanity -1|sanity -1|health -2, sanity -1|health +1, sanity -2|luck -2|\
    health -1, int -1|sanity -1, lich +1|health -1, lose item|1-3: health -2; 4-5: sanity -1, str -30";
const DRAWS: &str = "item|item|item|lore|shortcut|item, lore, shortcut, lose item|1-2: item; 6: shortcut";
const ITEMS: &str =
    "health +2|sanity +1|luck +2|health +30|health +1, luck +3|str +1|dex +30|str -30, int +2|";

/// A row of the table of cards.
fn any_card(rng: &mut Xoshiro256PlusPlus, deck: &str, nth: usize, copies: usize) -> String {
    let effects = match deck {
        "room" | "stairs" => format!("{GAINS}|{DRAWS}|{DRAWS}|no event|health -1, item"),
        "event" => format!("{GAINS}|{DRAWS}|sanity -1"),
        "lore" => format!("{GAINS}|{COSTS}"),
        "item" => ITEMS.to_owned(),
        _ => GAINS.to_owned(),
    };
    let is_resolved = !matches!(deck, "item" | "lore");
    let (mut roll, mut target, mut penalty) = ("", "", "");
    if deck == "lich" || is_resolved && pick(rng, "roll|roll|none") == "roll" {
        roll = pick(rng, "str|dex|int|str or dex|str or dex or int");
        target = pick(rng, "|||7|11");
        penalty = pick(rng, COSTS);
    }
    let optional = if is_resolved { pick(rng, "yes|no|no|no") } else { "no" };
    let effect = pick(rng, &effects);
    format!(
        "{deck}-{nth},{deck} {nth},{deck},core,{copies},{roll},{target},{optional},\"{effect}\",\"{penalty}\"\n"
    )
}

fn any_character(rng: &mut Xoshiro256PlusPlus, nth: usize, cap: usize) -> String {
    let abilities = [(); 3].map(|()| pick(rng, "-5|0|1|2|2|3|15")).join(",");
    let meters = [(); 3].map(|()| (cap - pick_number(rng, "0|1|2")).to_string()).join(",");
    format!("hero-{nth},hero {nth},{abilities},{meters}\n")
}

fn any_case(rng: &mut Xoshiro256PlusPlus) -> Case {
    let (floors, rooms_per_floor) = (pick_number(rng, "0|1|3|5|9"), pick_number(rng, "1|2|3"));
    let cap = pick_number(rng, "3|6|6|12|30");
    let mut cards = CARD_COLUMNS.to_owned();
    for (deck, kinds) in [
        ("room", "3|7"),
        ("event", "0|2|5|20"),
        ("item", "0|2|6"),
        ("lich", "2|5"),
        ("lore", "0|3"),
        ("stairs", "0|2"),
    ] {
        let kinds = pick_number(rng, kinds);
        let fewest_copies = if deck == "room" { (floors * rooms_per_floor).div_ceil(kinds) } else { 0 };
        for nth in 0..kinds {
            let copies = pick_number(rng, "1|1|2|3").max(fewest_copies);
            cards.push_str(&any_card(rng, deck, nth, copies));
        }
    }
    let mut settings = format!("floors={floors}; rooms_per_floor={rooms_per_floor}; meter_cap={cap}");
    for (key, values) in [
        ("carry_limit", "0|1|3|8"),
        ("lich_health", "2|6|12"),
        ("target", "8|9|10"),
        ("stairs", "one-per-floor|shuffled-in"),
        ("lich_cards", "put-back|put-back|run-out"),
        ("strategy.reroll", "true|true|true|false"),
        ("strategy.keep_luck", "0|2|6|30"),
        ("strategy.margin", "0|1|1|3"),
        ("strategy.shortcuts", "true|true|false"),
    ] {
        settings += &format!("; {key}={}", pick(rng, values));
    }
    Case { cards, characters: format!("{CHARACTER_COLUMNS}{}", any_character(rng, 0, cap)), settings }
}

#[test]
fn the_built_in_deck_agrees() {
    for (character, settings) in [(1, ""), (5, "expansions=doom,stairs,ancient-dead")] {
        let case = Case { cards: CARDS.into(), characters: CHARACTERS.into(), settings: settings.into() };
        case.assert_agrees(character, 30_000);
    }
}

#[test]
fn random_legal_decks_agree() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..60 {
        any_case(&mut rng).assert_agrees(0, 2000);
    }
}

#[test]
fn random_own_rules_agree() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    for nth in 0..60 {
        let mut case = any_case(&mut rng);
        if nth % 2 == 0 {
            case = Case {
                cards: CARDS.into(),
                characters: CHARACTERS.into(),
                settings: "expansions=stairs,ancient-dead".into(),
            };
        }
        let rules = any_rules(&mut rng, &case.cards);
        case.settings.push_str(&rules);
        case.assert_agrees(0, 1000);
    }
}

#[test]
fn two_thousand_cards_on_thirty_floors_agree() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut cards = CARD_COLUMNS.to_owned();
    for (deck, kinds) in
        [("room", 1000), ("event", 200), ("item", 300), ("lich", 300), ("lore", 180), ("stairs", 20)]
    {
        cards.extend((0..kinds).map(|nth| any_card(&mut rng, deck, nth, 1)));
    }
    let characters = format!("{CHARACTER_COLUMNS}hero,hero,2,2,2,12,12,3\n");
    let settings = "floors=30; rooms_per_floor=10; meter_cap=12; carry_limit=8; lich_health=30; \
        strategy.shortcuts=false";
    Case { cards, characters, settings: settings.into() }.assert_agrees(0, 500);
}

#[test]
fn the_last_of_64_characters_agrees() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut characters = CHARACTER_COLUMNS.to_owned();
    characters.extend((0..64).map(|nth| any_character(&mut rng, nth, 6)));
    Case { cards: CARDS.into(), characters, settings: String::new() }.assert_agrees(63, 2000);
}

#[test]
fn abilities_at_60_with_eight_pieces_of_gear_agree() {
    // The sums pass a byte either way, and the fight then takes the gear away piece by piece.
    let cards = CARD_COLUMNS.to_owned()
        + "forge,forge,room,core,10,,,,\"str +30, dex -30, int +30, item\",\n\
           axe,axe,item,core,6,,,,\"str +30, dex -30, int -30\",\n\
           cloak,cloak,item,core,4,,,,\"str +30, dex -30, int +9\",\n\
           blow,blow,lich,core,1,str,30,,lose item,health -6\n\
           dart,dart,lich,core,1,dex,2,,,health -1\n\
           riddle,riddle,lich,core,1,int,12,,,sanity -1\n";
    let characters = format!("{CHARACTER_COLUMNS}hero,hero,15,-5,15,6,6,0\n");
    let settings = "floors=1; rooms_per_floor=10; carry_limit=8";
    Case { cards, characters, settings: settings.into() }.assert_agrees(0, 10_000);
}
