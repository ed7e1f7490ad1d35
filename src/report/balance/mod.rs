//! The balance report: house rules ranked, then each game's findings and the charts behind them.

mod findings;
mod sections;

use super::compare::{self, Judged};
use super::context::{ONLY_LUCK, ReportContext, assumed, played_by};
use super::document::{Block, Cell, Document, Finding, Section, Table};
use super::figures::change_cell;
use super::sensitivity::{A_JUDGEMENT, mark};
use crate::analysis::balance::{HouseRules, Report};
use crate::analysis::plausible::ROBUST;
use crate::analysis::results::Run;
use crate::engine::metric::Unit;

pub(crate) fn document(context: &ReportContext, report: &Report) -> Document {
    let (mut summary, mut sections) = house_rules(context, &report.house_rules);
    for edition in &report.editions {
        summary.push(Block::Heading(format!("{}, played by {}", edition.title, edition.run().strategy)));
        summary.push(Block::Findings(findings::all(edition, context.matters)));
        sections.extend(sections::all(context, edition));
    }
    let mut games: Vec<&Run> = report.house_rules.iter().map(|it| &it.trial.nominal[0]).collect();
    games.extend(report.editions.iter().map(|edition| edition.run()));
    games.sort_by_key(|run| run.game);
    games.dedup_by_key(|run| run.game);
    let mut lines: Vec<String> =
        games.iter().map(|run| format!("{}: {}", run.info().title, assumed(run))).collect();
    lines.push(format!(
        "A finding is robust if it holds in {:.0}% of plausible versions of the game. {A_JUDGEMENT}",
        ROBUST * 100.0
    ));
    lines.extend(context.preparation());
    lines.extend(context.stop(games.iter().map(|run| run.games()).max().unwrap_or(0)));
    lines.push(ONLY_LUCK.to_owned());
    summary.push(Block::Note(lines.join(" ")));
    context.document("Balance report".to_owned(), summary, sections)
}

/// One ranked table, then a section for each house rule.
fn house_rules(context: &ReportContext, games: &[HouseRules]) -> (Vec<Block>, Vec<Section>) {
    let comparisons: Vec<&[Run]> = games.iter().map(|game| &game.trial.nominal[..]).collect();
    let mut ranked = compare::judge(&comparisons, context.matters);
    compare::rank(&mut ranked);
    if ranked.is_empty() {
        return Default::default();
    }
    let game_of =
        |it: &Judged| games.iter().find(|game| game.drafts[0].info().id == it.run.game).unwrap_or(&games[0]);
    let mark = |it: &Judged| {
        let (verdict, holds) = game_of(it).trial.verdict(it.place, context.matters)?;
        Some(mark(it.run, verdict.label(), holds))
    };
    let row = |it: &Judged| {
        let description = &game_of(it).drafts[it.place].description;
        let name = if games.len() > 1 {
            format!("{} ({})", it.run.variant, it.run.info().title)
        } else {
            it.run.variant.clone()
        };
        let verdict = mark(it).map_or(it.verdict.label().to_owned(), |mark| {
            format!("{} ({})", it.verdict.label(), mark.label())
        });
        // A rule can leave the game as hard as it was, and still make it fairer.
        let verdict = [vec![verdict], it.moved_gaps()].concat().join("; ");
        vec![
            name.into(),
            Cell::from(description.clone()),
            it.differs().into(),
            change_cell(it.diff, Unit::Rate),
            verdict.into(),
        ]
    };
    let measure = |run: &&[Run]| {
        format!(
            "{}: points of {}. {}",
            run[0].info().title,
            run[0].info().headline.0.label,
            played_by(&run[0])
        )
    };
    let measures: Vec<String> = comparisons.iter().map(measure).collect();
    let summary = vec![
        Block::Answer(compare::tally(&ranked, "house rule")),
        Block::Table(Table::new(
            ["House rule", "Description", "What differs", "Difference", "Verdict"],
            ranked.iter().map(row),
        )),
        Block::Text(format!("Each is set against its unmodified game. {}", measures.join(" "))),
    ];
    let mut sections = Vec::new();
    for game in games.iter().filter(|game| game.drafts.len() > 2) {
        let own: Vec<&Judged> = ranked.iter().filter(|it| it.run.game == game.drafts[0].info().id).collect();
        sections.push(context.section(
            &format!("{}: house rules side by side", game.drafts[0].info().title),
            compare::overview(context, &own),
        ));
    }
    for it in &ranked {
        let drafts = &game_of(it).drafts;
        let mut blocks = compare::opening(context, drafts, it);
        blocks.insert(
            2,
            Block::Findings(vec![Finding {
                text: "Would the verdict hold if the stand-ins are off?".to_owned(),
                mark: mark(it),
            }]),
        );
        sections.push(compare::section(context, drafts, it, blocks));
    }
    (summary, sections)
}
