//! What documents say of a run: its rules, its player, its headline and what it assumes.

use super::document::Mark;
use super::figures::{figure, in_hundred, percent, points};
use super::own_rules::{in_words, variant_label};
use super::scorecard::aim;
use crate::analysis::distinct;
use crate::analysis::plausible::Soundness;
use crate::analysis::results::{Ends, Run, Standing};
use crate::engine::concern::ReadingInfo;
use crate::engine::game::Group;
use crate::engine::metric::{ALL, RowKey, SURVIVAL};
use crate::engine::settings::STRATEGY;
use crate::schema::change::Change;
use crate::stats::estimate::Estimate;
use crate::stats::spread::{Spread, Support};
use crate::words::{counted, listed, shorten, with_number};

/// The share of games with no result that is worth a warning.
const MANY_UNFINISHED: f64 = 0.005;
/// Up to this many assumed values are named.
const MAX_NAMED: usize = 2;
/// The most characters in a list of settings: in a title, and in a sentence or a cell.
const MAX_IN_A_TITLE: usize = 100;
pub(super) const MAX_IN_A_SENTENCE: usize = 300;

pub(super) const A_JUDGEMENT: &str =
    "The plausible ranges are themselves a judgement, and the truth may lie outside them.";

/// One line on what a run assumes.
pub(crate) fn assumed(run: &Run) -> String {
    let count = counted(run.assumed.len(), "assumed value");
    match run.assumed.len() {
        0 => "No value is assumed.".to_owned(),
        1..=MAX_NAMED => format!("Rests on {count}: {}.", listed(&run.assumed, "and")),
        _ => format!("Rests on {count}: stand-ins for {}.", run.game.words.stand_ins),
    }
}

/// The game, and how these rules differ from it.
pub(crate) fn rules_title(run: &Run) -> String {
    let title = run.game.title;
    let changes: Vec<&Change> =
        run.settings.iter().filter(|change| !change.key.starts_with(STRATEGY)).collect();
    let settings = in_words(run, &changes).join("; ");
    if run.variant != run.game.id && !run.variant.contains('=') {
        format!("{title}, {}", run.variant)
    } else if settings.is_empty() {
        title.to_owned()
    } else {
        format!("{title} with {}", shorten(&settings, MAX_IN_A_TITLE))
    }
}

/// The settings that differ from those before. `unset` follows each key that is no longer set.
pub(super) fn differences(run: &Run, after: &[Change], before: &[Change], unset: &str) -> String {
    let mut all = in_words(run, &after.iter().filter(|change| !before.contains(change)).collect::<Vec<_>>());
    for Change { key, .. } in before.iter().filter(|change| after.iter().all(|it| it.key != change.key)) {
        all.push(format!("{key} {unset}"));
    }
    if all.is_empty() { "nothing".to_owned() } else { shorten(&all.join("; "), MAX_IN_A_SENTENCE) }
}

/// `1,000,000 games for each character`.
pub(super) fn games(run: &Run) -> String {
    let games = counted(run.games() as usize, "game");
    if run.roster.is_partial {
        let names: Vec<&str> = run.roster.subjects.iter().map(|subject| subject.name.as_str()).collect();
        format!("{games} with only {}", listed(&names, "and"))
    } else if run.game.plays_characters_apart() {
        format!("{games} for each {}", run.game.words.character)
    } else {
        games
    }
}

/// A warning, if many games of any of these runs are cut off with no result.
pub(super) fn unfinished<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Option<String> {
    let share = |run: &Run| {
        run.game
            .headline
            .unfinished
            .map_or(0.0, |metric| run.value_or_zero(&metric.of(run.game.headline.subject)))
    };
    let run = runs
        .into_iter()
        .max_by(|a, b| share(a).total_cmp(&share(b)))
        .filter(|run| share(run) >= MANY_UNFINISHED)?;
    let what = run.game.headline.unfinished?.label;
    Some(format!(
        "Take care. In {}, {} of games end in {what}, and count as lost.",
        variant_label(run),
        percent(share(run))
    ))
}

pub(super) fn played_by(run: &Run) -> String {
    format!("Played by `{}`, {}.", run.strategy, games(run))
}

/// As [`played_by`], for runs under several conditions.
pub(super) fn played_under<'a>(runs: impl IntoIterator<Item = &'a Run>) -> String {
    let players = distinct(runs.into_iter().map(|run| format!("`{}`, {}", run.strategy, games(run))));
    format!("Played by {}.", players.join("; and by "))
}

