//! The moments, facts and effects that own rules may name.
//!
//! Each needs its declaration here, and one arm in `facts.rs` or `effects.rs`, or one call from play.

use crate::schema::language::vocabulary::{
    FactKind, Form, Language, Moments, RuleEffect, RuleFact, RuleMoment, RuleOther, Vocabulary, declare_words,
};

const FOR_TABLE: Moments = Moments::Only(&["floor-setup"]);
pub(super) const FOR_PLAYER: Moments = Moments::Except(&["floor-setup"]);
/// The moments at which a player has a character.
pub(super) const WITH_CHARACTER: Moments = Moments::Except(&["game-start", "floor-setup"]);
const BEFORE_STACKING: Moments = Moments::Only(&["challenge", "attempt"]);
const IN_TURN: Moments = Moments::Only(&["challenge", "attempt", "theft", "failure", "loss", "overcome"]);

const AFTER_STEALING: Moments = Moments::Only(&["theft", "failure", "loss"]);

const BARE: &[Form] = &[Form::Bare];
const AMOUNT: &[Form] = &[Form::Amount];
const ADD: &[Form] = &[Form::Add];

declare_words! {
    pub(in crate::games::tower_fall) enum When: RuleMoment {
        GameStart => RuleMoment::new("game-start", "the game starts",
            "Before the first floor; for each player, clockwise from the narrator, who is first"),
        FloorSetup => RuleMoment::new("floor-setup", "a floor is set up",
            "Characters are picked and challenges set; once, for the table. It reads seat 1's counters, \
            and changes everybody's").for_table(),
        FloorStart => RuleMoment::new("floor-start", "a floor starts",
            "Next after `floor-setup`; for each player still in, from the narrator"),
        Challenge => RuleMoment::new("challenge", "{} takes a challenge",
            "The actor has taken a challenge"),
        Attempt => RuleMoment::new("attempt", "{} is about to make an attempt",
            "Before each of the actor's attempts, after any printed ability that has not overcome it"),
        Theft => RuleMoment::new("theft", "anybody stacks a stolen die",
            "A stolen die has been placed, and stands; for each player still in, from the actor"),
        Failure => RuleMoment::new("failure", "anybody fails an attempt",
            "An attempt has failed and towers are down, before a Berserker, the Paladin and the loss; \
            for each player still in, from the actor"),
        Loss => RuleMoment::new("loss", "anybody has paid for a failure",
            "The dice are lost, before the Cleric and any fall; for the same players. Not after a Berserker"),
        Overcome => RuleMoment::new("overcome", "{} overcomes a challenge",
            "The actor's challenge is overcome, by any means"),
        Falling => RuleMoment::new("falling", "{} is about to go out",
            "A player is about to go out, after the Cleric. It ends once they have a die, and they stay in"),
        FloorEnd => RuleMoment::new("floor-end", "a floor ends",
            "No challenge is open; for each player still in, from the narrator"),
    }
}

