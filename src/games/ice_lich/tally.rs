//! Ice Lich's metrics: what each game writes on its scorecard, and the rows that follow.

use super::columns::FaceUp;
use super::effect::METERS;
use super::meters::PerMeter;
use super::own_rules::{Rule, can_kill};
use super::pace::TICKS_IN_A_MINUTE;
use super::rules::Rules;
use super::state::{Ending, State};
use crate::engine::game_table::{Field, GameTable};
use crate::engine::lanes::{ExtractToken, LaneSet, Lanes, Mask, MaskExt, Simd};
use crate::engine::measure::{Measure, Per, Term};
use crate::engine::metric::{Metric, RowKey, SURVIVAL, Unit, WIN_RATE};
use crate::engine::scores::{BLOCK, BlockScorecard};
use crate::schema::language::table::{COUNTER_BOUND, RULES};

pub(super) static DEATH_RATE: Metric = Metric::new("death_rate", "dies", Unit::Rate);
pub(super) static MADNESS_RATE: Metric = Metric::new("madness_rate", "goes mad", Unit::Rate);
pub(super) static STALEMATE_RATE: Metric = Metric::new("stalemate_rate", "stalemate", Unit::Rate);
pub(super) static KILLED_BY: Metric = Metric::new("killed_by", "games lost to it", Unit::Rate);
pub(super) static DAMAGE_BY: Metric = Metric::new("damage_by", "damage in a game", Unit::Number);
pub(super) static ITEMS_FOUND: Metric = Metric::new("items_found", "items found", Unit::Number);
pub(super) static LORE_FOUND: Metric = Metric::new("lore_found", "lore found", Unit::Number);
pub(super) static LUCK_SPENT: Metric = Metric::new("luck_spent", "luck spent", Unit::Number);
pub(super) static CARDS_SEEN: Metric = Metric::new("cards_seen", "cards seen", Unit::Number);
pub(super) static MINUTES: Metric = Metric::new("minutes", "minutes of play", Unit::Number);
pub(super) static METER: Metric = Metric::new("meter", "mean among those still playing", Unit::Number);
pub(super) static CLOSE_RATE: Metric = Metric::new("close_rate", "close fights", Unit::Rate);
pub(super) static DOOMED_RATE: Metric =
    Metric::new("doomed_rate", "reaches the Lich with little hope", Unit::Rate);

/// The share of games with each ending, in the order of [`Ending`].
static ENDING_RATES: [&Metric; 4] = [&WIN_RATE, &DEATH_RATE, &MADNESS_RATE, &STALEMATE_RATE];

/// A metric that is the mean of a count at the end of a game. Each gets a cell of its own.
struct MeanCount {
    metric: &'static Metric,
    count: fn(&State) -> Lanes<u16>,
}

static MEAN_COUNTS: &[MeanCount] = &[
    MeanCount { metric: &ITEMS_FOUND, count: State::items_found },
    MeanCount { metric: &LORE_FOUND, count: |state| state.lore_found },
    MeanCount { metric: &LUCK_SPENT, count: |state| state.luck_spent },
    MeanCount { metric: &CARDS_SEEN, count: |state| state.cards_seen },
];

// The cells of one character's part of the scorecard.
/// See [`ending_code`].
const ENDING: usize = 0;
/// The floor on which the game ended.
const FLOOR: usize = ENDING + 1;
/// See [`killer_code`]; 0 if no card or rule ended the game.
const KILLER: usize = FLOOR + 1;
/// The game's length, as [`Pace`](super::pace::Pace) gives it.
const TICKS: usize = KILLER + 1;
/// 1 or 0.
const CLOSE: usize = TICKS + 1;
const DOOMED: usize = CLOSE + 1;
/// One for each of [`MEAN_COUNTS`].
const FIRST_COUNT: usize = DOOMED + 1;
/// See [`meter_cell`].
const FIRST_METER: usize = FIRST_COUNT + MEAN_COUNTS.len();

/// A meter after a floor, or at the start for floor 0. It holds 0 for a game that is over by then.
fn meter_cell(floor: u8, meter: usize) -> usize {
    FIRST_METER + usize::from(floor) * METERS.len() + meter
}

/// The first of the cells for each harm slot, which follow the meters.
fn first_damage_cell(rules: &Rules) -> usize {
    meter_cell(rules.floors + 1, 0)
}

/// Codes start at 1, because a game that was not played holds 0.
#[inline(always)]
fn ending_code(ending: Ending) -> u16 {
    ending as u16 + 1
}

#[inline(always)]
fn killer_code(harm_slot: u16) -> u16 {
    harm_slot.wrapping_add(1)
}

/// A rule is blamed in a slot past the cards'.
fn killer_slot(rules: &Rules, rule: &Rule) -> u16 {
    (rules.harmful + rule.index) as u16
}

