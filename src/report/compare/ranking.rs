//! Several variants, from the hardest to the easiest.

use super::one::{answer, trend_word, verdict_words};
use crate::analysis::compare::Comparison;
use crate::analysis::results::Run;
use crate::engine::game::Subject;
use crate::engine::metric::{Unit, WIN_RATE};
use crate::report::document::{Table, named_row};
use crate::report::figures::{cell, change, change_cell};
use crate::report::own_rules::variant_label;
use crate::stats::verdict::Verdict;
use crate::words::{capital, counted, listed};

/// Up to this many variants get a column each in the table by subject. More get a row each.
const MAX_COLUMNS: usize = 4;

/// The verdicts, in a sentence or three.
pub(crate) fn summary(ranked: &[Comparison], noun: &str) -> String {
    if let [only] = ranked {
        return format!("{}. {}.", variant_label(only.run), answer(only));
    }
    let mut counts = Vec::new();
    for verdict in [Verdict::Harder, Verdict::Easier, Verdict::TooSmall, Verdict::NeedsMoreGames] {
        match (ranked.iter().filter(|it| it.verdict == verdict).count(), verdict) {
            (0, _) => {}
            (1, Verdict::NeedsMoreGames) => counts.push("1 needs more games".to_owned()),
            (count, Verdict::NeedsMoreGames) => counts.push(format!("{count} need more games")),
            (1, _) => counts.push(format!("1 is {}", verdict.label())),
            (count, _) => counts.push(format!("{count} are {}", verdict.label())),
        }
    }
    let mut text = format!("Of {}, {}.", counted(ranked.len(), noun), listed(&counts, "and"));
    let named = |it: &Comparison| match it.diff.filter(|_| it.is_by_headline()) {
        Some(diff) => format!("{} ({} points)", variant_label(it.run), change(diff.value, Unit::Rate)),
        None => format!("{} ({})", variant_label(it.run), verdict_words(it)),
    };
    if let Some(hardest) = ranked.iter().find(|it| it.verdict == Verdict::Harder) {
        text += &format!(" Hardest: {}.", named(hardest));
    }
    if let Some(easiest) = ranked.iter().rfind(|it| it.verdict == Verdict::Easier) {
        text += &format!(" Easiest: {}.", named(easiest));
    }
    text
}

pub(super) fn table(baseline: &Run, ranked: &[Comparison]) -> Table {
    let (game, groups, mut rows) = (baseline.game, baseline.groups(), Vec::new());
    for it in ranked {
        let mut row = named_row(
            &variant_label(it.run),
            [cell(it.run.headline(), Unit::Rate), change_cell(it.diff, Unit::Rate), verdict_words(it).into()],
        );
        row.extend(groups.iter().map(|&group| it.gap_trend(group).map_or("-", trend_word).into()));
        rows.push(row);
    }
    let mut headers = Vec::from(["variant", game.headline.metric.label, "change", "verdict"].map(capital));
    headers.extend(groups.iter().map(|group| format!("Gap by {}", group.noun(game))));
    Table::new(headers, rows)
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
            table.rows.push(named_row(&who.name, ranked.iter().map(|it| diff(it, who))));
        }
    } else {
        table.headers.extend(subjects.iter().map(|who| who.id.clone()));
        for it in ranked {
            table.rows.push(named_row(&variant_label(it.run), subjects.iter().map(|who| diff(it, who))));
        }
    }
    table
}
