//! How an analysis tells of its progress.

/// Is told how the work is going.
pub(crate) trait Progress: Sync {
    /// What comes next takes this share of the work that is left.
    fn stage(&self, _label: &str, _share: f64) {}
    /// The stage has this much work still to do.
    fn expect(&self, _work: f64) {}
    /// Some of that turns out not to be needed.
    fn expect_less(&self, _work: f64) {}
    fn advance(&self, _work: f64, _games: u64) {}
    /// Something that the user should know.
    fn note(&self, _text: &str) {}
}

/// Tells nobody.
impl Progress for () {}
