//! Who makes one player's choices.

use std::sync::Arc;

use super::script::Script;
use super::settings::{MISTAKES, PRACTICE, StrategyConfig};
use crate::schema::keys::Source;

/// `O` is a game's options, and `S` its `Strategy` trait.
pub(crate) struct Controller<O, S: ?Sized> {
    pub(crate) options: O,
    pub(crate) expert: bool,
    /// An expert's options. `practice` is present only if the user has set it.
    pub(crate) mistakes: f32,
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
        let option = |name| strategy.options.find(name).filter(|_| expert);
        let mistakes = option(MISTAKES).and_then(|it| it.value.as_number()).unwrap_or(0.0) as f32;
        let practice =
            option(PRACTICE).filter(|it| it.source == Source::User).and_then(|it| it.value.as_number());
        Self { options, expert, mistakes, practice, script: strategy.script.clone(), plugged_in }
    }

    /// Whether the options alone decide.
    pub(crate) fn is_plain(&self) -> bool {
        !self.expert && self.script.is_none() && self.plugged_in.is_none()
    }
}

/// All sides of a comparison practise alike, so `practice` does not tell two players apart.
impl<O: PartialEq, S: ?Sized> PartialEq for Controller<O, S> {
    fn eq(&self, other: &Self) -> bool {
        let address = |controller: &Self| controller.plugged_in.as_ref().map(|it| Arc::as_ptr(it).addr());
        (&self.options, self.expert, self.mistakes, &self.script, address(self))
            == (&other.options, other.expert, other.mistakes, &other.script, address(other))
    }
}
