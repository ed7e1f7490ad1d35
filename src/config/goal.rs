//! `--goal METRIC[:SUBJECT]=LOW..HIGH`.

use crate::engine::game::{CompiledVariant, Group};
use crate::engine::metric::{RowKey, Unit};
use crate::error::Problem;
use crate::schema::parse::{read_number, tidy};
use crate::words::{kebab, plain_signs, quoted, same_name, shorten, suggest};

/// A range that one row should lie in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Goal {
    pub(crate) key: RowKey,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

/// A goal for each row that the text names. With no subject, that is every character or class.
pub(crate) fn read(text: &str, rules: &dyn CompiledVariant) -> Result<Vec<Goal>, Problem> {
    goals(&plain_signs(text), rules).map_err(|problem| problem.at(format!("--goal {}", shorten(text, 70))))
}

fn goals(text: &str, rules: &dyn CompiledVariant) -> Result<Vec<Goal>, Problem> {
    let form = || Problem::new("this is not a goal").fix("Write METRIC=LOW..HIGH, as in win_rate=45%..55%.");
    let (row, range) = text.split_once('=').ok_or_else(form)?;
    let (metric, subject) = row.split_once(':').map_or((row, None), |(metric, it)| (metric, Some(it.trim())));
    let keys = rules.measures().into_iter().map(|measure| measure.key);
    let keys: Vec<RowKey> = keys.filter(|key| key.step.is_none() && key.detail.is_none()).collect();
    let mut names: Vec<&str> = keys.iter().map(|key| key.metric.name).collect();
    names.dedup();
    let rows: Vec<&RowKey> = keys.iter().filter(|key| same_name(key.metric.name, metric)).collect();
    let first = rows.first().ok_or_else(|| {
        Problem::new(format!("{} is not a metric that can have a goal", quoted(metric)))
            .fix(suggest(metric, &names))
    })?;

    let members: Vec<String> =
        rules.subjects().into_iter().filter(|it| it.group == Group::Characters).map(|it| it.id).collect();
    let has_members = rows.iter().any(|key| members.contains(&key.subject));
    let named = |key: &&RowKey| match subject.filter(|&it| it != "*") {
        None => !has_members || members.contains(&key.subject),
        Some(start) if start.ends_with('*') => key.subject.starts_with(&kebab(start)),
        Some(id) => key.subject == kebab(id),
    };
    let (low, high) = range.split_once("..").ok_or_else(form)?;
    let unit = first.metric.unit;
    let (low, high) = (bound(low, high.ends_with('%'), unit)?, bound(high, false, unit)?);
    if low >= high {
        return Err(Problem::new("the range is empty")
            .fix("Put the lower end first, and leave room for an interval."));
    }
    let mut goals: Vec<Goal> =
        rows.iter().copied().filter(named).map(|key| Goal { key: key.clone(), low, high }).collect();
    if goals.is_empty() {
        let (subject, known): (_, Vec<&str>) =
            (subject.unwrap_or_default(), rows.iter().map(|it| it.subject.as_str()).collect());
        return Err(Problem::new(format!("`{}` has no subject {}", first.metric.name, quoted(subject)))
            .fix(suggest(subject, &known)));
    }
    // A handicap that is only passed round the table is still there, so players are judged by turn order too.
    let subjects = rules.subjects();
    for player in subjects.iter().filter(|it| it.group == Group::Players) {
        let Some(turn) = subjects.iter().find(|it| it.group == Group::Turns && it.place == player.place)
        else {
            continue;
        };
        let has_goal = |id: &str| goals.iter().any(|goal| goal.key.subject == id);
        if has_goal(&player.id) && !has_goal(&turn.id) {
            goals.extend(rows.iter().find(|key| key.subject == turn.id).map(|&key| Goal {
                key: key.clone(),
                low,
                high,
            }));
        }
    }
    Ok(goals)
}

/// `percent` says that the other end has the sign, as in `45..55%`.
fn bound(text: &str, percent: bool, unit: Unit) -> Result<f64, Problem> {
    let text = text.trim();
    let number = read_number(text.trim_end_matches('%').trim_end());
    let number = number.ok_or_else(|| {
        Problem::new(format!("{} is not a number", quoted(text))).fix("Give both ends, as in 45%..55%.")
    })?;
    match (unit, percent || text.ends_with('%')) {
        (Unit::Number, true) => {
            Err(Problem::new("this metric is not a rate").fix("Leave out the percent signs."))
        }
        (Unit::Number, false) => Ok(number),
        (_, percent) => Some(if percent { tidy(number / 100.0) } else { number })
            .filter(|share| (0.0..=1.0).contains(share))
            .ok_or_else(|| {
                Problem::new("a rate runs from 0% to 100%").fix("Write percent signs, as in 45%..55%.")
            }),
    }
}
