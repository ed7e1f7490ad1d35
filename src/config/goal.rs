//! `--goal [gap:]METRIC[:WHO]=LOW..HIGH`.

use indexmap::IndexSet;

use super::variant::Variant;
use crate::engine::game::{Group, Subject};
use crate::engine::metric::{ALL, Metric, RowKey, Unit};
use crate::error::Problem;
use crate::schema::parse::{read_number, tidy};
use crate::words::{kebab, plain_signs, quoted, same_name, shorten, suggest};

const GAP: &str = "gap";
pub(crate) static GAP_IN_A_RATE: Metric = Metric::new(GAP, "gap from best to worst", Unit::Rate);
static GAP_IN_A_NUMBER: Metric = Metric::new(GAP, "gap from best to worst", Unit::Number);

/// A range that one figure should lie in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Goal {
    /// The row that holds the figure.
    pub(crate) key: RowKey,
    /// The rows that are measured for it: the same row, or those that a gap lies among.
    pub(crate) rows: Vec<RowKey>,
    /// Whether those are values of parts, and not the results of plain games.
    pub(crate) is_value: bool,
    pub(crate) low: f64,
    pub(crate) high: f64,
    /// The place of its `--goal` on the command line.
    pub(crate) number: usize,
}

impl Goal {
    pub(crate) fn is_gap(&self) -> bool {
        self.key.metric.name == GAP
    }
}

/// A goal for each figure that the texts name.
pub(crate) fn read_all(texts: &[String], variant: &Variant) -> Result<Vec<Goal>, Problem> {
    let mut known = plain_rows(variant);
    for ablation in variant.ablations().into_iter().filter(|it| it.replicate <= 1) {
        for reading in ablation.readings {
            known.push(KnownRow { key: reading.value, is_value: true, in_play: ablation.in_play });
        }
    }
    let mut all = Vec::new();
    for (number, text) in texts.iter().enumerate() {
        let goals = read(&plain_signs(text), number, &known, variant);
        all.extend(goals.map_err(|problem| problem.at(format!("--goal {}", shorten(text, 70))))?);
    }
    Ok(all)
}

/// The one row of plain games that `--metric` names. With no subject, it is the whole game's.
pub(crate) fn read_metric(text: &str, variant: &Variant) -> Result<RowKey, Problem> {
    let place = format!("--metric {}", shorten(text, 70));
    let known = plain_rows(variant);
    let mut names: Vec<&str> = text.split(':').map(str::trim).collect();
    let metric = names.remove(0);
    let of_metric: Vec<&KnownRow> =
        known.iter().filter(|row| same_name(row.key.metric.name, metric)).collect();
    if of_metric.is_empty() {
        let problem = Problem::new(format!("`simulate` has no metric {}", quoted(metric)));
        return Err(problem.at(place).fix(suggest(metric, &metric_names(&known))));
    }
    if names.is_empty() && of_metric.iter().any(|row| row.key.subject == ALL) {
        names.push(ALL);
    }
    let mut rows = choose(&of_metric, &names, variant).map_err(|problem| problem.at(place.clone()))?;
    let first = rows.swap_remove(0);
    if rows.is_empty() {
        return Ok(first);
    }
    let example = first.detail.unwrap_or(first.subject);
    Err(Problem::new("this names several figures")
        .at(place)
        .fix(format!("Say which, as in {text}:{example}.")))
}

/// A row of `simulate` or `value`.
struct KnownRow {
    key: RowKey,
    is_value: bool,
    /// If not, it has a goal only when it is named.
    in_play: bool,
}

/// The rows of `simulate`.
fn plain_rows(variant: &Variant) -> Vec<KnownRow> {
    let measures = variant.compile().measures().into_iter();
    measures.map(|it| KnownRow { key: it.key, is_value: false, in_play: true }).collect()
}

fn read(text: &str, number: usize, known: &[KnownRow], variant: &Variant) -> Result<Vec<Goal>, Problem> {
    let form = || Problem::new("this is not a goal").fix("Write METRIC=LOW..HIGH, as in win_rate=45%..55%.");
    let (figure, range) = text.split_once('=').ok_or_else(form)?;
    let words: Vec<&str> = figure.split(':').map(str::trim).collect();
    let is_gap = words.len() > 1 && same_name(words[0], GAP);
    let (metric, names) = words[usize::from(is_gap)..].split_first().ok_or_else(form)?;

    let of_metric: Vec<&KnownRow> =
        known.iter().filter(|row| same_name(row.key.metric.name, metric)).collect();
    let first = of_metric.first().ok_or_else(|| no_such_metric(metric, known))?;
    let rows = choose(&of_metric, names, variant)?;
    let by_turn = by_turn(&rows, &of_metric, &variant.subjects);

    let gap = if first.key.metric.unit == Unit::Number { &GAP_IN_A_NUMBER } else { &GAP_IN_A_RATE };
    let unit = if is_gap { gap.unit } else { first.key.metric.unit };
    let (low, high) = range.split_once("..").ok_or_else(form)?;
    let (low, high) = (bound(low, high.ends_with('%'), unit)?, bound(high, false, unit)?);
    if low >= high {
        return Err(Problem::new("the range is empty")
            .fix("Put the lower end first, and leave room for an interval."));
    }

    let goal = |key, rows| Goal { key, rows, is_value: first.is_value, low, high, number };
    if !is_gap {
        return Ok(rows.into_iter().chain(by_turn).map(|key| goal(key.clone(), vec![key])).collect());
    }
    if rows.len() < 2 {
        let fix = "Name several, as in gap:win_rate for every character.";
        return Err(Problem::new("a gap needs two figures or more, and this names one").fix(fix));
    }
    let metric = first.key.metric.name;
    let mut goals = vec![goal(gap.of(ALL).detail(&[&[metric], names].concat().join(":")), rows)];
    if !by_turn.is_empty() {
        let turns = format!("{metric}:{}-*", Group::Turns.noun(variant.info()));
        goals.push(goal(gap.of(ALL).detail(&turns), by_turn));
    }
    Ok(goals)
}

