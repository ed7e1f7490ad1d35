//! One key that a search may turn, and how many steps away each of its values is.

use crate::config::vary::Axis;
use crate::schema::value::Value;

pub(super) struct Level {
    /// `None` leaves the key as it is.
    pub(super) value: Option<Value>,
    pub(super) steps: usize,
    /// The notch before it, on the way out from the present value.
    pub(super) from: usize,
}

pub(super) struct Parameter {
    pub(super) key: String,
    /// The first is the present value.
    pub(super) levels: Vec<Level>,
}

impl Parameter {
    /// For numbers, a step is the closest spacing of the values given. For lists of names it is one
    /// name more or fewer, and any other change is one step.
    pub(super) fn new(axis: &Axis) -> Self {
        let mut levels = vec![Level { value: None, steps: 0, from: usize::MAX }];
        let mut values: Vec<&Value> = axis.values.iter().collect();
        let present = axis.present.as_ref();
        let Some(start) =
            present.and_then(Value::number).filter(|_| values.iter().all(|it| it.number().is_some()))
        else {
            let level = |value: &Value| Level {
                value: Some(value.clone()),
                steps: distance(present, value),
                from: 0,
            };
            levels.extend(values.into_iter().filter(|&value| Some(value) != present).map(level));
            return Self { key: axis.key.clone(), levels };
        };
        values.sort_by(|a, b| a.float().total_cmp(&b.float()));
        let spacing = values.windows(2).map(|pair| pair[1].float() - pair[0].float()).reduce(f64::min);
        let below: Vec<&Value> = values.iter().rev().copied().filter(|it| it.float() < start).collect();
        for side in [below, values.into_iter().filter(|it| it.float() > start).collect()] {
            let mut from = 0;
            for value in side {
                let steps = spacing.map_or(1.0, |spacing| ((value.float() - start).abs() / spacing).round());
                let steps = (steps.min(1e9) as usize).max(levels[from].steps + 1);
                levels.push(Level { value: Some(value.clone()), steps, from });
                from = levels.len() - 1;
            }
        }
        Self { key: axis.key.clone(), levels }
    }

    /// The notches one turn farther out than this one.
    pub(super) fn beyond(&self, level: usize) -> impl Iterator<Item = usize> {
        (0..self.levels.len()).filter(move |&next| self.levels[next].from == level)
    }
}

fn distance(present: Option<&Value>, value: &Value) -> usize {
    let (Some(Value::List(before)), Value::List(after)) = (present, value) else { return 1 };
    let lacking = |these: &[Value], those: &[Value]| {
        these.iter().filter(|it| it.number().is_none() && !those.contains(it)).count()
    };
    (lacking(before, after) + lacking(after, before)).max(1)
}
