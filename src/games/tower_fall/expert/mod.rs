//! The expert: for each option of a choice it pictures the table just afterwards, and a network picks the best.
//!
//! A picture need not be exact. Its step says what was chosen, and practice shows what really comes of that.

mod position;
mod stored;
#[cfg(test)]
mod tests;

use self::position::{Answer, Differences, Position, Step};
pub(super) use self::stored::{RuleInputs, STORED, covers};
use super::choices::{Moment, Steal, Transform};
use super::class::{Class, Classes};
use super::own_rules::owners::OwnRule;
use super::pieces::{Dice, Die, Seat, Seats};
use super::rules::Rules;
use super::state::State;
use super::strategy::Strategy;
use super::view::View;
use crate::engine::learner::agent::{Agent, Decider};
use crate::engine::learner::inputs::Outlook;
use crate::engine::own_rules::offer::{Choosing, OfferedRule, RuleChoice};
use crate::engine::own_rules::rule::Branch;
use crate::schema::language::table::MAX_CHOICES;

/// The share of an expert's aim that is the other players' survival. The rest is its own win.
///
/// Without it, a table of experts settles by chance on robbing or on sparing one another, and its figures differ
/// from one training to the next. Fixed strategies never return a favour, so among them it only breaks near ties.
const CARE_AMONG_EXPERTS: f32 = 0.2;
const CARE_AMONG_OTHERS: f32 = 0.02;

/// What the end of a game is worth to one player, from 0 to 1.
pub(super) fn reward(end: &State, rules: &Rules, seat: Seat, among_others: bool) -> f32 {
    let others_alive = end.still_in.without(seat).len() as f32 / f32::from(rules.players - 1);
    let care = if among_others { CARE_AMONG_OTHERS } else { CARE_AMONG_EXPERTS };
    (1.0 - care) * f32::from(end.winners(rules).contains(seat)) + care * others_alive
}

#[derive(Clone, Copy)]
pub(super) struct Expert<'a> {
    pub(super) agent: &'a Agent<'a>,
    pub(super) rule_inputs: &'a RuleInputs,
    pub(super) mistakes: f32,
}

/// Each size among some dice, once.
fn sizes(dice: Dice) -> impl Iterator<Item = Die> {
    let mut rest = dice;
    std::iter::from_fn(move || rest.steadiest().inspect(|&die| rest = rest.less_all(die)))
}

fn only(seat: Seat) -> Seats {
    Seats::NONE.with(seat)
}

/// A die that is this many times as hard to place as another may be better placed early, while the tower is low.
const FAR_HARDER: f64 = 4.0;

/// Whether no other size in `hand` is easier to place than `die`, or far harder.
fn is_best_in(hand: Dice, die: Die, rules: &Rules) -> bool {
    let placing = &rules.collapse.placing;
    sizes(hand).all(|other| {
        (placing[die.rank()]..=FAR_HARDER * placing[die.rank()]).contains(&placing[other.rank()])
    })
}

impl Expert<'_> {
    fn answer<'r, Answers: Iterator<Item = Answer<'r>>>(
        self,
        view: &View,
        rule: &OwnRule,
        advised: bool,
        answers: impl Fn() -> Answers,
    ) -> Option<Answer<'r>> {
        let wording = self.rule_inputs.wordings[rule.index];
        self.choose(view, view.still_in(), answers, |answer, after| {
            after.answer(rule, wording, advised, answer)
        })
    }

    /// `affected` are the players whose dice or abilities may differ between the options.
    #[inline(always)]
    fn choose<Options: Iterator>(
        self,
        view: &View,
        affected: Seats,
        options: impl Fn() -> Options,
        picture: impl Fn(Options::Item, &mut Position),
    ) -> Option<Options::Item> {
        self.choose_from(
            view,
            || Position::new(view),
            Differences { dice: affected, turn: true },
            options,
            picture,
        )
    }

    #[inline(always)]
    fn choose_from<'v, Options: Iterator>(
        self,
        view: &View,
        present: impl FnOnce() -> Position<'v>,
        differences: Differences,
        options: impl Fn() -> Options,
        picture: impl Fn(Options::Item, &mut Position),
    ) -> Option<Options::Item> {
        let random = &|count| view.random(count);
        self.agent.choose(
            Decider { episode: view.seat().index(), mistakes: self.mistakes, random },
            options,
            |inputs| {
                let present = present();
                self.rule_inputs.keys.iter().for_each(|&key| inputs.extend(&[key]));
                present.add_shared_inputs(differences, inputs);
                present
            },
            |present, option, inputs| {
                let mut after = *present;
                picture(option, &mut after);
                let context = after.add_own_inputs(differences, inputs);
                let whole =
                    self.rule_inputs.among_others.and_then(|rules| after.add_whole_table(rules, inputs));
                Outlook { context, prior: 0.0, whole }
            },
        )
    }
}

