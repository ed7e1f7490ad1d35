//! House rules beside a baseline: what changes, by how much, and whether it is real.

use super::chart::{ColorRole, Plot, Ranges};
use super::context::{
    ReportContext, SCREENFUL, chart, clipped, games, groups, name_of, played_by, rules_title, standing_for,
    subtitled, verdict_color, verdict_legend,
};
use super::document::{Block, Cell, Document, Section, Table};
use super::figures::{cell, change, change_cell, in_hundred, margin, points};
use super::simulate::{headline, survival};
use crate::analysis::compare::{spread, spread_change};
use crate::analysis::results::{Estimate, Run};
use crate::config::variant_config::VariantConfig;
use crate::engine::game::{Group, Subject};
use crate::engine::metric::{ALL, Metric, RowKey, Unit, WIN_RATE};
use crate::stats::verdict::{Verdict, verdicts};
use crate::words::{capital, counted, listed, shorten};

/// The variants that get charts of their own, and that share the chart of survival.
const MAX_CHARTED: usize = 50;
const MAX_OVERLAID: usize = 7;

/// A gap that moves by less than this is called the same.
const SAME_GAP: f64 = 0.005;
const SAME: &str = "same";

/// One variant, with its verdict on the headline.
pub(super) struct Judged<'a> {
    /// Its place among its game's runs.
    pub(super) place: usize,
    pub(super) baseline: &'a Run,
    pub(super) run: &'a Run,
    pub(super) diff: Option<Estimate>,
    pub(super) verdict: Verdict,
}

/// Verdicts for differences, any of which may be missing.
fn judge_all(diffs: &[Option<Estimate>], matters: f64) -> Vec<Verdict> {
    let mut known = verdicts(&diffs.iter().flatten().copied().collect::<Vec<_>>(), matters).into_iter();
    diffs.iter().map(|diff| diff.and_then(|_| known.next()).unwrap_or(Verdict::NeedsMoreGames)).collect()
}

/// The variants of some comparisons, each of which begins with its baseline, in the order given.
pub(super) fn judge<'a>(comparisons: &[&'a [Run]], matters: f64) -> Vec<Judged<'a>> {
    let all = || {
        comparisons
            .iter()
            .flat_map(|&runs| runs.iter().enumerate().skip(1).map(move |(at, run)| (at, &runs[0], run)))
    };
    let diffs: Vec<_> = all().map(|(.., run)| run.diff(&run.info().headline())).collect();
    let judged = |(((place, baseline, run), &diff), verdict)| Judged { place, baseline, run, diff, verdict };
    all().zip(&diffs).zip(judge_all(&diffs, matters)).map(judged).collect()
}

/// The hardest first.
pub(super) fn rank(judged: &mut [Judged]) {
    let diff = |it: &Judged| it.diff.map_or(f64::MAX, |diff| diff.value);
    judged.sort_by(|a, b| diff(a).total_cmp(&diff(b)));
}

