//! One variant beside its baseline, in words and tables.

use super::charts;
use crate::analysis::compare::{Comparison, Shift, SubjectChange};
use crate::analysis::concerns::Grade;
use crate::analysis::results::Run;
use crate::config::variant::Variant;
use crate::engine::concern::Figure;
use crate::engine::game::Group;
use crate::engine::metric::{RowKey, WIN_RATE};
use crate::report::context::ReportContext;
use crate::report::document::{Block, Cell, Section, Table, named_row};
use crate::report::feel::{FeelRow, feel_rows};
use crate::report::figures::{amount, cell, change_cell, figure, in_hundred, percent, points, typed};
use crate::report::own_rules::{self, variant_label};
use crate::report::phrases::{
    MAX_IN_A_SENTENCE, differences, games, hidden_turn_order, name_of, played_by, row_name, standing,
};
use crate::report::scorecard::{in_figures, number};
use crate::schema::change::joined;
use crate::stats::verdict::Verdict;
use crate::words::{capital, counted, listed, lower_first, shorten};

/// The variants that get charts of their own.
const MAX_CHARTED: usize = 50;

/// `Harder: 31 wins in 100, down from 38`.
fn verdict_sentence(it: &Comparison) -> String {
    let (now, verdict, unit) = (standing(it.run, &it.key), capital(it.label(it.verdict)), it.key.metric.unit);
    let Some(diff) = it.diff else { return format!("No character in common: {now}.") };
    if it.basis != it.key {
        let [from, to] =
            [it.baseline, it.run].map(|run| figure(run.value_or_zero(&it.basis), it.basis.metric.unit));
        return format!(
            "{verdict}: the figure for {} goes from {from} to {to}. The {} is stuck, and does not show it.",
            row_name(it.run, &it.basis),
            it.key.metric.label
        );
    }
    let ids = |run: &Run| run.roster.subjects.iter().map(|subject| subject.id.clone()).collect::<Vec<_>>();
    let other_characters = it.run.game.plays_characters_apart() && ids(it.run) != ids(it.baseline);
    let from = match it.verdict {
        Verdict::Harder if !other_characters => "down from",
        Verdict::Easier if !other_characters => "up from",
        _ => "against",
    };
    let among = if other_characters { " for the characters in both" } else { "" };
    let before = it.baseline.value_or_zero(&it.key);
    let before = if it.shows_headline() { in_hundred(before) } else { figure(before, unit) };
    let mut text = format!("{verdict}: {now}, {from} {before} ({}{among}).", amount(diff, unit));
    if let Some(end) = it.stuck_at().filter(|_| it.shows_headline()) {
        let what = it.key.metric.label;
        text += &format!(" The {what} is stuck near {}%, where it can hardly show a change.", typed(end));
    }
    text
}

/// `Character balance: the gap narrows from 24.5 to 8.5 points (now even)`.
fn shift_sentence(&Shift { before, after, .. }: &Shift) -> String {
    let rises = after.figure.value > before.figure.value;
    let figures = match after.concern.figure {
        Figure::Gap(_) => {
            let (verb, was) = (if rises { "widens" } else { "narrows" }, before.figure.value * 100.0);
            format!("the gap {verb} from {was:.1} to {}", points(after.figure.value))
        }
        Figure::Row(_) => {
            format!("{}, {} from {}", in_figures(after), if rises { "up" } else { "down" }, number(before))
        }
    };
    let verdict = match after.grade {
        Grade::Sure(_) if after.grade != before.grade => format!(" (now {})", after.label()),
        _ => String::new(),
    };
    format!("{}: {figures}{verdict}.", after.concern.topic)
}

