//! Set-up and chance: the cards and dice of one block of games, which every character then plays.

use super::cards::Deck;
use super::columns::FaceUp;
use super::rules::{MAX_FIGHT_CARDS, Rules};
use super::throw::{FACES, THROWS, dice_of};
use crate::engine::lanes::{BlockRandom, LaneSet, Lanes, MaskExt, Shuffle, Simd, SimdBase, simd};
use crate::engine::scores::BLOCK;

/// Each purpose has draws of its own, so that one variant's extra re-roll shifts no other card or die.
#[derive(Clone, Copy)]
enum Purpose {
    Rooms,
    Stairs,
    StairsPosition,
    Events,
    Items,
    Lore,
    LichCards,
    RoomDice,
    StairsDice,
    EventDice,
    FightDice,
    /// Re-rolls on the climb, and d6 tables.
    ExtraDice,
    Strategy,
    LichDeck,
    RuleDice,
}

/// The throws of a fight that are kept for the next character. Few fights are longer.
const KEPT_THROWS: usize = 64;

/// Two dice for each game.
pub(super) type Dice = [Lanes<i8>; 2];

const NO_DICE: Dice = [Lanes::all(0); 2];

#[simd]
fn throw_dice<S: Simd>(_: S, random: &BlockRandom, purpose: Purpose, step: usize) -> Dice {
    let throws = random.each_below(THROWS, purpose as u8, step);
    let [mut first, mut second] = NO_DICE;
    for lane in 0..BLOCK {
        [first[lane], second[lane]] = dice_of(throws[lane]);
    }
    [first, second]
}

/// A strategy's `nth` random choice in one game.
pub(super) fn random_choice(random: &BlockRandom, count: usize, nth: usize, lane: usize) -> usize {
    random.one_below(count, Purpose::Strategy as u8, nth, lane)
}

/// One of `1..=sides`: the `nth` die of a rule's own stream in one game.
#[inline]
pub(super) fn rule_die(random: &BlockRandom, stream: u64, sides: u8, nth: usize, lane: usize) -> i16 {
    random.stream(stream).one_below(sides.into(), Purpose::RuleDice as u8, nth, lane) as i16 + 1
}

/// One position on a floor: a room or stairs card and the event after it, each with its first throw.
#[derive(Clone)]
pub(super) struct Step<'a> {
    pub(super) room: FaceUp<'a>,
    pub(super) room_dice: Dice,
    /// Dealt only if the event deck cannot run out. Then an event that is skipped might as well be
    /// left on the deck, since nobody has seen it.
    pub(super) event: FaceUp<'a>,
    pub(super) event_dice: Dice,
    /// The games in which this floor's stairs card lies further on.
    pub(super) stairs_to_come: LaneSet,
}

/// The cards of the climb.
pub(super) struct Tower<'a> {
    rules: &'a Rules,
    rooms: Shuffle,
    stairs: Shuffle,
    /// By floor from the bottom, in the order of play.
    pub(super) floors: Vec<Vec<Step<'a>>>,
    pub(super) no_card: FaceUp<'a>,
}

