//! Which of a variant's edits did what.

use super::charts::{against, difference_plot, difference_row};
use super::one::verdict_words;
use super::ranking::size_in_words;
use crate::analysis::compare::{Comparison, SubjectChange, judge};
use crate::analysis::comparison_plan::Compared;
use crate::analysis::explain::{EDIT_VALUE, Explanation, INTERACTION};
use crate::analysis::results::Run;
use crate::config::edits::Revision;
use crate::engine::metric::Unit;
use crate::report::chart::{Chart, ColorRole, Quantity, RangeRow};
use crate::report::context::{ReportContext, SCREENFUL};
use crate::report::document::{Block, Cell, Document, Table};
use crate::report::figures::{amount, change, change_cell};
use crate::report::own_rules::variant_label;
use crate::report::plots::{chart, with_most_assumed};
use crate::stats::estimate::Estimate;
use crate::stats::verdict::Verdict;
use crate::words::{counted, lower_first, shorten};

/// The variants whose edits are in the summary. All have a section.
const MAX_IN_THE_SUMMARY: usize = 4;
/// The most edits in a chart: those that do most.
const MAX_CHARTED: usize = 30;
const MAX_LABEL: usize = 120;

const WHAT_IS_LEFT: &str = "Interaction";

/// One edit, played alone.
struct Effect<'a> {
    label: String,
    comparison: Comparison<'a>,
}

impl Effect<'_> {
    fn size(&self) -> f64 {
        self.comparison.effect().map_or(0.0, |it| it.value)
    }

    fn in_words(&self) -> String {
        format!("{} ({})", self.label, size_in_words(&self.comparison))
    }
}

/// One variant's edits, from the one that makes it hardest.
struct Account<'a> {
    baseline: &'a Run,
    whole: &'a Run,
    explanation: &'a Explanation,
    effects: Vec<Effect<'a>>,
    matters: f64,
}

/// Adds what each edit did or, if that was not asked and edits may have cancelled, how to ask.
pub(super) fn add_to(document: &mut Document, context: &ReportContext, played: &[Compared]) {
    let mut accounts = Vec::new();
    for Compared { runs, explanations, .. } in played {
        for (whole, explanation) in runs[1..].iter().zip(explanations) {
            accounts.push(Account::new(&runs[0], whole, explanation, context.matters));
        }
    }
    match &accounts[..] {
        [] if may_cancel(&played[0], context.matters) => {
            let hint = "Several edits may cancel one another. --explain plays each alone.";
            before_small_print(&mut document.summary, vec![Block::Text(hint.to_owned())]);
        }
        [only] => lead_with(&mut document.summary, only),
        several => before_small_print(&mut document.summary, one_after_another(several)),
    }
    for (place, account) in accounts.iter().filter(|it| !it.effects.is_empty()).enumerate() {
        let mut blocks = vec![account.chart(context).into()];
        blocks.extend(account.table().if_longer_than(if place < MAX_IN_THE_SUMMARY { SCREENFUL } else { 0 }));
        document.sections.insert(place, context.section(&account.title(), blocks));
    }
}

fn before_small_print(summary: &mut Vec<Block>, blocks: Vec<Block>) {
    let last = summary.len() - 1;
    summary.splice(last..last, blocks);
}

/// The edits of the only variant open the answer, and their table comes before the others.
fn lead_with(summary: &mut Vec<Block>, account: &Account) {
    if let Some(Block::Answer(answer)) = summary.first_mut() {
        *answer = format!("{} All together, {}", account.answer(), lower_first(answer));
    }
    let first_table = summary.iter().position(|block| matches!(block, Block::Table(_)));
    let place = first_table.unwrap_or(summary.len() - 1);
    summary.splice(place..place, account.in_short());
}

fn one_after_another(accounts: &[Account]) -> Vec<Block> {
    let mut blocks = Vec::new();
    for account in accounts.iter().take(MAX_IN_THE_SUMMARY) {
        blocks.extend([Block::Heading(account.title()), Block::Text(account.answer())]);
        blocks.extend(account.in_short());
    }
    if accounts.len() > MAX_IN_THE_SUMMARY {
        blocks.push(Block::Note("--format markdown or --out shows the other variants' edits.".to_owned()));
    }
    blocks
}

fn may_cancel(played: &Compared, matters: f64) -> bool {
    judge(&[&played.runs], matters).iter().any(|it| {
        let revision = Revision { before: &played.variants[0], after: &played.variants[it.place] };
        it.verdict == Verdict::TooSmall && revision.edits().len() > 1
    })
}

