//! Cards and characters, as checked rows of their tables.

use super::effect::{ABILITIES, Ability, Effect, EffectList, METERS};
use super::meters::Meters;
use super::roll::{Roll, best_tested};
use super::throw::Challenge;
use crate::error::{Problem, Problems};
use crate::schema::tables::Entry;
use crate::words::quoted;

/// A place past any in the rules' cards.
pub(super) const NO_CARD: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deck {
    Room,
    Event,
    Item,
    Lich,
    Lore,
    Stairs,
}

impl Deck {
    pub(super) const ALL: [Self; 6] =
        [Self::Room, Self::Event, Self::Item, Self::Lich, Self::Lore, Self::Stairs];
    pub(super) const IDS: [&str; 6] = ["room", "event", "item", "lich", "lore", "stairs"];

    pub(super) fn id(self) -> &'static str {
        Self::IDS[self as usize]
    }

    /// Whether its cards are turned up on the climb.
    pub(super) fn is_of_climb(self) -> bool {
        matches!(self, Self::Room | Self::Event | Self::Stairs)
    }
}

/// All about a card that bears on play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Face {
    pub(super) roll: Roll,
    pub(super) target: i8,
    pub(super) optional: bool,
    pub(super) effect: Effect,
    pub(super) penalty: Effect,
}

impl Face {
    pub(super) fn has_roll(&self) -> bool {
        self.roll != Roll::NONE
    }

    /// What a throw at it is made with and against, if it has a roll. The abilities include gear.
    #[inline]
    pub(super) fn challenge(&self, abilities: [i16; 3]) -> Option<Challenge<i16>> {
        let bonus = best_tested(self.roll.bits().into(), abilities);
        self.has_roll().then_some(Challenge { bonus, target: self.target.into() })
    }
}

/// A card that is face up, or an item that is held.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    id: String,
    name: String,
    pub(super) deck: Deck,
    pub(super) copies: usize,
    pub(super) face: Face,
    stake: Meters,
    /// What it adds to each ability while it is carried.
    pub(super) gear: [i8; 3],
    /// Its place among the cards that can cost health or sanity; all others share the place after them.
    pub(super) harm_slot: u16,
}

