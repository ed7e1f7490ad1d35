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

/// What a row's total is divided by.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Per {
    /// The number of games, times this.
    Game(usize),
    /// The total of another term.
    Total(Term),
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
}

impl Measure {
    /// The mean of a term, or the share of games in which it holds.
    pub(crate) fn mean(key: RowKey, term: Term) -> Self {
        let yes_or_no = !matches!(term, Term::Cell(_));
        Self { key, terms: vec![term], per: Per::Game(1), yes_or_no, pooled: Vec::new(), offset: 0.0 }
    }

    /// One total over another.
    pub(crate) fn ratio(key: RowKey, term: Term, over: Term) -> Self {
        Self { per: Per::Total(over), ..Self::mean(key, term) }
    }

    /// The mean of several terms.
    pub(crate) fn average(key: RowKey, terms: Vec<Term>) -> Self {
        let yes_or_no = matches!(terms[..], [Term::Above(..) | Term::Is(..)]);
        Self { key, per: Per::Game(terms.len()), terms, yes_or_no, pooled: Vec::new(), offset: 0.0 }
    }

    /// The `all` row for the same [`Self::mean`] of each subject.
    pub(crate) fn pool(rows: &[Self]) -> Option<Self> {
        let key = RowKey { subject: ALL.to_owned(), ..rows.first()?.key.clone() };
        let pooled = rows.iter().map(|row| row.key.subject.clone()).collect();
        Some(Self {
            pooled,
            offset: rows[0].offset,
            ..Self::average(key, rows.iter().map(|row| row.terms[0]).collect())
        })
    }

    /// This row over only the subjects that `other` pools too; `None` if they share none.
    pub(crate) fn shared_with(&self, other: &Self) -> Option<Self> {
        if self.pooled == other.pooled {
            return Some(self.clone());
        }
        let shared = self.pooled.iter().zip(&self.terms).filter(|(id, _)| other.pooled.contains(id));
        let terms: Vec<Term> = shared.map(|(_, &term)| term).collect();
        (!terms.is_empty()).then(|| Self { offset: self.offset, ..Self::average(self.key.clone(), terms) })
    }
}
