//! The table as the expert pictures it after each option.
//!
//! Seats are counted clockwise from the chooser, so that every seat can use the same network.

mod foresight;
mod inputs;
mod whole_table;

pub(super) use self::foresight::Answer;
pub(super) use self::inputs::{Differences, TableGroup};
use crate::engine::learner::inputs::pack;
use crate::games::tower_fall::choices::{Moment, Steal};
use crate::games::tower_fall::class::{Class, Classes};
use crate::games::tower_fall::collapse::Load;
use crate::games::tower_fall::pieces::{BySeat, Challenges, Dice, Die, SEAT_SLOTS, Seat};
use crate::games::tower_fall::view::View;

/// More floors left than this count as this many.
const MAX_FLOORS_SEEN: u8 = 11;

/// What has just been chosen. The stored weights know these by number too.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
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
    /// An optional own rule has been taken or left, or a choice that a rule gives has been made.
    Answered,
}

/// One player's dice and ability.
#[derive(Clone, Copy, Default)]
struct Holding {
    hand: Dice,
    height: u8,
    /// The [`odds_level`] of placing a die of the steadiest size, and of lifting the top die.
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
pub(super) fn odds_level(odds: f64) -> u8 {
    const STEP_SHIFT: u32 = f64::MANTISSA_DIGITS - 2;
    const LOWEST: f64 = 1.0 / 256.0;
    const HIGHEST: f64 = 4.0;
    let step = |odds: f64| odds.to_bits() >> STEP_SHIFT;
    (step(odds.clamp(LOWEST, HIGHEST)) - step(LOWEST)) as u8
}

/// How far clockwise from the chooser a seat is.
#[inline(always)]
fn place_of(seat: Seat, view: &View) -> u8 {
    let (seat, me) = (seat.index() as u8, view.seat.index() as u8);
    if seat >= me { seat - me } else { seat + view.rules.players - me }
}

#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    view: View<'a>,
    holdings: BySeat<Holding>,
    /// The places of the narrator and the actor.
    narrator: u8,
    actor: u8,
    floors_left: u8,
    step: Step,
    open: Challenges,
    difficulty: u8,
    needed: u8,
    loss: u8,
    pickpocket: bool,
    /// The [`odds_level`] of the collapse that may come next.
    danger: u8,
    /// What else tells this option from others at its step.
    choice: u64,
    /// What `use_if` says of the rule that has been answered.
    advised: bool,
    /// A hash of what that rule says.
    wording: u64,
    /// The place of the other player whom it concerns.
    other: Option<u8>,
}

impl<'a> Position<'a> {
    #[inline(always)]
    pub(super) fn new(view: &View<'a>) -> Self {
        let (state, rules, turn) = (view.state, view.rules, view.state.turn);
        let mut position = Self {
            view: *view,
            holdings: [Holding::default(); SEAT_SLOTS],
            narrator: place_of(state.narrator, view),
            actor: place_of(state.actor, view),
            floors_left: (rules.floors - state.floor).min(MAX_FLOORS_SEEN),
            step: Step::Attempt,
            open: state.open,
            difficulty: turn.difficulty,
            needed: turn.needed,
            loss: turn.loss,
            pickpocket: turn.pickpocket,
            danger: 0,
            choice: 0,
            advised: false,
            wording: 0,
            other: None,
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
        position.step = Step::Picked;
        let picked = view.state.living.less(free).list().len();
        for seat in actors.starting_at(view.seat).take(actors.len().saturating_sub(picked)) {
            position.holdings[seat.index()].ability = None;
        }
        position
    }

    fn set_tower(&mut self, seat: Seat, height: u8, load: Load, top_odds: f64) {
        let (player, holding) = (&self.view.state[seat], &mut self.holdings[seat.index()]);
        holding.height = height;
        holding.placing =
            odds_level(player.clumsiness * load.odds(Die::STEADIEST, &self.view.rules.collapse));
        holding.lifting = odds_level(player.clumsiness * top_odds) / 2;
    }

    fn mine(&mut self) -> &mut Holding {
        &mut self.holdings[self.view.seat.index()]
    }

    /// The odds that the actor's own dice collapse before the attempt is over.
    fn weigh_attempt(&mut self) {
        let actor = &self.view.state[self.view.state.actor];
        let tries = actor.expected_tries(self.needed.min(actor.hand.len()), &self.view.rules.collapse);
        self.danger = odds_level(tries - 1.0);
    }

    pub(super) fn pick(&mut self, class: Class, free: Classes) {
        let state = self.view.state;
        self.mine().ability = state[self.view.seat].ready.contains(class).then_some(class);
        let others = state.actors().without(self.view.seat);
        let wanted = others.iter().fold(Classes::NONE, |wanted, seat| wanted.and(state[seat].ready));
        self.choice = free.without(class).among(wanted).bits().into();
    }

    pub(super) fn take_challenge(&mut self, difficulty: u8) {
        self.open = self.open.without(difficulty).unwrap_or(self.open);
        (self.difficulty, self.needed) = (difficulty, difficulty);
        self.weigh_attempt();
    }

    /// Where play goes on from if an ability is declined at this moment.
    pub(super) fn reach(&mut self, moment: Moment) {
        self.step = match moment {
            Moment::BeforeAttempt => Step::Stacking,
            Moment::EmptyHand => Step::EmptyHand,
            Moment::Failure => Step::Failed,
            Moment::Falling => Step::Falling,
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
            Class::Wizard => self.step = Step::Transforming,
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
        self.step = Step::Overcome;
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
        self.change_hand(me, self.view.hand(me).less(die), Step::Placed);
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
        self.change_hand(self.view.seat, Dice::NONE.with(die), Step::Stolen);
        self.choice = place_of(victim, &self.view).into();
    }

    pub(super) fn single_out(&mut self, owner: Seat, die: Die) {
        self.step = Step::SingledOut;
        self.choice = pack([place_of(owner, &self.view), die.rank() as u8, self.view.hand(owner).len()]);
    }

    pub(super) fn change_hand(&mut self, seat: Seat, hand: Dice, step: Step) {
        (self.holdings[seat.index()].hand, self.step) = (hand, step);
    }
}
