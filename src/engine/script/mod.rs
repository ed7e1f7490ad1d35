//! Strategies written in Rhai: small pure functions, each of which overrides one decision.

mod comparisons;
mod memo;
mod sandbox;
mod slips;

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use rhai::{AST, Engine};

use self::comparisons::Comparison;
use self::memo::AnswerCache;
use super::settings::Settings;
use crate::error::{Place, Problem};
use crate::schema::value::Value;
use crate::words::{listed, quoted, suggest};

/// The most notes on one script.
const MAX_SLIPS: usize = 10;

/// What a game offers to scripts.
pub(crate) struct ScriptApi {
    pub(crate) decisions: &'static [Decision],
    /// The name and meaning of each fact, in the order of the game's [`Fact`]s; at most 64.
    pub(crate) facts: fn() -> Vec<FactInfo>,
}

pub(crate) struct FactInfo {
    pub(crate) name: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "only the manual's tables show it"))]
    pub(crate) help: &'static str,
    kind: FactKind,
}

/// Every name that a fact can be under some rules.
type Choices = fn(&Settings) -> Vec<String>;

/// What a fact can be, whatever its game.
#[derive(Clone, Copy)]
enum FactKind {
    Number,
    Chance,
    Bool,
    Name(Choices),
    Numbers,
    Names(Choices),
}

/// A function that a script may define.
pub(crate) struct Decision {
    pub(crate) name: &'static str,
    pub(crate) returns: &'static str,
}

/// Ties a game's facts to what they are read from.
pub(crate) trait ScriptFacts: Sized + 'static {
    type Input<'a>;
    const FACTS: &'static [Fact<Self>];

    fn glossary() -> Vec<FactInfo> {
        Self::FACTS
            .iter()
            .map(|fact| FactInfo { name: fact.name, help: fact.help, kind: fact.kind() })
            .collect()
    }
}

/// One thing that a script can see, as `s.health`.
pub(crate) struct Fact<S: ScriptFacts> {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    /// Under the same rules, equal words must mean an equal fact.
    pub(crate) word: for<'a> fn(&S::Input<'a>) -> u64,
    pub(crate) form: FactType<S>,
}

/// How a fact is shown to a script.
pub(crate) enum FactType<S: ScriptFacts> {
    Int,
    Bool,
    /// From 0 to 1. Its word holds the number's bits.
    Chance,
    Name(for<'a> fn(&S::Input<'a>) -> Value, Choices),
    Numbers(for<'a> fn(&S::Input<'a>) -> Value),
    Names(for<'a> fn(&S::Input<'a>) -> Value, Choices),
}

impl<S: ScriptFacts> Fact<S> {
    pub(crate) const fn new(
        name: &'static str,
        form: FactType<S>,
        word: for<'a> fn(&S::Input<'a>) -> u64,
        help: &'static str,
    ) -> Self {
        Self { name, help, word, form }
    }

    fn kind(&self) -> FactKind {
        match self.form {
            FactType::Int => FactKind::Number,
            FactType::Bool => FactKind::Bool,
            FactType::Chance => FactKind::Chance,
            FactType::Name(_, choices) => FactKind::Name(choices),
            FactType::Numbers(_) => FactKind::Numbers,
            FactType::Names(_, choices) => FactKind::Names(choices),
        }
    }

    fn value(&self, input: &S::Input<'_>) -> Value {
        let word = (self.word)(input);
        match self.form {
            FactType::Int => Value::Int(word as i64),
            FactType::Bool => Value::Bool(word != 0),
            FactType::Chance => Value::Float(f64::from_bits(word)),
            FactType::Name(show, _) | FactType::Numbers(show) | FactType::Names(show, _) => show(input),
        }
    }
}

pub(crate) struct Script {
    /// The file, as the user named it.
    pub(crate) path: String,
    source: String,
    engine: Engine,
    ast: AST,
    decisions: &'static [Decision],
    defined: Vec<bool>,
    comparisons: Vec<Comparison>,
}

impl Script {
    pub(crate) fn compile(
        path: String,
        source: String,
        script_api: &'static ScriptApi,
    ) -> Result<Self, Problem> {
        let facts = (script_api.facts)();
        let mut engine = sandbox::engine(facts.iter().map(|fact| fact.name).collect());
        let ast = engine.compile(&source).map_err(|error| sandbox::unreadable(&path, &error))?;
        if ast.iter_functions().any(|function| is_closure(function.name)) {
            sandbox::let_closures_see_the_view(&mut engine);
        }
        let defines = |decision: &Decision| ast.iter_functions().any(|it| it.name == decision.name);
        let defined = script_api.decisions.iter().map(defines).collect();
        let comparisons = comparisons::find(&engine, &ast, &source, &facts);
        let script =
            Self { path, source, engine, ast, decisions: script_api.decisions, defined, comparisons };
        script.check_functions()?;
        Ok(script)
    }

    /// A misspelt function would otherwise be passed over in silence.
    fn check_functions(&self) -> Result<(), Problem> {
        let names: Vec<&str> = self.decisions.iter().map(|decision| decision.name).collect();
        let mut functions: Vec<_> = self.ast.iter_functions().map(|it| (it.name, it.params.len())).collect();
        functions.retain(|(name, _)| !is_closure(name));
        functions.sort_unstable();
        for (name, parameters) in functions {
            let problem = |cause| Problem::new(cause).at(self.place_of(name));
            if names.contains(&name) && parameters != 1 {
                let cause = format!("`{name}` must take one parameter");
                return Err(problem(cause).fix(format!("Write it as `fn {name}(s) {{ ... }}`.")));
            }
            let mentions = self.lines().flat_map(words).filter(|&word| word == name).count();
            if !names.contains(&name) && mentions < 2 {
                let cause =
                    format!("{} is not one of this game's decisions, and nothing calls it", quoted(name));
                return Err(problem(cause).fix(suggest(name, &names)));
            }
        }
        if !self.defined.contains(&true) {
            let fix = format!("Define any of {}, each as `fn name(s) {{ ... }}`.", listed(&names, "and"));
            return Err(Problem::new("the script makes no decision").at(self.path.as_str()).fix(fix));
        }
        Ok(())
    }

