//! Splits a search into parts that can be searched one after another.

use indexmap::IndexMap;

use super::TuneRequest;
use super::goal::Target;
use super::parameter::Parameter;
use crate::analysis::results::part_of;
use crate::config::variant::Variant;
use crate::config::vary::Axis;
use crate::engine::game::Subject;
use crate::schema::language::table::RULES;
use crate::words::kebab;

/// What is searched on its own, with the best changes of those before it already made.
pub(super) struct Subproblem {
    /// The only character to play.
    pub(super) character: Option<String>,
    pub(super) parameters: Vec<Parameter>,
    pub(super) targets: Vec<Target>,
}

impl Subproblem {
    fn new<'a>(axes: impl IntoIterator<Item = &'a Axis>, targets: Vec<Target>) -> Self {
        Self { character: None, parameters: axes.into_iter().map(Parameter::new).collect(), targets }
    }
}

pub(super) struct Split {
    pub(super) subproblems: Vec<Subproblem>,
    /// Whether no subproblem's keys can move another's figures.
    pub(super) is_exact: bool,
}

/// `is_slow` says that experts play the games behind each value.
pub(super) fn split(request: &TuneRequest, targets: &[Target], is_slow: bool) -> Split {
    if let Some(subproblems) = by_character(request, targets) {
        Split { subproblems, is_exact: true }
    } else if is_slow {
        let subproblems = by_part(request, targets);
        Split { is_exact: subproblems.len() == 1, subproblems }
    } else {
        Split { subproblems: vec![Subproblem::new(&request.axes, targets.to_vec())], is_exact: true }
    }
}

/// `None` unless each key and each goal belongs to one character, who plays games of their own.
fn by_character(request: &TuneRequest, targets: &[Target]) -> Option<Vec<Subproblem>> {
    let TuneRequest { variant, axes, .. } = request;
    let is_of_one =
        |target: &Target| variant.subjects.iter().any(|subject| subject.id == target.goal.key.subject);
    if !targets.iter().all(is_of_one) || axes.iter().any(|axis| character_of(axis, variant).is_none()) {
        return None;
    }
    let mut subproblems = Vec::new();
    for Subject { id, .. } in variant.subjects.iter() {
        let own: Vec<Target> =
            targets.iter().filter(|target| target.goal.key.subject == *id).cloned().collect();
        let axes = axes.iter().filter(|axis| character_of(axis, variant).as_ref() == Some(id));
        if !own.is_empty() {
            subproblems.push(Subproblem { character: Some(id.clone()), ..Subproblem::new(axes, own) });
        }
    }
    Some(subproblems)
}

fn character_of(axis: &Axis, variant: &Variant) -> Option<String> {
    let is_character = |id: &String| {
        variant.info().plays_characters_apart() && variant.subjects.iter().any(|it| it.id == *id)
    };
    axis.character.clone().or_else(|| rule_owner(axis, variant).filter(is_character))
}

/// The owner of the own rule whose cell a key is.
fn rule_owner(axis: &Axis, variant: &Variant) -> Option<String> {
    let (id, _) = axis.key.strip_prefix(RULES)?.strip_prefix('.')?.rsplit_once('.')?;
    Some(kebab(variant.settings.own_rules().find(|rule| rule.id == id)?.cells.text("owner")))
}

/// The whole game's keys against its own goals, and then each valued part's keys against its value.
fn by_part(request: &TuneRequest, targets: &[Target]) -> Vec<Subproblem> {
    let TuneRequest { variant, axes, .. } = request;
    let belongs = |axis: &Axis, part: &str| {
        axis.key.split('.').skip(1).any(|word| word == part)
            || rule_owner(axis, variant).as_deref() == Some(part)
    };
    let (mut parts, mut general) = (IndexMap::<&str, Vec<Target>>::new(), Vec::new());
    for target in targets {
        let part = part_of(&target.goal.key, variant.info())
            .filter(|_| target.goal.is_value && !target.goal.is_gap());
        match part.filter(|part| axes.iter().any(|axis| belongs(axis, part))) {
            Some(part) => parts.entry(part).or_default().push(target.clone()),
            None => general.push(target.clone()),
        }
    }

    let general_axes: Vec<&Axis> =
        axes.iter().filter(|axis| !parts.keys().any(|part| belongs(axis, part))).collect();
    let mut subproblems = Vec::new();
    match (general_axes.is_empty(), general.is_empty()) {
        // Keys with no goals of their own are there for the values, so nothing can be searched apart.
        (false, true) => return vec![Subproblem::new(axes, targets.to_vec())],
        (false, false) => subproblems.push(Subproblem::new(general_axes, general)),
        (true, _) => {}
    }
    for (part, own) in parts {
        subproblems.push(Subproblem::new(axes.iter().filter(|axis| belongs(axis, part)), own));
    }
    subproblems
}
