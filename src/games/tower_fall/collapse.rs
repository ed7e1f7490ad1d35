//! Towers, and the odds that they fall.
//!
//! `odds = base x clumsiness[player] x placing[this die] x beneath[d]` for every die `d` in the tower.

use super::pieces::{ByRank, BySeat, Dice, Die, SIZES, Seat};
use crate::schema::values::Values;

/// The collapse model, with its tables in order from the steadiest size.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Collapse {
    pub(super) sides: ByRank<u8>,
    /// `base` times each size's `placing` factor.
    pub(super) placing: ByRank<f64>,
    pub(super) beneath: ByRank<f64>,

    pub(super) clumsiness: BySeat<f64>,
    /// The same, times `lift`.
    pub(super) lifting: BySeat<f64>,
}

impl Collapse {
    pub(super) fn new(values: &Values) -> Self {
        let factor = |kind: &str, sides: u8| values.number(&format!("collapse.{kind}.d{sides}"));
        let mut ranked = SIZES;
        // The sort is stable, so among equals fewer sides is steadier.
        ranked.sort_by(|&a, &b| factor("beneath", a).total_cmp(&factor("beneath", b)));
        let sides = std::array::from_fn(|rank| ranked[rank.min(SIZES.len() - 1)]);
        let hands = values.numbers("collapse.clumsiness");
        let clumsiness: BySeat<f64> = std::array::from_fn(|seat| hands[seat.min(hands.len() - 1)]);
        Self {
            sides,
            placing: sides.map(|sides| values.number("collapse.base") * factor("placing", sides)),
            beneath: sides.map(|sides| factor("beneath", sides)),
            clumsiness,
            lifting: clumsiness.map(|factor| factor * values.number("collapse.lift")),
        }
    }

    pub(super) fn die(&self, sides: u8) -> Option<Die> {
        Die::all().find(|die| self.sides[die.rank()] == sides)
    }
}

/// What a tower's dice do to the odds of the next one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Load {
    /// The product of the `beneath` factors of its dice.
    product: f64,
    /// The same, or 0 if the next die will stand on the table.
    exposure: f64,
    /// The Barbarian's dice still to be set on the table.
    footing: u8,
}

impl Load {
    pub(super) const EMPTY: Self = Self { product: 1.0, exposure: 0.0, footing: 0 };
    pub(super) const FOOTING: Self = Self { footing: 2, ..Self::EMPTY };

    #[inline]
    pub(super) fn product(&self) -> f64 {
        self.product
    }

    /// The odds of collapse in placing a die, for a clumsiness of 1.
    #[inline]
    pub(super) fn odds(&self, die: Die, model: &Collapse) -> f64 {
        model.placing[die.rank()] * self.exposure
    }

    /// With one more die standing.
    #[inline]
    pub(super) fn under(mut self, die: Die, model: &Collapse) -> Self {
        self.bear(die, model);
        self
    }

    #[inline(always)]
    fn bear(&mut self, die: Die, model: &Collapse) {
        let beneath = model.beneath[die.rank()];
        if self.footing == 0 {
            self.product *= beneath;
            self.exposure = self.product;
            return;
        }
        std::hint::cold_path();
        self.footing -= 1;
        if self.footing == 1 {
            self.product = beneath;
        } else {
            // The two dice of a footing count as one: the steadier.
            self.product = self.product.min(beneath);
            self.exposure = self.product;
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Level {
    die: Die,
    /// Whose it was before any theft.
    owner: Seat,
    /// The odds that it had in being placed, for a clumsiness of 1.
    odds: f64,
    /// As in a [`Load`] with this die on top and no footing to come.
    product: f64,
    exposure: f64,
}

/// One for every value of a byte, so that a height needs no check.
pub(super) const LEVELS: usize = 1 << u8::BITS;

/// A die, and whose it was before any theft.
#[derive(Clone, Copy)]
pub(super) struct OwnedDie {
    pub(super) die: Die,
    pub(super) owner: Seat,
}

/// All of a tower that bears on the next placement or lift.
pub(super) struct Summit {
    pub(super) load: Load,
    pub(super) top_odds: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Tower {
    dice: Dice,
    load: Load,
    /// A copy of the top level's odds, since every thief reads them.
    top_odds: f64,
    /// Level 0 is the table. Each keeps its product, so lifting a die needs no division.
    levels: [Level; LEVELS],
}

impl Tower {
    pub(super) const EMPTY: Self = Self {
        dice: Dice::NONE,
        load: Load::EMPTY,
        top_odds: 0.0,
        levels: [Level { die: Die::STEADIEST, owner: Seat::at(0), odds: 0.0, product: 1.0, exposure: 0.0 };
            LEVELS],
    };

    #[inline]
    pub(super) fn height(&self) -> u8 {
        self.dice.len()
    }

    #[inline]
    pub(super) fn load(&self) -> Load {
        self.load
    }

    /// Its dice, from the bottom.
    pub(super) fn dice(&self) -> impl DoubleEndedIterator<Item = Die> {
        self.levels[1..=usize::from(self.height())].iter().map(|level| level.die)
    }

    /// How many of its dice were this player's before any theft.
    pub(super) fn owned_by(&self, seat: Seat) -> u8 {
        self.levels[1..=usize::from(self.height())].iter().filter(|level| level.owner == seat).count() as u8
    }

    /// The odds that its top die had in being placed, for a clumsiness of 1.
    #[inline]
    pub(super) fn top_odds(&self) -> f64 {
        self.top_odds
    }

    pub(super) fn give_footing(&mut self) {
        self.load = Load::FOOTING;
    }

    /// Returns the odds of collapse, for a clumsiness of 1.
    #[inline(always)]
    pub(super) fn push(&mut self, OwnedDie { die, owner }: OwnedDie, model: &Collapse) -> f64 {
        let odds = self.load.odds(die, model);
        (self.dice, self.top_odds) = (self.dice.with(die), odds);
        self.load.bear(die, model);
        let product = self.load.product;
        self.levels[usize::from(self.height())] = Level { die, owner, odds, product, exposure: product };
        odds
    }

    /// Lifts the top die off a tower that has one. Taking one of a footing's two dice ends the footing.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> OwnedDie {
        let Level { die, owner, .. } = self.levels[usize::from(self.height())];
        Summit { load: self.load, top_odds: self.top_odds } = self.below_top();
        self.dice = self.dice.less(die);
        OwnedDie { die, owner }
    }

    /// What lifting its top die would leave.
    #[inline(always)]
    pub(super) fn below_top(&self) -> Summit {
        let Level { odds, product, exposure, .. } = self.levels[usize::from(self.height().wrapping_sub(1))];
        Summit { load: Load { product, exposure, footing: 0 }, top_odds: odds }
    }

    /// Takes it down, and returns its dice.
    #[inline]
    pub(super) fn clear(&mut self) -> Dice {
        (self.load, self.top_odds) = (Load::EMPTY, 0.0);
        std::mem::take(&mut self.dice)
    }
}
