//! Random legal rules, for games to test their invariants against.

use super::compile::RuleNames;
use crate::engine::streams::{Stream, Streams};
use crate::schema::language::vocabulary::{
    FactKind, Form, Language, RuleEffect, RuleMoment, THAT_PLAYER, Word,
};

const COUNTERS: [&str; 2] = ["first_tally", "second_tally"];
const OPERATORS: [&str; 11] = ["+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">="];
const NUMBERS: [&str; 10] = ["0", "1", "1", "2", "3", "5", "-1", "127", "30000", "-30000"];
const DICE: [&str; 4] = ["d2", "2d2", "d6", "d100"];
const DEPTH: usize = 2;

/// `KEY=VALUE; ...` that declares two counters and `count` rules.
pub(crate) fn random_rules<L: Language>(names: &RuleNames<L>, count: usize, seed: u64) -> String {
    let mut settings: Vec<String> = COUNTERS.iter().map(|counter| format!("counters.{counter}=1")).collect();
    let mut stream = Streams::new(seed, 0).open(0);
    for number in 0..count {
        let moment = &L::VOCABULARY.moments[stream.below(L::VOCABULARY.moments.len())];
        let mut writer = RuleWriter { names, moment, owned_by: None, has_whom: false, stream: &mut stream };
        for (column, cell) in writer.cells() {
            settings.push(format!("rules.random-{number}.{column}=\"{cell}\""));
        }
    }
    settings.join("; ")
}

struct RuleWriter<'a, L: Language> {
    names: &'a RuleNames<L>,
    moment: &'static RuleMoment,
    owned_by: Option<&'static str>,
    has_whom: bool,
    stream: &'a mut Stream,
}

impl<L: Language> RuleWriter<'_, L> {
    fn one_in(&mut self, count: usize) -> bool {
        self.stream.below(count) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.stream.below(choices.len())].clone()
    }

    fn cells(&mut self) -> Vec<(&'static str, String)> {
        let mut cells = vec![("when", self.moment.name.to_owned()), ("n", self.pick(&NUMBERS).to_owned())];
        let owners = self.names.owners.iter().filter(|owner| owner.kind.moments.contains(self.moment.name));
        let owners: Vec<_> = owners.collect();
        if !self.moment.for_table && !owners.is_empty() && self.one_in(4) {
            let owner = self.pick(&owners);
            self.owned_by = Some(owner.kind.noun);
            cells.push(("owner", owner.id.clone()));
        }
        let others: Vec<_> =
            L::VOCABULARY.others.iter().filter(|it| it.moments.contains(self.moment.name)).collect();
        if !others.is_empty() && self.one_in(2) {
            self.has_whom = true;
            cells.push(("whom", self.pick(&others).name.to_owned()));
        }
        cells.push(("do", self.effects()));
        if !self.one_in(3) {
            cells.push(("if", self.condition()));
        }
        if self.one_in(4) {
            cells.push(("else", self.effects()));
            return cells;
        }
        if self.one_in(3) {
            let period = self.pick(&["game", L::VOCABULARY.round]);
            cells.push(("limit", format!("{} per {period}", self.pick(&[1, 2, 100]))));
        }
        if !self.moment.for_table && self.one_in(3) {
            cells.extend([("optional", "yes".to_owned()), ("use_if", self.condition())]);
        }
        cells
    }

    fn allows(&self, effect: &RuleEffect) -> bool {
        effect.moments.contains(self.moment.name)
            && effect.owned_by.is_none_or(|kind| self.owned_by == Some(kind))
            && (self.has_whom || effect.usual_other.is_some() || !effect.words.contains(THAT_PLAYER))
    }

    fn effects(&mut self) -> String {
        let here = L::VOCABULARY.effects.iter().filter(|effect| self.allows(effect));
        let mut choices: Vec<(&str, &[Form])> = here.map(|effect| (effect.name, effect.forms)).collect();
        choices.extend(COUNTERS.map(|counter| (counter, Form::ADD_OR_SET)));
        let mut effects = Vec::new();
        for _ in 0..self.pick(&[1, 1, 2, 3]) {
            let (name, forms) = self.pick(&choices);
            let amount = self.expression(DEPTH - 1);
            effects.push(match self.pick(forms) {
                Form::Bare => name.to_owned(),
                Form::Amount => format!("{name} ({amount})"),
                Form::Add => format!("{name} {}({amount})", self.pick(&["+", "-"])),
                Form::Set => format!("{name} = ({amount})"),
            });
        }
        // The capitals let a test tell a choice from a condition's `or`.
        effects.join(if !self.moment.for_table && self.one_in(4) { " OR " } else { ", " })
    }

    fn condition(&mut self) -> String {
        format!("{} != 0", self.expression(DEPTH))
    }

    fn expression(&mut self, depth: usize) -> String {
        if depth == 0 || self.one_in(3) {
            return self.operand();
        }
        let (left, right) = (self.expression(depth - 1), self.expression(depth - 1));
        match self.stream.below(OPERATORS.len()) {
            0 => format!("(not {left} != 0)"),
            2 => format!("({left} != 0 {} {right} != 0)", self.pick(&["and", "or"])),
            1 => format!("{}({left}, {right})", self.pick(&["min", "max"])),
            _ => format!("(({left}) {} ({right}))", self.pick(&OPERATORS)),
        }
    }

    fn operand(&mut self) -> String {
        if self.one_in(2) {
            let number = self.pick(&NUMBERS);
            let others = [number, number, number, "n", self.pick(&DICE), self.pick(&COUNTERS)];
            return self.pick(&others).to_owned();
        }
        let mut facts = L::Fact::ALL.to_vec();
        facts.retain(|fact| L::VOCABULARY.facts[fact.index()].moments.contains(self.moment.name));
        facts.retain(|fact| self.has_whom || !L::VOCABULARY.facts[fact.index()].words.contains(THAT_PLAYER));
        let fact = self.pick(&facts);
        let declared = &L::VOCABULARY.facts[fact.index()];
        let name = match declared.kind {
            FactKind::Number | FactKind::Flag => return declared.name.to_owned(),
            FactKind::Choice(choices) => self.pick(choices).to_owned(),
            FactKind::Id => self.pick(&self.names.ids.iter().find(|list| list.fact == fact).unwrap().ids),
        };
        format!("({} {} '{name}')", declared.name, self.pick(&["==", "!="]))
    }
}
