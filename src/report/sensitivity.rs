//! Whether the answers survive other plausible values for the stand-ins.

use super::chart::{Chart, ColorKey, ColorRole, Dot, Plot, Quantity, RangeRow, Ranges, Tick};
use super::compare::one::verdict_words;
use super::context::{ReportContext, SCREENFUL};
use super::document::{Block, Cell, Document, Table, named_row};
use super::figures::{cell, change, change_cell, figure, label};
use super::own_rules::variant_label;
use super::phrases::{
    A_JUDGEMENT, games, headline, in_versions, left_out, name_of, only_if_words, plausible_range, rules_title,
};
use super::plots::{chart, subject_color, with_most_assumed};
use crate::analysis::compare::{Comparison, judge, ranked};
use crate::analysis::plausible::{OrderSupport, OtherReading, PlausibleRuns, Soundness, VerdictSupport};
use crate::analysis::results::{Ends, Row, Standing};
use crate::analysis::sensitivity::{Sensitivity, Swing, Tried};
use crate::engine::game::Group;
use crate::engine::metric::{Unit, WIN_RATE};
use crate::stats::estimate::Estimate;
use crate::stats::spread::Support;
use crate::words::capital;

const CHECK_FIRST: usize = 10;
const IN_THE_TORNADO: usize = 20;

fn support_cell(support: Support) -> Cell {
    Cell::figure(format!("{} of {}", support.holds, support.of), support.share())
}

fn soundness(support: Support) -> &'static str {
    if support.is_robust() { "holds up" } else { "depends on the assumed numbers" }
}

pub(crate) fn document(context: &ReportContext, found: &Sensitivity) -> Document {
    let (plausible, run) = (&found.plausible, &found.plausible.nominal[0]);
    let (title, versions) = (rules_title(run), run.game.words.versions);
    let spread = plausible.spread(0, &run.game.headline());
    let range =
        spread.map(|it| format!(", and {} in nine of ten plausible {versions}", plausible_range(run, &it)));
    let span = format!("{title} gives {} as it stands{}.", headline(run), range.unwrap_or_default());
    let mut summary = house_rules(plausible, context.matters);
    summary.push(if summary.is_empty() { Block::Answer(span) } else { Block::Text(span) });
    if found.is_unsettled(context.matters) {
        let text = "Even as the rules stand, these games do not settle every verdict: ask for more with -n.";
        summary.insert(1, Block::Text(text.to_owned()));
    }
    if found.is_noisy() {
        let text = "With so few games, the luck of the dice widens every range: ask for more with -n.";
        summary.push(Block::Text(text.to_owned()));
    }
    summary.extend(left_out(plausible.left_out, run).map(Block::Text));
    summary.extend(
        run.groups().into_iter().filter_map(|group| ranking_sentence(plausible, group)).map(Block::Text),
    );

    summary.extend(readings(plausible, context.matters));

    let (moving, mut one_at_a_time) = (distinct_swings(&found.swings), Vec::new());
    if !moving.is_empty() {
        let (these, what) =
            (if moving.len() >= CHECK_FIRST { "these ten" } else { "these" }, run.game.headline.metric.label);
        summary.push(Block::Heading(format!("Check {these} first: they move the {what} most, in points")));
        summary.push(swings_table(&moving[..moving.len().min(CHECK_FIRST)]).into());
        let all: Vec<_> = found
            .swings
            .iter()
            .map(|swing| NamedSwing { name: swing.uncertain.key.clone(), swing })
            .collect();
        one_at_a_time = vec![tornado(found, &moving).into(), swings_table(&all).into()];
    }
    summary.push(Block::Note(format!(
        "{A_JUDGEMENT} Readings, and values that you have set, stay put in them. Played by `{}`.",
        run.strategy
    )));
    summary.extend(context.small_print(&plausible.nominal));
    let sections = vec![
        context.section("One value at a time", one_at_a_time),
        context.section("All together", together(context, plausible)),
    ];
    context.document(format!("{title}: if the stand-ins are wrong"), summary, sections)
}

/// Each other way to read the rules, with the setting that picks it.
fn readings(plausible: &PlausibleRuns, matters: f64) -> Vec<Block> {
    if plausible.readings.is_empty() {
        return Vec::new();
    }
    let game = plausible.nominal[0].game;
    let mut table = Table::new(["if", "set", game.headline.metric.label].map(capital), []);
    table.add_row("As it stands", [Cell::default(), cell(plausible.nominal[0].headline(), Unit::Rate)]);
    for OtherReading { info, change, runs } in &plausible.readings {
        let headline = cell(runs[0].headline(), Unit::Rate);
        table.add_row(&capital(info.otherwise), [change.to_string().into(), headline]);
    }
    let all = || [&plausible.nominal].into_iter().chain(plausible.readings.iter().map(|it| &it.runs));
    for (at, run) in plausible.nominal[1..].iter().enumerate() {
        table.headers.push(variant_label(run));
        for (row, runs) in table.rows.iter_mut().zip(all()) {
            row.push(verdict_words(&judge(&[runs], matters)[at]).into());
        }
    }
    vec![Block::Heading("Readings of the rules: you know which you play, so set it".to_owned()), table.into()]
}

