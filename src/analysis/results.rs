//! The tidy table that every analysis returns.

use std::sync::Arc;

use crate::config::saved::Exact;
use crate::config::variant::Variant;
use crate::engine::game::{Group, Subject};
use crate::engine::info::GameInfo;
use crate::engine::metric::{Metric, RowKey, WIN_RATE};
use crate::engine::own_rules::metrics::RULE_USE;
use crate::engine::own_rules::rule::RuleLabel;
use crate::schema::change::Change;
use crate::schema::tables::{DataTable, RowUse};
use crate::schema::value::Value;
use crate::stats::estimate::Estimate;
use crate::words::kebab;

/// One row, less the columns that its [`Run`] holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub(crate) key: Arc<RowKey>,
    /// `None` for what cannot be estimated.
    pub(crate) estimate: Option<Estimate>,
    /// `None` for an exact figure.
    pub(crate) games: Option<u64>,
    /// This variant less the baseline.
    pub(crate) diff: Option<Estimate>,
    /// The part of the margin of `diff` that is the luck of the experts' training. More games do not narrow it.
    pub(crate) training_margin: f64,
}

impl Row {
    pub(crate) fn new(key: RowKey, estimate: Estimate, games: Option<u64>) -> Self {
        Self { key: Arc::new(key), estimate: Some(estimate), games, diff: None, training_margin: 0.0 }
    }
}

/// The rows of one variant, with what it takes to reproduce them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) game: &'static GameInfo,
    pub(crate) strategy: String,
    pub(crate) variant: String,
    /// The variant that each `diff` is taken against.
    pub(crate) baseline: Option<String>,
    /// In a sweep, the value of each varied key.
    pub(crate) varied: Vec<Change>,
    /// Every key that differs from the built-in game.
    pub(crate) settings: Vec<Change>,
    /// What else it takes to play them again.
    pub(crate) exact: Exact,
    /// The keys whose values are still stand-ins.
    pub(crate) assumed: Arc<[String]>,
    /// What the user should know of its rules and its player.
    pub(crate) notes: Vec<String>,
    pub(crate) roster: Arc<Roster>,
    pub(crate) rows: Vec<Row>,
}

/// What a run's ids stand for.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Roster {
    pub(crate) subjects: Vec<Subject>,
    pub(crate) tables: Vec<DataTable>,
    /// Whether only some of the characters were played.
    pub(crate) is_partial: bool,
    /// The own rules in play, in the order in which they are tried.
    pub(crate) rules: Vec<RuleLabel>,
    /// Whether the players differ in strategy or in handicap.
    pub(crate) players_differ: bool,
}

/// A subject with its win rate.
#[derive(Clone, Copy)]
pub(crate) struct Standing<'a> {
    pub(crate) subject: &'a Subject,
    pub(crate) rate: Estimate,
}

/// The first and the last of a ranking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ends<T> {
    pub(crate) best: T,
    pub(crate) worst: T,
}

impl<T: Copy> Ends<T> {
    /// `None` for fewer than two.
    pub(crate) fn of(ranking: &[T]) -> Option<Self> {
        if let [best, .., worst] = *ranking { Some(Self { best, worst }) } else { None }
    }
}

/// A part of a game, such as a card, with a figure.
#[derive(Clone, Copy)]
pub(crate) struct PartFigure<'a> {
    pub(crate) part: &'a str,
    pub(crate) figure: Estimate,
}

/// The part that a row is about, unless the row is for one character only.
pub(crate) fn part_of<'a>(key: &'a RowKey, game: &GameInfo) -> Option<&'a str> {
    key.detail
        .as_deref()
        .map_or(Some(&key.subject), |part| (key.subject == game.headline.subject).then_some(part))
}

/// The most games behind any of these rows.
pub(crate) fn max_games(rows: &[Row]) -> u64 {
    rows.iter().filter_map(|row| row.games).max().unwrap_or(0)
}

fn players_differ(variant: &Variant) -> bool {
    let (Some(info), settings) = (&variant.info().multiplayer, &variant.settings) else { return false };
    let has_handicaps = match settings.values.get(info.handicap_key) {
        Value::List(each) => each.iter().any(|it| *it != each[0]),
        _ => false,
    };
    has_handicaps || !settings.player_strategies.is_empty()
}

impl Run {
    /// A variant's run, with no rows yet.
    pub(crate) fn new(variant: &Variant) -> Self {
        let settings = &variant.settings;

        let roster = Roster {
            subjects: variant.subjects.to_vec(),
            tables: settings.tables.clone(),
            is_partial: !settings.only.is_empty(),
            rules: variant.own_rules.to_vec(),
            players_differ: players_differ(variant),
        };
        Self {
            game: variant.info(),
            strategy: variant.strategy_name(),
            variant: variant.name.clone(),
            baseline: None,
            varied: Vec::new(),
            settings: variant.changes.clone(),
            exact: Exact::of(variant),
            assumed: settings.assumed_keys().into(),
            notes: variant.notes(),
            roster: Arc::new(roster),
            rows: Vec::new(),
        }
    }