impl<'a> Account<'a> {
    fn new(baseline: &'a Run, whole: &'a Run, explanation: &'a Explanation, matters: f64) -> Self {
        let experiments: Vec<&[Run]> = explanation.experiments.iter().map(Vec::as_slice).collect();
        let mut effects = Vec::new();
        for (edit, comparison) in explanation.measured.iter().zip(judge(&experiments, matters)) {
            effects.push(Effect { label: shorten(&edit.label, MAX_LABEL), comparison });
        }
        effects.sort_by(|a, b| a.size().total_cmp(&b.size()));
        Self { baseline, whole, explanation, effects, matters }
    }

    fn title(&self) -> String {
        format!("Each edit of {}", shorten(&variant_label(self.whole), MAX_LABEL))
    }

    fn interaction(&self) -> Option<Estimate> {
        self.whole.estimate(&EDIT_VALUE.of(self.whole.game.headline.subject).detail(INTERACTION))
    }

    /// The named figures that follow the edits' own.
    fn totals(&self) -> [(&str, Option<Estimate>); 2] {
        [(WHAT_IS_LEFT, self.interaction()), ("All together", self.whole.headline_diff())]
    }

    fn answer(&self) -> String {
        let with = |verdict| self.effects.iter().filter(move |it| it.comparison.verdict == verdict);
        let edits = counted(self.effects.len(), "edit");
        let mut text = match (with(Verdict::Harder).next(), with(Verdict::Easier).next_back()) {
            _ if self.effects.is_empty() && self.explanation.unmeasured.is_none() => {
                "No edit bears on play.".to_owned()
            }
            (Some(harder), Some(easier)) => format!(
                "The {edits} pull both ways: hardest is {}, and easiest {}.",
                harder.in_words(),
                easier.in_words()
            ),
            (Some(most), None) | (None, Some(most)) => format!("Of {edits}, {} does most.", most.in_words()),
            (None, None) => format!("Of {edits}, none alone clearly changes how hard the game is."),
        };
        if let Some(left) =
            self.interaction().filter(|it| it.value.abs() >= self.matters.max(it.margin()) && it.value != 0.0)
        {
            text += &format!(" They do not simply add up, but leave {} over.", amount(left, Unit::Rate));
        }
        text
    }

    /// The subject whose win rate an edit moves most, if that is clear.
    fn most_moved(&self, it: &Comparison) -> Cell {
        let Some(SubjectChange { subject, diff: Some(diff), .. }) = it.most_moved(self.matters) else {
            return "-".into();
        };
        format!("{} {}", subject.name, change(diff.value, Unit::Rate)).into()
    }

    fn table(&self) -> Table {
        let mut table = Table::new(["Edit, played alone", "Change", "Verdict", "Most moved"], []);
        for Effect { label, comparison: it } in &self.effects {
            let change = change_cell(it.diff, Unit::Rate);
            table.add_row(label, [change, verdict_words(it).into(), self.most_moved(it)]);
        }
        for (name, figure) in self.totals() {
            table.add_row(name, [change_cell(figure, Unit::Rate), Cell::default(), Cell::default()]);
        }
        table
    }

    fn in_short(&self) -> Vec<Block> {
        let metric = self.whole.game.headline.metric.label;
        let mut note = format!(
            "Changes are in points of the {metric}. {WHAT_IS_LEFT} is what the edits' sum leaves over."
        );
        if self.explanation.is_grouped {
            note += " There were too many rows to play apart, so they are in groups.";
        }
        if let Some(edit) = &self.explanation.unmeasured {
            note += &format!(
                " It includes {}, which cannot be played without other edits.",
                shorten(&edit.label, MAX_LABEL)
            );
        }
        self.table().clipped(SCREENFUL).into_iter().chain([Block::Note(note)]).collect()
    }

    fn chart(&self, context: &ReportContext) -> Chart {
        let mut shown: Vec<&Effect> = self.effects.iter().collect();
        let mut title = "What each edit does alone".to_owned();
        if shown.len() > MAX_CHARTED {
            shown.sort_by(|a, b| b.size().abs().total_cmp(&a.size().abs()));
            shown.truncate(MAX_CHARTED);
            shown.sort_by(|a, b| a.size().total_cmp(&b.size()));
            title += &format!(": the {MAX_CHARTED} largest of {}", self.effects.len());
        }
        let mut rows: Vec<RangeRow> = shown
            .iter()
            .filter_map(|it| difference_row(&it.label, it.comparison.diff, it.comparison.verdict))
            .collect();
        for (name, figure) in self.totals() {
            rows.extend(figure.map(|it| RangeRow::single(name, ColorRole::Overall, it)));
        }
        let (game, plot) = (self.whole.game, difference_plot(context, None, "edit", rows));
        let run = with_most_assumed(self.whole, [self.baseline]);
        chart(&run, "edits", &title, Quantity::change_in(game.headline.metric), plot)
            .showing(Some(self.answer().trim_end_matches('.').to_owned()))
            .subtitled(against(self.baseline, self.whole))
    }
}
