//! The order of the meters' settings in a table of chances.

use crate::games::ice_lich::meters::Meters;

/// Every setting of the meters at which the game goes on, with luck changing slowest.
#[derive(Clone, Copy)]
pub(in crate::games::ice_lich) struct Grid {
    pub(super) cap: i8,
}

impl Grid {
    pub(in crate::games::ice_lich) fn new(cap: i8) -> Self {
        Self { cap }
    }

    /// The settings that share one amount of luck.
    pub(super) fn layer(self) -> usize {
        (self.cap as usize).pow(2)
    }

    pub(in crate::games::ice_lich) fn len(self) -> usize {
        self.layer() * (self.cap as usize + 1)
    }

    /// The place of a position in a table of all kits.
    #[inline]
    pub(in crate::games::ice_lich) fn place(
        self,
        kit: usize,
        Meters { health, sanity, luck }: Meters,
    ) -> usize {
        kit * self.len()
            + luck as usize * self.layer()
            + (health - 1) as usize * self.cap as usize
            + (sanity - 1) as usize
    }

    /// Where each setting goes under a change; past the end if the game is lost.
    pub(super) fn moves(self, change: Meters) -> Vec<u16> {
        let mut moves = Vec::with_capacity(self.len());
        for luck in 0..=self.cap {
            for health in 1..=self.cap {
                for sanity in 1..=self.cap {
                    let moved = Meters { health, sanity, luck }.after(change, self.cap);
                    moves.push(if moved.numbers().alive() { self.place(0, moved) as u16 } else { u16::MAX });
                }
            }
        }
        moves
    }
}
