//! Strategies: shipped ones, files and scripts, for all players or for one.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;

use super::assignment::{Assignment, Chain, MAX_DESCRIPTION_LENGTH, assign, defaults, from_toml, stem, take};
use super::key_names::within;
use crate::engine::info::{GameInfo, NamedText};
use crate::engine::script::Script;
use crate::engine::settings::{EXPERT, MISTAKES, PlayerStrategy, StrategyConfig};
use crate::error::{Place, Problem, Problems};
use crate::schema::change::Change;
use crate::schema::keys::Source;
use crate::schema::user_file::UserFile;
use crate::schema::value::Value;
use crate::schema::value_type::ValueType;
use crate::words::{quoted, same_name, shorten, suggest};

/// The common strategy, and the players who differ from it.
#[derive(Clone)]
pub(super) struct StrategyLayers {
    pub(super) common: StrategyConfig,
    /// By their numbers, in the order in which they were first named.
    players: IndexMap<usize, PlayerLayer>,
    /// What has been changed since the strategy was named.
    changes: Vec<Change>,
    /// The file that it was read from, then those that that one names.
    files: Vec<Arc<UserFile>>,
}

#[derive(Clone)]
struct PlayerLayer {
    place: Place,
    /// Their own strategy, if they do not build on the common one.
    own: Option<StrategyConfig>,
    /// Holds only what is laid over that strategy.
    overrides: StrategyConfig,
}

/// What a strategy is being read for.
#[derive(Clone)]
pub(super) struct StrategyScope {
    info: &'static GameInfo,
    chain: Chain,
    for_one_player: bool,
}

impl StrategyScope {
    pub(super) fn new(info: &'static GameInfo) -> Self {
        Self { info, chain: Chain::default(), for_one_player: false }
    }
}

/// The order in which keys within a strategy are set: whole strategies before what is laid over them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    CommonStrategy,
    PlayerStrategy,
    Option,
}

impl Precedence {
    pub(super) fn of(key: &str, info: &GameInfo) -> Self {
        let StrategyKey { player, option } = StrategyKey::new(key, info);
        match player {
            _ if !option.is_empty() && !same_name(option, "extends") => Self::Option,
            Some(_) => Self::PlayerStrategy,
            None => Self::CommonStrategy,
        }
    }
}

/// A key within a strategy, which may begin with a player's id.
struct StrategyKey<'a> {
    player: Option<usize>,
    option: &'a str,
}

impl<'a> StrategyKey<'a> {
    fn new(key: &'a str, info: &GameInfo) -> Self {
        let (first, rest) = key.split_once('.').unwrap_or((key, ""));
        let player = info.multiplayer.as_ref().and_then(|multiplayer| multiplayer.number(first));
        Self { player, option: if player.is_some() { rest } else { key } }
    }
}

impl StrategyLayers {
    /// The expert if the game has one, and otherwise its first strategy.
    pub(super) fn default(info: &'static GameInfo) -> Self {
        let mut common = first_strategy(info);
        if let Some(expert) = info.shipped_strategy(EXPERT) {
            common = StrategyConfig { is_default: true, options: common.options, ..named_after(expert) };
            switch_expert(&mut common, true);
        }
        Self { common, players: IndexMap::new(), changes: Vec::new(), files: Vec::new() }
    }

    /// Puts `steady` wherever the expert plays only by default.
    pub(super) fn default_to_steady(&mut self, info: &GameInfo) {
        let own = self.players.values_mut().filter_map(|layer| layer.own.as_mut());
        for strategy in own.chain([&mut self.common]).filter(|strategy| strategy.is_default) {
            if strategy.name == EXPERT {
                let StrategyConfig { name, description, .. } = named_after(&info.strategies[0]);
                (strategy.name, strategy.description) = (name, description);
            }
            strategy.is_default = false;
            switch_expert(strategy, false);
        }
    }

    /// The strategy that an assignment names.
    fn load(said: &Assignment, scope: &StrategyScope) -> Result<Self, Problems> {
        let info = scope.info;
        let name = said.text("a strategy's name or file")?;
        if let Some(shipped) = info.shipped_strategy(name) {
            let mut layers = Self::read(shipped.name.to_owned(), shipped_assignments(shipped), scope)?;
            for option in &mut layers.common.options.0 {
                // How often real players err is not known.
                let errs = option.key.name == MISTAKES && option.value.as_number() != Some(0.0);
                option.source = if errs { Source::Assumed } else { Source::Default };
            }
            layers.common.is_default = false;
            return Ok(layers);
        }
        let path = said.path(name);
        if path.extension().is_none() && !super::file::exists(&path) && said.kept_file(&path).is_none() {
            let likely = suggest(name, &info.strategy_names());
            let fix = format!("{likely} A .toml or .rhai file of your own works too.");
            let cause = format!("{} has no strategy called {}", info.title, quoted(name));
            return Err(Problem::new(cause).at(said.place.clone()).fix(fix).into());
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rhai")) {
            let script = Assignment { key: "script".to_owned(), ..said.clone() };
            return Self::read(stem(&path), vec![script], scope);
        }
        let (text, file) = said.read_text(&path)?;
        let (mut assignments, chain) = scope.chain.follow(&path, &text).map_err(|it| it.at(&said.place))?;
        assignments.iter_mut().for_each(|inner| inner.kept.clone_from(&said.kept));
        let mut layers = Self::read(stem(&path), assignments, &StrategyScope { chain, ..scope.clone() })?;
        layers.files.insert(0, file);
        Ok(layers)
    }

