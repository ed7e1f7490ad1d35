//! What a chart shows, apart from how it is drawn.

use crate::engine::metric::{Metric, Unit};
use crate::stats::estimate::Estimate;

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    /// The stem of its files, the same from run to run. It is made safe and unique when written.
    pub(crate) name: String,
    /// What it shows, which heads the picture.
    pub(crate) finding: Option<String>,
    /// What it is of.
    pub(crate) title: String,
    /// The rules, the strategy and the number of games.
    pub(crate) subtitle: String,
    /// What is assumed. It is drawn inside the image, since charts travel alone.
    pub(crate) caveat: String,
    pub(crate) quantity: Quantity,
    pub(crate) plot: Plot,
    /// Whether it is drawn small, for a page that must hold much else.
    pub(crate) compact: bool,
}

impl Chart {
    pub(crate) fn heading(&self) -> &str {
        self.finding.as_ref().unwrap_or(&self.title)
    }

    pub(crate) fn subheading(&self) -> String {
        if self.finding.is_some() {
            format!("{}. {}", self.title, self.subtitle)
        } else {
            self.subtitle.clone()
        }
    }

    pub(crate) fn showing(self, finding: Option<String>) -> Self {
        Self { finding, ..self }
    }

    pub(crate) fn subtitled(self, subtitle: String) -> Self {
        Self { subtitle, ..self }
    }
}

/// What a chart's figures measure.
#[derive(Clone, Debug)]
pub(crate) struct Quantity {
    /// Of their axis or colour scale, with no unit.
    pub(crate) label: String,
    pub(crate) unit: Unit,
}

impl Quantity {
    pub(crate) fn new(label: &str, unit: Unit) -> Self {
        Self { label: label.to_owned(), unit }
    }

    pub(crate) fn of(metric: &Metric) -> Self {
        Self::new(metric.label, metric.unit)
    }

    /// A difference, which is in points for a rate.
    pub(crate) fn change_in(metric: &Metric) -> Self {
        let unit = if metric.unit == Unit::Number { Unit::Number } else { Unit::Points };
        Self::new(&format!("change in {}", metric.label), unit)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Plot {
    Lines(Lines),
    Panels(Panels),
    Ranges(Ranges),
    /// As `Ranges`, but each line spans plausible values and is no interval for luck.
    Spans(Ranges),
    /// As `Ranges`, but each line spans what a model expects of a few real games.
    Expected(Ranges),
    /// As `Ranges`, for how far a figure moves from the reference as each input is changed, widest first.
    Tornado(Ranges),
    Heat(Heat),
}

/// What a colour stands for, so that it means the same in every chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColorRole {
    /// A character, by its place in its game's list.
    Character(usize),
    Player(usize),
    /// A strategy, by its place among the shipped ones: `steady` is 0 and `expert` 1.
    Strategy(usize),
    /// A house rule, by its place in a comparison.
    Variant(usize),
    /// All characters together, a baseline, or a figure that has no colour of its own.
    Overall,
    Harder,
    Easier,
    /// A difference too small or too unsure to call.
    Muted,
}

/// A labelled place along an axis.
#[derive(Clone, Debug)]
pub(crate) struct Tick {
    pub(crate) at: f64,
    pub(crate) label: String,
}

/// Curves with interval bands.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    pub(crate) x_label: String,
    /// As many are drawn as fit.
    pub(crate) ticks: Vec<Tick>,
    pub(crate) curves: Vec<Curve>,
}

