use std::io::Cursor;

use super::canvas::SCALE;
use super::color::Marker;
use super::font::{Font, LABEL};
use super::*;
use crate::engine::metric::Unit;
use crate::output::samples::{self, AWKWARD};
use crate::report::chart::ColorRole;
use crate::stats::estimate::Estimate;

/// The left, top, right and bottom of a `text` element, in pixels.
fn bounds(text: roxmltree::Node) -> [f64; 4] {
    let number = |name| text.attribute(name).unwrap().parse::<f64>().unwrap() / SCALE;
    let font = Font { size: number("font-size"), bold: text.has_attribute("font-weight"), ..LABEL };
    let (x, y, length) = (number("x"), number("y"), font.width(text.text().unwrap().trim()));
    let before = match text.attribute("text-anchor").unwrap() {
        "start" => 0.0,
        "middle" => length / 2.0,
        _ => length,
    };
    let to_baseline = match text.attribute("dy").unwrap() {
        "0.76em" => 0.76,
        "0.5ex" => 0.27,
        _ => -0.27,
    };
    let (above, below) = ((0.9 - to_baseline) * font.size, (0.22 + to_baseline) * font.size);
    if text.has_attribute("transform") {
        [x - above, y + before - length, x + below, y + before]
    } else {
        [x - before, y - above, x - before + length, y + below]
    }
}

fn assert_tidy(chart: &Chart) {
    let picture = Picture::of(chart);
    let svg = picture.svg();
    let tree = roxmltree::Document::parse(&svg).unwrap();
    let texts = tree.descendants().filter(|node| node.has_tag_name("text"));
    let boxes: Vec<_> = texts.map(|node| (node.text(), bounds(node))).collect();
    for (at, (text, a)) in boxes.iter().enumerate() {
        let inside = a[0] >= 0.0 && a[1] >= 0.0 && a[2] <= frame::width(chart) && a[3] <= picture.height;
        assert!(inside, "{}: {text:?} leaves the image", chart.name);
        for (other, b) in &boxes[..at] {
            let apart = a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
            assert!(apart, "{}: {text:?} overlaps {other:?}", chart.name);
        }
    }
}

fn words(chart: &Chart) -> String {
    let svg = Picture::of(chart).svg();
    let tree = roxmltree::Document::parse(&svg).unwrap();
    let texts = tree
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .map(str::trim);
    texts.collect::<Vec<_>>().join(" ")
}

#[test]
fn no_text_overlaps_or_is_clipped_at_any_size() {
    let long = format!("{AWKWARD} {} {}", "W".repeat(60), "氷の塔 and more ".repeat(8));
    for (count, name) in
        [(0, "a"), (1, ""), (2, &*long), (7, "Paladin"), (7, &long), (20, &long), (170, "Mira")]
    {
        samples::every_plot(count, name, Unit::Rate, |at| Estimate::around(0.3 + 0.003 * at, 0.01))
            .iter()
            .for_each(assert_tidy);
    }
}

#[test]
fn degenerate_figures_are_drawn_tidily() {
    for unit in [Unit::Rate, Unit::Points, Unit::Number] {
        for value in [0.0, 1.0, -3.0, 1e-12, 1e12, f64::MAX, f64::NAN, f64::INFINITY] {
            samples::every_plot(2, "a", unit, |_| Estimate::exact(value)).iter().for_each(assert_tidy);
        }
    }
}

#[test]
fn degenerate_figures_can_be_painted_as_a_png() {
    for value in [0.0, f64::MAX] {
        for chart in samples::every_plot(3, "", Unit::Number, |_| Estimate::exact(value)) {
            let mut bytes = Vec::new();
            Picture::of(&chart).png(&mut bytes).unwrap();
            assert!(bytes.starts_with(b"\x89PNG"), "{}", chart.name);
        }
    }
}

#[test]
fn a_chart_shows_its_figures_units_and_caveat() {
    let text = words(&samples::win_rates());
    for expected in ["Win rate by character", "Win rate (%)", "Mira 52.8% ±0.1", "95% intervals", "stand-ins"]
    {
        assert!(text.contains(expected), "{expected:?} is not in {text:?}");
    }
}

#[test]
fn what_is_left_out_is_owned_up_to() {
    for chart in samples::every_plot(170, "a", Unit::Rate, |_| Estimate::exact(0.5)) {
        assert!(words(&chart).contains(" of 170 "), "{}", chart.name);
    }
}

#[test]
fn a_line_that_lies_behind_another_is_named() {
    let [lines, panels, ..] = samples::every_plot(3, "a", Unit::Rate, |_| Estimate::exact(0.5));
    assert!(
        words(&lines).contains("“a 0” is mostly drawn over by “a 2”")
            && words(&panels).contains("another is drawn over it")
    );
    let [apart, ..] = samples::every_plot(3, "a", Unit::Rate, |at| Estimate::exact(at / 10.0));
    assert!(!words(&apart).contains("drawn over"));
}

#[test]
fn win_rates_start_from_zero() {
    for chart in &samples::every_plot(2, "a", Unit::Rate, |at| Estimate::exact(0.9 + at / 1000.0))[..3] {
        assert!(words(chart).contains(" 0% "), "{}", chart.name);
    }
}

#[test]
fn long_names_keep_the_ends_that_tell_them_apart() {
    let lines = LABEL.wrap(&format!("{} number 17", "long ".repeat(40)), 200.0, 2);
    assert!(lines.len() == 2 && lines[1].contains('…') && lines[1].ends_with("number 17"), "{lines:?}");
}

#[test]
fn every_character_has_a_marker_of_its_own() {
    let markers: Vec<_> = (0..64).map(|at| Marker::of(ColorRole::Character(at))).collect();
    assert!(markers.iter().enumerate().all(|(at, marker)| !markers[..at].contains(marker)));
}

#[test]
fn the_png_is_three_times_the_size_and_notes_missing_characters() {
    let height = |title: &str| {
        let mut bytes = Vec::new();
        Picture::of(&Chart { title: title.into(), ..samples::win_rates() }).png(&mut bytes).unwrap();
        let mut reader = ::png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        assert_eq!(frame.width, 2400);
        assert!(pixels.chunks(3).any(|pixel| pixel == [0x00, 0x72, 0xb2]), "the first character's blue");
        frame.height
    };
    assert!(height("氷") > height("Zoë"));
}
