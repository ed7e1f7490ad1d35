//! A game's worst problems, each with a fix to try.

use super::wording::{aim, depends_on, in_figures, key_in_words, number, plain};
use crate::analysis::balance::doubts::Doubts;
use crate::analysis::balance::fixes::{Candidate, Flaw};
use crate::analysis::balance::game::GameBalance;
use crate::analysis::results::Run;
use crate::config::variant::Variant;
use crate::config::vary;
use crate::engine::concern::Concern;
use crate::report::context::{command_line, flag_words};
use crate::report::document::Advice;
use crate::schema::change::{Change, joined};
use crate::schema::keys::Source;
use crate::words::counted;

/// A fix's side effect is told of if it takes a concern this far, in widths of its sound range.
const NOTICEABLE: f64 = 0.1;

pub(super) fn all(game: &GameBalance) -> Vec<Advice> {
    game.problems.iter().filter_map(|flaw| advice(game, flaw)).collect()
}

/// `Turn order`, or `Turn order for casual players`.
pub(super) fn topic(flaw: &Flaw) -> String {
    format!("{}{}", flaw.concern.topic, if flaw.is_casual { " for casual players" } else { "" })
}

/// The scorecard's doubts are about the lead's verdicts, so a casual problem comes with its own.
fn casual_doubts(doubts: &Doubts, concern: &Concern) -> Option<String> {
    let soundness = doubts.soundness(|it| concern.agrees(&it.casual, &doubts.nominal.casual));
    depends_on(doubts, &soundness, |run| concern.read(run))
}

fn advice(game: &GameBalance, flaw: &Flaw) -> Option<Advice> {
    let Flaw { concern, is_casual, fix, candidates } = flaw;
    let (main, table) = (game.main(), flaw.table(game.main()));
    let figure = in_figures(concern, concern.read(&table.run)?.value);
    let problem = format!("{}: {figure}; aim for {}.", topic(flaw), aim(concern));
    let doubt = casual_doubts(&game.doubts, concern).filter(|_| *is_casual);
    let doubt = doubt.map_or(String::new(), |it| format!("How sure: {it}. "));
    let Some(fix) = fix else {
        let fix = format!(
            "{doubt}None of {} that were tried clearly helps. `towerlab tune` can search further.",
            counted(*candidates, "small change")
        );
        return Some(Advice { problem, fix, command: String::new() });
    };
    let fixed = if *is_casual { &fix.casual } else { &fix.lead };
    let mut text = format!(
        "{doubt}{} That takes it {}",
        in_words(&main.casual.variant, &fix.candidate),
        from_to(concern, &table.run, fixed)?
    );
    if *is_casual {
        text += &format!(" (experts: {})", from_to(concern, &main.lead().run, &fix.lead)?);
    } else if main.expert.is_some() {
        text += &format!(" (casual: {})", from_to(concern, &main.casual.run, &fix.casual)?);
    }
    text += ".";
    for other in game.info().outline.concerns.iter().filter(|it| it.topic != concern.topic) {
        let miss = |run| other.read(run).map_or(0.0, |it| other.miss(it.value));
        if miss(fixed) > miss(&table.run) + NOTICEABLE {
            text += &format!(
                " The price, in {}: {}.",
                other.topic.to_lowercase(),
                in_figures(other, other.read(fixed)?.value)
            );
        }
    }
    let (origin, flags) = (&table.variant.origin, &table.variant.flags);
    let words = ["compare".to_owned(), origin.clone(), "--with".to_owned(), joined(&fix.candidate.changes)];
    Some(Advice { problem, fix: text, command: command_line(&[&words[..], &flag_words(flags)].concat()) })
}

fn from_to(concern: &Concern, before: &Run, after: &Run) -> Option<String> {
    Some(format!(
        "from {} to {}",
        number(concern, concern.read(before)?.value),
        number(concern, concern.read(after)?.value)
    ))
}

/// A change as something to try, in a sentence.
fn in_words(variant: &Variant, Candidate { changes, description }: &Candidate) -> String {
    if let Some(description) = description {
        return format!("Try this house rule: “{description}”");
    }
    let Change { key, value, .. } = &changes[0];
    let (now, readings) = (vary::find(variant, key).map(|it| it.setting), variant.info().outline.readings);
    match readings.iter().find(|it| it.key == key) {
        Some(reading) if now.is_some_and(|it| it.source == Source::Assumed) => {
            format!("Try ruling that {}.", reading.otherwise)
        }
        _ => format!(
            "Try changing {} from {}{} to {}.",
            key_in_words(variant, key),
            now.map(|it| plain(&it.value)).unwrap_or_default(),
            if now.is_some_and(|it| it.source == Source::Assumed) {
                " (our guess: check it first)"
            } else {
                ""
            },
            plain(value)
        ),
    }
}
