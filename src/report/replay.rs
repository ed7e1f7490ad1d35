//! A game's moves.

use super::context::ReportContext;
use super::document::{Block, Document};
use super::listing::Listing;
use super::phrases::{assumed, rules_title};
use crate::analysis::results::Run;
use crate::engine::game::Replay;
use crate::schema::value::Value;

pub(crate) fn listing(game: u64, replays: &[Replay]) -> Listing {
    let mut rows = Vec::new();
    for replay in replays {
        let row = |part: &str, text: &str| {
            vec![
                Value::Int(game as i64),
                replay.subject.as_str().into(),
                Value::Bool(replay.won),
                part.into(),
                text.into(),
            ]
        };
        for part in &replay.parts {
            rows.extend(part.moves.iter().map(|text| row(&part.title, text.trim())));
        }
        rows.push(row("End", &replay.ending));
    }
    Listing {
        command: "replay",
        name: "moves",
        columns: vec!["game", "subject", "won", "part", "move"],
        rows,
    }
}

pub(crate) fn document(context: &ReportContext, run: &Run, game: u64, replays: &[Replay]) -> Document {
    let mut summary = Vec::new();
    for Replay { ending, parts, .. } in replays {
        summary.push(Block::Answer(format!(
            "Game {game} of seed {}, played by `{}`. {ending}",
            context.seed, run.strategy
        )));
        for part in parts {
            summary.extend([Block::Heading(part.title.clone()), Block::Moves(part.moves.clone())]);
        }
    }
    summary.push(Block::Note(assumed(run)));
    context.document(format!("{}: game {game}", rules_title(run)), summary, Vec::new())
}
