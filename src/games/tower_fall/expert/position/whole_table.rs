//! Inputs that join all the players' dice. Fixed strategies act on small differences between those, so an expert
//! among them gains by seeing them exactly.

use super::inputs::nibbles;
use super::{Position, Step, TableGroup, place_of};
use crate::engine::learner::inputs::{Inputs, WholeKey, pack};
use crate::engine::streams::mix;

/// More dice in a hand than this count as this many, in the input that joins the hands.
const MAX_HAND_SEEN: u8 = 4;

impl Position<'_> {
    /// `rules` is a hash of the rules. The answer to an own rule has no key, since its picture is rough.
    #[inline(never)]
    pub(in crate::games::tower_fall::expert) fn add_whole_table(
        &self,
        rules: u64,
        inputs: &mut Inputs,
    ) -> Option<WholeKey> {
        let (state, mut pools, mut heights, mut hands, mut uses) = (self.view.state, 0, 0, 0, 0);
        for seat in state.still_in.iter() {
            let (holding, place) = (&self.holdings[seat.index()], place_of(seat, &self.view));
            // The lowest byte is left for the narrator.
            let at_place = |count: u8| u64::from(count) << (8 * (place + 1));
            pools |= at_place(holding.pool());
            heights |= at_place(holding.height);
            hands |= at_place(holding.hand.len().min(MAX_HAND_SEEN));
            uses |= at_place(holding.uses);
        }
        inputs.add(TableGroup::AllPools as u8, pools | u64::from(self.narrator));
        inputs.add(TableGroup::AllHeights as u8, heights | u64::from(self.narrator));
        inputs.add(TableGroup::AllHands as u8, hands | u64::from(nibbles(self.narrator, self.actor)));

        let moment = pack([self.floors_left, self.loss, self.pickpocket.into()]);
        let facts = [self.turn(), moment, pools, heights, uses, state[self.view.seat].ready.bits().into()];
        let hash = facts.into_iter().fold(rules, |hash, fact| mix(hash ^ fact));
        (self.step != Step::Answered).then(|| WholeKey::new(hash))
    }
}
