//! Colours and marker shapes. The palettes are Okabe and Ito's and Paul Tol's, made for colour-blind eyes.

use std::f64::consts::TAU;

use plotters::prelude::{BLACK, Circle, Color, DrawingBackend, Polygon, RGBColor, WHITE};

use super::canvas::{Canvas, Point, place, units};
use crate::report::chart::ColorRole;

const fn rgb(hex: u32) -> RGBColor {
    RGBColor((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub(super) const DARK: RGBColor = rgb(0x1f2933);
pub(super) const SOFT: RGBColor = rgb(0x5a6673);
pub(super) const RULE: RGBColor = rgb(0xa9b2bc);
pub(super) const GRID: RGBColor = rgb(0xe3e7eb);
pub(super) const STRIPE: RGBColor = rgb(0xf7f8fa);
pub(super) const BAND: RGBColor = rgb(0xe6e9f0);

// No palette's length shares a factor with the number of outlines, so pairs take long to repeat.
const CHARACTERS: [u32; 8] = [0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00, 0x56b4e9, 0x882255, 0x999933];
const PLAYERS: [u32; 6] = [0x332288, 0x44aa99, 0xcc6677, 0x999933, 0xaa4499, 0x117733];
const STRATEGIES: [u32; 6] = [0x004488, 0xddaa33, 0xbb5566, 0x6699cc, 0x997700, 0x225555];
const VARIANTS: [u32; 6] = [0xee7733, 0x009988, 0xee3377, 0x0077bb, 0xcc3311, 0x33bbee];

/// From small to large.
pub(super) const SEQUENTIAL: [u32; 5] = [0xfbfbdf, 0xc0e6c0, 0x62bfc4, 0x2678b2, 0x1f3480];
/// From harder, through no change, to easier.
pub(super) const DIVERGING: [u32; 5] = [0xb2332b, 0xf0a582, 0xf7f7f7, 0x92c5de, 0x2166ac];

/// The colour a `share` of the way along a scale.
pub(super) fn shade(scale: [u32; 5], share: f64) -> RGBColor {
    let place = share.clamp(0.0, 1.0) * 4.0;
    let stop = (place as usize).min(3);
    let (from, to, rest) = (rgb(scale[stop]), rgb(scale[stop + 1]), place - stop as f64);
    let mix = |a: u8, b: u8| (f64::from(a) * (1.0 - rest) + f64::from(b) * rest).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

/// Whichever of black and white reads better on `ground`.
pub(super) fn legible_on(RGBColor(red, green, blue): RGBColor) -> RGBColor {
    let light = |part: u8| (f64::from(part) / 255.0).powf(2.2);
    if 0.2126 * light(red) + 0.7152 * light(green) + 0.0722 * light(blue) > 0.19 { BLACK } else { WHITE }
}

/// A marker's corners go round from `turn`, at each reach in turn. The reaches even out the shapes' areas.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Outline {
    corners: usize,
    turn: f64,
    reaches: &'static [f64],
}

const CIRCLE: Outline = Outline { corners: 0, turn: 0.0, reaches: &[] };
const SQUARE: Outline = Outline { corners: 4, turn: 0.125, reaches: &[1.27] };
const UP: Outline = Outline { corners: 3, turn: 0.0, reaches: &[1.4] };
const DIAMOND: Outline = Outline { corners: 4, turn: 0.0, reaches: &[1.3] };
const DOWN: Outline = Outline { turn: 0.5, ..UP };
const STAR: Outline = Outline { corners: 10, turn: 0.0, reaches: &[1.5, 0.7] };
const CROSS: Outline = Outline { corners: 12, turn: 1.0 / 12.0, reaches: &[1.3, 1.3, 0.62] };

/// A colour and a shape, so that colour is never the only cue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Marker {
    pub(super) colour: RGBColor,
    outline: Outline,
    pub(super) hollow: bool,
}

impl Marker {
    pub(super) fn of(color: ColorRole) -> Self {
        let nth = |palette: &[u32], at: usize| Self {
            colour: rgb(palette[at % palette.len()]),
            outline: [CIRCLE, SQUARE, UP, DIAMOND, DOWN, STAR, CROSS][at % 7],
            hollow: at / palette.len() % 2 == 1,
        };
        let solid = |colour, outline| Self { colour: rgb(colour), outline, hollow: false };
        match color {
            ColorRole::Character(at) => nth(&CHARACTERS, at),
            ColorRole::Player(at) => nth(&PLAYERS, at),
            ColorRole::Strategy(at) => nth(&STRATEGIES, at),
            ColorRole::Variant(at) => nth(&VARIANTS, at),
            ColorRole::Overall => solid(0x323f4b, CIRCLE),
            ColorRole::Harder => solid(0xc4432b, DOWN),
            ColorRole::Easier => solid(0x2166ac, UP),
            ColorRole::Muted => solid(0x8b95a1, CIRCLE),
        }
    }

    pub(super) fn draw(self, canvas: &Canvas<impl DrawingBackend>, (x, y): Point, radius: f64) {
        let Outline { corners, turn, reaches } = self.outline;
        let fill = |radius: f64, colour: RGBColor| {
            let corner = |at: usize| {
                let (sin, cos) = ((turn + at as f64 / corners as f64) * TAU).sin_cos();
                let reach = radius * reaches[at % reaches.len()];
                place((x + reach * sin, y - reach * cos))
            };
            match corners {
                0 => canvas.draw(Circle::new(place((x, y)), units(radius), colour.filled())),
                _ => canvas.draw(Polygon::new(Vec::from_iter((0..corners).map(corner)), colour)),
            }
        };
        fill(radius, self.colour);
        if self.hollow {
            fill(radius * 0.55, WHITE);
        }
    }
}
