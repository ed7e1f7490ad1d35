//! Which parts to value.

use crate::analysis::distinct;
use crate::config::variant::Variant;
use crate::engine::ablation::Ablation;
use crate::error::Problem;
use crate::words::{kebab, listed, quoted, suggest};

/// A variant, and the ablations to measure under it.
pub(crate) struct Selection {
    pub(crate) variant: Variant,
    pub(crate) ablations: Vec<Ablation>,
}

/// Each variant with the ablations that `--only` names, or with all that are in play.
pub(crate) fn select(variants: &[Variant], only: &[String]) -> Result<Vec<Selection>, Problem> {
    let mut selections = Vec::new();
    for variant in variants {
        selections.push(Selection { variant: variant.clone(), ablations: variant.ablations() });
    }
    let all: Vec<&Ablation> = selections.iter().flat_map(|it| &it.ablations).collect();
    if let Some(unknown) = only.iter().find(|name| !all.iter().any(|it| is_named(it, name))) {
        return Err(no_such_part(unknown, &all));
    }
    for selection in &mut selections {
        selection.ablations.retain(|it| {
            if only.is_empty() { it.in_play } else { only.iter().any(|name| is_named(it, name)) }
        });
    }
    Ok(selections)
}

/// By its id, its label, its set or its kind.
fn is_named(ablation: &Ablation, name: &str) -> bool {
    let name = kebab(name);
    let mut names = [&ablation.part, &ablation.label].into_iter().chain(&ablation.set);
    names.any(|it| kebab(it) == name) || (ablation.in_play && ablation.kind.plural == name)
}

fn no_such_part(name: &str, all: &[&Ablation]) -> Problem {
    let kinds = distinct(all.iter().map(|it| it.kind.singular));
    let names = distinct(all.iter().map(|it| it.kind.plural).chain(all.iter().map(|it| it.part.as_str())));
    let kinds = if kinds.is_empty() { "part".to_owned() } else { listed(&kinds, "or") };
    let fix =
        if name.contains(',') { "Repeat --only for each name.".to_owned() } else { suggest(name, &names) };
    Problem::new(format!("there is no {kinds} called {}", quoted(name))).at("--only").fix(fix)
}
