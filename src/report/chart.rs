//! What a chart shows, apart from how it is drawn.

use crate::analysis::results::Estimate;
use crate::engine::metric::Unit;

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    /// The stem of its files, the same from run to run. It is made safe and unique when written.
    pub(crate) name: String,
    pub(crate) title: String,
    /// The rules, the strategy and the number of games.
    pub(crate) subtitle: String,
    /// What is assumed. It is drawn inside the image, since charts travel alone.
    pub(crate) caveat: String,
    /// What the figures measure, with no unit: the label of their axis or colour scale.
    pub(crate) measure: String,
    pub(crate) unit: Unit,
    pub(crate) plot: Plot,
}

#[derive(Clone, Debug)]
pub(crate) enum Plot {
    Lines(Lines),
    Ranges(Ranges),
    /// As `Ranges`, but each line spans plausible values and is no interval for luck.
    Spans(Ranges),
    Heat(Heat),
    Tornado(Tornado),
}

/// What a colour stands for, so that it means the same in every chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColorRole {
    /// A class or a character, by its place in its game's list.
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

/// Curves with interval bands.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    pub(crate) x_label: String,
    /// Places along the axis and their labels, of which as many are drawn as fit.
    pub(crate) ticks: Vec<(f64, String)>,
    pub(crate) curves: Vec<Curve>,
}

#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub(crate) label: String,
    pub(crate) color: ColorRole,
    /// `false` draws points with error bars, and no line or band.
    pub(crate) joined: bool,
    pub(crate) points: Vec<(f64, Estimate)>,
}

/// A line for each thing, top to bottom, with a dot and an interval for each of its figures.
#[derive(Clone, Debug)]
pub(crate) struct Ranges {
    /// What the things are: the label of their axis.
    pub(crate) things: String,
    pub(crate) rows: Vec<(String, Vec<(ColorRole, Estimate)>)>,
    /// Empty when the rows' own labels say enough.
    pub(crate) legend: Vec<(ColorRole, String)>,
    /// A labelled line across the rows, such as the average.
    pub(crate) reference: Option<(f64, String)>,
    /// A labelled band across the rows, such as what is too small to notice.
    pub(crate) band: Option<(f64, f64, String)>,
}

/// A grid of figures, coloured by size.
#[derive(Clone, Debug)]
pub(crate) struct Heat {
    pub(crate) x_label: String,
    pub(crate) y_label: String,
    pub(crate) columns: Vec<String>,
    /// Top to bottom, each with a cell for every column.
    pub(crate) rows: Vec<(String, Vec<Option<Estimate>>)>,
}

/// How far one figure moves as each input is changed, widest first.
#[derive(Clone, Debug)]
pub(crate) struct Tornado {
    /// The figure with nothing changed.
    pub(crate) centre: f64,
    /// Each input with its one or two farthest swings: the value tried, and the figure then.
    pub(crate) rows: Vec<(String, Vec<(String, Estimate)>)>,
}
