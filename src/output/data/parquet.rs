//! The results, and each game's row, as Parquet.

use std::io::{self, Write};
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer, get_typed_column_writer};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::Type;
use rayon::prelude::*;

use super::columns::{Cells, Record, columns, records};
use super::each_game::{GAME, GameWriter};
use crate::analysis::results::Results;
use crate::engine::game_table::{Form, GameRows, GameTable};

/// Rows of results in a row group, which bounds the memory.
pub(super) const BATCH: usize = 1 << 13;

/// A row group is made in memory and then passed on, so that a failure to write is the system's own error.
pub(super) struct ParquetFile<'a> {
    writer: SerializedFileWriter<Vec<u8>>,
    out: &'a mut dyn Write,
}

impl<'a> ParquetFile<'a> {
    fn new(columns: &[(&str, Physical)], out: &'a mut dyn Write) -> Result<Self> {
        let mut fields = Vec::new();
        for &(name, physical) in columns {
            let logical = (physical == Physical::BYTE_ARRAY).then_some(LogicalType::String);
            let field = Type::primitive_type_builder(name, physical).with_logical_type(logical);
            fields.push(Arc::new(field.with_repetition(Repetition::OPTIONAL).build()?));
        }
        let schema = Type::group_type_builder("root").with_fields(fields).build()?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::None)
            .set_column_dictionary_enabled(GAME.into(), columns[0].1 == Physical::BYTE_ARRAY)
            .build();
        Ok(Self { writer: SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())?, out })
    }

    pub(super) fn for_games(table: &GameTable, out: &'a mut dyn Write) -> io::Result<Self> {
        let mut columns = vec![(GAME, Physical::INT64)];
        for field in &table.fields {
            let physical = match field.form {
                Form::Flag => Physical::BOOLEAN,
                Form::Whole { .. } => Physical::INT64,
                Form::Fraction { .. } => Physical::DOUBLE,
                Form::Name(_) => Physical::BYTE_ARRAY,
            };
            columns.push((&field.name, physical));
        }
        Ok(Self::new(&columns, out)?)
    }

    /// `write` writes the column that is at a place. Columns are encoded on all threads.
    fn add_row_group(
        &mut self,
        write: impl Fn(usize, ColumnWriter) -> Result<ColumnCloseResult> + Sync,
    ) -> io::Result<()> {
        let (columns, properties) = (self.writer.schema_descr().columns(), self.writer.properties());
        let encode = |place: usize| {
            let mut bytes = TrackedWrite::new(Vec::new());
            let pages = Box::new(SerializedPageWriter::new(&mut bytes));
            let closed = write(place, get_column_writer(columns[place].clone(), properties.clone(), pages))?;
            Ok((Bytes::from(bytes.into_inner()?), closed))
        };
        let encoded: Vec<_> = (0..columns.len()).into_par_iter().map(encode).collect::<Result<_>>()?;
        let mut group = self.writer.next_row_group()?;
        for (bytes, closed) in encoded {
            group.append_column(&bytes, closed)?;
        }
        group.close()?;
        self.pass_on()
    }

    fn pass_on(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        self.out.write_all(&std::mem::take(self.writer.inner_mut()))
    }
}

fn fill<T: DataType>(
    column: ColumnWriter,
    cells: impl Iterator<Item = Option<T::T>>,
) -> Result<ColumnCloseResult> {
    let rows = cells.size_hint().0;
    let (mut values, mut has_value) = (Vec::with_capacity(rows), Vec::with_capacity(rows));
    for cell in cells {
        has_value.push(i16::from(cell.is_some()));
        values.extend(cell);
    }
    let mut column = get_typed_column_writer::<T>(column);
    column.write_batch(&values, Some(&has_value), None)?;
    column.close()
}

impl GameWriter for ParquetFile<'_> {
    fn write(&mut self, rows: &GameRows) -> io::Result<()> {
        self.add_row_group(|place, column| {
            let Some(field) = place.checked_sub(1) else {
                return fill::<Int64Type>(column, rows.game_numbers().map(|game| game.try_into().ok()));
            };
            let (form, counts) = (&rows.table.fields[field].form, rows.columns[field].iter().copied());
            match form {
                Form::Flag => fill::<BoolType>(column, counts.map(|it| Some(it? != 0))),
                Form::Whole { offset } => {
                    fill::<Int64Type>(column, counts.map(|it| Some(i64::from(it?) - offset)))
                }
                Form::Fraction { .. } => fill::<DoubleType>(column, counts.map(|it| Some(form.number(it?)))),
                Form::Name(names) => {
                    let names: Vec<ByteArray> = names.iter().map(|name| name.as_str().into()).collect();
                    fill::<ByteArrayType>(column, counts.map(|it| Some(names[usize::from(it?) - 1].clone())))
                }
            }
        })
    }

    fn finish(&mut self) -> io::Result<()> {
        self.writer.finish()?;
        self.pass_on()?;
        self.out.flush()
    }
}

/// Writes every row of the results.
pub(crate) fn parquet(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let columns = columns(results);
    let mut types = Vec::new();
    for (name, cells) in &columns {
        let physical = match cells {
            Cells::Text(_) => Physical::BYTE_ARRAY,
            Cells::Whole(_) => Physical::INT64,
            Cells::Real(_) => Physical::DOUBLE,
            Cells::Flag(_) => Physical::BOOLEAN,
        };
        types.push((name.as_str(), physical));
    }
    let mut file = ParquetFile::new(&types, out)?;
    let records: Vec<Record> = records(results).collect();
    for batch in records.chunks(BATCH) {
        file.add_row_group(|place, column| {
            let records = batch.iter().copied();
            match &columns[place].1 {
                Cells::Text(read) => {
                    fill::<ByteArrayType>(column, records.map(|it| Some(read(it)?.as_ref().into())))
                }
                Cells::Whole(read) => fill::<Int64Type>(column, records.map(read)),
                Cells::Real(read) => fill::<DoubleType>(column, records.map(read)),
                Cells::Flag(read) => fill::<BoolType>(column, records.map(read)),
            }
        })?;
    }
    file.finish()
}
