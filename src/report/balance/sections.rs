//! The tables and charts behind one edition's findings.

use super::skill;
use crate::analysis::balance::edition::{Edition, SetGrid};
use crate::analysis::results::Run;
use crate::engine::info::Editions;
use crate::engine::settings::{NamedSetting, STRATEGY};
use crate::report::context::{ReportContext, command_line, flag_words};
use crate::report::document::{Block, Section, Table, named_row};
use crate::report::own_rules;
use crate::report::phrases::{assumed, played_by};
use crate::report::plots::with_most_assumed;
use crate::report::simulate::{fall_charts, standings, totals, verdicts_by_group, win_charts};
use crate::report::sweep::grid;
use crate::report::value::parts::{Family, ValueReport};
use crate::schema::values::Setting;
use crate::words::{counted, kebab};

pub(super) fn all(context: &ReportContext, edition: &Edition) -> Vec<Section> {
    let (run, variant, prefix) = (edition.run(), &edition.variant, kebab(&edition.title));
    let command = context.command_for("simulate", variant, &[], run.games());
    let mut sections = vec![
        Section {
            title: "who wins".to_owned(),
            command: command.clone(),
            blocks: who_wins(context, run, &prefix),
        },
        Section { title: "where they fall".to_owned(), command, blocks: fall_charts(run, &prefix) },
    ];
    if let Some(SetGrid { axis, runs }) = &edition.grid {
        sections.push(Section {
            title: format!("every mix of {}", axis.key),
            command: context.command_for(
                "sweep",
                variant,
                &["--vary".to_owned(), axis.key.clone()],
                runs[0].games(),
            ),
            blocks: vec![grid(&with_most_assumed(&runs[0], runs), axis, &runs[1..], &prefix).into()],
        });
    }
    sections.extend(values(context, edition, &prefix));
    sections.extend(skill::section(context, edition, &prefix));
    sections.push(stand_ins(edition));
    for section in &mut sections {
        section.title = format!("{}: {}", edition.title, section.title);
        for block in &mut section.blocks {
            name_edition(block, edition);
        }
    }
    sections
}

/// A chart travels without its heading, so it must say which edition it is of.
fn name_edition(block: &mut Block, edition: &Edition) {
    let info = edition.variant.info();
    if let (Block::Chart(chart), Some(Editions { key, .. })) = (block, &info.outline.editions)
        && !chart.subtitle.contains(&format!("{key}="))
    {
        chart.subtitle = chart.subtitle.replacen(info.title, &edition.title, 1);
    }
}

fn who_wins(context: &ReportContext, run: &Run, prefix: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> =
        verdicts_by_group(run, context.matters).into_iter().map(Block::Text).collect();
    blocks.extend(win_charts(run, prefix));
    let sentences: Vec<String> = totals(run).into_iter().chain([played_by(run)]).collect();
    blocks.extend([standings(run).into(), Block::Text(sentences.join(" "))]);
    blocks.extend(own_rules::tables(run));
    blocks
}

fn values(context: &ReportContext, edition: &Edition, prefix: &str) -> Option<Section> {
    let (first, info) = (edition.values.first()?, edition.variant.info().outline.values.as_ref()?);
    let report = ValueReport { runs: &edition.values, ablations: &edition.ablations, by_strategy: true };
    let mut blocks = Vec::new();
    for Family { kind, metrics } in report.families() {
        blocks.push(Block::Text(info.meaning.to_owned()));
        for metric in metrics {
            blocks.extend(report.charts(kind, metric, prefix));
            blocks.push(report.table(&[metric]).into());
        }
    }
    let only = if edition.has_every_ablation {
        Vec::new()
    } else {
        vec!["--only".to_owned(), info.kind.plural.to_owned()]
    };
    // A row that is averaged over replicates counts the games of them all.
    let games = |run: &Run| run.rows.iter().filter_map(|row| row.games).min().unwrap_or(1);
    for other in &edition.values[1..] {
        let command = context.command_for(
            "value",
            &edition.variant.with_flag_for(STRATEGY, &other.strategy),
            &only,
            games(other),
        );
        blocks.push(Block::Note(format!("For the figures under {}: `{command}`", other.strategy)));
    }
    let command = context.command_for("value", &edition.variant, &only, games(first));
    Some(Section { title: format!("what each {} is worth", info.kind.singular), command, blocks })
}

/// An assumed key, or all the assumed cells of one column.
struct StandIn<'a> {
    key: String,
    setting: &'a Setting,
    cells: usize,
}

fn stand_ins(edition: &Edition) -> Section {
    let mut stand_ins: Vec<StandIn> = Vec::new();
    for NamedSetting { key, setting, entry } in edition.variant.settings.assumed() {
        let Some(entry) = entry else {
            stand_ins.push(StandIn { key, setting, cells: 0 });
            continue;
        };
        let key = key.replacen(&format!(".{}.", entry.id), ".*.", 1);
        match stand_ins.iter_mut().find(|it| it.key == key) {
            Some(column) => column.cells += 1,
            None => stand_ins.push(StandIn { key, setting, cells: 1 }),
        }
    }
    let mut table = Table::new(["Key", "Stand-in", "Meaning"], []);
    for StandIn { key, setting, cells } in stand_ins {
        let value = if cells > 0 { counted(cells, "cell") } else { setting.value.to_string() };
        table.rows.push(named_row(&key, [value.into(), setting.key.help.into()]));
    }
    let text = format!(
        "{} `towerlab sensitivity` tells which matter most, and `towerlab init` gives you files to put your own in.",
        assumed(edition.run())
    );
    let words =
        [vec!["rules".to_owned(), edition.variant.origin.clone()], flag_words(&edition.variant.flags)]
            .concat();
    Section {
        title: "what is assumed".to_owned(),
        command: command_line(&words),
        blocks: vec![Block::Text(text), table.into()],
    }
}
