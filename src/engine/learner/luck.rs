//! Takes the luck of the dice out of what a game teaches, so that a short practice goes about twice as far.
//!
//! A gamble's surprise is 1 if it went wrong, less the chance that it would. Its mean is 0, so any multiple of it
//! can be taken from a target without bias. The multiple that removes the most noise is learned as play goes on.

use super::inputs::{Key, pack};

/// Kinds of gamble are hashed to this many costs.
const KINDS: usize = 1 << 16;
/// A cost is fitted to about this much of the latest squared surprise, and begins as if it had seen this much.
const MOST_EVIDENCE: f32 = 300.0;
const FIRST_EVIDENCE: f32 = 3.0;
/// What a mishap costs depends on the prospects before it. Log-odds beyond this count as this.
const WIDEST_PROSPECTS: f32 = 4.0;

/// A risk that one player has run.
#[derive(Clone, Copy)]
pub(crate) struct Gamble {
    /// As an episode is numbered.
    pub(crate) player: usize,
    /// What its stakes most depend on. It must not tell how it went.
    pub(crate) facts: [u8; 3],
    pub(crate) surprise: f32,
}

/// How far a surprise of 1 moves a player's chance of winning.
#[derive(Clone, Copy)]
struct Cost {
    slope: f32,
    evidence: f32,
}

pub(super) struct Luck {
    /// Those of the game in hand.
    pub(super) gambles: Vec<Gamble>,
    costs: Vec<Cost>,
}

impl Luck {
    pub(super) fn new() -> Self {
        Self { gambles: Vec::new(), costs: vec![Cost { slope: 0.0, evidence: FIRST_EVIDENCE }; KINDS] }
    }

    /// How much of `change` in an episode's chance is due to these gambles, which followed a choice that had these
    /// log-odds. It learns from the rest.
    pub(super) fn part_of(
        &mut self,
        change: f32,
        gambles: std::ops::Range<usize>,
        episode: usize,
        log_odds: f32,
    ) -> f32 {
        let prospects = (log_odds.clamp(-WIDEST_PROSPECTS, WIDEST_PROSPECTS) + WIDEST_PROSPECTS) as u8;
        let kind = |it: &Gamble| {
            let whose = it.player.wrapping_sub(episode) as u8;
            Key::new(prospects, pack(it.facts) << u8::BITS | u64::from(whose)).index() % KINDS
        };
        let gambles = &self.gambles[gambles];
        let due: f32 = gambles.iter().map(|it| self.costs[kind(it)].slope * it.surprise).sum();
        for gamble in gambles {
            let Cost { slope, evidence } = &mut self.costs[kind(gamble)];
            *evidence = MOST_EVIDENCE.min(*evidence + gamble.surprise * gamble.surprise);
            *slope += (change - due) * gamble.surprise / *evidence;
        }
        due
    }
}
