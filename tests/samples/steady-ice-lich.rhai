// `steady`, restated for every decision.

fn drink(s) {
    for at in 0..s.items {
        let health = s.item_health[at];
        let sanity = s.item_sanity[at];
        let luck = s.item_luck[at];
        if health + sanity + luck == 0 {
            continue;
        }
        let fits = (health == 0 || s.health + health <= s.meter_cap)
            && (sanity == 0 || s.sanity + sanity <= s.meter_cap)
            && (luck == 0 || s.luck + luck <= s.meter_cap);
        if fits || (health > 0 && s.health + s.stake_health <= 0) || (sanity > 0 && s.sanity + s.stake_sanity <= 0) {
            return at;
        }
    }
    false
}

fn take_on(s) {
    !s.fatal
}

fn reroll(s) {
    s.in_fight || s.fatal || s.luck > 6
}

fn make_room(s) {
    for at in 0..s.items {
        if s.item_health[at] + s.item_sanity[at] + s.item_luck[at] > 0 {
            return at;
        }
    }
    s.items - 1
}

fn shortcut(s) {
    true
}
