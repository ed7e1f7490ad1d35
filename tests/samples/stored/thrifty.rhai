// Spend luck only against the Lich, or to stay in the game.
fn reroll(s) {
    s.in_fight || s.fatal
}
