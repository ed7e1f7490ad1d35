//! Findings beyond the scorecard: those that survive every doubt, and what we cannot tell yet.

use super::scorecard::value_ends;
use super::wording::{depends_on, verdict};
use crate::analysis::balance::doubts::ToSettle;
use crate::analysis::balance::game::GameBalance;
use crate::analysis::compare::{evenness, group_gap};
use crate::analysis::plausible::Soundness;
use crate::analysis::results::{Ends, Run};
use crate::report::context::ReportContext;
use crate::report::document::{Block, Cell, Finding, Section, Table, named_row};
use crate::report::phrases::{A_JUDGEMENT, name_of};
use crate::report::value::parts::ValueReport;
use crate::stats::estimate::Estimate;
use crate::stats::verdict::Verdict;
use crate::words::{capital, listed};

/// Something that is so as the rules stand.
struct Claim {
    text: String,
    soundness: Soundness,
    depends_on: Option<String>,
}

fn claims(game: &GameBalance, matters: f64) -> Vec<Claim> {
    let (doubts, run, mut claims) = (&game.doubts, &game.doubts.nominal.run, Vec::new());
    let mut claim = |text: String, soundness: Soundness, figure: &dyn Fn(&Run) -> Option<Estimate>| {
        claims.push(Claim { text, depends_on: depends_on(doubts, &soundness, figure), soundness });
    };
    for concern in game.info().outline.concerns {
        let (Some(figure), soundness) =
            (concern.read(run), doubts.soundness(|it| concern.agrees(&it.run, &doubts.nominal.run)))
        else {
            continue;
        };
        // The brief has those that survive.
        if !soundness.holds.is_robust() || soundness.experts_differ {
            claim(format!("{}: {}", concern.topic, verdict(concern, figure)), soundness, &|run| {
                concern.read(run)
            });
        }
    }
    for group in run
        .groups()
        .into_iter()
        .filter(|&group| evenness(run, group, matters).is_some_and(|it| it == Verdict::Easier))
    {
        let (Some(Ends { best, worst }), noun) = (run.ends(group), group.noun(run.game)) else { continue };
        let stays_best = doubts.soundness(|it| it.run.ends(group).is_some_and(|ends| ends.best == best));
        claim(format!("The best-off {noun} is {}", name_of(run, best)), stays_best, &|run| {
            group_gap(run, group)
        });
        let stays_worst = doubts.soundness(|it| it.run.ends(group).is_some_and(|ends| ends.worst == worst));
        claim(format!("The worst-off {noun} is {}", name_of(run, worst)), stays_worst, &|run| {
            group_gap(run, group)
        });
    }
    if let Some(info) = &run.game.outline.values
        && let Some(Ends { best, worst }) = value_ends(&doubts.nominal, info)
    {
        let names = ValueReport { runs: &[], ablations: &game.main().ablations, by_strategy: true };
        let [best, worst] = [best, worst].map(|part| names.label(info.metrics[0], &part));
        let text = format!(
            "Casual players gain most from the {} {best}, and least from {worst}",
            info.kind.singular
        );
        claim(text, doubts.soundness(|it| value_ends(it, info)), &Run::headline);
    }
    if let (Some(info), Some(worst)) = (&run.game.outline.culprits, run.culprits().first()) {
        let soundness =
            doubts.soundness(|it| it.run.culprits().first().is_some_and(|it| it.part == worst.part));
        let depends_on = (!soundness.is_robust()).then(|| format!("depends on the real {}s", info.noun));
        claims.push(Claim {
            text: format!("The deadliest {} is {}", info.noun, name_of(run, worst.part)),
            soundness,
            depends_on,
        });
    }
    claims
}

pub(super) fn section(context: &ReportContext, game: &GameBalance) -> Section {
    let (doubts, run) = (&game.doubts, &game.doubts.nominal.run);
    let mut open = Table::new(
        [
            "So it seems, as the rules stand".to_owned(),
            "But it".to_owned(),
            format!("Plausible {} where it holds", run.game.words.versions),
        ],
        [],
    );
    let (mut sound, mut blocks) = (Vec::new(), Vec::new());
    for Claim { text, soundness: Soundness { holds, .. }, depends_on } in claims(game, context.matters) {
        match depends_on {
            Some(why) => open.rows.push(named_row(
                &text,
                [
                    why.replace("only if", "holds only if").into(),
                    Cell::figure(format!("{} of {}", holds.holds, holds.of), holds.share()),
                ],
            )),
            None => sound.push(Finding { text: text + ".", mark: None }),
        }
    }
    blocks.push(if open.rows.is_empty() {
        Block::Text("Every finding that was checked holds up.".to_owned())
    } else {
        open.into()
    });
    let mut steps = Vec::new();
    for ToSettle { unknowns, first } in doubts.to_settle() {
        let keys: Vec<String> = first.iter().map(|it| format!("`{}`", it.key)).collect();
        let first = if keys.is_empty() {
            String::new()
        } else {
            format!(" The {} moves most with {}.", run.game.headline.metric.label, listed(&keys, "and"))
        };
        steps.push(Finding {
            text: format!("{}. {}{first}", capital(unknowns.name), unknowns.how_to_settle),
            mark: None,
        });
    }
    if !steps.is_empty() {
        blocks.extend([Block::Heading("What would settle it".to_owned()), Block::Findings(steps)]);
    }
    if !sound.is_empty() {
        blocks.extend([Block::Heading("What holds up all the same".to_owned()), Block::Findings(sound)]);
    }
    let who =
        if doubts.by_expert { "experts, who did not practise the other numbers" } else { "casual players" };
    blocks.push(Block::Note(format!(
        "{}. Unless a line says otherwise, it was found and checked with {who}. {A_JUDGEMENT}",
        game.main().title
    )));
    context.section("what we cannot tell yet", blocks)
}
