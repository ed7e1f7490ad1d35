//! Parts' values in words.

use super::parts::{ValueReport, part_row};
use crate::analysis::distinct;
use crate::analysis::results::{Ends, PartFigure, Run};
use crate::config::variant::Variant;
use crate::engine::metric::Metric;
use crate::engine::settings::{EXPERT, STRATEGY};
use crate::report::context::{command_line, flag_words};
use crate::report::figures::{amount, change};
use crate::stats::estimate::Estimate;
use crate::words::{capital, counted, listed};

/// A part, and what a variant does to its value.
#[derive(Clone, Copy)]
struct Shift<'a> {
    part: &'a str,
    value: f64,
    diff: Estimate,
}

/// The one that moves most.
fn largest<'a>(shifts: impl Iterator<Item = Shift<'a>>) -> Option<Shift<'a>> {
    shifts.max_by(|a, b| a.diff.value.abs().total_cmp(&b.diff.value.abs()))
}

impl ValueReport<'_> {
    /// The most and the least valuable part in one run.
    pub(crate) fn ends(&self, run: &Run, metric: &Metric) -> Option<String> {
        let (label, ranking) = (capital(metric.label), run.parts_by(metric));
        let named =
            |it: PartFigure| format!("{} ({})", self.label(metric, it.part), amount(it.figure, metric.unit));
        let Some(Ends { best, worst }) = Ends::of(&ranking) else {
            return Some(format!("{label}: {}.", named(*ranking.first()?)));
        };
        let level = |end: PartFigure, next: PartFigure| match ranking.len() > 2
            && end.figure.is_level_with(next.figure)
        {
            true => format!(", level with {}", self.label(metric, next.part)),
            false => String::new(),
        };
        let (top, bottom) = (level(best, ranking[1]), level(worst, ranking[ranking.len() - 2]));
        let pause = if top.is_empty() { "" } else { "," };
        Some(format!(
            "{label} is highest for {}{top}{pause} and lowest for {}{bottom}.",
            named(best),
            named(worst)
        ))
    }

    /// What a variant does to the part that it names, or else to the part whose value it moves most.
    pub(super) fn moved(&self, run: &Run, metric: &Metric) -> Option<String> {
        let (before, after) = (self.runs[0].parts_by(metric), run.parts_by(metric));
        let shift = |it: &PartFigure<'_>| part_row(run, metric, it.part)?.diff;
        let shifts: Vec<Shift> = after
            .iter()
            .filter_map(|it| Some(Shift { part: it.part, value: it.figure.value, diff: shift(it)? }))
            .collect();
        let changed = run.settings.iter().filter(|change| !self.runs[0].settings.contains(change));
        let named: Vec<&str> = changed.flat_map(|change| change.key.split('.')).collect();
        let furthest = largest(shifts.iter().copied())?;
        let Shift { part, value, diff } =
            largest(shifts.iter().copied().filter(|it| named.contains(&it.part))).unwrap_or(furthest);

        let place_in = |ranking: &[PartFigure]| ranking.iter().position(|it| it.part == part);
        let (old_place, place, unit) = (place_in(&before)?, place_in(&after)?, metric.unit);
        let (name, from, to) =
            (self.label(metric, part), change(before[old_place].figure.value, unit), change(value, unit));
        let mut text = format!(
            "With {}, {name}'s {} goes from {from} to {to} ({}).",
            run.variant,
            metric.label,
            amount(diff, unit)
        );
        if let Some(rival) = after.iter().find(|it| it.part != part) {
            text += &format!(
                " It is now number {} of {} (before: {}); the best of the rest is {} ({}).",
                place + 1,
                after.len(),
                old_place + 1,
                self.label(metric, rival.part),
                change(rival.figure.value, unit)
            );
        }
        if furthest.diff.value.abs() - furthest.diff.margin() > diff.value.abs() {
            text += &format!(
                " {}'s moves further ({}).",
                self.label(metric, furthest.part),
                amount(furthest.diff, unit)
            );
        }
        Some(text)
    }

    /// For parts that cost their own user, when that user is no expert.
    pub(crate) fn poor_use(&self, run: &Run, variant: &Variant) -> Option<String> {
        let could_be_better = run.game.expert.is_some() && !variant.workload.has_expert();
        let info = run.game.outline.values.as_ref().filter(|it| it.usage.is_some() && could_be_better)?;
        let costly = run.parts_by(info.metric).into_iter().filter(|it| it.figure.high < 0.0);
        let names: Vec<String> = costly.map(|it| self.label(info.metric, it.part)).collect();
        let mut words = vec!["value".to_owned(), variant.origin.clone()];
        words.extend(flag_words(&variant.with_flag_for(STRATEGY, EXPERT).flags));
        let (player, kind, command) = (&run.strategy, info.kind.singular, command_line(&words));
        (!names.is_empty()).then(|| {
            format!(
                "A `{player}` player is better off without {}. That is poor use, and not a poor {kind}: \
                 nobody has to use one. To see what each is worth in good hands: `{command}`",
                listed(&names, "or")
            )
        })
    }

    pub(super) fn played_by(&self) -> String {
        let player = |run: &Run| {
            format!("`{}` (up to {})", run.strategy, counted(run.games() as usize, "paired game"))
        };
        let players = distinct(self.runs.iter().map(player));
        format!("Played by {}.", listed(&players, "and"))
    }
}
