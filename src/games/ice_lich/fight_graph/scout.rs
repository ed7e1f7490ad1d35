//! Finding out quickly that a fight is too large, by playing each step in only a few random ways.

use super::position::Position;
use super::step::{Next, Step, Ways};
use super::{Explorer, Refusal};
use crate::engine::streams::{Stream, Streams};
use crate::games::ice_lich::meters::Meters;

/// The random plays from each position. They find most positions, at a small part of the cost of all plays.
const PROBES: u32 = 4;

impl Explorer<'_> {
    /// Every position that it finds is real. The plays that solving would take are estimated, by Knuth's method:
    /// the product of the ways at each fork of a random play is, on average, the number of all plays.
    pub(super) fn scout(&mut self, start: &Position, arrivals: &[Option<Meters>]) -> Result<(), Refusal> {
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
