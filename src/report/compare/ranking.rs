//! Several variants, from the hardest to the easiest.

use super::one::{answer, gap_word, larger_change, verdict_words};
use crate::analysis::compare::Comparison;
use crate::analysis::results::Run;
use crate::engine::game::Subject;
use crate::engine::metric::{Unit, WIN_RATE};
use crate::report::document::{Table, named_row};
use crate::report::figures::{cell, change_cell, short_amount};
use crate::report::own_rules::variant_label;
use crate::report::phrases::row_name;
use crate::stats::verdict::Verdict;
use crate::words::{capital, counted, listed};

/// Up to this many variants get a column each in the table by subject. More get a row each.
const MAX_COLUMNS: usize = 4;

/// The verdicts, in a sentence or three.
pub(crate) fn summary(ranked: &[Comparison], noun: &str, matters: f64) -> String {
    if let [only] = ranked {
        return format!("{}. {}", variant_label(only.run), answer(only, matters));
    }
    let (first, mut counts) = (&ranked[0], Vec::new());
    for verdict in [Verdict::Harder, Verdict::Easier, Verdict::TooSmall, Verdict::NeedsMoreGames] {
        match (ranked.iter().filter(|it| it.verdict == verdict).count(), verdict) {
            (0, _) => {}
            (1, Verdict::NeedsMoreGames) => counts.push("1 needs more games".to_owned()),
            (count, Verdict::NeedsMoreGames) => counts.push(format!("{count} need more games")),
            (1, _) => counts.push(format!("1 is {}", first.label(verdict))),
            (count, _) => counts.push(format!("{count} are {}", first.label(verdict))),
        }
    }
    let mut text = format!("Of {}, {}.", counted(ranked.len(), noun), listed(&counts, "and"));
    let named = |it: &Comparison| format!("{} ({})", variant_label(it.run), size_in_words(it));
    let [low, high] = if first.shows_headline() { ["Hardest", "Easiest"] } else { ["Lowest", "Highest"] };
    if let Some(hardest) = ranked.iter().find(|it| it.verdict == Verdict::Harder) {
        text += &format!(" {low}: {}.", named(hardest));
    }
    if let Some(easiest) = ranked.iter().rfind(|it| it.verdict == Verdict::Easier) {
        text += &format!(" {high}: {}.", named(easiest));
    }
    for it in ranked.iter().filter(|it| it.verdict == Verdict::TooSmall).take(MAX_COLUMNS) {
        if let Some(change) = larger_change(it, matters) {
            text += &format!(" {} moves another figure. {change}", variant_label(it.run));
        }
    }
    text
}

/// `-4.2 points`, or the verdict where the row that is shown misses the change.
pub(super) fn size_in_words(it: &Comparison) -> String {
    let diff = it.diff.filter(|_| it.basis == it.key);
    diff.map_or_else(|| verdict_words(it), |diff| short_amount(diff.value, it.key.metric.unit))
}

pub(super) fn table(baseline: &Run, ranked: &[Comparison], matters: f64) -> Table {
    let (key, groups) = (&ranked[0].key, baseline.groups());
    let mut table = Table::new(["variant", &row_name(baseline, key), "change", "verdict"].map(capital), []);
    table.headers.extend(groups.iter().map(|group| format!("Gap by {}", group.noun(baseline.game))));
    for it in ranked {
        let figures = [cell(it.run.estimate(key), key.metric.unit), change_cell(it.diff, key.metric.unit)];
        let mut row = named_row(&variant_label(it.run), figures);
        row.push(verdict_words(it).into());
        row.extend(groups.iter().map(|&group| it.gap_verdict(group, matters).map_or("-", gap_word).into()));
        table.rows.push(row);
    }
    table
}

/// Each variant's change to each subject's win rate.
pub(super) fn by_subject(baseline: &Run, ranked: &[Comparison]) -> Table {
    let subjects: Vec<&Subject> =
        baseline.subjects().filter(|it| baseline.row(&WIN_RATE.of(&it.id)).is_some()).collect();
    let diff = |it: &Comparison, who: &Subject| change_cell(it.run.diff(&WIN_RATE.of(&who.id)), Unit::Rate);
    let mut table = Table::new(["Change in win rate"], []);
    if ranked.len() <= MAX_COLUMNS {
        // The spaces let a narrow header break between a key and its value.
        table
            .headers
            .extend(ranked.iter().map(|it| variant_label(it.run).replace('=', " = ").trim().to_owned()));
        for who in subjects {
            table.add_row(&who.name, ranked.iter().map(|it| diff(it, who)));
        }
    } else {
        table.headers.extend(subjects.iter().map(|who| who.id.clone()));
        for it in ranked {
            table.add_row(&variant_label(it.run), subjects.iter().map(|who| diff(it, who)));
        }
    }
    table
}
