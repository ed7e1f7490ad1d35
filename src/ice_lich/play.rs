//! The rules of a game: the climb, the Lich, and resolving a card.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use super::cards::Deck;
use super::deal::{Deal, Supply, Tower};
use super::effect::Effect;
use super::events::{Ending, Event, Observer};
use super::quick::{Habits, Stretch, Turn};
use super::roll::TOTALS;
use super::rules::{ABILITY_LIMIT, LONGEST_FIGHT, MOST_LICH_HEALTH, Rules};
use super::state::{Item, Spot, State};
use super::strategy::Strategy;
use super::view::View;
use crate::engine::streams::{Stream, Streams};

/// A choice that the rules do not allow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Illegal {
    Drink,
    MakeRoom,
}

impl Illegal {
    /// The method of [`Strategy`] at fault, and what it did.
    pub(super) fn explain(self) -> (&'static str, &'static str) {
        match self {
            Self::Drink => ("drink", "chose a place that holds no potion"),
            Self::MakeRoom => ("make_room", "chose a place that holds no item"),
        }
    }
}

/// What stops the game in the middle of a card.
#[derive(Clone, Copy)]
enum Stop {
    /// Health or sanity is 0.
    Lost,
    Illegal(Illegal),
}

type Flow<T = ()> = Result<T, Stop>;

/// What a card's resolution means for the cards after it.
#[derive(Clone, Copy, Default)]
struct Sequel {
    succeeded: bool,
    shortcut: bool,
    no_event: bool,
}

/// A game that is over.
pub(super) struct Finish {
    pub(super) ending: Ending,
    pub(super) state: State,
    pub(super) cards_seen: u16,
}

/// A table at which games are played, one after another, without allocating.
pub(super) struct Table {
    deal: Deal,
    /// The bottom of the item deck: what has been drunk or discarded, in order.
    returned: Vec<Item>,
}

impl Table {
    pub(super) fn new(rules: &Rules) -> Self {
        // Each room and each event gives at most one item.
        Self { deal: Deal::new(rules), returned: Vec::with_capacity(2 * rules.rooms()) }
    }

    /// Sets up one game number, for any character to play.
    #[inline]
    pub(super) fn deal(&mut self, rules: &Rules, streams: Streams) {
        self.deal.shuffle(rules, streams);
    }

    /// Plays the game that was dealt, as one of the rules' characters.
    #[inline]
    pub(super) fn play<S: Strategy + ?Sized>(
        &mut self,
        rules: &Rules,
        character: usize,
        (strategy, habits): (&S, Habits),
        observer: &mut impl Observer,
    ) -> Result<Finish, Illegal> {
        let Deal { tower, supply, .. } = &mut self.deal;
        self.returned.clear();
        let mut play = Play {
            rules,
            strategy,
            habits,
            observer,
            state: State::new(rules, character, &rules.characters[character]),
            returned: &mut self.returned,
            dice: supply.dice.clone(),
            fight: supply.fight.clone(),
            coin: RefCell::new(supply.coin.clone()),
            supply,
            cards_seen: 0,
        };
        let ending = match play.climb(tower).and_then(|()| play.fight()) {
            Ok(ending) => ending,
            Err(Stop::Lost) if play.state.meters.health == 0 => Ending::Death(play.state.card),
            Err(Stop::Lost) => Ending::Madness(play.state.card),
            Err(Stop::Illegal(choice)) => return Err(choice),
        };
        Ok(Finish { ending, cards_seen: play.cards_seen, state: play.state })
    }
}

/// One game in progress.
struct Play<'a, S: ?Sized, O> {
    rules: &'a Rules,
    strategy: &'a S,
    habits: Habits,
    observer: &'a mut O,
    state: State,
    supply: &'a mut Supply,
    returned: &'a mut Vec<Item>,
    /// For re-rolls on the climb, and for d6 tables.
    dice: Stream,
    /// A Lich card and two dice for each throw of the fight.
    fight: Stream,
    coin: RefCell<Stream>,
    cards_seen: u16,
}

