//! The checked rules, in the form that play reads.

use super::class::{Class, Classes, ENABLED_KEYS};
use super::collapse::Collapse;
use super::own_rules::owners;
use super::own_rules::vocabulary::TowerFallWords;
use super::pieces::{BySeat, Challenges, Dice, MAX_PLAYERS, SIZES};
use super::pool;
use super::roster::Roster;
use crate::engine::own_rules::rule::RuleSet;
use crate::engine::settings::Settings;
use crate::error::{Problem, Problems};
use crate::schema::value::Value;
use crate::schema::values::Values;
use crate::words::{quoted, same_name, suggest};

/// The value of `win_by` that names no counter.
const SURVIVAL: &str = "survival";

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rules {
    pub(super) players: u8,
    pub(super) dice: Dice,
    /// A floor's challenges, by how many there are.
    pub(super) challenges: [Challenges; MAX_PLAYERS + 1],
    /// Whether there is one for each actor, and not for each living character.
    pub(super) challenge_per_actor: bool,
    pub(super) floors: u8,
    pub(super) roster: Roster,
    /// The classes that are always in the party.
    pub(super) classes: Classes,
    pub(super) random_narrator: bool,
    /// Whether a floor's picks and turns begin with the actor whose pool is smallest.
    pub(super) poorest_first: bool,
    pub(super) towers_persist: bool,
    pub(super) steal_last_die: bool,
    pub(super) theft_kills: bool,
    pub(super) stolen_dice_return: bool,
    pub(super) no_die_overcomes: bool,
    pub(super) fallen_narrate: bool,
    pub(super) random_losses: bool,
    pub(super) ability_uses: u8,
    pub(super) uses_per_class: bool,
    /// The classes whose printed ability is enabled.
    pub(super) printed_abilities: Classes,
    /// The abilities that each player's `abilities` option allows.
    pub(super) allowed: BySeat<Classes>,
    /// The abilities on which each player may spend `ability_uses`.
    pub(super) ready: BySeat<Classes>,
    /// The abilities that a reading takes away from before an attempt, and from their player's failure.
    pub(super) not_before_attempt: Classes,
    pub(super) not_at_failure: Classes,
    pub(super) paladin_saves: u8,
    pub(super) cleric_revives: u8,
    pub(super) berserker_loss: u8,
    pub(super) bard_max_difficulty: u8,
    pub(super) collapse: Collapse,
    pub(super) own: RuleSet<TowerFallWords>,
    /// The counter of which a survivor must have the most to win.
    pub(super) win_by: Option<usize>,
}

impl Rules {
    pub(super) fn new(settings: &Settings) -> Result<Self, Problems> {
        let values = &settings.values;
        check(settings)?;
        let roster = Roster::new(values)?;
        let collapse = Collapse::new(values);
        let mut printed_abilities = Classes::NONE;
        for (&class, key) in Class::PRINTED.iter().zip(ENABLED_KEYS) {
            printed_abilities = printed_abilities.with_if(class, values.flag(key));
        }
        let allowed = allowed_abilities(settings, &roster)?;
        let ability_uses = values.int("ability_uses");
        let mut own = RuleSet::compile(settings, &owners::names(&roster))?;
        own.slips.extend(owners::second_abilities(&own.rules, printed_abilities));
        let unlimited = own.rules.iter().filter(|rule| rule.limit.is_none());
        let spending = unlimited.filter_map(|rule| rule.ability_of()).fold(printed_abilities, Classes::with);
        let spending = if ability_uses > 0 { spending } else { Classes::NONE };
        let rages_at_failure = values.is("abilities.berserker.when", "failure");
        Ok(Self {
            players: values.int("players"),
            dice: starting_pool(values, &collapse)?,
            challenges: std::array::from_fn(|count| challenges(values, count)),
            challenge_per_actor: values.is("challenges", "actors"),
            floors: values.int("floors"),
            classes: Classes::of(roster.listed(values, "classes")?),
            random_narrator: values.is("first_narrator", "random"),
            poorest_first: values.is("first_actor", "poorest"),
            towers_persist: values.flag("towers_persist"),
            steal_last_die: values.flag("steal_last_die"),
            theft_kills: values.flag("theft_kills") && values.is("stolen_dice", "kept"),
            stolen_dice_return: values.is("stolen_dice", "returned"),
            no_die_overcomes: values.is("no_die", "overcome"),
            fallen_narrate: values.flag("fallen_narrate"),
            random_losses: values.is("lost_dice", "random"),
            ability_uses,
            uses_per_class: values.is("ability_limit", "per-class"),
            printed_abilities,
            allowed,
            ready: allowed.map(|allowed| allowed.among(spending)),
            not_before_attempt: Classes::NONE.with_if(Class::Berserker, rages_at_failure),
            not_at_failure: Classes::NONE.with_if(Class::Berserker, !rages_at_failure),
            paladin_saves: values.int("abilities.paladin.saves"),
            cleric_revives: values.int("abilities.cleric.revives"),
            berserker_loss: values.int("abilities.berserker.loss"),
            bard_max_difficulty: values.int("abilities.bard.max_difficulty"),
            win_by: winning_counter(settings)?,
            roster,
            collapse,
            own,
        })
    }
}

