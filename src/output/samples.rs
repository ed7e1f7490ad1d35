//! Made-up results, documents and charts for the tests of every format.

use crate::analysis::results::{Estimate, Results, Row, Run};
use crate::engine::metric::{ALL, SURVIVAL, Unit, WIN_RATE};
use crate::report::chart::{Chart, ColorRole, Curve, Heat, Lines, Plot, Ranges, Tornado};
use crate::report::document::{Block, Document, Finding, Mark, Section, Table};
use crate::report::figures::cell;
use crate::schema::value::Value;

/// A name that means something to a spreadsheet, a browser, a file system and a terminal.
pub(super) const AWKWARD: &str = "=1+1 <b>Zoë's</b> ../x \"&\" </script>\x1b[2J\0\u{202e}\u{ffff}";

pub(super) fn results() -> Results {
    let plain = Run {
        game: "ice-lich",
        strategy: "steady".into(),
        variant: "plain".into(),
        assumed: ["lich_health".to_owned()].into(),
        rows: vec![Row::new(WIN_RATE.of(ALL), Estimate::around(0.5, 0.25), Some(1000))],
        ..Run::default()
    };
    let varied = vec![
        ("floors".to_owned(), Value::Int(-4)),
        ("base".to_owned(), Value::Float(0.5)),
        ("steal".to_owned(), Value::Bool(true)),
        ("sets".to_owned(), Value::texts(["a"])),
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
    Results { command: "sweep", seed: 7, runs: vec![plain, changed] }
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

fn ranges(things: &str, rows: Vec<(String, Vec<(ColorRole, Estimate)>)>) -> Ranges {
    Ranges { things: things.into(), rows, legend: Vec::new(), reference: None, band: None }
}

pub(super) fn empty_chart() -> Chart {
    Chart {
        name: "win-rate".into(),
        title: "Win rate by character".into(),
        subtitle: "Ice Lich, steady play, 1,000,000 games".into(),
        caveat: "Most card numbers are stand-ins.".into(),
        measure: "win rate".into(),
        unit: Unit::Rate,
        plot: Plot::Ranges(ranges("character", Vec::new())),
    }
}

pub(super) fn win_rates() -> Chart {
    let row = |name: &str, at, rate| {
        (name.to_owned(), vec![(ColorRole::Character(at), Estimate::around(rate, 0.0009))])
    };
    let rows = vec![row("Mira", 0, 0.528), row("Eriulf", 1, 0.41)];
    Chart { plot: Plot::Ranges(ranges("character", rows)), ..empty_chart() }
}

/// A chart of each kind with `count` of everything, and `name` for every text.
pub(super) fn every_plot(
    count: usize,
    name: &str,
    unit: Unit,
    figure: impl Fn(f64) -> Estimate,
) -> [Chart; 4] {
    let places = || (0..count).map(|at| (at, at as f64, format!("{name} {at}")));
    let curve = |(at, x, label): (usize, f64, String)| Curve {
        label,
        color: ColorRole::Character(at),
        joined: at != 1,
        points: places().map(|(_, along, _)| (along, figure(x + along))).collect(),
    };
    let lines = Lines {
        x_label: name.into(),
        ticks: places().map(|(_, x, label)| (x, label)).collect(),
        curves: places().map(curve).collect(),
    };
    let pair = |x| vec![(ColorRole::Strategy(0), figure(x)), (ColorRole::Strategy(1), figure(x + 5.0))];
    let ranges = Ranges {
        legend: vec![(ColorRole::Strategy(0), name.into()), (ColorRole::Strategy(1), name.into())],
        reference: Some((figure(1.0).value, name.into())),
        band: Some((figure(0.0).low, figure(0.0).high, name.into())),
        ..ranges(name, places().map(|(_, x, label)| (label, pair(x))).collect())
    };
    let cells = |x| places().map(|(at, along, _)| (at != 1).then(|| figure(x + along))).collect();
    let heat = Heat {
        x_label: name.into(),
        y_label: name.into(),
        columns: places().map(|it| it.2).collect(),
        rows: places().map(|(_, x, label)| (label, cells(x))).collect(),
    };
    let swings = |x: f64| vec![(name.to_owned(), figure(-x)), ("8".to_owned(), figure(x))];
    let tornado =
        Tornado { centre: figure(0.0).value, rows: places().map(|it| (it.2, swings(it.1))).collect() };
    let plots = [
        ("lines", Plot::Lines(lines)),
        ("ranges", Plot::Ranges(ranges)),
        ("heat", Plot::Heat(heat)),
        ("tornado", Plot::Tornado(tornado)),
    ];
    plots.map(|(kind, plot)| Chart {
        name: format!("{kind} of {count}"),
        title: name.into(),
        subtitle: name.into(),
        caveat: name.into(),
        measure: name.into(),
        unit,
        plot,
    })
}