impl Lines {
    pub(crate) fn new(x_label: &str, curves: Vec<Curve>) -> Self {
        Self { x_label: x_label.to_owned(), ticks: numbered_ticks(curves.iter()), curves }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub(crate) label: String,
    pub(crate) color: ColorRole,
    pub(crate) style: CurveStyle,
    pub(crate) points: Vec<CurvePoint>,
}

impl Curve {
    pub(crate) fn line(label: &str, color: ColorRole, points: Vec<CurvePoint>) -> Self {
        Self { label: label.to_owned(), color, style: CurveStyle::Line, points }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CurveStyle {
    /// With a band for its interval.
    Line,
    /// With whiskers, as bars have too.
    Points,
    Bars,
}

/// Small multiples: a plot for each thing, all on the same axes.
#[derive(Clone, Debug)]
pub(crate) struct Panels {
    pub(crate) x_label: String,
    pub(crate) ticks: Vec<Tick>,
    pub(crate) panels: Vec<Panel>,
}

impl Panels {
    pub(crate) fn new(x_label: &str, panels: Vec<Panel>) -> Self {
        Self {
            x_label: x_label.to_owned(),
            ticks: numbered_ticks(panels.iter().flat_map(|panel| &panel.curves)),
            panels,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub(crate) title: String,
    /// A figure that sums it up.
    pub(crate) summary: String,
    /// Those that have labels are in the legend. The last is drawn on top.
    pub(crate) curves: Vec<Curve>,
}

/// A tick wherever a curve has a point.
fn numbered_ticks<'a>(curves: impl Iterator<Item = &'a Curve>) -> Vec<Tick> {
    let mut places: Vec<f64> = curves.flat_map(|curve| &curve.points).map(|point| point.x).collect();
    places.sort_by(f64::total_cmp);
    places.dedup();
    places.into_iter().map(|at| Tick { at, label: at.to_string() }).collect()
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CurvePoint {
    pub(crate) x: f64,
    pub(crate) estimate: Estimate,
}

/// A line for each thing, top to bottom, with a dot and an interval for each of its figures.
#[derive(Clone, Debug)]
pub(crate) struct Ranges {
    /// What the things are: the label of their axis.
    pub(crate) things: String,
    pub(crate) rows: Vec<RangeRow>,
    /// Empty when the rows' own labels say enough.
    pub(crate) legend: Vec<ColorKey>,
    /// A line across the rows, such as the average.
    pub(crate) reference: Option<Tick>,
    pub(crate) band: Option<Band>,
}

impl Ranges {
    pub(crate) fn new(things: &str, rows: Vec<RangeRow>) -> Self {
        Self { things: things.to_owned(), rows, legend: Vec::new(), reference: None, band: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RangeRow {
    pub(crate) label: String,
    /// With none, the row is a heading over those that follow.
    pub(crate) dots: Vec<Dot>,
}

impl RangeRow {
    pub(crate) fn heading(label: &str) -> Self {
        Self { label: label.to_owned(), dots: Vec::new() }
    }

    pub(crate) fn single(label: &str, color: ColorRole, estimate: Estimate) -> Self {
        Self { label: label.to_owned(), dots: vec![Dot::new(color, estimate)] }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Dot {
    pub(crate) color: ColorRole,
    pub(crate) estimate: Estimate,
    /// In a tornado, the value that was tried.
    pub(crate) tried: String,
}

impl Dot {
    pub(crate) fn new(color: ColorRole, estimate: Estimate) -> Self {
        Self { color, estimate, tried: String::new() }
    }
}

/// What a colour means, in a legend.
#[derive(Clone, Debug)]
pub(crate) struct ColorKey {
    pub(crate) color: ColorRole,
    pub(crate) label: String,
}

impl ColorKey {
    pub(crate) fn new(color: ColorRole, label: &str) -> Self {
        Self { color, label: label.to_owned() }
    }
}

/// A labelled band across the rows, such as what is too small to notice.
#[derive(Clone, Debug)]
pub(crate) struct Band {
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) label: String,
}

/// A grid of figures, coloured by size.
#[derive(Clone, Debug)]
pub(crate) struct Heat {
    pub(crate) x_label: String,
    pub(crate) y_label: String,
    pub(crate) columns: Vec<String>,
    /// Top to bottom.
    pub(crate) rows: Vec<HeatRow>,
}

#[derive(Clone, Debug)]
pub(crate) struct HeatRow {
    pub(crate) label: String,
    /// One for every column.
    pub(crate) cells: Vec<Option<Estimate>>,
}

impl HeatRow {
    pub(crate) fn new(label: &str, cells: impl IntoIterator<Item = Option<Estimate>>) -> Self {
        Self { label: label.to_owned(), cells: cells.into_iter().collect() }
    }
}
