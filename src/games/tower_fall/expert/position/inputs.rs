//! The inputs that a position gives the network.

use super::{Holding, Position, Step, place_of};
use crate::engine::learner::inputs::{Inputs, Key, pack};
use crate::games::tower_fall::class::Classes;
use crate::games::tower_fall::pieces::{Die, Seat, Seats};

/// More lost dice than this count as this many.
const MAX_LOST_SEEN: u8 = 2;

/// The groups of inputs that describe the whole table. The stored weights know them by number, so add at the end.
#[derive(Clone, Copy)]
pub(in crate::games::tower_fall::expert) enum TableGroup {
    Rules,
    Turn,
    FloorsLeft,
    Chance,
    Class,
    Choice,
    OwnRules,
    Counter,
    Wording,
    Advice,
    AnswerAndDice,
    AnswerAndRisk,
    AnswerAndFloor,
    DiceAndFloor,
    WeakestRival,
    Extremes,
    AnswerAndOther,
    AllPools,
    AllHeights,
    AllHands,
    /// The groups of the first seat begin here.
    Seats = 64,
}

/// Those that describe one player. Each seat has its own set of them.
#[derive(Clone, Copy)]
enum SeatGroup {
    PoolAndFloor,
    Ability,
    Rotation,
    InTurn,
    Tower,
    /// How many there are.
    Count,
}

impl SeatGroup {
    fn at(self, place: u8) -> u8 {
        TableGroup::Seats as u8 + place * Self::Count as u8 + self as u8
    }
}

/// What may differ between the options of a choice, besides what is chosen and the chooser's ability.
#[derive(Clone, Copy)]
pub(in crate::games::tower_fall::expert) struct Differences {
    /// The players whose dice may.
    pub(in crate::games::tower_fall::expert) dice: Seats,
    /// Whether the state of the turn may. It does if any dice do.
    pub(in crate::games::tower_fall::expert) turn: bool,
}

/// Two numbers below 16 in one byte.
pub(super) fn nibbles(high: u8, low: u8) -> u8 {
    high << (u8::BITS / 2) | low
}

