//! A scene as SVG.

use std::io;

use plotters::prelude::{DrawingBackend, FontDesc, FontFamily, FontStyle, FontTransform, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::color::WHITE;
use super::scene::{Align, GRAIN, Label, Scene, Shape, grains};
use crate::output::text::one_line;

/// The others are narrower than DejaVu Sans, so text that was measured in it still fits.
const FAMILIES: &str = "DejaVu Sans,Helvetica,Arial,sans-serif";
/// Plotters divides every font's size by this.
const PLOTTERS_EM: f64 = 1.24;

/// Plotters centres a text by lowering it half an `x`, which is this many ems.
const HALF_AN_X: f64 = 0.27;

pub(super) fn paint(scene: &Scene, title: &str) -> io::Result<String> {
    let (across, down) = (grains(scene.width), grains(scene.height));
    let mut drawn = String::new();
    let mut backend = SVGBackend::with_string(&mut drawn, (across as u32, down as u32));
    let ground = Shape::Block { from: (0.0, 0.0), to: (scene.width, scene.height), colour: WHITE };
    [&ground].into_iter().chain(&scene.shapes).try_for_each(|shape| shape.paint(&mut backend, 0.0))?;
    scene.labels.iter().try_for_each(|label| write(&mut backend, label))?;
    drop(backend);

    // An outer element scales plotters' picture down from grains to pixels.
    let picture = maud::html! {
     svg xmlns="http://www.w3.org/2000/svg" width=(scene.width) height=(scene.height) viewBox={ "0 0 " (across) " " (down) }
               text-rendering="geometricPrecision" stroke-linejoin="round" {
               title { (one_line(title)) }
               (maud::PreEscaped(drawn))
           }
    };
    Ok(picture.into_string() + "\n")
}

fn write(backend: &mut SVGBackend, label: &Label) -> io::Result<()> {
    let weight = if label.font.bold { FontStyle::Bold } else { FontStyle::Normal };
    let turn = if label.turned { FontTransform::Rotate270 } else { FontTransform::None };
    let side = match label.align {
        Align::Start => HPos::Left,
        Align::Middle => HPos::Center,
        Align::End => HPos::Right,
    };
    let font = FontDesc::new(FontFamily::Name(FAMILIES), label.font.size * GRAIN * PLOTTERS_EM, weight);
    let style = font.transform(turn).color(&label.font.colour).pos(Pos::new(side, VPos::Center));
    let ((x, y), lift) = (label.at, HALF_AN_X * label.font.size);
    let (x, y) = if label.turned { (x - lift, y) } else { (x, y - lift) };
    backend.draw_text(&label.text, &style, (grains(x), grains(y))).map_err(io::Error::other)
}
