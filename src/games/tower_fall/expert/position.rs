//! The table as the expert pictures it, and the inputs that it gives the network.
//!
//! Seats are counted clockwise from the chooser, so that every seat can use the same network.

use crate::engine::learner::inputs::{Inputs, pack};
use crate::engine::own_rules::offer::OfferedRule;
use crate::games::tower_fall::choices::{Moment, Steal};
use crate::games::tower_fall::class::{Class, Classes};
use crate::games::tower_fall::collapse::Load;
use crate::games::tower_fall::pieces::{BySeat, Challenges, Dice, Die, SEAT_SLOTS, Seat, Seats};
use crate::games::tower_fall::view::View;

/// More lost dice than this count as this many.
const MAX_LOST_SEEN: u8 = 2;
/// The uses left of later rules are not among the inputs, which have limited room.
const MAX_RULES_SEEN: usize = 24;

/// What has just been chosen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Picked,
    /// An attempt is to begin, or a challenge has been taken.
    Attempt,
    /// No ability is left to use before the dice are stacked.
    Stacking,
    Placed,
    Stolen,
    EmptyHand,
    Failed,
    Falling,
    Overcome,
    Lost,
    Revived,
    /// The Wizard is yet to choose a die, has chosen one, or has changed it.
    Transforming,
    SingledOut,
    Transformed,
    /// An optional own rule has been taken or left.
    Answered,
}

/// The groups of inputs that describe the whole table.
#[derive(Clone, Copy)]
enum TableGroup {
    Turn,
    FloorsLeft,
    Chance,
    Class,
    Lost,
    Choice,
    OwnRules,
    Counter,
    Advice,
    AnswerAndDice,
    AnswerAndRisk,
    AnswerAndFloor,
    DiceAndFloor,
    WeakestRival,
    /// The groups of the first seat begin here.
    Seats,
}

/// Those that describe one player. Each seat has its own set of them.
#[derive(Clone, Copy)]
enum SeatGroup {
    Pool,
    PoolAndFloor,
    Ability,
    Rotation,
    InTurn,
    Tower,
    Sizes,
    Extremes,
    /// How many there are.
    Count,
}

impl SeatGroup {
    fn at(self, place: u8) -> u8 {
        TableGroup::Seats as u8 + place * Self::Count as u8 + self as u8
    }
}

/// One player's dice and ability.
#[derive(Clone, Copy, Default)]
struct Holding {
    hand: Dice,
    height: u8,
    /// The [`odds_level`] of placing a die of the steadiest size, and of lifting the top die. Where all dice are
    /// alike the height tells both, and `placing` is only 1 if the next die would stand on the table.
    placing: u8,
    lifting: u8,
    /// The class whose ability they could use now.
    ability: Option<Class>,
    /// Their `ability_uses` left, as far as any living class can spend them.
    uses: u8,
    toppled: bool,
}

impl Holding {
    fn pool(&self) -> u8 {
        self.hand.len() + self.height
    }
}

/// Odds on a scale with two steps to each doubling.
fn odds_level(odds: f64) -> u8 {
    const STEP_SHIFT: u32 = f64::MANTISSA_DIGITS - 2;
    const LOWEST: f64 = 1.0 / 256.0;
    const HIGHEST: f64 = 4.0;
    let step = |odds: f64| odds.to_bits() >> STEP_SHIFT;
    (step(odds.clamp(LOWEST, HIGHEST)) - step(LOWEST)) as u8
}

/// Two numbers below 16 in one byte.
fn nibbles(high: u8, low: u8) -> u8 {
    high << (u8::BITS / 2) | low
}

#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    view: View<'a>,
    holdings: BySeat<Holding>,
    /// Whether dice can differ in anything but number.
    detailed: bool,
    stage: Stage,
    open: Challenges,
    difficulty: u8,
    needed: u8,
    loss: u8,
    pickpocket: bool,
    /// The [`odds_level`] of the collapse that may come next.
    danger: u8,
    /// What else tells this option from others at its stage.
    choice: u64,
    /// What `use_if` says of the rule that has been answered.
    advised: bool,
}

