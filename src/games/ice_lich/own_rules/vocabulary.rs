//! The moments, facts and effects that own rules have in Ice Lich.

use crate::schema::language::vocabulary::{
    FactKind, Form, Language, Moments, RuleEffect, RuleFact, RuleMoment, Vocabulary, declare_words,
};

/// The moments at which a card is being resolved.
pub(in crate::games::ice_lich) const AT_CARDS: Moments =
    Moments::Only(&["card", "decline", "throw", "success", "failure", "shortcut"]);
pub(in crate::games::ice_lich) const AFTER_THROWS: Moments = Moments::Only(&["throw", "success", "failure"]);
const AT_CARD: Moments = Moments::Only(&["card"]);
const AT_THROW: Moments = Moments::Only(&["throw"]);
const AT_FAILURE: Moments = Moments::Only(&["failure"]);
const BEFORE_EFFECT: Moments = Moments::Only(&["card", "success", "failure"]);

/// The values of the fact `deck`.
pub(in crate::games::ice_lich) const DECKS: [&str; 4] = ["room", "stairs", "event", "lich"];

/// The values of the fact `roll`: each ability in its order, then no roll.
const ROLLS: [&str; 4] = ["str", "dex", "int", "none"];

pub(super) const AN_ITEM: &str = "an item";

const BARE: &[Form] = &[Form::Bare];
const ADD: &[Form] = &[Form::Add];

declare_words! {
    pub(in crate::games::ice_lich) enum Moment: RuleMoment {
        GameStart => RuleMoment::new("game-start", "the game starts", "Before the first floor"),
        FloorStart => RuleMoment::new("floor-start", "a floor of the climb starts", "A floor of the climb begins"),
        Card => RuleMoment::new("card", "a card is turned up", "A room, stairs, event or Lich card is turned up, before potions"),
        Decline => RuleMoment::new("decline", "a card is declined", "The player has declined an optional card"),
        Throw => RuleMoment::new("throw", "the dice are thrown", "After each throw, before potions and luck"),
        Success => RuleMoment::new("success", "a roll succeeds", "A roll has succeeded, before the card's effect"),
        Failure => RuleMoment::new("failure", "a failure stands", "A failure stands, before its penalty"),
        Shortcut => RuleMoment::new("shortcut", "a shortcut is taken", "The player has taken a shortcut"),
        FloorEnd => RuleMoment::new("floor-end", "a floor of the climb ends", "A floor of the climb ends, even by a shortcut. `survival` counts after it"),
        FightStart => RuleMoment::new("fight-start", "the fight starts", "Before the first Lich card"),
        LichFalls => RuleMoment::new("lich-falls", "the Lich falls", "A Lich card has left the Lich at 0. If it is above 0 afterwards, the fight goes on"),
        Losing => RuleMoment::new("losing", "health or sanity runs out", "Health or sanity is at 0, and no earlier rule has mended it. If both are above 0 afterwards, play goes on where it was"),
    }
}

const fn number(name: &'static str, moments: Moments, words: &'static str, help: &'static str) -> RuleFact {
    RuleFact::new(name, FactKind::Number, moments, words, help)
}

declare_words! {
    pub(in crate::games::ice_lich) enum Fact: RuleFact {
        Character => RuleFact::new("character", FactKind::Id, Moments::All, "the character", "The character's id"),
        Health => number("health", Moments::All, "health", "Health"),
        Sanity => number("sanity", Moments::All, "sanity", "Sanity"),
        Luck => number("luck", Moments::All, "luck", "Luck"),
        Str => number("str", Moments::All, "STR", "STR, gear included"),
        Dex => number("dex", Moments::All, "DEX", "DEX, gear included"),
        Int => number("int", Moments::All, "INT", "INT, gear included"),
        Items => number("items", Moments::All, "the number of items held", "The items held"),
        Potions => number("potions", Moments::All, "the number of potions held", "How many of them are potions"),
        Lore => number("lore", Moments::All, "the number of lore cards found", "The lore cards found"),
        Lich => number("lich", Moments::All, "the Lich's health", "The Lich's remaining health"),
        Floor => number("floor", Moments::All, "the floor", "This floor: 0 at `game-start`, and `floors` + 1 in the fight"),
        Floors => number("floors", Moments::All, "the number of floors", "The number of floors below the Lich"),
        InFight => RuleFact::new("in_fight", FactKind::Flag, Moments::All, "the fight has begun / the fight has not begun", "True from `fight-start` on"),
        RoomsSeen => number("rooms_seen", Moments::All, "the number of rooms seen", "The room and stairs cards turned up, this one included"),
        RoomsLeft => number("rooms_left", Moments::All, "the number of rooms left on the floor", "This floor's cards that are still face down; 0 at `floor-end`"),
        Card => RuleFact::new("card", FactKind::Id, AT_CARDS, "the card", "This card's id"),
        Deck => RuleFact::new("deck", FactKind::Choice(&DECKS), AT_CARDS, "the card's deck", "This card's deck"),
        Roll => RuleFact::new("roll", FactKind::Choice(&ROLLS), AT_CARDS, "the roll", "The ability tested; of several, the best, then the first"),
        Target => number("target", AT_CARDS, "the target", "What dice and bonus must reach"),
        Bonus => number("bonus", AT_CARDS, "the bonus", "At first the tested ability with gear, or 0 with no roll. From then on only `bonus` changes it"),
        Low => number("low", AFTER_THROWS, "the lower die", "The lower die of the last throw"),
        High => number("high", AFTER_THROWS, "the higher die", "The higher die"),
        Doubles => RuleFact::new("doubles", FactKind::Flag, AFTER_THROWS, "the dice are the same / the dice differ", "Whether the two dice are the same"),
        Margin => number("margin", AFTER_THROWS, "the margin", "Dice + bonus - target; 0 or more succeeds"),
        Rerolls => number("rerolls", AFTER_THROWS, "the number of re-rolls at this card", "The throws at this card before the last one"),
    }
}

