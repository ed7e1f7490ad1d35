//! The checked rules, in the form that play reads.

use super::collapse::Collapse;
use super::pieces::{Challenges, Class, Classes, Dice, SIZES};
use super::pool;
use crate::error::Problems;
use crate::schema::value::Value;
use crate::schema::values::Values;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rules {
    pub(super) players: u8,
    pub(super) dice: Dice,
    /// A floor's challenges, by how many there are.
    pub(super) challenges: [Challenges; 8],
    /// Whether there is one for each actor, and not for each living character.
    pub(super) challenge_per_actor: bool,
    pub(super) floors: u8,
    /// The classes that are always in the party.
    pub(super) classes: Classes,
    pub(super) random_narrator: bool,
    pub(super) towers_persist: bool,
    pub(super) steal_last_die: bool,
    pub(super) fallen_narrate: bool,
    pub(super) random_losses: bool,
    pub(super) ability_uses: u8,
    pub(super) uses_per_class: bool,
    /// By seat: the abilities that are enabled and that its strategy's `abilities` option allows.
    pub(super) abilities: [Classes; 8],
    pub(super) paladin_saves: u8,
    pub(super) cleric_revives: u8,
    pub(super) berserker_loss: u8,
    pub(super) bard_max_difficulty: u8,
    pub(super) collapse: Collapse,
}

/// The classes in a checked list, in its order.
pub(super) fn classes(list: &Value) -> impl Iterator<Item = Class> {
    list.names().filter_map(Class::named)
}

impl Rules {
    /// `allowed` holds, by seat, the abilities that its strategy will use.
    pub(super) fn new(values: &Values, allowed: [Classes; 8]) -> Result<Self, Problems> {
        check(values)?;
        let collapse = Collapse::new(values);
        let counts = pool::read(values.text("dice"))?;
        let sides = counts.into_iter().zip(SIZES).flat_map(|(count, sides)| vec![sides; count.into()]);
        let difficulties = values.numbers("difficulties");
        let challenges = std::array::from_fn(|count| {
            let each = (0..count).map(|place| difficulties[place.min(difficulties.len() - 1)] as u8);
            each.fold(Challenges::default(), Challenges::with)
        });
        let enabled = |class: &Class| values.flag(&format!("abilities.{}.enabled", class.id()));
        let enabled = Classes::of(Class::ALL.into_iter().filter(enabled));
        Ok(Self {
            players: values.int("players"),
            dice: sides.filter_map(|sides| collapse.die(sides)).fold(Dice::NONE, Dice::with),
            challenges,
            challenge_per_actor: values.is("challenges", "actors"),
            floors: values.int("floors"),
            classes: Classes::of(classes(values.get("classes"))),
            random_narrator: values.is("first_narrator", "random"),
            towers_persist: values.flag("towers_persist"),
            steal_last_die: values.flag("steal_last_die"),
            fallen_narrate: values.flag("fallen_narrate"),
            random_losses: values.is("lost_dice", "random"),
            ability_uses: values.int("ability_uses"),
            uses_per_class: values.is("ability_limit", "per-class"),
            abilities: allowed.map(|allowed| allowed.among(enabled)),
            paladin_saves: values.int("abilities.paladin.saves"),
            cleric_revives: values.int("abilities.cleric.revives"),
            berserker_loss: values.int("abilities.berserker.loss"),
            bard_max_difficulty: values.int("abilities.bard.max_difficulty"),
            collapse,
        })
    }
}

/// The limits that one key sets on another.
fn check(values: &Values) -> Result<(), Problems> {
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
    problems.or(())
}
