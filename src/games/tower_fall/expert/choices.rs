//! The options at each decision, and their traits.

use super::Expert;
use super::outlook::{Outlook, Position, holds, poverty, shakiness, top_die};
use super::weights::{Decision, Judge, Traits, flag};
use crate::games::tower_fall::choices::{Moment, Steal, Transform};
use crate::games::tower_fall::class::{Class, Classes};
use crate::games::tower_fall::collapse::Load;
use crate::games::tower_fall::options::Options;
use crate::games::tower_fall::pieces::{Dice, Die, Seat};
use crate::games::tower_fall::strategy::Strategy;
use crate::games::tower_fall::view::View;

/// The steadiest of these dice, and the shakiest if it is another size.
#[inline]
fn extremes(dice: Dice) -> impl Iterator<Item = Die> {
    dice.steadiest().into_iter().chain(dice.shakiest().filter(|&die| Some(die) != dice.steadiest()))
}

/// The traits of an option that needs no look-ahead.
#[inline]
fn plain<const COUNT: usize>(traits: [f32; COUNT]) -> Traits {
    Outlook::default().and(traits)
}

/// Whether this player is the next to act, should a challenge still be open.
#[inline]
fn follows(view: &View, seat: Seat) -> f32 {
    flag(view.state.actors().after(view.seat()).next() == Some(seat))
}

// The game asks only when there is something to choose from, so no `unwrap_or` on a pick takes effect.
impl<J: Judge> Strategy for Expert<J> {
    /// A class counts for its use to the chooser, and for being kept from those who pick later.
    fn character(&self, view: &View, free: Classes) -> Class {
        let later =
            view.state.actors().after(view.narrator()).skip_while(|&seat| seat != view.seat()).skip(1);
        let unwanted = later.fold(free, |classes, seat| classes.less(view.state[seat].ready));
        // Ties go to a class at random, lest the order of the classes show in their win rates.
        let (before, after) = free.list().split_at(view.random(free.list().len()));
        if unwanted.less(view.state[view.seat()].ready) == free {
            return after[0];
        }
        let traits = |class: Class| {
            let mut traits = Traits::default();
            // Classes past the first few share the last pair of traits.
            let half = traits.len() / 2;
            let place = class.index().min(half - 1);
            traits[place] = flag(view.can_use(class));
            traits[half + place] = flag(!unwanted.contains(class));
            traits
        };
        let classes = after.iter().chain(before).copied();
        self.judge.pick(view, Decision::Character, classes, traits).unwrap_or(after[0])
    }

    /// The look-ahead leaves abilities out, so the traits tell which is at hand.
    fn challenge(&self, view: &View) -> u8 {
        let open = view.open();
        if open.easiest() == open.hardest() {
            return open.easiest().unwrap_or(0);
        }
        let mut last = 0;
        let difficulties =
            open.iter().filter(|&difficulty| std::mem::replace(&mut last, difficulty) != difficulty);
        let position = Position::before_turn(view);
        let armed = |class| flag(view.class() == class && view.can_use(class));
        let traits = |difficulty: u8| {
            let size = f32::from(difficulty);
            let stolen = f32::from(difficulty.saturating_sub(position.hand.len()));
            let evades = armed(Class::Berserker)
                + armed(Class::Bard) * flag(difficulty <= view.rules.bard_max_difficulty);
            let outlook = position.attempt(difficulty, difficulty);
            outlook.and([
                size,
                stolen,
                flag(Some(difficulty) == open.hardest()),
                size * evades,
                stolen * armed(Class::Rogue),
                size * (armed(Class::Paladin) + armed(Class::Cleric)),
                size * flag(open.iter().count() > view.state.actors().len()),
            ])
        };
        self.judge.pick(view, Decision::Challenge, difficulties, traits).unwrap_or(0)
    }

    fn use_ability(&self, view: &View, moment: Moment) -> bool {
        let (decision, kept, used) = match moment {
            Moment::Falling => return true,
            Moment::BeforeAttempt if is_ruinous(view) => return false,
            Moment::Failure if view.class() == Class::Berserker => {
                return Options::STEADY.use_ability(view, moment);
            }
            Moment::Failure if view.actor() != view.seat() => {
                (Decision::Protect, plain([]), protecting(view))
            }
            _ => (Decision::Use(view.class()), keeping(view), using(view)),
        };
        let traits = |uses| if uses { used } else { kept };
        self.judge.pick(view, decision, [false, true].into_iter(), traits) == Some(true)
    }

    fn stack(&self, view: &View) -> Die {
        let hand = view.hand(view.seat());
        if hand.steadiest() == hand.shakiest() {
            return hand.steadiest().unwrap_or(Die::STEADIEST);
        }
        let position = Position::of(view);
        let traits = |die| {
            let mut position = position;
            position.place(die);
            let on_table = flag(view.state[view.seat()].tower.height() == 0);
            let outlook = position.attempt(view.needed() - 1, view.difficulty());
            let (shakiness, stakes) = (shakiness(view, die), f32::from(view.difficulty()) - 2.0);
            outlook.and([shakiness, shakiness * on_table, shakiness * stakes])
        };
        self.judge.pick(view, Decision::Stack, extremes(hand), traits).unwrap_or(Die::STEADIEST)
    }