declare_words! {
    pub(in crate::games::ice_lich) enum Effect: RuleEffect {
        Health => RuleEffect::new("health", Form::ADD_OR_SET, Moments::All, "health", "Changes health, within 0 and `meter_cap`"),
        Sanity => RuleEffect::new("sanity", Form::ADD_OR_SET, Moments::All, "sanity", "The same for sanity"),
        Luck => RuleEffect::new("luck", Form::ADD_OR_SET, Moments::All, "luck", "The same for luck"),
        Str => RuleEffect::new("str", ADD, Moments::All, "STR", "Changes STR for good, within -60 and 60"),
        Dex => RuleEffect::new("dex", ADD, Moments::All, "DEX", "The same for DEX"),
        Int => RuleEffect::new("int", ADD, Moments::All, "INT", "The same for INT"),
        Lich => RuleEffect::new("lich", Form::ADD_OR_SET, Moments::All, "the Lich's health", "Changes the Lich's health, within 0 and 30. Until the first Lich card it stays at 1 or more"),
        Item => RuleEffect::new("item", BARE, Moments::All, "draw an item", "Draws an item"),
        PickItem => RuleEffect::new("pick item", &[Form::Amount], Moments::All, "keep one of {} drawn item|items", "Draws that many items, up to 8. The player keeps one, and the others go under the item deck"),
        Discard => RuleEffect::new("discard", BARE, Moments::All, "discard that item", "The item that owns the rule goes under the item deck; of several copies, the oldest").owned_by(AN_ITEM),
        LoseItem => RuleEffect::new("lose item", BARE, Moments::All, "lose the newest item", "The newest item held goes under the item deck"),
        Target => RuleEffect::new("target", Form::ADD_OR_SET, AT_CARD, "the target", "Changes the target of every throw at this card"),
        Bonus => RuleEffect::new("bonus", Form::ADD_OR_SET, AT_CARD, "the bonus", "The same for the bonus"),
        Skip => RuleEffect::new("skip", BARE, AT_CARD, "skip the card", "Leaves the card unresolved, and ends the moment. A room still has its event"),
        Margin => RuleEffect::new("margin", Form::ADD_OR_SET, AT_THROW, "the margin", "Changes the margin of this throw"),
        RerollLow => RuleEffect::new("reroll low", BARE, AT_THROW, "re-roll the lower die", "The lower die is thrown again. `low`, `high`, `doubles` and `margin` follow, and `rerolls` does not count it"),
        RerollHigh => RuleEffect::new("reroll high", BARE, AT_THROW, "re-roll the higher die", "The same for the higher die"),
        Harm => RuleEffect::new("harm", ADD, AT_FAILURE, "the harm of the penalty", "Each of health and sanity that the penalty lowers is lowered by this much more, and never raised"),
        NoPenalty => RuleEffect::new("no penalty", BARE, AT_FAILURE, "take no penalty", "The penalty is not applied"),
        Shortcut => RuleEffect::new("shortcut", BARE, BEFORE_EFFECT, "find a shortcut", "On the climb, a shortcut is offered once the card is done"),
        NoEvent => RuleEffect::new("no event", BARE, BEFORE_EFFECT, "skip the event", "On a room or stairs card, its event is skipped"),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::games::ice_lich) struct IceLichRules;

impl Language for IceLichRules {
    type Moment = Moment;
    type Fact = Fact;
    type Effect = Effect;
    const VOCABULARY: &'static Vocabulary = &Vocabulary {
        moments: Moment::DECLARATIONS,
        facts: Fact::DECLARATIONS,
        effects: Effect::DECLARATIONS,
        others: &[],
        round: "floor",
        player: "the player",
        examples: include_str!("../../../../rules/built-in/ice-lich/own-rules.toml"),
    };
}