impl Position<'_> {
    /// The inputs that no option changes.
    pub(in crate::games::tower_fall::expert) fn add_shared_inputs(
        &self,
        differences: Differences,
        inputs: &mut Inputs,
    ) {
        let (state, rules, me) = (self.view.state, self.view.rules, self.view.seat);
        let mut theirs = Classes::NONE;
        for seat in Seats::first(rules.players).iter() {
            let place = place_of(seat, &self.view);
            if !state.still_in.contains(seat) {
                inputs.add(SeatGroup::Ability.at(place), u64::MAX);
                continue;
            }
            if seat != me {
                theirs = theirs.and(state[seat].ready);
                inputs.extend(&[self.ability_key(seat, place)]);
            }
            if !differences.dice.contains(seat) {
                self.add_dice(seat, place, inputs);
            }
        }
        for &class in state.living.among(theirs.and(state[me].ready)).list() {
            let facts =
                [class.index() as u8, state[me].ready.contains(class).into(), theirs.contains(class).into()];
            inputs.add(TableGroup::Class as u8, pack(facts));
        }
        let lost = state.lost.len().min(MAX_LOST_SEEN);
        inputs.add(TableGroup::FloorsLeft as u8, pack([self.floors_left, self.narrator, lost]));
        if !differences.turn {
            self.add_turn(inputs);
        }
        if !rules.own.is_empty() {
            self.add_own_rules(inputs);
        }
    }

    /// The chooser's uses of own rules, and each counter beside the best rival's.
    fn add_own_rules(&self, inputs: &mut Inputs) {
        let (state, rules, me) = (self.view.state, &self.view.rules.own, self.view.seat);
        for rule in &rules.rules {
            if let Some(left) = state.own.uses_left(rule, me.index()) {
                inputs.add(TableGroup::OwnRules as u8, rule.stream ^ u64::from(left));
            }
        }
        for counter in 0..rules.counters.len() {
            let value = |seat: Seat| state.own.counter(seat.index(), counter);
            let best_rival = state.still_in.without(me).iter().map(value).max().unwrap_or(0);
            let lead = value(me).saturating_sub(best_rival);
            inputs.add(TableGroup::Counter as u8, pack([counter as u8, 0, value(me) as u8]));
            inputs.add(TableGroup::Counter as u8, pack([counter as u8, 1, lead as u8]));
        }
    }

    /// An answer with the facts that most often decide it.
    fn add_answer(&self, inputs: &mut Inputs) {
        let mine = &self.holdings[self.view.seat.index()];
        let mut add =
            |group: TableGroup, facts: u64| inputs.add(group as u8, self.choice ^ facts << u8::BITS);
        add(TableGroup::Wording, self.wording);
        add(TableGroup::Advice, pack([self.advised.into(), self.actor]));
        add(TableGroup::AnswerAndDice, pack([mine.hand.len(), mine.height]));
        add(
            TableGroup::AnswerAndRisk,
            pack([self.danger, self.needed.saturating_sub(mine.hand.len()), self.loss]),
        );
        add(TableGroup::AnswerAndFloor, pack([self.floors_left]));
        if let Some(other) = self.other {
            add(TableGroup::AnswerAndOther, other.into());
        }
    }

    /// The rest of the inputs. Returns the context.
    #[inline(always)]
    pub(in crate::games::tower_fall::expert) fn add_own_inputs(
        &self,
        differences: Differences,
        inputs: &mut Inputs,
    ) -> u64 {
        let choice = Key::new(TableGroup::Choice as u8, self.choice << u8::BITS | self.step as u64);
        inputs.extend(&[choice, self.ability_key(self.view.seat, 0)]);
        if differences.turn {
            self.add_turn(inputs);
        }
        for seat in differences.dice.iter() {
            self.add_dice(seat, place_of(seat, &self.view), inputs);
        }
        if self.step == Step::Answered {
            self.add_answer(inputs);
            return self.choice;
        }
        self.turn()
    }

    #[inline(always)]
    fn with_open(&self, facts: [u8; 4]) -> u64 {
        pack(facts) << u32::BITS | u64::from(self.open.bits())
    }

    #[inline(always)]
    pub(super) fn turn(&self) -> u64 {
        self.with_open([self.narrator, self.actor, self.step as u8, nibbles(self.difficulty, self.needed)])
    }

    /// What is left to do on this floor, and the dice that each player has for it.
    fn add_turn(&self, inputs: &mut Inputs) {
        let (me, mut weakest_rival) = (self.view.seat, u8::MAX);
        let point = self.with_open([nibbles(self.narrator, self.actor), self.needed, 0, 0]);
        for seat in self.view.state.still_in.iter() {
            let Holding { hand, height, .. } = self.holdings[seat.index()];
            let dice = pack([hand.len(), height]) << u32::BITS;
            inputs.add(SeatGroup::InTurn.at(place_of(seat, &self.view)), point | dice);
            weakest_rival = weakest_rival.min(if seat == me { u8::MAX } else { hand.len() + height });
        }
        let mine = &self.holdings[me.index()];
        let rank = |die: Option<Die>| die.map_or(0, |die| die.rank() as u8 + 1);
        let key = |group: TableGroup, facts| Key::new(group as u8, facts);
        inputs.extend(&[
            key(TableGroup::Turn, self.turn()),
            key(TableGroup::Chance, pack([self.step as u8, self.danger, self.pickpocket.into(), self.loss])),
            // What a die is worth depends on how far there is to go, and on who would go out first.
            key(TableGroup::DiceAndFloor, pack([mine.hand.len(), mine.height, self.floors_left])),
            key(TableGroup::WeakestRival, pack([mine.pool(), weakest_rival, self.floors_left])),
            key(TableGroup::Extremes, pack([rank(mine.hand.steadiest()), rank(mine.hand.shakiest())])),
        ]);
    }

    #[inline(always)]
    fn ability_key(&self, seat: Seat, place: u8) -> Key {
        let Holding { ability, uses, toppled, .. } = self.holdings[seat.index()];
        let ability = ability.map_or(0, |class| class.index() as u8 + 1);
        Key::new(SeatGroup::Ability.at(place), pack([ability, uses, toppled.into()]))
    }

    #[inline(always)]
    fn add_dice(&self, seat: Seat, place: u8, inputs: &mut Inputs) {
        let holding @ Holding { hand, height, placing, lifting, .. } = self.holdings[seat.index()];
        // A d4 in hand is a danger of its own.
        let shaky = hand.shakiest().is_some_and(|die| Some(die) == Die::all().next_back());
        let key = |group: SeatGroup, facts| Key::new(group.at(place), facts);
        inputs.extend(&[
            key(SeatGroup::Rotation, pack([self.narrator, hand.len(), height])),
            key(SeatGroup::PoolAndFloor, pack([holding.pool(), self.floors_left, self.narrator])),
            key(
                SeatGroup::Tower,
                pack([placing, lifting, shaky.into(), if placing == 0 { height.min(2) } else { 0 }]),
            ),
        ]);
    }
}