/// The largest change that matters, if it is in another figure than the headline.
pub(super) fn larger_change(it: &Comparison, matters: f64) -> Option<String> {
    if !it.shows_headline() || it.basis != it.key {
        return None;
    }
    let (shift, size) = (it.shifts(matters).into_iter().next(), it.diff?.value.abs());
    if it.verdict.is_a_change() {
        return shift.filter(|shift| shift.size > size).map(|shift| shift_sentence(&shift));
    }
    let of_one = it.most_moved(matters).map(|SubjectChange { subject, verdict, .. }| {
        let [before, after] =
            [it.baseline, it.run].map(|run| percent(run.value_or_zero(&WIN_RATE.of(&subject.id))));
        format!(
            "{} for {}: the win rate goes from {before} to {after}.",
            capital(verdict.label()),
            subject.name
        )
    });
    match shift {
        Some(shift) if shift.size > 0.0 || of_one.is_none() => Some(shift_sentence(&shift)),
        _ => of_one,
    }
}

/// The largest change that matters, and the verdict on the headline.
pub(super) fn answer(it: &Comparison, matters: f64) -> String {
    let verdict = verdict_sentence(it);
    match (larger_change(it, matters), it.verdict) {
        (None, _) => verdict,
        (Some(lead), Verdict::TooSmall) => {
            format!("{lead} The change in difficulty is {}", lower_first(&verdict))
        }
        (Some(lead), Verdict::NeedsMoreGames) => {
            format!("{lead} The change in difficulty {}", lower_first(&verdict))
        }
        (Some(lead), _) => format!("{lead} {verdict}"),
    }
}

/// The verdict, and what it is by if that is not the row that is shown.
pub(crate) fn verdict_words(it: &Comparison) -> String {
    let verdict = it.label(it.verdict);
    if it.basis == it.key {
        verdict.to_owned()
    } else {
        format!("{verdict}, by {}", row_name(it.run, &it.basis))
    }
}

/// The settings in which it differs from its baseline.
pub(crate) fn what_differs(it: &Comparison) -> String {
    differences(it.run, &it.run.settings, &it.baseline.settings, "as built in")
}

/// What has become of a group's gap.
pub(super) fn gap_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Easier => "widened",
        Verdict::Harder => "narrowed",
        other => other.label(),
    }
}

/// Such as `class gap narrowed`, for each gap that clearly moved.
pub(crate) fn moved_gaps(it: &Comparison, matters: f64) -> Vec<String> {
    let mut moved = Vec::new();
    for group in it.run.groups() {
        if let Some(verdict) = it.gap_verdict(group, matters).filter(|it| it.is_a_change()) {
            moved.push(format!("{} gap {}", group.noun(it.run.game), gap_word(verdict)));
        }
    }
    moved
}

/// `None` unless the gap has clearly moved.
fn gap_sentence(it: &Comparison, group: Group, matters: f64) -> Option<String> {
    let moved = gap_word(it.gap_verdict(group, matters).filter(|it| it.is_a_change())?);
    let (before, after) = (it.baseline.gap(group)?.value * 100.0, points(it.run.gap(group)?.value));
    let (noun, ends) = (group.noun(it.run.game), it.run.ends(group)?);
    let (best, worst) = (name_of(it.run, ends.best), name_of(it.run, ends.worst));
    Some(format!(
        "The gap by {noun} {moved} from {before:.1} to {after}: {best} is now best off, and {worst} worst off."
    ))
}

/// Before, after and the change.
fn row(it: &Comparison, name: &str, key: &RowKey) -> Vec<Cell> {
    let unit = key.metric.unit;
    let [before, after] = [it.baseline, it.run].map(|run| cell(run.estimate(key), unit));
    named_row(name, [before, after, change_cell(it.run.diff(key), unit)])
}

