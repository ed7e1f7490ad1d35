//! The Rhai engine that scripts run in: no files, clock, sleep or printing, and bounded work.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage,
    BasicMathPackage, BasicStringPackage, BitFieldPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{CallFnOptions, Dynamic, Engine, EvalAltResult, ParseError, Scope};

use super::Script;
use crate::error::{Place, Problem};
use crate::schema::value::Value;
use crate::words::{quoted, shorten, suggest};

const MAX_OPERATIONS: u64 = 10_000;

/// The parameter of every decision.
#[derive(Clone)]
struct ViewHandle(Arc<Facts>);

struct Facts {
    shown: Vec<Option<Dynamic>>,
    /// The facts that were asked for but not shown, as bits.
    wanted: AtomicU64,
}

impl ViewHandle {
    fn read(&self, fact: usize) -> Result<Dynamic, Box<EvalAltResult>> {
        self.0.shown[fact].clone().ok_or_else(|| {
            self.0.wanted.fetch_or(1 << fact, Ordering::Relaxed);
            "this fact is not shown yet".into()
        })
    }
}

/// `Engine::new` is not safe here: its `sleep` escapes the limit on operations.
pub(super) fn engine(facts: Vec<&'static str>) -> Engine {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicMathPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    BasicMapPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    MoreStringPackage::new().register_into_engine(&mut engine);
    BasicFnPackage::new().register_into_engine(&mut engine);
    BitFieldPackage::new().register_into_engine(&mut engine);
    engine.set_max_operations(MAX_OPERATIONS).set_max_call_levels(16).set_max_expr_depths(64, 64);
    engine.set_max_string_size(1024).set_max_array_size(1024).set_max_map_size(256);
    engine.set_max_variables(256).set_max_functions(256).set_strict_variables(true);
    engine.disable_symbol("eval").disable_symbol("print").disable_symbol("debug");
    engine.register_type_with_name::<ViewHandle>("the view");
    for (fact, &name) in facts.iter().enumerate() {
        engine.register_get(name, move |input: &mut ViewHandle| input.read(fact));
    }
    // Rhai falls back on this for a property that has no getter.
    engine.register_indexer_get(move |input: &mut ViewHandle, name: &str| {
        let unknown = || format!("there is no fact {}. {}", quoted(name), suggest(name, &facts));
        input.read(facts.iter().position(|&fact| fact == name).ok_or_else(unknown)?)
    });
    engine
}

/// Rhai locks a captured variable while its methods run, which would fail `s.pools.some(|it| it < s.pool)`.
/// Nothing can change the view, so each use gets a copy instead.
#[expect(deprecated, reason = "Rhai's mark for a call that may yet change")]
pub(super) fn let_closures_see_the_view(engine: &mut Engine) {
    engine.on_var(|name, _, context| {
        let captured = context.scope().get(name).filter(|value| value.is_shared());
        Ok(captured.and_then(|value| value.read_lock::<ViewHandle>()).map(|view| Dynamic::from(view.clone())))
    });
}

pub(super) fn place(path: &str, line: Option<usize>) -> Place {
    Place::from(path).with(|place| place.line = line)
}

pub(super) fn unreadable(path: &str, error: &ParseError) -> Problem {
    Problem::new(format!("the script cannot be read: {}", shorten(&error.err_type().to_string(), 200)))
        .at(place(path, error.position().line()))
        .fix("Check that line and the one before. A function sees only its parameters and its own variables.")
}

pub(super) enum CallResult {
    Returned(Value),
    Passed,
    /// It needs these facts too.
    Wants(u64),
    Failed(Problem),
}

pub(super) fn call(
    script: &Script,
    function: &str,
    facts: impl Iterator<Item = Option<Value>>,
) -> CallResult {
    let Script { engine, ast, path, .. } = script;
    let shown = facts.map(|fact| fact.map(to_script)).collect();
    let input = ViewHandle(Arc::new(Facts { shown, wanted: AtomicU64::new(0) }));
    let options = CallFnOptions::new().eval_ast(false);
    let result: Result<Dynamic, _> =
        engine.call_fn_with_options(options, &mut Scope::new(), ast, function, (input.clone(),));
    match (input.0.wanted.load(Ordering::Relaxed), result) {
        (0, Ok(answer)) if answer.is_unit() => CallResult::Passed,
        (0, Ok(answer)) => CallResult::Returned(from_script(&answer)),
        (0, Err(error)) => CallResult::Failed(failure(path, function, *error)),
        (wanted, _) => CallResult::Wants(wanted),
    }
}

fn failure(path: &str, function: &str, mut error: EvalAltResult) -> Problem {
    let mut line = error.take_position().line();
    while let EvalAltResult::ErrorInFunctionCall(.., inner, _) = error {
        error = *inner;
        line = error.take_position().line().or(line);
    }
    let problem = match error {
        EvalAltResult::ErrorTooManyOperations(_) | EvalAltResult::ErrorStackOverflow(_) => Problem::new(
            format!("`{function}` did not finish within {MAX_OPERATIONS} steps and 16 nested calls"),
        )
        .fix("Look for a loop or a recursion that never ends."),
        EvalAltResult::ErrorRuntime(said, _) => {
            Problem::new(format!("`{function}` failed: {}", shorten(&said.to_string(), 300)))
        }
        other => Problem::new(format!("`{function}` failed: {}", shorten(&other.to_string(), 300))),
    };
    Problem { place: line.map(|line| place(path, Some(line))), ..problem }
}

fn to_script(value: Value) -> Dynamic {
    match value {
        Value::Bool(yes) => yes.into(),
        Value::Int(whole) => whole.into(),
        Value::Float(number) => number.into(),
        Value::Text(text) => text.into(),
        Value::List(items) => Dynamic::from_array(items.into_iter().map(to_script).collect()),
    }
}

pub(super) fn from_script(answer: &Dynamic) -> Value {
    let plain = answer.as_bool().map(Value::Bool).or(answer.as_int().map(Value::Int));
    let list = answer.as_array_ref().map(|items| Value::List(items.iter().map(from_script).collect()));
    plain.or(answer.as_float().map(Value::Float)).or(list).unwrap_or_else(|_| Value::Text(answer.to_string()))
}