    fn read(name: String, mut assignments: Vec<Assignment>, scope: &StrategyScope) -> Result<Self, Problems> {
        let (mut layers, mut problems) = (Self::default(scope.info), Problems::default());
        let precedence = |said: &Assignment| Precedence::of(&said.key, scope.info);
        assignments.sort_by_key(precedence);
        let inherited = assignments.partition_point(|said| precedence(said) == Precedence::CommonStrategy);
        let mut files = Vec::new();
        for said in &assignments[..inherited] {
            files.extend(layers.apply(&said.key, said, scope)?.files);
        }
        layers.common.name = name;
        layers.common.description.clear();
        for said in &assignments[inherited..] {
            files.extend(
                problems.keep(layers.apply(&said.key, said, scope)).into_iter().flat_map(|it| it.files),
            );
        }
        problems.or(Self { changes: Vec::new(), files, ..layers })
    }

    /// Sets a key within the strategy; an empty key sets it whole.
    pub(super) fn apply(
        &mut self,
        key: &str,
        said: &Assignment,
        scope: &StrategyScope,
    ) -> Result<Change, Problems> {
        let (info, precedence) = (scope.info, Precedence::of(key, scope.info));
        if precedence == Precedence::CommonStrategy {
            *self = Self::load(said, scope)?;
            return Ok(self.naming(said));
        }
        let StrategyKey { player, option } = StrategyKey::new(key, info);
        // An option that no expert heeds is meant for `steady`. `expert` itself then says who plays.
        if precedence == Precedence::Option && !expert_heeds(option, info) && self.builds_on_default(player) {
            self.default_to_steady(info);
        }
        let change = match (player, &info.multiplayer) {
            (Some(number), Some(multiplayer)) => {
                let layer = self.player(number, said, scope)?;
                let change = match precedence {
                    Precedence::Option => layer.set_option(option, said, info)?,
                    _ => layer.set_strategy(said, scope)?,
                };
                // So is a table at which one player has a file of habits, or a script.
                if !change.files.is_empty() && layer.own.as_ref().is_some_and(|own| !own.is_expert()) {
                    self.default_to_steady(info);
                }
                let key = format!("{}.{}", multiplayer.id(number), change.key);
                Change { key: key.trim_end_matches('.').to_owned(), ..change }
            }
            _ => set_option(&mut self.common, option, said, info)?,
        };
        // A player's whole strategy replaces what was laid over the one before.
        self.changes
            .retain(|earlier| within(&earlier.key, &change.key).is_none() && earlier.key != change.key);
        match change.key.as_str() {
            "name" => self.changes.clear(),
            "description" => {}
            _ => self.changes.push(change.clone()),
        }
        Ok(change)
    }

    /// Whether a player, or else the common strategy, is the expert only by default.
    fn builds_on_default(&self, player: Option<usize>) -> bool {
        let own = player.and_then(|number| self.players.get(&number)?.own.as_ref());
        own.unwrap_or(&self.common).is_default
    }

    /// The change that names it as a whole.
    fn naming(&self, said: &Assignment) -> Change {
        match self.files.is_empty() {
            true => Change::new("", Value::Text(said.value.to_string().trim().to_lowercase())),
            false => Change::file("", self.files.clone()),
        }
    }

    fn player(
        &mut self,
        number: usize,
        said: &Assignment,
        scope: &StrategyScope,
    ) -> Result<&mut PlayerLayer, Problem> {
        let multiplayer = scope.info.multiplayer.as_ref().expect("only such a game has players' ids");
        let noun = multiplayer.noun;
        if !(1..=multiplayer.max_players).contains(&number) {
            let (first, last) = (multiplayer.id(1), multiplayer.id(multiplayer.max_players));
            let cause = format!("names no {noun}: they run from {first} to {last}");
            return Err(said.wrong(Problem::new(cause).fix("Count from 1.")));
        }
        if scope.for_one_player {
            let cause = format!("names a {noun}, in a strategy that is given to one {noun}");
            return Err(said.wrong(Problem::new(cause).fix(format!("Leave the {noun} out."))));
        }
        let new = PlayerLayer { place: said.place.clone(), own: None, overrides: StrategyConfig::default() };
        Ok(self.players.entry(number).or_insert(new))
    }

    /// Gives every player, or one, a Rust strategy.
    pub(super) fn plug_in(
        &mut self,
        player: Option<usize>,
        name: &str,
        strategy: Arc<dyn Any + Send + Sync>,
        scope: &StrategyScope,
    ) -> Result<(), Problem> {
        let own = StrategyConfig {
            name: name.to_owned(),
            plugged_in: Some(strategy),
            ..first_strategy(scope.info)
        };
        self.default_to_steady(scope.info);
        if let (Some(number), Some(multiplayer)) = (player, &scope.info.multiplayer) {
            let said = Assignment::new(&multiplayer.id(number), name.into(), name);
            self.player(number, &said, scope)?.own = Some(own);
            self.changes.push(Change::new(said.key, said.value));
        } else {
            self.common = own;
            self.changes.clear();
        }
        Ok(())
    }

