//! Tower Fall for four `steady` players, written plainly and sharing no code with the library.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::Rng;

/// A die is its place here: d6, d12, d8, d10, the steadiest first.
const PLACING: [f64; 4] = [1.0, 1.2, 1.5, 1.8];
const BENEATH: [f64; 4] = [1.5, 1.7, 2.0, 2.3];
const POOL: [usize; 6] = [0, 0, 0, 1, 2, 3];
const CLASSES: [&str; 7] = ["rogue", "barbarian", "cleric", "paladin", "berserker", "wizard", "bard"];
const PLAYERS: usize = 4;
const FLOORS: u32 = 10;

/// How it differs from the default rules.
#[derive(Clone, Copy, Default)]
pub(crate) struct Game {
    pub(crate) theft_spares: bool,
    pub(crate) dice_return: bool,
    pub(crate) no_die_overcomes: bool,
    pub(crate) berserker_at_failure: bool,
    /// The rules of `tests/samples/ten-ideas.toml`.
    pub(crate) ten_ideas: bool,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) floors_begun: u32,
    pub(crate) floors_cleared: u32,
    /// By seat.
    pub(crate) falls: [Option<Fall>; PLAYERS],
    pub(crate) collapses: u32,
    pub(crate) steals: u32,
    pub(crate) placements: Vec<Placement>,
    pub(crate) favours: u32,
    pub(crate) seconds: u32,
    pub(crate) collapses_by_floor: [u32; FLOORS as usize],
    pub(crate) steals_by_floor: [u32; FLOORS as usize],
    /// The seat that alone had the smallest pool half way.
    pub(crate) trailing: Option<usize>,
    /// Decisions, placements and lifts.
    pub(crate) moves: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Fall {
    pub(crate) floor: u32,
    pub(crate) second: u32,
    pub(crate) cause: &'static str,
}

pub(crate) struct Placement {
    pub(crate) height: usize,
    pub(crate) collapsed: bool,
}

#[derive(Clone, Copy)]
struct Stacked {
    die: usize,
    owner: usize,
}

#[derive(Clone, Default)]
struct Player {
    /// Sorted, the steadiest first.
    hand: Vec<usize>,
    tower: Vec<Stacked>,
    class: &'static str,
    footing: bool,
    toppled: bool,
    ability_used: bool,
    careful: bool,
    has_seized: bool,
    favours: u32,
}

impl Player {
    fn pool(&self) -> usize {
        self.hand.len() + self.tower.len()
    }

    fn take(&mut self, die: usize) {
        self.hand.push(die);
        self.hand.sort_unstable();
    }

    fn base_odds(&self) -> f64 {
        if self.careful { 0.002 } else { 0.004 }
    }

    /// Of placing `die` on the lowest `height` dice of the tower, over the base odds.
    fn odds(&self, height: usize, die: usize) -> f64 {
        let on_table = if self.footing { 2 } else { 1 };
        let Some((feet, rest)) = self.tower[..height].split_at_checked(on_table) else { return 0.0 };
        let foot = feet.iter().min_by_key(|it| it.die);
        PLACING[die] * foot.into_iter().chain(rest).map(|it| BENEATH[it.die]).product::<f64>()
    }

    fn top_odds(&self) -> f64 {
        self.odds(self.tower.len() - 1, self.tower[self.tower.len() - 1].die)
    }

    fn risk(&self, difficulty: usize) -> f64 {
        let Some(dice) = self.hand.get(..difficulty) else { return 1.0 };
        let (mut trial, mut stands) = (self.clone(), 1.0);
        for &die in dice {
            stands /= 1.0 + self.base_odds() * trial.odds(trial.tower.len(), die);
            trial.tower.push(Stacked { die, owner: 0 });
        }
        1.0 - stands
    }

    fn steady_a_die(&mut self) {
        if self.hand.pop().is_some() {
            self.take(0);
        }
    }
}