// The game asks only when there is something to choose from, so no `unwrap_or` below takes effect.
impl Strategy for Expert<'_> {
    fn character(&self, view: &View, free: Classes) -> Class {
        let (state, classes) = (view.state, free.list());
        let is_useful = |seat: Seat| !state[seat].ready.among(free).is_empty();
        if view.rules.own.is_empty() && !state.actors().iter().any(is_useful) {
            return classes[view.random(classes.len())];
        }
        let (present, options) = (|| Position::while_picking(view, free), || classes.iter().copied());
        let differences = Differences { dice: Seats::NONE, turn: false };
        let chosen =
            self.choose_from(view, present, differences, options, |class, after| after.pick(class, free));
        chosen.unwrap_or(view.class())
    }

    fn challenge(&self, view: &View) -> u8 {
        let distinct = || {
            let mut previous = 0;
            view.open().iter().filter(move |&it| std::mem::replace(&mut previous, it) != it)
        };
        self.choose(view, Seats::NONE, distinct, |difficulty, after| after.take_challenge(difficulty))
            .unwrap_or(0)
    }

    fn use_ability(&self, view: &View, moment: Moment) -> bool {
        let affected = match view.class() {
            Class::Berserker => view.still_in(),
            Class::Bard | Class::Wizard | Class::Rogue => Seats::NONE,
            _ => only(view.seat()).with(view.actor()),
        };
        let chosen = self.choose(view, affected, yes_or_no, |used, after| {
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

    /// It needs no thought if the steadiest die is also the easiest to place, by no great margin.
    fn stack(&self, view: &View) -> Die {
        let hand = view.hand(view.seat());
        let steadiest = hand.steadiest().unwrap_or(Die::STEADIEST);
        if is_best_in(hand, steadiest, view.rules) {
            return steadiest;
        }
        self.choose(view, only(view.seat()), || sizes(hand), |die, after| after.place(die))
            .unwrap_or(steadiest)
    }

    fn steal(&self, view: &View) -> Steal {
        let (me, towers, hands) = (view.seat(), view.robbable_towers(), view.robbable_hands());
        let from_hand = |seat| sizes(view.hand(seat)).map(move |die| Steal::Hand(seat, die));
        let options = || towers.after(me).map(Steal::Tower).chain(hands.after(me).flat_map(from_hand));
        let affected = if hands.is_empty() { towers.with(me) } else { view.still_in() };
        self.choose(view, affected, options, |theft, after| after.steal(theft)).unwrap_or(Steal::Tower(me))
    }

    /// It needs no thought if the shakiest die is also the hardest to place.
    fn lose(&self, view: &View) -> Die {
        let (me, hand, placing) = (view.seat(), view.hand(view.seat()), &view.rules.collapse.placing);
        let shakiest = hand.shakiest().unwrap_or(Die::STEADIEST);
        if sizes(hand).all(|other| placing[shakiest.rank()] >= placing[other.rank()]) {
            return shakiest;
        }
        let picture = |die, after: &mut Position| after.change_hand(me, hand.less(die), Step::Lost);
        self.choose(view, only(me), || sizes(hand), picture).unwrap_or(shakiest)
    }

    fn revive(&self, view: &View) -> Option<Die> {
        let me = view.seat();
        let chosen = self.choose(
            view,
            only(me),
            || sizes(view.lost()).map(Some).chain([None]),
            |die, after| {
                after.change_hand(
                    me,
                    die.map_or(view.hand(me), |die| view.hand(me).with(die)),
                    Step::Revived,
                );
            },
        );
        chosen.flatten()
    }

    /// The die and its new size are chosen in turn, which takes far fewer pictures than every pair would.
    fn transform(&self, view: &View) -> Transform {
        let (me, players) = (view.seat(), view.still_in());
        let dice =
            || players.starting_at(me).flat_map(|owner| sizes(view.hand(owner)).map(move |die| (owner, die)));
        let chosen = self.choose(view, players, dice, |(owner, die), after| after.single_out(owner, die));
        let (owner, from) = chosen.unwrap_or((me, Die::STEADIEST));
        let to = self.choose(
            view,
            only(owner),
            || Die::all().filter(|&to| to != from),
            |to, after| {
                after.change_hand(owner, view.hand(owner).less(from).with(to), Step::Transformed);
            },
        );
        Transform::new(owner, from, to.unwrap_or(from))
    }

    /// Every way to use it is weighed against leaving it.
    fn use_rule(&self, view: &View, offer: OfferedRule) -> bool {
        let rule = &view.rules.own.rules[offer.index];
        let ways = || {
            [Answer { number: 0, actions: &[], other: None }].into_iter().chain(answers(
                view,
                rule,
                Branch::Do,
            ))
        };
        self.answer(view, rule, offer.advised(), ways).is_some_and(|answer| answer.number > 0)
    }

    fn rule_choice(&self, view: &View, choice: RuleChoice) -> usize {
        let rule = &view.rules.own.rules[choice.index];
        let best = self.answer(view, rule, true, || answers(view, rule, choice.branch));
        let place = best.and_then(|best| match choice.kind() {
            Choosing::Player => view.others().position(|other| Some(other) == best.other),
            _ => answers(view, rule, choice.branch).position(|answer| answer.number == best.number),
        });
        place.unwrap_or(choice.advised())
    }
}

/// Each of a rule's lists, with each player whom it may still concern.
fn answers<'a>(view: &View, rule: &'a OwnRule, branch: Branch) -> impl Iterator<Item = Answer<'a>> {
    let first_number = 1 + branch as u8 * MAX_CHOICES as u8;
    view.others().map(Some).chain(rule.whom.is_none().then_some(None)).flat_map(move |other| {
        let lists = rule.lists(branch).iter().zip(first_number..);
        lists.map(move |(list, number)| Answer { number, actions: &list.actions, other })
    })
}

fn yes_or_no() -> impl Iterator<Item = bool> {
    [false, true].into_iter()
}
