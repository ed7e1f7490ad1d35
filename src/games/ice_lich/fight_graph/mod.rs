//! Exact odds against the Lich under own rules, from every position that the fight can reach.
//!
//! A rule may read anything, so chances cannot be kept in regular tables, as `odds` keeps them. Instead
//! each step of the fight is played in every way that its dice and choices can go, which gives a tree whose
//! leaves are further positions.

mod position;
mod step;

use std::cmp::Reverse;

use foldhash::HashMap;

use self::position::{Fork, Position, Setting};
use self::step::{Next, Step, Ways};
use super::meters::Meters;
use super::rules::{MAX_FIGHT_CARDS, Rules};
use crate::engine::streams::{Stream, Streams};

/// The most plays of a step for each position that is allowed.
const PLAYS_FOR_A_POSITION: usize = 80;

/// The random plays from each position. They find most positions, at a small part of the cost of all plays.
const PROBES: u32 = 4;

/// The most dice and choices in one step.
const MAX_FORKS: usize = 64;

/// The places of the two ends of the game among the chances. Positions follow.
const LOST: usize = 0;
const WON: usize = 1;
const FIRST_POSITION: usize = 2;

/// Why a fight cannot be solved.
#[derive(Clone, Copy)]
pub(super) enum Refusal {
    TooLarge,
    /// The rule with this index draws an item.
    DrawsItem(usize),
    /// The rule with this index reads what happened on the climb.
    ReadsClimb(usize),
}

#[derive(PartialEq)]
enum Tree {
    /// A place among the chances.
    Leaf(usize),
    Chance(Box<[Weighted]>),
    /// The player chooses.
    Best(Box<[Tree]>),
}

#[derive(PartialEq)]
struct Weighted {
    chance: f64,
    tree: Tree,
}

impl Tree {
    fn chance(&self, chances: &[f64]) -> f64 {
        match self {
            Self::Leaf(place) => chances[*place],
            Self::Chance(branches) => branches.iter().map(|it| it.chance * it.tree.chance(chances)).sum(),
            Self::Best(choices) => choices.iter().map(|choice| choice.chance(chances)).fold(0.0, f64::max),
        }
    }
}

/// A position, and all that can follow in one step.
struct Node {
    place: usize,
    tree: Tree,
}

pub(super) struct FightGraph {
    /// From the start of the game, then from each of the arrivals.
    starts: Vec<Tree>,
    /// The positions before a throw. Each depends only on earlier ones, and on those before a card.
    throws: Vec<Node>,
    /// The positions before a card is drawn.
    cards: Vec<Node>,
}

impl FightGraph {
    /// `arrivals` are other meters with which the fight might begin.
    pub(super) fn explore(
        rules: &Rules,
        character: usize,
        arrivals: &[Meters],
        most_positions: usize,
    ) -> Result<Self, Refusal> {
        let mut explorer = Explorer {
            setting: &Setting::new(rules, character),
            positions: Vec::new(),
            places: HashMap::default(),
            most_positions,
            plays_left: most_positions * PLAYS_FOR_A_POSITION,
        };
        let (start, mut starts) = (Position::start(rules, character), Vec::new());
        let arrivals: Vec<_> = [None].into_iter().chain(arrivals.iter().copied().map(Some)).collect();
        explorer.scout(&start, &arrivals)?;
        for arrival in arrivals {
            starts.push(explorer.tree(&start, &|step| step.begin(arrival), &mut Vec::new())?);
        }
        let (mut throws, mut cards) = (Vec::new(), Vec::new());
        while let Some(position) = explorer.positions.get(throws.len() + cards.len()).cloned() {
            let place = FIRST_POSITION + throws.len() + cards.len();
            let tree = explorer.tree(&position, &|step| step.play_on(), &mut Vec::new())?;
            if position.before_throw { &mut throws } else { &mut cards }.push(Node { place, tree });
        }
        // A re-roll either is counted, or else leaves less luck.
        throws.sort_by_key(|node| {
            let position = &explorer.positions[node.place - FIRST_POSITION];
            (Reverse(position.card.rerolls), position.meters.luck)
        });
        Ok(Self { starts, throws, cards })
    }

