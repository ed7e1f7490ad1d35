//! A whole rule, read back in plain English from what was parsed.

use super::compile::Owner;
use super::rule::{Limit, Period};
use crate::schema::language::check::ActionList;
use crate::schema::language::vocabulary::{Language, RuleMoment, RuleOther, THAT_PLAYER};
use crate::words::{capital, listed};

const THEY: &str = "they";

/// A rule's parts. Conditions are in words already, and empty where it has none.
pub(super) struct Sentence<'a, L: Language> {
    pub(super) moment: &'static RuleMoment,
    pub(super) owner: Option<&'a Owner>,
    pub(super) whom: Option<&'static RuleOther>,
    pub(super) limit: Option<Limit>,
    pub(super) optional: bool,
    pub(super) condition: String,
    pub(super) use_if: String,
    pub(super) do_lists: &'a [ActionList<L>],
    pub(super) else_lists: &'a [ActionList<L>],
}

impl<L: Language> Sentence<'_, L> {
    /// `Once a game, when a card is turned up and health is 2 or less, Eriulf may gain 2 health.`
    pub(super) fn text(&self) -> String {
        let mut subject = if self.moment.for_table { "the table" } else { L::VOCABULARY.player };
        let mut clauses = vec![self.moment.words.to_owned()];
        if let Some(owner) = self.owner {
            match owner.kind.presence {
                Some(presence) => clauses.push(presence.replace("{}", &owner.name)),
                None => subject = &owner.name,
            }
        }
        if self.moment.words.contains("{}") {
            clauses[0] = clauses[0].replace("{}", self.owner.map_or("a player", |_| subject));
            subject = THEY;
        }
        clauses.extend(Some(self.condition.clone()).filter(|condition| !condition.is_empty()));

        let (limit, deeds) = (self.how_often(), deeds(subject, self.do_lists, self.optional));
        let mut text = capital(&format!("{limit}when {}, {deeds}.", clauses.join(" and ")));
        if !self.else_lists.is_empty() && !self.condition.is_empty() {
            text += &format!(" Otherwise {}.", self::deeds(subject, self.else_lists, false));
        }
        if self.optional && !self.use_if.is_empty() {
            text += &format!(" A fixed strategy does so only if {}.", self.use_if);
        } else if self.whom.is_some_and(|whom| whom.is_chosen) && !self.use_if.is_empty() {
            text += &format!(" A fixed strategy chooses so that {}.", self.use_if);
        }
        self.whom.map_or(text.clone(), |whom| text.replacen(THAT_PLAYER, whom.words, 1))
    }

    fn how_often(&self) -> String {
        let Some(Limit { times, period }) = self.limit else { return String::new() };
        let period = if period == Period::Game { "game" } else { L::VOCABULARY.round };
        match times {
            1 => format!("once a {period}, "),
            2 => format!("twice a {period}, "),
            _ => format!("up to {times} times a {period}, "),
        }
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