    /// Any tower's top die, or any hand's steadiest. Whom it harms counts too.
    fn steal(&self, view: &View) -> Steal {
        let towers = view.robbable_towers().after(view.seat()).map(|seat| (seat, false));
        let hands = view.robbable_hands().after(view.seat()).map(|seat| (seat, true));
        let steadiest = |seat| view.hand(seat).steadiest().unwrap_or(Die::STEADIEST);
        let position = Position::of(view);
        let traits = |(victim, from_hand)| {
            let die = if from_hand { steadiest(victim) } else { top_die(view, victim) };
            let lifts = if from_hand { 1.0 } else { holds(view.lifting_odds(victim)) };
            let mut after = position;
            after.loot.count = after.loot.count.saturating_sub(1);
            after.place(die);
            let outlook = Outlook::default()
                .or(1.0 - lifts, position.failure(view.difficulty()))
                .or(lifts, after.attempt(view.needed() - 1, view.difficulty()));
            let pool = view.pool(victim);
            outlook.and([
                flag(from_hand),
                shakiness(view, die),
                2.0 * poverty(pool),
                flag(pool == 1),
                flag(view.hand(victim).is_empty()),
                flag(victim == view.narrator()) - follows(view, victim),
                2.0 * poverty(view.state[victim].tower.height()),
            ])
        };
        let chosen = self.judge.pick(view, Decision::Steal, hands.chain(towers), traits);
        match chosen.unwrap_or((view.seat(), false)) {
            (victim, true) => Steal::Hand(victim, steadiest(victim)),
            (victim, false) => Steal::Tower(victim),
        }
    }

    fn lose(&self, view: &View) -> Die {
        let (dice, traits) = (extremes(view.hand(view.seat())), |die| plain([shakiness(view, die)]));
        self.judge.pick(view, Decision::Lose, dice, traits).unwrap_or(Die::STEADIEST)
    }

    fn revive(&self, view: &View) -> Option<Die> {
        self.judge.pick(view, Decision::Revive, extremes(view.lost()), |die| plain([shakiness(view, die)]))
    }

    /// A hand's shakiest die becomes the steadiest size, or its steadiest the shakiest.
    fn transform(&self, view: &View) -> Transform {
        let shakiest = Die::all().next_back().unwrap_or(Die::STEADIEST);
        let changes = view.still_in().after(view.seat()).flat_map(|owner| {
            let hand = view.hand(owner);
            let changes = [(hand.shakiest(), Die::STEADIEST), (hand.steadiest(), shakiest)].into_iter();
            changes
                .filter_map(move |(from, to)| Some(Transform::new(owner, from.filter(|&it| it != to)?, to)))
        });
        let position = Position::of(view);
        let traits = |Transform { owner, from, to }| {
            let (own, worse) = (flag(owner == view.seat()), flag(to > from));
            let harm = (1.0 - own) * (2.0 * worse - 1.0);
            let position = if owner == view.seat() { position.transformed(from, to) } else { position };
            position.attempt(view.needed(), view.difficulty()).and([
                own * (1.0 - worse),
                own * worse,
                harm,
                harm * 2.0 * poverty(view.pool(owner)),
                harm * 2.0 * poverty(view.hand(owner).len()),
                harm * follows(view, owner),
                harm * flag(owner == view.narrator()),
            ])
        };
        let chosen = self.judge.pick(view, Decision::Transform, changes, traits);
        chosen.unwrap_or(Transform::new(view.seat(), Die::STEADIEST, shakiest))
    }
}

/// Whether the Berserker would empty their own pool.
fn is_ruinous(view: &View) -> bool {
    view.class() == Class::Berserker && view.dice_once_towers_fall() <= view.rules.berserker_loss
}

/// The traits of going on without the ability.
fn keeping(view: &View) -> Traits {
    let (position, difficulty) = (Position::of(view), view.difficulty());
    match view.class() {
        Class::Paladin => position.failure(difficulty).and([]),
        _ => position.attempt(view.needed(), difficulty).and([]),
    }
}

/// The traits of using it. What it would be worth later is in the weight of the constant trait.
fn using(view: &View) -> Traits {
    let (rules, difficulty, pool) = (view.rules, view.difficulty(), view.pool(view.seat()));
    let mut position = Position::of(view);
    let attempt = |position: Position| position.attempt(view.needed(), difficulty);
    let outlook = match view.class() {
        Class::Bard => position.overcome(),
        Class::Berserker => {
            let left = pool.saturating_sub(rules.berserker_loss);
            Outlook::holding(left, left)
        }
        Class::Paladin => {
            Outlook::retrying(pool.saturating_sub(difficulty.saturating_sub(rules.paladin_saves)), difficulty)
        }
        Class::Wizard => {
            attempt(position.transformed(position.hand.shakiest().unwrap_or(Die::STEADIEST), Die::STEADIEST))
        }
        Class::Cleric => {
            position.hand =
                view.lost().iter().take(rules.cleric_revives.into()).fold(position.hand, Dice::with);
            attempt(position)
        }
        Class::Barbarian => {
            position.load = Load::FOOTING;
            attempt(position)
        }
        Class::Rogue => {
            position.loot = position.loot.with_hands(view);
            attempt(position)
        }
        _ => attempt(position),
    };
    let rivals = view.still_in().without(view.seat());
    let poorest = rivals.iter().map(|seat| view.pool(seat)).min().unwrap_or(0);
    // The dice that this turn could take from a rival.
    let reach = if view.class() == Class::Berserker { rules.berserker_loss } else { view.needed() };
    outlook.and([
        1.0,
        f32::from(view.needed()) - 2.0,
        2.0 * poverty(poorest) - 1.0,
        flag(poorest <= reach),
        flag(view.floor() == view.floors()),
        flag(view.hand(view.seat()).is_empty()),
        flag(view.hand(view.seat()).len() == view.needed()),
    ])
}

/// The traits of reducing another player's loss.
fn protecting(view: &View) -> Traits {
    let (pool, difficulty) = (view.pool(view.actor()), view.difficulty());
    let spared = pool <= difficulty && pool > difficulty.saturating_sub(view.rules.paladin_saves);
    plain([1.0, flag(spared), poverty(pool.saturating_sub(difficulty))])
}
