//! Which vector instructions are used. Every level gives the same results.

use std::sync::LazyLock;

use fearless_simd::Level;

/// Names a lower level than the processor's best, for benchmarks.
const VARIABLE: &str = "TOWERLAB_VECTOR_LEVEL";

#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedLevel {
    pub(crate) name: &'static str,
    pub(crate) level: Level,
}

/// The levels that this processor has, the widest first.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(crate) fn available_levels() -> Vec<NamedLevel> {
    let best = Level::new();
    let named = |name, level: Option<Level>| level.map(|level| NamedLevel { name, level });
    let levels = [
        named("avx512", best.as_avx512().map(Level::Avx512)),
        named("avx2", best.as_avx2().map(Level::Avx2)),
        named("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        named("sse2", best.as_sse2().map(Level::Sse2)),
    ];
    levels.into_iter().flatten().collect()
}

/// Other processors have one level each.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
pub(crate) fn available_levels() -> Vec<NamedLevel> {
    vec![NamedLevel { name: "native", level: Level::new() }]
}

/// The level that the environment names if the processor has it, and otherwise the widest.
pub(crate) fn chosen_level() -> Level {
    static CHOSEN: LazyLock<Level> = LazyLock::new(|| {
        let wanted = std::env::var(VARIABLE).unwrap_or_default();
        let found = available_levels().into_iter().find(|it| it.name == wanted);
        found.map_or_else(Level::new, |it| it.level)
    });
    *CHOSEN
}
