//! A list of bytes, read at a different place in each lane.

use fearless_simd::i8x16;
use fearless_simd::prelude::{ExtractToken, Select, Simd, SimdBase, SimdInt};

use super::vector::{Bytes, Lanes};

/// The entries that one byte shuffle can choose from.
const PAGE: usize = 16;

/// The most entries whose places fit a signed byte.
const MAX_PAGED: usize = i8::MAX as usize + 1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ByteTable {
    /// Every entry is this.
    Uniform(i8),
    /// Read with one shuffle for each page.
    Paged(Vec<[i8; PAGE]>),
    /// Read one lane at a time.
    Long(Vec<i8>),
}

/// A place for each lane, ready for reading any number of tables.
#[derive(Clone, Copy)]
pub(crate) struct TableIndex<'a, S: Simd> {
    places: &'a Lanes<u16>,
    low_bytes: Bytes<S>,
}

impl<'a, S: Simd> TableIndex<'a, S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, places: &'a Lanes<u16>) -> Self {
        Self { places, low_bytes: places.load_truncated(simd) }
    }
}

impl ByteTable {
    pub(crate) fn new(mut entries: Vec<i8>) -> Self {
        let first = entries.first().copied().unwrap_or(0);
        if entries.iter().all(|&entry| entry == first) {
            return Self::Uniform(first);
        }
        if entries.len() > MAX_PAGED {
            return Self::Long(entries);
        }
        entries.resize(entries.len().next_multiple_of(PAGE), 0);
        Self::Paged(entries.as_chunks().0.to_vec())
    }

    /// Writes each lane's entry to `found`.
    #[inline(always)]
    pub(crate) fn read<S: Simd>(&self, index: TableIndex<S>, found: &mut Lanes<i8>) {
        let simd = index.low_bytes.token();
        match self {
            Self::Uniform(entry) => *found = Lanes::of(Bytes::splat(simd, *entry)),
            Self::Paged(pages) => {
                let on_page = (index.low_bytes & (PAGE as i8 - 1)).cast_unsigned();
                let mut entries = read_page(simd, &pages[0], on_page);
                let mut past_page = index.low_bytes;
                for page in &pages[1..] {
                    past_page -= PAGE as i8;
                    entries = past_page.simd_lt(0).select(entries, read_page(simd, page, on_page));
                }
                *found = Lanes::of(entries);
            }
            Self::Long(entries) => read_each(entries, index.places, found),
        }
    }
}

#[inline(always)]
fn read_page<S: Simd>(simd: S, page: &[i8; PAGE], places: fearless_simd::u8x64<S>) -> Bytes<S> {
    Bytes::block_splat(i8x16::load_array_ref(simd, page)).swizzle_dyn_within_blocks(places)
}

#[inline(never)]
fn read_each(entries: &[i8], places: &Lanes<u16>, found: &mut Lanes<i8>) {
    for (entry, &place) in found.iter_mut().zip(places.iter()) {
        *entry = entries[usize::from(place)];
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::super::level::available_levels;
    use super::*;

    #[test]
    fn tables_of_every_form_give_each_lane_its_entry() {
        for size in [1, 2, PAGE, PAGE + 1, MAX_PAGED, MAX_PAGED + 1, 2000] {
            let entries: Vec<i8> = (0..size).map(|place| (place * 37 % 251) as i8).collect();
            let table = ByteTable::new(entries.clone());
            for start in 0..size {
                let places = Lanes(std::array::from_fn(|lane| ((start + 3 * lane) % size) as u16));
                for named in available_levels() {
                    let mut found = Lanes::all(0);
                    dispatch!(named.level, simd => table.read(TableIndex::new(simd, &places), &mut found));
                    assert_eq!(found.0, places.map(|place| entries[usize::from(place)]), "{}", named.name);
                }
            }
        }
    }
}
