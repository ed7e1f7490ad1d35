//! Checks the `rules` table against a game's vocabulary and one variant's names.

use super::rule::{Counter, Limit, Period, Rule, RuleLabel, RuleSet};
use super::sentence::sentence;
use super::slips;
use crate::engine::settings::Settings;
use crate::engine::streams::named_stream;
use crate::error::{Problem, Problems};
use crate::schema::language::ambiguity::counts_with;
use crate::schema::language::check::{Checker, IdList, N, Scope, only_at};
use crate::schema::language::mistake::Mistake;
use crate::schema::language::vocabulary::{Language, Moments, Word};
use crate::schema::tables::Entry;
use crate::words::{kebab, nearest, plain_signs, quoted, suggest};

/// The most firings that a limit may allow.
const MAX_LIMIT: u8 = 100;

/// The names in one variant that rules may use.
pub(crate) struct RuleNames<L: Language> {
    /// If two have one id, it means the first.
    pub(crate) owners: Vec<Owner>,
    pub(crate) ids: Vec<IdList<L::Fact>>,
    /// What to do about an owner that is like none of them.
    pub(crate) unknown_owner: &'static str,
}

pub(crate) struct Owner {
    pub(crate) id: String,
    /// As a sentence has it.
    pub(crate) name: String,
    pub(crate) kind: &'static OwnerKind,
}

pub(crate) struct OwnerKind {
    /// Such as `an item`.
    pub(crate) noun: &'static str,
    /// Those at which it may have a rule.
    pub(crate) moments: Moments,
    /// For an owner that is not a player: when its rules are tried, with `{}` for its name.
    pub(crate) presence: Option<&'static str>,
}

impl<L: Language> RuleSet<L> {
    /// A rule that is switched off is checked too, and then left out.
    pub(crate) fn compile(settings: &Settings, names: &RuleNames<L>) -> Result<Self, Problems> {
        let counter_ids: Vec<&str> = settings.counters.iter().map(|counter| counter.id.as_str()).collect();
        let scope = Scope { ids: &names.ids, counters: &counter_ids, switches: &switches::<L>(settings) };
        let (mut all, mut notes, mut problems) = (Vec::new(), Vec::new(), Problems::default());
        let mut enabled = Vec::new();
        for entry in settings.own_rules() {
            let Some(CheckedRule { rule, slips }) = problems.keep(check(entry, names, &scope)) else {
                continue;
            };
            if entry.cells.flag("enabled") {
                enabled.push(Rule { index: enabled.len(), ..rule.clone() });
                notes.extend(slips);
            }
            all.push(rule);
        }
        let mut counters = Vec::new();
        for counter in &settings.counters {
            let start = counter.start.value.as_int().expect("a counter starts at a whole number") as i8;
            counters.push(Counter { id: counter.id.clone(), start });
        }
        notes.extend(slips::of_counters(&counters, &all));
        problems.or(Self::new(enabled, counters, notes))
    }
}

/// The counters that start at 0 or 1, and that no rule takes to anything else.
fn switches<L: Language>(settings: &Settings) -> Vec<&str> {
    let mut effects = Vec::new();
    for entry in settings.own_rules().filter(|_| !settings.counters.is_empty()) {
        effects.extend(["do", "else"].map(|column| cell(entry, column)));
    }
    let counters = settings.counters.iter().filter(|it| matches!(it.start.value.as_int(), Some(0 | 1)));
    let ids = counters.map(|counter| counter.id.as_str());
    ids.filter(|id| !effects.iter().any(|effects| counts_with(id, effects, L::VOCABULARY))).collect()
}

fn label(entry: &Entry, meaning: String) -> RuleLabel {
    let text = match (entry.cells.text("text"), entry.cells.get(N).as_int()) {
        ("", _) => meaning.clone(),
        (text, Some(n)) => text.replace("{n}", &n.to_string()),
        (text, None) => text.to_owned(),
    };
    RuleLabel { id: entry.id.clone(), name: entry.name().to_owned(), text, meaning }
}

fn cell(entry: &Entry, column: &str) -> String {
    plain_signs(entry.cells.text(column)).replace(char::is_control, " ")
}

struct CheckedRule<L: Language> {
    rule: Rule<L>,
    slips: Vec<String>,
}

/// Reads one cell, and says where any mistake in it stands.
fn read<T>(
    entry: &Entry,
    column: &str,
    reader: impl FnOnce(&str) -> Result<T, Mistake>,
) -> Result<T, Problem> {
    let text = cell(entry, column);
    reader(&text).map_err(|mistake| {
        let problem = mistake.explain(&format!("in the `{column}` of the rule {}", quoted(&entry.id)), &text);
        Problem { place: entry.cells.setting(column).place.clone(), ..problem }
    })
}