impl Judged<'_> {
    /// `Harder: 31 wins in 100, down from 38`.
    pub(super) fn answer(&self) -> String {
        let Some(diff) = self.diff else { return format!("No character in common: {}", headline(self.run)) };
        let before = self.baseline.estimate(&self.run.info().headline()).map_or(0.0, |it| it.value);
        let from = match self.verdict {
            _ if !self.same_cast() => "against",
            Verdict::Harder => "down from",
            Verdict::Easier => "up from",
            _ => "against",
        };
        let by = format!("{} {}", change(diff.value, Unit::Rate), margin(diff, Unit::Rate));
        let among = if self.same_cast() { "" } else { " for the characters in both" };
        let verdict = capital(self.verdict.label());
        format!(
            "{verdict}: {}, {from} {} ({} points{among})",
            headline(self.run),
            in_hundred(before),
            by.trim_end()
        )
    }

    fn same_cast(&self) -> bool {
        let ids = |run: &Run| run.roster.subjects.iter().map(|it| it.id.clone()).collect::<Vec<_>>();
        self.run.info().seats > 0 || ids(self.run) == ids(self.baseline)
    }

    /// The settings in which it differs from its baseline.
    pub(super) fn differs(&self) -> String {
        let (own, base) = (&self.run.settings, &self.baseline.settings);
        let set = own.iter().filter(|it| !base.contains(it)).map(|(key, value)| format!("{key}={value}"));
        let unset = base
            .iter()
            .filter(|(key, _)| own.iter().all(|it| it.0 != *key))
            .map(|(key, _)| format!("{key} as built in"));
        let all: Vec<String> = set.chain(unset).collect();
        if all.is_empty() { "nothing".to_owned() } else { shorten(&all.join("; "), 300) }
    }

    /// `widened`, `narrowed` or neither.
    fn gap_word(&self, group: Group) -> Option<&'static str> {
        Some(match spread_change(self.baseline, self.run, group)? {
            moved if moved.low > 0.0 && moved.value >= SAME_GAP => "widened",
            moved if moved.high < 0.0 && moved.value <= -SAME_GAP => "narrowed",
            _ => SAME,
        })
    }

    /// Such as `seat gap narrowed`, for each gap that clearly moved.
    pub(super) fn moved_gaps(&self) -> Vec<String> {
        let moved = |(group, noun)| {
            self.gap_word(group).filter(|&word| word != SAME).map(|word| format!("{noun} gap {word}"))
        };
        groups(self.run).into_iter().filter_map(moved).collect()
    }

    fn gaps(&self) -> Vec<String> {
        let sentence = |(group, noun)| {
            let (before, after) = (spread(self.baseline, group)?.value, spread(self.run, group)?.value);
            let [best, worst] = self.run.extremes(group)?.map(|id| name_of(self.run, id));
            let (before, after) = (before * 100.0, points(after));
            let moved = match self.gap_word(group)? {
                SAME => format!("shows no clear change ({before:.1} before, {after} after)"),
                word => format!("{word} from {before:.1} to {after}"),
            };
            Some(format!("The gap by {noun} {moved}: {best} is now best off, and {worst} worst off."))
        };
        groups(self.run).into_iter().filter_map(sentence).collect()
    }

    /// Each subject's win rate, with a verdict that allows for the others.
    fn subjects(&self, matters: f64) -> Vec<(&Subject, Option<Estimate>, Verdict)> {
        let subjects =
            self.run.roster.subjects.iter().filter(|it| self.run.row(&WIN_RATE.of(&it.id)).is_some());
        let diffs: Vec<_> = subjects.clone().map(|it| self.run.diff(&WIN_RATE.of(&it.id))).collect();
        subjects
            .zip(&diffs)
            .zip(judge_all(&diffs, matters))
            .map(|((it, &diff), verdict)| (it, diff, verdict))
            .collect()
    }

    /// Before, after and the change, for some rows.
    fn table(&self, first: &str, rows: impl Iterator<Item = (String, RowKey, Option<Verdict>)>) -> Table {
        let mut headers = vec![first, "Before", "After", "Change"];
        let row = |(name, key, verdict): (String, RowKey, Option<Verdict>)| {
            let (unit, diff) = (key.metric.unit, self.run.diff(&key));
            let mut row = vec![
                name.into(),
                cell(self.baseline.estimate(&key), unit),
                cell(self.run.estimate(&key), unit),
                change_cell(diff, unit),
            ];
            row.extend(
                verdict.map(|verdict| Cell::from(if diff.is_some() { verdict.label() } else { "new" })),
            );
            row
        };
        let rows: Vec<Vec<Cell>> = rows.map(row).collect();
        headers.extend(rows.iter().any(|row| row.len() > 4).then_some("Verdict"));
        Table::new(headers, rows)
    }

    /// The gaps, and the table of subjects.
    fn detail(&self, matters: f64, same_play: bool) -> Vec<Block> {
        let mut sentences = self.gaps();
        sentences.push(match same_play || self.baseline.strategy == self.run.strategy {
            true => played_by(self.run),
            false => format!(
                "Played by `{}` in place of `{}`, {}.",
                self.run.strategy,
                self.baseline.strategy,
                games(self.run)
            ),
        });
        let rows = self
            .subjects(matters)
            .into_iter()
            .map(|(it, _, verdict)| (it.name.clone(), WIN_RATE.of(&it.id), Some(verdict)));
        vec![Block::Text(sentences.join(" ")), Block::Table(self.table("Win rate", rows))]
    }

    /// The means for a game and, for the first few variants, their charts.
    pub(super) fn more(&self, context: &ReportContext) -> Vec<Block> {
        let about = self.run.info();
        let total = |metric: &&'static Metric| (capital(metric.label), metric.of(about.headline.1), None);
        let mut blocks =
            vec![Block::Table(self.table("In an average game", about.outline.totals.iter().map(total)))];
        if self.place > MAX_CHARTED {
            return blocks;
        }
        let (name, prefix) =
            (&self.run.variant, format!("{}-{}", self.run.game, shorten(&self.run.variant, 30)));
        let subtitle = || against(self.baseline, self.run);
        let row = |(it, diff, verdict): (&Subject, Option<Estimate>, _)| {
            Some((it.name.clone(), vec![(verdict_color(verdict), diff?)]))
        };
        let rows = self.subjects(context.matters).into_iter().filter_map(row).collect();
        let plot = differences(context, "who", rows);
        let title = format!("{name}: who gains and who loses");
        blocks.push(subtitled(
            chart(
                &standing_for(self.run, [self.baseline]),
                format!("{prefix}-differences"),
                &title,
                ("change in win rate", Unit::Points),
                plot,
            ),
            subtitle(),
        ));
        blocks.push(subtitled(
            overlay(
                self.baseline,
                &[self],
                format!("{prefix}-survival"),
                &format!("{name}: survival by floor"),
            ),
            subtitle(),
        ));
        blocks
    }
}

