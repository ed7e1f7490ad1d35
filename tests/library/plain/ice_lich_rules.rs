//! Random own rules for Ice Lich, in the spelling that its plain implementation reads.

use rand_xoshiro::Xoshiro256PlusPlus;

use super::ice_lich_decks::pick;

const MOMENTS: &str = "game-start|floor-start|floor-end|fight-start|lich-falls|losing|losing|card|card|card|decline|\
    shortcut|throw|throw|success|success|failure|failure";

const CONDITIONS: &str = "health <= sanity|luck > 1 and not in_fight|d6 >= 4|2d4 > 5|floor % 2 == 1|tokens > 1 or items == 0|\
    potions > 0|lore|lich * 2 < floors + 3|rooms_seen > 4|rooms_left == 1|max(str, int) > dex|character != 'hero-0'";
const CARD_CONDITIONS: &str =
    "deck == event|deck != room|deck == stairs|roll == dex|roll != none|target - bonus > 6";
const THROW_CONDITIONS: &str = "doubles|low <= 2|high == 6|margin >= -1|rerolls == 0";

const EFFECTS: &str = "health + 1|health - 1|sanity - (d3 - 1)|sanity = 2|health = 1|luck + 1|luck - 1|str + 1|\
    int - (floor / 2)|dex + tokens|lich + 1|lich - 1|lich = 2|item|pick item 3|lose item|luck + 1 or health + 1|tokens + 1|tokens - d4|tokens = health";

fn effects_at(moment: &str) -> &'static str {
    match moment {
        "card" => "target + 1|target = 7|bonus = int|bonus - (tokens % 3)|skip|shortcut|no event",
        "throw" => "margin + 1|margin = -1|margin - low|reroll low|reroll low|reroll high",
        "success" => "shortcut|no event",
        "failure" => "harm + 1|harm - 1|no penalty|no event",
        "losing" => "health = 1|sanity + 2|health = 2, sanity - 1",
        _ => EFFECTS,
    }
}

fn any_effect<'a>(rng: &mut Xoshiro256PlusPlus, moment: &str) -> &'a str {
    if pick(rng, "usual|own") == "own" { pick(rng, effects_at(moment)) } else { pick(rng, EFFECTS) }
}

/// `; KEY=VALUE` for a counter and some rules. `cards` is the table of cards, as CSV.
pub(super) fn any_rules(rng: &mut Xoshiro256PlusPlus, cards: &str) -> String {
    let mut settings = "; counters.tokens=1".to_owned();
    for nth in 0..4 {
        let moment = pick(rng, MOMENTS);
        let after_throw = matches!(moment, "throw" | "success" | "failure");
        let at_card = after_throw || matches!(moment, "card" | "decline" | "shortcut");
        let (mut owners, mut items) = (Vec::new(), Vec::new());
        for row in cards.lines().skip(1) {
            let cells: Vec<&str> = row.split(',').collect();
            owners.extend((at_card || ["item", "lore"].contains(&cells[2])).then_some(cells[0]));
            items.extend((cells[2] == "item").then_some(cells[0]));
        }
        let mut conditions =
            CONDITIONS.replace("hero-0", if cards.contains("golem") { "khati" } else { "hero-0" });
        if at_card {
            conditions = format!("{conditions}|{CARD_CONDITIONS}|card != '{}'", pick(rng, &owners.join("|")));
        }
        if after_throw {
            conditions = format!("{conditions}|{THROW_CONDITIONS}|{THROW_CONDITIONS}");
        }
        let mut set =
            |column: &str, cell: &str| settings.push_str(&format!("; rules.rule-{nth}.{column}=\"{cell}\""));
        set("when", moment);
        let effects = [any_effect(rng, moment), any_effect(rng, moment)].join(", ");
        set("do", &effects);
        match pick(rng, "else|limit|limit|optional|owner|if") {
            "else" => set("else", any_effect(rng, moment)),
            "limit" => set("limit", pick(rng, "1 per game|3 per game|1 per floor")),
            "optional" => {
                set("optional", "yes");
                set("use_if", pick(rng, &conditions));
            }
            "owner" if !owners.is_empty() => {
                let owner = pick(rng, &owners.join("|")).to_owned();
                set("owner", &owner);
                if items.contains(&&*owner) {
                    set("do", &format!("discard, {effects}"));
                }
            }
            _ => {}
        }
        set("if", pick(rng, &conditions));
    }
    settings
}
