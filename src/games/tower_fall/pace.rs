//! How long play takes at a real table.

use crate::schema::values::Values;

/// The seconds that each step takes. It bears on no game, so it is kept apart from the rules.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pace {
    floor: f64,
    challenge: f64,
    die: f64,
    failure: f64,
}

/// The steps taken in a game so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Steps {
    pub(super) floors: u32,
    pub(super) challenges: u32,
    pub(super) dice: u32,
    pub(super) failures: u32,
}

impl Pace {
    pub(super) fn new(values: &Values) -> Self {
        Self {
            floor: values.number("seconds.floor"),
            challenge: values.number("seconds.challenge"),
            die: values.number("seconds.die"),
            failure: values.number("seconds.failure"),
        }
    }

    /// To the nearest second.
    #[inline]
    pub(super) fn seconds(&self, steps: Steps) -> u32 {
        let exact = self.floor * f64::from(steps.floors)
            + self.challenge * f64::from(steps.challenges)
            + self.die * f64::from(steps.dice)
            + self.failure * f64::from(steps.failures);
        (exact + 0.5) as u32
    }
}
