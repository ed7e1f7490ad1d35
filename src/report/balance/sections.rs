//! The figures behind one game's brief, what they rest on, and what else can be asked.

use super::brief::whose;
use super::charts::{charts_of, set_label};
use super::{command, unknowns, who};
use crate::analysis::balance::{GameBalance, Played};
use crate::analysis::plausible::OtherReading;
use crate::analysis::results::{PartFigure, Standing};
use crate::engine::game::Group;
use crate::engine::info::ValuesInfo;
use crate::engine::metric::{ALL, Unit, WIN_RATE};
use crate::report::context::ReportContext;
use crate::report::document::{Block, Cell, Finding, Section, Table, named_row};
use crate::report::feel::feel_table;
use crate::report::figures::{cell, change_cell};
use crate::report::own_rules;
use crate::report::scorecard::in_figures;
use crate::report::value::parts::{part_label, part_row};
use crate::words::{capital, listed};

pub(super) fn all(context: &ReportContext, game: &GameBalance) -> Vec<Section> {
    let Played { variant, run, values, .. } = game.lead();
    let section = |title: &str, command: &str, blocks| Section {
        title: format!("{}. {title}", game.info().title),
        command: command.to_owned(),
        blocks,
    };
    let simulate = context.command_for("simulate", variant, &[], run.games());
    let mut sections = vec![section("Who survives and who wins", &simulate, who_wins(game))];
    if let Some(info) = game.info().outline.values.as_ref().filter(|_| !game.ablations.is_empty()) {
        // A row that is averaged over replicates counts the games of them all.
        let replicates = game.ablations.iter().map(|it| it.replicate).max().unwrap_or(0).max(1);
        let only = ["--only", info.kind.plural].map(String::from);
        let value = context.command_for("value", variant, &only, values.games() / replicates);
        sections.push(section(
            &format!("What each {} is worth", info.kind.singular),
            &value,
            parts(game, info),
        ));
    }
    let charts = charts_of(game, |it| &it.run);
    let mut feel = Vec::from_iter(feel_table(&charts.series));
    feel.extend(feel.first().map(|_| Block::Note(game.info().outline.feel_meanings.to_owned())));
    feel.extend(charts.by_step());
    sections.push(section("How it feels", &simulate, feel));
    sections.push(section("What it rests on", &context.command, rests_on(game)));
    sections
}

/// Adds a column for each kind of player.
fn headers(game: &GameBalance, table: &mut Table, what: &str) {
    table.headers.extend(game.played.iter().map(|it| format!("{what}, {}", who(it))));
}

fn who_wins(game: &GameBalance) -> Vec<Block> {
    let (lead, charts) = (&game.lead().run, charts_of(game, |it| &it.run));
    let survival = lead.game.outline.survival.as_ref();
    let mut blocks = Vec::from_iter(survival.map(|info| charts.survival_by(info, Group::Characters).into()));
    let mut table = Table::new(["Who"], []);
    headers(game, &mut table, "Win rate");
    let row = |name: &str, id: &str| {
        named_row(name, game.played.iter().map(|it| cell(it.run.estimate(&WIN_RATE.of(id)), Unit::Rate)))
    };
    for Standing { subject, .. } in lead.groups().into_iter().flat_map(|group| lead.standings(group)) {
        table.rows.push(row(&subject.name, &subject.id));
    }
    table.rows.push(row("All", ALL));
    blocks.push(table.into());
    blocks.extend(own_rules::tables(lead));
    let mut note = "Each ± is a 95% interval. It covers luck, and not a wrong stand-in.".to_owned();
    if let [_, casual] = &game.played[..] {
        note += &format!(" Add `--strategy {}` to any command for {}.", casual.run.strategy, who(casual));
    }
    blocks.push(Block::Note(note));
    blocks
}