declare_words! {
    pub(in crate::games::tower_fall) enum Fact: RuleFact {
        Floor => RuleFact::new("floor", FactKind::Number, Moments::All, "the floor",
            "This floor, from 1; 0 at `game-start`"),
        Floors => RuleFact::new("floors", FactKind::Number, Moments::All, "the number of floors",
            "The floors to clear"),
        Players => RuleFact::new("players", FactKind::Number, Moments::All, "the number of players",
            "The players, in or out"),
        Alive => RuleFact::new("alive", FactKind::Number, Moments::All, "the number of players still in",
            "The players still in"),
        Lost => RuleFact::new("lost", FactKind::Number, Moments::All, "the number of lost dice",
            "The dice lost from the game"),
        SmallestPool => RuleFact::new("smallest_pool", FactKind::Number, Moments::All, "the smallest pool",
            "The smallest pool among players still in"),
        LargestPool => RuleFact::new("largest_pool", FactKind::Number, Moments::All, "the largest pool",
            "The largest pool"),
        Tallest => RuleFact::new("tallest", FactKind::Number, Moments::All, "the height of the tallest tower",
            "The dice in the tallest tower"),
        Open => RuleFact::new("open", FactKind::Number, Moments::All, "the number of open challenges",
            "The open challenges, less the one being attempted"),
        Pool => RuleFact::new("pool", FactKind::Number, FOR_PLAYER, "their own pool",
            "The dice in the player's hand and tower"),
        Hand => RuleFact::new("hand", FactKind::Number, FOR_PLAYER, "the number of dice in their own hand",
            "The dice in their hand"),
        Height => RuleFact::new("height", FactKind::Number, FOR_PLAYER, "the height of their own tower",
            "The dice in their tower"),
        Top => RuleFact::new("top", FactKind::Number, FOR_PLAYER, "the number of sides of their top die",
            "The sides of the top die of their tower, or 0 with no tower. `top == d20` means 20").sides(),
        TheirPool => RuleFact::new("their pool", FactKind::Number, FOR_PLAYER, "the pool of that player",
            "The pool of the other player, whom `whom` names"),
        TheirHand => RuleFact::new("their hand", FactKind::Number, FOR_PLAYER,
            "the number of dice in the hand of that player", "The dice in the other player's hand"),
        TheirHeight => RuleFact::new("their height", FactKind::Number, FOR_PLAYER,
            "the height of the tower of that player", "The dice in the other player's tower"),
        Seat => RuleFact::new("seat", FactKind::Number, FOR_PLAYER, "their seat",
            "Their seat, from 1"),
        Narrating => RuleFact::new("narrating", FactKind::Flag, FOR_PLAYER, "they are the narrator / they are not the narrator",
            "Whether they are the narrator"),
        Toppled => RuleFact::new("toppled", FactKind::Flag, FOR_PLAYER, "their tower has been brought down before / their tower has never been brought down",
            "Whether their tower has been brought down in this game"),
        Class => RuleFact::new("class", FactKind::Id, WITH_CHARACTER, "their class",
            "Their character's class; the narrator's is the one that nobody picked"),
        Uses => RuleFact::new("uses", FactKind::Number, WITH_CHARACTER, "the number of their ability uses left",
            "How many of `ability_uses` they have left for that class"),
        Odds => RuleFact::new("odds", FactKind::Number, WITH_CHARACTER, "their odds of collapse in percent",
            "Their odds of collapse, in percent of the usual"),
        Difficulty => RuleFact::new("difficulty", FactKind::Number, IN_TURN, "the difficulty",
            "Of the challenge at hand"),
        Failures => RuleFact::new("failures", FactKind::Number, IN_TURN, "the number of failed attempts",
            "The actor's failed attempts at it"),
        Risk => RuleFact::new("risk", FactKind::Number, BEFORE_STACKING, "the risk in percent",
            "The chance of failing if it is stacked from the hand, steadiest first, in whole percent, \
            rounded down; 100 with too few dice"),
        Mine => RuleFact::new("mine", FactKind::Flag, AFTER_STEALING, "it is their own attempt / it is not their own attempt",
            "Whether this player is the one who stole or failed"),
        Robbed => RuleFact::new("robbed", FactKind::Flag, AFTER_STEALING, "they were robbed / they were not robbed",
            "At `theft`, whether the die was taken from this player. After a failure, whether the actor took or \
            reached for any die of theirs in that attempt"),
        Loss => RuleFact::new("loss", FactKind::Number, Moments::Only(&["failure", "loss"]), "the loss",
            "The dice that the actor is to lose, at first the difficulty; at `loss`, those really lost"),
    }
}