fn check<L: Language>(
    entry: &Entry,
    names: &RuleNames<L>,
    scope: &Scope<L>,
) -> Result<CheckedRule<L>, Problems> {
    let moment = read(entry, "when", read_moment::<L>)?;
    let mut checker = Checker::<L>::new(moment, scope, entry.cells.optional_int(N));
    let mut problems = Problems::default();
    let owner = problems.keep(read(entry, "owner", |text| read_owner(text, moment, names))).flatten();
    let whom = problems.keep(read(entry, "whom", |text| read_whom::<L>(text, moment)));
    checker.owned_by = owner.map(|owner| names.owners[owner].kind.noun);
    checker.has_whom = whom != Some(None);
    let condition = problems.keep(read(entry, "if", |text| checker.condition(text)));
    let do_lists = problems.keep(read(entry, "do", |text| match text {
        "" => Err(Mistake::new(0..0, "it is empty", "Write at least one effect.")),
        _ => checker.actions(text),
    }));
    let else_lists = problems.keep(read(entry, "else", |text| checker.actions(text)));
    let limit = problems.keep(read(entry, "limit", |text| read_limit(text, L::VOCABULARY.round))).flatten();
    let use_if = problems.keep(read(entry, "use_if", |text| checker.condition(text)));
    problems.keep(check_columns::<L>(entry, moment));
    let (Some(condition), Some(use_if)) = (condition, use_if) else { return Err(problems) };
    let (Some(do_lists), Some(else_lists)) = (do_lists, else_lists) else { return Err(problems) };
    problems.or(())?;

    let mut rule = Rule {
        index: 0,
        label: RuleLabel::default(),
        stream: named_stream(&entry.id),
        moment,
        owner,
        whom: whom.flatten(),
        limit,
        condition: condition.checked,
        optional: entry.cells.flag("optional"),
        use_if: use_if.checked,
        do_lists,
        else_lists,
    };
    rule.label = label(entry, sentence(&rule, &names.owners, &condition.words, &use_if.words));
    Ok(CheckedRule { slips: slips::of_rule(&rule, entry, &checker), rule })
}

fn read_moment<L: Language>(text: &str) -> Result<L::Moment, Mistake> {
    let (names, id) = (L::VOCABULARY.moment_names(Moments::All), kebab(text));
    let index = names.iter().position(|&name| name == id);
    let unknown =
        || Mistake::new(0..text.len(), format!("{} is not a moment", quoted(text)), suggest(text, &names));
    index.map(|index| L::Moment::ALL[index]).ok_or_else(unknown)
}

fn read_owner<L: Language>(
    id: &str,
    moment: L::Moment,
    names: &RuleNames<L>,
) -> Result<Option<usize>, Mistake> {
    let owners = &names.owners;
    if id.is_empty() {
        return Ok(None);
    }
    let moment = &L::VOCABULARY.moments[moment.index()];
    let wrong = |cause: String, fix: String| Err(Mistake::new(0..id.len(), cause, fix));
    if moment.for_table {
        let cause = format!("`{}` comes once for the whole table", moment.name);
        return wrong(cause, "Leave `owner` out.".to_owned());
    }
    match owners.iter().position(|owner| owner.id == id) {
        Some(index) if owners[index].kind.moments.contains(moment.name) => Ok(Some(index)),
        Some(index) => wrong(
            format!("`{id}` can own no rule at `{}`", moment.name),
            only_at("Its rules are tried", L::VOCABULARY, owners[index].kind.moments),
        ),
        None => {
            let ids: Vec<&str> = owners.iter().map(|owner| owner.id.as_str()).collect();
            let fix = nearest(id, &ids).map_or(names.unknown_owner.to_owned(), |_| suggest(id, &ids));
            wrong(format!("there is no {} to own it", quoted(id)), fix)
        }
    }
}

fn read_whom<L: Language>(text: &str, moment: L::Moment) -> Result<Option<usize>, Mistake> {
    let (others, moment) = (L::VOCABULARY.others, L::VOCABULARY.moments[moment.index()].name);
    let wrong = |cause: String, fix: String| Err(Mistake::new(0..text.len(), cause, fix));
    match others.iter().position(|other| other.name == kebab(text)) {
        _ if text.is_empty() => Ok(None),
        Some(index) if others[index].moments.contains(moment) => Ok(Some(index)),
        Some(index) => wrong(
            format!("there is no such player at `{moment}`"),
            only_at(&format!("`{}` exists", others[index].name), L::VOCABULARY, others[index].moments),
        ),
        None if others.is_empty() => {
            wrong("this game has no other players".into(), "Leave `whom` out.".into())
        }
        None => {
            let names: Vec<&str> = others.iter().map(|other| other.name).collect();
            wrong(format!("{} does not say which player", quoted(text)), suggest(text, &names))
        }
    }
}

/// `2 per game`, or `once a game`.
fn read_limit(text: &str, round: &str) -> Result<Option<Limit>, Mistake> {
    if text.is_empty() {
        return Ok(None);
    }
    let fix = format!("Write `N per game` or `N per {round}`, where N is from 1 to {MAX_LIMIT}.");
    let wrong = || Mistake::new(0..text.len(), "this is not a limit", &fix);
    let lower = text.to_lowercase();
    let ([times, "per" | "a", period] | [times, "times", "per" | "a", period]) =
        lower.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return Err(wrong());
    };
    let times = match times {
        "once" => 1,
        "twice" => 2,
        digits => digits.parse().ok().filter(|times| (1..=MAX_LIMIT).contains(times)).ok_or_else(wrong)?,
    };
    match period {
        "game" => Ok(Some(Limit { times, period: Period::Game })),
        _ if period == round => Ok(Some(Limit { times, period: Period::Round })),
        _ => Err(wrong()),
    }
}

/// Finds the faults that lie between a rule's cells.
fn check_columns<L: Language>(entry: &Entry, moment: L::Moment) -> Result<(), Problem> {
    let (cells, id, moment) = (&entry.cells, quoted(&entry.id), &L::VOCABULARY.moments[moment.index()]);
    let (optional, is_set) = (cells.flag("optional"), |column| !cells.get(column).is_blank());
    if is_set("else") && (optional || is_set("limit")) {
        let other = if optional { "optional" } else { "limit" };
        let cause = format!("the rule {id} has both `else` and `{other}`");
        let fix = "Make the `else` a rule of its own, with the opposite `if`.";
        return Err(cells.clash(&["else"], cause).fix(fix));
    }
    if optional && moment.for_table {
        let cause = format!("the rule {id} is `optional`, but nobody chooses at `{}`", moment.name);
        let fix = "Leave `optional` out, or use a moment of each player's.";
        return Err(cells.clash(&["optional"], cause).fix(fix));
    }
    Ok(())
}