fn starting_pool(values: &Values, collapse: &Collapse) -> Result<Dice, Problem> {
    let mut dice = Dice::NONE;
    for (count, sides) in pool::read(values.text("dice"))?.into_iter().zip(SIZES) {
        let die = collapse.die(sides).expect("every size is ranked");
        for _ in 0..count {
            dice = dice.with(die);
        }
    }
    Ok(dice)
}

/// A floor's challenges, if it has this many. The last difficulty repeats.
fn challenges(values: &Values, count: usize) -> Challenges {
    let difficulties = values.numbers("difficulties");
    let mut challenges = Challenges::default();
    for place in 0..count {
        challenges = challenges.with(difficulties[place.min(difficulties.len() - 1)] as u8);
    }
    challenges
}

/// The classes whose ability each seat's `abilities` option allows.
fn allowed_abilities(settings: &Settings, roster: &Roster) -> Result<BySeat<Classes>, Problem> {
    let mut allowed = [Classes::ALL; _];
    for (index, classes) in allowed.iter_mut().enumerate() {
        let options = &settings.strategy_of(index + 1).options;
        if !options.get("abilities").is_true() {
            *classes = Classes::of(roster.listed(options, "abilities")?);
        }
    }
    Ok(allowed)
}

fn winning_counter(settings: &Settings) -> Result<Option<usize>, Problem> {
    let name = settings.values.text("win_by");
    if same_name(name, SURVIVAL) {
        return Ok(None);
    }
    let mut ids: Vec<&str> = settings.counters.iter().map(|counter| counter.id.as_str()).collect();
    if let Some(counter) = ids.iter().position(|id| same_name(id, name)) {
        return Ok(Some(counter));
    }
    ids.push(SURVIVAL);
    let cause = format!("`win_by` names {}, which is not a counter", quoted(name));
    let fix = format!("{} A counter is declared as `counters.ID = 0`.", suggest(name, &ids));
    Err(settings.values.clash(&["win_by"], cause).fix(fix))
}

/// The limits that one key sets on another.
fn check(settings: &Settings) -> Result<(), Problems> {
    let values = &settings.values;
    let mut problems = Problems::default();
    let players = usize::from(values.int::<u8>("players"));
    let classes = values.get("classes").items().len();
    if classes > players {
        let cause = format!("`classes` names {classes} classes, but there are only {players} players");
        problems.push(values.clash(&["classes"], cause).fix("Name fewer classes, or raise `players`."));
    }
    if let Value::List(factors) = values.get("collapse.clumsiness")
        && factors.len() != players
    {
        let cause = format!("`collapse.clumsiness` lists {} for {players} players", factors.len());
        let fix = "Give one factor for each seat, or one number with no brackets for all.";
        problems.push(values.clash(&["collapse.clumsiness"], cause).fix(fix));
    }
    for player in settings.player_strategies.iter().filter(|player| player.number > players) {
        let cause = format!("there is no seat {} in a game of {players} players", player.number);
        problems
            .push(Problem::new(cause).at(player.place.clone()).fix("Name a lower seat, or raise `players`."));
    }
    problems.or(())
}
