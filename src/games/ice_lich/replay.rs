//! A game told move by move, in the rulebook's words.

use super::cards::{Card, Character, Deck};
use super::effect::{ABILITIES, EffectList, METERS};
use super::events::{Event, Observer};
use super::meters::Meters;
use super::rules::{MAX_FIGHT_CARDS, Rules};
use super::state::Ending;
use super::throw::is_success;
use super::view::View;
use crate::engine::game::{Part, Replay};
use crate::engine::own_rules::rule::Branch;
use crate::words::{capital, listed, thousands};

pub(super) struct Narrator<'a> {
    rules: &'a Rules,
    character: &'a Character,
    parts: Vec<Part>,
    /// The floor and the meters at the latest event.
    floor: u8,
    meters: Meters,
    /// The card or rule that a loss would be put down to.
    culprit: String,
    /// The game as the latest own rule found it.
    before_rule: Option<RuleSnapshot>,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(rules: &'a Rules, character: usize) -> Self {
        let character = &rules.characters[character];
        let [str, dex, int] = character.abilities;
        let meters = character.meters;
        let start = format!("{}: STR {str}, DEX {dex}, INT {int}; {}.", character.name, in_words(meters));
        let parts = vec![Part { title: "Set-up".to_owned(), moves: vec![start] }];
        Self { rules, character, parts, floor: 0, meters, culprit: String::new(), before_rule: None }
    }

    pub(super) fn finish(self, ending: Ending) -> Replay {
        let place = match self.floor {
            0 => "before the climb".to_owned(),
            floor if floor > self.rules.floors => "facing the Lich".to_owned(),
            floor => format!("on floor {floor}"),
        };
        let (name, culprit) = (&self.character.name, &self.culprit);
        let sentence = match ending {
            Ending::Win => format!("A win: {name} destroys the Lich, with {} left.", in_words(self.meters)),
            Ending::Death => format!("A loss: {name} dies {place}, to {culprit}."),
            Ending::Madness => format!("A loss: {name} goes mad {place}, to {culprit}."),
            Ending::Stalemate => {
                let cards = thousands(MAX_FIGHT_CARDS as u64);
                format!("A loss: {name} and the Lich are in a stalemate after {cards} cards.")
            }
        };
        let subject = self.character.id.clone();
        Replay { subject, won: ending == Ending::Win, ending: sentence, parts: self.parts }
    }
}

impl Observer for Narrator<'_> {
    fn see(&mut self, event: Event, view: &View) {
        if view.floor() != self.floor {
            let title =
                if view.in_fight() { "The Lich".to_owned() } else { format!("Floor {}", view.floor()) };
            self.parts.push(Part { title, moves: Vec::new() });
        }
        self.floor = view.floor();
        self.meters = view.meters();
        let mut told = sentence(event, view);
        match event {
            Event::Changed(_) => self.culprit = view.card().name().to_owned(),
            Event::LosingToRule(rule) => {
                self.culprit = format!("the rule {}", self.rules.own.set.rules[rule].label.name)
            }
            Event::RuleBegun(..) => self.before_rule = Some(RuleSnapshot::new(view)),
            Event::RuleDone => {
                let changes =
                    self.before_rule.take().and_then(|before| RuleSnapshot::new(view).changes_since(&before));
                told = changes.map(|changes| format!("    {changes}"));
            }
            _ => {}
        }
        if let Some(part) = self.parts.last_mut() {
            part.moves.extend(told);
        }
    }
}

fn in_words(Meters { health, sanity, luck }: Meters) -> String {
    format!("health {health}, sanity {sanity}, luck {luck}")
}

/// `None` where there is nothing to tell.
fn sentence(event: Event, view: &View) -> Option<String> {
    let name = |card| view.rules.card(card).name();
    Some(match event {
        Event::TurnedUp => turned_up(view.card()),
        Event::Declined => "  Leaves it unresolved.".to_owned(),
        Event::Thrown(dice) => thrown(dice, view)?,
        Event::LuckSpent => format!("  Spends 1 luck to re-roll, leaving {}.", view.meters().luck),
        Event::DieRolled(face) => format!("  Rolls a d6: {}.", face + 1),
        Event::Changed(list) => changed(list, view)?,
        Event::Found(card) => found(view.rules.card(card)),
        Event::PassedOver(item) => format!("  Draws {}, and puts it back.", name(item)),
        Event::Drank(potion) => format!("  Drinks {}. Now {}.", name(potion), in_words(view.meters())),
        Event::Discarded(item) => format!("  Discards {}.", name(item)),
        Event::Shortcut { taken: true } => "  Takes the shortcut.".to_owned(),
        Event::Shortcut { taken: false } => "  Declines the shortcut.".to_owned(),
        Event::LichDamaged => format!("  The Lich takes 1 damage, and has {} left.", view.lich_health()),
        Event::RuleBegun(rule, branch) => {
            let label = &view.rules.own.set.rules[rule].label;
            let part = if branch == Branch::Else { ", by its `else`" } else { "" };
            format!("  Rule {}{part}: {}", label.name, label.text)
        }
        Event::ListChosen { rule, branch, place } => {
            let deeds = &view.rules.own.set.rules[rule].lists(branch)[place].deeds;
            format!("    Chooses to {}.", listed(deeds, "and"))
        }
        Event::RuleDone | Event::LosingToRule(_) => return None,
    })
}