/// A rule's id among the cards' ids. It is `rules.ID` if a card has that id too.
fn killer_id(rules: &Rules, rule: &Rule) -> String {
    let id = &rule.label.id;
    if rules.cards.iter().any(|card| card.id() == id) { format!("{RULES}.{id}") } else { id.clone() }
}

/// The first of the cells of own rules, which follow the harm slots, or the one cell that stands for them all.
fn first_rule_cell(rules: &Rules) -> usize {
    first_damage_cell(rules) + if rules.counts_culprits { rules.harmful } else { 1 }
}

/// The cells that each character has.
pub(super) fn cells(rules: &Rules) -> usize {
    first_rule_cell(rules) + rules.own.set.cells()
}

/// `doomed_rate` is among them only if the fights have been solved.
pub(super) fn measures(rules: &Rules, fights_solved: bool) -> Vec<Measure> {
    let mut rows = Vec::new();
    let mut add = |key: RowKey, term: Term| rows.push(Measure::mean(key, term));
    for (metric, code) in ENDING_RATES.into_iter().zip(ending_code(Ending::Win)..) {
        add(metric.of(""), Term::Is(ENDING, code));
    }
    for floor in 0..=rules.floors {
        add(SURVIVAL.of("").step(floor.into()), Term::Above(FLOOR, floor.into()));
    }
    for (nth, mean) in MEAN_COUNTS.iter().enumerate() {
        add(mean.metric.of(""), Term::Cell(FIRST_COUNT + nth));
    }
    if rules.counts_culprits {
        rows.extend(culprits(rules));
    }
    rows.extend(feel(rules, fights_solved));
    rows.extend(rules.own.set.measures("", first_rule_cell(rules), 1));
    let mut all = Vec::with_capacity(rows.len() * (rules.characters.len() + 1));
    all.extend(rows.iter().flat_map(|row| for_each_subject(rules, row)));
    all
}

/// The games that each card or rule ends, and the damage that each card does.
fn culprits(rules: &Rules) -> Vec<Measure> {
    let mut rows = Vec::new();
    let mut add = |key: RowKey, term: Term| rows.push(Measure::mean(key, term));
    let harmful = rules.cards.iter().filter(|card| card.can_harm());
    for card in harmful.clone() {
        add(KILLED_BY.of("").detail(card.id()), Term::Is(KILLER, killer_code(card.harm_slot)));
    }
    for rule in rules.own.set.rules.iter().filter(|rule| can_kill(rule)) {
        let killed = Term::Is(KILLER, killer_code(killer_slot(rules, rule)));
        add(KILLED_BY.of("").detail(&killer_id(rules, rule)), killed);
    }
    for card in harmful {
        let damage = Term::Cell(first_damage_cell(rules) + usize::from(card.harm_slot));
        add(DAMAGE_BY.of("").detail(card.id()), damage);
    }
    rows
}

/// What each ending is called, in the order of [`Ending`].
const RESULTS: [&str; 4] = ["won", "died", "mad", "stalemate"];

/// A row for each game and character.
pub(super) fn game_table(rules: &Rules) -> GameTable {
    let characters: Vec<String> = rules.characters.iter().map(|it| it.id.clone()).collect();
    let harmful = rules.cards.iter().filter(|card| card.can_harm());
    let mut killers: Vec<String> = harmful.map(|card| card.id().to_owned()).collect();
    killers.extend(rules.own.set.rules.iter().map(|rule| killer_id(rules, rule)));
    let (lost, at_the_lich) = (ending_code(Ending::Death)..=u16::MAX, u16::from(rules.floors) + 1..=u16::MAX);
    let mut fields = vec![
        Field::character("character", characters),
        Field::named("result", ENDING, RESULTS.map(str::to_owned).into()),
        Field::flag("won", Term::Is(ENDING, ending_code(Ending::Win))),
        Field::count("floor", FLOOR).only_if(ENDING, lost),
        Field::named(KILLED_BY.name, KILLER, killers),
        Field::fraction(MINUTES.name, TICKS, TICKS_IN_A_MINUTE as f64),
    ];
    for (nth, mean) in MEAN_COUNTS.iter().enumerate() {
        fields.push(Field::count(mean.metric.name, FIRST_COUNT + nth));
    }
    for (meter, name) in METERS.into_iter().enumerate() {
        let field = Field::count(&format!("{name}_at_lich"), meter_cell(rules.floors, meter));
        fields.push(field.only_if(FLOOR, at_the_lich.clone()));
    }
    fields.push(Field::flag("close", Term::Above(CLOSE, 0)).only_if(FLOOR, at_the_lich));
    fields.extend(rules.own.set.measures("", first_rule_cell(rules), 1).iter().map(Field::behind));
    GameTable { fields, rows_per_game: rules.characters.len(), cells_per_row: cells(rules) }
}

