//! A figure with its interval.

/// An estimate and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure itself.
    pub value: f64,
    /// The lower end of its interval.
    pub low: f64,
    /// The upper end of its interval.
    pub high: f64,
}

impl Estimate {
    pub(crate) fn exact(value: f64) -> Self {
        Self::around(value, 0.0)
    }

    pub(crate) fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    /// The farther that the interval reaches to either side.
    pub(crate) fn margin(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    pub(crate) fn is_finite(&self) -> bool {
        [self.value, self.low, self.high].iter().all(|number| number.is_finite())
    }

    /// With its interval kept to what a figure can be.
    pub(crate) fn within(self, least: f64, most: f64) -> Self {
        Self { low: self.low.max(least), high: self.high.min(most), ..self }
    }

    /// With an independent source of doubt besides.
    pub(crate) fn widened(self, margin: f64) -> Self {
        if margin == 0.0 {
            return self;
        }
        let reach = |side: f64| (side * side + margin * margin).sqrt();
        Self {
            low: self.value - reach(self.value - self.low),
            high: self.value + reach(self.high - self.value),
            ..self
        }
    }

    /// The reverse of [`Self::widened`].
    pub(crate) fn narrowed(self, margin: f64) -> Self {
        if margin == 0.0 {
            return self;
        }
        let reach = |side: f64| (side * side - margin * margin).max(0.0).sqrt();
        Self {
            low: self.value - reach(self.value - self.low),
            high: self.value + reach(self.high - self.value),
            ..self
        }
    }

    pub(crate) fn over(self, divisor: f64) -> Self {
        Self { value: self.value / divisor, low: self.low / divisor, high: self.high / divisor }
    }

    pub(crate) fn negated(self) -> Self {
        Self { value: 0.0 - self.value, low: 0.0 - self.high, high: 0.0 - self.low }
    }

    /// Whether two independent estimates are too close to tell apart.
    pub(crate) fn is_level_with(self, other: Self) -> bool {
        (self.value - other.value).abs() < self.margin().hypot(other.margin())
    }
}