fn against(baseline: &Run, run: &Run) -> String {
    format!("Against {}. Baseline played by {}, {}.", rules_title(baseline), baseline.strategy, games(run))
}

fn differences(
    context: &ReportContext,
    things: &str,
    rows: Vec<(String, Vec<(ColorRole, Estimate)>)>,
) -> Plot {
    let mut legend = verdict_legend();
    legend.retain(|(color, _)| rows.iter().any(|(_, marks)| marks[0].0 == *color));
    Plot::Ranges(Ranges { things: things.to_owned(), rows, legend, reference: None, band: context.band() })
}

fn overlay(baseline: &Run, variants: &[&Judged], name: String, title: &str) -> Block {
    let curves =
        variants.iter().map(|it| (it.run, ALL, it.run.variant.clone(), ColorRole::Variant(it.place - 1)));
    let curves: Vec<_> =
        [(baseline, ALL, baseline.variant.clone(), ColorRole::Overall)].into_iter().chain(curves).collect();
    let all = standing_for(baseline, variants.iter().map(|it| it.run));
    chart(&all, name, title, ("characters still in the game", Unit::Rate), survival(&curves))
}

/// One game's ranked variants in two charts: their differences, and survival laid over each other.
pub(super) fn overview(context: &ReportContext, ranked: &[&Judged]) -> Vec<Block> {
    let Some(&&Judged { baseline, run, .. }) = ranked.iter().max_by_key(|it| it.run.assumed.len()) else {
        return Vec::new();
    };
    let row = |it: &&Judged| Some((it.run.variant.clone(), vec![(verdict_color(it.verdict), it.diff?)]));
    let plot = differences(context, "house rule", ranked.iter().filter_map(row).collect());
    let measure = format!("change in {}", run.info().headline.0.label);
    let ranking = chart(
        &standing_for(run, [baseline]),
        format!("{}-differences", run.game),
        "What each house rule changes",
        (&measure, Unit::Points),
        plot,
    );
    let (shown, title) = match ranked.len().checked_sub(MAX_OVERLAID + 1) {
        None => (ranked.to_vec(), "Survival by floor"),
        Some(_) => (
            [&ranked[..3], &ranked[ranked.len() - 3..]].concat(),
            "Survival by floor: the three hardest and easiest",
        ),
    };
    let curves = overlay(baseline, &shown, format!("{}-survival", run.game), title);
    [ranking, curves].map(|block| subtitled(block, against(baseline, run))).into()
}

