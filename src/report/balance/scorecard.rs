//! A designer's questions, each with its answer and what that depends on.

use super::wording::{depends_on, in_figures, meaning, number, plain, verdict};
use crate::analysis::balance::doubts::Probe;
use crate::analysis::balance::edition::Edition;
use crate::analysis::balance::game::GameBalance;
use crate::analysis::balance::skill::TacticVerdict;
use crate::analysis::results::{Ends, PartFigure, Run};
use crate::engine::concern::{Concern, Level};
use crate::engine::info::ValuesInfo;
use crate::engine::metric::{ALL, WIN_RATE};
use crate::report::document::{Cell, Table, named_row};
use crate::report::figures::{in_hundred, typed};
use crate::report::value::parts::ValueReport;
use crate::stats::verdict::Verdict;
use crate::words::{capital, listed, with_number};

/// A tactic that gains less than this pays, but is not said to dominate.
const DOMINANT: f64 = 0.1;
/// Skill that is worth this much outweighs the luck of a game.
const MUCH_SKILL: f64 = 0.2;
const HOLDS: &str = "holds up";

/// One edition's answer to a question.
struct Answer {
    verdict: String,
    /// In a sentence, and as briefly as can be.
    figures: String,
    briefly: String,
    warns: bool,
}

pub(super) fn table(game: &GameBalance, matters: f64) -> Table {
    let (main, doubts) = (game.main(), &game.doubts);
    let mut table = Table::new(["Question", "Verdict"], []);
    table.headers.push(main.label.as_ref().map_or("In figures".to_owned(), |label| format!("With {label}")));
    table
        .headers
        .extend(game.editions[1..].iter().filter_map(|it| Some(format!("With {}", it.label.as_ref()?))));
    table.headers.push("How sure".to_owned());
    let mut add = |topic: &str, answer: &dyn Fn(&Edition) -> Option<Answer>, sureness: String| {
        let Some(Answer { verdict, figures, warns, .. }) = answer(main) else { return };
        let mut row = named_row(topic, [Cell { warns, ..verdict.into() }, figures.into()]);
        for other in game.editions[1..].iter().map(answer) {
            row.push(other.map_or("-".into(), |it| Cell { warns: it.warns, ..it.briefly.into() }));
        }
        row.push(sureness.into());
        table.rows.push(row);
    };
    for concern in game.info().outline.concerns {
        add(concern.topic, &|edition| of_concern(edition, concern), concern_sureness(game, concern));
    }
    if let Some(info) = &game.info().outline.values {
        let sureness = match main.lead().values.is_some() && main.expert.is_some() {
            true => "not tried under other assumptions".to_owned(),
            false => depends_on(doubts, &doubts.soundness(|it| value_ends(it, info)), Run::headline)
                .unwrap_or(HOLDS.to_owned()),
        };
        add(&capital(info.kind.plural), &|edition| of_values(edition, info, matters), sureness);
    }
    add(
        "Skill or luck",
        &|edition| of_skill(edition, matters),
        "not tried under other assumptions".to_owned(),
    );
    let kind = |gain: f64| [matters, DOMINANT].map(|bar| gain >= bar);
    let tactic = depends_on(doubts, &doubts.soundness(|it| it.tactic_gain.map(kind)), |run| {
        run.estimate(&WIN_RATE.of(ALL))
    });
    add("Dominant tactic", &|edition| of_tactic(edition, matters), tactic.unwrap_or(HOLDS.to_owned()));
    table
}

/// What a concern's verdict depends on. A check at the casual table counts only if the expert's verdict is the same.
pub(super) fn concern_sureness(game: &GameBalance, concern: &Concern) -> String {
    let doubts = &game.doubts;
    if concern.level_in(&doubts.nominal.run) != concern.level_in(&game.main().lead().run) {
        return "depends on skill".to_owned();
    }
    depends_on(doubts, &doubts.soundness(|it| concern.agrees(&it.run, &doubts.nominal.run)), |run| {
        concern.read(run)
    })
    .unwrap_or(HOLDS.to_owned())
}

/// The parts that are worth most and least.
pub(super) fn value_ends(probe: &Probe, info: &ValuesInfo) -> Option<Ends<String>> {
    let Ends { best, worst } = Ends::of(&probe.values.as_ref()?.parts_by(info.metrics[0]))?;
    Some(Ends { best: best.part.to_owned(), worst: worst.part.to_owned() })
}

