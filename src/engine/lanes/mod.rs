//! Values for a whole block of games at once, with one *lane* for each game.
//!
//! A function that computes with vectors must be `#[simd]`, or else `#[inline(always)]` and called from
//! one that is. Any other is compiled for the oldest processors, and is right but slow. Each `#[simd]`
//! function is compiled once for each vector level, so work on single lanes belongs in plain functions.
//!
//! Each step of a game takes `who`, a mask of the games in which it happens. What few games need is done lane by
//! lane, and so is asking any strategy but a fixed one. A rule that both one game and a block need is written once,
//! on the `Number` trait. Byte arithmetic saturates, so abilities with gear, and own rules, use 16 bits.
//!
//! The widest vector level is chosen at the start, and all give the same results.

mod level;
mod number;
mod random;
mod shuffle;
mod table;
mod vector;
mod wide;

pub(crate) use fearless_simd::{ExtractToken, Level, Select, Simd, SimdBase, SimdMask, dispatch};
pub(crate) use fearless_simd_macros::simd;

#[cfg(test)]
pub(crate) use self::level::available_levels;
pub(crate) use self::level::chosen_level;
pub(crate) use self::number::Number;
pub(crate) use self::random::BlockRandom;
pub(crate) use self::shuffle::Shuffle;
pub(crate) use self::table::{ByteTable, TableIndex};
pub(crate) use self::vector::{Bytes, LaneSet, Lanes, Mask, MaskExt};
pub(crate) use self::wide::{Wide, WideMask};
