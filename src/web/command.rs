//! The command line that asks what a request asks.

use crate::analysis::experiment::Length;
use crate::analysis::replay::Find;
use crate::analysis::request::{Question, Request, USUAL_MATTERS, USUAL_SEED};
use crate::report::command_line::command_line;
use crate::schema::parse::tidy;

#[derive(Default)]
struct Words(Vec<String>);

impl Words {
    /// The flag once for each value.
    fn flag(&mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) -> &mut Self {
        values.into_iter().for_each(|value| self.0.extend([name.to_owned(), value.to_string()]));
        self
    }

    fn switch(&mut self, name: &str, is_on: bool) -> &mut Self {
        self.0.extend(is_on.then(|| name.to_owned()));
        self
    }
}

pub(super) fn command(Request { question, rules, seed, length, matters, .. }: &Request) -> String {
    let (mut words, mut names) = (Words::default(), rules.names.clone());
    let (verb, words) = match question {
        Question::Report { quick } => ("report", words.switch("--quick", *quick)),
        Question::Simulate => ("simulate", &mut words),
        Question::Compare { explain, across, metric } => {
            ("compare", words.switch("--explain", *explain).flag("--across", across).flag("--metric", metric))
        }
        Question::Sweep { vary, metric } => ("sweep", words.flag("--vary", vary).flag("--metric", metric)),
        Question::Value { only, pairs } => ("value", words.flag("--only", only).switch("--pairs", *pairs)),
        Question::Replay { game, find: None } => ("replay", words.flag("--game", [game])),
        Question::Replay { find: Some(Find::Win), .. } => ("replay", words.flag("--find", ["win"])),
        Question::Replay { find: Some(Find::Loss), .. } => ("replay", words.flag("--find", ["loss"])),
        Question::Replay { find: Some(Find::Firing(id)), .. } => {
            ("replay", words.flag("--find", [format!("rule:{id}")]))
        }
        Question::Rules => ("rules", &mut words),
        Question::Sensitivity => ("sensitivity", &mut words),
        Question::Tune { goals, vary, across } => {
            ("tune", words.flag("--goal", goals).flag("--vary", vary).flag("--across", across))
        }
        Question::Playtests { log, strategies, games } => {
            names.push(log.display().to_string());
            ("playtests", words.flag("--try", strategies).flag("-n", games))
        }
        Question::Solve => ("solve", &mut words),
        Question::Calibrate { log } => {
            names = vec![log.display().to_string()];
            ("calibrate", &mut words)
        }
    };
    let points = |share: f64| format!("{}%", tidy(share * 100.0));
    words.flag("--with", &rules.with).flag("--strategy", &rules.strategy).flag("--set", &rules.set);
    words.flag("--character", &rules.characters);
    words.flag("--seed", (*seed != USUAL_SEED).then_some(seed));
    words.flag("--matters", (*matters != USUAL_MATTERS).then(|| points(*matters)));
    match *length {
        Some(Length::Games(games)) => words.flag("-n", [games]),
        Some(Length::Precision(margin)) => words.flag("--precision", [points(margin)]),
        _ => words,
    };
    command_line(&[&[verb.to_owned()], &names[..], &words.0].concat())
}
