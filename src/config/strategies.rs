//! Strategies: shipped ones, files and scripts, for the whole table or seat by seat.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assignment::{Assignment, Chain, from_toml, stem, take};
use super::file;
use super::variant_config::{Change, assign, defaults};
use crate::engine::game::GameInfo;
use crate::engine::script::Script;
use crate::engine::settings::{StrategyConfig, Values};
use crate::error::{Place, Problem, Problems};
use crate::schema::keys::{Source, ValueType};
use crate::schema::value::Value;
use crate::words::{quoted, same_name, shorten, suggest};

/// The table's strategy, and the seats that differ from it.
#[derive(Clone)]
pub(super) struct Seating {
    table: StrategyConfig,
    seats: Vec<Seat>,
    /// What has been changed since the strategy was named.
    tweaks: Vec<(String, Value)>,
}

#[derive(Clone)]
struct Seat {
    number: usize,
    place: Place,
    /// Its own strategy, if it does not build on the table's.
    own: Option<StrategyConfig>,
    /// Holds only what is laid over that strategy.
    changes: StrategyConfig,
}

/// What a strategy is being read for.
#[derive(Clone)]
pub(super) struct Context {
    info: &'static GameInfo,
    chain: Chain,
    for_one_seat: bool,
}

impl Context {
    pub(super) fn new(info: &'static GameInfo) -> Self {
        Self { info, chain: Chain::default(), for_one_seat: false }
    }
}

fn bare(options: Values) -> StrategyConfig {
    StrategyConfig {
        name: String::new(),
        description: String::new(),
        options,
        script: None,
        plugged_in: None,
    }
}

/// The seat that a key within a strategy begins with, and the rest of that key.
fn split_seat(key: &str) -> (Option<usize>, &str) {
    let (first, rest) = key.split_once('.').unwrap_or((key, ""));
    let number = first
        .to_lowercase()
        .strip_prefix("seat")
        .and_then(|it| it.trim_matches(['-', '_', ' ']).parse().ok());
    if number.is_some() { (number, rest) } else { (None, key) }
}

/// Sorts keys within a strategy so that whole strategies are set before what is laid over them.
pub(super) fn order(key: &str) -> u8 {
    match split_seat(key) {
        (seat, rest) if rest.is_empty() || same_name(rest, "extends") => u8::from(seat.is_some()),
        _ => 2,
    }
}

/// The file that a strategy's name stands for, unless it is a shipped one.
pub(super) fn file_of(info: &GameInfo, said: &Assignment) -> Option<PathBuf> {
    let name = said.value.text().trim();
    (!info.strategies.iter().any(|(shipped, _)| same_name(shipped, name))).then(|| said.path(name))
}

impl Seating {
    pub(super) fn default(info: &'static GameInfo) -> Self {
        let (name, text) = info.strategies[0];
        let mut assignments = from_toml(Path::new(name), text).expect("the default strategy is TOML");
        let description =
            take(&mut assignments, "description").map(|it| it.value.to_string()).unwrap_or_default();
        let table = StrategyConfig {
            name: name.to_owned(),
            description,
            ..bare(defaults(info.options, &assignments))
        };
        Self { table, seats: Vec::new(), tweaks: Vec::new() }
    }

    /// The strategy that an assignment names.
    fn load(said: &Assignment, context: &Context) -> Result<Self, Problems> {
        let info = context.info;
        let name = said.text("a strategy's name or file")?;
        if let Some((name, text)) = info.strategies.iter().find(|(shipped, _)| same_name(shipped, name)) {
            let mut shipped = Self::read((*name).to_owned(), from_toml(Path::new(name), text)?, context)?;
            shipped.table.options.0.iter_mut().for_each(|option| option.source = Source::Default);
            return Ok(shipped);
        }
        let path = said.path(name);
        if path.extension().is_none() && !path.exists() {
            let names: Vec<&str> = info.strategies.iter().map(|&(name, _)| name).collect();
            let fix = format!("{} A .toml or .rhai file of your own works too.", suggest(name, &names));
            let cause = format!("{} has no strategy called {}", info.title, quoted(name));
            return Err(Problem::new(cause).at(said.place.clone()).fix(fix).into());
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rhai")) {
            let script = Assignment { key: "script".to_owned(), ..said.clone() };
            return Self::read(stem(&path), vec![script], context);
        }
        let (assignments, chain) = context.chain.read(&path).map_err(|it| it.at(&said.place))?;
        Self::read(stem(&path), assignments, &Context { chain, ..context.clone() })
    }

    fn read(name: String, mut assignments: Vec<Assignment>, context: &Context) -> Result<Self, Problems> {
        let (mut seating, mut problems) = (Self::default(context.info), Problems::default());
        assignments.sort_by_key(|said| order(&said.key));
        let (inherited, own): (Vec<_>, Vec<_>) = assignments.iter().partition(|said| order(&said.key) == 0);
        for said in inherited {
            seating.apply(&said.key, said, context)?;
        }
        (seating.table.name, seating.table.description) = (name, String::new());
        for said in own {
            problems.keep(seating.apply(&said.key, said, context));
        }
        seating.tweaks.clear();
        problems.or(seating)
    }