fn turned_up(card: &Card) -> String {
    let mut text = format!("{}: {}", capital(card.deck.id()), card.name());
    if card.has_roll() {
        text += &format!(", {} roll", card.face.roll.to_string().to_uppercase().replace(" OR ", " or "));
    }
    if card.is_optional() {
        text += ", optional";
    }
    text + "."
}

fn thrown(dice: [i8; 2], view: &View) -> Option<String> {
    let (challenge, dice) = (view.challenge()?, dice.map(i16::from));
    let result = if challenge.succeeds(dice) { "a success" } else { "a failure" };
    let (total, bonus, target) = (dice[0] + dice[1], challenge.bonus, challenge.target);
    let sign = if bonus < 0 { '-' } else { '+' };
    Some(format!("  Rolls {total} {sign} {} = {} against {target}: {result}.", bonus.abs(), total + bonus))
}

/// Items, lore and shortcuts have events of their own.
fn changed(list: EffectList, view: &View) -> Option<String> {
    let told = EffectList { lose_item: false, item: false, lore: false, shortcut: false, ..list };
    if told.is_nothing() {
        return None;
    }
    let mut text = format!("  {}. Now {}", capital(&told.to_string()), in_words(view.meters()));
    if told.lich != 0 {
        text += &format!("; the Lich has {} left", view.lich_health());
    }
    Some(text + ".")
}

fn found(card: &Card) -> String {
    if card.deck == Deck::Lore {
        format!("  Finds lore: {}.", card.name())
    } else if card.face.effect.is_nothing() {
        format!("  Finds an item: {}.", card.name())
    } else {
        format!("  Finds an item: {} ({}).", card.name(), card.face.effect)
    }
}

/// All in one game that a rule can change, but for its items. Each part is in the words that tell of it.
struct RuleSnapshot {
    numbers: Vec<String>,
    /// A sentence for each effect that is in force.
    orders: Vec<&'static str>,
}

impl RuleSnapshot {
    fn new(view: &View) -> Self {
        let (attempt, lane, mut numbers) = (&view.state.attempt, view.lane(), Vec::new());
        for (name, amount) in METERS.iter().zip(view.meters().each()) {
            numbers.push(format!("{name} {amount}"));
        }
        for (name, ability) in ABILITIES.iter().zip(view.own_abilities()) {
            numbers.push(format!("{} {ability}", name.to_uppercase()));
        }
        numbers.push(format!("the Lich has {} left", view.lich_health()));
        for (counter, values) in view.rules.own.set.counters.iter().zip(&view.state.counters) {
            numbers.push(format!("{} {}", counter.id, values[lane]));
        }
        let result = if is_success(attempt.margin[lane]) { "a success" } else { "a failure" };
        numbers.extend([
            format!("target {}", attempt.target[lane]),
            format!("bonus {}", attempt.bonus[lane]),
            format!("dice {} and {}", attempt.dice[0][lane], attempt.dice[1][lane]),
            format!("margin {} ({result})", attempt.margin[lane]),
            format!("harm {:+}", attempt.harm[lane]),
        ]);
        let mut orders = Vec::new();
        for (games, sentence) in [
            (attempt.skip, "The card is skipped."),
            (attempt.no_penalty, "There is no penalty."),
            (attempt.shortcut, "There is a shortcut."),
            (attempt.no_event, "There is no event."),
        ] {
            orders.extend(games.contains(lane).then_some(sentence));
        }
        Self { numbers, orders }
    }

    /// `None` if nothing differs.
    fn changes_since(&self, before: &Self) -> Option<String> {
        let changed = self.numbers.iter().zip(&before.numbers).filter(|(now, before)| now != before);
        let changed: Vec<&str> = changed.map(|(now, _)| now.as_str()).collect();
        let mut sentences = Vec::new();
        if !changed.is_empty() {
            sentences.push(format!("Now {}.", changed.join(", ")));
        }
        sentences
            .extend(self.orders.iter().filter(|it| !before.orders.contains(it)).map(|&it| it.to_owned()));
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
