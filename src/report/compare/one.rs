//! One variant beside its baseline, in words and tables.

use super::charts;
use crate::analysis::compare::{Comparison, GapTrend, SubjectChange};
use crate::analysis::results::Run;
use crate::config::variant::Variant;
use crate::engine::game::Group;
use crate::engine::metric::{ALL, RowKey, Unit, WIN_RATE};
use crate::report::context::ReportContext;
use crate::report::document::{Block, Cell, Section, Table, named_row};
use crate::report::feel::{FeelRow, feel_rows};
use crate::report::figures::{amount, cell, change_cell, figure, in_hundred, points, typed};
use crate::report::own_rules::{self, variant_label};
use crate::report::phrases::{MAX_IN_A_SENTENCE, differences, games, headline, name_of, played_by};
use crate::schema::change::joined;
use crate::stats::verdict::Verdict;
use crate::words::{capital, counted, shorten};

/// The variants that get charts of their own.
const MAX_CHARTED: usize = 50;

/// `Harder: 31 wins in 100, down from 38`.
pub(super) fn answer(it: &Comparison) -> String {
    let now = headline(it.run);
    let Some(diff) = it.diff else { return format!("No character in common: {now}") };
    if !it.is_by_headline() {
        let what = it.run.game.headline.metric.label;
        let hides = match it.stuck_at() {
            Some(end) => format!("is stuck near {}%", typed(end)),
            None => "hardly moves".to_owned(),
        };
        return format!(
            "{}: {}. The {what} {hides}, and does not show it",
            capital(it.verdict.label()),
            moves(it, &it.basis.0)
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
    let before = in_hundred(it.baseline.value_or_zero(&it.run.game.headline()));
    format!("{}: {now}, {from} {before} ({}{among})", capital(it.verdict.label()), amount(diff, Unit::Rate))
}

/// What a row that can judge a variant is called.
fn basis_name(run: &Run, key: &RowKey) -> String {
    match (key.step, &run.game.outline.survival) {
        (Some(step), Some(info)) => format!("survival after {} {step}", info.step),
        _ if *key.metric == WIN_RATE => "who survives".to_owned(),
        _ => key.metric.label.to_owned(),
    }
}

/// `floors cleared from 14.50 to 2.00`.
fn moves(it: &Comparison, key: &RowKey) -> String {
    let [from, to] = [it.baseline, it.run].map(|run| figure(run.value_or_zero(key), key.metric.unit));
    format!("the figure for {} goes from {from} to {to}", basis_name(it.run, key))
}

/// The verdict, and what it is by if that is not the headline.
pub(crate) fn verdict_words(it: &Comparison) -> String {
    let verdict = it.verdict.label();
    if it.is_by_headline() {
        verdict.to_owned()
    } else {
        format!("{verdict}, by {}", basis_name(it.run, &it.basis.0))
    }
}

/// What a verdict by the headline leaves unsaid.
fn beyond_the_headline(it: &Comparison, matters: f64) -> Option<String> {
    let what = it.run.game.headline.metric.label;
    match it.stuck_at() {
        _ if !it.is_by_headline() => None,
        _ if it.hides_survival(matters) => {
            Some(format!("The {what} hides a larger change: {}.", moves(it, &WIN_RATE.of(ALL))))
        }
        Some(end) => {
            Some(format!("The {what} is stuck near {}%, where it can hardly show a change.", typed(end)))
        }
        None => None,
    }
}

/// The settings in which it differs from its baseline.
pub(crate) fn what_differs(it: &Comparison) -> String {
    differences(it.run, &it.run.settings, &it.baseline.settings, "as built in")
}

pub(super) fn trend_word(trend: GapTrend) -> &'static str {
    match trend {
        GapTrend::Widened => "widened",
        GapTrend::Narrowed => "narrowed",
        GapTrend::Same => "same",
    }
}

/// Such as `class gap narrowed`, for each gap that clearly moved.
pub(crate) fn moved_gaps(it: &Comparison) -> Vec<String> {
    let mut moved = Vec::new();
    for group in it.run.groups() {
        if let Some(trend) = it.gap_trend(group).filter(|&trend| trend != GapTrend::Same) {
            moved.push(format!("{} gap {}", group.noun(it.run.game), trend_word(trend)));
        }
    }
    moved
}

fn gap_sentence(it: &Comparison, group: Group) -> Option<String> {
    let (before, after) = (it.baseline.gap(group)?.value * 100.0, points(it.run.gap(group)?.value));
    let moved = match it.gap_trend(group)? {
        GapTrend::Same => format!("shows no clear change ({before:.1} before, {after} after)"),
        trend => format!("{} from {before:.1} to {after}", trend_word(trend)),
    };
    let (noun, ends) = (group.noun(it.run.game), it.run.ends(group)?);
    let (best, worst) = (name_of(it.run, ends.best), name_of(it.run, ends.worst));
    Some(format!("The gap by {noun} {moved}: {best} is now best off, and {worst} worst off."))
}

/// Before, after and the change.
fn row(it: &Comparison, name: &str, key: &RowKey) -> Vec<Cell> {
    let unit = key.metric.unit;
    named_row(
        name,
        [
            cell(it.baseline.estimate(key), unit),
            cell(it.run.estimate(key), unit),
            change_cell(it.run.diff(key), unit),
        ],
    )
}

fn win_rates(it: &Comparison, matters: f64) -> Table {
    let mut rows = Vec::new();
    for SubjectChange { subject, diff, verdict } in it.subjects(matters) {
        let mut row = row(it, &subject.name, &WIN_RATE.of(&subject.id));
        row.push(if diff.is_some() { verdict.label() } else { "new" }.into());
        rows.push(row);
    }
    Table::new(["Win rate", "Before", "After", "Change", "Verdict"], rows)
}

/// The verdict, the description and what differs, then the detail. `variants` are those of its comparison.
pub(crate) fn opening(context: &ReportContext, variants: &[Variant], it: &Comparison) -> Vec<Block> {
    let (baseline, variant) = (&variants[0], &variants[it.place]);
    let (name, differs) = (variant_label(it.run), what_differs(it));
    let about = if name == differs { differs } else { format!("{name} ({differs})") };
    let about = format!("{about}, against {}. {}", it.baseline.variant, variant.description);
    let answers: Vec<String> =
        [format!("{}.", answer(it))].into_iter().chain(beyond_the_headline(it, context.matters)).collect();
    let mut blocks = vec![Block::Answer(answers.join(" ")), Block::Text(about.trim_end().to_owned())];

    // A file's name does not tell what it changes.
    let has_files = variant.changes.iter().chain(&baseline.changes).any(|change| change.names_files);
    let rows = if has_files { variant.settings.differing_rows(&baseline.settings) } else { Vec::new() };
    if !rows.is_empty() {
        let (count, rows) = (counted(rows.len(), "row"), shorten(&rows.join(", "), MAX_IN_A_SENTENCE));
        blocks.push(Block::Text(format!("The tables differ in {count}: {rows}.")));
    }

    let mut sentences: Vec<String> =
        it.run.groups().into_iter().filter_map(|group| gap_sentence(it, group)).collect();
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
    blocks.extend([Block::Text(sentences.join(" ")), win_rates(it, context.matters).into()]);
    let feel: Vec<Vec<Cell>> =
        feel_rows(it.run).iter().map(|FeelRow { name, key }| row(it, name, key)).collect();
    if !feel.is_empty() {
        blocks.push(Table::new(["How it feels", "Before", "After", "Change"], feel).into());
    }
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
        let rows = game
            .outline
            .totals
            .iter()
            .map(|metric| row(it, &capital(metric.label), &metric.of(game.headline.subject)));
        blocks.push(Table::new(["In an average game", "Before", "After", "Change"], rows).into());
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
