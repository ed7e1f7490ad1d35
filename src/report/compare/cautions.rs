//! What a verdict owes to who played.

use super::one::verdict_words;
use crate::analysis::compare::judge_by;
use crate::analysis::comparison_plan::Compared;
use crate::engine::metric::RowKey;
use crate::report::figures::amount;
use crate::report::own_rules::variant_label;
use crate::stats::verdict::Verdict;
use crate::words::{listed, quoted, some_of, with_number};

/// One line on the variants whose verdict is surely another for casual players than for experts.
pub(super) fn casual_verdicts(played: &Compared, metric: Option<&RowKey>, matters: f64) -> Option<String> {
    let [expert, casual] = [&played.runs, &played.casual].map(|runs| judge_by(&[runs], metric, matters));
    let mut differing = Vec::new();
    for (expert, casual) in expert.iter().zip(&casual) {
        let is_sure = ![expert.verdict, casual.verdict].contains(&Verdict::NeedsMoreGames);
        let (Some(ours), Some(theirs)) = (expert.diff, casual.diff) else { continue };
        if is_sure && expert.verdict != casual.verdict && !ours.is_level_with(theirs) {
            let name = if played.runs.len() == 2 { "it".to_owned() } else { variant_label(expert.run) };
            let change = amount(theirs, casual.key.metric.unit);
            differing.push(format!("{name} is {} ({change})", verdict_words(casual)));
        }
    }
    (!differing.is_empty()).then(|| format!("For casual players, {}.", listed(&differing, "and")))
}

/// One line on the optional rules to which a fixed strategy never says no.
pub(super) fn always_taken(played: &[Compared]) -> Option<String> {
    let mut rules = Vec::new();
    for variant in played.iter().flat_map(|it| &it.variants) {
        let is_fixed = !variant.workload.has_expert() && variant.settings.strategy.script.is_none();
        for rule in variant.settings.own_rules().filter(|_| is_fixed) {
            let (cells, name) = (&rule.cells, quoted(&rule.id));
            let is_asked = cells.flag("enabled") && cells.flag("optional");
            if is_asked && cells.get("use_if").is_blank() && !rules.contains(&name) {
                rules.push(name);
            }
        }
    }
    let count = rules.len().to_string();
    (!rules.is_empty()).then(|| {
        format!(
            "Take care. The optional {} {} {} always taken, even where that was unwise. Add a `use_if` to say \
             when, or let experts choose with `--strategy expert`.",
            with_number("rule|rules", &count),
            some_of(&rules, "and"),
            with_number("was|were", &count)
        )
    })
}
