//! Whether the answers survive other plausible values for the stand-ins.

use super::chart::{ColorRole, Plot, Ranges, Tornado};
use super::context::{
    ReportContext, SCREENFUL, chart, clipped, color, games, groups, name_of, rules_title, standing_for,
    subtitled,
};
use super::document::{Block, Cell, Document, Mark, Table};
use super::figures::{change, change_cell, figure, in_hundred};
use super::simulate::headline;
use super::sweep::label;
use crate::analysis::plausible::{Spread, Support};
use crate::analysis::results::{Estimate, Row, Run};
use crate::analysis::sensitivity::{PlausibleRuns, Sensitivity, Swing};
use crate::engine::game::Subject;
use crate::engine::metric::{Unit, WIN_RATE};
use crate::schema::value::Value;
use crate::stats::verdict::{Verdict, verdicts};
use crate::words::capital;

const CHECK_FIRST: usize = 10;
const IN_THE_TORNADO: usize = 20;

/// Past this margin in one version, luck is a visible part of the range over all of them.
const NOISY: f64 = 0.025;

pub(super) const A_JUDGEMENT: &str =
    "The plausible ranges are themselves a judgement, and the truth may lie outside them.";

/// `38 of 40 plausible decks`.
pub(super) fn share(run: &Run, support: Support) -> String {
    format!("{} of {} plausible {}", support.holds, support.of, run.info().words.versions)
}

pub(super) fn mark(run: &Run, claim: &str, support: Support) -> Mark {
    Mark { robust: support.is_robust(), evidence: format!("{claim} in {}", share(run, support)) }
}

/// `from 31 to 70 wins in 100`.
pub(super) fn range(run: &Run, spread: &Spread) -> String {
    let (low, high) = spread.range();
    format!("from {} to {} {} in 100", in_hundred(low), in_hundred(high), run.info().words.successes)
}

fn middle(spread: &Spread) -> Estimate {
    Estimate { value: spread.quantile(0.5), low: spread.range().0, high: spread.range().1 }
}

fn support_cell(support: Support) -> Cell {
    Cell::figure(format!("{} of {}", support.holds, support.of), support.share())
}

fn soundness(support: Support) -> &'static str {
    if support.is_robust() { "robust" } else { "fragile" }
}

pub(crate) fn document(context: &ReportContext, found: &Sensitivity) -> Document {
    let (trial, run) = (&found.trial, &found.trial.nominal[0]);
    let (info, title) = (run.info(), format!("{}: if the stand-ins are wrong", rules_title(run)));
    let range = trial.spread(0, &info.headline()).map(|spread| range(run, &spread)).unwrap_or_default();
    let versions = info.words.versions;
    let span = format!(
        "{} gives {} as it stands, and {range} in nine of ten plausible {versions}.",
        rules_title(run),
        headline(run)
    );
    let mut summary = match house_rules(trial, context.matters) {
        Some((answer, table)) => {
            [vec![Block::Answer(answer)], clipped(table, SCREENFUL).0, vec![Block::Text(span)]].concat()
        }
        None => vec![Block::Answer(span)],
    };
    let noisy = |runs: &Vec<Run>| runs[0].estimate(&info.headline()).is_some_and(|it| it.margin() > NOISY);
    let diffs: Vec<_> = trial.nominal.iter().filter_map(|run| run.diff(&info.headline())).collect();
    if verdicts(&diffs, context.matters).contains(&Verdict::NeedsMoreGames) {
        let text = "Even as the rules stand, these games do not settle every verdict: ask for more with -n.";
        summary.insert(1, Block::Text(text.to_owned()));
    }
    if trial.versions.iter().any(noisy) {
        let text = "With so few games, the luck of the dice widens every range: ask for more with -n.";
        summary.push(Block::Text(text.to_owned()));
    }
    let ranking = |(group, noun)| {
        let [(best, high), (worst, low)] = trial.ends_hold(group)?;
        let (best, worst, word) = (
            name_of(run, best),
            name_of(run, worst),
            soundness(if high.holds < low.holds { high } else { low }),
        );
        Some(format!(
            "The ranking by {noun} is {word}: {best} stays best off in {}, and {worst} worst off in {}.",
            share(run, high),
            low.holds
        ))
    };
    summary.extend(groups(run).into_iter().filter_map(ranking).map(Block::Text));
    let moving = kinds(&found.swings);
    if !moving.is_empty() {
        let count = if moving.len() >= CHECK_FIRST { "these ten" } else { "these" };
        summary.push(Block::Heading(format!(
            "Check {count} first: they move the {} most, in points",
            info.headline.0.label
        )));
        summary.push(Block::Table(swings(moving.iter().take(CHECK_FIRST).cloned())));
    }
    summary.push(Block::Note(format!(
        "{A_JUDGEMENT} Values that you have set stay put. Played by `{}`.",
        run.strategy
    )));
    summary.push(context.small_print(&trial.nominal));
    let one_at_a_time = if moving.is_empty() {
        Vec::new()
    } else {
        vec![
            tornado(found, &moving),
            Block::Table(swings(found.swings.iter().map(|it| (it.uncertain.key.clone(), it)))),
        ]
    };
    let sections = vec![
        context.section("One value at a time", one_at_a_time),
        context.section("All together", together(context, trial)),
    ];
    context.document(title, summary, sections)
}

