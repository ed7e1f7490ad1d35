//! The table after an own rule's effects, as far as they can be foreseen. Practice shows the rest.

use super::{Position, Step, odds_level, place_of};
use crate::games::tower_fall::collapse::Load;
use crate::games::tower_fall::own_rules::owners::OwnRule;
use crate::games::tower_fall::own_rules::vocabulary::{Effect, TowerFallWords, Whom};
use crate::games::tower_fall::pieces::{Dice, Die, MAX_DICE, Seat};
use crate::schema::language::check::{Action, Target};

/// One way to answer an own rule.
#[derive(Clone, Copy)]
pub(in crate::games::tower_fall::expert) struct Answer<'a> {
    /// 0 leaves the rule. Each list that it may apply has a number of its own.
    pub(in crate::games::tower_fall::expert) number: u8,
    pub(in crate::games::tower_fall::expert) actions: &'a [Action<TowerFallWords>],
    pub(in crate::games::tower_fall::expert) other: Option<Seat>,
}

impl Position<'_> {
    /// `advised` is what the rule's `use_if` says, and `wording` is a hash of the rule.
    pub(in crate::games::tower_fall::expert) fn answer(
        &mut self,
        rule: &OwnRule,
        wording: u64,
        advised: bool,
        answer: Answer,
    ) {
        let (view, mut load) = (self.view, self.view.state[self.view.seat].tower.load());
        self.choice = rule.stream << u8::BITS | u64::from(answer.number);
        (self.advised, self.wording) = (advised, wording);
        self.other = answer.other.map(|other| place_of(other, &view));
        for action in answer.actions {
            self.foresee(action, answer.other, &mut load);
        }
        self.step = Step::Answered;
        if view.seat == view.state.actor {
            let hand = self.mine().hand;
            let needed = self.needed.min(hand.len());
            self.danger =
                odds_level(view.state[view.seat].tries_with(hand, load, needed, &view.rules.collapse) - 1.0);
        } else {
            self.weigh_attempt();
        }
    }

    /// An effect whose amount is not fixed is left out. `load` is that of the chooser's tower.
    fn foresee(&mut self, action: &Action<TowerFallWords>, other: Option<Seat>, load: &mut Load) {
        let (Target::Effect(effect), Some(amount)) = (action.target, action.amount.fixed()) else { return };
        let (view, me, count) = (self.view, self.view.seat, amount.clamp(0, MAX_DICE as i16) as u8);
        let other_or = |usual: Whom| other.or(usual.seats(me, view.state).iter().next()).unwrap_or(me);
        let changed =
            |now: u8| action.form.changed(now.into(), amount.into()).clamp(0, MAX_DICE as i32) as u8;
        let them = other.unwrap_or(me);
        match effect {
            Effect::Difficulty => {
                (self.difficulty, self.needed) = (changed(self.difficulty), changed(self.difficulty))
            }
            Effect::Loss => self.loss = changed(self.loss),
            Effect::Overcome => self.overcome(),
            Effect::Pickpocket => self.pickpocket = true,
            Effect::Gain => self.add_to_hand(me, std::iter::repeat_n(Die::STEADIEST, count.into())),
            Effect::Revive => self.add_to_hand(me, view.lost().iter().take(count.into())),
            Effect::TheyRevive => self.add_to_hand(them, view.lost().iter().take(count.into())),
            Effect::Lose => self.drop_shakiest(me, count),
            Effect::TheyLose => self.drop_shakiest(them, count),
            Effect::Give => self.hand_over(me, other_or(Whom::Poorest), count),
            Effect::Seize => self.hand_over(other_or(Whom::Richest), me, count),
            Effect::TakeDown => {
                self.take_down(me);
                *load = Load::EMPTY;
            }
            Effect::TheyTakeDown => self.take_down(them),
            Effect::SwapTowers => {
                for (builder, tower) in [(me, &view.state[them].tower), (them, &view.state[me].tower)] {
                    self.set_tower(builder, tower.height(), tower.load(), tower.top_odds());
                }
                *load = view.state[them].tower.load();
            }
            _ => {}
        }
    }

    /// A hand is pictured with at most as many dice as a player can begin with, or as it has now.
    fn add_to_hand(&mut self, seat: Seat, dice: impl Iterator<Item = Die>) {
        let hand = &mut self.holdings[seat.index()].hand;
        *hand = dice.take(MAX_DICE.saturating_sub(hand.len().into())).fold(*hand, Dice::with);
    }

    fn hand_over(&mut self, from: Seat, to: Seat, count: u8) {
        let giver = &mut self.holdings[from.index()];
        let (hand, count) = (giver.hand, usize::from(count.min(giver.pool().saturating_sub(1))));
        giver.hand = hand.iter().take(count).fold(hand, Dice::less);
        self.add_to_hand(to, hand.iter().take(count));
    }

    fn take_down(&mut self, seat: Seat) {
        let (view, height) = (self.view, self.holdings[seat.index()].height);
        self.add_to_hand(seat, view.tower(seat).take(height.into()));
        self.set_tower(seat, 0, Load::EMPTY, 0.0);
    }
}
