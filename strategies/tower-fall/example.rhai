// A Tower Fall script. Each function makes one decision from what `s` shows;
// docs/reference.md lists the facts. A decision with no function here, or whose
// function returns (), falls to the strategy's options.

// Take the hardest challenge while the tower is low. `s.open` runs from the easiest.
fn challenge(s) {
    if s.height <= 4 { s.open[-1] } else { s.open[0] }
}

// Keep the Bard and the Berserker for when a failure would put this player out.
fn use_ability(s) {
    if s.class == "bard" || s.class == "berserker" {
        return s.pool > 1 && s.pool <= s.difficulty + 1 && s.risk >= 0.25;
    }
}
