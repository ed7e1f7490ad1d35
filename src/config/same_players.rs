//! Keeps a comparison from setting experts against fixed habits, unless the user has asked for that.

use super::variant::Variant;
use super::variant_config::{Flag, VariantConfig};
use crate::engine::settings::{STEADY, STRATEGY};
use crate::error::Problems;

/// Whether `variant` calls for `steady` on the other sides. One that only names `steady` asks to meet the experts.
fn calls_for_steady(variant: &Variant, baseline: &Variant) -> bool {
    let only_names_it = variant.strategy_name() == STEADY
        && variant.changes.iter().all(|it| it.key == STRATEGY || baseline.changes.contains(it))
        && variant.origin == baseline.origin
        && baseline.settings.strategy.is_default;
    !variant.settings.strategy.is_expert() && !only_names_it
}

/// If one of `variants`, or of those that are `to_come` beside them, is played by fixed habits, `steady` takes
/// the place of the default experts in the rest. Returns what the user should know of that.
pub(crate) fn use_same_players(
    variants: &mut [Variant],
    to_come: &[Variant],
) -> Result<Option<String>, Problems> {
    let cause = variants.iter().chain(to_come).find(|it| calls_for_steady(it, &variants[0]));
    let Some(cause) = cause.map(|variant| variant.name.clone()) else { return Ok(None) };
    let mut note = None;
    for variant in variants.iter_mut().filter(|it| it.settings.strategy.is_default) {
        let mut config = VariantConfig::clone(variant);
        config.default_to_steady();
        // A command that plays this variant alone must say who plays.
        if config.changes.iter().all(|change| change.key != STRATEGY) {
            config.flags.insert(0, Flag::new("--strategy", STEADY));
        }
        *variant = Variant::new(config)?;
        note = Some(format!(
            "{cause} is played by fixed habits, so `{STEADY}` takes the experts' place on the other sides too. `--strategy expert` keeps the experts."
        ));
    }
    Ok(note)
}