/// How often each house rule's verdict holds.
fn house_rules(trial: &PlausibleRuns, matters: f64) -> Option<(String, Table)> {
    let (runs, key) = (&trial.nominal, trial.nominal[0].info().headline());
    let diff = |at: usize| runs[at].diff(&key).map_or(0.0, |diff| diff.value);
    let mut ranked: Vec<_> =
        (1..runs.len()).filter_map(|at| Some((at, trial.verdict(at, matters)?, trial.diffs(at)?))).collect();
    ranked.sort_by(|a, b| diff(a.0).total_cmp(&diff(b.0)));
    let &(first, (verdict, holds), _) = ranked.first()?;
    let name = &runs[first].variant;
    let mut answer = format!(
        "{name} is {} in {}: a {} verdict.",
        verdict.label(),
        share(&runs[0], holds),
        soundness(holds)
    );
    if ranked.len() > 1 {
        let stays = trial.hardest(first);
        answer = format!(
            "The hardest is {name}, and it stays so in {}: a {} ranking. {answer}",
            share(&runs[0], stays),
            soundness(stays)
        );
    }
    let row = |(at, (verdict, holds), diffs): &(usize, (Verdict, Support), Spread)| {
        let (low, high) = diffs.range();
        let range = Cell::figure(format!("{} to {}", change(low, Unit::Rate), change(high, Unit::Rate)), low);
        vec![
            runs[*at].variant.clone().into(),
            change_cell(runs[*at].diff(&key), Unit::Rate),
            range,
            verdict.label().into(),
            support_cell(*holds),
        ]
    };
    Some((
        answer,
        Table::new(["Variant", "Change", "Plausibly", "Verdict", "Holds in"], ranked.iter().map(row)),
    ))
}

/// The swings that move anything, named. Those of cards that play alike stand once, so that they do not
/// crowd out the rest.
fn kinds(swings: &[Swing]) -> Vec<(String, &Swing)> {
    let named = |(at, swing): (usize, &Swing)| {
        let alike = |other: &&Swing| other.uncertain.likeness == swing.uncertain.likeness;
        let name = match swings.iter().filter(alike).count() {
            1 => swing.uncertain.key.clone(),
            count => format!("{} (or any one of {} like it)", swing.uncertain.key, count - 1),
        };
        (swing.width() > 0.0 && !swings[..at].iter().any(|it| alike(&it))).then_some((name, &swings[at]))
    };
    swings.iter().enumerate().filter_map(named).collect()
}

fn swings<'a>(swings: impl IntoIterator<Item = (String, &'a Swing)>) -> Table {
    let row = |(name, swing): (String, &Swing)| {
        let end = |(value, diff): (&Value, Estimate)| {
            format!("{} if {}", change(diff.value, Unit::Rate), label(value))
        };
        let ends = swing.ends().map(|it| Cell::from(it.map(end).unwrap_or_default()));
        [name.into(), label(&swing.uncertain.present).into()].into_iter().chain(ends).collect()
    };
    Table::new(["Stand-in", "Now", "Harder", "Easier"], swings.into_iter().map(row))
}

