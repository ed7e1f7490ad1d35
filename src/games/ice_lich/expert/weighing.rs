//! The expert where it weighs each option: to make mistakes, or to let a network correct its plan.
//!
//! For each option it pictures what follows at once. A picture need not be exact. Its step says what was chosen,
//! and practice shows what really comes of that.

use super::foresight::Foreseen;
use super::{Expert, Onward};
use crate::engine::learner::agent::{Agent, Decider};
use crate::engine::learner::inputs::{Inputs, Outlook, pack};
use crate::engine::own_rules::offer::{Choosing, OfferedRule, RuleChoice};
use crate::engine::streams::named_stream;
use crate::games::ice_lich::effect::Ability;
use crate::games::ice_lich::keys::MAX_CARRIED;
use crate::games::ice_lich::meters::Meters;
use crate::games::ice_lich::options::Options;
use crate::games::ice_lich::own_rules::Rule;
use crate::games::ice_lich::strategy::Strategy;
use crate::games::ice_lich::throw::THROWS;
use crate::games::ice_lich::view::View;
use crate::schema::language::table::MAX_CHOICES;

/// Margins farther from 0 than this count as this far.
const MAX_MARGIN_SEEN: i16 = 5;

/// The plan's chances are kept this far from 0 and 1, where log-odds have no end.
const LEAST_DOUBT: f32 = 1e-4;

/// The answers to a rule are 0 for no and 1 for yes. Those of its choices follow.
const FIRST_CHOICE: u64 = 2;

/// What comes next.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// The card is to be resolved, or declined.
    Card,
    Throw,
    /// A throw has failed, and may yet be thrown again.
    Failed,
    /// The card is done with.
    Onward,
    /// The floor is done with.
    Upstairs,
    /// An optional own rule has been taken or left, or a choice that a rule gives has been made.
    Answered,
}

#[derive(Clone, Copy)]
enum InputGroup {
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
    Wording,
    Advice,
    AnswerAndMeters,
    AnswerAndThrow,
    AnswerAndCard,
}

#[derive(Clone, Copy)]
struct Picture {
    step: Step,
    meters: Meters,
    /// The place of an item that has been given up.
    spent: Option<usize>,
    /// An item that is kept, as a place in the rules' cards.
    gained: Option<u16>,
    /// The rule's stream, with the answer in its lowest byte; 0 but at [`Step::Answered`].
    answer: u64,
    /// The chance of winning from here, if the plan knows it.
    planned: Option<f32>,
}

impl Picture {
    fn new(view: &View, step: Step, planned: Option<f32>) -> Self {
        Self { step, meters: view.meters(), spent: None, gained: None, answer: 0, planned }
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

fn add_shared_inputs(view: &View, wordings: &[u64], inputs: &mut Inputs) -> Present {
    let mut add = |group: InputGroup, facts: u64| inputs.add(group as u8, facts);
    let floors_left = view.floors() + 1 - view.floor();
    add(InputGroup::Character, named_stream(view.character()));
    add(InputGroup::Spot, pack([floors_left, view.rooms_left(), view.lich_health() as u8]));
    for (rule, wording) in wordings.iter().enumerate() {
        add(InputGroup::OwnRule, wording ^ u64::from(view.uses_left(rule).unwrap_or(0)));
    }
    for (counter, value) in (0..).zip(view.counters()) {
        add(InputGroup::Counter, pack([counter, value as u8]));
    }
    for ability in Ability::ALL {
        add(InputGroup::Abilities, pack([ability as u8, view.ability(ability) as u8]));
    }
    Present {
        card: named_stream(view.card().id()),
        chance: (view.chance() * f64::from(THROWS)).round() as u8,
        distance: if view.in_fight() { view.lich_health() as u8 } else { floors_left },
    }
}

/// Returns the option's context.
fn add_own_inputs(
    view: &View,
    wordings: &[u64],
    present: &Present,
    picture: Picture,
    inputs: &mut Inputs,
) -> u64 {
    let Picture { step, meters, spent, gained, answer, planned } = picture;
    let in_fight = u8::from(view.in_fight());
    let mut add = |group: InputGroup, facts: u64| inputs.add(group as u8, facts);

    let [health, sanity, luck] = meters.each().map(|meter| meter as u8);
    add(InputGroup::Health, pack([health, in_fight]));
    add(InputGroup::Sanity, pack([sanity, in_fight]));
    add(InputGroup::Luck, pack([luck, in_fight]));
    add(InputGroup::Weakest, pack([health.min(sanity), in_fight, present.distance]));

    let mut potions = [0u8; 3];
    let items = view.items().chain(gained.map(|item| view.rules.card(item)));
    for (_, item) in items.enumerate().filter(|&(place, _)| Some(place) != spent) {
        if item.is_potion() {
            let gains = potions.iter_mut().zip(item.stake().each());
            gains.for_each(|(total, gain)| *total = total.saturating_add(gain as u8));
        } else {
            add(InputGroup::Gear, named_stream(item.id()));
        }
    }
    add(InputGroup::Potions, pack(potions));

    let is_pending = !matches!(step, Step::Onward | Step::Upstairs);
    if is_pending {
        let [health, sanity, _] =
            meters.after(view.stake(), view.meter_cap()).each().map(|meter| meter as u8);
        add(InputGroup::Stake, pack([step as u8, health.min(sanity), luck.min(1)]));
        add(InputGroup::Chance, pack([step as u8, present.chance, in_fight]));
        add(InputGroup::Card, present.card ^ step as u64);
    }
    if let Some(rule) = view.offer().filter(|_| step == Step::Answered) {
        let margin = view.margin().unwrap_or(0).clamp(-MAX_MARGIN_SEEN, MAX_MARGIN_SEEN) as u8;
        let mut add_with_answer = |group, facts: u64| add(group, answer ^ facts << u8::BITS);
        add_with_answer(InputGroup::Wording, wordings[rule.index]);
        add_with_answer(InputGroup::Advice, rule.advised().into());
        add_with_answer(InputGroup::AnswerAndMeters, pack([health, sanity]));
        add_with_answer(InputGroup::AnswerAndThrow, pack([margin, in_fight]));
        add_with_answer(InputGroup::AnswerAndCard, present.card);
    }
    answer ^ pack([planned.is_some().into(), step as u8, in_fight, present.distance]) << u8::BITS
}

fn log_odds(chance: f32) -> f32 {
    let chance = chance.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT);
    libm::logf(chance / (1.0 - chance))
}

pub(super) struct Weighing<'a> {
    pub(super) expert: &'a Expert,
    pub(super) agent: Agent<'a>,
    pub(super) mistakes: f32,
    /// They choose where there is neither a plan nor a network.
    pub(super) options: &'a Options,
    /// By own rule: a hash of what it says.
    pub(super) wordings: Vec<u64>,
}

