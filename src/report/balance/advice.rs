//! A game's worst problems, each with what to try.

use super::{command, how_sure, unknown_names, who};
use crate::analysis::balance::{Flaw, GameBalance, Played, Remedy};
use crate::analysis::plausible::Soundness;
use crate::analysis::tune::Proposal;
use crate::config::vary;
use crate::engine::settings::STRATEGY;
use crate::report::document::Advice;
use crate::report::figures::label;
use crate::report::scorecard::{in_figures, number};
use crate::schema::change::{Change, joined};
use crate::words::{listed, some_of};

pub(super) fn all(game: &GameBalance) -> Vec<Advice> {
    game.flaws.iter().map(|flaw| advice(game, flaw)).collect()
}

/// `Turn order`, or `Turn order for casual players` if not all the players have the problem.
pub(super) fn topic(game: &GameBalance, flaw: &Flaw) -> String {
    let concern = flaw.verdict.concern;
    let shares_it =
        |played: &Played| concern.assess(&played.run).is_some_and(|it| it.grade == flaw.verdict.grade);
    if game.played.iter().all(shares_it) {
        concern.topic.to_owned()
    } else {
        format!("{} for {}", concern.topic, who(&game.played[flaw.players]))
    }
}

/// Only the lead's verdicts are doubted.
pub(super) fn soundness(game: &GameBalance, flaw: &Flaw) -> Option<Soundness> {
    game.soundness(flaw.verdict).filter(|_| flaw.players == 0)
}

fn advice(game: &GameBalance, flaw: &Flaw) -> Advice {
    let (concern, rules) = (flaw.verdict.concern, &game.lead().variant);
    let mut sentences = Vec::new();
    if let Some(doubt) = soundness(game, flaw).filter(|it| !it.is_robust()) {
        let verb = if doubt.only_if.is_empty() { "" } else { "holds " };
        sentences
            .push(format!("Take care: this verdict {verb}{}.", how_sure(game, &doubt, concern.is_a_time())));
    }
    let keys: Vec<String> = flaw.keys.iter().map(|key| format!("`{key}`")).collect();
    sentences.push(match &flaw.remedy {
        Remedy::Fix(fix) => {
            let (change, effect) = (in_words(game, fix), effect(game, flaw, fix));
            format!("Try {change}. That gives {effect}, and makes nothing else on the scorecard worse.")
        }
        Remedy::Costly(fix, harmed) => format!(
            "We found no single change that is safe: {} reaches the aim, but makes {} worse. Search further:",
            in_words(game, fix),
            harmed.topic.to_lowercase()
        ),
        Remedy::NoneFound => {
            format!(
                "No single change that we tried to {} reaches the aim. Search further:",
                some_of(&keys, "or")
            )
        }
        Remedy::NotSought if keys.is_empty() => format!(
            "We offer no fix, since the numbers to change are our stand-ins. Settle {}, and then search for a fix:",
            unknown_names(game, false)
        ),
        Remedy::NotSought => "Search for a fix:".to_owned(),
    });
    let command = match &flaw.remedy {
        Remedy::Fix(fix) => command("compare", rules, &["--with".to_owned(), joined(&fix.changes)]),
        _ => command("tune", rules, &tune_flags(game, flaw)),
    };
    let problem = format!("{}: {}.", topic(game, flaw), in_figures(flaw.verdict));
    Advice { problem, fix: sentences.join(" "), command }
}

/// ``changing `floors` from 10 to 12``.
fn in_words(game: &GameBalance, fix: &Proposal) -> String {
    let Change { key, value, .. } = &fix.changes[0];
    let now = vary::find(&game.lead().variant, key).map(|it| label(&it.setting.value));
    format!("changing `{key}` from {} to {}", now.unwrap_or_default(), label(value))
}

/// `85 for experts and 71 for casual players`.
fn effect(game: &GameBalance, flaw: &Flaw, fix: &Proposal) -> String {
    let mut figures = Vec::new();
    for (played, run) in game.played.iter().zip(&fix.runs) {
        figures
            .extend(flaw.verdict.concern.assess(run).map(|it| format!("{} for {}", number(it), who(played))));
    }
    listed(&figures, "and")
}

fn tune_flags(game: &GameBalance, flaw: &Flaw) -> Vec<String> {
    let concern = flaw.verdict.concern;
    let mut words = vec!["--goal".to_owned(), concern.goal(game.info())];
    for lever in concern.levers {
        words.extend(["--vary", lever].map(String::from));
    }
    if let [lead, casual] = &game.played[..] {
        words.push("--across".to_owned());
        words.push(format!("{STRATEGY}={},{}", lead.run.strategy, casual.run.strategy));
    }
    words
}
