//! The tables and charts behind one game's brief. Its editions share them.

use super::series::{Shown, charts_of, shown, value_chart};
use super::{open_questions, readings, skill};
use crate::analysis::balance::edition::Edition;
use crate::analysis::balance::game::{GameBalance, SetGrid};
use crate::analysis::balance::stages::Depth;
use crate::analysis::results::{PartFigure, Run, Standing};
use crate::engine::metric::{ALL, Unit, WIN_RATE};
use crate::engine::settings::NamedSetting;
use crate::report::context::{ONLY_LUCK, ReportContext, command_line, flag_words};
use crate::report::document::{Block, Section, Table, named_row};
use crate::report::feel::feel_table;
use crate::report::figures::{cell, change_cell};
use crate::report::own_rules;
use crate::report::phrases::assumed;
use crate::report::plots::{Series, with_most_assumed};
use crate::report::run_charts::RunCharts;
use crate::report::simulate::{standings, totals, verdicts_by_group};
use crate::report::sweep::grid;
use crate::report::value::parts::{ValueReport, part_row};
use crate::schema::values::Setting;
use crate::words::{capital, counted, kebab};

pub(super) fn all(context: &ReportContext, game: &GameBalance, depth: Depth) -> Vec<Section> {
    let (main, charts) = (game.main(), charts_of(game, |it| Some(&it.play.run)));
    let mut sections = Vec::from_iter(readings::section(context, game));
    sections.push(open_questions::section(context, game));
    let simulate = |title, blocks| {
        each_table(game, title, blocks, |it| {
            Some(context.command_for("simulate", &it.play.variant, &[], it.play.run.games()))
        })
    };
    sections.push(simulate("who wins", who_wins(context, &charts)));
    let mut falls = Vec::from_iter(feel_table(&charts.series));
    falls.extend(charts.where_they_fall());
    sections.push(simulate("where they fall, and how it feels", falls));
    if let Some(SetGrid { axis, runs }) = &game.grid {
        sections.push(Section {
            title: format!("every mix of {}", axis.key),
            command: context.command_for(
                "sweep",
                &main.casual.variant,
                &["--vary".to_owned(), axis.key.clone()],
                runs[0].games(),
            ),
            blocks: vec![
                grid(&with_most_assumed(&runs[0], runs), axis, &runs[1..], &kebab(&main.title)).into(),
            ],
        });
    }
    sections.extend(values(context, game));
    sections.extend(skill::section(context, game, depth));
    sections.push(stand_ins(main));
    for section in &mut sections {
        section.title = format!("{}: {}", game.info().title, section.title);
    }
    sections
}

/// A section with a command for each table of players that it shows. The first is the section's own.
fn each_table(
    game: &GameBalance,
    title: &str,
    mut blocks: Vec<Block>,
    command: impl Fn(&Shown) -> Option<String>,
) -> Section {
    let (mut own, mut others) = (String::new(), Vec::new());
    for it in shown(game).iter().filter(|_| !blocks.is_empty()) {
        match command(it) {
            Some(line) if own.is_empty() => own = line,
            Some(line) if line != own => others.push(Block::Note(format!("For “{}”: `{line}`", it.label))),
            _ => {}
        }
    }
    blocks.extend(others);
    Section { title: title.to_owned(), command: own, blocks }
}

fn who_wins(context: &ReportContext, charts: &RunCharts) -> Vec<Block> {
    let Series { run: lead, label, .. } = &charts.series[0];
    let mut blocks = vec![Block::Text(format!(
        "{}. {}",
        capital(label),
        verdicts_by_group(lead, context.matters).join(" ")
    ))];
    blocks.extend(charts.who_wins());
    let mut rates = Table::new(["Win rate"], []);
    rates.headers.extend(charts.series.iter().map(|it| capital(&it.label)));
    let row = |name: &str, id: &str| {
        named_row(name, charts.series.iter().map(|it| cell(it.run.estimate(&WIN_RATE.of(id)), Unit::Rate)))
    };
    for Standing { subject, .. } in lead.groups().into_iter().flat_map(|group| lead.standings(group)) {
        rates.rows.push(row(&subject.name, &subject.id));
    }
    rates.rows.push(row("All", ALL));
    blocks.extend((charts.series.len() > 1).then(|| rates.into()));
    blocks.extend([Block::Heading(format!("In more detail: {label}")), standings(lead).into()]);
    blocks.extend(totals(lead).map(Block::Text));
    blocks.extend(own_rules::tables(lead));
    blocks.push(Block::Note(ONLY_LUCK.to_owned()));
    blocks
}

fn values(context: &ReportContext, game: &GameBalance) -> Option<Section> {
    let (main, info) = (game.main(), game.info().outline.values.as_ref()?);
    let (casual, charts) = (main.casual.values.as_ref()?, charts_of(game, |it| it.play.values.as_ref()));
    let report =
        ValueReport { runs: std::slice::from_ref(casual), ablations: &main.ablations, by_strategy: true };
    let mut blocks = vec![Block::Text(info.meaning.to_owned())];
    blocks.extend(report.poor_use(casual, &main.casual.variant).map(Block::Text));
    for &metric in info.metrics {
        if let [_] = charts.series[..] {
            blocks.extend(report.charts(info.kind, metric, &charts.prefixes[0]));
        } else {
            blocks.push(value_chart(&charts, &main.ablations, info.kind, metric, metric.name).into());
        }
        let mut table = Table::new([capital(metric.label)], []);
        table.headers.extend(charts.series.iter().map(|it| capital(&it.label)));
        for PartFigure { part, .. } in charts.series[0].run.parts_by(metric) {
            let value = |it: &Series| {
                change_cell(part_row(it.run, metric, part).and_then(|row| row.estimate), metric.unit)
            };
            table.rows.push(named_row(&report.label(metric, part), charts.series.iter().map(value)));
        }
        blocks.push(table.into());
    }
    let only = if main.has_every_ablation {
        Vec::new()
    } else {
        vec!["--only".to_owned(), info.kind.plural.to_owned()]
    };
    // A row that is averaged over replicates counts the games of them all.
    let games = |run: &Run| run.rows.iter().filter_map(|row| row.games).min().unwrap_or(1);
    let command = |it: &Shown| {
        Some(context.command_for("value", &it.play.variant, &only, games(it.play.values.as_ref()?)))
    };
    Some(each_table(game, &format!("what each {} is worth", info.kind.singular), blocks, command))
}

/// An assumed key, or all the assumed cells of one column.
struct StandIn<'a> {
    key: String,
    setting: &'a Setting,
    cells: usize,
}

fn stand_ins(edition: &Edition) -> Section {
    let mut stand_ins: Vec<StandIn> = Vec::new();
    for NamedSetting { key, setting, entry } in edition.casual.variant.settings.assumed() {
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
        assumed(&edition.casual.run)
    );
    let words = [
        vec!["rules".to_owned(), edition.casual.variant.origin.clone()],
        flag_words(&edition.casual.variant.flags),
    ]
    .concat();
    Section {
        title: "what is assumed".to_owned(),
        command: command_line(&words),
        blocks: vec![Block::Text(text), table.into()],
    }
}
