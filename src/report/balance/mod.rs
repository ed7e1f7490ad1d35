//! The balance report: house rules ranked, a brief for each game, and then the figures behind the briefs.

mod advice;
mod brief;
mod charts;
mod house_rules;
mod sections;

use super::context::{ReportContext, command_line, flag_words};
use super::document::Document;
use super::phrases::only_if_words;
use crate::analysis::balance::{Balance, GameBalance, Played};
use crate::analysis::compare::{CASUAL, judge, ranked};
use crate::analysis::plausible::Soundness;
use crate::analysis::results::Run;
use crate::config::variant::Variant;
use crate::engine::concern::Unknowns;
use crate::engine::settings::EXPERT;
use crate::words::listed;

pub(crate) fn document(context: &ReportContext, balance: &Balance) -> Document {
    let experiments: Vec<&[Run]> =
        balance.house_rules.iter().map(|game| &game.plausible.nominal[..]).collect();
    let ranked = ranked(judge(&experiments, context.matters));
    let mut summary = house_rules::summary(context, &balance.house_rules, &ranked);
    let mut sections = house_rules::sections(context, &balance.house_rules, &ranked);
    for game in &balance.games {
        summary.extend(brief::blocks(context, game, balance.depth));
        sections.extend(sections::all(context, game));
    }
    context.document("Balance report".to_owned(), summary, sections)
}

/// `experts`, `casual players`, or `bold players`.
fn who(played: &Played) -> String {
    match played.run.strategy.as_str() {
        EXPERT => "experts".to_owned(),
        CASUAL => "casual players".to_owned(),
        other => format!("`{other}` players"),
    }
}

/// A command about these rules. `more` follows them.
fn command(verb: &str, rules: &Variant, more: &[String]) -> String {
    command_line(&[&[verb.to_owned(), rules.origin.clone()], more, &flag_words(&rules.flags)].concat())
}

/// Each kind of unknown number for which the game still has stand-ins.
fn unknowns(game: &GameBalance) -> impl Iterator<Item = &'static Unknowns> {
    let assumed = &game.lead().run.assumed;
    game.info().outline.unknowns.iter().filter(|it| assumed.iter().any(|key| key.starts_with(it.prefix)))
}

/// `how easily towers fall and the number of floors`. The pace of play bears only on a time.
fn unknown_names(game: &GameBalance, is_a_time: bool) -> String {
    let names: Vec<&str> = unknowns(game).filter(|it| is_a_time || !it.is_pace).map(|it| it.name).collect();
    if names.is_empty() { "the assumed numbers".to_owned() } else { listed(&names, "and") }
}

/// `holds up`, or what a claim depends on.
fn how_sure(game: &GameBalance, soundness: &Soundness, is_a_time: bool) -> String {
    let mut parts = Vec::new();
    if !soundness.only_if.is_empty() {
        parts.push(only_if_words(&soundness.only_if));
    }
    if !soundness.holds.is_robust() {
        parts.push(format!("depends on {}", unknown_names(game, is_a_time)));
    }
    if parts.is_empty() { "holds up".to_owned() } else { parts.join("; ") }
}