    /// A note on each comparison that always comes out the same way under these rules.
    pub(crate) fn slips(&self, settings: &Settings) -> Vec<String> {
        let note = |it: &Comparison| {
            Some(format!("{}: {}", sandbox::place(&self.path, it.line), it.slip(settings)?))
        };
        self.comparisons.iter().filter_map(note).take(MAX_SLIPS).collect()
    }

    /// Each line, less its comment.
    fn lines(&self) -> impl Iterator<Item = &str> {
        self.source.lines().map(|line| line.split("//").next().unwrap_or(line))
    }

    /// Where a function is defined.
    pub(crate) fn place_of(&self, function: &str) -> Place {
        let defines = |line| words(line).zip(words(line).skip(1)).any(|pair| pair == ("fn", function));
        sandbox::place(&self.path, self.lines().position(defines).map(|index| index + 1))
    }

    /// Whether it overrides this one of the game's decisions.
    #[inline]
    pub(crate) fn defines(&self, decision: usize) -> bool {
        self.defined[decision]
    }
}

/// Rhai lists each closure among the functions.
fn is_closure(function: &str) -> bool {
    function.starts_with("anon$")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)
    }
}

impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

/// The answer that is remembered when a function returns `()`, and leaves the choice to the options.
const PASS: u32 = u32::MAX;

/// One thread's use of a script, with the answers that it remembers.
pub(crate) struct ScriptRunner {
    script: Arc<Script>,
    memos: RefCell<Vec<AnswerCache>>,
    fault: RefCell<Option<Problem>>,
}

impl ScriptRunner {
    pub(crate) fn new(script: &Arc<Script>) -> Self {
        let memos = script.decisions.iter().map(|_| AnswerCache::new(0)).collect();
        Self { script: script.clone(), memos: RefCell::new(memos), fault: RefCell::new(None) }
    }

    pub(crate) fn script(&self) -> &Script {
        &self.script
    }

    #[inline]
    pub(crate) fn has_fault(&self) -> bool {
        self.fault.borrow().is_some()
    }

    /// The first thing that went wrong since this was last called.
    pub(crate) fn take_fault(&self) -> Option<Problem> {
        self.fault.take()
    }

    /// The script's answer, as `decode` reads it. `None` leaves the choice to the options, as does
    /// a fault, which is kept until the game is over.
    #[inline]
    pub(crate) fn ask<S: ScriptFacts>(
        &self,
        decision: usize,
        input: &S::Input<'_>,
        decode: impl Fn(&Value) -> Option<u32>,
    ) -> Option<u32> {
        if !self.script.defines(decision) {
            return None;
        }
        let memo = &mut self.memos.borrow_mut()[decision];
        let answer = memo.recall(|fact| (S::FACTS[fact].word)(input));
        answer.or_else(|| self.work_out::<S>(decision, memo, input, &decode)).filter(|&answer| answer != PASS)
    }

    /// Runs a function with only the facts that it has ever read, so that those are its whole
    /// input. When it reaches for another, that is added and it starts again.
    #[cold]
    fn work_out<S: ScriptFacts>(
        &self,
        decision: usize,
        memo: &mut AnswerCache,
        input: &S::Input<'_>,
        decode: &dyn Fn(&Value) -> Option<u32>,
    ) -> Option<u32> {
        let mut fault = self.fault.borrow_mut();
        let Decision { name, returns } = self.script.decisions[decision];
        while fault.is_none() {
            let shown = |fact: usize| (memo.facts() >> fact & 1 == 1).then(|| S::FACTS[fact].value(input));
            let answer = match sandbox::call(&self.script, name, (0..S::FACTS.len()).map(shown)) {
                sandbox::CallResult::Wants(more) => {
                    *memo = AnswerCache::new(memo.facts() | more);
                    continue;
                }
                sandbox::CallResult::Failed(problem) => Err(problem),
                sandbox::CallResult::Passed => Ok(PASS),
                sandbox::CallResult::Returned(value) => decode(&value).ok_or_else(|| {
                    Problem::new(format!("`{name}` returned {}", quoted(&value.toml())))
                        .fix(format!("It must return {returns}."))
                }),
            };
            match answer {
                Ok(answer) => {
                    memo.remember(|fact| (S::FACTS[fact].word)(input), answer);
                    return Some(answer);
                }
                Err(problem) => *fault = Some(problem.at(self.script.place_of(name))),
            }
        }
        None
    }

    /// As [`Self::ask`], for a yes or no.
    #[inline]
    pub(crate) fn whether<S: ScriptFacts>(&self, decision: usize, input: &S::Input<'_>) -> Option<bool> {
        let decode = |value: &Value| matches!(value, Value::Bool(_)).then(|| u32::from(value.is_true()));
        self.ask::<S>(decision, input, decode).map(|answer| answer == 1)
    }
}

/// An illegal choice, blamed on the script if it made that decision.
pub(crate) fn blame(script: Option<&Script>, decision: &str, what: &str) -> Problem {
    let defines = |script: &&Script| script.ast.iter_functions().any(|it| it.name == decision);
    match script.filter(defines) {
        Some(script) => Problem::new(format!("`{decision}` {what}"))
            .at(script.place_of(decision))
            .fix("Choose from what `s` shows, or return () to leave the choice to the options."),
        None => Problem::new(format!("the strategy's `{decision}` {what}")),
    }
}
