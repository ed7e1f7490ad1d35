//! A game's first page: the scorecard, the worst problems and two charts.

use super::series::{charts_of, value_chart};
use super::wording::verdict;
use super::{advice, scorecard};
use crate::analysis::balance::doubts::ReadingProbe;
use crate::analysis::balance::edition::Play;
use crate::analysis::balance::game::GameBalance;
use crate::analysis::balance::stages::Depth;
use crate::analysis::precision::widest_margin;
use crate::analysis::results::Run;
use crate::engine::game::Group;
use crate::report::chart::Chart;
use crate::report::context::ReportContext;
use crate::report::document::Block;
use crate::report::figures::typed;
use crate::report::phrases::{left_out, rules_title, unfinished};
use crate::report::run_charts::RunCharts;
use crate::stats::spread::ROBUST;
use crate::words::{counted, listed};

pub(super) fn blocks(context: &ReportContext, game: &GameBalance, depth: Depth) -> Vec<Block> {
    let (main, advice) = (game.main(), advice::all(game));
    let mut blocks = vec![Block::Brief(rules_title(&main.casual.run)), Block::Answer(answer(game))];
    blocks.extend(unfinished(main.plays().map(|it| &it.run)).map(Block::Text));
    blocks.extend([Block::Text(who_played(game, depth)), scorecard::table(game, context.matters).into()]);
    if !advice.is_empty() {
        blocks.extend([Block::Heading("What to try".to_owned()), Block::Advice(advice)]);
    }
    blocks.push(Block::Note(small_print(context, game)));
    for chart in charts(game) {
        let subtitle = format!("{}.", main.title);
        blocks.push(Chart { compact: true, subtitle, ..chart }.into());
    }
    blocks
}

fn answer(game: &GameBalance) -> String {
    let mut problems = Vec::new();
    for flaw in &game.problems {
        let (topic, figure) =
            (advice::topic(flaw).to_lowercase(), flaw.concern.read(&flaw.table(game.main()).run));
        problems.extend(figure.map(|it| format!("{topic} ({})", verdict(flaw.concern, it))));
    }
    let answer = match problems.len() {
        0 => return "Nothing that was measured is clearly a problem.".to_owned(),
        1 => format!("The one clear problem is {}.", problems[0]),
        _ => format!("The worst problems are {}.", listed(&problems, "and")),
    };
    let doubts = &game.doubts;
    let all_change = |it: &&ReadingProbe| {
        game.problems.iter().all(|flaw| match flaw.is_casual {
            true => !flaw.concern.agrees(&it.probe.casual, &doubts.nominal.casual),
            false => !flaw.concern.agrees(&it.probe.run, &doubts.nominal.run),
        })
    };
    match doubts.readings.iter().find(all_change) {
        Some(reading) => format!("{answer} That is so only if {}.", reading.info.by_default),
        None => answer,
    }
}

fn who_played(game: &GameBalance, depth: Depth) -> String {
    let mut text = match &game.main().expert {
  Some(_) => "Figures are for experts: computer players who play to win, as well as they can. In brackets are casual players, who follow a few simple habits.".to_owned(),
  None => "Figures are for casual players: computer players who follow a few simple habits.".to_owned(),
 };
    if depth.quick {
        text += " This is a quick look. It has fewer games than a full report, and leaves out the experts, whose verdicts may differ.";
    }
    let assumed: Vec<&str> =
        game.doubts.readings.iter().filter(|it| it.info.is_major).map(|it| it.info.by_default).collect();
    if !assumed.is_empty() {
        text += &format!(" The rulebook can be read in several ways; here {}.", listed(&assumed, "and"));
    }
    text
}

fn small_print(context: &ReportContext, game: &GameBalance) -> String {
    let (main, doubts) = (game.main(), &game.doubts);
    let unknown: Vec<&str> = doubts.to_settle().iter().map(|it| it.unknowns.name).collect();
    let mut lines = Vec::new();
    if !unknown.is_empty() {
        lines.push(format!("We had to assume {}.", listed(&unknown, "and")));
    }
    let who = if doubts.by_expert { "by experts (for tactics, casual players)" } else { "by casual players" };
    let with = main.label.as_ref().map_or(String::new(), |label| format!(", with {label}"));
    lines.push(format!(
  "“Holds up” means the same verdict under each other reading of the rules and in {}% of {} with other assumed numbers, played {who}{with}.",
  typed(ROBUST), counted(doubts.versions.len(), "version")
 ));
    if doubts.second_expert.is_some() {
        lines.push(
            "Experts learn by practice and differ by a few points, so a second one must agree too."
                .to_owned(),
        );
    }
    lines.extend(left_out(doubts.left_out, &main.casual.run));
    lines.push("A point is one win in 100 games. Aims are rules of thumb, and each fix is the best of the small changes tried.".to_owned());
    let games = main.lead().run.games();
    lines.extend(context.why_play_stopped(games, widest_margin(&main.skill.everyone)));
    lines.join(" ")
}

/// Survival, and then abilities or else characters, for the main edition.
fn charts(game: &GameBalance) -> Vec<Chart> {
    let (info, main) = (game.info(), game.main());
    let of_main = |pick: fn(&Play) -> Option<&Run>| {
        let mut charts = charts_of(game, |it| pick(it.play).filter(|_| it.edition.title == main.title));
        for series in &mut charts.series {
            series.label = series.label.rsplit(", ").next().unwrap_or_default().to_owned();
        }
        RunCharts { prefixes: vec![format!("{}-brief", info.id)], ..charts }
    };
    let (runs, values) = (of_main(|play| Some(&play.run)), of_main(|play| play.values.as_ref()));
    let mut charts =
        Vec::from_iter(info.outline.survival.as_ref().map(|survival| runs.survival(survival, "survival")));
    charts.push(
        match info.outline.values.as_ref().filter(|it| it.depend_on_use && !values.series.is_empty()) {
            Some(it) => value_chart(&values, &main.ablations, it.kind, it.metrics[0], it.kind.plural),
            None => runs.win_rates(Group::Characters),
        },
    );
    charts
}
