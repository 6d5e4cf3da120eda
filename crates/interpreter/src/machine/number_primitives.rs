//! The primitives on numbers that no operator gives.

use super::{Machine, World};
use crate::ids::LayoutId;
use crate::number::{NumberType, to_float};
use crate::primitive::NumberPrimitive;
use crate::stop::{Outcome, decline};
use faultline_rust::runnable::BinaryOperator;

impl Machine {
    /// Carries out a primitive. Its type argument is that of the number.
    pub(super) fn number_primitive(
        &mut self,
        world: &World,
        primitive: NumberPrimitive,
        types: &[LayoutId],
    ) -> Outcome {
        use NumberPrimitive::*;
        let ty = world.linker.layouts[types[0]].number_type();
        let first = ty.read(&self.operands);
        let bits = NumberType::Unsigned(ty.bits()).wrapped(first);
        match primitive {
            Add => self.overflowing(ty, BinaryOperator::Add),
            Subtract => self.overflowing(ty, BinaryOperator::Subtract),
            Multiply => self.overflowing(ty, BinaryOperator::Multiply),
            CountOnes => self.give(u64::from(bits.count_ones())),
            LeadingZeros => self.give(u64::from(bits.leading_zeros() + ty.bits() - 128)),
            Float => {
                let [x, y, z] = [0, 1, 2].map(|position| to_float(ty.read(&self.operands[position..])));
                let result = float_function(&self.text_at(3)?, x, y, z)?;
                self.give(ty.rounded(result) as u64);
            }
            FloatToBits if ty.bits() == 32 => self.give(u64::from((to_float(first) as f32).to_bits())),
            FloatFromBits if ty.bits() == 32 => self.give(ty.rounded(f32::from_bits(first as u32).into()) as u64),
            FloatToBits | FloatFromBits => {}
        }
        Ok(())
    }

    fn overflowing(&mut self, ty: NumberType, operator: BinaryOperator) {
        let (left, right) = (ty.read(&self.operands), ty.read(&self.operands[ty.size() as usize..]));
        let (result, has_overflowed) = ty.overflowing(operator, left, right);
        self.operands.clear();
        ty.write(result, &mut self.operands);
        self.operands.push(has_overflowed.into());
    }
}

fn float_function(name: &str, x: f64, y: f64, z: f64) -> Outcome<f64> {
    Ok(match name {
        "sqrt" => x.sqrt(),
        "cbrt" => x.cbrt(),
        "floor" => x.floor(),
        "ceil" => x.ceil(),
        "trunc" => x.trunc(),
        "round" => x.round(),
        "round_ties_even" => x.round_ties_even(),
        "sin" => x.sin(),
        "cos" => x.cos(),
        "tan" => x.tan(),
        "asin" => x.asin(),
        "acos" => x.acos(),
        "atan" => x.atan(),
        "sinh" => x.sinh(),
        "cosh" => x.cosh(),
        "tanh" => x.tanh(),
        "exp" => x.exp(),
        "exp2" => x.exp2(),
        "exp_m1" => x.exp_m1(),
        "ln" => x.ln(),
        "ln_1p" => x.ln_1p(),
        "log2" => x.log2(),
        "log10" => x.log10(),
        "powf" => x.powf(y),
        "atan2" => x.atan2(y),
        "hypot" => x.hypot(y),
        "copysign" => x.copysign(y),
        "mul_add" => x.mul_add(y, z),
        _ => return decline(name),
    })
}