fn ranking_sentence(plausible: &PlausibleRuns, group: Group) -> Option<String> {
    let (run, Ends { best, worst }) = (&plausible.nominal[0], plausible.ends_hold(group)?);
    let weaker = if best.holds.holds < worst.holds.holds { best.holds } else { worst.holds };
    Some(format!(
        "The ranking by {} {}: {} stays best off in {}, and {} worst off in {}.",
        group.noun(run.game),
        soundness(weaker),
        name_of(run, best.id),
        in_versions(run, best.holds),
        name_of(run, worst.id),
        worst.holds.holds
    ))
}

/// How often each house rule's verdict holds, as an answer and a table; nothing if there is none.
fn house_rules(plausible: &PlausibleRuns, matters: f64) -> Vec<Block> {
    let (baseline, mut blocks) = (&plausible.nominal[0], Vec::new());
    let mut table = Table::new(["Variant", "Change", "Plausibly", "Verdict", "Holds in"], []);
    let mut ranked = ranked(judge(&[&plausible.nominal], matters));
    ranked.retain(|it| it.diff.is_some());
    for it @ &Comparison { place, run, diff, .. } in &ranked {
        let (Some(VerdictSupport { verdict, soundness: Soundness { holds, only_if, .. } }), Some(diffs)) =
            (plausible.verdict(it, matters), plausible.diffs(place))
        else {
            continue;
        };
        let name = &variant_label(run);
        if blocks.is_empty() {
            let mut answer = format!(
                "{name} is {} in {}, so the verdict {}.",
                verdict.label(),
                in_versions(baseline, holds),
                if holds.is_robust() && !only_if.is_empty() {
                    "does not depend on the assumed numbers"
                } else {
                    soundness(holds)
                }
            );
            if !only_if.is_empty() {
                answer += &format!(" It is so {}.", only_if_words(&only_if));
            }
            if ranked.len() > 1 {
                let stays = plausible.hardest(place);
                answer = format!(
                    "The hardest is {name}, and it stays so in {}, so the ranking {}. {answer}",
                    in_versions(baseline, stays),
                    soundness(stays)
                );
            }
            blocks.push(Block::Answer(answer));
        }
        let Estimate { low, high, .. } = diffs.range();
        let range = Cell::figure(format!("{} to {}", change(low, Unit::Rate), change(high, Unit::Rate)), low);
        let change = change_cell(diff, Unit::Rate);
        table.add_row(name, [change, range, verdict.label().into(), support_cell(holds)]);
    }
    if !table.rows.is_empty() {
        blocks.extend(table.clipped(SCREENFUL));
    }
    blocks
}

struct NamedSwing<'a> {
    name: String,
    swing: &'a Swing,
}

/// The swings that move anything. Those of rows that play alike stand once, so that they do not crowd out the rest.
fn distinct_swings(swings: &[Swing]) -> Vec<NamedSwing<'_>> {
    let mut distinct = Vec::new();
    for (at, swing) in swings.iter().enumerate().filter(|(_, swing)| swing.width() > 0.0) {
        let is_alike = |other: &Swing| other.uncertain.likeness == swing.uncertain.likeness;
        if swings[..at].iter().any(is_alike) {
            continue;
        }
        let name = match swings[at + 1..].iter().filter(|other| is_alike(other)).count() {
            0 => swing.uncertain.key.clone(),
            others => format!("{} (or any one of {others} like it)", swing.uncertain.key),
        };
        distinct.push(NamedSwing { name, swing });
    }
    distinct
}

fn swings_table(swings: &[NamedSwing]) -> Table {
    let end = |tried: &Option<Tried>| match tried {
        Some(Tried { value, diff }) => {
            format!("{} if {}", change(diff.value, Unit::Rate), label(value)).into()
        }
        None => Cell::default(),
    };
    let row = |NamedSwing { name, swing }: &NamedSwing| {
        named_row(name, [label(&swing.uncertain.present).into(), end(&swing.lowest), end(&swing.highest)])
    };
    Table::new(["Stand-in", "Now", "Harder", "Easier"], swings.iter().map(row))
}

