//! Whether the model agrees with real games, and which strategy and reading come closest.

use super::chart::{Chart, ColorKey, ColorRole, Plot, Quantity, RangeRow, Ranges, Tick};
use super::context::{ReportContext, SCREENFUL};
use super::document::{Block, Cell, Document, Table};
use super::figures::figure;
use super::phrases::{assumed, rules_title};
use super::plots;
use crate::analysis::playtests::{Checked, ENOUGH_GAMES, Fit, ranked};
use crate::config::playtest_log::Log;
use crate::stats::estimate::Estimate;
use crate::words::{capital, counted, kebab, listed};

/// The most strategies and readings that a summary ranks.
const MAX_RANKED: usize = 6;

const RANGES: &str =
    "The ranges allow for the number of figures: a true model keeps within all of them about 19 times in 20.";

/// The first fit is that of the rules and the strategy that the user named.
pub(crate) fn document(context: &ReportContext, log: &Log, fits: &[Fit]) -> Document {
    let (own, games) = (&fits[0], log.games());
    let mut summary = vec![
        Block::Answer(answer(own, games)),
        Block::Text(format!(
            "The model is {}, played by `{}`. {}",
            rules_title(&own.run),
            own.run.strategy,
            caution(own, games)
        )),
        figures(own).into(),
    ];
    let ranked = ranked(fits);
    let (mut whole_ranking, mut small_print) = (Vec::new(), vec![RANGES.to_owned()]);
    if fits.len() > 1 {
        summary.push(Block::Text(best_fit(&ranked)));
        summary.push(ranking(&ranked[..ranked.len().min(MAX_RANKED)]).into());
        if ranked.len() > MAX_RANKED {
            whole_ranking.push(ranking(&ranked).into());
        }
        small_print
            .push("Luck alone gives a distance of about 1. Playing time has no part in it.".to_owned());
    }
    small_print.push(assumed(&own.run));
    summary.push(Block::Note(small_print.join(" ")));
    summary.push(Block::Note(format!("Read {}", log.contents)));

    let mut charts: Vec<Block> = own.figures.iter().map(|it| chart(it, own, &ranked).into()).collect();
    charts.push(Block::Note(format!("How the log was read: {}", log.info.instructions)));
    let sections = vec![
        context.section("Each figure", charts),
        context.section("Every strategy and reading tried", whole_ranking),
    ];
    context.document(format!("{}: the model beside your games", rules_title(&own.run)), summary, sections)
}

fn answer(own: &Fit, games: usize) -> String {
    let log = counted(games, "game");
    let outside = own.figures.iter().filter(|it| it.is_outside());
    let gaps: Vec<String> =
        outside.map(|it| format!("“{}” ({})", capital(it.figure.metric.label), verdict(it))).collect();
    if !gaps.is_empty() && !own.is_ruled_out() {
        format!("The model disagrees with your {log} only on {}.", listed(&gaps, "and"))
    } else if !gaps.is_empty() {
        format!("The model disagrees with your {log}. Luck does not explain {}.", listed(&gaps, "or"))
    } else if games < ENOUGH_GAMES {
        format!(
            "Too few games to tell. Nothing in your {log} goes against the model, but even a large error could \
             hide in fewer than {ENOUGH_GAMES}."
        )
    } else {
        format!("The model agrees with your {log}: luck could explain every difference.")
    }
}

/// What the answer does not show.
fn caution(own: &Fit, games: usize) -> String {
    if own.is_ruled_out() {
        return "The cause may be the players, a reading, or a stand-in.".to_owned();
    }
    if !own.figures.iter().any(Checked::is_outside) {
        return "An error within these ranges would not show; four times as many games would about halve them.".to_owned();
    }
    let rest = if games < ENOUGH_GAMES { " For the rest, the games are too few to tell." } else { "" };
    format!(
        "Only the playing time differs. That rests on the pace of play, which the keys under `seconds` set.{rest}"
    )
}

fn verdict(it: &Checked) -> &'static str {
    match it.is_outside() {
        true if it.observed > it.expected.high => "yours is higher",
        true => "yours is lower",
        false if it.games < ENOUGH_GAMES => "too few to tell",
        false => "agrees",
    }
}

