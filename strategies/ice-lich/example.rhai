// An Ice Lich script. Each function makes one decision from what `s` shows;
// docs/reference.md lists the facts. A decision with no function here, or whose
// function returns (), falls to the strategy's options.

// Luck is worth most on a likely throw against a heavy penalty.
fn reroll(s) {
    if s.fatal {
        return true;
    }
    let loss = -(s.stake_health + s.stake_sanity);
    if s.in_fight {
        loss >= 2 || s.chance >= 0.55 || s.luck > s.lich_health
    } else {
        // Early gear pays for itself.
        s.reward == "item" && s.floor <= 2 && s.chance >= 0.55
    }
}

// Take on every optional card, unless a failure would be the end and no luck is left.
fn take_on(s) {
    !s.fatal || s.luck > 0
}