fn tornado(found: &Sensitivity, swings: &[(String, &Swing)]) -> Block {
    let run = &found.trial.nominal[0];
    let (key, moved) = (run.info().headline(), found.runs.last().unwrap_or(run));
    let centre = run.estimate(&key).map_or(0.0, |it| it.value);
    let end = |(value, diff): (&Value, Estimate)| {
        (label(value), Estimate::around(centre + diff.value, diff.margin()))
    };
    let row = |(name, swing): &(String, &Swing)| {
        (
            format!("{name}, now {}", label(&swing.uncertain.present)),
            swing.ends().into_iter().flatten().map(end).collect(),
        )
    };
    let plot = Plot::Tornado(Tornado { centre, rows: swings.iter().take(IN_THE_TORNADO).map(row).collect() });
    let block = chart(
        run,
        format!("{}-tornado", run.game),
        "The stand-ins that matter most",
        (key.metric.label, Unit::Rate),
        plot,
    );
    subtitled(
        block,
        format!(
            "{}, with one value moved at a time. Played by {}, {}.",
            rules_title(run),
            run.strategy,
            games(moved)
        ),
    )
}

fn together(context: &ReportContext, trial: &PlausibleRuns) -> Vec<Block> {
    let run = &trial.nominal[0];
    let (info, count) = (run.info(), trial.versions.len());
    let subtitle = || {
        format!(
            "{}, played by {}. Dots are medians; lines span nine in ten of {count} plausible {}.",
            rules_title(run),
            run.strategy,
            info.words.versions
        )
    };
    let ranges = |things: &str, rows, band| {
        Plot::Spans(Ranges { things: things.to_owned(), rows, legend: Vec::new(), reference: None, band })
    };
    let mut blocks = Vec::new();
    if trial.nominal.len() > 1 {
        let row = |at: usize| {
            Some((
                trial.nominal[at].variant.clone(),
                vec![(ColorRole::Variant(at - 1), middle(&trial.diffs(at)?))],
            ))
        };
        let plot = ranges("house rule", (1..trial.nominal.len()).filter_map(row).collect(), context.band());
        let (name, measure) =
            (format!("{}-plausible-differences", run.game), format!("change in {}", info.headline.0.label));
        blocks.push(subtitled(
            chart(
                &standing_for(run, &trial.nominal),
                name,
                "What each house rule could change",
                (&measure, Unit::Points),
                plot,
            ),
            subtitle(),
        ));
    }
    for (group, noun) in groups(run) {
        let row = |(it, _): (&Subject, _)| {
            Some((it.name.clone(), vec![(color(it), middle(&trial.spread(0, &WIN_RATE.of(&it.id))?))]))
        };
        let plot = ranges(noun, run.ranking(group).into_iter().filter_map(row).collect(), None);
        let (name, title) = (
            format!("{}-plausible-win-rate-by-{noun}", run.game),
            format!("What each {noun}'s win rate could be"),
        );
        blocks.push(subtitled(chart(run, name, &title, ("win rate", Unit::Rate), plot), subtitle()));
        let row = |([first, second], holds): ([&str; 2], Support)| {
            vec![
                format!("{} ahead of {}", name_of(run, first), name_of(run, second)).into(),
                support_cell(holds),
                soundness(holds).into(),
            ]
        };
        blocks.push(Block::Table(Table::new(
            ["Ranking", "Holds in", "Which is"],
            trial.order_holds(group).into_iter().map(row),
        )));
    }
    let overall = run.rows.iter().filter(|row| row.key.subject == info.headline.1);
    let row = |row: &Row| {
        let (metric, (low, high)) = (row.key.metric, trial.spread(0, &row.key)?.range());
        let figures = [row.estimate?.value, low, high].map(|it| Cell::figure(figure(it, metric.unit), it));
        Some([capital(metric.label).into()].into_iter().chain(figures).collect())
    };
    blocks.push(Block::Table(Table::new(
        ["Figure", "As it stands", "Plausibly from", "To"],
        overall.filter_map(row),
    )));
    blocks
}