/// Each part's value, beside how often it is used or else the win rate that it gives.
fn parts(game: &GameBalance, &ValuesInfo { kind, metric, usage, .. }: &ValuesInfo) -> Vec<Block> {
    let mut table = Table::new([capital(kind.singular)], []);
    headers(game, &mut table, "Value");
    headers(game, &mut table, if usage.is_some() { "Used" } else { "Win rate" });
    for PartFigure { part, .. } in game.lead().values.parts_by(metric) {
        let value = |it: &Played| part_row(&it.values, metric, part).and_then(|row| row.estimate);
        let values = game.played.iter().map(|it| change_cell(value(it), metric.unit));
        let mut row = named_row(&part_label(&game.ablations, metric, part), values);
        if let Some(usage) = usage {
            row.extend(game.played.iter().map(|it| cell(it.run.estimate(&usage.of(part)), Unit::Rate)));
        } else if let Some(place) = game.ablations.iter().position(|it| it.part == part) {
            row[0] = capital(&set_label(&game.ablations[place])).into();
            row.extend(game.played.iter().map(|it| cell(it.sets[place].headline(), Unit::Rate)));
        }
        table.rows.push(row);
    }
    let noun = kind.singular;
    let meaning = match usage {
        Some(_) => format!(
            "A value is the points of win rate that one player gains by being allowed that {noun} alone, over \
             being allowed none. “Used” is the share of the games that have it in which somebody uses it."
        ),
        None => format!(
            "A value is the points of win rate that the {noun} adds, when the same games are played again."
        ),
    };
    vec![Block::Text(meaning), table.into()]
}

fn rests_on(game: &GameBalance) -> Vec<Block> {
    let (rules, mut blocks) = (&game.lead().variant, Vec::new());
    let steps: Vec<Finding> = unknowns(game)
        .map(|it| Finding { text: format!("{}. {}", capital(it.name), it.how_to_settle), mark: None })
        .collect();
    if !steps.is_empty() {
        let text = "The rulebook does not give these numbers, so we made up stand-ins. Put in your own, and make \
                    the report again.";
        blocks.extend([Block::Text(text.to_owned()), Block::Findings(steps)]);
    }
    blocks.extend(readings(game));

    let mut more = Table::new(["To ask", "Run"], []);
    let strategies = ["--vary", "strategy"].map(String::from);
    for (question, verb, flags) in [
        ("Which values are assumed?", "rules", &[][..]),
        ("Which stand-ins should I check first?", "sensitivity", &[]),
        ("What is every other part worth?", "value", &[]),
        ("How much does skill matter?", "sweep", &strategies),
    ] {
        more.rows.push(named_row(question, [format!("`{}`", command(verb, rules, flags)).into()]));
    }
    blocks.push(more.into());
    blocks
}

/// Each other way to read the rulebook, with the verdicts that it changes.
fn readings(game: &GameBalance) -> Vec<Block> {
    let lead = &game.lead().run;
    let headline = capital(lead.game.headline.metric.label);
    let mut table = Table::new(["If you play that", "Add", &headline, "Verdicts that change"], []);
    for OtherReading { info, change, runs } in &game.plausible.readings {
        let mut changes = Vec::new();
        for verdict in lead.scorecard() {
            if game.soundness(verdict).is_some_and(|it| it.only_if.iter().any(|it| it.key == info.key)) {
                let (topic, now) = (verdict.concern.topic, verdict.concern.assess(&runs[0]));
                changes.push(now.map_or(topic.to_owned(), |it| format!("{topic}: {}", in_figures(it))));
            }
        }
        for claim in game.hardly_used() {
            if claim.soundness.holds.is_robust()
                && claim.soundness.only_if.iter().any(|it| it.key == info.key)
            {
                let noun = game.info().outline.values.as_ref().map_or("", |it| it.kind.singular);
                changes.push(format!("{} {noun} is used more", capital(&whose(game, &claim))));
            }
        }
        let changes: Cell = if changes.is_empty() { "none".into() } else { changes.join(". ").into() };
        let cells = [format!("`--set {change}`").into(), cell(runs[0].headline(), Unit::Rate), changes];
        table.rows.push(named_row(info.otherwise, cells));
    }
    if table.rows.is_empty() {
        return Vec::new();
    }
    let major = game.plausible.readings.iter().filter(|it| it.info.is_major);
    let assumed: Vec<&str> = major.map(|it| it.info.by_default).collect();
    let mut text = "The rulebook can be read in more than one way, and you know which you play.".to_owned();
    if !assumed.is_empty() {
        text += &format!(" In this report, {}.", listed(&assumed, "and"));
    }
    text += &format!(" This is how {} fare under each other reading.", who(game.lead()));
    vec![Block::Text(text), table.into()]
}
