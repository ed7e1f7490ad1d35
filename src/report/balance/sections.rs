//! The tables and charts behind one edition's findings.

use super::findings::{reordering, tactic_verdicts};
use crate::analysis::balance::{Edition, Skill};
use crate::analysis::results::Run;
use crate::config::variant_config::{STRATEGY, VariantConfig};
use crate::engine::game::Group;
use crate::engine::metric::{Unit, WIN_RATE};
use crate::report::chart::{Heat, Plot, Ranges};
use crate::report::context::{
    ReportContext, assumed, chart, command_line, games, groups, played_by, rules_title, standing_for,
    strategy_color, subtitled,
};
use crate::report::document::{Block, Cell, Section, Table};
use crate::report::figures::{cell, change_cell};
use crate::report::simulate::{fairness, fall_charts, standings, totals, win_charts};
use crate::report::sweep::grid;
use crate::report::value::ValueReport;
use crate::stats::verdict::Verdict;
use crate::words::{capital, counted, kebab, same_name};

/// The tactics that are listed.
const BEST_TACTICS: usize = 8;

pub(super) fn all(context: &ReportContext, edition: &Edition) -> Vec<Section> {
    let (run, draft, prefix) = (edition.run(), &edition.draft, kebab(&edition.title));
    let section = |title: &str, command, blocks| Section {
        title: format!("{}: {title}", edition.title),
        command,
        blocks,
    };
    let simulate = || context.recipe("simulate", draft, &[], run.games());
    let verdicts = groups(run).into_iter().filter_map(|group| fairness(run, group, context.matters));
    let who_wins = [
        verdicts.map(Block::Text).collect(),
        win_charts(run, &prefix),
        vec![Block::Table(standings(run)), Block::Text(format!("{} {}", totals(run), played_by(run)))],
    ];
    let mut sections = vec![
        section("who wins", simulate(), who_wins.concat()),
        section("where they fall", simulate(), fall_charts(run, &prefix)),
    ];
    if let Some((axis, runs)) = &edition.grid {
        let command =
            context.recipe("sweep", draft, &["--vary".to_owned(), axis.key.clone()], runs[0].games());
        let widest = standing_for(&runs[0], runs);
        sections.push(section(
            &format!("every mix of {}", axis.key),
            command,
            vec![grid(&widest, axis, &runs[1..], &prefix)],
        ));
    }
    let (command, blocks) = values(context, edition, &prefix);
    sections.push(section(&format!("what each {} is worth", run.info().words.part), command, blocks));
    let ladder = &edition.skill.ladder;
    let others =
        ladder[1..].iter().flat_map(|run| ["--with".to_owned(), format!("{STRATEGY}={}", run.strategy)]);
    let command = context.recipe("compare", draft, &others.collect::<Vec<_>>(), ladder[0].games());
    let mut blocks = skill(context, &edition.skill, &prefix);
    blocks.extend(one_player(context, edition));
    sections.push(section("how much skill matters", command, blocks));
    let command =
        command_line(["rules", &draft.origin].into_iter().chain(draft.flags.iter().map(String::as_str)));
    sections.push(section("what is assumed", command, stand_ins(edition)));
    sections.iter_mut().flat_map(|it| &mut it.blocks).for_each(|block| name_edition(block, edition));
    sections
}

/// A chart travels without its heading, so it must say for how many players it is.
fn name_edition(block: &mut Block, edition: &Edition) {
    let info = edition.draft.info();
    if let (Block::Chart(chart), Some((key, _))) = (block, info.outline.editions) {
        let said = chart.subtitle.contains(&format!("{key}="));
        chart.subtitle = chart.subtitle.replacen(info.title, &edition.title, usize::from(!said));
    }
}

