//! Whether two parts belong together: the worth of both, less the worth of each.
//!
//! That is what the first is worth when the second is there, less what it is worth when the second is not. So
//! a pair has two ablations, on seeds of their own, whose differences are added.

use super::select::{Selection, select};
use crate::config::limits::check_variants;
use crate::config::variant::Variant;
use crate::engine::ablation::{Ablation, PartKind, Reading};
use crate::engine::info::GameInfo;
use crate::engine::metric::{ALL, Metric, Unit, WIN_RATE};
use crate::error::Problem;
use crate::schema::change::Change;
use crate::schema::value::Value;

pub(crate) static PAIR_VALUE: Metric = Metric::new("pair_value", "pair value", Unit::Points);
static PAIRS: PartKind = PartKind { singular: "pair", plural: "pairs" };

/// Each variant with its pairs: those among the parts that `only` names or, if that is one part, all of its pairs.
pub(crate) fn select_pairs(variants: &[Variant], only: &[String]) -> Result<Vec<Selection>, Problem> {
    let game = variants[0].info();
    let wrong = |cause: String, fix: &str| Problem::new(cause).at("--pairs").fix(fix);
    let Some(info) = game.outline.values.as_ref().and_then(|values| values.pairs.as_ref()) else {
        return Err(wrong(format!("{} has no parts that come in pairs", game.title), "Leave this flag out."));
    };
    let mut selections = select(variants, only)?;
    for Selection { variant, ablations } in &mut selections {
        let can_pair = |ablation: &Ablation| (info.includes)(&variant.settings, ablation);
        let parts: Vec<Ablation> = std::mem::take(ablations).into_iter().filter(can_pair).collect();
        if let [one] = &parts[..] {
            // A pair has the same name however it is asked for.
            let mut is_past = false;
            for other in variant.ablations().iter().filter(|it| can_pair(it)) {
                if other.part == one.part {
                    is_past = true;
                } else if other.in_play {
                    ablations.extend(if is_past { pair(game, one, other) } else { pair(game, other, one) });
                }
            }
        }
        check_variants((parts.len() * parts.len().saturating_sub(1)) as u128).map_err(|problem| {
            problem.at("--pairs").fix(format!("Name fewer {} with --only.", info.parts))
        })?;
        for (place, first) in parts.iter().enumerate() {
            ablations.extend(parts[place + 1..].iter().flat_map(|second| pair(game, first, second)));
        }
    }
    if selections[0].ablations.is_empty() {
        let cause = format!("pairs are of {}, and there are not two to pair here", info.parts);
        return Err(wrong(cause, "Name some with --only, or leave --only out."));
    }
    Ok(selections)
}

fn pair(game: &GameInfo, first: &Ablation, second: &Ablation) -> [Ablation; 2] {
    let (both, part) = (merged(&first.with, &second.with), format!("{}+{}", first.part, second.part));
    let lacking = |parts: &[&Ablation]| {
        let removals = parts.iter().flat_map(|part| &part.without[part.with.len()..]);
        both.iter().chain(removals).cloned().collect()
    };
    let ablation = |with, without, replicate| Ablation {
        kind: &PAIRS,
        part: part.clone(),
        label: format!("{} + {}", first.label, second.label),
        set: None,
        in_play: true,
        with,
        without,
        readings: vec![Reading {
            measured: WIN_RATE.of(ALL),
            value: PAIR_VALUE.of(game.headline.subject).detail(&part),
        }],
        replicate,
    };
    [ablation(both.clone(), lacking(&[first]), 0), ablation(lacking(&[first, second]), lacking(&[second]), 1)]
}

/// What brings both parts into play. Where each sets one list of names, it gets the names of both.
fn merged(first: &[Change], second: &[Change]) -> Vec<Change> {
    let mut all = first.to_vec();
    for change in second {
        match all.iter_mut().find(|it| it.key == change.key) {
            Some(Change { value, .. }) => {
                let more = change.value.names().filter(|&name| value.names().all(|known| known != name));
                *value = Value::texts(value.names().chain(more));
            }
            None => all.push(change.clone()),
        }
    }
    all
}
