//! A parsed expression, and its value.

use faultline_base::number::EXACT;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

/// An expression's types are checked while it is parsed, so truth values can run as 0 and 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Constant(f64),
    Variable(usize),
    Negate(Box<Expression>),
    Not(Box<Expression>),
    Binary(Operator, Box<(Expression, Expression)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EvaluationError {
    DivisionByZero,
    Overflow,
    /// A variable was read that has no value here. Callers pass NaN for those.
    Unavailable,
}

impl Expression {
    /// Finds the largest parts that are arithmetic on constants alone, such as `30 * 30`, and gives their values.
    pub fn worked_out_constants(&self) -> Vec<f64> {
        use Operator::{Add, Divide, Multiply, Subtract};
        match (self, self.evaluate(&[])) {
            (Self::Binary(Add | Subtract | Multiply | Divide, _), Ok(value)) => vec![value],
            (Self::Binary(_, operands), _) => [&operands.0, &operands.1].map(Self::worked_out_constants).concat(),
            (Self::Negate(operand) | Self::Not(operand), _) => operand.worked_out_constants(),
            _ => Vec::new(),
        }
    }

    pub fn evaluate(&self, variables: &[f64]) -> Result<f64, EvaluationError> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Variable(index) => {
                variables.get(*index).copied().filter(|v| !v.is_nan()).ok_or(EvaluationError::Unavailable)
            }
            Self::Negate(operand) => Ok(0.0 - operand.evaluate(variables)?),
            Self::Not(operand) => Ok(1.0 - operand.evaluate(variables)?),
            Self::Binary(operator, operands) => match (operator, operands.0.evaluate(variables)?) {
                (Operator::And, 0.0) => Ok(0.0),
                (Operator::Or, 1.0) => Ok(1.0),
                (_, left) => operator.apply(left, operands.1.evaluate(variables)?),
            },
        }
    }
}

impl Operator {
    fn apply(self, left: f64, right: f64) -> Result<f64, EvaluationError> {
        let exact = |value: f64| if value.abs() <= EXACT { Ok(value + 0.0) } else { Err(EvaluationError::Overflow) };
        let truth = |holds: bool| Ok(f64::from(holds));
        match self {
            Self::Add => exact(left + right),
            Self::Subtract => exact(left - right),
            Self::Multiply => exact(left * right),
            // Flooring `left / right` would be wrong where that quotient rounds up to a whole number.
            Self::Divide => exact(((left - floored_remainder(left, right)?) / right).round()),
            Self::Remainder => exact(floored_remainder(left, right)?),
            Self::Min => Ok(left.min(right)),
            Self::Max => Ok(left.max(right)),
            Self::Less => truth(left < right),
            Self::AtMost => truth(left <= right),
            Self::Greater => truth(left > right),
            Self::AtLeast => truth(left >= right),
            Self::Equal => truth(left == right),
            Self::Unequal => truth(left != right),
            Self::And | Self::Or => Ok(right),
        }
    }
}

fn floored_remainder(left: f64, right: f64) -> Result<f64, EvaluationError> {
    if right == 0.0 {
        return Err(EvaluationError::DivisionByZero);
    }
    let remainder = left % right;
    Ok(if remainder != 0.0 && (remainder < 0.0) != (right < 0.0) { remainder + right } else { remainder })
}
