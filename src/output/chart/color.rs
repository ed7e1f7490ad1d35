//! Colours and marker shapes. The palettes are Okabe and Ito's and Paul Tol's, made for colour-blind eyes.

use std::f64::consts::TAU;

use plotters::style::RGBColor;

use super::scene::{Point, Scene, Shape};
use crate::report::chart::ColorRole;

const fn rgb(hex: u32) -> RGBColor {
    RGBColor((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub(super) const WHITE: RGBColor = rgb(0xffffff);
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

/// `from`, moved a `share` of the way towards `to`.
pub(super) fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let mix = |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

/// The colour a `share` of the way along a scale.
pub(super) fn shade(scale: [u32; 5], share: f64) -> RGBColor {
    let place = share.clamp(0.0, 1.0) * 4.0;
    let stop = (place as usize).min(3);
    blend(rgb(scale[stop]), rgb(scale[stop + 1]), place - stop as f64)
}

/// Whichever of black and white reads better on `ground`.
pub(super) fn legible_on(RGBColor(red, green, blue): RGBColor) -> RGBColor {
    let light = |part: u8| (f64::from(part) / 255.0).powf(2.2);
    if 0.2126 * light(red) + 0.7152 * light(green) + 0.0722 * light(blue) > 0.19 { rgb(0) } else { WHITE }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum MarkerShape {
    Circle,
    Square,
    Up,
    Diamond,
    Down,
    Star,
    Cross,
}

/// A colour and a shape, so that colour is never the only cue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Marker {
    pub(super) colour: RGBColor,
    outline: MarkerShape,
    pub(super) hollow: bool,
}

impl Marker {
    pub(super) fn of(color: ColorRole) -> Self {
        use MarkerShape::{Circle, Cross, Diamond, Down, Square, Star, Up};
        let nth = |palette: &[u32], at: usize| Self {
            colour: rgb(palette[at % palette.len()]),
            outline: [Circle, Square, Up, Diamond, Down, Star, Cross][at % 7],
            hollow: at / palette.len() % 2 == 1,
        };
        let solid = |colour, outline| Self { colour: rgb(colour), outline, hollow: false };
        match color {
            ColorRole::Character(at) => nth(&CHARACTERS, at),
            ColorRole::Player(at) => nth(&PLAYERS, at),
            ColorRole::Strategy(at) => nth(&STRATEGIES, at),
            ColorRole::Variant(at) => nth(&VARIANTS, at),
            ColorRole::Overall => solid(0x323f4b, Circle),
            ColorRole::Harder => solid(0xc4432b, Down),
            ColorRole::Easier => solid(0x2166ac, Up),
            ColorRole::Muted => solid(0x8b95a1, Circle),
        }
    }

    pub(super) fn draw(self, scene: &mut Scene, at: Point, radius: f64) {
        scene.shapes.push(self.shape(at, radius, self.colour));
        if self.hollow {
            scene.shapes.push(self.shape(at, radius * 0.55, WHITE));
        }
    }

    fn shape(self, (x, y): Point, radius: f64, colour: RGBColor) -> Shape {
        // Corners go round from `turn`, at each reach in turn; the reaches even out the shapes' areas.
        let (corners, turn, reaches): (usize, f64, &[f64]) = match self.outline {
            MarkerShape::Circle => return Shape::Disc { centre: (x, y), radius, colour },
            MarkerShape::Square => (4, 0.125, &[1.27]),
            MarkerShape::Up => (3, 0.0, &[1.4]),
            MarkerShape::Diamond => (4, 0.0, &[1.3]),
            MarkerShape::Down => (3, 0.5, &[1.4]),
            MarkerShape::Star => (10, 0.0, &[1.5, 0.7]),
            MarkerShape::Cross => (12, 1.0 / 12.0, &[1.3, 1.3, 0.62]),
        };
        let corner = |at: usize| {
            let (sin, cos) = ((turn + at as f64 / corners as f64) * TAU).sin_cos();
            let reach = radius * reaches[at % reaches.len()];
            (x + reach * sin, y - reach * cos)
        };
        Shape::Area { points: (0..corners).map(corner).collect(), colour, opacity: 1.0 }
    }
}
