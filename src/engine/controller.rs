//! Who makes one player's choices.

use std::sync::Arc;

use super::script::Script;
use super::settings::StrategyConfig;

/// `O` is a game's options, and `S` its `Strategy` trait.
pub(crate) struct Controller<O, S: ?Sized> {
    pub(crate) options: O,
    pub(crate) expert: bool,
    /// It is asked first, and what it leaves falls to the rest.
    pub(crate) script: Option<Arc<Script>>,
    /// A Rust strategy, in place of the options and the expert.
    pub(crate) plugged_in: Option<Arc<S>>,
}

impl<O, S: ?Sized + 'static> Controller<O, S> {
    pub(crate) fn new(strategy: &StrategyConfig, options: O) -> Self {
        let plugged_in = strategy.plugged_in.as_ref().and_then(|any| any.downcast_ref::<Arc<S>>()).cloned();
        let expert = strategy.is_expert() && plugged_in.is_none();
        Self { options, expert, script: strategy.script.clone(), plugged_in }
    }

    /// Whether the options alone decide.
    pub(crate) fn is_plain(&self) -> bool {
        !self.expert && self.script.is_none() && self.plugged_in.is_none()
    }
}

impl<O: PartialEq, S: ?Sized> PartialEq for Controller<O, S> {
    fn eq(&self, other: &Self) -> bool {
        let address = |controller: &Self| controller.plugged_in.as_ref().map(|it| Arc::as_ptr(it).addr());
        (&self.options, self.expert, &self.script, address(self))
            == (&other.options, other.expert, &other.script, address(other))
    }
}
