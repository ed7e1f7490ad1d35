//! A whole rule, read back in plain English from what was parsed.

use super::compile::Owner;
use super::rule::{Limit, Period, Rule};
use crate::schema::language::check::ActionList;
use crate::schema::language::vocabulary::{Language, THAT_PLAYER, Word};
use crate::words::{capital, listed};

const THEY: &str = "they";

/// `Once a game, when a card is turned up and health is 2 or less, Eriulf may gain 2 health.`
///
/// The rule's two conditions come in words already, and are empty where it has none.
pub(super) fn sentence<L: Language>(
    rule: &Rule<L>,
    owners: &[Owner],
    condition: &str,
    use_if: &str,
) -> String {
    let moment = &L::VOCABULARY.moments[rule.moment.index()];
    let mut subject = if moment.for_table { "the table" } else { L::VOCABULARY.player };
    let mut clauses = vec![moment.words.to_owned()];
    if let Some(owner) = rule.owner.map(|owner| &owners[owner]) {
        match owner.kind.presence {
            Some(presence) => clauses.push(presence.replace("{}", &owner.name)),
            None => subject = &owner.name,
        }
    }
    if moment.words.contains("{}") {
        clauses[0] = clauses[0].replace("{}", rule.owner.map_or("a player", |_| subject));
        subject = THEY;
    }
    clauses.extend((!condition.is_empty()).then(|| condition.to_owned()));

    let (limit, done) = (how_often(rule), deeds(subject, &rule.do_lists, rule.optional));
    let mut text = capital(&format!("{limit}when {}, {done}.", clauses.join(" and ")));
    if !rule.else_lists.is_empty() && !condition.is_empty() {
        text += &format!(" Otherwise {}.", deeds(subject, &rule.else_lists, false));
    }
    let whom = rule.whom.map(|whom| &L::VOCABULARY.others[whom]);
    if rule.optional && !use_if.is_empty() {
        text += &format!(" A fixed strategy does so only if {use_if}.");
    } else if whom.is_some_and(|whom| whom.is_chosen) && !use_if.is_empty() {
        text += &format!(" A fixed strategy chooses so that {use_if}.");
    }
    whom.map_or(text.clone(), |whom| text.replacen(THAT_PLAYER, whom.words, 1))
}

fn how_often<L: Language>(rule: &Rule<L>) -> String {
    let Some(Limit { times, period }) = rule.limit else { return String::new() };
    let period = if period == Period::Game { "game" } else { L::VOCABULARY.round };
    match times {
        1 => format!("once a {period}, "),
        2 => format!("twice a {period}, "),
        _ => format!("up to {times} times a {period}, "),
    }
}

/// `Eriulf gains 1 luck and draws an item`.
fn deeds<L: Language>(subject: &str, lists: &[ActionList<L>], optional: bool) -> String {
    let verb_ending = if subject == THEY { " " } else { "s " };
    let conjugated = |phrase: &str| phrase.replacen(' ', verb_ending, 1);
    let lead = match (optional, lists) {
        (true, [_]) => "may".to_owned(),
        (true, _) => "may choose either to".to_owned(),
        (false, [only]) => {
            let deeds: Vec<String> = only.deeds.iter().map(|deed| conjugated(deed)).collect();
            return format!("{subject} {}", listed(&deeds, "and"));
        }
        (false, _) => conjugated("choose either to"),
    };
    let lists: Vec<String> = lists.iter().map(|list| listed(&list.deeds, "and")).collect();
    format!("{subject} {lead} {}", lists.join(", or to "))
}