/// The verdicts on several ranked variants, in a sentence or three.
pub(super) fn tally(ranked: &[Judged], noun: &str) -> String {
    if let [only] = ranked {
        return format!("{}. {}.", only.run.variant, only.answer());
    }
    let count = |(verdict, words): (Verdict, [&str; 2])| match ranked
        .iter()
        .filter(|it| it.verdict == verdict)
        .count()
    {
        0 => None,
        count => Some(format!(
            "{count} {} {}",
            words[usize::from(count > 1)],
            verdict.label().trim_start_matches("needs ")
        )),
    };
    let be = ["is", "are"];
    let kinds = [
        (Verdict::Harder, be),
        (Verdict::Easier, be),
        (Verdict::TooSmall, be),
        (Verdict::NeedsMoreGames, ["needs", "need"]),
    ];
    let mut sentences = vec![format!(
        "Of {}, {}.",
        counted(ranked.len(), noun),
        listed(&kinds.into_iter().filter_map(count).collect::<Vec<_>>(), "and")
    )];
    let hardest = ranked.iter().find(|it| it.verdict == Verdict::Harder).map(|it| ("Hardest", it));
    for (word, it) in hardest
        .into_iter()
        .chain(ranked.iter().rfind(|it| it.verdict == Verdict::Easier).map(|it| ("Easiest", it)))
    {
        let diff = it.diff.map_or(0.0, |diff| diff.value);
        sentences.push(format!("{word}: {} ({} points).", it.run.variant, change(diff, Unit::Rate)));
    }
    sentences.join(" ")
}

/// How a variant is named on a command line, after its baseline.
fn argument(baseline: &VariantConfig, variant: &VariantConfig) -> Vec<String> {
    if variant.origin != baseline.origin || variant.changes == baseline.changes {
        return vec![variant.origin.clone()];
    }
    let changes =
        variant.changes.iter().filter(|change| !baseline.changes.contains(change)).map(ToString::to_string);
    vec!["--with".to_owned(), changes.collect::<Vec<_>>().join("; ")]
}

/// A section for one variant. `drafts` are those of its comparison.
pub(super) fn section(
    context: &ReportContext,
    drafts: &[VariantConfig],
    judged: &Judged,
    mut blocks: Vec<Block>,
) -> Section {
    let (baseline, variant) = (&drafts[0], &drafts[judged.place]);
    blocks.extend(judged.more(context));
    let command = context.recipe("compare", baseline, &argument(baseline, variant), judged.run.games());
    Section { title: judged.run.variant.clone(), command, blocks }
}

/// The verdict, the description and what differs, then the detail.
pub(super) fn opening(context: &ReportContext, drafts: &[VariantConfig], judged: &Judged) -> Vec<Block> {
    let draft = &drafts[judged.place];
    // A file's name does not tell what it changes.
    let has_files = [draft, &drafts[0]].iter().flat_map(|it| &it.changes).any(|change| change.names_files);
    let both = has_files.then(|| draft.check().ok().zip(drafts[0].check().ok())).flatten();
    let (rows, same_play) = both.map_or((Vec::new(), false), |(own, base)| {
        (own.settings.rows_unlike(&base.settings), own.settings.plays_as(&base.settings))
    });
    let (name, differs) = (&judged.run.variant, judged.differs());
    let about = if *name == differs { name.clone() } else { format!("{name} ({differs})") };
    let about = format!("{about}, against {}. {}", judged.baseline.variant, draft.description);
    let mut blocks =
        vec![Block::Answer(format!("{}.", judged.answer())), Block::Text(about.trim_end().to_owned())];
    if !rows.is_empty() {
        let count = counted(rows.len(), "row");
        blocks
            .push(Block::Text(format!("The tables differ in {count}: {}.", shorten(&rows.join(", "), 300))));
    }
    blocks.extend(judged.detail(context.matters, same_play));
    blocks
}

