//! The expert where it has no plan. For each option it pictures what follows at once, and a network picks.
//!
//! A picture need not be exact. Its stage says what was chosen, and practice shows what really comes of that.

use crate::engine::learner::agent::Agent;
use crate::engine::learner::inputs::{Inputs, pack};
use crate::engine::own_rules::offer::OfferedRule;
use crate::engine::streams::named_stream;
use crate::games::ice_lich::effect::Ability;
use crate::games::ice_lich::meters::Meters;
use crate::games::ice_lich::strategy::Strategy;
use crate::games::ice_lich::throw::THROWS;
use crate::games::ice_lich::view::View;

/// Margins farther from 0 than this count as this far.
const MAX_MARGIN_SEEN: i16 = 5;

/// What comes next.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The card is to be resolved, or declined.
    Card,
    Throw,
    /// A throw has failed, and may yet be thrown again.
    Failed,
    /// The card is done with.
    Onward,
    /// The floor is done with.
    Upstairs,
    /// An optional own rule has been taken or left.
    Answered,
}

#[derive(Clone, Copy)]
enum Group {
    Character,
    Spot,
    Abilities,
    OwnRule,
    Counter,
    Health,
    Sanity,
    Luck,
    Weakest,
    Potions,
    Gear,
    Card,
    Stake,
    Chance,
    Advice,
    AnswerAndMeters,
    AnswerAndThrow,
    AnswerAndCard,
}

#[derive(Clone, Copy)]
struct Picture {
    stage: Stage,
    meters: Meters,
    /// The place of an item that has been given up.
    spent: Option<usize>,
    /// The rule's stream, with whether it was taken in its lowest bit; 0 but at [`Stage::Answered`].
    answer: u64,
}

impl Picture {
    fn new(view: &View, stage: Stage) -> Self {
        Self { stage, meters: view.meters(), spent: None, answer: 0 }
    }

    /// A potion is drunk, and gear is discarded.
    fn giving_up(self, view: &View, place: usize) -> Self {
        let gain = view.item_gains().nth(place).unwrap_or(Meters::NONE);
        Self { meters: self.meters.after(gain, view.meter_cap()), spent: Some(place), ..self }
    }
}

/// What every option of a choice needs to know.
struct Present {
    card: u64,
    /// The throws of 36 that would succeed.
    chance: u8,
    /// The floors left or, in the fight, the Lich's health.
    distance: u8,
}

fn add_shared_inputs(view: &View, inputs: &mut Inputs) -> Present {
    let mut add = |group: Group, facts: u64| inputs.add(group as u8, facts);
    let floors_left = view.floors() + 1 - view.floor();
    add(Group::Character, named_stream(view.character()));
    add(Group::Spot, pack([floors_left, view.rooms_left(), view.lich_health() as u8]));
    for rule in &view.rules.own.set.rules {
        add(Group::OwnRule, rule.stream ^ u64::from(view.uses_left(rule.index).unwrap_or(0)));
    }
    for (counter, value) in (0..).zip(view.counters()) {
        add(Group::Counter, pack([counter, value as u8]));
    }
    for ability in Ability::ALL {
        add(Group::Abilities, pack([ability as u8, view.ability(ability) as u8]));
    }
    Present {
        card: named_stream(view.card().id()),
        chance: (view.chance() * f64::from(THROWS)).round() as u8,
        distance: if view.in_fight() { view.lich_health() as u8 } else { floors_left },
    }
}

