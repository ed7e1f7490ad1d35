//! Tower Fall's default rules under `steady`, written plainly and sharing no code with the library.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::Rng;

/// A die is its place here: d6, d12, d8, d10, the steadiest first.
const PLACING: [f64; 4] = [1.0, 1.2, 1.5, 1.8];
const BENEATH: [f64; 4] = [1.5, 1.7, 2.0, 2.3];
const CLASSES: [&str; 7] = ["rogue", "barbarian", "cleric", "paladin", "berserker", "wizard", "bard"];

pub(crate) struct Game {
    pool: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) floors_begun: u32,
    pub(crate) floors_cleared: u32,
    /// By seat: the floor on which the player went out.
    pub(crate) out_on: [Option<u32>; 4],
    pub(crate) collapses: u32,
    pub(crate) steals: u32,
    /// Each die's height, and whether it brought its tower down.
    pub(crate) placements: Vec<(usize, bool)>,
    /// Decisions, placements and lifts.
    pub(crate) moves: u32,
}

#[derive(Clone, Default)]
struct Player {
    /// Sorted, the steadiest first.
    hand: Vec<usize>,
    tower: Vec<usize>,
    class: &'static str,
    footing: bool,
    toppled: bool,
    ability_used: bool,
}

impl Player {
    fn pool(&self) -> usize {
        self.hand.len() + self.tower.len()
    }

    /// Of placing `die` on the lowest `height` dice of the tower.
    fn odds(&self, height: usize, die: usize) -> f64 {
        let on_table = if self.footing { 2 } else { 1 };
        let Some((feet, rest)) = self.tower[..height].split_at_checked(on_table) else { return 0.0 };
        let beneath: f64 = feet.iter().min().into_iter().chain(rest).map(|&die| BENEATH[die]).product();
        0.004 * PLACING[die] * beneath
    }

    fn lifting_odds(&self) -> f64 {
        0.5 * self.odds(self.tower.len() - 1, self.tower[self.tower.len() - 1])
    }

    fn risk(&self, difficulty: usize) -> f64 {
        let Some(dice) = self.hand.get(..difficulty) else { return 1.0 };
        let (mut trial, mut stands) = (self.clone(), 1.0);
        for &die in dice {
            stands /= 1.0 + trial.odds(trial.tower.len(), die);
            trial.tower.push(die);
        }
        1.0 - stands
    }

    fn topple(&mut self) {
        self.hand.append(&mut self.tower);
        self.hand.sort_unstable();
        (self.footing, self.toppled) = (false, true);
    }
}

impl Game {
    pub(crate) fn new() -> Self {
        Self { pool: vec![0, 0, 0, 1, 2, 3] }
    }

    pub(crate) fn play(&self, rng: &mut Xoshiro256PlusPlus) -> Outcome {
        let players = vec![Player { hand: self.pool.clone(), ..Player::default() }; 4];
        let mut table = Table { rng, players, lost: Vec::new(), outcome: Outcome::default() };
        table.deal_characters(CLASSES.to_vec());
        (0..10).try_for_each(|floor| table.floor(floor % 4));
        table.outcome
    }
}

/// A step that returns `None` has ended the game.
struct Table<'a> {
    rng: &'a mut Xoshiro256PlusPlus,
    players: Vec<Player>,
    lost: Vec<usize>,
    outcome: Outcome,
}

