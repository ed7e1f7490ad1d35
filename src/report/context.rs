//! What every story shares: who played, what is assumed, and how to reproduce it.

use super::chart::{Chart, ColorRole, Plot};
use super::document::{Block, Document, Section, Table};
use super::figures::typed;
use crate::analysis::results::Run;
use crate::analysis::runner::Length;
use crate::config::numbers::MAX_GAMES;
use crate::config::variant_config::VariantConfig;
use crate::engine::game::{Group, Subject};
use crate::engine::metric::Unit;
use crate::stats::verdict::Verdict;
use crate::words::{counted, listed, shorten, thousands};

/// The most rows of one table in a summary.
pub(super) const SCREENFUL: usize = 24;

/// What `--matters` is unless it is given.
const USUAL_MATTERS: f64 = 0.02;

/// A headline known less closely than this is called rough.
const ROUGH: f64 = 0.05;

pub(super) const ONLY_LUCK: &str = "Each ± is a 95% interval, and covers only the luck of the dice.";

/// How a command was run.
pub(crate) struct ReportContext {
    /// The command line, as typed.
    pub(crate) command: String,
    pub(crate) seed: u64,
    pub(crate) matters: f64,
    /// As the user asked for it, if they did.
    pub(crate) length: Option<Length>,
    /// How many times an expert was prepared.
    pub(crate) preparations: usize,
    /// Where an expert played otherwise than usual.
    pub(crate) caveats: Vec<String>,
}

/// Words as a shell would take them.
pub(crate) fn command_line<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    let quote = |word: S| match word.as_ref() {
        plain
            if !plain.is_empty() && plain.chars().all(|c| c.is_alphanumeric() || "-_=.,/:%+".contains(c)) =>
        {
            plain.to_owned()
        }
        other => format!("'{}'", other.replace('\'', r"'\''")),
    };
    ["towerlab".to_owned()].into_iter().chain(words.into_iter().map(quote)).collect::<Vec<_>>().join(" ")
}

impl ReportContext {
    pub(super) fn document(
        &self,
        title: String,
        mut summary: Vec<Block>,
        sections: Vec<Section>,
    ) -> Document {
        let after_answer = usize::from(matches!(summary.first(), Some(Block::Answer(_))));
        let caveats = self.caveats.iter().map(|caveat| Block::Text(format!("Take care. {caveat}")));
        summary.splice(after_answer..after_answer, caveats);
        let sections = sections.into_iter().filter(|section| !section.blocks.is_empty()).collect();
        Document { title, command: self.command.clone(), summary, sections }
    }

    /// A section that the whole command reproduces.
    pub(super) fn section(&self, title: &str, blocks: Vec<Block>) -> Section {
        Section { title: title.to_owned(), command: self.command.clone(), blocks }
    }

    /// The command that plays `games` games of a draft again. `more` follows the rules.
    pub(super) fn recipe(&self, verb: &str, draft: &VariantConfig, more: &[String], games: u64) -> String {
        let mut words = [&[verb.to_owned(), draft.origin.clone()], more, &draft.flags].concat();
        match self.length {
            Some(Length::Precision(margin)) => {
                words.extend(["--precision".to_owned(), format!("{}%", typed(margin))])
            }
            _ => words.extend(["-n".to_owned(), games.to_string()]),
        }
        if self.matters != USUAL_MATTERS {
            words.extend(["--matters".to_owned(), format!("{}%", typed(self.matters))]);
        }
        if self.seed != 1 {
            words.extend(["--seed".to_owned(), self.seed.to_string()]);
        }
        command_line(words)
    }

    /// The closing lines: why play stopped, how experts prepared, and what is assumed.
    pub(super) fn small_print(&self, runs: &[Run]) -> Block {
        let mut lines = Vec::from_iter(self.stop(runs.iter().map(Run::games).max().unwrap_or(0)));
        let rough = |run: &Run| run.estimate(&run.info().headline()).is_some_and(|it| it.margin() > ROUGH);
        if lines.is_empty() && runs.iter().any(rough) {
            lines.push("So few games give only a rough idea: ask for more with -n.".to_owned());
        }
        lines.extend(self.preparation());
        lines.extend(runs.iter().max_by_key(|run| run.assumed.len()).map(assumed));
        lines.extend(fewer_assumed(runs));
        lines.push(ONLY_LUCK.to_owned());
        Block::Note(lines.join(" "))
    }

    /// Why play stopped after this many games, if the user did not name the number.
    pub(super) fn stop(&self, games: u64) -> Option<String> {
        let Some(Length::Precision(margin)) = self.length else { return None };
        Some(match games {
            MAX_GAMES => {
                format!("Play stopped at the limit of games, before reaching ±{} points.", typed(margin))
            }
            _ => format!(
                "Play stopped once the precision of ±{} points was reached, after {} games.",
                typed(margin),
                thousands(games)
            ),
        })
    }

    pub(super) fn preparation(&self) -> Option<String> {
        match self.preparations {
            0 => None,
            1 => Some("The expert prepared once; nothing here called for it to prepare afresh.".to_owned()),
            times => Some(format!(
                "The expert prepared afresh for each variant whose rules called for it: {times} times."
            )),
        }
    }

    /// A band over the differences that are too small to notice.
    pub(super) fn band(&self) -> Option<(f64, f64, String)> {
        (self.matters > 0.0).then(|| {
            (
                -self.matters,
                self.matters,
                format!("Too small to notice (under {} points)", typed(self.matters)),
            )
        })
    }
}