impl<'a> Position<'a> {
    pub(super) fn new(view: &View<'a>) -> Self {
        let (state, rules, turn) = (view.state, view.rules, view.state.turn);
        let one_size = rules.dice.steadiest() == rules.dice.shakiest();
        let wizard =
            rules.classes.contains(Class::Wizard) || rules.classes.list().len() < rules.players.into();
        let mut position = Self {
            view: *view,
            holdings: [Holding::default(); SEAT_SLOTS],
            detailed: !one_size || wizard || !rules.own.is_empty(),
            stage: Stage::Attempt,
            open: state.open,
            difficulty: turn.difficulty,
            needed: turn.needed,
            loss: turn.loss,
            pickpocket: turn.pickpocket,
            danger: 0,
            choice: 0,
            advised: false,
        };
        for seat in state.still_in.iter() {
            let player = &state[seat];
            let can_act = seat != state.narrator && player.ready.contains(player.class);
            position.holdings[seat.index()] = Holding {
                hand: player.hand,
                ability: can_act.then_some(player.class),
                uses: if player.ready.among(state.living).is_empty() {
                    0
                } else if rules.uses_per_class {
                    1
                } else {
                    player.uses_left(rules)
                },

                toppled: player.toppled,
                ..Holding::default()
            };
            position.set_tower(seat, player.tower.height(), player.tower.load(), player.tower.top_odds());
        }
        position
    }

    /// Those who have not picked yet still hold last floor's characters, which mean nothing now.
    pub(super) fn while_picking(view: &View<'a>, free: Classes) -> Self {
        let (mut position, actors) = (Self::new(view), view.state.actors());
        let picked = view.state.living.less(free).list().len();
        for seat in actors.starting_at(view.seat).take(actors.len().saturating_sub(picked)) {
            position.holdings[seat.index()].ability = None;
        }
        position
    }

    fn set_tower(&mut self, seat: Seat, height: u8, load: Load, top_odds: f64) {
        let (player, holding) = (&self.view.state[seat], &mut self.holdings[seat.index()]);
        holding.height = height;
        if self.detailed {
            holding.placing =
                odds_level(player.clumsiness * load.odds(Die::STEADIEST, &self.view.rules.collapse));
            holding.lifting = odds_level(player.clumsiness * top_odds) / 2;
        } else {
            holding.placing = u8::from(load.odds(Die::STEADIEST, &self.view.rules.collapse) == 0.0);
        }
    }

    fn mine(&mut self) -> &mut Holding {
        &mut self.holdings[self.view.seat.index()]
    }

    fn place_of(&self, seat: Seat) -> u8 {
        let (seat, me) = (seat.index() as u8, self.view.seat.index() as u8);
        if seat >= me { seat - me } else { seat + self.view.rules.players - me }
    }

    /// The odds that the actor's own dice collapse before the attempt is over.
    fn weigh_attempt(&mut self) {
        let actor = &self.view.state[self.view.state.actor];
        let tries = actor.expected_tries(self.needed.min(actor.hand.len()), &self.view.rules.collapse);
        self.danger = odds_level(tries - 1.0);
    }

    pub(super) fn pick(&mut self, class: Class, free: Classes) {
        let state = self.view.state;
        self.stage = Stage::Picked;
        self.mine().ability = state[self.view.seat].ready.contains(class).then_some(class);
        let is_wanted = |class: &&Class| {
            state.actors().without(self.view.seat).iter().any(|seat| state[seat].ready.contains(**class))
        };
        self.choice = Classes::of(free.without(class).list().iter().filter(is_wanted).copied()).bits().into();
    }

    pub(super) fn take_challenge(&mut self, difficulty: u8) {
        self.open = self.open.without(difficulty).unwrap_or(self.open);
        (self.difficulty, self.needed) = (difficulty, difficulty);
        self.weigh_attempt();
    }

    /// Where play goes on from if an ability is declined at this moment.
    pub(super) fn reach(&mut self, moment: Moment) {
        self.stage = match moment {
            Moment::BeforeAttempt => Stage::Stacking,
            Moment::EmptyHand => Stage::EmptyHand,
            Moment::Failure => Stage::Failed,
            Moment::Falling => Stage::Falling,
        };
        if moment == Moment::BeforeAttempt {
            self.weigh_attempt();
        }
    }

    pub(super) fn use_ability(&mut self) {
        let (view, rules) = (self.view, self.view.rules);
        self.choice = view.class().index() as u64 + 1;
        if view.state[view.seat].uses_left(rules) == 1 {
            self.mine().ability = None;
        }
        if !rules.uses_per_class {
            self.mine().uses = self.mine().uses.saturating_sub(1);
        }
        match view.class() {
            Class::Rogue => self.pickpocket = true,
            Class::Barbarian => {
                self.set_tower(view.seat, 0, Load::FOOTING, 0.0);
                self.danger = 0;
            }
            Class::Cleric => {
                let revived = view.lost().iter().take(rules.cleric_revives.into());
                self.mine().hand = revived.fold(view.hand(view.seat), Dice::with);
            }
            Class::Paladin => self.loss = self.loss.saturating_sub(rules.paladin_saves),
            Class::Berserker => {
                for seat in view.still_in().iter() {
                    self.holdings[seat.index()].hand = view.tower(seat).fold(view.hand(seat), Dice::with);
                    self.set_tower(seat, 0, Load::EMPTY, 0.0);
                    self.drop_shakiest(seat, rules.berserker_loss);
                }
                self.overcome();
            }
            Class::Wizard => self.stage = Stage::Transforming,
            Class::Bard => self.overcome(),
            // Own rules give these their abilities.
            Class::New1
            | Class::New2
            | Class::New3
            | Class::New4
            | Class::New5
            | Class::New6
            | Class::New7
            | Class::New8 => {}
        }
    }