/// A draft whose command sets one more key. The user's flags for that key, or within it, give way.
fn set(draft: &VariantConfig, key: &str, value: &str) -> VariantConfig {
    let mut draft = draft.clone();
    let replaced = |flag: &[String]| match flag[0].as_str() {
        "--set" => flag[1].split(['=', '.']).next().is_some_and(|first| same_name(first, key)),
        other => other.strip_prefix("--") == Some(key),
    };
    draft.flags = draft.flags.chunks_exact(2).filter(|flag| !replaced(flag)).flatten().cloned().collect();
    draft.flags.extend(["--set".to_owned(), format!("{key}={value}")]);
    draft
}

/// How to play again what the section's own command leaves out: one player's strategies and tactics.
fn one_player(context: &ReportContext, edition: &Edition) -> Option<Block> {
    let (skill, draft) = (&edition.skill, &edition.draft);
    let (table, who, rungs, what) = match draft.info().outline.level_seats {
        Some((key, value)) => {
            (set(draft, key, value), "strategy.seat-1", &skill.rungs[..], "one seat's figures")
        }
        None => (draft.clone(), STRATEGY, &[][..], "the tactics"),
    };
    let rungs = rungs.iter().map(|(name, _)| format!("{who}={name}"));
    let tactics = skill.tactics.iter().take(BEST_TACTICS).map(|(label, _)| format!("{who}.{label}"));
    let with: Vec<String> = rungs.chain(tactics).flat_map(|change| ["--with".to_owned(), change]).collect();
    let command = context.recipe("compare", &table, &with, skill.table.games());
    (!with.is_empty()).then(|| Block::Note(format!("For {what}: `{command}`")))
}

fn values(context: &ReportContext, edition: &Edition, prefix: &str) -> (String, Vec<Block>) {
    let worth = ValueReport { runs: &edition.values, ablations: &edition.ablations, by_strategy: true };
    let (first, info) = (&edition.values[0], edition.run().info());
    let mut blocks = Vec::new();
    for family in worth.families() {
        blocks.push(Block::Text(info.words.value_is.to_owned()));
        for metric in family {
            blocks.extend(worth.charts(metric, prefix));
            blocks.push(Block::Table(worth.table(&[metric])));
        }
    }
    let only = edition
        .ablations
        .iter()
        .filter(|_| !info.tables.is_empty())
        .flat_map(|it| ["--only".to_owned(), it.part.clone()]);
    let games = |run: &Run| run.rows.iter().filter_map(|row| row.games).min().unwrap_or(1);
    for other in &edition.values[1..] {
        let command =
            context.recipe("value", &set(&edition.draft, STRATEGY, &other.strategy), &[], games(other));
        blocks.push(Block::Note(format!("For the figures under {}: `{command}`", other.strategy)));
    }
    (context.recipe("value", &edition.draft, &only.collect::<Vec<_>>(), games(first)), blocks)
}