/// One line on what a run assumes.
pub(super) fn assumed(run: &Run) -> String {
    let (count, what) = (run.assumed.len(), run.info().words.stand_ins);
    match &run.assumed[..] {
        [] => "No value is assumed.".to_owned(),
        few if count <= 2 => format!("Rests on {}: {}.", counted(count, "assumed value"), listed(few, "and")),
        _ => format!("Rests on {}: stand-ins for {what}.", counted(count, "assumed value")),
    }
}

/// For a variant that replaces several stand-ins, lest it seem to have been ignored.
fn fewer_assumed(runs: &[Run]) -> Option<String> {
    let least = runs.iter().min_by_key(|run| run.assumed.len())?;
    let several = least.assumed.len() + 3 <= runs[0].assumed.len();
    several.then(|| format!("Alone, {} rests on {}.", least.variant, least.assumed.len()))
}

/// The first run, as resting on the most that any of them assumes, for a chart that shows them all.
pub(super) fn standing_for<'a>(first: &Run, others: impl IntoIterator<Item = &'a Run>) -> Run {
    let most = others.into_iter().map(|run| &run.assumed).max_by_key(|assumed| assumed.len());
    let assumed = most.filter(|most| most.len() > first.assumed.len()).unwrap_or(&first.assumed);
    Run { assumed: assumed.clone(), ..first.clone() }
}

/// The game, and how these rules differ from it.
pub(super) fn rules_title(run: &Run) -> String {
    let settings = run.settings.iter().filter(|(key, _)| !key.starts_with("strategy"));
    let settings: Vec<String> = settings.map(|(key, value)| format!("{key}={value}")).collect();
    match run.info().title {
        title if run.variant != run.game && !run.variant.contains('=') => format!("{title}, {}", run.variant),
        title if settings.is_empty() => title.to_owned(),
        title => format!("{title} with {}", shorten(&settings.join("; "), 100)),
    }
}

/// `1,000,000 games for each character`.
pub(super) fn games(run: &Run) -> String {
    let info = run.info();
    let each = if info.seats == 0 { format!(" for each {}", info.words.member) } else { String::new() };
    format!("{}{each}", counted(run.games() as usize, "game"))
}

pub(super) fn played_by(run: &Run) -> String {
    format!("Played by `{}`, {}.", run.strategy, games(run))
}

/// A chart of a run.
pub(super) fn chart(
    run: &Run,
    name: String,
    title: &str,
    (measure, unit): (&str, Unit),
    plot: Plot,
) -> Block {
    let subtitle = format!("{}. Played by {}, {}.", rules_title(run), run.strategy, games(run));
    Block::Chart(Chart {
        name,
        title: title.to_owned(),
        subtitle,
        caveat: assumed(run),
        measure: measure.to_owned(),
        unit,
        plot,
    })
}

/// The same chart under another subtitle.
pub(super) fn subtitled(mut block: Block, subtitle: String) -> Block {
    if let Block::Chart(chart) = &mut block {
        chart.subtitle = subtitle;
    }
    block
}

pub(super) fn color(subject: &Subject) -> ColorRole {
    match subject.group {
        Group::Characters => ColorRole::Character(subject.place),
        Group::Players => ColorRole::Player(subject.place),
    }
}

pub(super) fn verdict_color(verdict: Verdict) -> ColorRole {
    match verdict {
        Verdict::Harder => ColorRole::Harder,
        Verdict::Easier => ColorRole::Easier,
        Verdict::TooSmall | Verdict::NeedsMoreGames => ColorRole::Muted,
    }
}

/// The colours of [`verdict_color`].
pub(super) fn verdict_legend() -> Vec<(ColorRole, String)> {
    let meanings = [
        (ColorRole::Harder, "Harder"),
        (ColorRole::Easier, "Easier"),
        (ColorRole::Muted, "Too small to notice, or needs more games"),
    ];
    meanings.map(|(color, meaning)| (color, meaning.to_owned())).into()
}

pub(super) fn strategy_color(run: &Run, name: &str) -> ColorRole {
    run.info()
        .strategies
        .iter()
        .position(|&(shipped, _)| shipped == name)
        .map_or(ColorRole::Overall, ColorRole::Strategy)
}

/// The groups that a run has, each with its noun.
pub(super) fn groups(run: &Run) -> Vec<(Group, &'static str)> {
    let all = [(Group::Characters, run.info().words.member), (Group::Players, "seat")];
    all.into_iter().filter(|&(group, _)| !run.ranking(group).is_empty()).collect()
}

/// The name of a subject or a card.
pub(super) fn name_of<'a>(run: &'a Run, id: &'a str) -> &'a str {
    let subject = run.roster.subjects.iter().find(|subject| subject.id == id).map(|subject| &subject.name);
    subject.or(run.roster.names.get(id)).map_or(id, String::as_str)
}

/// A table for a summary, with its middle left out past `most` rows, and then the whole for a section.
pub(super) fn clipped(table: Table, most: usize) -> (Vec<Block>, Vec<Block>) {
    let count = table.rows.len();
    if count <= most {
        return (vec![Block::Table(table)], Vec::new());
    }
    let gap = vec![
        std::iter::once("...".into())
            .chain(std::iter::repeat_n("".into(), table.headers.len() - 1))
            .collect(),
    ];
    let rows = [&table.rows[..most / 2], &gap, &table.rows[count - most / 2..]].concat();
    let note =
        format!("{} more rows lie between; --format markdown or --out shows them all.", count - most / 2 * 2);
    (
        vec![Block::Table(Table { headers: table.headers.clone(), rows }), Block::Note(note)],
        vec![Block::Table(table)],
    )
}