    pub(crate) fn row(&self, key: &RowKey) -> Option<&Row> {
        self.rows.iter().find(|row| *row.key == *key)
    }

    pub(crate) fn estimate(&self, key: &RowKey) -> Option<Estimate> {
        self.row(key)?.estimate
    }

    pub(crate) fn diff(&self, key: &RowKey) -> Option<Estimate> {
        self.row(key)?.diff
    }

    /// A row's figure, or 0 if it has none: for sorting.
    pub(crate) fn value_or_zero(&self, key: &RowKey) -> f64 {
        self.estimate(key).map_or(0.0, |estimate| estimate.value)
    }

    pub(crate) fn headline(&self) -> Option<Estimate> {
        self.estimate(&self.game.headline())
    }

    pub(crate) fn headline_diff(&self) -> Option<Estimate> {
        self.diff(&self.game.headline())
    }

    pub(crate) fn games(&self) -> u64 {
        max_games(&self.rows)
    }

    /// The subjects of one group that took part, the best off first.
    pub(crate) fn standings(&self, group: Group) -> Vec<Standing<'_>> {
        let mut standings = Vec::new();
        for subject in self.roster.subjects.iter().filter(|subject| subject.group == group) {
            standings.extend(self.estimate(&WIN_RATE.of(&subject.id)).map(|rate| Standing { subject, rate }));
        }
        standings.sort_by(|a, b| b.rate.value.total_cmp(&a.rate.value));
        standings
    }

    /// The groups that took part. Turn order is left out where it only repeats the players' positions.
    pub(crate) fn groups(&self) -> Vec<Group> {
        let rates = |group| self.standings(group).iter().map(|it| it.rate).collect::<Vec<_>>();
        let repeats = |group| group == Group::Turns && rates(group) == rates(Group::Players);
        Group::ALL.into_iter().filter(|&group| !rates(group).is_empty() && !repeats(group)).collect()
    }

    /// The subjects of those groups.
    pub(crate) fn subjects(&self) -> impl Iterator<Item = &Subject> {
        let groups = self.groups();
        self.roster.subjects.iter().filter(move |subject| groups.contains(&subject.group))
    }

    /// The ids of the best and the worst off in a group of two or more.
    pub(crate) fn ends(&self, group: Group) -> Option<Ends<&str>> {
        let Ends { best, worst } = Ends::of(&self.standings(group))?;
        Some(Ends { best: &best.subject.id, worst: &worst.subject.id })
    }

    /// Each part's figure by one metric, the highest first.
    pub(crate) fn parts_by(&self, metric: &Metric) -> Vec<PartFigure<'_>> {
        let mut parts = Vec::new();
        for row in self.rows.iter().filter(|row| row.key.metric == metric) {
            if let (Some(part), Some(figure)) = (part_of(&row.key, self.game), row.estimate) {
                parts.push(PartFigure { part, figure });
            }
        }
        parts.sort_by(|a, b| b.figure.value.total_cmp(&a.figure.value));
        parts
    }

    /// Whether an own rule belongs to a character who was left out.
    fn is_owner_left_out(&self, rule: &str) -> bool {
        let rows = |is_wanted: fn(RowUse) -> bool| {
            self.roster
                .tables
                .iter()
                .filter(move |table| is_wanted(table.keys.rows))
                .flat_map(|table| &table.entries)
        };
        let entry = rows(|it| matches!(it, RowUse::Rules(_))).find(|entry| entry.id == rule);
        let owner = entry.map(|entry| kebab(entry.cells.text("owner"))).unwrap_or_default();
        rows(|it| it == RowUse::Characters).any(|entry| entry.id == owner)
            && self.roster.subjects.iter().all(|it| it.id != owner)
    }

    /// The own rules whose firings were counted, and came to none though they had the chance.
    pub(crate) fn unfired_rules(&self) -> impl Iterator<Item = &RuleLabel> {
        self.roster.rules.iter().filter(|rule| {
            let firings = self.estimate(&RULE_USE.of(self.game.headline.subject).detail(&rule.id));
            firings.is_some_and(|firings| firings.value == 0.0) && !self.is_owner_left_out(&rule.id)
        })
    }

    /// What games were lost to, the deadliest first.
    pub(crate) fn culprits(&self) -> Vec<PartFigure<'_>> {
        let mut parts =
            self.game.outline.culprits.as_ref().map_or(Vec::new(), |it| self.parts_by(it.killed_by));
        parts.retain(|part| part.figure.value > 0.0);
        parts
    }
}

/// All that one command measured.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Results {
    /// The command's name, such as `compare`.
    pub(crate) command: &'static str,
    pub(crate) seed: u64,
    pub(crate) runs: Vec<Run>,
    /// What came of reading the user's files.
    pub(crate) receipt: Vec<String>,
}