fn figures(own: &Fit) -> Table {
    let mut table = Table::new(["Figure", "Games", "Yours", "Model", "Expected range", "Verdict"], []);
    for it in &own.figures {
        let (unit, Estimate { value, low, high }) = (it.figure.metric.unit, it.expected);
        table.rows.push(vec![
            capital(it.figure.metric.label).into(),
            Cell::figure(it.games.to_string(), it.games as f64),
            Cell::figure(figure(it.observed, unit), it.observed),
            Cell::figure(figure(value, unit), value),
            Cell::figure(format!("{} to {}", figure(low, unit), figure(high, unit)), low),
            Cell { warns: it.is_outside(), ..verdict(it).into() },
        ]);
    }
    table
}

/// `steady, if a stolen die goes home`.
fn label(fit: &Fit) -> String {
    let reading = fit.reading.as_ref().map(|reading| format!(", if {}", reading.words));
    format!("{}{}", fit.run.strategy, reading.unwrap_or_default())
}

fn best_fit(ranked: &[&Fit]) -> String {
    let (best, tried) = (ranked[0], ranked.len());
    let mut name = format!("`{}`", best.run.strategy);
    match &best.reading {
        Some(reading) => name += &format!(", if {} (`--set {}`)", reading.words, reading.change),
        None if ranked.iter().any(|fit| fit.reading.is_some()) => {
            name += ", with the rules read as they stand"
        }
        None => {}
    }
    match ranked.iter().filter(|fit| !fit.is_ruled_out()).count() {
        0 => format!(
            "None of the {tried} ways to play that were tried fits the log, so look to the stand-ins. The closest is {name}."
        ),
        1 => format!(
            "The best fit is {name}. Of the {tried} ways to play that were tried, the log allows no other."
        ),
        allowed => format!(
            "The best fit is {name}. But the log allows {allowed} of the {tried} ways to play that were tried, so it does not settle which."
        ),
    }
}

fn ranking(fits: &[&Fit]) -> Table {
    let mut table = Table::new(["Played as", "Distance", "Verdict"], []);
    for fit in fits {
        let outside = fit.figures.iter().find(|it| it.is_outside() && !it.figure.is_time());
        let verdict = outside.map_or("possible".to_owned(), |it| {
            format!("ruled out by “{}”", capital(it.figure.metric.label))
        });
        let distance = Cell::figure(format!("{:.1}", fit.distance()), fit.distance());
        table.add_row(&label(fit), [distance, verdict.into()]);
    }
    table
}

/// One figure of the log, against what each strategy and reading expects.
fn chart(logged: &Checked, own: &Fit, ranked: &[&Fit]) -> Chart {
    let (metric, within, outside) = (logged.figure.metric, ColorRole::Variant(0), ColorRole::Muted);
    let mut rows = vec![RangeRow::single("Your games", ColorRole::Overall, Estimate::exact(logged.observed))];
    let others = ranked.iter().copied().filter(|&fit| !std::ptr::eq(fit, own));
    for fit in [own].into_iter().chain(others).take(SCREENFUL) {
        if let Some(it) = fit.figures.iter().find(|it| it.figure.metric == metric && it.games == logged.games)
        {
            let color = if it.is_outside() { outside } else { within };
            rows.push(RangeRow::single(&label(fit), color, it.expected));
        }
    }
    let ranges = Ranges {
        legend: vec![ColorKey::new(within, "Takes in your figure"), ColorKey::new(outside, "Misses it")],
        reference: Some(Tick { at: logged.observed, label: "Your games".to_owned() }),
        ..Ranges::new("played as", rows)
    };
    let [yours, low, high] =
        [logged.observed, logged.expected.low, logged.expected.high].map(|value| figure(value, metric.unit));
    let (name, strategy) = (capital(metric.label), &own.run.strategy);
    let file = format!("playtests-{}", kebab(metric.name));
    plots::chart(&own.run, &file, "Your games beside the model", Quantity::of(metric), Plot::Expected(ranges))
        .showing(Some(format!("{name}: yours is {yours}, and {strategy} gives {low} to {high}")))
        .subtitled(format!("{}, {} in the log.", rules_title(&own.run), counted(logged.games, "game")))
}
