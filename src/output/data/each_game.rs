//! One row for each game, as CSV or Parquet, written a batch at a time while the games are played.

use std::io::{self, Write};
use std::path::Path;

use super::csv::defused;
use super::parquet::ParquetFile;
use crate::engine::game_table::{Field, GameRows, GameTable};
use crate::error::Problem;
use crate::schema::value::Value;

/// The first column, which holds the number that `replay` takes.
pub(super) const GAME: &str = "game";

#[derive(Clone, Copy)]
pub(crate) enum GameFormat {
    Csv,
    Parquet,
}

impl GameFormat {
    pub(crate) fn of(path: &Path) -> Result<Self, Problem> {
        match path.extension().and_then(|it| it.to_str()).map(str::to_lowercase).as_deref() {
            Some("csv") => Ok(Self::Csv),
            Some("parquet") => Ok(Self::Parquet),
            _ => Err(Problem::new("this name does not say which format to write")
                .at(format!("--each-game {}", path.display()))
                .fix("End it in .parquet, or in .csv for a spreadsheet.")),
        }
    }

    /// Begins a file.
    pub(crate) fn writer<'a>(
        self,
        table: &GameTable,
        out: &'a mut dyn Write,
    ) -> io::Result<Box<dyn GameWriter + 'a>> {
        Ok(match self {
            Self::Csv => Box::new(GameLines::new(table, out)?),
            Self::Parquet => Box::new(ParquetFile::for_games(table, out)?),
        })
    }
}

pub(crate) trait GameWriter {
    fn write(&mut self, rows: &GameRows) -> io::Result<()>;
    fn finish(&mut self) -> io::Result<()>;
}

struct GameLines<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    /// For each field, the text of every count that has come up so far.
    texts: Vec<Vec<Option<String>>>,
}

impl<'a> GameLines<'a> {
    fn new(table: &GameTable, out: &'a mut dyn Write) -> io::Result<Self> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_field(GAME)?;
        writer.write_record(table.fields.iter().map(|field| &field.name))?;
        Ok(Self { writer, texts: vec![Vec::new(); table.fields.len()] })
    }
}

/// A count as a cell of CSV. `known` keeps the text for next time.
fn text_of<'a>(field: &Field, count: u16, known: &'a mut Vec<Option<String>>) -> &'a str {
    if known.len() <= count.into() {
        known.resize(usize::from(count) + 1, None);
    }
    known[usize::from(count)].get_or_insert_with(|| match field.form.value(count) {
        Value::Text(text) => defused(text.into()).into_owned(),
        // The decimal point tells a reader that later rows have fractions.
        Value::Float(number) => format!("{number:?}"),
        other => other.to_string(),
    })
}

impl GameWriter for GameLines<'_> {
    fn write(&mut self, rows: &GameRows) -> io::Result<()> {
        for (row, game) in rows.game_numbers().enumerate() {
            self.writer.write_field(game.to_string())?;
            for (at, field) in rows.table.fields.iter().enumerate() {
                match rows.columns[at][row] {
                    Some(count) => self.writer.write_field(text_of(field, count, &mut self.texts[at]))?,
                    None => self.writer.write_field("")?,
                }
            }
            self.writer.write_record(None::<&str>)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