fn skill(context: &ReportContext, skill: &Skill, prefix: &str) -> Vec<Block> {
    let (first, info) = (&skill.ladder[0], skill.ladder[0].info());
    let key = info.headline();
    let mut ladder: Vec<&Run> = skill.ladder.iter().collect();
    let figure = |run: &Run| run.estimate(&key).map_or(0.0, |it| it.value);
    ladder.sort_by(|a, b| figure(b).total_cmp(&figure(a)));
    let ranges = |rows| {
        Plot::Ranges(Ranges {
            things: STRATEGY.to_owned(),
            rows,
            legend: Vec::new(),
            reference: None,
            band: None,
        })
    };
    let everyone = || format!("{}. {}.", rules_title(first), capital(&games(first)));

    let row = |run: &&Run| {
        Some((run.strategy.clone(), vec![(strategy_color(run, &run.strategy), run.estimate(&key)?)]))
    };
    let title = format!(
        "{} under each strategy{}",
        capital(key.metric.label),
        if info.seats > 0 { ", in every seat" } else { "" }
    );
    let headline = chart(
        first,
        format!("{prefix}-strategies"),
        &title,
        (key.metric.label, Unit::Rate),
        ranges(ladder.iter().filter_map(row).collect()),
    );
    let row = |run: &&Run| {
        vec![
            run.strategy.clone().into(),
            cell(run.estimate(&key), Unit::Rate),
            run.roster.manner.clone().into(),
        ]
    };
    let table = Table::new([STRATEGY, key.metric.label, "how it plays"].map(capital), ladder.iter().map(row));
    let mut blocks = vec![subtitled(headline, everyone()), Block::Table(table)];

    if info.seats > 0 {
        let rows = skill
            .standings()
            .into_iter()
            .map(|(name, rate)| (name.to_owned(), vec![(strategy_color(first, name), rate)]))
            .collect();
        let title = format!("The skill ladder: one seat among {} players", first.strategy);
        blocks.push(chart(
            &skill.table,
            format!("{prefix}-skill-ladder"),
            &title,
            ("that seat's win rate", Unit::Rate),
            ranges(rows),
        ));
    }
    blocks.extend(reordering(skill, context.matters).map(Block::Text));
    let cells = |id: &str| ladder.iter().map(|run| run.estimate(&WIN_RATE.of(id))).collect();
    let rows = first
        .ranking(Group::Characters)
        .into_iter()
        .map(|(it, _)| (it.name.clone(), cells(&it.id)))
        .collect();
    let (noun, columns) = (info.words.member, ladder.iter().map(|run| run.strategy.clone()).collect());
    let plot = Plot::Heat(Heat { x_label: STRATEGY.to_owned(), y_label: noun.to_owned(), columns, rows });
    let by_member = chart(
        first,
        format!("{prefix}-skill-by-{noun}"),
        &format!("Win rate by {noun} and strategy"),
        ("win rate", Unit::Rate),
        plot,
    );
    blocks.push(subtitled(by_member, everyone()));

    let row = |((label, run), (diff, verdict)): (&(String, Run), (_, Verdict))| {
        vec![
            Cell::from(label.clone()),
            cell(run.estimate(&skill.own), Unit::Rate),
            change_cell(Some(diff), Unit::Rate),
            verdict.label().into(),
        ]
    };
    if !skill.tactics.is_empty() {
        let whose = if info.seats > 0 { " in one seat" } else { "" };
        blocks.push(Block::Heading(format!(
            "The best of {} to one option{whose}",
            counted(skill.tactics.len(), "change")
        )));
        let rows =
            skill.tactics.iter().zip(tactic_verdicts(skill, context.matters)).take(BEST_TACTICS).map(row);
        blocks.push(Block::Table(Table::new(["Tactic", "Win rate", "Change", "For that player"], rows)));
    }
    blocks
}

/// The assumed keys one by one, and the assumed cells counted by column.
fn stand_ins(edition: &Edition) -> Vec<Block> {
    let mut rows: Vec<(String, String, &str, usize)> = Vec::new();
    for (key, setting, entry) in edition.settings.assumed() {
        let pattern = entry.map(|entry| key.replacen(&format!(".{}.", entry.id), ".*.", 1));
        match rows.iter_mut().find(|row| Some(&row.0) == pattern.as_ref()) {
            Some(row) => row.3 += 1,
            None => rows.push((
                pattern.clone().unwrap_or(key),
                setting.value.to_string(),
                setting.key.help,
                usize::from(pattern.is_some()),
            )),
        }
    }
    let row = |(key, value, help, cells): (String, String, &str, usize)| {
        vec![key.into(), if cells > 0 { counted(cells, "cell") } else { value }.into(), help.into()]
    };
    let text = format!(
        "{} `towerlab sensitivity` tells which matter most, and `towerlab init` gives you files to put your own in.",
        assumed(edition.run())
    );
    vec![
        Block::Text(text),
        Block::Table(Table::new(["Key", "Stand-in", "Meaning"], rows.into_iter().map(row))),
    ]
}
