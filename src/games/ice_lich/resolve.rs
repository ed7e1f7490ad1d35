//! Resolving a card: potions, the roll, luck, and applying a list.

use super::cards::Deck;
use super::effect::{Effect, EffectList};
use super::events::{Event, Observer};
use super::meters::{Meters, Packed};
use super::pack::Item;
use super::play::{Flow, Illegal, Play, Stop};
use super::roll::TOTALS;
use super::rules::{ABILITY_LIMIT, MAX_LICH_HEALTH};
use super::strategy::Strategy;
use super::view::View;

/// Where a card's resolution is taken up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    TurnUp,
    /// Luck has been spent on it already.
    Throw,
}

/// What a card's resolution means for the cards after it.
#[derive(Clone, Copy, Default)]
pub(super) struct Sequel {
    pub(super) succeeded: bool,
    pub(super) shortcut: bool,
    pub(super) no_event: bool,
}

impl<S: Strategy + ?Sized, O: Observer> Play<'_, S, O> {
    #[inline(always)]
    pub(super) fn tell(&mut self, event: Event) {
        self.observer.see(event, self.state);
    }

    #[inline(always)]
    fn ask<T>(&self, question: impl FnOnce(&S, &View) -> T) -> T {
        question(self.strategy, &View { rules: self.rules, state: self.state, coin: &self.coin })
    }

    #[inline(always)]
    fn in_fight(&self) -> bool {
        self.state.spot.floor > self.rules.floors
    }

    /// `dice` is the total of the card's next throw. A card with no roll always succeeds.
    #[inline(always)]
    pub(super) fn resolve(&mut self, index: u16, mut dice: i16, from: Step) -> Flow<Sequel> {
        let card = self.rules.card(index);
        let face = &card.face;
        (self.state.card, self.state.stake) = (index, card.stake());
        if from == Step::TurnUp {
            self.tell(Event::TurnedUp);
            self.offer_potions()?;
            if face.optional && !self.ask(S::take_on) {
                self.tell(Event::Declined);
                return Ok(Sequel::default());
            }
        }
        let need = i16::from(face.target) - face.roll.bonus(&self.state.bonuses);
        self.tell(Event::Thrown(dice));
        while dice < need && self.offer_reroll()? {
            let stream = if self.in_fight() { &mut self.fight } else { &mut self.dice };
            dice = TOTALS[stream.two_below(1, TOTALS.len()).1];
            self.tell(Event::Thrown(dice));
        }
        let succeeded = dice >= need;
        let sequel = self.apply(if succeeded { &face.effect } else { &face.penalty }, card.harm_slot)?;
        Ok(Sequel { succeeded, ..sequel })
    }

    /// After a failure. Returns whether luck was spent.
    #[inline(always)]
    fn offer_reroll(&mut self) -> Flow<bool> {
        self.state.failed = true;
        self.offer_potions()?;
        let again = self.state.meters.meters().luck > 0 && self.ask(S::reroll);
        self.state.failed = false;
        if again {
            self.state.meters.0 -= Packed::ONE_LUCK.0;
            self.state.luck_spent += 1;
            self.tell(Event::LuckSpent);
        }
        Ok(again)
    }

    /// Applies a list of the card being resolved.
    #[inline(always)]
    fn apply(&mut self, effect: &Effect, harm_slot: u16) -> Flow<Sequel> {
        let change = match effect {
            Effect::Fixed(change) => change,
            Effect::Die(faces) => {
                let face = self.dice.below(faces.len());
                self.tell(Event::DieRolled(face));
                &faces[face]
            }
        };
        if change.meters != Meters::NONE {
            let before = self.state.meters;
            self.state.meters = before.after(Packed::new(change.meters), self.rules.caps);
            self.observer.harm(harm_slot, before.harm(self.state.meters));
        }
        if (change.abilities != [0; 3]) | (change.lich != 0) {
            self.change_for_good(change);
        }
        self.tell(Event::Changed(*change));
        if !self.state.meters.alive() {
            return Err(Stop::Lost);
        }
        if change.lose_item
            && let Some(newest) = self.state.pack.items().len().checked_sub(1)
        {
            self.give_up(newest, false);
        }
        if change.item {
            self.draw_item()?;
        }
        if change.lore {
            self.draw_lore()?;
        }
        let shortcut = change.shortcut && self.offer_shortcut();
        Ok(Sequel { succeeded: false, shortcut, no_event: change.no_event })
    }

    /// Changes abilities and the Lich.
    #[cold]
    fn change_for_good(&mut self, change: &EffectList) {
        let least = i8::from(!self.in_fight());
        self.state.lich_health = (self.state.lich_health + change.lich).clamp(least, MAX_LICH_HEALTH);
        let (before, by) = (self.state.abilities, change.abilities);
        let after: [i8; 3] =
            std::array::from_fn(|at| (before[at] + by[at]).clamp(-ABILITY_LIMIT, ABILITY_LIMIT));
        self.state.abilities = after;
        self.state.bonuses.raise(std::array::from_fn(|at| (after[at] - before[at]).into()));
    }

    #[inline(always)]
    fn offer_potions(&mut self) -> Flow {
        while self.state.pack.has_potion()
            && let Some(slot) = self.ask(S::drink)
        {
            if !self.state.pack.items().get(slot).is_some_and(Item::is_potion) {
                return Err(Stop::Illegal(Illegal::Drink));
            }
            self.give_up(slot, true);
        }
        Ok(())
    }

    #[inline(always)]
    fn offer_shortcut(&mut self) -> bool {
        let taken = self.ask(S::shortcut);
        self.tell(Event::Shortcut { taken });
        taken
    }

    /// Puts an item at the bottom of its deck, after drinking it if it is a potion and `drink` says so.
    #[inline(never)]
    fn give_up(&mut self, slot: usize, drink: bool) -> Option<()> {
        let item = self.state.pack.remove(slot)?;
        if drink {
            self.state.meters = self.state.meters.after(item.gain, self.rules.caps);
        }
        self.state.bonuses.raise(item.gear.map(|bonus| -bonus));
        self.returned.push(item);
        self.tell(if drink && item.is_potion() {
            Event::Drank(item.card)
        } else {
            Event::Discarded(item.card)
        });
        Some(())
    }

    #[inline(always)]
    fn draw_item(&mut self) -> Flow {
        let (depth, deck) = (self.state.items_found, &self.rules.items);
        let top = self
            .supply
            .items
            .at(depth)
            .map_or_else(|| self.returned.get(depth - deck.len()), |at| deck.get(at));
        let Some(&item) = top else { return Ok(()) };
        self.state.items_found += 1;
        self.state.pack.add(item);
        self.state.bonuses.raise(item.gear);
        self.tell(Event::Found(item.card));
        if self.state.pack.items().len() > self.rules.carry_limit {
            self.give_up(self.ask(S::make_room), true).ok_or(Stop::Illegal(Illegal::MakeRoom))?;
        }
        Ok(())
    }

    /// While a lore card is applied it is the card being resolved, so that it takes the blame for any harm.
    #[inline(never)]
    fn draw_lore(&mut self) -> Flow {
        let Some(place) = self.supply.lore.at(self.state.lore_found) else { return Ok(()) };
        let lore = self.rules.deck(Deck::Lore)[place];
        self.state.lore_found += 1;
        self.tell(Event::Found(lore.card));
        let giver = std::mem::replace(&mut self.state.card, lore.card);
        self.apply(&self.rules.card(lore.card).face.effect, lore.harm_slot)?;
        self.state.card = giver;
        Ok(())
    }
}