/// A table each of win rates and of how it feels. Rows that surely did not move are folded into one line.
fn what_moved(it: &Comparison, matters: f64) -> Vec<Block> {
    let mut win_rates = Table::new(["Win rate", "Before", "After", "Change", "Verdict"], []);
    let mut feel = Table::new(["How it feels", "Before", "After", "Change"], []);
    let mut unmoved = Vec::new();
    for SubjectChange { subject, diff, verdict } in it.subjects(matters) {
        if verdict == Verdict::TooSmall {
            unmoved.push(subject.name.clone());
        } else {
            let verdict = if diff.is_some() { verdict.label() } else { "new" };
            win_rates
                .rows
                .push([row(it, &subject.name, &WIN_RATE.of(&subject.id)), vec![verdict.into()]].concat());
        }
    }
    if win_rates.rows.is_empty() {
        unmoved = vec!["every win rate".to_owned()];
    }
    let rows = feel_rows(it.run);
    let keys: Vec<RowKey> = rows.iter().map(|row| row.key.clone()).collect();
    for (FeelRow { name, key }, verdict) in rows.iter().zip(it.verdicts_on(&keys, matters)) {
        match verdict {
            Verdict::TooSmall => unmoved.push(format!("“{}”", lower_first(name))),
            _ => feel.rows.push(row(it, name, key)),
        }
    }
    let tables = [win_rates, feel].into_iter().filter(|table| !table.rows.is_empty()).map(Block::Table);
    let folded = (!unmoved.is_empty()).then(|| format!("Hardly moved: {}.", listed(&unmoved, "and")));
    tables.chain(folded.map(Block::Text)).collect()
}

/// The verdict, the description and what differs, then the detail. `variants` are those of its comparison.
pub(crate) fn opening(context: &ReportContext, variants: &[Variant], it: &Comparison) -> Vec<Block> {
    let (baseline, variant) = (&variants[0], &variants[it.place]);
    let (name, differs) = (variant_label(it.run), what_differs(it));
    let about = if name == differs { differs } else { format!("{name} ({differs})") };
    let about = format!("{about}, against {}. {}", it.baseline.variant, variant.description);
    let mut blocks =
        vec![Block::Answer(answer(it, context.matters)), Block::Text(about.trim_end().to_owned())];

    // A file's name does not tell what it changes.
    let has_files = variant.changes.iter().chain(&baseline.changes).any(|change| change.names_files());
    let rows = if has_files { variant.settings.differing_rows(&baseline.settings) } else { Vec::new() };
    if !rows.is_empty() {
        let (count, rows) = (counted(rows.len(), "row"), shorten(&rows.join(", "), MAX_IN_A_SENTENCE));
        blocks.push(Block::Text(format!("The tables differ in {count}: {rows}.")));
    }

    let mut sentences: Vec<String> =
        it.run.groups().into_iter().filter_map(|group| gap_sentence(it, group, context.matters)).collect();
    sentences.extend(hidden_turn_order(it.run));
    if it.baseline.strategy == it.run.strategy || (has_files && variant.settings.plays_as(&baseline.settings))
    {
        sentences.push(played_by(it.run));
    } else {
        sentences.push(format!(
            "Played by `{}` in place of `{}`, {}.",
            it.run.strategy,
            it.baseline.strategy,
            games(it.run)
        ));
    }
    blocks.push(Block::Text(sentences.join(" ")));
    blocks.extend(what_moved(it, context.matters));
    blocks.extend(own_rules::tables(it.run));
    blocks
}

/// Follows `blocks` with the means for a game and, for the first few variants, their charts.
pub(crate) fn section(
    context: &ReportContext,
    variants: &[Variant],
    it: &Comparison,
    mut blocks: Vec<Block>,
) -> Section {
    let game = it.run.game;
    if !game.outline.totals.is_empty() {
        let mut table = Table::new(["In an average game", "Before", "After", "Change"], []);
        for metric in game.outline.totals {
            table.rows.push(row(it, &capital(metric.label), &metric.of(game.headline.subject)));
        }
        blocks.push(table.into());
    }
    if it.place <= MAX_CHARTED {
        blocks.extend(charts::of_one(context, it));
    }
    let arguments = arguments(&variants[0], &variants[it.place]);
    let command = context.command_for("compare", &variants[0], &arguments, it.run.games());
    Section { title: variant_label(it.run), command, blocks }
}

/// How a variant is named on a command line, after its baseline.
fn arguments(baseline: &Variant, variant: &Variant) -> Vec<String> {
    if variant.origin != baseline.origin || variant.changes == baseline.changes {
        return vec![variant.origin.clone()];
    }
    vec![
        "--with".to_owned(),
        joined(variant.changes.iter().filter(|change| !baseline.changes.contains(change))),
    ]
}