fn of_concern(edition: &Edition, concern: &Concern) -> Option<Answer> {
    let figure = concern.read(&edition.lead().run)?;
    let casual = edition
        .expert
        .as_ref()
        .and_then(|_| concern.read(&edition.casual.run))
        .map(|it| number(concern, it.value));
    let (verdict, beside) =
        (verdict(concern, figure), casual.map_or(String::new(), |it| format!(" (casual: {it})")));
    Some(Answer {
        verdict: verdict.to_owned(),
        figures: format!("{}{beside}", in_figures(concern, figure.value)),
        briefly: format!("{verdict}: {}{beside}", number(concern, figure.value)),
        warns: concern.sure_level(figure).is_some_and(|level| level != Level::Within),
    })
}

fn of_values(edition: &Edition, info: &ValuesInfo, matters: f64) -> Option<Answer> {
    let run = edition.plays().find_map(|play| play.values.as_ref())?;
    let (metric, report) =
        (info.metrics[0], ValueReport { runs: &[], ablations: &edition.ablations, by_strategy: true });
    let parts = run.parts_by(metric);
    let names = |parts: &[PartFigure]| {
        listed(&parts.iter().map(|it| report.label(metric, it.part)).collect::<Vec<_>>(), "and")
    };
    let (strong, weak) = parts.split_at(parts.partition_point(|it| it.figure.value >= matters));
    if !info.depend_on_use {
        let each: Vec<String> = parts
            .iter()
            .map(|it| format!("{} {:+.0}", report.label(metric, it.part), it.figure.value * 100.0))
            .collect();
        let moving = parts.iter().filter(|it| it.figure.value.abs() >= matters).count();
        let verdict = format!("{moving} of {} change the odds", parts.len());
        return Some(Answer {
            briefly: verdict.clone(),
            verdict,
            figures: format!("{} points, for casual players", listed(&each, "and")),
            warns: false,
        });
    }
    let (verdict, bar) = (format!("{} of {} pay", strong.len(), parts.len()), typed(matters));
    let is_sure = weak.iter().all(|it| it.figure.high < matters);
    let figures = match weak {
        [] => format!("each gains its player {bar} points or more"),
        _ if edition.expert.is_none() => {
            format!("the rest gain casual players under {bar} points, perhaps by poor use")
        }
        _ if is_sure => format!("an expert gains under {bar} points from {}", names(weak)),
        _ => format!("no clear gain to an expert from {}", names(weak)),
    };
    Some(Answer {
        briefly: format!("{} of {}", strong.len(), parts.len()),
        verdict,
        figures,
        warns: !weak.is_empty() && edition.expert.is_some(),
    })
}

fn of_skill(edition: &Edition, matters: f64) -> Option<Answer> {
    let Ends { best, worst } = Ends::of(&edition.skill.standings())?;
    let gap = best.rate.value - worst.rate.value;
    let verdict = if gap >= MUCH_SKILL {
        "skill counts"
    } else if gap >= matters {
        "more luck"
    } else {
        "all luck"
    };
    let (high, low) = (in_hundred(best.rate.value), in_hundred(worst.rate.value));
    let among = if edition.casual.run.game.multiplayer.is_some() { " beside casual players" } else { "" };
    let games = with_number("{} game|games", &high);
    let figures = format!("our best player wins {games} in 100{among}, and our weakest {low}");
    Some(Answer {
        verdict: verdict.to_owned(),
        figures,
        briefly: format!("{high} against {low}"),
        warns: gap < matters,
    })
}

fn of_tactic(edition: &Edition, matters: f64) -> Option<Answer> {
    let TacticVerdict { tactic, diff, verdict } =
        edition.skill.tactic_verdicts(matters).into_iter().next()?;
    let (option, gain) = (tactic.option.as_ref()?, format!("{:.0}", diff.value.max(0.0) * 100.0));
    let dominates = verdict == Verdict::Easier && diff.value >= DOMINANT;
    let verdict = if dominates { "there is one" } else { "none found" };
    let more = with_number("{} more game|games", &gain);
    let figures = match dominates {
        true => {
            format!("“{}: {}” wins a casual player {more} in 100", meaning(option.key), plain(&option.value))
        }
        false => format!("the best change of one habit wins a casual player {more} in 100"),
    };
    Some(Answer {
        verdict: verdict.to_owned(),
        figures,
        briefly: with_number("{} more win|wins", &gain),
        warns: dominates,
    })
}