fn metric_names(known: &[KnownRow]) -> Vec<&str> {
    let names: IndexSet<&str> = known.iter().map(|row| row.key.metric.name).collect();
    names.into_iter().collect()
}

fn no_such_metric(metric: &str, known: &[KnownRow]) -> Problem {
    let fix = if same_name(metric, GAP) {
        "Say of what, as in gap:win_rate.".to_owned()
    } else {
        suggest(metric, &metric_names(known))
    };
    Problem::new(format!("{} is not a metric that can have a goal", quoted(metric))).fix(fix)
}

/// A column by which a goal can pick rows.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Subject,
    Detail,
    Step,
}

impl Column {
    fn of(self, key: &RowKey) -> Option<String> {
        match self {
            Self::Subject => Some(key.subject.clone()),
            Self::Detail => key.detail.clone(),
            Self::Step => key.step.map(|step| step.to_string()),
        }
    }

    /// A name that ends in `*` stands for all that begin so.
    fn matches(self, key: &RowKey, name: &str) -> bool {
        self.of(key).is_some_and(|own| match name.ends_with('*') {
            true => kebab(&own).starts_with(&kebab(name)),
            false => kebab(&own) == kebab(name),
        })
    }
}

/// The rows of one metric that the names pick. With no subject named, they are every character's or, where
/// the metric has details or steps, the whole game's.
fn choose(all: &[&KnownRow], names: &[&str], variant: &Variant) -> Result<Vec<RowKey>, Problem> {
    let (mut rows, mut named) = (all.to_vec(), Vec::new());
    let RowKey { metric, detail, step, .. } = &all[0].key;
    for name in names.iter().filter(|&&name| name != "*") {
        let picks = |column: &Column| rows.iter().any(|row| column.matches(&row.key, name));
        let Some(column) = [Column::Subject, Column::Detail, Column::Step].into_iter().find(picks) else {
            let mut choices: Vec<&str> = rows.iter().map(|row| row.key.subject.as_str()).collect();
            choices.extend(rows.iter().filter_map(|row| row.key.detail.as_deref()));
            choices.sort_unstable();
            choices.dedup();
            let cause = format!("`{}` has no subject {}", metric.name, quoted(name));
            return Err(Problem::new(cause).fix(suggest(name, &choices)));
        };
        rows.retain(|row| column.matches(&row.key, name));
        named.push(column);
    }
    if step.is_some() && !named.contains(&Column::Step) {
        let cause = format!("`{}` has a figure for each step", metric.name);
        return Err(Problem::new(cause).fix(format!("Say which, as in {}:3.", metric.name)));
    }

    let mut prefer = |wanted: &dyn Fn(&KnownRow) -> bool| {
        if rows.iter().any(|row| wanted(row)) {
            rows.retain(|row| wanted(row));
        }
    };
    prefer(&|row| row.in_play);
    if !named.contains(&Column::Subject) {
        if detail.is_some() || step.is_some() {
            prefer(&|row| [ALL, variant.info().headline.subject].contains(&row.key.subject.as_str()));
        }
        prefer(&|row| {
            variant.subjects.iter().any(|it| it.group == Group::Characters && it.id == row.key.subject)
        });
    }
    Ok(rows.into_iter().map(|row| row.key.clone()).collect())
}

/// For each row of a player, that of the same place in turn order: a handicap that is only passed round the
/// table is still there.
fn by_turn(rows: &[RowKey], all: &[&KnownRow], subjects: &[Subject]) -> Vec<RowKey> {
    let mut turns = Vec::new();
    for row in rows {
        let player = subjects.iter().find(|it| it.group == Group::Players && it.id == row.subject);
        let turn = subjects
            .iter()
            .find(|it| it.group == Group::Turns && Some(it.place) == player.map(|it| it.place));
        turns.extend(turn.map(|turn| RowKey { subject: turn.id.clone(), ..row.clone() }));
    }
    turns.retain(|key| !rows.contains(key) && all.iter().any(|row| row.key == *key));
    turns
}

/// `percent` says that the other end has the sign, as in `45..55%`.
fn bound(text: &str, percent: bool, unit: Unit) -> Result<f64, Problem> {
    let text = text.trim();
    let number = read_number(text.trim_end_matches('%').trim_end()).ok_or_else(|| {
        Problem::new(format!("{} is not a number", quoted(text))).fix("Give both ends, as in 45%..55%.")
    })?;
    let percent = percent || text.ends_with('%');
    let share = if percent { tidy(number / 100.0) } else { number };
    match unit {
        Unit::Number if percent => {
            Err(Problem::new("this metric is not a rate").fix("Leave out the percent signs."))
        }
        Unit::Rate if !(0.0..=1.0).contains(&share) => {
            Err(Problem::new("a rate runs from 0% to 100%").fix("Write percent signs, as in 45%..55%."))
        }
        Unit::Points if share.abs() > 1.0 => Err(Problem::new("a value runs from -100% to 100%")
            .fix("Write points with percent signs, as in 2%..8%.")),
        _ => Ok(share),
    }
}
