//! How a command was run, and what every document says of that.

use super::chart::Band;
use super::document::{Block, Document, Section};
use super::figures::typed;
use super::phrases::assumed;
use crate::analysis::experiment::Length;
use crate::analysis::expert_log::{ExpertLog, ExpertNotes};
use crate::analysis::results::Run;
use crate::config::limits::MAX_GAMES;
use crate::config::variant_config::{Flag, VariantConfig};
use crate::schema::change::joined;
use crate::words::thousands;

/// The most rows of one table in a summary.
pub(crate) const SCREENFUL: usize = 24;
/// What `--matters` and `--seed` are unless they are given.
const USUAL_MATTERS: f64 = 0.02;
const USUAL_SEED: u64 = 1;
/// A headline known less closely than this is called rough.
const ROUGH: f64 = 0.05;
/// A variant that replaces this many stand-ins is said to.
const SEVERAL: usize = 3;

pub(super) const ONLY_LUCK: &str = "Each ± is a 95% interval, and covers only the luck of the dice.";

pub(crate) struct ReportContext {
    /// The command line, as typed.
    pub(crate) command: String,
    pub(crate) seed: u64,
    pub(crate) matters: f64,
    /// As the user asked for it, if they did.
    pub(crate) length: Option<Length>,
    pub(crate) experts: ExpertLog,
}

/// Words as a shell would take them.
pub(crate) fn command_line(words: &[String]) -> String {
    let words = ["towerlab"].into_iter().chain(words.iter().map(String::as_str));
    shlex::Quoter::new().allow_nul(true).join(words).expect("only a NUL can be refused")
}

/// Flags as the words of a command line.
pub(super) fn flag_words(flags: &[Flag]) -> Vec<String> {
    flags.iter().flat_map(|flag| [flag.name.to_owned(), flag.value.clone()]).collect()
}

impl ReportContext {
    pub(crate) fn document(
        &self,
        title: String,
        mut summary: Vec<Block>,
        mut sections: Vec<Section>,
    ) -> Document {
        let after_answer = usize::from(matches!(summary.first(), Some(Block::Answer(_))));
        summary.splice(after_answer..after_answer, self.caveats());
        sections.retain(|section| !section.blocks.is_empty());
        Document { title, command: self.command.clone(), summary, sections }
    }

    /// Where an expert played otherwise than usual.
    fn caveats(&self) -> Vec<Block> {
        let mut caveats = Vec::new();
        for ExpertNotes { game, notes, example } in
            self.experts.entries.iter().filter(|it| !it.notes.is_empty())
        {
            let mut text = format!("Take care. {}", notes.join(" "));
            if !self.experts.is_uniform(game) {
                let example = if example.is_empty() { game.id.to_owned() } else { joined(example) };
                text += &format!(
                    " That is so for some variants only, such as {example}, so a difference may come \
                    from the player and not from the rules."
                );
            }
            caveats.push(Block::Text(text));
        }
        caveats
    }

    /// A section that the whole command reproduces.
    pub(crate) fn section(&self, title: &str, blocks: Vec<Block>) -> Section {
        Section { title: title.to_owned(), command: self.command.clone(), blocks }
    }

    /// The command that plays `games` games of a variant again. `more` follows the rules.
    pub(super) fn command_for(
        &self,
        verb: &str,
        variant: &VariantConfig,
        more: &[String],
        games: u64,
    ) -> String {
        let mut flags = variant.flags.clone();
        flags.push(match self.length {
            Some(Length::Precision(margin)) => Flag::new("--precision", format!("{}%", typed(margin))),
            _ => Flag::new("-n", games),
        });
        if self.matters != USUAL_MATTERS {
            flags.push(Flag::new("--matters", format!("{}%", typed(self.matters))));
        }
        if self.seed != USUAL_SEED {
            flags.push(Flag::new("--seed", self.seed));
        }
        command_line(&[&[verb.to_owned(), variant.origin.clone()], more, &flag_words(&flags)].concat())
    }

    /// The closing lines: why play stopped, how experts prepared, and what is assumed.
    pub(super) fn small_print(&self, runs: &[Run]) -> Block {
        let mut lines = Vec::from_iter(self.why_play_stopped(runs.iter().map(Run::games).max().unwrap_or(0)));
        if lines.is_empty() && runs.iter().filter_map(Run::headline).any(|it| it.margin() > ROUGH) {
            lines.push("So few games give only a rough idea: ask for more with -n.".to_owned());
        }
        lines.extend(self.preparation());
        lines.extend(runs.iter().max_by_key(|run| run.assumed.len()).map(assumed));
        // Otherwise a variant that replaces stand-ins would seem to have been ignored.
        if let Some(least) = runs.iter().min_by_key(|run| run.assumed.len())
            && least.assumed.len() + SEVERAL <= runs[0].assumed.len()
        {
            lines.push(format!("Alone, {} rests on {}.", least.variant, least.assumed.len()));
        }
        lines.push(ONLY_LUCK.to_owned());
        Block::Note(lines.join(" "))
    }

    /// `None` if the user named the number of games.
    pub(super) fn why_play_stopped(&self, games: u64) -> Option<String> {
        let Some(Length::Precision(margin)) = self.length else { return None };
        let margin = typed(margin);
        Some(match games {
            MAX_GAMES => format!("Play stopped at the limit of games, before reaching ±{margin} points."),
            _ => format!(
                "Play stopped once the precision of ±{margin} points was reached, after {} games.",
                thousands(games)
            ),
        })
    }

    pub(super) fn preparation(&self) -> Option<String> {
        match self.experts.preparations {
            0 => None,
            1 => Some("The expert prepared once; nothing here called for it to prepare afresh.".to_owned()),
            times => Some(format!(
                "The expert prepared afresh for each variant whose rules called for it: {times} times."
            )),
        }
    }

    /// A band over the differences that are too small to notice.
    pub(super) fn band(&self) -> Option<Band> {
        let label = format!("Too small to notice (under {} points)", typed(self.matters));
        (self.matters > 0.0).then_some(Band { low: -self.matters, high: self.matters, label })
    }
}
