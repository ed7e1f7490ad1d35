// `steady`, restated for the default dice. A script has no coin, so the random
// pick of a character is left to the options.

fn challenge(s) {
    s.open[0]
}

fn use_ability(s) {
    switch s.class {
        "bard" => s.risk >= 0.25,
        "berserker" => s.risk >= 0.25 && s.pool > 1,
        "wizard" => s.risk >= 0.25 && s.hand.len() > 0 && s.hand[-1] != 6,
        "cleric" => s.moment == "falling" || s.hand.len() < s.difficulty,
        "paladin" => s.actor == s.seat,
        _ => true,
    }
}

fn stack(s) {
    s.hand[0]
}

fn steal(s) {
    if s.hands.len() == 0 {
        return s.towers[0];
    }
    let victim = 0;
    let most = 0;
    for seat in s.hands {
        let held = s.pools[seat - 1] - s.heights[seat - 1];
        if held > most {
            victim = seat;
            most = held;
        }
    }
    [victim, s.steadiest[victim - 1]]
}

fn lose(s) {
    s.hand[-1]
}

fn revive(s) {
    s.lost[0]
}

fn transform(s) {
    [s.seat, s.hand[-1], 6]
}
