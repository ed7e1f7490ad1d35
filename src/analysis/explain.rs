//! What each of a variant's edits does alone, and what their sum leaves over.

use super::experiment::{Experiment, Length};
use super::results::{Row, Run};
use crate::config::edits::{Edit, Revision};
use crate::config::variant::Variant;
use crate::engine::metric::{Metric, RowKey, Unit, WIN_RATE};
use crate::stats::estimate::Estimate;
use crate::stats::interval::gap;

pub(crate) static EDIT_VALUE: Metric = Metric::new("edit_value", "edit value", Unit::Points);
/// The detail of the row for what the edits' sum leaves over.
pub(crate) const INTERACTION: &str = "interaction";

/// The most edits that one command plays apart. Past it, rows are grouped.
pub(crate) const MAX_EDITS: usize = 400;

/// Bounds the search for what an edit needs.
const MAX_PAIRS_TRIED: usize = 10_000;

/// A variant's edits, and the experiments that measure them.
#[derive(Default)]
pub(crate) struct EditPlan {
    pub(crate) experiments: Vec<Experiment>,
    /// It has no runs yet.
    explanation: Explanation,
}

/// A variant's edits, and what each did.
#[derive(Default)]
pub(crate) struct Explanation {
    /// In the order of the experiments' variants.
    pub(crate) measured: Vec<Edit>,
    /// Those whose rules are illegal without the others.
    pub(crate) unmeasured: Option<Edit>,
    /// Each is a baseline's run, and then one for each of its edits.
    pub(crate) experiments: Vec<Vec<Run>>,
    pub(crate) is_grouped: bool,
}

impl EditPlan {
    /// `room` is the most edits to play apart.
    pub(crate) fn new(revision: Revision, room: usize) -> Self {
        let (rows, keys): (Vec<Edit>, Vec<Edit>) = revision.edits().into_iter().partition(Edit::is_of_a_row);
        let rows_in_a_group = rows.len().div_ceil(room.saturating_sub(keys.len()).max(1)).max(1);
        let mut waiting = keys;
        waiting.extend(rows.chunks(rows_in_a_group).map(Edit::together));

        let mut plan = Self::default();
        plan.explanation.is_grouped = rows_in_a_group > 1;
        // A lone edit is the whole change, with whatever comes along that is no edit, such as a new order of cards.
        if let [only] = &waiting[..] {
            let mut whole = revision.after.clone();
            whole.rename(only.name.clone());
            plan.take_legal(revision.before, &mut waiting, |_| Some(whole.clone()));
        }
        plan.take_legal(revision.before, &mut waiting, |edit| revision.with(&[edit]));
        // An edit that needs another, as a card's rule needs that card, is measured on top of it.
        for needed in plan.explanation.measured.clone().iter().take(MAX_PAIRS_TRIED / waiting.len().max(1)) {
            if let Some(baseline) = (!waiting.is_empty()).then(|| revision.with(&[needed])).flatten() {
                plan.take_legal(&baseline, &mut waiting, |edit| revision.with(&[needed, edit]));
            }
        }
        if waiting.len() > 1 {
            waiting = vec![Edit::together(&waiting)];
            plan.take_legal(revision.before, &mut waiting, |edit| revision.with(&[edit]));
        }
        plan.explanation.unmeasured = waiting.pop();
        plan
    }

    /// Moves each waiting edit that gives legal rules into a new experiment.
    fn take_legal(
        &mut self,
        baseline: &Variant,
        waiting: &mut Vec<Edit>,
        make: impl Fn(&Edit) -> Option<Variant>,
    ) {
        let mut variants = Vec::new();
        for edit in std::mem::take(waiting) {
            match make(&edit) {
                Some(variant) => {
                    variants.push(variant);
                    self.explanation.measured.push(edit);
                }
                None => waiting.push(edit),
            }
        }
        if !variants.is_empty() {
            self.experiments.push(Experiment::new(baseline, variants, Length::USUAL).brief());
        }
    }

    /// Takes the runs of its experiments from `played`, and adds the edits' rows to the whole variant's run.
    pub(crate) fn read(self, played: &mut impl Iterator<Item = Vec<Run>>, whole: &mut Run) -> Explanation {
        let experiments: Vec<Vec<Run>> = played.take(self.experiments.len()).collect();
        let mut keys = vec![whole.game.headline()];
        keys.extend(whole.roster.subjects.iter().map(|subject| WIN_RATE.of(&subject.id)));
        for key in &keys {
            let rows = edit_rows(key, experiments.iter().flat_map(|runs| &runs[1..]), whole);
            whole.rows.extend(rows);
        }
        Explanation { experiments, ..self.explanation }
    }
}

/// Each edit's difference in one row, and then the interaction.
fn edit_rows<'a>(key: &RowKey, edits: impl Iterator<Item = &'a Run>, whole: &Run) -> Vec<Row> {
    let row = |detail: &str, diff: Estimate, run: &Run| {
        Row::new(EDIT_VALUE.of(&key.subject).detail(detail), diff, Some(run.games()))
    };
    let (mut rows, mut left_over) = (Vec::new(), whole.diff(key));
    for run in edits {
        if let Some(diff) = run.diff(key) {
            rows.push(row(&run.variant, diff, run));
            left_over = left_over.map(|rest| gap(rest, diff));
        }
    }
    rows.extend(left_over.map(|rest| row(INTERACTION, rest.within(-1.0, 1.0), whole)));
    rows
}
