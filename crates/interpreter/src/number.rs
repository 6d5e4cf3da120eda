//! The arithmetic of Rust's numbers, as a debug build does it.

use crate::cell::Cell;
use crate::stop::{Outcome, Stop, stop};
use faultline_rust::runnable::{BinaryOperator, Scalar};
use std::cmp::Ordering;

#[derive(Clone, Copy, PartialEq)]
pub enum NumberType {
    /// A signed integer of so many bits. `isize` has 64.
    Signed(u32),
    Unsigned(u32),
    Float(u32),
    Bool,
    Char,
}

/// A value of any of those types. It is the integer itself, the bits of a `u128`, or the bits of an `f64`.
pub type Number = i128;

pub fn to_float(number: Number) -> f64 {
    f64::from_bits(number as u64)
}

impl From<Scalar> for NumberType {
    fn from(scalar: Scalar) -> Self {
        let (letter, digits) = scalar.name().split_at(1);
        let bits = digits.parse().unwrap_or(64);
        match letter {
            "i" => Self::Signed(bits),
            "u" => Self::Unsigned(bits),
            "f" => Self::Float(bits),
            "b" => Self::Bool,
            _ => Self::Char,
        }
    }
}

impl NumberType {
    pub fn bits(self) -> u32 {
        match self {
            Self::Signed(bits) | Self::Unsigned(bits) | Self::Float(bits) => bits,
            Self::Bool => 8,
            Self::Char => 32,
        }
    }

    /// Returns the number of cells that a value takes.
    pub fn size(self) -> u32 {
        if self.bits() > 64 { 2 } else { 1 }
    }

    /// Reads a value from the start of these cells.
    #[inline]
    pub fn read(self, cells: &[Cell]) -> Number {
        let low = cells[0].bits();
        match self {
            _ if self.size() == 2 => (u128::from(cells[1].bits()) << 64 | u128::from(low)) as i128,
            Self::Signed(_) => (low as i64).into(),
            _ => low.into(),
        }
    }

    #[inline]
    pub fn write(self, number: Number, cells: &mut Vec<Cell>) {
        cells.push(Cell::number(number as u64));
        if self.size() == 2 {
            cells.push(Cell::number((number >> 64) as u64));
        }
    }

    /// Rounds a float to this type.
    pub fn rounded(self, float: f64) -> Number {
        if self.bits() == 32 { f64::from(float as f32) } else { float }.to_bits().into()
    }

    /// Reads the digits of a float. Returns None if they are not those of one.
    pub fn parse_float(self, digits: &str) -> Option<Number> {
        let float = if self.bits() == 32 { digits.parse::<f32>().map(f64::from) } else { digits.parse() };
        float.ok().map(|float| self.rounded(float))
    }

    /// Keeps only as many bits of an integer as this type has.
    #[inline]
    pub fn wrapped(self, number: Number) -> Number {
        let spare = 128 - self.bits();
        match self {
            Self::Signed(_) => (number << spare) >> spare,
            _ => ((number as u128) << spare >> spare) as i128,
        }
    }

    pub fn compare(self, left: Number, right: Number) -> Option<Ordering> {
        match self {
            Self::Float(_) => to_float(left).partial_cmp(&to_float(right)),
            Self::Unsigned(128) => Some((left as u128).cmp(&(right as u128))),
            _ => Some(left.cmp(&right)),
        }
    }

    /// Adds, subtracts or multiplies two integers. Returns the wrapped result, and whether it has overflowed.
    #[inline]
    pub fn overflowing(self, operator: BinaryOperator, left: Number, right: Number) -> (Number, bool) {
        if self == Self::Unsigned(128) {
            let (left, right) = (left as u128, right as u128);
            let (result, has_overflowed) = match operator {
                BinaryOperator::Add => left.overflowing_add(right),
                BinaryOperator::Subtract => left.overflowing_sub(right),
                _ => left.overflowing_mul(right),
            };
            return (result as i128, has_overflowed);
        }
        let (exact, has_overflowed) = match operator {
            BinaryOperator::Add => left.overflowing_add(right),
            BinaryOperator::Subtract => left.overflowing_sub(right),
            _ => left.overflowing_mul(right),
        };
        let result = self.wrapped(exact);
        (result, has_overflowed || result != exact)
    }