impl<'a> Tower<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        let step = Step {
            room: FaceUp::new(&rules.columns.rooms),
            room_dice: NO_DICE,
            event: FaceUp::new(&rules.columns.events),
            event_dice: NO_DICE,
            stairs_to_come: LaneSet::EMPTY,
        };
        let floor = |floor| vec![step.clone(); usize::from(rules.cards_on(floor))];
        Self {
            rules,
            rooms: Shuffle::new(Purpose::Rooms as u8, rules.deck(Deck::Room).len(), rules.rooms()),
            stairs: Shuffle::new(Purpose::Stairs as u8, rules.deck(Deck::Stairs).len(), rules.floors.into()),
            floors: (1..=rules.floors).map(floor).collect(),
            no_card: FaceUp::new(&rules.columns.none),
        }
    }

    /// Deals the block that `supply` has been reset for.
    #[simd]
    pub(super) fn deal<S: Simd>(&mut self, simd: S, supply: &mut Supply) {
        let (rules, random) = (self.rules, supply.random);
        let rooms_per_floor = usize::from(rules.rooms_per_floor);
        self.rooms.reset();
        self.stairs.reset();
        for below in 0..self.floors.len() {
            for (position, step) in self.floors[below][..rooms_per_floor].iter_mut().enumerate() {
                let nth = below * rooms_per_floor + position;
                step.room.places = *self.rooms.card(&random, nth);
                step.room_dice = throw_dice(simd, &random, Purpose::RoomDice, nth);
            }
            if self.floors[below].len() > rooms_per_floor {
                self.insert_stairs(simd, &random, below);
            }
        }
        for (nth, step) in self.floors.iter_mut().flatten().enumerate() {
            step.room.read_cards(simd);
            step.event_dice = throw_dice(simd, &random, Purpose::EventDice, nth);
            if !rules.events_can_run_out() {
                step.event.places = *supply.events.card(&random, nth);
                step.event.read_cards(simd);
            }
        }
    }

    /// Puts a stairs card at a random position on a floor. The rooms from there on move up by one.
    #[simd]
    fn insert_stairs<S: Simd>(&mut self, simd: S, random: &BlockRandom, floors_below: usize) {
        // In the columns, the stairs cards follow the rooms.
        let first_stairs = self.rules.deck(Deck::Room).len() as u16;
        let stairs = Lanes(self.stairs.card(random, floors_below).map(|place| first_stairs + place));
        let stairs_dice = throw_dice(simd, random, Purpose::StairsDice, floors_below);
        let steps = &mut self.floors[floors_below];
        let chosen = random.each_below(steps.len() as u16, Purpose::StairsPosition as u8, floors_below);
        let chosen = chosen.load_truncated(simd);
        for position in (0..steps.len()).rev() {
            let previous = &steps[position.saturating_sub(1)];
            let (previous_room, previous_dice) = (previous.room.places, previous.room_dice);
            let (step, position) = (&mut steps[position], position as i8);
            let (moved, here) = (chosen.simd_lt(position), chosen.simd_eq(position));
            step.room.places.assign(moved, &previous_room);
            step.room.places.assign(here, &stairs);
            for (nth, die) in step.room_dice.iter_mut().enumerate() {
                die.assign(moved, previous_dice[nth].load(simd));
                die.assign(here, stairs_dice[nth].load(simd));
            }
            step.stairs_to_come = chosen.simd_gt(position).lanes();
        }
    }
}

/// The chance of one throw of the fight. A game that is re-rolling takes the dice and ignores the card.
#[derive(Clone)]
pub(super) struct FightDraw {
    /// Which throw it is for, if it has been drawn in this block.
    throw: Option<usize>,
    pub(super) cards: Lanes<u16>,
    pub(super) dice: Dice,
}

/// What games draw from as they go. Each draw is made when the first character needs it.
pub(super) struct Supply {
    pub(super) random: BlockRandom,
    pub(super) events: Shuffle,
    pub(super) items: Shuffle,
    pub(super) lore: Shuffle,
    /// Drawn from only if Lich cards run out.
    pub(super) lich: Shuffle,
    lich_cards: u16,
    fight: Vec<FightDraw>,
}

impl Supply {
    pub(super) fn new(rules: &Rules, random: BlockRandom) -> Self {
        let size = |deck| rules.deck(deck).len();
        let lich_draws = if rules.lich_cards_run_out { MAX_FIGHT_CARDS } else { 0 };
        Self {
            random,
            events: Shuffle::new(Purpose::Events as u8, size(Deck::Event), rules.rooms()),
            items: Shuffle::new(Purpose::Items as u8, size(Deck::Item), size(Deck::Item)),
            lore: Shuffle::new(Purpose::Lore as u8, size(Deck::Lore), size(Deck::Lore)),
            lich: Shuffle::new(Purpose::LichDeck as u8, size(Deck::Lich), lich_draws),
            lich_cards: size(Deck::Lich) as u16,
            fight: vec![FightDraw { throw: None, cards: Lanes::all(0), dice: NO_DICE }; KEPT_THROWS],
        }
    }

    /// Forgets every draw, for a new block.
    pub(super) fn reset(&mut self, random: BlockRandom) {
        self.random = random;
        self.events.reset();
        self.items.reset();
        self.lore.reset();
        self.lich.reset();
        for draw in &mut self.fight {
            draw.throw = None;
        }
    }

    #[inline(always)]
    pub(super) fn fight_draw<S: Simd>(&mut self, simd: S, throw: usize) -> &FightDraw {
        let draw = &mut self.fight[throw % KEPT_THROWS];
        if draw.throw != Some(throw) {
            draw.throw = Some(throw);
            draw.cards = self.random.each_below(self.lich_cards, Purpose::LichCards as u8, throw);
            draw.dice = throw_dice(simd, &self.random, Purpose::FightDice, throw);
        }
        draw
    }

    /// One game's `nth` extra roll, as two dice.
    #[inline]
    pub(super) fn extra_throw(&self, nth: usize, lane: usize) -> [i8; 2] {
        dice_of(self.random.one_below(THROWS.into(), Purpose::ExtraDice as u8, nth, lane) as u16)
    }

    /// One game's `nth` extra roll, as the face of a d6, counted from 0.
    pub(super) fn extra_die(&self, nth: usize, lane: usize) -> usize {
        self.random.one_below(FACES.into(), Purpose::ExtraDice as u8, nth, lane)
    }
}
