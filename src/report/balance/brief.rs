//! A game's first pages: the answer, the scorecard, what to try, and four charts.

use super::{advice, charts, how_sure, unknown_names, who};
use crate::analysis::balance::{Claim, Depth, GameBalance, Played};
use crate::analysis::concerns::{ENOUGH_GAMES, Grade};
use crate::analysis::precision::widest_margin;
use crate::analysis::results::{Ends, PartFigure};
use crate::engine::metric::Unit;
use crate::report::context::ReportContext;
use crate::report::document::{Block, Cell, Finding, Table, named_row};
use crate::report::figures::{change, percent};
use crate::report::phrases::{hidden_turn_order, left_out, name_of, rules_title, unfinished};
use crate::report::scorecard::{aim, in_figures, verdict_cell};
use crate::report::value::parts::part_label;
use crate::stats::spread::ROBUST;
use crate::words::{capital, listed, thousands};

/// Above this headline, there is little room left for a part to show its worth.
const NEARLY_ALWAYS: f64 = 0.95;

pub(super) fn blocks(context: &ReportContext, game: &GameBalance, depth: Depth) -> Vec<Block> {
    let run = &game.lead().run;
    let mut blocks = vec![Block::Brief(rules_title(run)), Block::Answer(answer(game))];
    blocks.extend(unfinished(game.played.iter().map(|it| &it.run)).map(Block::Text));
    blocks.extend([Block::Text(who_played(game, depth)), scorecard(game).into()]);
    blocks.extend(hidden_turn_order(run).map(Block::Text));
    if run.games() >= ENOUGH_GAMES {
        let texts = hardly_used(game).into_iter().chain(ranking(game)).chain(best_and_worst(game));
        let findings: Vec<Finding> = texts.map(|text| Finding { text, mark: None }).collect();
        blocks.extend((!findings.is_empty()).then_some(Block::Findings(findings)));
    }
    if !game.flaws.is_empty() {
        blocks.extend([Block::Heading("What to try".to_owned()), Block::Advice(advice::all(game))]);
    }
    blocks.push(Block::Note(small_print(context, game)));
    blocks.extend(charts::of_the_brief(game).into_iter().map(Block::Chart));
    blocks
}

fn answer(game: &GameBalance) -> String {
    let scorecard = game.lead().run.scorecard();
    if game.lead().run.games() < ENOUGH_GAMES {
        return format!("Too few games to tell: a verdict needs {}. Raise -n.", thousands(ENOUGH_GAMES));
    }
    let mut problems = Vec::new();
    for flaw in &game.flaws {
        let is_doubtful = advice::soundness(game, flaw).is_some_and(|it| !it.is_robust());
        let doubt = if is_doubtful { ", if our assumptions are right" } else { "" };
        problems.push(format!(
            "{} ({}{doubt})",
            advice::topic(game, flaw).to_lowercase(),
            flaw.verdict.label()
        ));
    }
    let mut answer = match &problems[..] {
        [] if scorecard.iter().any(|it| it.grade == Grade::NeedsMoreGames) => {
            "No problem is clear yet, but some figures need more games.".to_owned()
        }
        [] => "Nothing on the scorecard is clearly a problem.".to_owned(),
        [only] => format!("The main problem is {only}."),
        all => format!("The worst problems are {}.", listed(all, "and")),
    };
    let mut unused = game.hardly_used();
    unused.retain(|it| it.soundness.holds.is_robust());
    if let Some(values) = game.info().outline.values.as_ref().filter(|_| !unused.is_empty()) {
        let names: Vec<String> = unused.iter().map(|it| whose(game, it)).collect();
        let doubt =
            if unused.iter().all(|it| it.soundness.is_robust()) { "" } else { ", as we read the rules" };
        let who = capital(&who(game.lead()));
        answer += &format!(" {who} hardly use {} {}{doubt}.", listed(&names, "or"), values.kind.singular);
    }
    answer
}

/// `the Wizard's`.
pub(super) fn whose(game: &GameBalance, claim: &Claim) -> String {
    format!("the {}'s", name_of(&game.lead().run, claim.id))
}

fn who_played(game: &GameBalance, depth: Depth) -> String {
    let mut text = format!("Computer players played {} games", thousands(game.lead().run.games()));
    if let Some(editions) = &game.info().outline.editions {
        let count = game.lead().variant.settings.values.get(editions.key);
        text += &format!(" with {count} {}", editions.key);
    } else if game.info().plays_characters_apart() {
        text += &format!(" with each {}", game.info().words.character);
    }
    text += &match &game.played[..] {
        [only] => format!(", as {}.", who(only)),
        _ => ". Experts play to win. Casual players often take a slightly worse option.".to_owned(),
    };
    if depth.quick {
        text += " This is a quick look: a full report plays more games, and looks for fixes.";
    }
    text
}