impl<S: Strategy + ?Sized, O: Observer> Play<'_, S, O> {
    #[inline(always)]
    fn tell(&mut self, event: Event) {
        self.observer.see(event, &self.state);
    }

    #[inline(always)]
    fn ask<T>(&self, question: impl FnOnce(&S, &View) -> T) -> T {
        question(self.strategy, &View { rules: self.rules, state: &self.state, coin: &self.coin })
    }

    #[inline(always)]
    fn climb(&mut self, tower: &Tower) -> Flow {
        let mut stretch = Stretch::on_climb(&self.state, self.habits);
        let (mut room, mut events) = (0, tower.events.iter());
        while let Some(turn) = tower.rooms.get(room) {
            let mut sequel = self.climb_card(turn, &mut stretch, tower, room)?;
            if !sequel.shortcut
                && !sequel.no_event
                && let Some(event) = events.next()
            {
                sequel = self.climb_card(event, &mut stretch, tower, room)?;
            }
            room += if sequel.shortcut { 1 + usize::from(tower.spots[room].face_down) } else { 1 };
        }
        self.state.meters = stretch.meters();
        Ok(())
    }

    #[inline(always)]
    fn climb_card(&mut self, turn: &Turn, stretch: &mut Stretch, tower: &Tower, room: usize) -> Flow<Sequel> {
        self.cards_seen += 1;
        if !O::EVERY_MOVE
            && let Some(throw) = stretch.throw::<false>(turn, &self.state)
        {
            self.observer.harm(turn.harm_slot, throw.harm);
            return Ok(Sequel::default());
        }
        self.state.meters = stretch.meters();
        self.state.spot = tower.spots[room];
        let sequel = self.resolve(*turn)?;
        *stretch = Stretch::on_climb(&self.state, self.habits);
        Ok(sequel)
    }

    /// The fight goes throw by throw, so that a re-roll is a step like any other.
    #[inline(always)]
    fn fight(&mut self) -> Flow<Ending> {
        self.state.spot = Spot { floor: self.rules.floors + 1, ..Spot::default() };
        let deck = self.rules.deck(Deck::Lich);
        let last_card = self.cards_seen + LONGEST_FIGHT;
        let mut stretch = Stretch::in_fight(&self.state, self.habits);
        let (mut place, mut rerolling) = (0, false);
        while self.state.lich_health > 0 {
            self.cards_seen += u16::from(!rerolling);
            if self.cards_seen > last_card {
                self.cards_seen = last_card;
                self.state.meters = stretch.meters();
                return Ok(Ending::Stalemate);
            }
            let (drawn, throw) = self.fight.two_below(deck.len(), TOTALS.len());
            place = select_unpredictable(rerolling, place, drawn);
            let turn = deck[place].thrown(TOTALS[throw]);
            if !O::EVERY_MOVE
                && let Some(throw) = stretch.throw::<true>(&turn, &self.state)
            {
                rerolling = throw.rerolled;
                self.state.luck_spent = self.state.luck_spent.saturating_add(rerolling.into());
                self.state.lich_health -= i8::from(!throw.failed);
                self.observer.harm(turn.harm_slot, throw.harm);
                continue;
            }
            self.state.meters = stretch.meters();
            self.state.card = turn.card;
            let sequel = if std::mem::take(&mut rerolling) { self.roll(turn)? } else { self.resolve(turn)? };
            if sequel.succeeded && self.state.lich_health > 0 {
                self.state.lich_health -= 1;
                self.tell(Event::LichDamaged);
            }
            stretch = Stretch::in_fight(&self.state, self.habits);
        }
        self.state.meters = stretch.meters();
        Ok(Ending::Win)
    }

    #[inline(never)]
    fn resolve(&mut self, turn: Turn) -> Flow<Sequel> {
        self.state.card = turn.card;
        self.tell(Event::TurnedUp);
        self.offer_potions()?;
        if self.rules.card(turn.card).is_optional() && !self.ask(S::take_on) {
            self.tell(Event::Declined);
            return Ok(Sequel::default());
        }
        self.roll(turn)
    }

    /// From a throw onward. A card with no roll always succeeds.
    #[inline(always)]
    fn roll(&mut self, mut turn: Turn) -> Flow<Sequel> {
        let face = &self.rules.card(turn.card).face;
        let failed = loop {
            self.tell(Event::Thrown { margin: turn.margin });
            if !turn.fails(&self.state) {
                break false;
            }
            self.state.failed = true;
            self.offer_potions()?;
            let again = self.state.meters.luck > 0 && self.ask(S::reroll);
            self.state.failed = false;
            if !again {
                break true;
            }
            self.state.meters.luck -= 1;
            self.state.luck_spent = self.state.luck_spent.saturating_add(1);
            self.tell(Event::LuckSpent);
            let dice = if self.in_fight() { &mut self.fight } else { &mut self.dice };
            turn.margin = (TOTALS[dice.two_below(1, TOTALS.len()).1] - face.target).into();
        };
        let sequel = self.apply(if failed { &face.penalty } else { &face.effect })?;
        Ok(Sequel { succeeded: !failed, ..sequel })
    }

    #[inline(always)]
    fn in_fight(&self) -> bool {
        self.state.spot.floor > self.rules.floors
    }

    /// Applies a list of the card being resolved.
    #[inline(always)]
    fn apply(&mut self, effect: &Effect) -> Flow<Sequel> {
        let change = match effect {
            Effect::Fixed(change) => change,
            Effect::Die(faces) => {
                let face = self.dice.below(faces.len());
                self.tell(Event::DieRolled(face));
                &faces[face]
            }
        };
        let (before, least_lich_health) = (self.state.meters, i8::from(!self.in_fight()));
        let state = &mut self.state;
        state.meters = before.after(change.meters, self.rules.meter_cap);
        if change.abilities != [0; 3] {
            let moved =
                |at: usize| (state.abilities[at] + change.abilities[at]).clamp(-ABILITY_LIMIT, ABILITY_LIMIT);
            state.abilities = std::array::from_fn(moved);
            state.refresh_bonuses();
        }
        if change.lich != 0 {
            state.lich_health = (state.lich_health + change.lich).clamp(least_lich_health, MOST_LICH_HEALTH);
        }
        let lost = before.zip(state.meters, |before, after| (before - after).max(0));
        self.observer.harm(self.rules.card(state.card).harm_slot, (lost.health + lost.sanity) as u8);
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

    #[inline(always)]
    fn offer_potions(&mut self) -> Flow {
        while self.state.pack.potions != 0
            && let Some(slot) = self.ask(S::drink)
        {
            if !self.state.pack.items().get(slot).is_some_and(Item::is_potion) {
                return Err(Stop::Illegal(Illegal::Drink));
            }
            self.give_up(slot, true);
        }
        Ok(())
    }

    fn offer_shortcut(&mut self) -> bool {
        let taken = self.ask(S::shortcut);
        self.tell(Event::Shortcut { taken });
        taken
    }

    /// Puts an item at the bottom of its deck, after drinking it if it is a potion and `drink` says so.
    #[inline]
    fn give_up(&mut self, slot: usize, drink: bool) -> Option<()> {
        let item = self.state.pack.remove(slot)?;
        if drink {
            self.state.meters = self.state.meters.after(item.gain, self.rules.meter_cap);
        }
        self.state.refresh_bonuses();
        self.returned.push(item);
        self.tell(if drink && item.is_potion() {
            Event::Drank(item.card)
        } else {
            Event::Discarded(item.card)
        });
        Some(())
    }

    #[inline]
    fn draw_item(&mut self) -> Flow {
        let (depth, deck) = (usize::from(self.state.items_found), &self.rules.items);
        let top = self
            .supply
            .items
            .at(depth)
            .map_or_else(|| self.returned.get(depth - deck.len()), |at| deck.get(at));
        let Some(&item) = top else { return Ok(()) };
        self.state.items_found += 1;
        self.state.pack.add(item);
        self.state.refresh_bonuses();
        self.tell(Event::Found(item.card));
        if self.state.pack.is_overfull() {
            self.give_up(self.ask(S::make_room), true).ok_or(Stop::Illegal(Illegal::MakeRoom))?;
        }
        Ok(())
    }

    /// While a lore card is applied it is the card being resolved, so that it takes the blame for any harm.
    #[inline(never)]
    fn draw_lore(&mut self) -> Flow {
        let Some(place) = self.supply.lore.at(self.state.lore_found.into()) else { return Ok(()) };
        let lore = self.rules.deck(Deck::Lore)[place].card;
        self.state.lore_found += 1;
        self.tell(Event::Found(lore));
        let giver = std::mem::replace(&mut self.state.card, lore);
        self.apply(&self.rules.card(lore).face.effect)?;
        self.state.card = giver;
        Ok(())
    }
}
