//! Made-up results, documents and charts for the tests of every format.

use crate::analysis::results::{Results, Row, Run};
use crate::engine::metric::{ALL, SURVIVAL, Unit, WIN_RATE};
use crate::report::chart::{
    Band, Chart, ColorKey, ColorRole, Curve, CurvePoint, CurveStyle, Dot, Heat, HeatRow, Lines, Panel,
    Panels, Plot, Quantity, RangeRow, Ranges, Tick,
};
use crate::report::document::{Block, Document, Finding, Mark, Section, Table};
use crate::report::figures::cell;
use crate::schema::change::Change;
use crate::schema::value::Value;
use crate::stats::estimate::Estimate;
use crate::testing::variant;

/// A name that means something to a spreadsheet, a browser, a file system and a terminal.
pub(super) const AWKWARD: &str = "=1+1 <b>Zoë's</b> ../x \"&\" </script>\x1b[2J\0\u{202e}\u{ffff}";

pub(super) fn results() -> Results {
    let plain = Run {
        variant: "plain".into(),
        assumed: ["lich_health".to_owned()].into(),
        rows: vec![Row::new(WIN_RATE.of(ALL), Estimate::around(0.5, 0.25), Some(1000))],
        ..Run::new(&variant("ice-lich", ""))
    };
    let varied = vec![
        Change::new("floors", Value::Int(-4)),
        Change::new("base", Value::Float(0.5)),
        Change::new("steal", Value::Bool(true)),
        Change::new("sets", Value::texts(["a"])),
    ];
    let exact = Row::new(WIN_RATE.of(ALL), Estimate::exact(0.25), None);
    let changed = Run {
        variant: "=1+1".into(),
        baseline: Some("plain".into()),
        settings: varied.clone(),
        varied,
        rows: vec![
            Row { diff: Some(Estimate::around(-0.25, 0.25)), ..exact },
            Row::new(SURVIVAL.of("@mira").detail("-a,b").step(3), Estimate::exact(f64::NAN), Some(10)),
        ],
        ..plain.clone()
    };
    Results { command: "sweep", seed: 7, runs: vec![plain, changed], receipt: Vec::new() }
}

pub(super) fn document() -> Document {
    let mark = Mark { robust: true, evidence: "holds in 38 of 40 plausible decks".into() };
    let row = |name: &str, rate| vec![name.into(), cell(Some(Estimate::around(rate, 0.001)), Unit::Rate)];
    let blocks = vec![
        Block::Answer("Harder: 31 wins in 100, down from 38.".into()),
        Block::Heading(AWKWARD.into()),
        Block::Findings(vec![Finding {
            text: format!("{AWKWARD} is best off. ").repeat(3),
            mark: Some(mark),
        }]),
        Block::Table(Table::new([AWKWARD, "Win rate"], [row("Mira", 0.528), row(AWKWARD, 0.07)])),
        Block::Chart(win_rates()),
        Block::Note(format!("Try `{AWKWARD}`.")),
    ];
    let section = Section { title: AWKWARD.into(), command: AWKWARD.into(), blocks: blocks.clone() };
    Document { title: AWKWARD.into(), command: AWKWARD.into(), summary: blocks, sections: vec![section] }
}

pub(super) fn empty_chart() -> Chart {
    Chart {
        name: "win-rate".into(),
        finding: None,
        compact: false,
        title: "Win rate by character".into(),
        subtitle: "Ice Lich, steady play, 1,000,000 games".into(),
        caveat: "Most card numbers are stand-ins.".into(),
        quantity: Quantity::of(&WIN_RATE),
        plot: Plot::Ranges(Ranges::new("character", Vec::new())),
    }
}

pub(super) fn win_rates() -> Chart {
    let row = |name: &str, at, rate| {
        RangeRow::single(name, ColorRole::Character(at), Estimate::around(rate, 0.0009))
    };
    let rows = vec![row("Mira", 0, 0.528), row("Eriulf", 1, 0.41)];
    Chart { plot: Plot::Ranges(Ranges::new("character", rows)), ..empty_chart() }
}

/// A chart of each kind with `count` of everything, and `name` for every text.
pub(super) fn every_plot(
    count: usize,
    name: &str,
    unit: Unit,
    figure: impl Fn(f64) -> Estimate,
) -> [Chart; 5] {
    let labels: Vec<String> = (0..count).map(|at| format!("{name} {at}")).collect();
    let mut lines = Lines::new(name, Vec::new());
    let mut ranges = Ranges {
        legend: vec![
            ColorKey::new(ColorRole::Strategy(0), name),
            ColorKey::new(ColorRole::Strategy(1), name),
        ],
        reference: Some(Tick { at: figure(1.0).value, label: name.into() }),
        band: Some(Band { low: figure(0.0).low, high: figure(0.0).high, label: name.into() }),
        ..Ranges::new(name, Vec::new())
    };
    let mut heat =
        Heat { x_label: name.into(), y_label: name.into(), columns: labels.clone(), rows: Vec::new() };
    let mut tornado = Ranges {
        things: "what is changed".into(),
        reference: Some(Tick { at: figure(0.0).value, label: name.into() }),
        band: None,
        ..ranges.clone()
    };
    for (at, label) in labels.into_iter().enumerate() {
        let x = at as f64;
        let points =
            (0..count).map(|along| CurvePoint { x: along as f64, estimate: figure(x + along as f64) });
        lines.ticks.push(Tick { at: x, label: label.clone() });
        lines.curves.push(Curve {
            label: label.clone(),
            color: ColorRole::Character(at),
            style: if at == 1 { CurveStyle::Points } else { CurveStyle::Line },
            points: points.collect(),
        });
        let dot = |strategy, x| Dot::new(ColorRole::Strategy(strategy), figure(x));
        ranges.rows.push(RangeRow { label: label.clone(), dots: vec![dot(0, x), dot(1, x + 5.0)] });
        heat.rows.push(HeatRow::new(
            &label,
            (0..count).map(|along| (along != 1).then(|| figure(x + along as f64))),
        ));
        let end = |tried: &str, x| Dot { tried: tried.to_owned(), ..dot(0, x) };
        tornado.rows.push(RangeRow { label, dots: vec![end(name, -x), end("8", x)] });
    }
    let panel = |curve: &Curve| Panel {
        title: curve.label.clone(),
        summary: name.into(),
        curves: vec![lines.curves[0].clone(), curve.clone()],
    };
    let panels = Panels {
        x_label: name.into(),
        ticks: lines.ticks.clone(),
        panels: lines.curves.iter().map(panel).collect(),
    };
    let plots = [
        ("lines", Plot::Lines(lines)),
        ("panels", Plot::Panels(panels)),
        ("ranges", Plot::Ranges(ranges)),
        ("heat", Plot::Heat(heat)),
        ("tornado", Plot::Tornado(tornado)),
    ];
    plots.map(|(kind, plot)| Chart {
        name: format!("{kind} of {count}"),
        finding: None,
        compact: false,
        title: name.into(),
        subtitle: name.into(),
        caveat: name.into(),
        quantity: Quantity::new(name, unit),
        plot,
    })
}
