//! Keeps one copy of what thousands of runs would otherwise each hold.

use std::sync::Arc;

use foldhash::HashSet;

use super::results::{Roster, Run};
use crate::config::variant::Variant;
use crate::engine::metric::RowKey;

#[derive(Default)]
pub(super) struct Interner {
    keys: HashSet<Arc<RowKey>>,
    /// Neighbouring runs mostly agree, so only the last of these is kept.
    assumed: Arc<[String]>,
    roster: Arc<Roster>,
}

impl Interner {
    pub(super) fn key(&mut self, key: &RowKey) -> Arc<RowKey> {
        if let Some(known) = self.keys.get(key) {
            return known.clone();
        }
        let key = Arc::new(key.clone());
        self.keys.insert(key.clone());
        key
    }

    /// A variant's run, with no rows yet.
    pub(super) fn run(&mut self, variant: &Variant) -> Run {
        let run = Run::new(variant);
        if self.assumed != run.assumed {
            self.assumed = run.assumed;
        }
        if self.roster != run.roster {
            self.roster = run.roster;
        }
        Run { assumed: self.assumed.clone(), roster: self.roster.clone(), ..run }
    }
}
