//! What own rules read.

use crate::engine::lanes::{LaneSet, Lanes, Number, Simd, Wide};
use crate::engine::own_rules::block::BlockInputs;
use crate::games::ice_lich::columns::FaceUp;
use crate::games::ice_lich::deal::rule_die;
use crate::games::ice_lich::effect::Ability;
use crate::games::ice_lich::own_rules::{Fact, Rule};
use crate::games::ice_lich::play::Play;
use crate::schema::language::expression::REGISTERS;

pub(super) struct RuleInputs<'r, 'a, 'p> {
    pub(super) play: &'r mut Play<'a, 'p>,
    pub(super) rule: &'r Rule,
    pub(super) card: &'r FaceUp<'r>,
}

impl BlockInputs<Fact> for RuleInputs<'_, '_, '_> {
    #[inline(always)]
    fn fact<S: Simd>(&self, simd: S, fact: Fact) -> Wide<S> {
        let (state, attempt) = (&self.play.state, &self.play.state.attempt);
        let [first, second] = &attempt.dice;
        match fact {
            Fact::Character => Wide::all(simd, state.character as i16),
            Fact::Health => Wide::of_bytes(state.meters.health.load(simd)),
            Fact::Sanity => Wide::of_bytes(state.meters.sanity.load(simd)),
            Fact::Luck => Wide::of_bytes(state.meters.luck.load(simd)),
            Fact::Str => state.geared_abilities[Ability::Str as usize].load(simd),
            Fact::Dex => state.geared_abilities[Ability::Dex as usize].load(simd),
            Fact::Int => state.geared_abilities[Ability::Int as usize].load(simd),
            Fact::Items => Wide::of_bytes(state.pack.held.load(simd)),
            Fact::Potions => Wide::of_bytes(state.pack.potions.load(simd)),
            Fact::Lore => state.lore_found.load_signed(simd),
            Fact::Lich => Wide::of_bytes(state.lich_health.load(simd)),
            Fact::Floor => Wide::all(simd, state.floor.into()),
            Fact::Floors => Wide::all(simd, self.play.rules.floors.into()),
            Fact::InFight => Wide::all(simd, self.play.in_fight().into()),
            Fact::RoomsSeen => state.rooms_seen.load_signed(simd),
            Fact::RoomsLeft => Wide::all(simd, state.face_down.into()),
            Fact::Card => self.card.cards(simd),
            Fact::Deck => Wide::of_bytes(self.card.decks(simd)),
            Fact::Roll => attempt.tested.load(simd),
            Fact::Target => attempt.target.load(simd),
            Fact::Bonus => attempt.bonus.load(simd),
            Fact::Low => Wide::of_bytes(first.load(simd).smaller(second.load(simd))),
            Fact::High => Wide::of_bytes(first.load(simd).larger(second.load(simd))),
            Fact::Doubles => {
                Wide::of_bytes(first.load(simd)).equals(Wide::of_bytes(second.load(simd))).ones()
            }
            Fact::Margin => attempt.margin.load(simd),
            Fact::Rerolls => Wide::of_bytes(attempt.rerolls.load(simd)),
        }
    }

    #[inline(always)]
    fn counter<S: Simd>(&self, simd: S, counter: usize) -> Wide<S> {
        Wide::of_bytes(self.play.state.counters[counter].load(simd))
    }

    #[inline(always)]
    fn throw(&mut self, who: LaneSet, sides: u8) -> Lanes<i16> {
        self.play.rule_dice(who, self.rule, sides)
    }

    #[inline(always)]
    fn registers(&mut self) -> &mut [Lanes<i16>; REGISTERS] {
        &mut self.play.registers
    }
}

impl Play<'_, '_> {
    /// Throws a rule's next die in each of these games.
    #[inline(never)]
    pub(super) fn rule_dice(&mut self, who: LaneSet, rule: &Rule, sides: u8) -> Lanes<i16> {
        let thrown = &mut self.state.rule_logs[rule.index].dice_thrown;
        let mut faces = Lanes::all(0);
        for lane in who {
            faces[lane] = rule_die(&self.state.random, rule.stream, sides, thrown[lane] as usize, lane);
            thrown[lane] = thrown[lane].wrapping_add(1);
        }
        faces
    }
}