pub(crate) fn document(context: &ReportContext, drafts: &[VariantConfig], runs: &[Run]) -> Document {
    let mut ranked = judge(&[runs], context.matters);
    rank(&mut ranked);
    let title = format!("{}: what changes", rules_title(&runs[0]));
    if let [only] = &ranked[..] {
        let summary = [opening(context, drafts, only), vec![context.small_print(runs)]].concat();
        return context.document(title, summary, vec![section(context, drafts, only, Vec::new())]);
    }
    let (table, whole) = clipped(ranked_table(&runs[0], &ranked), SCREENFUL);
    let baseline =
        format!("The baseline, {}, gives {}. {}", runs[0].variant, headline(&runs[0]), played_by(&runs[0]));
    let mut summary = [vec![Block::Answer(tally(&ranked, "variant")), Block::Text(baseline)], table].concat();
    if ranked.len() <= SCREENFUL / 2 {
        summary.push(Block::Table(by_subject(&runs[0], &ranked)));
    }
    summary.push(context.small_print(runs));
    let mut sections =
        vec![context.section(
            "Side by side",
            [overview(context, &ranked.iter().collect::<Vec<_>>()), whole].concat(),
        )];
    sections.extend(ranked.iter().map(|it| section(context, drafts, it, opening(context, drafts, it))));
    context.document(title, summary, sections)
}

fn ranked_table(baseline: &Run, ranked: &[Judged]) -> Table {
    let (key, groups) = (baseline.info().headline(), groups(baseline));
    let row = |it: &Judged| {
        let gap = |&(group, _): &(Group, &str)| Cell::from(it.gap_word(group).unwrap_or("-"));
        let figures = [
            cell(it.run.estimate(&key), Unit::Rate),
            change_cell(it.diff, Unit::Rate),
            it.verdict.label().into(),
        ];
        [it.run.variant.clone().into()].into_iter().chain(figures).chain(groups.iter().map(gap)).collect()
    };
    let headers = ["variant", key.metric.label, "change", "verdict"].map(capital);
    Table::new(
        headers.into_iter().chain(groups.iter().map(|(_, noun)| format!("Gap by {noun}"))),
        ranked.iter().map(row),
    )
}

/// Each variant's change to each subject's win rate.
fn by_subject(baseline: &Run, ranked: &[Judged]) -> Table {
    let ids: Vec<&str> = baseline
        .roster
        .subjects
        .iter()
        .map(|it| it.id.as_str())
        .filter(|id| baseline.row(&WIN_RATE.of(id)).is_some())
        .collect();
    let diff = |it: &Judged, id: &str| change_cell(it.run.diff(&WIN_RATE.of(id)), Unit::Rate);
    let first = ["Change in win rate".to_owned()].into_iter();
    if ranked.len() <= 4 {
        let row = |&id: &&str| {
            [name_of(baseline, id).into()].into_iter().chain(ranked.iter().map(|it| diff(it, id))).collect()
        };
        // The spaces let a narrow header break between a key and its value.
        let names = ranked.iter().map(|it| it.run.variant.replace('=', " = ").trim().to_owned());
        return Table::new(first.chain(names), ids.iter().map(row));
    }
    let row = |it: &Judged| {
        [it.run.variant.clone().into()].into_iter().chain(ids.iter().map(|id| diff(it, id))).collect()
    };
    Table::new(first.chain(ids.iter().map(|&id| id.to_owned())), ranked.iter().map(row))
}