impl Weighing<'_> {
    /// `None` if nothing can weigh the options. `is_planned` tells whether the plan knows this position.
    fn choose<Choices: Iterator>(
        &self,
        view: &View,
        is_planned: bool,
        options: impl Fn() -> Choices,
        picture: impl Fn(Choices::Item) -> Picture,
    ) -> Option<Choices::Item> {
        let has_network = self.agent.has_network();
        if !is_planned && !has_network {
            return None;
        }
        self.agent.choose(
            Decider { episode: view.lane(), mistakes: self.mistakes, random: &|count| view.random(count) },
            options,
            |inputs| has_network.then(|| add_shared_inputs(view, &self.wordings, inputs)),
            |present, option, inputs| {
                let picture = picture(option);
                let context =
                    present.as_ref().map(|it| add_own_inputs(view, &self.wordings, it, picture, inputs));
                Outlook {
                    context: context.unwrap_or(0),
                    prior: picture.planned.map_or(0.0, log_odds),
                    whole: None,
                }
            },
        )
    }

    fn answered(&self, view: &View, rule: &Rule, answer: u64, after: Foreseen) -> Picture {
        Picture {
            meters: after.meters,
            gained: after.gained,
            answer: rule.stream << u8::BITS | answer,
            ..Picture::new(view, Step::Answered, self.expert.worth(view, rule.moment, after))
        }
    }

    /// The plan has a say only if it knows them all.
    fn best_of(&self, view: &View, pictures: &[Picture]) -> Option<usize> {
        let is_planned = pictures.iter().all(|picture| picture.planned.is_some());
        let picture = |place: usize| Picture {
            planned: pictures[place].planned.filter(|_| is_planned),
            ..pictures[place]
        };
        self.choose(view, is_planned, || 0..pictures.len(), picture)
    }

    fn prefers(&self, view: &View, yes: Picture, no: Picture) -> Option<bool> {
        let picture = |agreed| if agreed { yes } else { no };
        self.choose(view, yes.planned.is_some(), || [false, true].into_iter(), picture)
    }
}

