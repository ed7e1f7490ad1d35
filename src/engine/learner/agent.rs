//! Makes choices with a network, without allocating.

use std::sync::Arc;

use super::inputs::Inputs;
use super::network::Network;
use super::student::{ChoiceValues, Student};

/// The networks that a variant's experts play by.
#[derive(Clone, PartialEq)]
pub(crate) struct Lineup {
    pub(crate) network: Arc<Network>,
    /// The first player's, if they have one of their own.
    pub(crate) challenger: Option<Arc<Network>>,
}

impl Lineup {
    pub(crate) fn of(network: Arc<Network>) -> Self {
        Self { network, challenger: None }
    }

    /// The agent of a player, counted from 0.
    pub(crate) fn agent(&self, player: usize) -> Agent<'_> {
        Agent::Trained(self.challenger.as_ref().filter(|_| player == 0).unwrap_or(&self.network))
    }
}

/// Who makes an expert's choices.
#[derive(Clone, Copy)]
pub(crate) enum Agent<'a> {
    Trained(&'a Network),
    Practising(&'a Student),
}

impl Agent<'_> {
    /// The option that leads to the best position, or `None` if there is none. `shared` gives the inputs that
    /// all options have alike, and returns anything that `describe` needs to give the rest of one option's.
    ///
    /// `episode` tells apart the players of a game, or the games that are played side by side.
    #[inline]
    pub(crate) fn choose<T: Copy, Basis>(
        self,
        episode: usize,
        options: impl IntoIterator<Item = T>,
        shared: impl FnOnce(&mut Inputs) -> Basis,
        describe: impl Fn(&Basis, T, &mut Inputs),
    ) -> Option<T> {
        let mut options = options.into_iter();
        let first = options.next()?;
        let Some(second) = options.next() else { return Some(first) };
        let options = [first, second].into_iter().chain(options);

        let mut inputs = Inputs::new();
        let basis = shared(&mut inputs);
        let shared_len = inputs.keys().len();
        let borrowed;
        let (network, student) = match self {
            Self::Trained(network) => (network, None),
            Self::Practising(student) => {
                borrowed = student.network();
                (&*borrowed, Some(student))
            }
        };
        let shared_sum = network.sum(inputs.keys());
        let noise = student.map(Student::exploration);

        let (mut chosen, mut chosen_score) = (first, f32::MIN);
        let mut values = ChoiceValues { taken: 0.0, best: f32::MIN };
        let mut rows_read = shared_len;
        for option in options {
            inputs.truncate(shared_len);
            describe(&basis, option, &mut inputs);
            let own = &inputs.keys()[shared_len..];
            let value = network.log_odds(&shared_sum, own, inputs.context);
            let score = value + noise.as_ref().map_or(0.0, |noise| noise.draw());
            values.best = if value > values.best { value } else { values.best };
            if score > chosen_score {
                (chosen, chosen_score, values.taken) = (option, score, value);
            }
            rows_read += own.len() + ROWS_IN_AN_OPTION;
        }
        if let Some(student) = student {
            inputs.truncate(shared_len);
            describe(&basis, chosen, &mut inputs);
            student.record(episode, &inputs, values, rows_read);
        }
        Some(chosen)
    }
}

/// What weighing an option costs besides its inputs, counted in rows read.
const ROWS_IN_AN_OPTION: usize = 6;
