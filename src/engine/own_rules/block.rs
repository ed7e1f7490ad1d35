//! Evaluates expressions for a whole block of games at once, without allocating.

use crate::engine::lanes::{
    ExtractToken, LaneSet, Lanes, Mask, MaskExt, Number, Simd, SimdMask, Wide, WideMask,
};
use crate::schema::language::expression::{
    Condition, Expression, MAX_VALUE, Operand, Operator, REGISTERS, Step,
};

/// [`MAX_VALUE`] fits a lane.
pub(crate) const MAX_IN_A_LANE: i16 = MAX_VALUE as i16;

/// What an expression reads, in every game of a block.
pub(crate) trait BlockInputs<F> {
    fn fact<S: Simd>(&self, simd: S, fact: F) -> Wide<S>;

    fn counter<S: Simd>(&self, simd: S, counter: usize) -> Wide<S>;

    /// One of `1..=sides` in each of these games. The others throw no die.
    fn throw(&mut self, who: LaneSet, sides: u8) -> Lanes<i16>;

    /// Room for the results of steps. A step reads only what an earlier one of its expression wrote.
    fn registers(&mut self) -> &mut [Lanes<i16>; REGISTERS];
}

impl<F: Copy> Condition<F> {
    /// Those of these games in which it holds.
    #[inline(always)]
    pub(crate) fn holds_in<S: Simd>(&self, mut who: Mask<S>, inputs: &mut impl BlockInputs<F>) -> Mask<S> {
        for clause in &self.clauses {
            who &= is_true(clause.evaluate_in(who, inputs)).narrow();
            if !who.any_true() {
                break;
            }
        }
        who
    }
}

impl<F: Copy> Expression<F> {
    /// Its value in these games. The other lanes hold anything.
    #[inline(always)]
    pub(crate) fn evaluate_in<S: Simd>(&self, who: Mask<S>, inputs: &mut impl BlockInputs<F>) -> Wide<S> {
        for (nth, &Step { operator, left, right, target }) in self.steps.iter().enumerate() {
            let (left, right) = (read(left, who, inputs), read(right, who, inputs));
            let value = apply(operator, left, right, who);
            // The last step gives the result, which then need not pass through memory.
            if nth + 1 == self.steps.len() {
                return value;
            }
            inputs.registers()[usize::from(target)] = value.lanes();
        }
        read(self.result, who, inputs)
    }
}

#[inline(always)]
fn read<S: Simd, F>(operand: Operand<F>, who: Mask<S>, inputs: &mut impl BlockInputs<F>) -> Wide<S> {
    let simd = who.token();
    match operand {
        Operand::Number(number) => Wide::all(simd, number),
        Operand::Register(register) => inputs.registers()[usize::from(register)].load(simd),
        Operand::Fact(fact) => inputs.fact(simd, fact),
        Operand::Counter(counter) => inputs.counter(simd, counter.into()),
        Operand::Die(sides) => inputs.throw(who.lanes(), sides).load(simd),
    }
}

/// Any value but 0 counts as true.
#[inline(always)]
pub(crate) fn is_true<S: Simd>(value: Wide<S>) -> WideMask<S> {
    !value.equals(value.constant(0))
}

/// [`Operator::apply`] in each of these games.
#[inline(always)]
fn apply<S: Simd>(operator: Operator, left: Wide<S>, right: Wide<S>, who: Mask<S>) -> Wide<S> {
    match operator {
        Operator::Add => left.plus(right).bounded(MAX_IN_A_LANE),
        Operator::Subtract => left.minus(right).bounded(MAX_IN_A_LANE),
        Operator::Multiply | Operator::Divide | Operator::Remainder => {
            apply_in_each(operator, &left.lanes(), &right.lanes(), who.lanes()).load(who.token())
        }
        Operator::Min => left.smaller(right),
        Operator::Max => left.larger(right),
        Operator::Equal => left.equals(right).ones(),
        Operator::NotEqual => (!left.equals(right)).ones(),
        Operator::Less => right.above(left).ones(),
        Operator::LessOrEqual => right.at_least(left).ones(),
        Operator::Greater => left.above(right).ones(),
        Operator::GreaterOrEqual => left.at_least(right).ones(),
        Operator::And => (is_true(left) & is_true(right)).ones(),
        Operator::Or => (is_true(left) | is_true(right)).ones(),
    }
}

/// For operators that vectors lack. Their operands are often the same in every game, as a floor's number is.
#[inline(never)]
fn apply_in_each(operator: Operator, left: &Lanes<i16>, right: &Lanes<i16>, who: LaneSet) -> Lanes<i16> {
    let in_lane = |lane: usize| operator.apply(left[lane].into(), right[lane].into()) as i16;
    let mut results = Lanes::all(in_lane(0));
    if *left != Lanes::all(left[0]) || *right != Lanes::all(right[0]) {
        for lane in who {
            results[lane] = in_lane(lane);
        }
    }
    results
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::lanes::{available_levels, dispatch};
    use crate::engine::scores::BLOCK;

    #[test]
    fn every_operator_gives_in_lanes_what_it_gives_in_one_game() {
        use Operator::*;
        let values = [-MAX_IN_A_LANE, -200, -7, 0, 1, 2, 256, MAX_IN_A_LANE];
        let left = Lanes(std::array::from_fn(|lane| values[lane / values.len()]));
        let right = Lanes(std::array::from_fn(|lane| values[lane % values.len()]));
        let arithmetic = [Add, Subtract, Multiply, Divide, Remainder, Min, Max];
        let logic = [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, And, Or];
        for operator in arithmetic.into_iter().chain(logic) {
            let expected = std::array::from_fn(|lane| operator.apply(left[lane].into(), right[lane].into()));
            for named in available_levels() {
                let found = dispatch!(named.level, simd => {
                    apply(operator, left.load(simd), right.load(simd), LaneSet::of(0..BLOCK).mask(simd)).lanes()
                });
                assert_eq!(found.map(i32::from), expected, "{operator:?} at {}", named.name);
            }
        }
    }
}