/// `53 wins in 100`.
pub(super) fn headline(run: &Run) -> String {
    successes_in_hundred(run, run.value_or_zero(&run.game.headline()))
}

/// What a row is called: `minutes of play` or `win rate of Bard`.
pub(super) fn row_name(run: &Run, key: &RowKey) -> String {
    let mut name = key.metric.label.to_owned();
    if ![ALL, run.game.headline.subject].contains(&key.subject.as_str()) {
        name += &format!(" of {}", name_of(run, &key.subject));
    }
    if let Some(detail) = &key.detail {
        name += &format!(" ({})", name_of(run, detail));
    }
    match (key.step, &run.game.outline.survival) {
        (Some(step), Some(info)) if *key.metric == SURVIVAL => format!("{name} after {} {step}", info.step),
        (Some(step), _) => format!("{name} at step {step}"),
        (None, _) => name,
    }
}

/// The headline in words, or another row as `35.10 for “minutes of play”`.
pub(super) fn standing(run: &Run, key: &RowKey) -> String {
    match run.estimate(key) {
        _ if *key == run.game.headline() => headline(run),
        Some(it) => format!("{} for “{}”", figure(it.value, key.metric.unit), row_name(run, key)),
        None => format!("no figure for “{}”", row_name(run, key)),
    }
}

fn successes_in_hundred(run: &Run, rate: f64) -> String {
    with_number(&format!("{{}} {} in 100", run.game.words.successes), &in_hundred(rate))
}

/// The name of a subject or of a table's row.
pub(super) fn name_of<'a>(run: &'a Run, id: &'a str) -> &'a str {
    let subject =
        run.roster.subjects.iter().find(|subject| subject.id == id).map(|subject| subject.name.as_str());
    let mut entries = run.roster.tables.iter().flat_map(|table| &table.entries);
    subject.or_else(|| entries.find(|entry| entry.id == id).map(|entry| entry.name())).unwrap_or(id)
}

/// Who is best and worst off, with the scorecard's verdict.
pub(super) fn fairness(run: &Run, group: Group) -> Option<String> {
    let (Ends { best, worst }, gap) = (Ends::of(&run.standings(group))?, run.evenness(group)?);
    let named = |it: Standing| format!("{} ({})", it.subject.name, percent(it.rate.value));
    Some(format!(
        "By {}: {}. Best off is {} and worst off {}, {} apart (aim: {}).",
        group.noun(run.game),
        gap.label(),
        named(best),
        named(worst),
        points(gap.figure.value),
        aim(gap.concern)
    ))
}

/// How to measure turn order, where the players' own differences hide it.
pub(super) fn hidden_turn_order(run: &Run) -> Option<String> {
    let info = run.game.multiplayer.as_ref().filter(|_| run.hides_turn_order())?;
    Some(format!(
        "The players differ in strategy or in handicap, so a gap between {}s is not due to turn order alone. \
         To measure turn order, add `--set {}={}`.",
        info.noun, info.levelling_key, info.levelling_value
    ))
}

/// `38 of 40 plausible decks`.
pub(super) fn in_versions(run: &Run, support: Support) -> String {
    format!("{} of {} plausible {}", support.holds, support.of, run.game.words.versions)
}

/// `only if a stolen die is kept`.
pub(super) fn only_if_words(readings: &[&ReadingInfo]) -> String {
    match readings {
        [first, others @ ..] if readings.len() > MAX_NAMED => {
            format!("only if {} ({} other readings matter too)", first.by_default, others.len())
        }
        _ => {
            format!("only if {}", listed(&readings.iter().map(|it| it.by_default).collect::<Vec<_>>(), "and"))
        }
    }
}

/// Each kind of doubt is told apart.
pub(super) fn mark(run: &Run, claim: &str, soundness: &Soundness) -> Mark {
    let mut evidence = format!("{claim} in {}", in_versions(run, soundness.holds));
    if !soundness.only_if.is_empty() {
        evidence += &format!("; {}", only_if_words(&soundness.only_if));
    }
    Mark { robust: soundness.is_robust(), evidence }
}

/// Owns up to versions for which no legal draw was found.
pub(super) fn left_out(count: usize, run: &Run) -> Option<String> {
    let versions = run.game.words.versions;
    (count > 0).then(|| {
        format!("{count} more {versions} are left out, since every draw of them broke the rules' limits.")
    })
}

/// `from 31 to 70 wins in 100`.
pub(super) fn plausible_range(run: &Run, spread: &Spread) -> String {
    let Estimate { low, high, .. } = spread.range();
    format!("from {} to {}", in_hundred(low), successes_in_hundred(run, high))
}