impl Strategy for Weighing<'_> {
    fn drink(&self, view: &View) -> Option<usize> {
        let (plan, failed) = (self.expert.lookahead(view), view.failed());
        let step = if failed { Step::Failed } else { Step::Card };
        let items = || view.item_indices().map(|item| self.expert.kind(item));
        // Of two potions that are alike, the older stands for both.
        let is_first =
            |place: usize| items().position(|kind| Some(kind) == items().nth(place)) == Some(place);
        let potions =
            || view.item_gains().enumerate().filter(move |&(place, gain)| gain.is_some() && is_first(place));
        let options = || [None].into_iter().chain(potions().map(|(place, _)| Some(place)));
        let picture = |place: Option<usize>| {
            let Some(place) = place else {
                return Picture::new(
                    view,
                    step,
                    plan.as_ref().map(|(plan, now)| plan.without_drinking(*now, failed)),
                );
            };
            let planned = plan.as_ref().and_then(|(plan, now)| {
                let potion = items().nth(place)?;
                let nth = plan.space.drinks[now.kit].iter().position(|drink| drink.potion == potion)?;
                Some(plan.best(plan.after_drink(*now, nth), failed))
            });
            Picture::new(view, step, planned).giving_up(view, place)
        };
        self.choose(view, plan.is_some(), options, picture).unwrap_or_else(|| self.options.drink(view))
    }

    fn take_on(&self, view: &View) -> bool {
        let plan = self.expert.lookahead(view);
        let yes = Picture::new(view, Step::Throw, plan.as_ref().map(|(plan, now)| plan.thrown(*now)));
        let no = Picture::new(view, Step::Onward, plan.map(|(plan, now)| plan.declined(now)));
        self.prefers(view, yes, no).unwrap_or_else(|| self.options.take_on(view))
    }

    fn reroll(&self, view: &View) -> bool {
        let plan = self.expert.lookahead(view);
        let yes = Picture {
            meters: view.meters().after(Meters::of([0, 0, -1]), view.meter_cap()),
            ..Picture::new(view, Step::Throw, plan.as_ref().map(|(plan, now)| plan.thrown_again(*now)))
        };
        let no = Picture {
            meters: view.after_stake(),
            ..Picture::new(view, Step::Onward, plan.map(|(plan, now)| plan.penalised(now)))
        };
        self.prefers(view, yes, no).unwrap_or_else(|| self.options.reroll(view))
    }

    fn make_room(&self, view: &View) -> usize {
        let picture = |place| {
            let picture = Picture::new(view, Step::Onward, None).giving_up(view, place);
            let kit = self.expert.kit(view).without(place);
            Picture { planned: self.expert.between_cards(view, kit, picture.meters), ..picture }
        };
        let mut pictures = [Picture::new(view, Step::Onward, None); MAX_CARRIED + 1];
        let pictures = &mut pictures[..view.items().len()];
        for (place, slot) in pictures.iter_mut().enumerate() {
            *slot = picture(place);
        }
        self.best_of(view, pictures).unwrap_or_else(|| self.options.make_room(view))
    }

    fn shortcut(&self, view: &View) -> bool {
        let picture = |step, from| {
            Picture::new(view, step, self.expert.outlook(view, self.expert.kit(view), view.meters(), from))
        };
        let (yes, no) =
            (picture(Step::Upstairs, Onward::FloorAbove), picture(Step::Onward, Onward::AfterThisCard));
        self.prefers(view, yes, no).unwrap_or_else(|| self.options.shortcut(view))
    }

    /// Of several lists, the best stands for the rule.
    fn use_rule(&self, view: &View, offer: OfferedRule) -> bool {
        let rule = &view.rules.own.set.rules[offer.index];
        let answered = |taken: bool, actions| {
            self.answered(view, rule, taken.into(), self.expert.foresee(view, actions))
        };
        let lists = rule.do_lists.iter().map(|list| answered(true, &list.actions));
        let no = answered(false, &[]);
        let yes =
            lists.reduce(|best, next| if next.planned > best.planned { next } else { best }).unwrap_or(no);
        // Where the plan lacks what the rule leads to, it takes that to be no better and no worse.
        let yes = Picture { planned: no.planned.map(|now| yes.planned.unwrap_or(now)), ..yes };
        self.prefers(view, yes, no).unwrap_or(offer.advised())
    }

    fn rule_choice(&self, view: &View, choice: RuleChoice) -> usize {
        let rule = &view.rules.own.set.rules[choice.index];
        let mut pictures = [Picture::new(view, Step::Answered, None); MAX_CHOICES];
        let pictures = &mut pictures[..choice.count()];
        for (place, picture) in pictures.iter_mut().enumerate() {
            *picture = if choice.kind() == Choosing::Item {
                let mut after = self.expert.foresee(view, &[]);
                after.gained = view.drawn_indices().nth(place);
                self.answered(view, rule, FIRST_CHOICE, after)
            } else {
                let after = self.expert.foresee(view, &rule.lists(choice.branch)[place].actions);
                let answer = FIRST_CHOICE + 1 + (choice.branch as usize * MAX_CHOICES + place) as u64;
                self.answered(view, rule, answer, after)
            };
        }
        self.best_of(view, pictures).unwrap_or(choice.advised())
    }
}