    /// As results have it: `steady`, or `steady + keep_luck=2`.
    pub(super) fn name(&self) -> String {
        let changes: Vec<String> = self.changes.iter().map(|it| format!("{}={}", it.key, it.value)).collect();
        if changes.is_empty() {
            self.common.name.clone()
        } else {
            format!("{} + {}", self.common.name, changes.join("; "))
        }
    }

    pub(super) fn of_players(&self) -> Vec<PlayerStrategy> {
        self.players.iter().map(|(&number, layer)| layer.over(&self.common, number)).collect()
    }
}

impl PlayerLayer {
    fn set_strategy(&mut self, said: &Assignment, scope: &StrategyScope) -> Result<Change, Problems> {
        let scope = StrategyScope { for_one_player: true, ..scope.clone() };
        let layers = StrategyLayers::load(said, &scope)?;
        let change = layers.naming(said);
        self.own = Some(layers.common);
        self.overrides = StrategyConfig::default();
        Ok(change)
    }

    fn set_option(
        &mut self,
        option: &str,
        said: &Assignment,
        info: &'static GameInfo,
    ) -> Result<Change, Problem> {
        let mut whole = first_strategy(info);
        let change = set_option(&mut whole, option, said, info)?;
        let set = whole.options.0.into_iter().filter(|option| option.source == Source::User);
        self.overrides.options.0.extend(set);
        self.overrides.script = whole.script.or(self.overrides.script.take());
        Ok(change)
    }

    fn over(&self, common: &StrategyConfig, number: usize) -> PlayerStrategy {
        let mut strategy = self.own.as_ref().unwrap_or(common).clone();
        for option in &mut strategy.options.0 {
            if let Some(latest) = self.overrides.options.0.iter().rfind(|it| it.key.name == option.key.name) {
                option.clone_from(latest);
            }
        }
        strategy.script = self.overrides.script.clone().or(strategy.script);
        PlayerStrategy { number, strategy, place: self.place.clone() }
    }
}

/// A shipped strategy's name and description, with no options.
fn named_after(shipped: &NamedText) -> StrategyConfig {
    let description = take(&mut shipped_assignments(shipped), "description").map(|it| it.value.to_string());
    StrategyConfig {
        name: shipped.name.to_owned(),
        description: description.unwrap_or_default(),
        ..StrategyConfig::default()
    }
}

fn shipped_assignments(shipped: &NamedText) -> Vec<Assignment> {
    from_toml(Path::new(shipped.name), shipped.text).expect("a shipped strategy is TOML")
}

/// The one that sets every option.
fn first_strategy(info: &GameInfo) -> StrategyConfig {
    let first = &info.strategies[0];
    StrategyConfig { options: defaults(info.options, &shipped_assignments(first)), ..named_after(first) }
}

fn switch_expert(strategy: &mut StrategyConfig, is_expert: bool) {
    for option in strategy.options.0.iter_mut().filter(|option| option.key.name == EXPERT) {
        option.value = Value::Bool(is_expert);
    }
}

fn expert_heeds(option: &str, info: &GameInfo) -> bool {
    let heeded = info.expert.iter().flat_map(|expert| expert.heeds);
    heeded.chain(&["name", "description"]).any(|name| same_name(name, option))
}

fn set_option(
    strategy: &mut StrategyConfig,
    option: &str,
    said: &Assignment,
    info: &GameInfo,
) -> Result<Change, Problem> {
    if same_name(option, "name") {
        strategy.name = said.read(ValueType::Name)?.to_string();
        return Ok(Change::new("name", strategy.name.as_str().into()));
    } else if same_name(option, "description") {
        strategy.description = shorten(&said.value.to_string(), MAX_DESCRIPTION_LENGTH);
        return Ok(Change::new("description", strategy.description.as_str().into()));
    } else if same_name(option, "script") {
        let path = said.path(said.text("a .rhai file")?);
        let (text, file) = said.read_text(&path)?;
        let script = Script::compile(path.display().to_string(), text, info.script_api)?;
        strategy.script = Some(Arc::new(script));
        return Ok(Change::file("script", vec![file]));
    }
    assign(&mut strategy.options, option, said)
        .unwrap_or_else(|| Err(said.wrong(unknown_option(option, info))))
}

fn unknown_option(option: &str, info: &GameInfo) -> Problem {
    let names: Vec<&str> = info.options.iter().map(|key| key.name).chain(["script", "extends"]).collect();
    let fix = if info.keys.iter().any(|key| same_name(key.name, option)) {
        "It is a rule: put it in a house-rule file, above the first [heading].".to_owned()
    } else {
        suggest(option, &names)
    };
    Problem::new(format!("is not a strategy option of {}", info.title)).fix(fix)
}
