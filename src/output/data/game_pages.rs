//! Each game's row as Parquet.
//!
//! Polars is built unoptimised, and would take minutes to encode ten million rows. So its writer lays out the
//! file, and is handed finished pages. A field's counts are few and small, so they go straight into a dictionary.

use std::io::{self, Write};

use polars_parquet::parquet::CowBuffer;
use polars_parquet::parquet::compression::CompressionOptions;
use polars_parquet::parquet::encoding::{Encoding, uleb128};
use polars_parquet::parquet::error::{ParquetError, ParquetResult};
use polars_parquet::parquet::metadata::{Descriptor, SchemaDescriptor};
use polars_parquet::parquet::page::{DataPage, DataPageHeader, DataPageHeaderV1, DictPage, Page};
use polars_parquet::parquet::schema::Repetition;
use polars_parquet::parquet::schema::types::{
    ParquetType, PhysicalType, PrimitiveConvertedType, PrimitiveLogicalType,
};
use polars_parquet::parquet::write::{
    Compressor, DynIter, DynStreamingIterator, FileWriter, Version, WriteOptions,
};

use super::each_game::{GAME, GameWriter};
use crate::engine::game_table::{Form, GameRows, GameTable};
use crate::schema::value::Value;

pub(super) struct GamePages<'a>(FileWriter<&'a mut dyn Write>);

impl<'a> GamePages<'a> {
    pub(super) fn new(table: &GameTable, out: &'a mut dyn Write) -> io::Result<Self> {
        let mut columns = vec![column_type(GAME, PhysicalType::Int64, Repetition::Required)];
        for field in &table.fields {
            let physical = match field.form {
                Form::Flag => PhysicalType::Boolean,
                Form::Whole { .. } => PhysicalType::Int64,
                Form::Fraction { .. } => PhysicalType::Double,
                Form::Name(_) => PhysicalType::ByteArray,
            };
            columns.push(column_type(&field.name, physical, Repetition::Optional));
        }
        let columns = columns.into_iter().collect::<ParquetResult<_>>().map_err(io::Error::other)?;
        let options = WriteOptions { write_statistics: false, version: Version::V1 };
        let program = format!("towerlab version {}", env!("CARGO_PKG_VERSION"));
        Ok(Self(FileWriter::new(out, SchemaDescriptor::new("root".into(), columns), options, Some(program))))
    }
}

fn column_type(name: &str, physical: PhysicalType, repetition: Repetition) -> ParquetResult<ParquetType> {
    let is_text = physical == PhysicalType::ByteArray;
    let converted = is_text.then_some(PrimitiveConvertedType::Utf8);
    let logical = is_text.then_some(PrimitiveLogicalType::String);
    ParquetType::try_from_primitive(name.into(), physical, repetition, converted, logical, None)
}

impl GameWriter for GamePages<'_> {
    /// Each batch is a row group.
    fn write(&mut self, rows: &GameRows) -> io::Result<()> {
        let described = self.0.schema().columns();
        let mut numbers = Vec::with_capacity(rows.len() * size_of::<u64>());
        for game in rows.game_numbers() {
            numbers.extend(game.to_le_bytes());
        }
        let mut columns =
            vec![vec![data_page(numbers, Encoding::Plain, rows.len(), &described[0].descriptor)]];
        for (at, field) in rows.table.fields.iter().enumerate() {
            columns.push(pages(&field.form, &rows.columns[at], &described[at + 1].descriptor));
        }
        let compressed = columns.into_iter().map(|pages| {
            let compressor =
                Compressor::new(pages.into_iter().map(Ok), CompressionOptions::Snappy, Vec::new());
            Ok::<_, ParquetError>(DynStreamingIterator::new(compressor))
        });
        self.0.write(rows.len() as u64, DynIter::new(compressed)).map_err(io::Error::other)
    }

    fn finish(&mut self) -> io::Result<()> {
        self.0.end(None).map(drop).map_err(io::Error::other)
    }
}

/// One field's part of a row group.
fn pages(form: &Form, counts: &[Option<u16>], column: &Descriptor) -> Vec<Page> {
    // A page begins with a bit for each row, which says whether it has a value.
    let mut present = Vec::new();
    push_run(&mut present, 1, counts.len(), counts.iter().map(|count| count.is_some().into()));
    let mut bytes = (present.len() as u32).to_le_bytes().to_vec();
    bytes.extend(present);
    let values = || counts.iter().flatten().copied();
    if let Form::Flag = form {
        push_bits(&mut bytes, 1, values());
        return vec![data_page(bytes, Encoding::Plain, counts.len(), column)];
    }

    let (mut dictionary, mut entries, mut filled) = (Vec::new(), 0usize, 0);
    let mut places: Vec<Option<u16>> = vec![None; 1 << u16::BITS];
    for count in values() {
        filled += 1;
        if places[usize::from(count)].is_none() {
            places[usize::from(count)] = Some(entries as u16);
            entries += 1;
            push_plain(&mut dictionary, &form.value(count));
        }
    }
    let width = entries.next_power_of_two().ilog2().max(1);
    bytes.push(width as u8);
    push_run(&mut bytes, width, filled, values().filter_map(|count| places[usize::from(count)]));
    vec![
        Page::Dict(DictPage::new(CowBuffer::Owned(dictionary), entries, false)),
        data_page(bytes, Encoding::RleDictionary, counts.len(), column),
    ]
}

fn data_page(bytes: Vec<u8>, encoding: Encoding, rows: usize, column: &Descriptor) -> Page {
    let header = DataPageHeader::V1(DataPageHeaderV1 {
        num_values: rows as i32,
        encoding: encoding.into(),
        definition_level_encoding: Encoding::Rle.into(),
        repetition_level_encoding: Encoding::Rle.into(),
        statistics: None,
    });
    Page::Data(DataPage::new(header, CowBuffer::Owned(bytes), column.clone(), rows))
}

fn push_plain(bytes: &mut Vec<u8>, value: &Value) {
    match value {
        Value::Int(whole) => bytes.extend(whole.to_le_bytes()),
        Value::Float(number) => bytes.extend(number.to_le_bytes()),
        other => {
            let text = other.to_string();
            bytes.extend((text.len() as u32).to_le_bytes());
            bytes.extend(text.bytes());
        }
    }
}

/// What Parquet calls a bit-packed run: a header, then `count` numbers in whole groups of eight.
fn push_run(bytes: &mut Vec<u8>, width: u32, count: usize, numbers: impl Iterator<Item = u16>) {
    let (groups, mut header) = (count.div_ceil(8), [0; 10]);
    let length = uleb128::encode((groups as u64) << 1 | 1, &mut header);
    bytes.extend(&header[..length]);
    let end = bytes.len() + groups * width as usize;
    push_bits(bytes, width, numbers);
    bytes.resize(end, 0);
}

/// Each number in `width` bits, the lowest first.
fn push_bits(bytes: &mut Vec<u8>, width: u32, numbers: impl Iterator<Item = u16>) {
    let (mut waiting, mut bits) = (0u64, 0);
    for number in numbers {
        waiting |= u64::from(number) << bits;
        bits += width;
        if bits >= u32::BITS {
            bytes.extend((waiting as u32).to_le_bytes());
            waiting >>= u32::BITS;
            bits -= u32::BITS;
        }
    }
    bytes.extend(&waiting.to_le_bytes()[..bits.div_ceil(u8::BITS) as usize]);
}