fn add_own_inputs(view: &View, present: &Present, picture: Picture, inputs: &mut Inputs) {
    let Picture { stage, meters, spent, answer } = picture;
    let in_fight = u8::from(view.in_fight());
    inputs.set_context(answer ^ pack([stage as u8, in_fight, present.distance]) << u8::BITS);
    let mut add = |group: Group, facts: u64| inputs.add(group as u8, facts);

    let [health, sanity, luck] = meters.each().map(|meter| meter as u8);
    add(Group::Health, pack([health, in_fight]));
    add(Group::Sanity, pack([sanity, in_fight]));
    add(Group::Luck, pack([luck, in_fight]));
    add(Group::Weakest, pack([health.min(sanity), in_fight, present.distance]));

    let mut potions = [0u8; 3];
    for (_, item) in view.items().enumerate().filter(|&(place, _)| Some(place) != spent) {
        if item.is_potion() {
            let gains = potions.iter_mut().zip(item.stake().each());
            gains.for_each(|(total, gain)| *total = total.saturating_add(gain as u8));
        } else {
            add(Group::Gear, named_stream(item.id()));
        }
    }
    add(Group::Potions, pack(potions));

    let is_pending = !matches!(stage, Stage::Onward | Stage::Upstairs);
    if is_pending {
        let [health, sanity, _] =
            meters.after(view.stake(), view.meter_cap()).each().map(|meter| meter as u8);
        add(Group::Stake, pack([stage as u8, health.min(sanity), luck.min(1)]));
        add(Group::Chance, pack([stage as u8, present.chance, in_fight]));
        add(Group::Card, present.card ^ stage as u64);
    }
    if let Some(rule) = view.offer().filter(|_| stage == Stage::Answered) {
        let margin = view.margin().unwrap_or(0).clamp(-MAX_MARGIN_SEEN, MAX_MARGIN_SEEN) as u8;
        let mut add_with_answer = |group, facts: u64| add(group, answer ^ facts << u8::BITS);
        add_with_answer(Group::Advice, rule.advised().into());
        add_with_answer(Group::AnswerAndMeters, pack([health, sanity]));
        add_with_answer(Group::AnswerAndThrow, pack([margin, in_fight]));
        add_with_answer(Group::AnswerAndCard, present.card);
    }
}

#[derive(Clone, Copy)]
pub(in crate::games::ice_lich) struct Learned<'a>(pub(in crate::games::ice_lich) Agent<'a>);

impl Learned<'_> {
    fn choose<T: Copy>(
        self,
        view: &View,
        options: impl IntoIterator<Item = T>,
        picture: impl Fn(T) -> Picture,
    ) -> Option<T> {
        self.0.choose(
            view.lane(),
            options,
            |inputs| add_shared_inputs(view, inputs),
            |present, option, inputs| add_own_inputs(view, present, picture(option), inputs),
        )
    }

    fn prefers(self, view: &View, yes: Picture, no: Picture) -> bool {
        self.choose(view, [false, true], |agreed| if agreed { yes } else { no }) == Some(true)
    }
}

impl Strategy for Learned<'_> {
    fn drink(&self, view: &View) -> Option<usize> {
        let now = Picture::new(view, if view.failed() { Stage::Failed } else { Stage::Card });
        let potions = view.item_gains().enumerate().filter(|(_, gain)| gain.is_some());
        let options = [None].into_iter().chain(potions.map(|(place, _)| Some(place)));
        self.choose(view, options, |place| place.map_or(now, |place| now.giving_up(view, place))).flatten()
    }

    fn take_on(&self, view: &View) -> bool {
        self.prefers(view, Picture::new(view, Stage::Throw), Picture::new(view, Stage::Onward))
    }

    fn reroll(&self, view: &View) -> bool {
        let spent = view.meters().after(Meters::of([0, 0, -1]), view.meter_cap());
        let again = Picture { meters: spent, ..Picture::new(view, Stage::Throw) };
        self.prefers(view, again, Picture { meters: view.after_stake(), ..Picture::new(view, Stage::Onward) })
    }

    fn make_room(&self, view: &View) -> usize {
        let now = Picture::new(view, Stage::Onward);
        self.choose(view, 0..view.items().len(), |place| now.giving_up(view, place)).unwrap_or(0)
    }

    fn shortcut(&self, view: &View) -> bool {
        self.prefers(view, Picture::new(view, Stage::Upstairs), Picture::new(view, Stage::Onward))
    }

    /// A rule's effects are not pictured. Practice shows what taking it is worth.
    fn use_rule(&self, view: &View, rule: OfferedRule) -> bool {
        let stream = view.rules.own.set.rules[rule.index].stream;
        let answered = |taken: bool| Picture {
            answer: stream << 1 | u64::from(taken),
            ..Picture::new(view, Stage::Answered)
        };
        self.prefers(view, answered(true), answered(false))
    }
}
