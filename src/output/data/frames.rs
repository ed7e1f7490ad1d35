//! CSV and Parquet, through polars, a batch of rows at a time.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::PoisonError;

use polars::prelude::{Column, CsvWriter, DataFrame, ParquetWriter, PolarsResult, SerWriter};

use super::columns::{Cells, Record, columns, records};
use crate::analysis::results::Results;

/// Rows held as a frame at once, which bounds the memory. Also Parquet's row group.
pub(super) const BATCH: usize = 1 << 13;

/// How a format treats a cell of text.
type Guard = fn(Cow<str>) -> Cow<str>;

/// Text that a spreadsheet would run as a formula gets a leading `'`.
pub(super) fn defused(text: Cow<str>) -> Cow<str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}").into() } else { text }
}

/// Writes every row as CSV.
pub(crate) fn csv(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    through_polars(out, |out| {
        let mut writer = CsvWriter::new(out).n_threads(1).batched(empty_frame(results)?.schema())?;
        frames(results, defused).try_for_each(|frame| writer.write_batch(&frame?))?;
        writer.finish()
    })
}

/// Writes every row as Parquet.
pub(crate) fn parquet(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    through_polars(out, |out| {
        let mut writer =
            ParquetWriter::new(out).set_parallel(false).batched(empty_frame(results)?.schema())?;
        frames(results, |text| text).try_for_each(|frame| writer.write_batch(&frame?))?;
        // Polars' own `finish` would mark text as `string_view`, which R and pyarrow cannot work with.
        let mut file = writer.get_writer().lock().unwrap_or_else(PoisonError::into_inner);
        file.end(Some(Vec::new())).map(drop)
    })
}

fn empty_frame(results: &Results) -> PolarsResult<DataFrame> {
    frame(&columns(results), &[], |text| text)
}

fn frames(results: &Results, guard: Guard) -> impl Iterator<Item = PolarsResult<DataFrame>> {
    let columns = columns(results);
    let mut records = records(results);
    std::iter::from_fn(move || {
        let batch: Vec<Record> = records.by_ref().take(BATCH).collect();
        (!batch.is_empty()).then(|| frame(&columns, &batch, guard))
    })
}

fn frame<'a>(columns: &[(String, Cells<'a>)], batch: &[Record<'a>], guard: Guard) -> PolarsResult<DataFrame> {
    let column = |(name, cells): &(String, Cells<'a>)| {
        let (name, records) = (name.into(), batch.iter().copied());
        match cells {
            Cells::Text(read) => {
                let texts: Vec<_> = records.map(|record| read(record).map(guard)).collect();
                Column::new(name, texts.iter().map(Option::as_deref).collect::<Vec<_>>())
            }
            Cells::Whole(read) => Column::new(name, records.map(read).collect::<Vec<_>>()),
            Cells::Real(read) => Column::new(name, records.map(read).collect::<Vec<_>>()),
            Cells::Flag(read) => Column::new(name, records.map(read).collect::<Vec<_>>()),
        }
    };
    let mut frame = DataFrame::new(batch.len(), columns.iter().map(column).collect())?;
    frame.align_chunks();
    Ok(frame)
}

/// Reports the system's own error, such as a closed pipe, rather than polars' account of it.
fn through_polars(
    out: &mut dyn Write,
    write: impl FnOnce(&mut Watched) -> PolarsResult<()>,
) -> io::Result<()> {
    let mut watched = Watched { out, failure: None };
    let outcome = write(&mut watched);
    match watched.failure {
        Some(failure) => Err(failure),
        None => outcome.map_err(io::Error::other).and_then(|()| watched.out.flush()),
    }
}

/// A writer that keeps its first error.
struct Watched<'a> {
    out: &'a mut dyn Write,
    failure: Option<io::Error>,
}

impl Watched<'_> {
    fn keep(&mut self, error: io::Error) -> io::Error {
        self.failure.get_or_insert(error).kind().into()
    }
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes).map(|()| bytes.len()).map_err(|error| self.keep(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| self.keep(error))
    }
}
