//! A scene as a PNG of twice its size.

use std::io::{self, Write};

use ab_glyph::{Font as _, ScaleFont as _};
use plotters::prelude::{BitMapBackend, Color, DrawingBackend};

use super::font::SMALL;
use super::frame::LEFT;
use super::scene::{Align, GRAIN, Label, Point, Scene, Shape};

/// Plotters' edges are rough, so shapes are painted at double this size again and averaged down.
const ZOOM: f64 = GRAIN / 2.0;
const PIXEL_BYTES: usize = 3;
/// The rows of the PNG that are painted at once, which bounds the memory for a tall chart.
const STRIP: usize = 150;

pub(super) fn paint(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let mut scene = scene.clone();
    if scene.labels.iter().any(|label| label.text.chars().any(|letter| !label.font.has(letter))) {
        let note =
            "\u{fffd} stands for a character that this image's font lacks. The SVG version has them all.";
        scene.text(note, (LEFT, scene.height - 8.0), SMALL, Align::Start);
        scene.height += SMALL.leading();
    }
    let size = ((scene.width * ZOOM) as u32, (scene.height * ZOOM) as u32);
    let row_bytes = size.0 as usize * PIXEL_BYTES;
    let mut pixels = vec![0; row_bytes * size.1 as usize];
    let shapes: Vec<Shape> = scene.shapes.into_iter().flat_map(in_segments).collect();
    for (at, strip) in pixels.chunks_mut(row_bytes * STRIP).enumerate() {
        paint_strip(&shapes, (at * STRIP) as f64 / ZOOM, row_bytes, strip)?;
    }
    let mut backend = BitMapBackend::with_buffer(&mut pixels, size);
    scene.labels.iter().for_each(|label| write(&mut backend, label));
    drop(backend);

    let mut encoder = png::Encoder::new(out, size.0, size.1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    Ok(writer.finish()?)
}

/// Plotters' thick lines vary in width and break at sharp corners, so they are made of oblongs and discs.
fn in_segments(shape: Shape) -> Vec<Shape> {
    let Shape::Line { points, width, colour } = shape else { return vec![shape] };
    // Plotters fills a polygon's outline too, which adds a grain.
    let radius = (width - 1.0 / GRAIN) / 2.0;
    let oblong = |ends: &[Point]| {
        let (a, b) = (ends[0], ends[1]);
        let (sin, cos) = (b.1 - a.1).atan2(b.0 - a.0).sin_cos();
        let corners = [(a, radius), (b, radius), (b, -radius), (a, -radius)];
        let points = corners.map(|((x, y), aside)| (x - aside * sin, y + aside * cos)).into();
        Shape::Area { points, colour, opacity: 1.0 }
    };
    let joints = points.iter().map(|&centre| Shape::Disc { centre, radius, colour });
    joints.chain(points.windows(2).map(oblong)).collect()
}

/// Whether any of the shape may lie between two heights.
fn crosses(shape: &Shape, top: f64, bottom: f64) -> bool {
    /// More than any disc's radius or line's width.
    const REACH: f64 = 10.0;
    let points = match shape {
        Shape::Block { from, to, .. } => &[*from, *to][..],
        Shape::Disc { centre, .. } => &[*centre],
        Shape::Line { points, .. } | Shape::Area { points, .. } => points,
    };
    points.iter().any(|it| it.1 > top - REACH) && points.iter().any(|it| it.1 < bottom + REACH)
}

fn paint_strip(shapes: &[Shape], top: f64, row_bytes: usize, strip: &mut [u8]) -> io::Result<()> {
    let rows = strip.len() / row_bytes;
    let mut fine = vec![u8::MAX; strip.len() * 4];
    let mut backend =
        BitMapBackend::with_buffer(&mut fine, ((2 * row_bytes / PIXEL_BYTES) as u32, 2 * rows as u32));
    let mut shown = shapes.iter().filter(|shape| crosses(shape, top, top + rows as f64 / ZOOM));
    shown.try_for_each(|shape| shape.paint(&mut backend, top))?;
    drop(backend);
    for (row, pair) in strip.chunks_exact_mut(row_bytes).zip(fine.chunks_exact(4 * row_bytes)) {
        let (upper, lower) = pair.split_at(2 * row_bytes);
        let squares = upper.as_chunks::<6>().0.iter().zip(lower.as_chunks::<6>().0);
        for (pixel, (a, b)) in row.as_chunks_mut::<3>().0.iter_mut().zip(squares) {
            let mean = |c: usize| ((a[c] as u16 + a[c + 3] as u16 + b[c] as u16 + b[c + 3] as u16) / 4) as u8;
            *pixel = [mean(0), mean(1), mean(2)];
        }
    }
    Ok(())
}

/// Sets text glyph by glyph, since plotters drops each glyph's side bearing and so spaces them unevenly.
fn write(backend: &mut BitMapBackend, label: &Label) {
    let face = label.font.face();
    let em = (label.font.size * ZOOM) as f32;
    let face = face.as_scaled(em * face.height_unscaled() / face.units_per_em().unwrap_or(1.0));
    let mut glyphs: Vec<ab_glyph::Glyph> = Vec::new();
    let mut pen = 0.0;
    for letter in label.text.chars() {
        let mut glyph = face.scaled_glyph(if label.font.has(letter) { letter } else { '\u{fffd}' });
        pen += glyphs.last().map_or(0.0, |last| face.kern(last.id, glyph.id));
        glyph.position.x = pen;
        pen += face.h_advance(glyph.id);
        glyphs.push(glyph);
    }
    let back = (f64::from(pen) * label.align.share()).round() as i32;
    let (x, y) = ((label.at.0 * ZOOM).round() as i32, (label.at.1 * ZOOM).round() as i32);
    for outline in glyphs.into_iter().filter_map(|glyph| face.outline_glyph(glyph)) {
        let corner = outline.px_bounds().min;
        outline.draw(|column, row, cover| {
            let (along, down) = (corner.x as i32 + column as i32 - back, corner.y as i32 + row as i32);
            let at = if label.turned { (x + down, y - along) } else { (x + along, y + down) };
            // Setting a pixel in memory cannot fail.
            let _ = backend.draw_pixel(at, label.font.colour.mix(cover.min(1.0).into()).to_backend_color());
        });
    }
}
