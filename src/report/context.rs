//! How a command was run, and what every document says of that.

use super::chart::Band;
pub(crate) use super::command_line::command_line;
use super::document::{Block, Document, Section};
use super::figures::{margin, typed};
use super::phrases::{assumed, unfinished};
use crate::analysis::experiment::{Length, WELL_ENOUGH};
use crate::analysis::expert_log::{ExpertLog, ExpertNotes};
use crate::analysis::precision::widest_margin;
use crate::analysis::request::{USUAL_MATTERS, USUAL_SEED};
use crate::analysis::results::Run;
use crate::config::variant_config::{Flag, VariantConfig};
use crate::engine::metric::Unit;
use crate::schema::change::joined;
use crate::stats::estimate::Estimate;
use crate::words::thousands;

/// The most rows of one table in a summary.
pub(crate) const SCREENFUL: usize = 24;
/// A headline known less closely than this is called rough.
const ROUGH: f64 = 0.05;
/// A variant that replaces this many stand-ins is said to.
const SEVERAL: usize = 3;

const PRACTISED: &str = "The experts practised these rules first, and every variant had the same players.";
const SCREENED: &str =
    "To save time, small changes were played by experts who had prepared for the rules as they stand.";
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
        // Each variant then stopped at a count of its own, so only the whole command gives the same figures.
        if matches!(self.length, Some(Length::Precision(_))) {
            return self.command.clone();
        }
        let mut flags = variant.flags.clone();
        flags.push(Flag::new("-n", games));
        if self.matters != USUAL_MATTERS {
            flags.push(Flag::new("--matters", format!("{}%", typed(self.matters))));
        }
        if self.seed != USUAL_SEED {
            flags.push(Flag::new("--seed", self.seed));
        }
        command_line(&[&[verb.to_owned(), variant.origin.clone()], more, &flag_words(&flags)].concat())
    }

    /// The closing lines: why play stopped, how experts prepared, and what is assumed.
    pub(super) fn small_print(&self, runs: &[Run]) -> Vec<Block> {
        self.small_print_for(runs, widest_margin(runs))
    }

    /// As [`Self::small_print`], where `widest` is the widest margin among the figures that were asked for.
    pub(super) fn small_print_for(&self, runs: &[Run], widest: f64) -> Vec<Block> {
        let mut lines =
            Vec::from_iter(self.why_play_stopped(runs.iter().map(Run::games).max().unwrap_or(0), widest));
        if lines.is_empty() && runs.iter().filter_map(Run::headline).any(|it| it.margin() > ROUGH) {
            lines.push("So few games give only a rough idea: ask for more with -n.".to_owned());
        }
        if self.experts.practised {
            lines.push(PRACTISED.to_owned());
        }
        if self.experts.screened {
            lines.push(SCREENED.to_owned());
        }
        lines.extend(runs.iter().max_by_key(|run| run.assumed.len()).map(assumed));
        // Otherwise a variant that replaces stand-ins would seem to have been ignored.
        if let Some(least) = runs.iter().min_by_key(|run| run.assumed.len())
            && least.assumed.len() + SEVERAL <= runs[0].assumed.len()
        {
            lines.push(format!("Alone, {} rests on {}.", least.variant, least.assumed.len()));
        }
        lines.push(self.what_intervals_cover().to_owned());
        unfinished(runs).map(Block::Text).into_iter().chain([Block::Note(lines.join(" "))]).collect()
    }

    /// `None` if the user named the number of games.
    pub(super) fn why_play_stopped(&self, games: u64, widest: f64) -> Option<String> {
        if self.length.is_none() && self.experts.stopped_when_known {
            let (games, widest) = (thousands(games), widest.max(WELL_ENOUGH));
            let known = margin(Estimate::around(0.0, widest), Unit::Rate);
            return Some(format!(
                "Play stopped after {games} games, with the answer known to {known}. -n plays more."
            ));
        }
        let Some(Length::Precision(asked)) = self.length else { return None };
        let (precision, games) = (format!("precision of ±{} points", typed(asked)), thousands(games));
        Some(match widest <= asked {
            true => format!("Play stopped once the {precision} was reached, after {games} games."),
            false => format!(
                "Play stopped after {games} games, short of the {precision}: the widest margin is {}.",
                margin(Estimate::around(0.0, widest), Unit::Rate)
            ),
        })
    }

    pub(super) fn what_intervals_cover(&self) -> &'static str {
        match self.experts.took_turns {
            true => "Each ± is a 95% interval, and covers the luck of the dice and of the experts' training.",
            false => ONLY_LUCK,
        }
    }

    /// A band over the differences that are too small to notice.
    pub(super) fn band(&self) -> Option<Band> {
        let label = format!("Too small to notice (under {} points)", typed(self.matters));
        (self.matters > 0.0).then_some(Band { low: -self.matters, high: self.matters, label })
    }
}