    fn overcome(&mut self) {
        self.stage = Stage::Overcome;
        (self.difficulty, self.needed, self.loss, self.danger) = (0, 0, 0, 0);
    }

    fn drop_shakiest(&mut self, seat: Seat, count: u8) {
        let hand = &mut self.holdings[seat.index()].hand;
        for _ in 0..count {
            *hand = hand.shakiest().map_or(*hand, |die| hand.less(die));
        }
    }

    pub(super) fn pay_for_failure(&mut self) {
        let loss = std::mem::take(&mut self.loss);
        self.drop_shakiest(self.view.actor(), loss);
    }

    pub(super) fn place(&mut self, die: Die) {
        let (me, model) = (self.view.seat, &self.view.rules.collapse);
        let tower = &self.view.state[me].tower;
        self.change_hand(me, self.view.hand(me).less(die), Stage::Placed);
        self.set_tower(me, tower.height() + 1, tower.load().under(die, model), tower.load().odds(die, model));
        self.needed = self.needed.saturating_sub(1);
        self.danger = odds_level(self.view.placing_odds(die));
    }

    pub(super) fn steal(&mut self, theft: Steal) {
        let (victim, die) = match theft {
            Steal::Tower(victim) => {
                let tower = &self.view.state[victim].tower;
                let below = tower.below_top();
                self.set_tower(victim, tower.height() - 1, below.load, below.top_odds);
                self.danger = odds_level(self.view.lifting_odds(victim));
                (victim, self.view.tower(victim).next_back().unwrap_or(Die::STEADIEST))
            }
            Steal::Hand(victim, die) => {
                self.holdings[victim.index()].hand = self.view.hand(victim).less(die);
                (victim, die)
            }
        };
        self.change_hand(self.view.seat, Dice::NONE.with(die), Stage::Stolen);
        self.choice = self.place_of(victim).into();
    }

    pub(super) fn single_out(&mut self, owner: Seat, die: Die) {
        self.stage = Stage::SingledOut;
        self.choice = pack([self.place_of(owner), die.rank() as u8, self.view.hand(owner).len()]);
    }

    /// A rule's effects are not pictured. Practice shows what taking it is worth.
    pub(super) fn answer(&mut self, rule: OfferedRule, taken: bool) {
        self.stage = Stage::Answered;
        self.choice = self.view.rules.own.rules[rule.index].stream << 1 | u64::from(taken);
        self.advised = rule.advised();
        self.weigh_attempt();
    }

    pub(super) fn change_hand(&mut self, seat: Seat, hand: Dice, stage: Stage) {
        (self.holdings[seat.index()].hand, self.stage) = (hand, stage);
    }

    fn floors_left(&self) -> u8 {
        self.view.rules.floors - self.view.state.floor
    }

    /// The inputs that no option changes, if only `affected` players differ between them.
    pub(super) fn add_shared_inputs(&self, affected: Seats, inputs: &mut Inputs) {
        let (state, rules, me) = (self.view.state, self.view.rules, self.view.seat);
        inputs.add(TableGroup::FloorsLeft as u8, pack([self.floors_left(), self.place_of(state.narrator)]));
        let rivals = state.still_in.without(me);
        for &class in state.living.list() {
            let mine = state[me].ready.contains(class);
            let theirs = rivals.iter().any(|seat| state[seat].ready.contains(class));
            if mine || theirs {
                inputs.add(TableGroup::Class as u8, pack([class.index() as u8, mine.into(), theirs.into()]));
            }
        }
        inputs.add(TableGroup::Lost as u8, state.lost.len().min(MAX_LOST_SEEN).into());
        if !rules.own.is_empty() {
            self.add_own_rules(inputs);
        }
        for seat in Seats::first(rules.players).iter().filter(|&seat| !affected.contains(seat)) {
            self.add_seat(seat, inputs);
        }
    }