impl Game {
    pub(crate) fn play(self, rng: &mut Xoshiro256PlusPlus) -> Outcome {
        let players = vec![Player { hand: POOL.into(), ..Player::default() }; PLAYERS];
        let mut table = Table {
            game: self,
            rng,
            players,
            lost: Vec::new(),
            pickpocket: false,
            outcome: Outcome::default(),
        };
        table.deal_characters(CLASSES.to_vec());
        (0..FLOORS as usize).try_for_each(|floor| table.floor(floor % PLAYERS));
        Outcome { favours: table.players.iter().map(|player| player.favours).sum(), ..table.outcome }
    }
}

/// A step that returns `None` has ended the game.
struct Table<'a> {
    game: Game,
    rng: &'a mut Xoshiro256PlusPlus,
    players: Vec<Player>,
    lost: Vec<usize>,
    pickpocket: bool,
    outcome: Outcome,
}

/// An attempt's end, or why it failed.
type Attempt<T = ()> = Result<T, &'static str>;

impl Table<'_> {
    fn is_in(&self, seat: usize) -> bool {
        self.outcome.falls[seat].is_none()
    }

    /// Those still in, clockwise from this seat.
    fn round_from(&self, seat: usize) -> Vec<usize> {
        (0..PLAYERS).map(|step| (seat + step) % PLAYERS).filter(|&it| self.is_in(it)).collect()
    }

    fn others(&self, seat: usize) -> Vec<usize> {
        self.round_from(seat).into_iter().filter(|&it| it != seat).collect()
    }

    /// Picking at random in turn is the same as dealing at random.
    fn deal_characters(&mut self, mut free: Vec<&'static str>) {
        for seat in self.round_from(0) {
            self.players[seat].class = free.swap_remove((self.rng.next_u64() % free.len() as u64) as usize);
        }
    }

    fn collapses(&mut self, odds: f64) -> bool {
        self.outcome.moves += 1;
        (self.rng.next_u64() as f64 / u64::MAX as f64) < odds / (1.0 + odds)
    }

    fn floor(&mut self, narrator: usize) -> Option<()> {
        self.outcome.floors_begun += 1;
        self.outcome.seconds += 60;
        self.outcome.moves += self.others(narrator).len() as u32;
        let living: Vec<_> = self.round_from(0).into_iter().map(|seat| self.players[seat].class).collect();
        let (mut open, mut actor) = ([3, 2, 1, 1][..living.len()].to_vec(), narrator);
        self.deal_characters(living);
        if self.game.ten_ideas {
            self.begin_floor_with_ideas(narrator, &mut open);
        }
        while let Some(&easiest) = open.last() {
            actor = self.others(actor).into_iter().find(|&seat| seat != narrator).unwrap_or(actor);
            self.outcome.moves += 1;
            self.outcome.seconds += 30;
            self.pickpocket = self.game.ten_ideas && open.len() == 1;
            if self.overcomes(actor, easiest)? {
                open.pop();
                self.seize(actor);
            }
        }
        if self.game.ten_ideas {
            let tallest = self.players.iter().map(|player| player.tower.len()).max();
            for player in self.players.iter_mut().filter(|player| Some(player.tower.len()) == tallest) {
                player.steady_a_die();
            }
        }
        self.outcome.floors_cleared += 1;
        if self.outcome.floors_cleared == FLOORS / 2 {
            let pool = |seat: usize| self.players[seat].pool();
            let trails = |&seat: &usize| self.others(seat).into_iter().all(|other| pool(other) > pool(seat));
            self.outcome.trailing = self.round_from(0).into_iter().find(trails);
        }
        Some(())
    }

    fn begin_floor_with_ideas(&mut self, narrator: usize, open: &mut Vec<usize>) {
        let floor = self.outcome.floors_begun;
        if floor == FLOORS {
            open.insert(0, 4);
        }
        for seat in self.round_from(narrator) {
            if floor == 5 {
                self.players[seat].take(0);
            }
            if floor == 8 && !self.players[seat].ability_used && !self.lost.is_empty() {
                self.revive(seat);
            }
            self.players[seat].careful = self.players[seat].toppled;
        }
    }

    fn seize(&mut self, seat: usize) {
        if !self.game.ten_ideas || self.players[seat].has_seized {
            return;
        }
        let richest = self.others(seat).into_iter().rev().max_by_key(|&it| self.players[it].pool()).unwrap();
        if self.players[seat].pool() + 3 <= self.players[richest].pool() {
            self.players[seat].has_seized = true;
            if !self.players[richest].hand.is_empty() {
                let die = self.players[richest].hand.remove(0);
                self.players[seat].take(die);
            }
        }
    }

    fn uses(&mut self, seat: usize, class: &str, wanted: impl Fn(&Player) -> bool) -> bool {
        let player = &mut self.players[seat];
        let offered = player.class == class && !player.ability_used;
        let used = offered && wanted(player);
        self.outcome.moves += u32::from(offered);
        player.ability_used |= used;
        used
    }

    fn overcomes(&mut self, seat: usize, mut difficulty: usize) -> Option<bool> {
        let player = &mut self.players[seat];
        if player.favours >= 4 && player.hand.len() < difficulty {
            player.favours -= 4;
            return Some(true);
        }
        let mut has_failed = false;
        while self.is_in(seat) {
            let risky = |it: &Player| it.risk(difficulty) >= 0.25;
            if self.uses(seat, "bard", risky) {
                return Some(true);
            }
            if !self.game.berserker_at_failure && self.rages(seat, risky)? {
                return Some(true);
            }
            if self.uses(seat, "wizard", |it| risky(it) && it.hand.last().is_some_and(|&die| die > 0)) {
                self.players[seat].steady_a_die();
            }
            self.offer_cleric(seat, difficulty);
            if self.players[seat].toppled && self.players[seat].tower.is_empty() {
                self.players[seat].footing |= self.uses(seat, "barbarian", |_| true);
            }
            if self.game.ten_ideas && has_failed {
                difficulty -= 1;
            }
            let cause = match self.attempt(seat, difficulty)? {
                Ok(()) => return Some(true),
                Err("no-die") if self.game.no_die_overcomes => return Some(true),
                Err(cause) => cause,
            };
            has_failed = true;
            self.outcome.collapses += 1;
            self.outcome.collapses_by_floor[self.outcome.floors_cleared as usize] += 1;
            self.outcome.seconds += 20;
            self.topple(seat);
            if self.game.berserker_at_failure && self.rages(seat, |_| true)? {
                return Some(true);
            }
            let saved = usize::from(self.uses(seat, "paladin", |_| true));
            self.lose(seat, difficulty - saved);
            if self.players[seat].pool() == 0 {
                self.offer_cleric(seat, 1);
            }
            self.drop_out(&[seat], cause)?;
        }
        Some(false)
    }

    /// Whether the player is a Berserker who uses their ability.
    fn rages(&mut self, seat: usize, wanted: impl Fn(&Player) -> bool) -> Option<bool> {
        let stacked =
            self.players.iter().flat_map(|player| &player.tower).filter(|it| it.owner == seat).count();
        if !self.uses(seat, "berserker", |it| wanted(it) && it.hand.len() + stacked > 1) {
            return Some(false);
        }
        for victim in 0..PLAYERS {
            self.topple(victim);
        }
        let losers: Vec<usize> = (0..PLAYERS).filter(|&it| self.players[it].pool() > 0).collect();
        for &victim in &losers {
            self.lose(victim, 1);
        }
        self.drop_out(&losers, "berserker").map(|()| true)
    }

    fn topple(&mut self, seat: usize) {
        for Stacked { die, owner } in std::mem::take(&mut self.players[seat].tower) {
            if self.is_in(owner) { self.players[owner].take(die) } else { self.lost.push(die) }
        }
        (self.players[seat].footing, self.players[seat].toppled) = (false, true);
    }

    fn offer_cleric(&mut self, seat: usize, needed: usize) {
        if !self.lost.is_empty() && self.uses(seat, "cleric", |it| it.hand.len() < needed) {
            self.revive(seat);
        }
    }

    fn revive(&mut self, seat: usize) {
        self.lost.sort_unstable();
        self.players[seat].take(self.lost.remove(0));
    }

    fn attempt(&mut self, seat: usize, difficulty: usize) -> Option<Attempt> {
        for _ in 0..difficulty {
            self.outcome.moves += 1;
            let (mut owner, mut robbed) = (seat, None);
            if self.players[seat].hand.is_empty() {
                let (victim, stolen) = match self.steal(seat) {
                    Ok(theft) => theft,
                    Err(cause) => return Some(Err(cause)),
                };
                self.players[seat].take(stolen.die);
                self.outcome.steals += 1;
                self.outcome.steals_by_floor[self.outcome.floors_cleared as usize] += 1;
                robbed = Some(victim);
                if self.game.dice_return {
                    owner = stolen.owner;
                } else if !self.game.theft_spares {
                    self.drop_out(&[victim], "theft")?;
                }
            }
            let player = &mut self.players[seat];
            let (die, height) = (player.hand.remove(0), player.tower.len());
            let odds = player.base_odds() * player.odds(height, die);
            player.tower.push(Stacked { die, owner });
            let collapsed = self.collapses(odds);
            self.outcome.seconds += 5;
            self.outcome.placements.push(Placement { height: height + 1, collapsed });
            if collapsed {
                return Some(Err("collapse"));
            }
            if let Some(victim) = robbed.filter(|&victim| self.game.ten_ideas && self.is_in(victim)) {
                self.players[victim].favours += 1;
            }
        }
        Some(Ok(()))
    }

    /// The victim, and the die.
    fn steal(&mut self, seat: usize) -> Attempt<(usize, Stacked)> {
        let others = self.others(seat);
        let fullest = *others.iter().rev().max_by_key(|&&it| self.players[it].hand.len()).unwrap();
        if !self.players[fullest].hand.is_empty() && (self.pickpocket || self.uses(seat, "rogue", |_| true)) {
            self.pickpocket = true;
            return Ok((fullest, Stacked { die: self.players[fullest].hand.remove(0), owner: fullest }));
        }
        let odds = |victim: usize| self.players[victim].top_odds();
        let towers = others.into_iter().filter(|&it| !self.players[it].tower.is_empty());
        let safer = |best, next| if odds(next) < odds(best) * (1.0 - 1e-9) { next } else { best };
        let victim = towers.reduce(safer).ok_or("no-die")?;
        if self.collapses(0.5 * self.players[seat].base_odds() * odds(victim)) {
            self.topple(victim);
            return Err("lift");
        }
        let robbed = &mut self.players[victim];
        robbed.footing &= robbed.tower.len() > 2;
        Ok((victim, robbed.tower.pop().unwrap()))
    }

    fn lose(&mut self, seat: usize, count: usize) {
        let hand = &mut self.players[seat].hand;
        self.outcome.moves += count.min(hand.len()) as u32;
        self.lost.extend(hand.drain(hand.len().saturating_sub(count)..));
    }

    /// Those of these players who have no dice are out.
    fn drop_out(&mut self, seats: &[usize], cause: &'static str) -> Option<()> {
        for &seat in seats.iter().filter(|&&seat| self.players[seat].pool() == 0) {
            self.outcome.falls[seat] =
                Some(Fall { floor: self.outcome.floors_begun, second: self.outcome.seconds, cause });
        }
        (self.outcome.falls.iter().flatten().count() < PLAYERS - 1).then_some(())
    }
}