    /// The chance of winning from the start of the game, then from each arrival. Sweep `n` gives the chances
    /// of winning within `n` cards, and the sweeps stop early once none moves by more than `settled`.
    pub(super) fn solve(&self, settled: f64) -> Vec<f64> {
        let mut chances = vec![0.0; FIRST_POSITION + self.throws.len() + self.cards.len()];
        chances[WON] = 1.0;
        for _ in 0..MAX_FIGHT_CARDS {
            for node in &self.throws {
                chances[node.place] = node.tree.chance(&chances);
            }
            let before_card: Vec<f64> = self.cards.iter().map(|node| node.tree.chance(&chances)).collect();
            let mut moved = false;
            for (node, chance) in self.cards.iter().zip(before_card) {
                moved |= chance - chances[node.place] > settled;
                chances[node.place] = chance;
            }
            if !moved {
                break;
            }
        }
        self.starts.iter().map(|start| start.chance(&chances).min(1.0)).collect()
    }
}

struct Explorer<'a> {
    setting: &'a Setting<'a>,
    positions: Vec<Position>,
    places: HashMap<Position, usize>,
    most_positions: usize,
    plays_left: usize,
}

impl Explorer<'_> {
    /// All that can follow when a step's first dice and choices go as `path` says.
    fn tree(
        &mut self,
        from: &Position,
        play: &dyn Fn(&mut Step) -> Next,
        path: &mut Vec<usize>,
    ) -> Result<Tree, Refusal> {
        if self.plays_left == 0 || path.len() > MAX_FORKS {
            return Err(Refusal::TooLarge);
        }
        self.plays_left -= 1;
        let mut step = Step::new(self.setting, from.clone(), Ways::Listed(path));
        let next = play(&mut step);
        if let Some(refusal) = step.refusal {
            return Err(refusal);
        }
        let Some(fork) = step.open_fork else { return self.leaf(next, step.position) };

        let mut way = |explorer: &mut Self, way: usize| {
            path.push(way);
            let tree = explorer.tree(from, play, path);
            path.pop();
            tree
        };
        if let Fork::Choice(count) = fork {
            let mut choices = (0..count).map(|nth| way(self, nth)).collect::<Result<Vec<_>, _>>()?;
            choices.dedup();
            return Ok(if choices.len() == 1 { choices.swap_remove(0) } else { Tree::Best(choices.into()) });
        }
        let mut branches: Vec<Weighted> = Vec::new();
        for nth in 0..self.setting.ways(fork) {
            let (chance, tree) = (self.setting.chance(fork, nth), way(self, nth)?);
            match branches.iter_mut().find(|branch| branch.tree == tree) {
                Some(same) => same.chance += chance,
                None => branches.push(Weighted { chance, tree }),
            }
        }
        Ok(if branches.len() == 1 { branches.swap_remove(0).tree } else { Tree::Chance(branches.into()) })
    }

    fn leaf(&mut self, next: Next, position: Position) -> Result<Tree, Refusal> {
        let place = match next {
            Next::Lost => LOST,
            Next::Won => WON,
            Next::PlayOn => *self.places.entry(position).or_insert_with_key(|position| {
                self.positions.push(position.clone());
                FIRST_POSITION + self.positions.len() - 1
            }),
        };
        if self.positions.len() > self.most_positions {
            Err(Refusal::TooLarge)
        } else {
            Ok(Tree::Leaf(place))
        }
    }

    /// Finds out quickly that a fight is too large, by playing each step in only a few random ways.
    /// Every position that it finds is real. The plays that solving would take are estimated, by Knuth's method:
    /// the product of the ways at each fork of a random play is, on average, the number of all plays.
    fn scout(&mut self, start: &Position, arrivals: &[Option<Meters>]) -> Result<(), Refusal> {
        let (mut random, mut plays) = (Streams::new(0, 0).open(0), 0.0);
        for &arrival in arrivals {
            plays += self.probe(start, &|step| step.begin(arrival), &mut random)?;
        }
        let mut probed = 0;
        while plays <= self.plays_left as f64 {
            let Some(position) = self.positions.get(probed).cloned() else { return Ok(()) };
            plays += self.probe(&position, &|step| step.play_on(), &mut random)?;
            probed += 1;
        }
        Err(Refusal::TooLarge)
    }

    /// Notes where some random plays of a step lead, and estimates how many plays it has in all.
    fn probe(
        &mut self,
        from: &Position,
        play: &dyn Fn(&mut Step) -> Next,
        random: &mut Stream,
    ) -> Result<f64, Refusal> {
        let mut plays = 0.0;
        for _ in 0..PROBES {
            let mut all_plays = 1.0;
            let mut step =
                Step::new(self.setting, from.clone(), Ways::Random { random, all_plays: &mut all_plays });
            let next = play(&mut step);
            step.refusal.map_or(Ok(()), Err)?;
            self.leaf(next, step.position)?;
            plays += all_plays / f64::from(PROBES);
        }
        Ok(plays)
    }
}