/// How long a game takes, how the meters wear down, and how tense the fight is.
fn feel(rules: &Rules, fights_solved: bool) -> Vec<Measure> {
    let still_playing = |floor: u8| Term::Above(FLOOR, floor.into());
    let mut rows = vec![
        Measure { per: Per::Game(TICKS_IN_A_MINUTE), ..Measure::mean(MINUTES.of(""), Term::Cell(TICKS)) },
        Measure::ratio(CLOSE_RATE.of(""), Term::Above(CLOSE, 0), still_playing(rules.floors)),
    ];
    if fights_solved {
        rows.push(Measure::mean(DOOMED_RATE.of(""), Term::Above(DOOMED, 0)));
    }
    for (meter, name) in METERS.into_iter().enumerate() {
        for floor in 0..=rules.floors {
            let key = METER.of("").detail(name).step(floor.into());
            rows.push(Measure::ratio(key, Term::Cell(meter_cell(floor, meter)), still_playing(floor)));
        }
    }
    rows
}

/// A row for each character, then the row for `all`. `first` reads the first character's cells.
fn for_each_subject(rules: &Rules, first: &Measure) -> Vec<Measure> {
    let mut rows = Vec::new();
    for (nth, character) in rules.characters.iter().enumerate() {
        let key = RowKey { subject: character.id.clone(), ..first.key.clone() };
        rows.push(Measure { key, ..first.shifted(nth * cells(rules)) });
    }
    rows.extend(Measure::pool(&rows));
    rows
}

/// Fills in one character's part of a block's scorecard.
pub(super) struct Scorer<'a> {
    scorecard: BlockScorecard<'a>,
    first_damage_cell: usize,
    /// All ones, or 0 to send every card's damage to one cell.
    slot_mask: u16,
    /// The slot of the last card that did harm, or of the last rule that took a meter to 0.
    last_harmed_by: Lanes<u16>,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(rules: &Rules, scorecard: BlockScorecard<'a>) -> Self {
        let slot_mask = if rules.counts_culprits { u16::MAX } else { 0 };
        Self {
            scorecard,
            first_damage_cell: first_damage_cell(rules),
            slot_mask,
            last_harmed_by: Lanes::all(0),
        }
    }

    /// These games have lost these amounts of health and sanity to their cards.
    #[inline(always)]
    pub(super) fn harm(&mut self, harmed: LaneSet, amounts: &Lanes<i8>, card: &FaceUp) {
        let (mut damage, slots) =
            (self.scorecard.starting_at(self.first_damage_cell), card.deck.harm_slots());
        for lane in harmed {
            let slot = slots[usize::from(card.places[lane])];
            damage.add((slot & self.slot_mask).into(), lane, amounts[lane] as u16);
            self.last_harmed_by[lane] = slot;
        }
    }

    /// These games are still playing after the state's floor.
    #[inline(always)]
    pub(super) fn meters<S: Simd>(&mut self, playing: Mask<S>, state: &State) {
        let PerMeter { health, sanity, luck } = state.meters.load(playing.token());
        for (meter, amounts) in [health, sanity, luck].into_iter().enumerate() {
            self.scorecard
                .set(meter_cell(state.floor, meter), &Lanes::of(playing.keep(amounts)).map(|it| it as u16));
        }
    }

    pub(super) fn doomed(&mut self, doomed: LaneSet) {
        for lane in doomed {
            self.scorecard.add(DOOMED, lane, 1);
        }
    }

    /// A rule has taken health or sanity to 0 in these games.
    pub(super) fn blame_rule(&mut self, losing: LaneSet, rules: &Rules, rule: &Rule) {
        let slot = killer_slot(rules, rule);
        for lane in losing {
            self.last_harmed_by[lane] = slot;
        }
    }

    /// The games are over.
    pub(super) fn finish(&mut self, rules: &Rules, state: &State) {
        let (mut endings, mut killers) = ([0; BLOCK], [0; BLOCK]);
        for lane in 0..BLOCK {
            endings[lane] = ending_code(state.ending(lane));
            let killer = killer_code(self.last_harmed_by[lane]);
            killers[lane] = if state.meters.get(lane).numbers().alive() { 0 } else { killer };
        }
        self.scorecard.set(
            TICKS,
            &std::array::from_fn(|lane| rules.pace.ticks(state.cards_seen[lane], state.throws[lane])),
        );
        self.scorecard.set(CLOSE, &std::array::from_fn(|lane| state.fight_was_close(lane, rules).into()));
        self.scorecard.set(ENDING, &endings);
        self.scorecard.set(FLOOR, &state.floor_reached.map(|floor| floor as u16));
        self.scorecard.set(KILLER, &killers);
        for (nth, mean) in MEAN_COUNTS.iter().enumerate() {
            self.scorecard.set(FIRST_COUNT + nth, &(mean.count)(state));
        }
        let mut cell = first_rule_cell(rules);
        for log in &state.rule_logs {
            self.scorecard.set(cell, &log.firings);
            cell += 1;
        }
        for values in &state.counters[..rules.own.set.counters.len()] {
            self.scorecard.set(cell, &values.map(|value| value.abs_diff(-COUNTER_BOUND).into()));
            cell += 1;
        }
    }
}
