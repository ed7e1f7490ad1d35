//! The options of one choice, as the network reads them.

pub(super) const KEY_BITS: u32 = 19;

/// 2^64 over the golden ratio, which spreads nearby numbers over the top bits.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Any odd number with well-mixed bits, which keeps the groups apart.
const GROUP_SPREAD: u64 = 0xbf58_476d_1ce4_e5b9;

/// Room for the largest choice of any game, so that play does not allocate.
pub(super) const MAX_KEYS: usize = 1 << 13;
const MAX_OPTIONS: usize = 64;

/// A hash of one group of facts with its values. Each has its own row of weights.
///
/// A combination of facts is learned apart from every other, so a group should have at most some thousands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key(pub(super) u32);

impl Key {
    /// Games number their groups below this.
    const CONTEXT_GROUP: u8 = u8::MAX;

    /// `group` tells these facts from others that may have the same values.
    #[inline(always)]
    pub(crate) fn new(group: u8, facts: u64) -> Self {
        let hash = (facts ^ u64::from(group).wrapping_mul(GROUP_SPREAD)).wrapping_mul(SPREAD);
        Self((hash >> (u64::BITS - KEY_BITS)) as u32)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize % (1 << KEY_BITS)
    }
}

/// Up to eight small facts as one number.
#[inline(always)]
pub(crate) fn pack<const COUNT: usize>(facts: [u8; COUNT]) -> u64 {
    const { assert!(COUNT <= size_of::<u64>()) };
    facts.into_iter().fold(0, |packed, fact| packed << u8::BITS | u64::from(fact))
}

/// What a game says of an option, besides its keys.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outlook {
    /// The point of the game at which the position stands. Each point weighs the keys in its own way.
    pub(crate) context: u64,
    /// The log-odds of winning by the game's own reckoning, which the network corrects; 0 if it has none.
    pub(crate) prior: f32,
    /// The whole position, where few enough recur for each to have a correction of its own.
    pub(crate) whole: Option<WholeKey>,
}

/// A hash of all that matters in a position.
#[derive(Clone, Copy)]
pub(crate) struct WholeKey(u32);

impl WholeKey {
    pub(super) const COUNT: usize = 1 << 20;

    pub(crate) fn new(facts: u64) -> Self {
        Self((facts.wrapping_mul(SPREAD) >> (u64::BITS - Self::COUNT.ilog2())) as u32)
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// One option, as it is kept.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Where its keys end.
    pub(super) end: usize,
    pub(super) context: Key,
    pub(super) prior: f32,
    pub(super) whole: Option<WholeKey>,
    /// What trained networks have added to the prior so far.
    pub(super) correction: f32,
}

/// One option, less the keys that all options share.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) keys: &'a [Key],
    pub(super) context: Key,
    pub(super) prior: f32,
    pub(super) whole: Option<WholeKey>,
}

pub(crate) struct Inputs {
    /// Those that all options share, then each option's own.
    keys: Vec<Key>,
    shared: usize,
    options: Vec<Entry>,
    top_prior: f32,
}

impl Inputs {
    pub(super) fn new() -> Self {
        let (keys, options) = (Vec::with_capacity(MAX_KEYS), Vec::with_capacity(MAX_OPTIONS));
        Self { keys, shared: 0, options, top_prior: f32::MIN }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, group: u8, facts: u64) {
        self.keys.push(Key::new(group, facts));
    }

    #[inline(always)]
    pub(crate) fn extend(&mut self, keys: &[Key]) {
        self.keys.extend_from_slice(keys);
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.keys.clear();
        self.options.clear();
        self.top_prior = f32::MIN;
    }

    #[inline(always)]
    pub(super) fn end_shared(&mut self) {
        self.shared = self.keys.len();
    }

    #[inline(always)]
    pub(super) fn end_option(&mut self, Outlook { context, prior, whole }: Outlook) {
        self.top_prior = if prior > self.top_prior { prior } else { self.top_prior };
        self.options.push(Entry {
            end: self.keys.len(),
            context: Key::new(Key::CONTEXT_GROUP, context),
            prior,
            whole,
            correction: 0.0,
        });
    }

    #[inline(always)]
    pub(super) fn shared(&self) -> &[Key] {
        &self.keys[..self.shared]
    }

    #[inline(always)]
    pub(super) fn candidates(&self) -> impl Iterator<Item = Candidate<'_>> {
        let mut start = self.shared;
        self.options.iter().map(move |&Entry { end, context, prior, whole, .. }| Candidate {
            keys: &self.keys[std::mem::replace(&mut start, end)..end],
            context,
            prior,
            whole,
        })
    }

    #[inline(always)]
    pub(super) fn entries(&mut self) -> &mut [Entry] {
        &mut self.options
    }

    #[inline(always)]
    pub(super) fn top_prior(&self) -> f32 {
        self.top_prior
    }

    /// The keys of all options together.
    #[inline(always)]
    pub(super) fn keys(&self) -> &[Key] {
        &self.keys
    }
}