    /// Which rules are in force, the chooser's uses of them, and each counter beside the best rival's.
    fn add_own_rules(&self, inputs: &mut Inputs) {
        let (state, rules, me) = (self.view.state, &self.view.rules.own, self.view.seat);
        for rule in rules.rules.iter().take(MAX_RULES_SEEN) {
            let left = state.own.uses_left(rule, me.index()).unwrap_or(0);
            inputs.add(TableGroup::OwnRules as u8, rule.stream ^ u64::from(left));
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
        let (state, mine) = (self.view.state, &self.holdings[self.view.seat.index()]);
        let mut add =
            |group: TableGroup, facts: u64| inputs.add(group as u8, self.choice ^ facts << u8::BITS);
        add(TableGroup::Advice, pack([self.advised.into(), self.place_of(state.actor)]));
        add(TableGroup::AnswerAndDice, pack([mine.hand.len(), mine.height]));
        add(
            TableGroup::AnswerAndRisk,
            pack([self.danger, self.needed.saturating_sub(mine.hand.len()), self.loss]),
        );
        add(TableGroup::AnswerAndFloor, pack([self.floors_left()]));
        inputs.set_context(self.choice);
    }

    /// What a die is worth depends on how far there is to go, and on who would go out first.
    fn add_prospects(&self, inputs: &mut Inputs) {
        let (me, left) = (self.view.seat, self.floors_left());
        let mine = &self.holdings[me.index()];
        let rivals = self.view.state.still_in.without(me);
        let weakest = rivals.iter().map(|seat| self.holdings[seat.index()].pool()).min();
        inputs.add(TableGroup::DiceAndFloor as u8, pack([mine.hand.len(), mine.height, left]));
        inputs.add(TableGroup::WeakestRival as u8, pack([mine.pool(), weakest.unwrap_or(u8::MAX), left]));
    }

    /// The rest of the inputs.
    pub(super) fn add_own_inputs(&self, affected: Seats, inputs: &mut Inputs) {
        let state = self.view.state;
        let (narrator, actor) = (self.place_of(state.narrator), self.place_of(state.actor));
        let with_open = |facts: [u8; 4]| pack(facts) << u32::BITS | u64::from(self.open.bits());
        let turn = with_open([narrator, actor, self.stage as u8, nibbles(self.difficulty, self.needed)]);
        inputs.set_context(turn);
        inputs.add(TableGroup::Turn as u8, turn);
        inputs.add(
            TableGroup::Chance as u8,
            pack([self.stage as u8, self.danger, self.pickpocket.into(), self.loss]),
        );
        inputs.add(TableGroup::Choice as u8, self.choice << u8::BITS | self.stage as u64);
        if self.stage == Stage::Answered {
            self.add_answer(inputs);
        }
        // Where all dice are alike, these groups were measured to cost more games of practice than they repay.
        if self.detailed {
            self.add_prospects(inputs);
        }
        for seat in affected.iter() {
            self.add_seat(seat, inputs);
        }
        for seat in state.still_in.iter() {
            let Holding { hand, height, .. } = self.holdings[seat.index()];
            // Where dice differ, fewer games fit into a practice, and they could not fill the finer group.
            let point = if self.detailed { self.needed } else { nibbles(self.stage as u8, self.needed) };
            let facts = with_open([nibbles(narrator, actor), point, hand.len(), height]);
            inputs.add(SeatGroup::InTurn.at(self.place_of(seat)), facts);
        }
    }

    fn add_seat(&self, seat: Seat, inputs: &mut Inputs) {
        let (place, holding) = (self.place_of(seat), &self.holdings[seat.index()]);
        if !self.view.state.still_in.contains(seat) {
            return inputs.add(SeatGroup::Pool.at(place), u64::MAX);
        }
        let Holding { hand, height, placing, lifting, ability, uses, toppled } = *holding;
        let ability = ability.map_or(0, |class| class.index() as u8 + 1);
        let narrator = self.place_of(self.view.state.narrator);

        inputs.add(SeatGroup::Pool.at(place), holding.pool().into());
        let footing = !self.detailed && placing == 1 && height == 1;
        inputs.add(SeatGroup::Ability.at(place), pack([ability, uses, toppled.into(), footing.into()]));
        inputs.add(SeatGroup::Rotation.at(place), pack([narrator, hand.len(), height]));
        if self.detailed {
            inputs
                .add(SeatGroup::PoolAndFloor.at(place), pack([holding.pool(), self.floors_left(), narrator]));
            inputs.add(SeatGroup::Tower.at(place), pack([placing, lifting]));
            if place == 0 {
                inputs.add(SeatGroup::Sizes.at(place), hand.counts());
            }
            let rank = |die: Option<Die>| die.map_or(0, |die| die.rank() as u8 + 1);
            inputs.add(SeatGroup::Extremes.at(place), pack([rank(hand.steadiest()), rank(hand.shakiest())]));
        }
    }
}