fn tornado(found: &Sensitivity, swings: &[NamedSwing]) -> Chart {
    let run = &found.plausible.nominal[0];
    let (centre, mut rows) = (run.value_or_zero(&run.game.headline()), Vec::new());
    let dot = |Tried { value, diff }: &Tried| Dot {
        color: if diff.value < 0.0 { ColorRole::Harder } else { ColorRole::Easier },
        estimate: Estimate::around(centre + diff.value, diff.margin()),
        tried: label(value),
    };
    for NamedSwing { name, swing } in swings.iter().take(IN_THE_TORNADO) {
        let dots = swing.lowest.iter().chain(&swing.highest).map(dot).collect();
        rows.push(RangeRow { label: format!("{name}, now {}", label(&swing.uncertain.present)), dots });
    }
    let metric = run.game.headline.metric;
    let unchanged = format!("With nothing changed: {}", figure(centre, metric.unit));
    let plot = Plot::Tornado(Ranges {
        legend: vec![ColorKey::new(ColorRole::Harder, "Lower"), ColorKey::new(ColorRole::Easier, "Higher")],
        reference: Some(Tick { at: centre, label: unchanged }),
        ..Ranges::new("what is changed", rows)
    });
    let games = games(&swings[0].swing.runs[0]);
    let subtitle =
        format!("{}, with one value moved at a time. Played by {}, {games}.", rules_title(run), run.strategy);
    chart(run, "tornado", "The stand-ins that matter most", Quantity::of(metric), plot).subtitled(subtitle)
}

fn together(context: &ReportContext, plausible: &PlausibleRuns) -> Vec<Block> {
    let (run, mut blocks) = (&plausible.nominal[0], Vec::new());
    let subtitle = format!(
        "{}, played by {}. Dots are medians; lines span nine in ten of {} plausible {}.",
        rules_title(run),
        run.strategy,
        plausible.versions.len(),
        run.game.words.versions
    );
    if plausible.nominal.len() > 1 {
        blocks.push(plausible_differences(context, plausible).subtitled(subtitle.clone()).into());
    }
    for group in run.groups() {
        blocks.push(plausible_win_rates(plausible, group).subtitled(subtitle.clone()).into());
        let mut table = Table::new(["Ranking", "Holds in", "So it"], []);
        for OrderSupport { ahead, behind, holds } in plausible.order_holds(group) {
            let claim = format!("{} ahead of {}", name_of(run, ahead), name_of(run, behind));
            table.add_row(&claim, [support_cell(holds), soundness(holds).into()]);
        }
        blocks.push(table.into());
    }
    let mut table = Table::new(["Figure", "As it stands", "Plausibly from", "To"], []);
    for Row { key, estimate, .. } in
        run.rows.iter().filter(|row| row.key.subject == run.game.headline.subject)
    {
        let (Some(estimate), Some(spread)) = (estimate, plausible.spread(0, key)) else { continue };
        let figures = [estimate.value, spread.range().low, spread.range().high];
        let cells = figures.map(|it| Cell::figure(figure(it, key.metric.unit), it));
        table.add_row(&capital(key.metric.label), cells);
    }
    blocks.push(table.into());
    blocks
}

fn plausible_differences(context: &ReportContext, plausible: &PlausibleRuns) -> Chart {
    let (baseline, mut rows) = (&plausible.nominal[0], Vec::new());
    for (place, run) in plausible.nominal.iter().enumerate().skip(1) {
        rows.extend(plausible.diffs(place).map(|diffs| {
            RangeRow::single(&variant_label(run), ColorRole::Variant(place - 1), diffs.range())
        }));
    }
    chart(
        &with_most_assumed(baseline, &plausible.nominal),
        "plausible-differences",
        "What each house rule could change",
        Quantity::change_in(baseline.game.headline.metric),
        Plot::Spans(Ranges { band: context.band(), ..Ranges::new("house rule", rows) }),
    )
}

fn plausible_win_rates(plausible: &PlausibleRuns, group: Group) -> Chart {
    let (run, mut rows) = (&plausible.nominal[0], Vec::new());
    for Standing { subject, .. } in run.standings(group) {
        let spread = plausible.spread(0, &WIN_RATE.of(&subject.id));
        rows.extend(
            spread.map(|spread| RangeRow::single(&subject.name, subject_color(subject), spread.range())),
        );
    }
    let noun = group.noun(run.game);
    let (name, title) =
        (format!("plausible-win-rate-by-{noun}"), format!("What each {noun}'s win rate could be"));
    chart(run, &name, &title, Quantity::of(&WIN_RATE), Plot::Spans(Ranges::new(noun, rows)))
}
