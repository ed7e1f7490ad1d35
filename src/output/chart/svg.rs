//! A scene as SVG.

use std::io;

use plotters::prelude::{DrawingBackend, FontDesc, FontFamily, FontStyle, FontTransform, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::color::WHITE;
use super::scene::{Align, GRAIN, Label, Scene, Shape, WIDTH, grains};
use crate::output::text::one_line;

/// The others are narrower than DejaVu Sans, so text that was measured in it still fits.
const FAMILIES: &str = "'DejaVu Sans',Helvetica,Arial,sans-serif";
/// Plotters divides every font's size by this.
const PLOTTERS_EM: f64 = 1.24;

/// What plotters writes that is not needed, and what replaces it. Users' text cannot
/// match any, since its quotes and angle brackets are escaped.
const TRIMS: [(&str, &str); 9] = [
    (" opacity=\"1\"", ""),
    (" stroke=\"none\" stroke-width=\"1\"", ""),
    (" stroke=\"none\"", ""),
    (".00000000000001\"", "\""),
    (" dy=\"0.5ex\"", ""),
    (" text-anchor=\"start\"", ""),
    (" font-family=\"sans-serif\"", ""),
    ("\">\n", "\">"),
    ("\n</text>", "</text>"),
];

pub(super) fn paint(scene: &Scene, title: &str) -> io::Result<String> {
    let (across, down) = (grains(WIDTH), grains(scene.height));
    let mut drawn = String::new();
    let mut backend = SVGBackend::with_string(&mut drawn, (across as u32, down as u32));
    let ground = Shape::Block { from: (0.0, 0.0), to: (WIDTH, scene.height), colour: WHITE };
    [&ground].into_iter().chain(&scene.shapes).try_for_each(|shape| shape.paint(&mut backend, 0.0))?;
    scene.labels.iter().try_for_each(|label| write(&mut backend, label))?;
    drop(backend);

    // Plotters' own opening tag would show the picture at the size of its coordinates.
    let body = drawn.split_once('\n').map_or("", |(_, body)| body);
    let body = TRIMS.iter().fold(body.to_owned(), |body, (long, short)| body.replace(long, short));
    let (height, title) = (scene.height, maud::html! { title { (one_line(title)) } }.into_string());
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {across} {down}\" font-family=\"{FAMILIES}\" text-rendering=\"geometricPrecision\" \
         stroke-linejoin=\"round\">\n{title}\n{body}"
    ))
}

fn write(backend: &mut SVGBackend, label: &Label) -> io::Result<()> {
    let weight = if label.font.bold { FontStyle::Bold } else { FontStyle::Normal };
    let turn = if label.turned { FontTransform::Rotate270 } else { FontTransform::None };
    let side = match label.align {
        Align::Start => HPos::Left,
        Align::Middle => HPos::Center,
        Align::End => HPos::Right,
    };
    let font = FontDesc::new(FontFamily::SansSerif, label.font.size * GRAIN * PLOTTERS_EM, weight);
    let style = font.transform(turn).color(&label.font.colour).pos(Pos::new(side, VPos::Center));
    backend.draw_text(&label.text, &style, (grains(label.at.0), grains(label.at.1))).map_err(io::Error::other)
}
