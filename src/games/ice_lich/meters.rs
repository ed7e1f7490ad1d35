//! Health, sanity and luck.

/// Amounts of health, sanity and luck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(C, align(4))]
pub struct Meters {
    /// At 0 the character dies.
    pub health: i8,
    /// At 0 the character goes mad.
    pub sanity: i8,
    /// Each point buys a re-roll.
    pub luck: i8,
}

impl Meters {
    pub(super) const NONE: Self = Self::of([0; 3]);

    #[inline]
    pub(super) const fn of([health, sanity, luck]: [i8; 3]) -> Self {
        Self { health, sanity, luck }
    }

    #[inline]
    pub(super) fn each(self) -> [i8; 3] {
        [self.health, self.sanity, self.luck]
    }
}

/// The same, a byte each in one integer, so that one step works on all three.
///
/// A meter lies within 0 and 30, and a change within 30 either way, which leaves each byte's top bits free.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Packed(pub(super) u32);

/// 1 in each meter's byte.
const EACH: u32 = 0x01_01_01;

/// The top bit of each byte. Set before a subtraction, it stays set where nothing was borrowed.
pub(super) const GUARDS: u32 = 0x80 * EACH;

/// The low seven bits of each byte whose guard is set.
#[inline]
fn guarded(word: u32) -> u32 {
    let guards = word & GUARDS;
    guards - (guards >> 7)
}

impl Packed {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALIVE: Self = Self::new(Meters::of([1, 1, 0]));
    pub(super) const ONE_LUCK: Self = Self::new(Meters::of([0, 0, 1]));

    #[inline]
    pub(super) const fn new(Meters { health, sanity, luck }: Meters) -> Self {
        Self(u32::from_le_bytes([health as u8, sanity as u8, luck as u8, 0]))
    }

    /// The same amount of each.
    #[inline]
    pub(super) fn all(amount: i8) -> Self {
        Self(u32::from(amount as u8) * EACH)
    }

    #[inline]
    pub(super) fn meters(self) -> Meters {
        let [health, sanity, luck, _] = self.0.to_le_bytes();
        Meters::of([health as i8, sanity as i8, luck as i8])
    }

    /// Whether every meter is at least as high as in `least`.
    #[inline]
    pub(super) fn reaches(self, least: Self) -> bool {
        ((self.0 | GUARDS) - least.0) & GUARDS == GUARDS
    }

    /// Whether health and sanity are both above 0.
    #[inline]
    pub(super) fn alive(self) -> bool {
        self.reaches(Self::ALIVE)
    }

    /// After a change, kept within 0 and `cap`.
    #[inline]
    pub(super) fn after(self, change: Self, cap: Self) -> Self {
        // With 64 added, each sum is positive, and its bit 6 says whether the true sum is.
        let sum = (self.0 | (0x40 * EACH)) + (change.0 & (0x7f * EACH));
        let raised = sum & guarded(sum << 1) & (0x3f * EACH);
        let fits = guarded((cap.0 | GUARDS) - raised);
        Self(raised & fits | cap.0 & !fits)
    }

    /// The health and sanity lost between this and `after`.
    #[inline]
    pub(super) fn harm(self, after: Self) -> u8 {
        let fall = (self.0 | GUARDS) - after.0;
        let [health, sanity, ..] = (fall & guarded(fall)).to_le_bytes();
        health + sanity
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_arithmetic_is_plain_arithmetic_for_every_legal_amount() {
        for cap in 1..=30 {
            for (now, change) in (0..=cap).flat_map(|now| (-30..=30).map(move |change| (now, change))) {
                let (before, changes) = ([now, cap - now, now], [change, -change, change / 2]);
                let expected: [i8; 3] = std::array::from_fn(|at| (before[at] + changes[at]).clamp(0, cap));
                let packed = Packed::new(Meters::of(before));
                let after = packed.after(Packed::new(Meters::of(changes)), Packed::all(cap));
                assert_eq!(after.meters().each(), expected);
                assert_eq!(
                    packed.harm(after) as i8,
                    (0..2).map(|at| (before[at] - expected[at]).max(0)).sum::<i8>()
                );
                assert_eq!(after.alive(), expected[0] > 0 && expected[1] > 0);
            }
        }
    }
}
