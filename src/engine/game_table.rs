//! A table with one row for each game, read from the same scorecards as the totals.

use std::ops::{Range, RangeInclusive};

use super::measure::{Measure, Term};
use super::scores::Column;
use crate::schema::value::Value;

/// The columns that a variant has, besides the game's number.
#[derive(Default)]
pub(crate) struct GameTable {
    pub(crate) fields: Vec<Field>,
    /// One for each character who is played apart, or else one.
    pub(crate) rows_per_game: usize,
    /// How far apart those characters' cells are.
    pub(crate) cells_per_row: usize,
}

/// One column.
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) form: Form,
    /// `None` for the character's number, from 1.
    term: Option<Term>,
    condition: Option<Condition>,
}

/// A field is empty unless this cell holds one of these counts.
struct Condition {
    cell: usize,
    counts: RangeInclusive<u16>,
}

/// What a field's count stands for.
pub(crate) enum Form {
    Flag,
    Whole {
        offset: i64,
    },
    Fraction {
        divisor: f64,
    },
    /// A count of 1 is the first name.
    Name(Vec<String>),
}

impl Form {
    /// A flag is 0 or 1, and a name is its place in the list, from 0.
    pub(crate) fn number(&self, count: u16) -> f64 {
        match *self {
            Self::Flag => count.into(),
            Self::Whole { offset } => f64::from(count) - offset as f64,
            Self::Fraction { divisor } => f64::from(count) / divisor,
            Self::Name(_) => f64::from(count) - 1.0,
        }
    }

    pub(crate) fn value(&self, count: u16) -> Value {
        match self {
            Self::Flag => Value::Bool(count != 0),
            Self::Whole { offset } => Value::Int(i64::from(count) - offset),
            Self::Fraction { .. } => Value::Float(self.number(count)),
            Self::Name(names) => names[usize::from(count) - 1].as_str().into(),
        }
    }
}

impl Field {
    /// The name loses its hyphens, so that a query needs no quotes.
    fn new(name: &str, form: Form, term: Option<Term>) -> Self {
        Self { name: name.replace('-', "_"), form, term, condition: None }
    }

    /// The term must be a yes or no.
    pub(crate) fn flag(name: &str, term: Term) -> Self {
        Self::new(name, Form::Flag, Some(term))
    }

    pub(crate) fn count(name: &str, cell: usize) -> Self {
        Self::new(name, Form::Whole { offset: 0 }, Some(Term::Cell(cell)))
    }

    pub(crate) fn fraction(name: &str, cell: usize, divisor: f64) -> Self {
        Self::new(name, Form::Fraction { divisor }, Some(Term::Cell(cell)))
    }

    /// It is empty where the cell names none of them.
    pub(crate) fn named(name: &str, cell: usize, names: Vec<String>) -> Self {
        let last = names.len() as u16;
        Self::new(name, Form::Name(names), Some(Term::Cell(cell))).only_if(cell, 1..=last)
    }

    pub(crate) fn character(name: &str, ids: Vec<String>) -> Self {
        Self::new(name, Form::Name(ids), None)
    }

    /// The count that a row is the mean of, named after its metric and detail.
    pub(crate) fn behind(mean: &Measure) -> Self {
        let name = format!("{}_{}", mean.key.metric.name, mean.key.detail.as_deref().unwrap_or_default());
        Self::new(&name, Form::Whole { offset: mean.offset as i64 }, Some(mean.terms[0]))
    }

    pub(crate) fn only_if(self, cell: usize, counts: RangeInclusive<u16>) -> Self {
        Self { condition: Some(Condition { cell, counts }), ..self }
    }

    /// `cells` begin with those of the character, who is counted from 0.
    #[inline]
    fn read(&self, cells: &[Column], lane: usize, character: usize) -> Option<u16> {
        if self.condition.as_ref().is_some_and(|it| !it.counts.contains(&cells[it.cell][lane])) {
            return None;
        }
        Some(match self.term {
            None => character as u16 + 1,
            Some(Term::Cell(cell)) => cells[cell][lane],
            Some(Term::Above(cell, bar)) => (cells[cell][lane] > bar).into(),
            Some(Term::Is(cell, wanted)) => (cells[cell][lane] == wanted).into(),
        })
    }
}

/// The rows of some consecutive games, in order.
pub(crate) struct GameRows<'a> {
    pub(crate) table: &'a GameTable,
    games: Range<u64>,
    /// For each field, a count for each row.
    pub(crate) columns: Vec<Vec<Option<u16>>>,
}

impl<'a> GameRows<'a> {
    /// Room for these games.
    pub(crate) fn new(table: &'a GameTable, games: Range<u64>) -> Self {
        let rows = (games.end - games.start) as usize * table.rows_per_game;
        Self { table, games, columns: vec![vec![None; rows]; table.fields.len()] }
    }

    pub(crate) fn len(&self) -> usize {
        (self.games.end - self.games.start) as usize * self.table.rows_per_game
    }

    /// The number of each row's game.
    pub(crate) fn game_numbers(&self) -> impl Iterator<Item = u64> {
        self.games.clone().flat_map(|game| std::iter::repeat_n(game, self.table.rows_per_game))
    }

    /// Fills in the rows of one block's games. Blocks may come in any order.
    pub(crate) fn fill(&mut self, games: &Range<u64>, cells: &[Column]) {
        let GameTable { fields, rows_per_game, cells_per_row } = self.table;
        let first_row = (games.start - self.games.start) as usize * rows_per_game;
        for (field, column) in fields.iter().zip(&mut self.columns) {
            for character in 0..*rows_per_game {
                let cells = &cells[character * cells_per_row..];
                for lane in 0..(games.end - games.start) as usize {
                    column[first_row + lane * rows_per_game + character] = field.read(cells, lane, character);
                }
            }
        }
    }
}
