//! Expressions as flat lists of steps, and the arithmetic that every interpreter of them follows.

/// Every value lies within this, and its negative. So any product fits 32 bits.
pub(crate) const MAX_VALUE: i32 = 30_000;

/// An expression that needs `k` registers has at least 2^`k` operands, and a cell has room for under 512.
pub(crate) const REGISTERS: usize = 8;

/// `not x` is `x == 0`, and `-x` is `0 - x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}

impl Operator {
    pub(super) fn compares(self) -> bool {
        use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    /// Whether its result is true or false.
    pub(super) fn gives_truth(self) -> bool {
        self.compares() || matches!(self, Self::And | Self::Or)
    }

    /// Division rounds down, so a remainder has its divisor's sign; by 0, both are 0. True is 1 and false
    /// is 0, and any value but 0 counts as true.
    #[inline(always)]
    pub(crate) fn apply(self, left: i32, right: i32) -> i32 {
        let hold = |value: i32| value.clamp(-MAX_VALUE, MAX_VALUE);
        match self {
            Self::Add => hold(left + right),
            Self::Subtract => hold(left - right),
            Self::Multiply => hold(left * right),
            Self::Divide | Self::Remainder if right == 0 => 0,
            Self::Divide => divide_down(left, right),
            Self::Remainder => left - right * divide_down(left, right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::LessOrEqual => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::GreaterOrEqual => (left >= right).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
        }
    }
}

#[inline]
fn divide_down(left: i32, right: i32) -> i32 {
    (left * right.signum()).div_euclid(right.abs())
}

/// `F` is a game's enum of facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand<F> {
    /// A number, `n`, or a name's index.
    Number(i16),
    Fact(F),
    /// The player's counter with this index.
    Counter(u8),
    /// A fresh throw of a die with this many sides.
    Die(u8),
    /// What an earlier step left there.
    Register(u8),
}

/// `registers[target] = operator(left, right)`. The left operand is read first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step<F> {
    pub(crate) operator: Operator,
    pub(crate) left: Operand<F>,
    pub(crate) right: Operand<F>,
    pub(crate) target: u8,
}

/// Every step is taken, in order, and then `result` is read. Parts with only numbers are worked out already.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Expression<F> {
    pub(crate) steps: Box<[Step<F>]>,
    pub(crate) result: Operand<F>,
}

/// What an expression reads.
pub(crate) trait Inputs<F> {
    /// It must lie within [`MAX_VALUE`].
    fn fact(&mut self, fact: F) -> i32;

    fn counter(&mut self, counter: usize) -> i32;

    /// One of `1..=sides`.
    fn throw(&mut self, sides: u8) -> i32;
}

impl<F: Copy> Expression<F> {
    #[inline(always)]
    pub(crate) fn evaluate(&self, inputs: &mut impl Inputs<F>) -> i32 {
        // Most conditions set a fact beside a number, which needs no registers.
        match *self.steps {
            [Step { operator, left: Operand::Fact(fact), right: Operand::Number(number), .. }] => {
                operator.apply(inputs.fact(fact), number.into())
            }
            _ => self.evaluate_steps(inputs),
        }
    }

    #[inline(never)]
    fn evaluate_steps(&self, inputs: &mut impl Inputs<F>) -> i32 {
        let mut registers = [0; REGISTERS];
        for step in &self.steps {
            let left = read(step.left, &registers, inputs);
            let right = read(step.right, &registers, inputs);
            registers[usize::from(step.target)] = step.operator.apply(left, right);
        }
        read(self.result, &registers, inputs)
    }

    /// Its value, if that is the same every time.
    pub(crate) fn fixed(&self) -> Option<i16> {
        if let Operand::Number(number) = self.result { Some(number) } else { None }
    }

    pub(crate) fn operands(&self) -> impl Iterator<Item = Operand<F>> + '_ {
        self.steps.iter().flat_map(|step| [step.left, step.right]).chain([self.result])
    }
}

#[inline(always)]
fn read<F>(operand: Operand<F>, registers: &[i32; REGISTERS], inputs: &mut impl Inputs<F>) -> i32 {
    match operand {
        Operand::Number(number) => number.into(),
        Operand::Register(register) => registers[usize::from(register)],
        Operand::Fact(fact) => inputs.fact(fact),
        Operand::Counter(counter) => inputs.counter(counter.into()),
        Operand::Die(sides) => inputs.throw(sides),
    }
}

/// The parts of `a and b and c`. Each is evaluated only where none before it gave 0, which decides what dice
/// are thrown. With no parts, it always holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Condition<F> {
    pub(crate) clauses: Box<[Expression<F>]>,
}

impl<F: Copy> Condition<F> {
    #[inline(always)]
    pub(crate) fn holds(&self, inputs: &mut impl Inputs<F>) -> bool {
        for clause in &self.clauses {
            if clause.evaluate(inputs) == 0 {
                return false;
            }
        }
        true
    }

    pub(crate) fn operands(&self) -> impl Iterator<Item = Operand<F>> + '_ {
        self.clauses.iter().flat_map(Expression::operands)
    }
}

/// A checked expression, before it is flattened.
pub(super) enum Tree<F> {
    Leaf(Operand<F>),
    Branch(Operator, Box<Self>, Box<Self>),
}

impl<F: Copy> Tree<F> {
    /// `value` must lie within [`MAX_VALUE`].
    pub(super) fn number(value: i32) -> Self {
        Self::Leaf(Operand::Number(value as i16))
    }

    pub(super) fn constant(&self) -> Option<i32> {
        if let Self::Leaf(Operand::Number(number)) = *self { Some(number.into()) } else { None }
    }

    pub(super) fn join(operator: Operator, left: Self, right: Self) -> Self {
        match (left.constant(), right.constant()) {
            (Some(left), Some(right)) => Self::number(operator.apply(left, right)),
            _ => Self::Branch(operator, Box::new(left), Box::new(right)),
        }
    }

    pub(super) fn negated(self) -> Self {
        Self::join(Operator::Equal, self, Self::number(0))
    }

    pub(super) fn expression(&self) -> Expression<F> {
        let mut steps = Vec::new();
        let result = self.flatten(0, &mut steps);
        Expression { steps: steps.into(), result }
    }

    pub(super) fn condition(&self) -> Condition<F> {
        let mut clauses = Vec::new();
        self.split(&mut clauses);
        Condition { clauses: clauses.into() }
    }

    fn split(&self, clauses: &mut Vec<Expression<F>>) {
        match self {
            Self::Branch(Operator::And, left, right) => {
                left.split(clauses);
                right.split(clauses);
            }
            Self::Leaf(Operand::Number(number)) if *number != 0 => {}
            other => clauses.push(other.expression()),
        }
    }

    fn registers(&self) -> u8 {
        let Self::Branch(_, left, right) = self else { return 0 };
        let (left, right) = (left.registers(), right.registers());
        if left == right { left + 1 } else { left.max(right) }
    }

    /// Uses registers from `target` up. The side that needs more goes first, as in Sethi and Ullman's method.
    fn flatten(&self, target: u8, steps: &mut Vec<Step<F>>) -> Operand<F> {
        match self {
            Self::Leaf(operand) => *operand,
            Self::Branch(operator, left, right) => {
                let (left, right) = if left.registers() >= right.registers() {
                    let left = left.flatten(target, steps);
                    (left, right.flatten(target + 1, steps))
                } else {
                    let right = right.flatten(target, steps);
                    (left.flatten(target + 1, steps), right)
                };
                steps.push(Step { operator: *operator, left, right, target });
                Operand::Register(target)
            }
        }
    }
}
