//! The moments, facts and effects that own rules have in Ice Lich.

use crate::schema::language::vocabulary::{
    FactKind, Form, Language, Moments, RuleEffect, RuleFact, RuleMoment, Vocabulary, declare_words,
};

/// The moments at which a card is being resolved.
pub(in crate::games::ice_lich) const AT_CARDS: Moments =
    Moments::Only(&["card", "decline", "throw", "success", "failure", "shortcut"]);
pub(in crate::games::ice_lich) const AFTER_THROWS: Moments = Moments::Only(&["throw", "success", "failure"]);
const AT_CARD: Moments = Moments::Only(&["card"]);
const AT_FAILURE: Moments = Moments::Only(&["failure"]);
const BEFORE_EFFECT: Moments = Moments::Only(&["card", "success", "failure"]);

/// The values of the fact `deck`.
pub(in crate::games::ice_lich) const DECKS: [&str; 4] = ["room", "stairs", "event", "lich"];

/// The values of the fact `roll`: each ability in its order, then no roll.
const ROLLS: [&str; 4] = ["str", "dex", "int", "none"];

const BARE: &[Form] = &[Form::Bare];
const ADD: &[Form] = &[Form::Add];

declare_words! {
    pub(in crate::games::ice_lich) enum Moment: RuleMoment {
        GameStart => RuleMoment::new("game-start", "Before the first floor"),
        FloorStart => RuleMoment::new("floor-start", "A floor of the climb begins"),
        Card => RuleMoment::new("card", "A room, stairs, event or Lich card is turned up, before potions"),
        Decline => RuleMoment::new("decline", "The player has declined an optional card"),
        Throw => RuleMoment::new("throw", "After each throw, before potions and luck"),
        Success => RuleMoment::new("success", "A roll has succeeded, before the card's effect"),
        Failure => RuleMoment::new("failure", "A failure stands, before its penalty"),
        Shortcut => RuleMoment::new("shortcut", "The player has taken a shortcut"),
        FloorEnd => RuleMoment::new("floor-end", "A floor of the climb ends, even by a shortcut. `survival` counts after it"),
        FightStart => RuleMoment::new("fight-start", "Before the first Lich card"),
        LichFalls => RuleMoment::new("lich-falls", "A Lich card has left the Lich at 0. If it is above 0 afterwards, the fight goes on"),
        Losing => RuleMoment::new("losing", "Health or sanity is at 0, and no earlier rule has mended it. If both are above 0 afterwards, play goes on where it was"),
    }
}

const fn number(name: &'static str, moments: Moments, help: &'static str) -> RuleFact {
    RuleFact::new(name, FactKind::Number, moments, help)
}

declare_words! {
    pub(in crate::games::ice_lich) enum Fact: RuleFact {
        Character => RuleFact::new("character", FactKind::Id, Moments::All, "The character's id"),
        Health => number("health", Moments::All, "Health"),
        Sanity => number("sanity", Moments::All, "Sanity"),
        Luck => number("luck", Moments::All, "Luck"),
        Str => number("str", Moments::All, "STR, gear included"),
        Dex => number("dex", Moments::All, "DEX, gear included"),
        Int => number("int", Moments::All, "INT, gear included"),
        Items => number("items", Moments::All, "The items held"),
        Potions => number("potions", Moments::All, "How many of them are potions"),
        Lore => number("lore", Moments::All, "The lore cards found"),
        Lich => number("lich", Moments::All, "The Lich's remaining health"),
        Floor => number("floor", Moments::All, "This floor: 0 at `game-start`, and `floors` + 1 in the fight"),
        Floors => number("floors", Moments::All, "The number of floors below the Lich"),
        InFight => RuleFact::new("in_fight", FactKind::Flag, Moments::All, "True from `fight-start` on"),
        RoomsSeen => number("rooms_seen", Moments::All, "The room and stairs cards turned up, this one included"),
        RoomsLeft => number("rooms_left", Moments::All, "This floor's cards that are still face down; 0 at `floor-end`"),
        Card => RuleFact::new("card", FactKind::Id, AT_CARDS, "This card's id"),
        Deck => RuleFact::new("deck", FactKind::Choice(&DECKS), AT_CARDS, "This card's deck"),
        Roll => RuleFact::new("roll", FactKind::Choice(&ROLLS), AT_CARDS, "The ability tested; of several, the best, then the first"),
        Target => number("target", AT_CARDS, "What dice and bonus must reach"),
        Bonus => number("bonus", AT_CARDS, "At first the tested ability with gear, or 0 with no roll. From then on only `bonus` changes it"),
        Low => number("low", AFTER_THROWS, "The lower die of the last throw"),
        High => number("high", AFTER_THROWS, "The higher die"),
        Doubles => RuleFact::new("doubles", FactKind::Flag, AFTER_THROWS, "Whether the two dice are the same"),
        Margin => number("margin", AFTER_THROWS, "Dice + bonus - target; 0 or more succeeds"),
        Rerolls => number("rerolls", AFTER_THROWS, "The throws at this card before the last one"),
    }
}

declare_words! {
    pub(in crate::games::ice_lich) enum Effect: RuleEffect {
        Health => RuleEffect::new("health", Form::ADD_OR_SET, Moments::All, "Changes health, within 0 and `meter_cap`"),
        Sanity => RuleEffect::new("sanity", Form::ADD_OR_SET, Moments::All, "The same for sanity"),
        Luck => RuleEffect::new("luck", Form::ADD_OR_SET, Moments::All, "The same for luck"),
        Str => RuleEffect::new("str", ADD, Moments::All, "Changes STR for good, within -60 and 60"),
        Dex => RuleEffect::new("dex", ADD, Moments::All, "The same for DEX"),
        Int => RuleEffect::new("int", ADD, Moments::All, "The same for INT"),
        Lich => RuleEffect::new("lich", Form::ADD_OR_SET, Moments::All, "Changes the Lich's health, within 0 and 30. Until the first Lich card it stays at 1 or more"),
        Item => RuleEffect::new("item", BARE, Moments::All, "Draws an item"),
        LoseItem => RuleEffect::new("lose item", BARE, Moments::All, "The newest item held goes under the item deck"),
        Target => RuleEffect::new("target", Form::ADD_OR_SET, AT_CARD, "Changes the target of every throw at this card"),
        Bonus => RuleEffect::new("bonus", Form::ADD_OR_SET, AT_CARD, "The same for the bonus"),
        Skip => RuleEffect::new("skip", BARE, AT_CARD, "Leaves the card unresolved, and ends the moment. A room still has its event"),
        Margin => RuleEffect::new("margin", Form::ADD_OR_SET, Moments::Only(&["throw"]), "Changes the margin of this throw"),
        Harm => RuleEffect::new("harm", ADD, AT_FAILURE, "Each of health and sanity that the penalty lowers is lowered by this much more, and never raised"),
        NoPenalty => RuleEffect::new("no penalty", BARE, AT_FAILURE, "The penalty is not applied"),
        Shortcut => RuleEffect::new("shortcut", BARE, BEFORE_EFFECT, "On the climb, a shortcut is offered once the card is done"),
        NoEvent => RuleEffect::new("no event", BARE, BEFORE_EFFECT, "On a room or stairs card, its event is skipped"),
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
        round: "floor",
        examples: include_str!("../../../../rules/built-in/ice-lich/own-rules.toml"),
    };
}