fn scorecard(game: &GameBalance) -> Table {
    let (lead, others) = (game.lead(), &game.played[1..]);
    let mut table = Table::new(["Question".to_owned(), capital(&who(lead))], []);
    table.headers.extend(["In figures", "How sure"].map(String::from));
    table.headers.extend(others.iter().map(|it| capital(&who(it))));
    table.headers.extend(game.editions.iter().map(|it| format!("{}, {}", capital(&who(lead)), it.label)));
    for verdict in lead.run.scorecard() {
        let concern = verdict.concern;
        let sureness = game.soundness(verdict).map(|it| how_sure(game, &it, concern.is_a_time()));
        let mut row = named_row(
            concern.topic,
            [
                Cell { warns: verdict.is_problem(), ..verdict.label().into() },
                format!("{} (aim: {})", in_figures(verdict), aim(concern)).into(),
                sureness.unwrap_or("-".to_owned()).into(),
            ],
        );
        let beside = others.iter().map(|it| &it.run).chain(game.editions.iter().map(|it| &it.run));
        row.extend(beside.map(|run| verdict_cell(concern.assess(run))));
        table.rows.push(row);
    }
    table
}

/// A sentence for each part that is hardly used, whatever the unknown numbers are.
fn hardly_used(game: &GameBalance) -> Vec<String> {
    let Some(values) = &game.info().outline.values else { return Vec::new() };
    let sentence = |it: &Claim| {
        format!(
            "{} {} is used in {} of the games that have it ({}).",
            capital(&whose(game, it)),
            values.kind.singular,
            percent(it.figure.value),
            how_sure(game, &it.soundness, false)
        )
    };
    game.hardly_used().iter().filter(|it| it.soundness.holds.is_robust()).map(sentence).collect()
}

/// The parts by their value to the lead. The chart beside it has the other players too.
fn ranking(game: &GameBalance) -> Option<String> {
    let (info, Played { values, run, .. }) = (game.info().outline.values.as_ref()?, game.lead());
    let (parts, who) = (values.parts_by(info.metric), who(game.lead()));
    let (first, last) = (parts.first()?.figure, parts.last()?.figure);
    let in_words = |it: &PartFigure| {
        format!(
            "{} {}",
            part_label(&game.ablations, info.metric, it.part),
            change(it.figure.value, Unit::Rate)
        )
    };
    let assumed = if values.assumed.is_empty() { "The" } else { "With our stand-ins, the" };
    let mut text = format!(
        "{assumed} points of win rate that each {} adds for {who} are: {}.",
        info.kind.singular,
        Vec::from_iter(parts.iter().map(in_words)).join(", ")
    );
    if parts.len() > 1 && first.is_level_with(last) {
        text += " These are too close to rank.";
    }
    if run.headline().is_some_and(|it| it.value > NEARLY_ALWAYS) {
        text += &format!(" {} nearly always win, so nothing can add much for them.", capital(&who));
    }
    Some(text)
}

/// A character is named only if other values of the unknown numbers would name the same one.
fn best_and_worst(game: &GameBalance) -> Option<String> {
    let Ends { best, worst } = game.ends()?;
    let (mut sentences, mut unknown) = (Vec::new(), Vec::new());
    for (end, Claim { id, figure, soundness }) in [("best", best), ("worst", worst)] {
        if soundness.holds.is_robust() {
            let (name, sureness) = (name_of(&game.lead().run, id), how_sure(game, &soundness, false));
            sentences.push(format!("{name} is {end} off, and wins {} ({sureness}).", percent(figure.value)));
        } else {
            unknown.push(end);
        }
    }
    if !unknown.is_empty() {
        sentences.push(format!(
            "We cannot tell yet which {} is {} off, since other guesses at {} name other ones.",
            game.info().words.character,
            listed(&unknown, "or"),
            unknown_names(game, false)
        ));
    }
    Some(sentences.join(" "))
}

fn small_print(context: &ReportContext, game: &GameBalance) -> String {
    let (run, versions) = (&game.lead().run, game.plausible.versions.len());
    let mut lines = vec!["A point is one win in 100 games. The aims are our rules of thumb.".to_owned()];
    if !run.assumed.is_empty() {
        lines.push("A stand-in is a number that we made up where the rulebook gives none.".to_owned());
    }
    if run.games() >= ENOUGH_GAMES {
        lines.push(format!(
            "A finding about {} holds up if it stays true under any other reading of the rulebook that we know, and \
             in at least {} of {versions} plausible {} with other stand-ins. To settle the rest, see “What it rests on”.",
            who(game.lead()),
            (ROBUST * versions as f64).ceil(),
            run.game.words.versions
        ));
    }
    lines.extend(left_out(game.plausible.left_out, run));
    lines.extend(context.why_play_stopped(run.games(), widest_margin(std::slice::from_ref(run))));
    lines.join(" ")
}