declare_words! {
    pub(in crate::games::tower_fall) enum Effect: RuleEffect {
        Hardest => RuleEffect::new("hardest", ADD, FOR_TABLE, "the hardest challenge",
            "Changes this floor's hardest challenge, within 1 and 12"),
        Easiest => RuleEffect::new("easiest", ADD, FOR_TABLE, "the easiest challenge",
            "Changes the easiest likewise"),
        Each => RuleEffect::new("each", ADD, FOR_TABLE, "every challenge",
            "Changes every challenge likewise"),
        AddChallenge => RuleEffect::new("add challenge", AMOUNT, FOR_TABLE, "open a challenge of difficulty {}",
            "Opens one more challenge, of that difficulty within 1 and 12, unless 7 are open"),
        Difficulty => RuleEffect::new("difficulty", Form::ADD_OR_SET, BEFORE_STACKING, "the difficulty",
            "Changes the difficulty, within 0 and 12, until it is overcome or the actor is out"),
        Overcome => RuleEffect::new("overcome", BARE, BEFORE_STACKING, "overcome the challenge",
            "The challenge is overcome, which ends the moment"),
        Pickpocket => RuleEffect::new("pickpocket", BARE, BEFORE_STACKING, "get to steal from hands",
            "For the rest of the challenge they may take dice from hands, as the Rogue does"),
        Loss => RuleEffect::new("loss", Form::ADD_OR_SET, Moments::Only(&["failure"]), "the actor's loss",
            "Changes the actor's loss, within 0 and 12. The Paladin saves from what rules leave").singled_out_by("mine"),
        Revive => RuleEffect::new("revive", AMOUNT, FOR_PLAYER, "revive up to {} lost die|dice",
            "Up to that many lost dice come into their hand; options take the steadiest"),
        Gain => RuleEffect::new("gain", AMOUNT, FOR_PLAYER, "gain {} new die|dice",
            "That many new dice come into their hand, like the steadiest that they began with, up to 84 in the game"),
        Lose => RuleEffect::new("lose", AMOUNT, WITH_CHARACTER, "lose {} die|dice from hand",
            "Up to that many dice leave their hand and the game. If that empties their pool, they fall"),
        Give => RuleEffect::new("give", AMOUNT, FOR_PLAYER, "give {} die|dice to that player",
            "Up to that many of the steadiest dice in their hand, but never their last die, go to `whom`, \
            or else to the other player whose pool is smallest").usually_with("the poorest other player"),
        Seize => RuleEffect::new("seize", AMOUNT, FOR_PLAYER, "seize {} die|dice from that player",
            "They get dice in the same way from `whom`, or else from the other player whose pool is largest")
            .usually_with("the richest other player"),
        Transform => RuleEffect::new("transform", AMOUNT, FOR_PLAYER, "turn {} die|dice in hand into the steadiest size",
            "Up to that many of the shakiest dice in their hand become the steadiest size"),
        TakeDown => RuleEffect::new("take down", BARE, FOR_PLAYER, "take their own tower down",
            "Their tower returns to hand safely. That ends a footing, and does not count as brought down"),
        Footing => RuleEffect::new("footing", BARE, FOR_PLAYER, "get a footing",
            "With an empty tower, they get the Barbarian's footing"),
        Odds => RuleEffect::new("odds", Form::ADD_OR_SET, WITH_CHARACTER, "their odds of collapse in percent",
            "Changes their odds of collapse in placing and lifting, in percent of the usual, within 0 and \
            10,000. They are 100 again when a floor begins"),
        Recharge => RuleEffect::new("recharge", BARE, FOR_PLAYER, "regain all their ability uses",
            "All their `ability_uses` are available again; no `limit` is reset"),
        TheyLose => RuleEffect::new("they lose", AMOUNT, WITH_CHARACTER, "make that player lose {} die|dice from hand",
            "As `lose`, for the other player. A thief who has yet to place the stolen die loses none"),
        TheyRevive => RuleEffect::new("they revive", AMOUNT, FOR_PLAYER, "let that player revive up to {} lost die|dice",
            "As `revive`, for the other player"),
        TheyTakeDown => RuleEffect::new("they take down", BARE, FOR_PLAYER, "make that player take their tower down",
            "As `take down`, for the other player"),
        SwapTowers => RuleEffect::new("swap towers", BARE, WITH_CHARACTER, "swap towers with that player",
            "They and the other player exchange towers safely, footings included. It counts as a theft for \
            `theft_kills` and `stolen_dice`"),
    }
}

declare_words! {
    pub(in crate::games::tower_fall) enum Whom: RuleOther {
        Chosen => RuleOther { is_chosen: true, ..RuleOther::new("chosen", FOR_PLAYER, "another player of their choice") },
        Richest => RuleOther::new("richest", FOR_PLAYER, "the richest other player"),
        Poorest => RuleOther::new("poorest", FOR_PLAYER, "the poorest other player"),
        Left => RuleOther::new("left", FOR_PLAYER, "the player on their left"),
        Right => RuleOther::new("right", FOR_PLAYER, "the player on their right"),
        Robbed => RuleOther { singled_out_by: Some("mine"), ..RuleOther::new("robbed", AFTER_STEALING, "the robbed player") },
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::games::tower_fall) struct TowerFallWords;

impl Language for TowerFallWords {
    type Moment = When;
    type Fact = Fact;
    type Effect = Effect;

    const VOCABULARY: &'static Vocabulary = &Vocabulary {
        moments: When::DECLARATIONS,
        facts: Fact::DECLARATIONS,
        effects: Effect::DECLARATIONS,
        others: Whom::DECLARATIONS,
        round: "floor",
        player: "each player",
        examples: include_str!("examples.toml"),
    };
}
