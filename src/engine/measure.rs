//! How each row of results follows from a game's scorecard.

use super::metric::{ALL, RowKey};

/// A whole number for each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    /// A cell of the scorecard.
    Cell(usize),
    /// 1 if the cell is above this, else 0.
    Above(usize, u16),
    /// 1 if the cell is this, which must not be 0.
    Is(usize, u16),
}

impl Term {
    fn shifted(self, cells: usize) -> Self {
        match self {
            Self::Cell(cell) => Self::Cell(cells + cell),
            Self::Above(cell, bar) => Self::Above(cells + cell, bar),
            Self::Is(cell, wanted) => Self::Is(cells + cell, wanted),
        }
    }
}

/// What a row's total is divided by.
#[derive(Clone, Debug)]
pub(crate) enum Per {
    /// The number of games, times this.
    Game(usize),
    /// The total of other terms: one, or in a pooled row one for each subject.
    Totals(Vec<Term>),
}

/// One row: the total of its terms over all games, divided by [`Per`].
#[derive(Clone, Debug)]
pub(crate) struct Measure {
    pub(crate) key: RowKey,
    pub(crate) terms: Vec<Term>,
    pub(crate) per: Per,
    /// Each game says one yes or no, or nothing.
    pub(crate) yes_or_no: bool,
    /// For a mean over subjects that are played apart: the subject of each term.
    pub(crate) pooled: Vec<String>,
    /// Taken off the mean, for a figure that may be negative. Each of its cells holds this much more.
    pub(crate) offset: f64,
    /// The most that the rules allow it to be, which its interval keeps within.
    pub(crate) most: f64,
}

impl Measure {
    /// The mean of a term, or the share of games in which it holds.
    pub(crate) fn mean(key: RowKey, term: Term) -> Self {
        Self::average(key, vec![term])
    }

    /// One total over another.
    pub(crate) fn ratio(key: RowKey, term: Term, over: Term) -> Self {
        Self { per: Per::Totals(vec![over]), ..Self::mean(key, term) }
    }

    pub(crate) fn at_most(self, most: impl Into<f64>) -> Self {
        Self { most: most.into(), ..self }
    }

    /// The mean of several terms.
    pub(crate) fn average(key: RowKey, terms: Vec<Term>) -> Self {
        let yes_or_no = matches!(terms[..], [Term::Above(..) | Term::Is(..)]);
        Self {
            key,
            per: Per::Game(terms.len()),
            terms,
            yes_or_no,
            pooled: Vec::new(),
            offset: 0.0,
            most: f64::INFINITY,
        }
    }

    /// The same row, read so many cells further on in the scorecard.
    pub(crate) fn shifted(&self, cells: usize) -> Self {
        let shifted = |terms: &[Term]| terms.iter().map(|term| term.shifted(cells)).collect();
        let per = match &self.per {
            Per::Game(count) => Per::Game(*count),
            Per::Totals(terms) => Per::Totals(shifted(terms)),
        };
        Self { terms: shifted(&self.terms), per, ..self.clone() }
    }

    /// The `all` row for the same mean or ratio of each subject. A ratio is of their totals together.
    pub(crate) fn pool(rows: &[Self]) -> Option<Self> {
        let first = rows.first()?;
        let divisor = |row: &Self| if let Per::Totals(terms) = &row.per { Some(terms[0]) } else { None };
        let per = match first.per {
            Per::Game(count) => Per::Game(count * rows.len()),
            Per::Totals(_) => Per::Totals(rows.iter().filter_map(divisor).collect()),
        };
        let key = RowKey { subject: ALL.to_owned(), ..first.key.clone() };
        Some(Self {
            per,
            pooled: rows.iter().map(|row| row.key.subject.clone()).collect(),
            offset: first.offset,
            most: first.most,
            ..Self::average(key, rows.iter().map(|row| row.terms[0]).collect())
        })
    }

    /// This row over only the subjects that `other` pools too; `None` if they share none.
    pub(crate) fn shared_with(&self, other: &Self) -> Option<Self> {
        if self.pooled == other.pooled {
            return Some(self.clone());
        }
        let shared = |terms: &[Term]| -> Vec<Term> {
            let kept = self.pooled.iter().zip(terms).filter(|(id, _)| other.pooled.contains(id));
            kept.map(|(_, &term)| term).collect()
        };
        let terms = Some(shared(&self.terms)).filter(|terms| !terms.is_empty())?;
        let per = match &self.per {
            Per::Game(count) => Per::Game(count / self.terms.len() * terms.len()),
            Per::Totals(divisors) => Per::Totals(shared(divisors)),
        };
        Some(Self { per, offset: self.offset, ..Self::average(self.key.clone(), terms) })
    }
}
