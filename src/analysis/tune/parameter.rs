//! One key that a search may move, and how many steps away each of its values is.

use crate::config::vary::Axis;
use crate::schema::value::Value;

/// No value is counted as farther away than this.
const MAX_STEPS: f64 = 1e9;

pub(super) struct Level {
    /// `None` leaves the key as it is.
    pub(super) value: Option<Value>,
    pub(super) steps: usize,
    /// The level before it, on the way out from the present value.
    previous: Option<usize>,
}

pub(super) struct Parameter {
    pub(super) key: String,
    /// The first is the present value.
    pub(super) levels: Vec<Level>,
}

struct NumericValue<'a> {
    number: f64,
    value: &'a Value,
}

impl Parameter {
    /// For numbers, a step is the closest spacing of the values given. For lists of names it is one
    /// name more or fewer, and any other change is one step.
    pub(super) fn new(axis: &Axis) -> Self {
        let mut parameter =
            Self { key: axis.key.clone(), levels: vec![Level { value: None, steps: 0, previous: None }] };
        let present = axis.present.as_ref();
        let numbers: Option<Vec<NumericValue>> = axis
            .values
            .iter()
            .map(|value| Some(NumericValue { number: value.as_number()?, value }))
            .collect();
        if let (Some(start), Some(numbers)) = (present.and_then(Value::as_number), numbers) {
            parameter.add_numbers(start, numbers);
            return parameter;
        }
        for value in axis.values.iter().filter(|&value| Some(value) != present) {
            parameter.levels.push(Level {
                value: Some(value.clone()),
                steps: distance(present, value),
                previous: Some(0),
            });
        }
        parameter
    }

    fn add_numbers(&mut self, start: f64, mut numbers: Vec<NumericValue>) {
        numbers.sort_by(|a, b| a.number.total_cmp(&b.number));
        let spacing = numbers.windows(2).map(|pair| pair[1].number - pair[0].number).reduce(f64::min);
        let below: Vec<_> = numbers.iter().rev().filter(|it| it.number < start).collect();
        let above: Vec<_> = numbers.iter().filter(|it| it.number > start).collect();
        for side in [below, above] {
            let mut previous = 0;
            for &NumericValue { number, value } in side {
                let steps = spacing.map_or(1.0, |spacing| ((number - start).abs() / spacing).round());
                let steps = (steps.min(MAX_STEPS) as usize).max(self.levels[previous].steps + 1);
                self.levels.push(Level { value: Some(value.clone()), steps, previous: Some(previous) });
                previous = self.levels.len() - 1;
            }
        }
    }

    /// The levels just beyond this one.
    pub(super) fn beyond(&self, level: usize) -> impl Iterator<Item = usize> {
        (0..self.levels.len()).filter(move |&next| self.levels[next].previous == Some(level))
    }
}

fn distance(present: Option<&Value>, value: &Value) -> usize {
    let (Some(Value::List(before)), Value::List(after)) = (present, value) else { return 1 };
    let lacking = |these: &[Value], those: &[Value]| {
        these.iter().filter(|it| it.as_number().is_none() && !those.contains(it)).count()
    };
    (lacking(before, after) + lacking(after, before)).max(1)
}
