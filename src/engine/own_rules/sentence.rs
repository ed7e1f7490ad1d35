//! A whole rule, read back in plain English from what was parsed.

use super::compile::Owner;
use super::rule::{Limit, Period};
use crate::schema::language::english::Deeds;
use crate::schema::language::vocabulary::{RuleMoment, Vocabulary};
use crate::words::{capital, listed};

/// A rule's parts. Conditions and effects are in words already, and empty where it has none.
pub(super) struct Sentence<'a> {
    pub(super) vocabulary: &'static Vocabulary,
    pub(super) moment: &'static RuleMoment,
    pub(super) owner: Option<&'a Owner>,
    pub(super) limit: Option<Limit>,
    pub(super) optional: bool,
    pub(super) condition: String,
    pub(super) use_if: String,
    pub(super) deeds: Deeds,
    pub(super) else_deeds: Deeds,
}

impl Sentence<'_> {
    /// `Once a game, when a card is turned up and health is 2 or less, Eriulf may gain 2 health.`
    pub(super) fn text(&self) -> String {
        let mut subject = if self.moment.for_table { "the table" } else { self.vocabulary.player };
        let mut clauses = vec![self.moment.words.to_owned()];
        if let Some(owner) = self.owner {
            match owner.kind.presence {
                Some(presence) => clauses.push(presence.replace("{}", &owner.name)),
                None => subject = &owner.name,
            }
        }
        clauses.extend(Some(self.condition.clone()).filter(|condition| !condition.is_empty()));

        let (limit, deeds) = (self.how_often(), deeds(&self.deeds, self.optional));
        let mut text = capital(&format!("{limit}when {}, {subject} {deeds}.", clauses.join(" and ")));
        if !self.else_deeds.is_empty() && !self.condition.is_empty() {
            text += &format!(" Otherwise {subject} {}.", self::deeds(&self.else_deeds, false));
        }
        if self.optional && !self.use_if.is_empty() {
            text += &format!(" A fixed strategy does so only if {}.", self.use_if);
        }
        text
    }

    fn how_often(&self) -> String {
        let Some(Limit { times, period }) = self.limit else { return String::new() };
        let period = if period == Period::Game { "game" } else { self.vocabulary.round };
        match times {
            1 => format!("once a {period}, "),
            2 => format!("twice a {period}, "),
            _ => format!("up to {times} times a {period}, "),
        }
    }
}

/// What follows the subject.
fn deeds(lists: &Deeds, optional: bool) -> String {
    let lead = match (optional, &lists[..]) {
        (true, [_]) => "may",
        (true, _) => "may choose either to",
        (false, [only]) => {
            let conjugated: Vec<String> = only.iter().map(|deed| deed.replacen(' ', "s ", 1)).collect();
            return listed(&conjugated, "and");
        }
        (false, _) => "chooses either to",
    };
    let lists: Vec<String> = lists.iter().map(|list| listed(list, "and")).collect();
    format!("{lead} {}", lists.join(", or to "))
}
