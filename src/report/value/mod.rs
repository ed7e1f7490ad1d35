//! What each part of a game is worth.

pub(super) mod charts;
pub(crate) mod pairs;
pub(super) mod parts;
mod sentences;

use self::parts::{Family, ValueReport};
use super::context::ReportContext;
use super::document::{Block, Document, Table};
use super::part_groups::group_of;
use super::phrases::rules_title;
use crate::analysis::results::Run;
use crate::config::variant::Variant;
use crate::engine::ablation::Ablation;
use crate::engine::own_rules::metrics::RULE_PARTS;
use crate::words::{capital, counted};

/// The rows of one ranking in a summary.
const MAX_IN_THE_SUMMARY: usize = 10;
/// The most sentences in an answer on what variants change.
const MAX_ANSWERS: usize = 3;

pub(crate) fn document(
    context: &ReportContext,
    variant: &Variant,
    runs: &[Run],
    ablations: &[Ablation],
) -> Document {
    let values = ValueReport { runs, ablations };
    let (first, families) = (&runs[0], values.families());
    let ends: Vec<String> = families.iter().filter_map(|family| values.ends(first, family.lead())).collect();
    let mut answers = Vec::new();
    for run in &runs[1..] {
        answers.extend(families.iter().filter_map(|family| values.moved(run, family.lead())));
    }
    answers.truncate(MAX_ANSWERS);
    let mut text = vec![values.played_by()];
    if families.iter().any(|family| *family.kind != RULE_PARTS) {
        text.extend(first.game.outline.values.as_ref().map(|it| it.meaning.to_owned()));
    }
    if families.iter().any(|family| *family.kind == RULE_PARTS) {
        let mean = if first.game.plays_characters_apart() {
            ", as a mean over all the characters played"
        } else {
            ""
        };
        text.push(format!(
            "A rule's value is the {} with it, less that without it{mean}.",
            first.game.headline.metric.label
        ));
    }
    if !answers.is_empty() {
        text.insert(0, format!("As the rules stand: {}", ends.join(" ")));
    } else if !ends.is_empty() {
        answers = ends;
    } else {
        answers.push("No value can be measured: the rules would be illegal with or without it.".to_owned());
    }

    let (mut summary, mut sections) =
        (vec![Block::Answer(answers.join(" ")), Block::Text(text.join(" "))], Vec::new());
    summary.extend(values.poor_use(first, variant).map(Block::Text));
    for family in &families {
        let table = values.table(&family.metrics);
        summary.extend(in_short(&values, family, &table));
        let charts = family.metrics.iter().flat_map(|metric| values.charts(family.kind, metric));
        sections.push(context.section(
            &capital(family.lead().label),
            charts.chain(table.if_longer_than(MAX_IN_THE_SUMMARY)).collect(),
        ));
    }
    if runs.iter().flat_map(|run| &run.rows).any(|row| row.estimate.is_none()) {
        summary.push(Block::Note(
            "A dash means that the rules would be illegal with it or without it.".to_owned(),
        ));
    }
    summary.extend(context.small_print(runs));
    context.document(format!("{}: what each part is worth", rules_title(first)), summary, sections)
}

/// A long ranking of parts that come in groups, such as cards in decks, shows the best and the worst of each.
fn in_short(values: &ValueReport, family: &Family, table: &Table) -> Vec<Block> {
    let (noun, parts) = (family.kind.singular, values.parts(family.lead()));
    let groups: Option<Vec<&str>> = parts.iter().map(|part| group_of(&values.runs[0], noun, part)).collect();
    let Some(groups) = groups.filter(|_| parts.len() > MAX_IN_THE_SUMMARY) else {
        return table.clipped(MAX_IN_THE_SUMMARY);
    };
    let mut short = Table::new([String::new()].into_iter().chain(table.headers.clone()), []);
    for (best, group) in groups.iter().enumerate().filter(|&(at, group)| !groups[..at].contains(group)) {
        let worst = groups.iter().rposition(|it| it == group).unwrap_or(best);
        let ends = if worst == best { vec![("Only", best)] } else { vec![("Best", best), ("Worst", worst)] };
        for (end, at) in ends {
            short.add_row(&format!("{end} {group} {noun}"), table.rows[at].clone());
        }
    }
    let note = format!(
        "To see all {}, add `--format markdown` or `--out DIR`. `--only NAME` measures one.",
        counted(parts.len(), noun)
    );
    vec![short.into(), Block::Note(note)]
}
