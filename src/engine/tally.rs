//! Integer totals over games, and the means and variances that follow from them.
//!
//! Every row is a ratio of two totals, and every variance follows from sums of products of
//! columns. So all that is kept is a list of such sums, which add up exactly in any order.

use foldhash::{HashMap, HashMapExt};

use super::column_block::{ColumnBlock, ColumnPair, Derived};
use super::measure::{Measure, Per, Term};
use super::scores::{BLOCK, Column};

/// A [`Measure`] as columns: `top` over `scale` times `bottom`, less `offset`.
#[derive(Clone)]
pub(crate) struct Fraction {
    top: usize,
    bottom: usize,
    scale: f64,
    offset: f64,
}

impl Fraction {
    fn columns(&self) -> impl Iterator<Item = usize> {
        [self.top, self.bottom].into_iter()
    }
}

/// The columns of one variant: the scorecard's cells, a 1 for each game played, then derived ones.
pub(crate) struct ColumnLayout {
    cells: usize,
    derived: Vec<Derived>,
    places: HashMap<Derived, usize>,
}

impl ColumnLayout {
    pub(crate) fn new(cells: usize) -> Self {
        Self { cells, derived: Vec::new(), places: HashMap::new() }
    }

    fn played(&self) -> usize {
        self.cells
    }

    pub(crate) fn width(&self) -> usize {
        self.cells + 1 + self.derived.len()
    }

    fn derive(&mut self, derived: Derived) -> usize {
        let next = self.width();
        *self.places.entry(derived.clone()).or_insert_with(|| {
            self.derived.push(derived);
            next
        })
    }

    fn column(&mut self, term: Term) -> usize {
        match term {
            Term::Cell(cell) => cell,
            Term::Above(cell, bar) => self.derive(Derived::Above(cell, bar)),
            Term::Is(cell, wanted) => self.derive(Derived::Is(cell, wanted)),
        }
    }

    fn sum(&mut self, terms: &[Term]) -> usize {
        let columns: Vec<usize> = terms.iter().map(|&term| self.column(term)).collect();
        if let [only] = columns[..] { only } else { self.derive(Derived::Sum(columns)) }
    }

    /// Makes the columns that a row needs, and asks `own` for its totals.
    pub(crate) fn enter(&mut self, measure: &Measure, own: &mut Products) -> Fraction {
        let top = self.sum(&measure.terms);
        let (bottom, scale) = match measure.per {
            Per::Game(count) => (self.played(), count as f64),
            Per::Totals(ref terms) => (self.sum(terms), 1.0),
        };
        let fraction = Fraction { top, bottom, scale, offset: measure.offset };
        for column in fraction.columns() {
            let sum = own.want_pair(column, self.played());
            // A yes or no is its own square.
            if self.is_flag(column) {
                own.places.insert(own.pair(column, column), sum);
            }
        }
        own.want(&fraction, &fraction);
        fraction
    }

    fn is_flag(&self, column: usize) -> bool {
        let derived = column.checked_sub(self.played() + 1).map(|at| &self.derived[at]);
        matches!(derived, Some(Derived::Above(..) | Derived::Is(..)))
    }

    /// The scorecard's cells, wiped for a new block.
    pub(crate) fn wipe<'a>(&self, block: &'a mut ColumnBlock) -> &'a mut [Column] {
        let cells = &mut block.columns_mut()[..self.cells];
        cells.fill([0; BLOCK]);
        cells
    }

    /// Fills the other columns after `games` games.
    pub(crate) fn complete(&self, block: &mut ColumnBlock, games: usize) {
        block.columns_mut()[self.played()] = std::array::from_fn(|lane| u16::from(lane < games));
        block.derive(self.played() + 1, &self.derived);
    }
}

/// Sums over games of one column times another: within a variant, or across two.
pub(crate) struct Products {
    symmetric: bool,
    pairs: Vec<ColumnPair>,
    places: HashMap<ColumnPair, u32>,
    totals: Vec<u128>,
}

impl Products {
    pub(crate) fn within() -> Self {
        Self { symmetric: true, pairs: Vec::new(), places: HashMap::new(), totals: Vec::new() }
    }

    pub(crate) fn across() -> Self {
        Self { symmetric: false, ..Self::within() }
    }

    fn pair(&self, a: usize, b: usize) -> ColumnPair {
        let (left, right) = if self.symmetric && a > b { (b, a) } else { (a, b) };
        ColumnPair { left: left as u32, right: right as u32 }
    }

    fn want_pair(&mut self, a: usize, b: usize) -> u32 {
        let pair = self.pair(a, b);
        *self.places.entry(pair).or_insert_with(|| {
            self.pairs.push(pair);
            self.totals.push(0);
            self.pairs.len() as u32 - 1
        })
    }

    /// Asks for all that the covariance of two rows needs.
    pub(crate) fn want(&mut self, left: &Fraction, right: &Fraction) {
        for a in left.columns() {
            for b in right.columns() {
                self.want_pair(a, b);
            }
        }
    }

    /// Room for one thread's totals.
    pub(crate) fn blank(&self) -> Vec<u128> {
        vec![0; self.pairs.len()]
    }

    pub(crate) fn add_block(&self, totals: &mut [u128], left: &ColumnBlock, right: &ColumnBlock) {
        left.add_products(right, &self.pairs, totals);
    }

    pub(crate) fn clear(&mut self) {
        self.totals.fill(0);
    }

    pub(crate) fn absorb(&mut self, totals: &[u128]) {
        for (total, more) in self.totals.iter_mut().zip(totals) {
            *total += more;
        }
    }

    fn total(&self, left: usize, right: usize) -> f64 {
        self.totals[self.places[&self.pair(left, right)] as usize] as f64
    }

    /// A row's mean; `None` for 0 of 0.
    pub(crate) fn mean<'a>(&self, layout: &ColumnLayout, fraction: &'a Fraction) -> Option<Mean<'a>> {
        let played = layout.played();
        let trials = self.total(fraction.bottom, played) * fraction.scale;
        (trials > 0.0).then(|| Mean {
            fraction,
            value: self.total(fraction.top, played) / trials - fraction.offset,
            trials,
        })
    }

    /// How far some of the games pull a row's mean. `part` holds their totals. The pulls of all parts add up to 0.
    pub(crate) fn pull(&self, layout: &ColumnLayout, mean: &Mean, part: &[u128]) -> f64 {
        let Fraction { top, bottom, scale, offset } = *mean.fraction;
        let total = |column| part[self.places[&self.pair(column, layout.played())] as usize] as f64;
        (total(top) - (mean.value + offset) * scale * total(bottom)) / mean.trials
    }

    /// The covariance of two ratios, from each game's residual: top less ratio times bottom.
    pub(crate) fn covariance(&self, left: &Mean, right: &Mean) -> f64 {
        let (a, b) = (left.fraction, right.fraction);
        let (ratio_a, ratio_b) = ((left.value + a.offset) * a.scale, (right.value + b.offset) * b.scale);
        let residuals = self.total(a.top, b.top)
            - ratio_b * self.total(a.top, b.bottom)
            - ratio_a * self.total(a.bottom, b.top)
            + ratio_a * ratio_b * self.total(a.bottom, b.bottom);
        residuals / (left.trials * right.trials)
    }
}

pub(crate) struct Mean<'a> {
    fraction: &'a Fraction,
    pub(crate) value: f64,
    /// What the total was divided by.
    pub(crate) trials: f64,
}