impl Table<'_> {
    /// The others who are still in, clockwise.
    fn others(&self, seat: usize) -> Vec<usize> {
        (1..4).map(|step| (seat + step) % 4).filter(|&it| self.outcome.out_on[it].is_none()).collect()
    }

    /// Picking at random in turn is the same as dealing at random.
    fn deal_characters(&mut self, mut free: Vec<&'static str>) {
        for player in self.players.iter_mut().filter(|player| player.pool() > 0) {
            player.class = free.swap_remove((self.rng.next_u64() % free.len() as u64) as usize);
        }
    }

    fn falls(&mut self, odds: f64) -> bool {
        self.outcome.moves += 1;
        (self.rng.next_u64() as f64 / u64::MAX as f64) < odds / (1.0 + odds)
    }

    fn floor(&mut self, narrator: usize) -> Option<()> {
        self.outcome.floors_begun += 1;
        self.outcome.moves += self.others(narrator).len() as u32;
        let living: Vec<_> = self.players.iter().filter(|it| it.pool() > 0).map(|it| it.class).collect();
        let (mut open, mut actor) = ([3, 2, 1, 1][..living.len()].to_vec(), narrator);
        self.deal_characters(living);
        while let Some(&easiest) = open.last() {
            actor = self.others(actor).into_iter().find(|&seat| seat != narrator).unwrap_or(actor);
            self.outcome.moves += 1;
            if self.overcomes(actor, easiest)? {
                open.pop();
            }
        }
        self.outcome.floors_cleared += 1;
        Some(())
    }

    fn uses(&mut self, seat: usize, class: &str, wanted: impl Fn(&Player) -> bool) -> bool {
        let player = &mut self.players[seat];
        let offered = player.class == class && !player.ability_used;
        let used = offered && wanted(player);
        self.outcome.moves += u32::from(offered);
        player.ability_used |= used;
        used
    }

    fn overcomes(&mut self, seat: usize, difficulty: usize) -> Option<bool> {
        let (risky, mut pickpocket) = (|it: &Player| it.risk(difficulty) >= 0.25, false);
        while self.outcome.out_on[seat].is_none() {
            if self.uses(seat, "bard", risky) {
                return Some(true);
            }
            if self.uses(seat, "berserker", |it| risky(it) && it.pool() > 1) {
                for victim in 0..4 {
                    self.players[victim].topple();
                    self.lose(victim, 1);
                }
                return self.drop_out().map(|()| true);
            }
            if self.uses(seat, "wizard", |it| risky(it) && it.hand.last().is_some_and(|&die| die > 0)) {
                self.players[seat].hand.pop();
                self.players[seat].hand.insert(0, 0);
            }
            self.offer_cleric(seat, difficulty);
            if self.players[seat].toppled && self.players[seat].tower.is_empty() {
                self.players[seat].footing = self.uses(seat, "barbarian", |_| true);
            }
            if self.attempt(seat, difficulty, &mut pickpocket)? {
                return Some(true);
            }
            self.outcome.collapses += 1;
            self.players[seat].topple();
            let saved = usize::from(self.uses(seat, "paladin", |_| true));
            self.lose(seat, difficulty - saved);
            if self.players[seat].pool() == 0 {
                self.offer_cleric(seat, 1);
            }
            self.drop_out()?;
        }
        Some(false)
    }

    fn offer_cleric(&mut self, seat: usize, needed: usize) {
        if !self.lost.is_empty() && self.uses(seat, "cleric", |it| it.hand.len() < needed) {
            self.lost.sort_unstable();
            self.players[seat].hand.push(self.lost.remove(0));
            self.players[seat].hand.sort_unstable();
        }
    }

    fn attempt(&mut self, seat: usize, difficulty: usize, pickpocket: &mut bool) -> Option<bool> {
        for _ in 0..difficulty {
            self.outcome.moves += 1;
            if self.players[seat].hand.is_empty() {
                let Some(die) = self.steal(seat, pickpocket) else { return Some(false) };
                self.players[seat].hand.push(die);
                self.outcome.steals += 1;
                self.drop_out()?;
            }
            let player = &mut self.players[seat];
            let (die, height) = (player.hand.remove(0), player.tower.len());
            let odds = player.odds(height, die);
            player.tower.push(die);
            let fell = self.falls(odds);
            self.outcome.placements.push((height + 1, fell));
            if fell {
                return Some(false);
            }
        }
        Some(true)
    }

    fn steal(&mut self, seat: usize, pickpocket: &mut bool) -> Option<usize> {
        let others = self.others(seat);
        let fullest = *others.iter().rev().max_by_key(|&&it| self.players[it].hand.len())?;
        if !self.players[fullest].hand.is_empty() && (*pickpocket || self.uses(seat, "rogue", |_| true)) {
            *pickpocket = true;
            return Some(self.players[fullest].hand.remove(0));
        }
        let towers = others.into_iter().filter(|&it| !self.players[it].tower.is_empty());
        let (victim, odds) = towers
            .map(|it| (it, self.players[it].lifting_odds()))
            .reduce(|best, next| if next.1 < best.1 * (1.0 - 1e-9) { next } else { best })?;
        let fell = self.falls(odds);
        let victim = &mut self.players[victim];
        if fell {
            victim.topple();
            return None;
        }
        victim.footing &= victim.tower.len() > 2;
        victim.tower.pop()
    }

    fn lose(&mut self, seat: usize, count: usize) {
        let hand = &mut self.players[seat].hand;
        self.outcome.moves += count.min(hand.len()) as u32;
        self.lost.extend(hand.drain(hand.len().saturating_sub(count)..));
    }

    fn drop_out(&mut self) -> Option<()> {
        for (player, out_on) in self.players.iter().zip(&mut self.outcome.out_on) {
            if player.pool() == 0 {
                out_on.get_or_insert(self.outcome.floors_begun);
            }
        }
        (self.outcome.out_on.iter().flatten().count() < 3).then_some(())
    }
}