    /// Sets a key within the strategy, such as `steal` or `seat-2.steal`; an empty key sets it whole.
    pub(super) fn apply(
        &mut self,
        key: &str,
        said: &Assignment,
        context: &Context,
    ) -> Result<Change, Problems> {
        let (seat, option) = split_seat(key);
        let mut change = match seat {
            None if order(key) == 0 => {
                *self = Self::load(said, context)?;
                return Ok(named(context.info, said));
            }
            None => set_option(&mut self.table, option, said, context.info)?,
            Some(number) => {
                let seat = self.seat(number, said, context)?;
                if order(key) == 1 {
                    seat.own =
                        Some(Self::load(said, &Context { for_one_seat: true, ..context.clone() })?.table);
                    seat.changes = bare(Values::default());
                    named(context.info, said)
                } else {
                    let mut whole = Self::default(context.info).table;
                    let change = set_option(&mut whole, option, said, context.info)?;
                    seat.changes
                        .options
                        .0
                        .extend(whole.options.0.into_iter().filter(|it| it.source == Source::User));
                    seat.changes.script = whole.script.or(seat.changes.script.take());
                    change
                }
            }
        };
        if let Some(number) = seat {
            change.key = format!("seat-{number}.{}", change.key).trim_end_matches('.').to_owned();
        }
        self.tweaks.retain(|(key, _)| *key != change.key);
        match change.key.as_str() {
            "name" => self.tweaks.clear(),
            "description" => {}
            key => self.tweaks.push((key.to_owned(), change.value.clone())),
        }
        Ok(change)
    }

    fn seat(&mut self, number: usize, said: &Assignment, context: &Context) -> Result<&mut Seat, Problem> {
        let GameInfo { title, seats: most, .. } = *context.info;
        let wrong = |cause: String, fix: &str| Err(said.wrong(Problem::new(cause).fix(fix)));
        if most == 0 {
            return wrong(format!("names a seat, but {title} is played alone"), "Leave the seat out.");
        } else if !(1..=most).contains(&number) {
            return wrong(format!("names no seat: they run from seat-1 to seat-{most}"), "Count from 1.");
        } else if context.for_one_seat {
            return wrong(
                "names a seat, in a strategy that is given to one seat".to_owned(),
                "Leave the seat out.",
            );
        }
        let at = self.seats.iter().position(|seat| seat.number == number).unwrap_or(self.seats.len());
        if at == self.seats.len() {
            self.seats.push(Seat {
                number,
                place: said.place.clone(),
                own: None,
                changes: bare(Values::default()),
            });
        }
        Ok(&mut self.seats[at])
    }

    /// Gives the table, or one seat, a Rust strategy.
    pub(super) fn plug_in(
        &mut self,
        seat: Option<usize>,
        name: &str,
        strategy: Arc<dyn Any + Send + Sync>,
        context: &Context,
    ) -> Result<(), Problem> {
        let own = StrategyConfig {
            name: name.to_owned(),
            plugged_in: Some(strategy),
            ..Self::default(context.info).table
        };
        match seat {
            None => (self.table, self.tweaks) = (own, Vec::new()),
            Some(number) => {
                let said = Assignment::new(&format!("seat-{number}"), name.into(), name);
                self.seat(number, &said, context)?.own = Some(own);
                self.tweaks.push((said.key, said.value));
            }
        }
        Ok(())
    }

    /// As results have it: `steady`, or `steady + keep_luck=2`.
    pub(super) fn name(&self) -> String {
        let tweaks: Vec<String> = self.tweaks.iter().map(|(key, value)| format!("{key}={value}")).collect();
        if tweaks.is_empty() {
            self.table.name.clone()
        } else {
            format!("{} + {}", self.table.name, tweaks.join("; "))
        }
    }

    pub(super) fn settle(&self) -> (StrategyConfig, Vec<(usize, StrategyConfig, Place)>) {
        let seat = |seat: &Seat| {
            let mut tactics = seat.own.as_ref().unwrap_or(&self.table).clone();
            for change in &seat.changes.options.0 {
                let same = tactics.options.0.iter_mut().filter(|option| option.key.name == change.key.name);
                same.for_each(|option| *option = change.clone());
            }
            tactics.script = seat.changes.script.clone().or(tactics.script);
            (seat.number, tactics, seat.place.clone())
        };
        (self.table.clone(), self.seats.iter().map(seat).collect())
    }
}

/// The change that names a whole strategy.
fn named(info: &GameInfo, said: &Assignment) -> Change {
    match file_of(info, said) {
        Some(path) => Change::paths("", &[path], false),
        None => Change::new("", Value::Text(said.value.text().trim().to_lowercase())),
    }
}

fn set_option(
    tactics: &mut StrategyConfig,
    option: &str,
    said: &Assignment,
    info: &GameInfo,
) -> Result<Change, Problem> {
    if same_name(option, "name") {
        tactics.name = ValueType::Name.read(&said.value).map_err(|problem| said.wrong(problem))?.to_string();
        return Ok(Change::new("name", tactics.name.as_str().into()));
    } else if same_name(option, "description") {
        tactics.description = shorten(&said.value.to_string(), 1000);
        return Ok(Change::new("description", tactics.description.as_str().into()));
    } else if same_name(option, "script") {
        let path = said.path(said.text("a .rhai file")?);
        let script = Script::compile(path.display().to_string(), file::read_text(&path)?, info.script_api)?;
        tactics.script = Some(Arc::new(script));
        return Ok(Change::paths("script", &[path], false));
    }
    assign(&mut tactics.options, option, said).unwrap_or_else(|| {
        let names: Vec<&str> = info.options.iter().map(|key| key.name).chain(["script", "extends"]).collect();
        let fix = if info.keys.iter().any(|key| same_name(key.name, option)) {
            "It is a rule: put it in a house-rule file, above the first [heading].".to_owned()
        } else {
            suggest(option, &names)
        };
        Err(said.wrong(Problem::new(format!("is not a strategy option of {}", info.title)).fix(fix)))
    })
}