impl Card {
    /// Stands in where no card is being resolved.
    pub(super) fn none() -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            deck: Deck::Room,
            copies: 0,
            face: Face::default(),
            stake: Meters::NONE,
            gear: [0; 3],
            harm_slot: 0,
        }
    }

    /// Its id in keys and results, such as `golem`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its printed name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it may be left unresolved.
    pub fn is_optional(&self) -> bool {
        self.face.optional
    }

    /// Whether it calls for a roll.
    #[inline]
    pub fn has_roll(&self) -> bool {
        self.face.roll != Roll::NONE
    }

    /// The change to each meter from its penalty, or from its effect if it has no roll; a loss is
    /// negative. Where a d6 decides, it is each meter's worst case. For a potion, it is the gain.
    #[inline]
    pub fn stake(&self) -> Meters {
        self.stake
    }

    /// Whether it is an item that is drunk.
    pub fn is_potion(&self) -> bool {
        self.deck == Deck::Item && self.stake != Meters::NONE
    }

    /// What it adds to an ability while it is carried.
    pub fn bonus(&self, ability: Ability) -> i8 {
        self.gear[ability as usize]
    }

    /// Every list that it can apply.
    pub(super) fn changes(&self) -> impl Iterator<Item = &EffectList> {
        self.face.effect.faces().iter().chain(self.face.penalty.faces())
    }

    pub(super) fn can_harm(&self) -> bool {
        self.changes().any(|change| change.meters.health < 0 || change.meters.sanity < 0)
    }

    /// Puts cards that play alike side by side, so that a draw from a slightly different deck finds a
    /// similar card. Amounts are left out, so that changing one does not move the card.
    pub(super) fn likeness(&self) -> impl Ord {
        let gives = self.face.effect.faces()[0];
        let raises = (self.deck == Deck::Item)
            .then(|| (gives.meters.each().map(i8::signum), gives.abilities.map(i8::signum)));
        let reward = (gives.shortcut, gives.lore, gives.item);
        (self.has_roll() | (reward != Default::default()), reward, self.face.roll, raises, self.id.clone())
    }

    pub(super) fn new(entry: &Entry, target: i8) -> Result<Self, Problems> {
        let cells = &entry.cells;
        let own_target = cells.get("target");
        let face = Face {
            roll: Roll::read(cells.text("roll"))?,
            target: cells.optional_int("target").unwrap_or(target),
            optional: cells.flag("optional"),
            effect: Effect::read(cells.text("effect"))?,
            penalty: Effect::read(cells.text("penalty"))?,
        };
        let deck = Deck::ALL.into_iter().find(|deck| cells.is("deck", deck.id())).unwrap_or(Deck::Room);
        let card = Self {
            id: entry.id.clone(),
            name: entry.name().to_owned(),
            deck,
            copies: cells.int("copies"),
            stake: if face.roll == Roll::NONE { face.effect.worst() } else { face.penalty.worst() },
            gear: if deck == Deck::Item { face.effect.faces()[0].abilities } else { [0; 3] },
            face,
            harm_slot: 0,
        };
        let mut problems = Problems::default();
        for (column, what, fix) in card.faults(!own_target.is_blank()) {
            let cause = format!("the {} card {} {what}", card.deck.id(), quoted(&card.id));
            problems.push(cells.clash(&[column, "deck", "roll"], cause).fix(fix));
        }
        problems.or(card)
    }

    /// What its deck does not allow: the column at fault, the cause and the fix.
    fn faults(&self, has_target: bool) -> Vec<(&'static str, &'static str, &'static str)> {
        let Face { optional, ref effect, ref penalty, .. } = self.face;
        let is_drawn = matches!(self.deck, Deck::Item | Deck::Lore);
        let (is_item, gives) = (self.deck == Deck::Item, effect.faces()[0]);
        let plain = EffectList { meters: gives.meters, abilities: gives.abilities, ..EffectList::default() };
        #[rustfmt::skip]
        let rules = [
            (self.deck == Deck::Lich && !self.has_roll(), "roll", "has no roll", "Give it str, dex or int."),
            (is_drawn && self.has_roll(), "roll", "has a roll", "Items and lore have none: clear the cell."),
            (is_drawn && optional, "optional", "is optional", "Items and lore cannot be declined: clear the cell."),
            (!self.has_roll() && has_target, "target", "has a target but no roll", "Give it a roll, or clear the target."),
            (!self.has_roll() && !penalty.is_nothing(), "penalty", "has a penalty but no roll to fail",
                "Give it a roll, or move the penalty to `effect` if it always applies."),
            (is_item && *effect != Effect::Fixed(plain), "effect", "does more than change meters or abilities",
                "An item is a potion, such as `health +2`, or gear, such as `str +1`."),
            (is_item && gives.meters != Meters::NONE && gives.abilities != [0; 3], "effect",
                "changes both meters and abilities", "Make it a potion or gear, not both."),
            (is_item && gives.meters.each().iter().any(|&amount| amount < 0), "effect", "lowers a meter",
                "Potions have gains only."),
        ];
        let broken = rules.into_iter().filter(|rule| rule.0);
        let mut faults: Vec<_> = broken.map(|(_, column, cause, fix)| (column, cause, fix)).collect();
        for (column, list) in [("effect", effect), ("penalty", penalty)].into_iter().filter(|_| !is_item) {
            let draws = list.faces().iter().any(|face| face.item || face.lore || face.shortcut);
            let skips = list.faces().iter().any(|face| face.no_event);
            if draws && !self.deck.is_of_climb() {
                let fix = "These stand only on room, event and stairs cards.";
                faults.push((column, "gives an item, lore or a shortcut", fix));
            }
            if skips && !matches!(self.deck, Deck::Room | Deck::Stairs) {
                faults.push((column, "says `no event`", "That stands only on room and stairs cards."));
            }
        }
        faults
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Character {
    pub(super) id: String,
    pub(super) name: String,
    /// Its row in the table.
    pub(super) place: usize,
    pub(super) abilities: [i8; 3],
    pub(super) meters: Meters,
}

impl Character {
    pub(super) fn new(entry: &Entry, place: usize) -> Self {
        let stat = |name| entry.cells.int::<i8>(name);
        let (abilities, meters) = (ABILITIES.map(stat), Meters::of(METERS.map(stat)));
        Self { id: entry.id.clone(), name: entry.name().to_owned(), place, abilities, meters }
    }

    pub(super) fn over_cap(entry: &Entry, cap: i8) -> Option<Problem> {
        let meter = METERS.into_iter().find(|meter| entry.cells.int::<i8>(meter) > cap)?;
        let (id, start) = (quoted(&entry.id), entry.cells.get(meter));
        let cause = format!("{id} starts with {start} {meter}, above the `meter_cap` of {cap}");
        let fix = format!("Lower `characters.{}.{meter}`, or raise `meter_cap`.", entry.id);
        Some(entry.cells.clash(&[meter], cause).fix(fix))
    }
}
