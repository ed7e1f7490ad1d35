//! A player that learns any game from nothing, by playing it.
//!
//! A game describes the position that each option of a choice leads to, as small groups of facts. A network
//! estimates the chance of winning from there, and the best option is taken. Practice improves the estimates
//! by temporal differences, TD(lambda).

pub(crate) mod agent;
pub(crate) mod inputs;
pub(crate) mod network;
pub(crate) mod student;
#[cfg(test)]
mod tests;
pub(crate) mod training;
pub(crate) fn knob(at: usize, default: f32) -> f32 {
    static K: std::sync::LazyLock<Vec<Option<f32>>> = std::sync::LazyLock::new(|| {
        (0..40).map(|i| std::env::var(format!("K{i}")).ok().map(|v| v.parse().unwrap())).collect()
    });
    K[at].unwrap_or(default)
}
