//! Who makes one player's choices.

use std::sync::Arc;

use super::script::Script;
use super::settings::{PRACTICE, StrategyConfig};

/// `O` is a game's options, and `S` its `Strategy` trait.
pub(crate) struct Controller<O, S: ?Sized> {
    pub(crate) options: O,
    pub(crate) expert: bool,
    /// The `practice` option, for an expert in a game that has it.
    pub(crate) practice: Option<f64>,
    /// It is asked first, and what it leaves falls to the rest.
    pub(crate) script: Option<Arc<Script>>,
    /// A Rust strategy, in place of the options and the expert.
    pub(crate) plugged_in: Option<Arc<S>>,
}

impl<O, S: ?Sized + 'static> Controller<O, S> {
    pub(crate) fn new(strategy: &StrategyConfig, options: O) -> Self {
        let plugged_in = strategy.plugged_in.as_ref().and_then(|any| any.downcast_ref::<Arc<S>>()).cloned();
        let expert = strategy.is_expert() && plugged_in.is_none();
        let practice =
            strategy.options.find(PRACTICE).filter(|_| expert).and_then(|option| option.value.as_number());
        Self { options, expert, practice, script: strategy.script.clone(), plugged_in }
    }

    /// Whether the options alone decide.
    pub(crate) fn is_plain(&self) -> bool {
        !self.expert && self.script.is_none() && self.plugged_in.is_none()
    }
}

impl<O: PartialEq, S: ?Sized> PartialEq for Controller<O, S> {
    fn eq(&self, other: &Self) -> bool {
        let address = |controller: &Self| controller.plugged_in.as_ref().map(|it| Arc::as_ptr(it).addr());
        (&self.options, self.expert, self.practice, &self.script, address(self))
            == (&other.options, other.expert, other.practice, &other.script, address(other))
    }
}
