//! The expert: for each option of a choice it pictures the table just afterwards, and a network picks the best.
//!
//! A picture need not be exact. Its stage says what was chosen, and practice shows what really comes of that.

mod position;
#[cfg(test)]
mod tests;

use self::position::{Position, Stage};
use super::choices::{Moment, Steal, Transform};
use super::class::{Class, Classes};
use super::pieces::{Dice, Die, Seat, Seats};
use super::strategy::Strategy;
use super::view::View;
use crate::engine::learner::agent::Agent;
use crate::engine::own_rules::offer::OfferedRule;

#[derive(Clone, Copy)]
pub(super) struct Expert<'a>(pub(super) Agent<'a>);

/// Each size among some dice, once.
fn sizes(dice: Dice) -> impl Iterator<Item = Die> {
    Die::all().filter(move |&die| dice.count(die) > 0)
}

fn only(seat: Seat) -> Seats {
    Seats::NONE.with(seat)
}

impl Expert<'_> {
    /// `affected` are the players whose dice or abilities may differ between the options.
    #[inline]
    fn choose<T: Copy>(
        self,
        view: &View,
        affected: Seats,
        options: impl IntoIterator<Item = T>,
        picture: impl Fn(T, &mut Position),
    ) -> Option<T> {
        self.choose_from(view, || Position::new(view), affected, options, picture)
    }

    #[inline]
    fn choose_from<'v, T: Copy>(
        self,
        view: &View,
        present: impl FnOnce() -> Position<'v>,
        affected: Seats,
        options: impl IntoIterator<Item = T>,
        picture: impl Fn(T, &mut Position),
    ) -> Option<T> {
        self.0.choose(
            view.seat().index(),
            options,
            |inputs| {
                let present = present();
                present.add_shared_inputs(affected, inputs);
                present
            },
            |present, option, inputs| {
                let mut after = *present;
                picture(option, &mut after);
                after.add_own_inputs(affected, inputs);
            },
        )
    }
}

// The game asks only when there is something to choose from, so no `unwrap_or` below takes effect.
impl Strategy for Expert<'_> {
    fn character(&self, view: &View, free: Classes) -> Class {
        let (present, classes) = (|| Position::while_picking(view, free), free.list().iter().copied());
        let chosen = self
            .choose_from(view, present, only(view.seat()), classes, |class, after| after.pick(class, free));
        chosen.unwrap_or(view.class())
    }

    fn challenge(&self, view: &View) -> u8 {
        let mut previous = 0;
        let distinct = view
            .open()
            .iter()
            .filter(|&difficulty| std::mem::replace(&mut previous, difficulty) != difficulty);
        self.choose(view, Seats::NONE, distinct, |difficulty, after| after.take_challenge(difficulty))
            .unwrap_or(0)
    }

    fn use_ability(&self, view: &View, moment: Moment) -> bool {
        let affected = match view.class() {
            Class::Berserker => view.still_in(),
            _ => only(view.seat()).with(view.actor()),
        };
        let chosen = self.choose(view, affected, [false, true], |used, after| {
            after.reach(moment);
            if used {
                after.use_ability();
            }
            if moment == Moment::Failure {
                after.pay_for_failure();
            }
        });
        chosen.unwrap_or(false)
    }

    fn stack(&self, view: &View) -> Die {
        let me = view.seat();
        self.choose(view, only(me), sizes(view.hand(me)), |die, after| after.place(die))
            .unwrap_or(Die::STEADIEST)
    }

    fn steal(&self, view: &View) -> Steal {
        let (me, towers, hands) = (view.seat(), view.robbable_towers(), view.robbable_hands());
        let from_hands =
            hands.after(me).flat_map(|seat| sizes(view.hand(seat)).map(move |die| Steal::Hand(seat, die)));
        let options = towers.after(me).map(Steal::Tower).chain(from_hands);
        let affected =
            view.still_in().keep(|seat| seat == me || towers.contains(seat) || hands.contains(seat));
        self.choose(view, affected, options, |theft, after| after.steal(theft)).unwrap_or(Steal::Tower(me))
    }

    fn lose(&self, view: &View) -> Die {
        let me = view.seat();
        let chosen = self.choose(view, only(me), sizes(view.hand(me)), |die, after| {
            after.change_hand(me, view.hand(me).less(die), Stage::Lost);
        });
        chosen.unwrap_or(Die::STEADIEST)
    }

    fn revive(&self, view: &View) -> Option<Die> {
        let me = view.seat();
        let chosen = self.choose(view, only(me), sizes(view.lost()).map(Some).chain([None]), |die, after| {
            after.change_hand(me, die.map_or(view.hand(me), |die| view.hand(me).with(die)), Stage::Revived);
        });
        chosen.flatten()
    }

    /// The die and its new size are chosen in turn, which takes far fewer pictures than every pair would.
    fn transform(&self, view: &View) -> Transform {
        let (me, players) = (view.seat(), view.still_in());
        let dice =
            players.starting_at(me).flat_map(|owner| sizes(view.hand(owner)).map(move |die| (owner, die)));
        let chosen = self.choose(view, players, dice, |(owner, die), after| after.single_out(owner, die));
        let (owner, from) = chosen.unwrap_or((me, Die::STEADIEST));
        let to = self.choose(view, only(owner), Die::all().filter(|&to| to != from), |to, after| {
            after.change_hand(owner, view.hand(owner).less(from).with(to), Stage::Transformed);
        });
        Transform::new(owner, from, to.unwrap_or(from))
    }

    fn use_rule(&self, view: &View, rule: OfferedRule) -> bool {
        self.choose(view, Seats::NONE, [false, true], |taken, after| after.answer(rule, taken))
            .unwrap_or(false)
    }
}