    /// Applies an operator to a value of this type. The right operand of a shift may be of any integer type.
    #[inline]
    pub fn apply(self, operator: BinaryOperator, left: Number, right: Number) -> Outcome<Number> {
        use BinaryOperator::*;
        let is = |test: fn(Ordering) -> bool| self.compare(left, right).is_some_and(test);
        Ok(match operator {
            Equal => is(Ordering::is_eq).into(),
            Unequal => (!is(Ordering::is_eq)).into(),
            Less => is(Ordering::is_lt).into(),
            AtMost => is(Ordering::is_le).into(),
            Greater => is(Ordering::is_gt).into(),
            AtLeast => is(Ordering::is_ge).into(),
            _ if matches!(self, Self::Float(_)) => {
                self.rounded(apply_to_floats(operator, to_float(left), to_float(right)))
            }
            And => left & right,
            Or => left | right,
            Xor => left ^ right,
            Add | Subtract | Multiply => match self.overflowing(operator, left, right) {
                (result, false) => result,
                _ => return overflow(operator),
            },
            Divide | Remainder => self.divide(operator, left, right)?,
            ShiftLeft | ShiftRight if !(0..self.bits().into()).contains(&right) => return overflow(operator),
            ShiftLeft => self.wrapped(left << right),
            ShiftRight if self == Self::Unsigned(128) => (left as u128 >> right) as i128,
            ShiftRight => left >> right,
        })
    }

    fn divide(self, operator: BinaryOperator, left: Number, right: Number) -> Outcome<Number> {
        let is_remainder = operator == BinaryOperator::Remainder;
        match self {
            _ if right == 0 && is_remainder => {
                stop(Stop::Panic("attempt to calculate the remainder with a divisor of zero".into()))
            }
            _ if right == 0 => stop(Stop::Panic("attempt to divide by zero".into())),
            Self::Signed(bits) if right == -1 && left == i128::MIN >> (128 - bits) => overflow(operator),
            Self::Signed(_) if is_remainder => Ok(left.wrapping_rem(right)),
            Self::Signed(_) => Ok(left.wrapping_div(right)),
            _ if is_remainder => Ok((left as u128 % right as u128) as i128),
            _ => Ok((left as u128 / right as u128) as i128),
        }
    }

    pub fn negate(self, number: Number) -> Outcome<Number> {
        match (self, self.overflowing(BinaryOperator::Subtract, 0, number)) {
            (Self::Float(_), _) => Ok(self.rounded(-to_float(number))),
            (_, (result, false)) => Ok(result),
            _ => stop(Stop::Panic("attempt to negate with overflow".into())),
        }
    }

    pub fn invert(self, number: Number) -> Number {
        if self == Self::Bool { (number == 0).into() } else { self.wrapped(!number) }
    }

    /// Converts a value of this type as `as` does.
    pub fn cast(self, number: Number, to: Self) -> Number {
        match (self, to) {
            (Self::Float(_), Self::Float(_)) => to.rounded(to_float(number)),
            (Self::Float(_), Self::Signed(bits)) => {
                (to_float(number) as i128).clamp(i128::MIN >> (128 - bits), i128::MAX >> (128 - bits))
            }
            (Self::Float(_), _) => (to_float(number) as u128).min(u128::MAX >> (128 - to.bits())) as i128,
            // An integer is rounded only once, straight to the narrower type.
            (Self::Unsigned(_), Self::Float(32)) => to.rounded((number as u128 as f32).into()),
            (_, Self::Float(32)) => to.rounded((number as f32).into()),
            (Self::Unsigned(_), Self::Float(_)) => to.rounded(number as u128 as f64),
            (_, Self::Float(_)) => to.rounded(number as f64),
            _ => to.wrapped(number),
        }
    }

    /// Writes a value as `{:?}` does.
    pub fn show(self, number: Number) -> String {
        match self {
            Self::Signed(_) => number.to_string(),
            Self::Unsigned(_) => (number as u128).to_string(),
            Self::Float(32) => format!("{:?}", to_float(number) as f32),
            Self::Float(_) => format!("{:?}", to_float(number)),
            Self::Bool => (number != 0).to_string(),
            Self::Char => format!("{:?}", to_char(number as u64)),
        }
    }
}

pub fn to_char(code: u64) -> char {
    char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

fn apply_to_floats(operator: BinaryOperator, left: f64, right: f64) -> f64 {
    match operator {
        BinaryOperator::Add => left + right,
        BinaryOperator::Subtract => left - right,
        BinaryOperator::Multiply => left * right,
        BinaryOperator::Divide => left / right,
        _ => left % right,
    }
}

#[cold]
fn overflow<T>(operator: BinaryOperator) -> Outcome<T> {
    let verb = match operator {
        BinaryOperator::Add => "add",
        BinaryOperator::Subtract => "subtract",
        BinaryOperator::Multiply => "multiply",
        BinaryOperator::Divide => "divide",
        BinaryOperator::Remainder => "calculate the remainder",
        BinaryOperator::ShiftLeft => "shift left",
        _ => "shift right",
    };
    stop(Stop::Panic(format!("attempt to {verb} with overflow")))
}
