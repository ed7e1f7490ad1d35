//! What several documents' charts share.

use super::chart::{Chart, ColorRole, Curve, CurvePoint, Lines, Plot, Quantity};
use super::phrases::{assumed, games, rules_title};
use crate::analysis::results::Run;
use crate::engine::game::{Group, Subject};
use crate::engine::info::{GameInfo, SurvivalInfo};
use crate::engine::metric::{Metric, SURVIVAL, WIN_RATE};

/// A chart of a run.
pub(crate) fn chart(run: &Run, name: String, title: &str, quantity: Quantity, plot: Plot) -> Chart {
    let subtitle = format!("{}. Played by {}, {}.", rules_title(run), run.strategy, games(run));
    Chart { name, title: title.to_owned(), subtitle, caveat: assumed(run), quantity, plot }
}

/// The first run, as resting on the most that any of them assumes, for a chart that shows them all.
pub(super) fn with_most_assumed<'a>(first: &Run, others: impl IntoIterator<Item = &'a Run>) -> Run {
    let mut run = first.clone();
    for other in others {
        if other.assumed.len() > run.assumed.len() {
            run.assumed = other.assumed.clone();
        }
    }
    run
}

pub(crate) fn subject_color(subject: &Subject) -> ColorRole {
    match subject.group {
        Group::Characters => ColorRole::Character(subject.place),
        Group::Players | Group::Turns => ColorRole::Player(subject.place),
    }
}

pub(super) fn strategy_color(game: &GameInfo, name: &str) -> ColorRole {
    game.strategies
        .iter()
        .position(|shipped| shipped.name == name)
        .map_or(ColorRole::Overall, ColorRole::Strategy)
}

/// A metric's rows for one subject, along their steps.
pub(crate) fn by_step(run: &Run, metric: &Metric, subject: &str) -> Vec<CurvePoint> {
    let rows = run.rows.iter().filter(|row| row.key.metric == metric && row.key.subject == subject);
    rows.filter_map(|row| Some(CurvePoint { x: row.key.step?.into(), estimate: row.estimate? })).collect()
}

/// Whose survival to draw.
pub(super) struct Survivor<'a> {
    pub(super) run: &'a Run,
    pub(super) subject: &'a str,
    pub(super) label: String,
    pub(super) color: ColorRole,
}

/// Survival curves. Where a game has a finale, they end on the win rate.
pub(super) fn survival(info: &SurvivalInfo, survivors: &[Survivor]) -> Plot {
    let mut curves = Vec::new();
    for &Survivor { run, subject, ref label, color } in survivors {
        curves.push(Curve {
            label: label.clone(),
            color,
            joined: true,
            points: by_step(run, &SURVIVAL, subject),
        });
    }
    let end = curves.iter().map(|curve| curve.points.len()).max().unwrap_or(0) as f64;
    if info.finale.is_some() {
        for (curve, Survivor { run, subject, .. }) in curves.iter_mut().zip(survivors) {
            curve
                .points
                .extend(run.estimate(&WIN_RATE.of(subject)).map(|estimate| CurvePoint { x: end, estimate }));
        }
    }
    let mut lines = Lines::new(&format!("after {}", info.step), curves);
    for tick in &mut lines.ticks {
        match info.finale {
            _ if tick.at == 0.0 => tick.label = "Start".to_owned(),
            Some(finale) if tick.at == end => tick.label = finale.to_owned(),
            _ => {}
        }
    }
    Plot::Lines(lines)
}
