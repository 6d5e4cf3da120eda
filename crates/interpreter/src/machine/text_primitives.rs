//! The primitives that print, and those that leave Unicode and the digits of numbers to the real standard library.

use super::{Machine, World};
use crate::cell::{Cell, Pointer};
use crate::ending::Access;
use crate::ids::LayoutId;
use crate::limits::Limit;
use crate::number::{NumberType, to_char, to_float};
use crate::primitive::TextPrimitive;
use crate::stop::{Outcome, Stop, decline, stop};
use std::fmt::{Debug, Display, LowerExp};

/// No character takes more bytes than this in UTF-8.
const LONGEST_CHAR: u32 = 4;
/// With one digit more than this, the real library panics on an exponent.
const MOST_DIGITS: usize = u16::MAX as usize - 1;

impl Machine {
    pub(super) fn text_primitive(
        &mut self,
        world: &mut World,
        primitive: TextPrimitive,
        types: &[LayoutId],
    ) -> Outcome {
        use TextPrimitive::*;
        match primitive {
            Print => self.print(world)?,
            Compare => self.compare_texts()?,
            Find | FindLast => self.find_text(matches!(primitive, FindLast))?,
            Hash => {
                let start = self.operands[0].bits();
                let bytes = self.bytes_of(self.operands[1].pointer()?)?;
                // This is the hash function FNV-1a.
                self.give(
                    bytes.iter().fold(start, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)),
                );
            }
            FirstChar | LastChar => {
                let text = self.operands[0].pointer()?;
                let length = text.extra.min(LONGEST_CHAR);
                let skipped = if let LastChar = primitive { text.extra - length } else { 0 };
                let bytes = self.bytes_of(text.plus(skipped).with_extra(length))?;
                let end = String::from_utf8_lossy(&bytes);
                let letter = if let LastChar = primitive { end.chars().next_back() } else { end.chars().next() };
                // In a rejected program the bytes may be no UTF-8. A letter of one byte lets a loop over them go on.
                self.give(
                    letter.filter(|&letter| letter != char::REPLACEMENT_CHARACTER || bytes.len() >= 3).unwrap_or('?'),
                );
            }
            CountChars => {
                let count = self.text_at(0)?.chars().count();
                self.give(count as u64);
            }
            Encode => self.give_text(to_char(self.operands[0].bits()).encode_utf8(&mut [0; 4]))?,
            Convert => {
                let converted = converted(&self.text_at(0)?, &self.text_at(1)?)?;
                self.give_text(&converted)?;
            }
            CharIs => {
                let holds = char_is(&self.text_at(0)?, to_char(self.operands[1].bits()))?;
                self.give(holds);
            }
            ValidLength => {
                let bytes = self.bytes_of(self.operands[0].pointer()?)?;
                let first = bytes.utf8_chunks().next();
                self.give(first.as_ref().map_or(0, |chunk| chunk.valid().len()) as u64);
                self.operands.push(Cell::number(first.map_or(0, |chunk| chunk.invalid().len()) as u64));
            }
            Digits => {
                let number = NumberType::Unsigned(128).read(&self.operands) as u128;
                self.give_text(&match to_char(self.operands[2].bits()) {
                    'b' => format!("{number:b}"),
                    'o' => format!("{number:o}"),
                    'x' => format!("{number:x}"),
                    'X' => format!("{number:X}"),
                    _ => number.to_string(),
                })?;
            }
            Exponent => {
                let magnitude = NumberType::Unsigned(128).read(&self.operands) as u128;
                let sign = if self.operands[2].bits() == 0 { "" } else { "-" };
                self.give_text(&format!("{sign}{}", number_text(magnitude, 'e', precision(self.operands[3]))))?;
            }
            FloatText => {
                let ty = world.linker.layouts[types[0]].number_type();
                let (float, style) = (to_float(ty.read(&self.operands)), to_char(self.operands[1].bits()));
                let precision = precision(self.operands[2]);
                let text = if ty.bits() == 32 {
                    number_text(float as f32, style, precision)
                } else {
                    number_text(float, style, precision)
                };
                self.give_text(&text)?;
            }
            ParseFloat => {
                let ty = world.linker.layouts[types[0]].number_type();
                let number = ty.parse_float(&self.text_at(0)?);
                self.give(number.is_some());
                ty.write(number.unwrap_or_default(), &mut self.operands);
            }
        }
        Ok(())
    }

    fn bytes_of(&mut self, text: Pointer) -> Outcome<Vec<u8>> {
        let range = self.memory.range(text, text.extra, Access::Read)?;
        self.count_cells(range.len());
        Ok(self.memory.cells[range].iter().map(|cell| cell.bits() as u8).collect())
    }

    /// Reads the `&str` that is the operand at this position.
    pub(super) fn text_at(&mut self, position: usize) -> Outcome<String> {
        Ok(String::from_utf8_lossy(&self.bytes_of(self.operands[position].pointer()?)?).into())
    }

    fn give_text(&mut self, text: &str) -> Outcome {
        let pointer = self.constant_text(text.as_bytes())?;
        self.give(pointer);
        Ok(())
    }

    /// Returns the cells of the two texts that are the operands.
    fn two_texts(&self) -> Outcome<[&[Cell]; 2]> {
        let cells =
            |text: Pointer| Ok::<_, Box<Stop>>(&self.memory.cells[self.memory.range(text, text.extra, Access::Read)?]);
        Ok([cells(self.operands[0].pointer()?)?, cells(self.operands[1].pointer()?)?])
    }

    fn compare_texts(&mut self) -> Outcome {
        let [one, other] = self.two_texts()?;
        let common = one.iter().zip(other).take_while(|(one, other)| one.bits() == other.bits()).count();
        let order = one.get(common).map(|cell| cell.bits()).cmp(&other.get(common).map(|cell| cell.bits()));
        self.count_cells(common);
        self.give(order as i64 as u64);
        Ok(())
    }

    /// Gives the position of the second text in the first, or the greatest `usize` if it is not there.
    fn find_text(&mut self, is_from_the_end: bool) -> Outcome {
        let [text, wanted] = self.two_texts()?;
        let mut compared = 0;
        let mut is_at = |start: &usize| {
            let common =
                text[*start..].iter().zip(wanted).take_while(|(one, other)| one.bits() == other.bits()).count();
            compared += common + 1;
            // A search that has used up the run's work may give any answer, since the run ends after it.
            common == wanted.len() || compared / 8 > Limit::Instructions.most()
        };
        let mut starts = 0..(text.len() + 1).saturating_sub(wanted.len());
        let found = if is_from_the_end { starts.rfind(&mut is_at) } else { starts.find(&mut is_at) };
        self.count_cells(compared);
        self.give(found.map_or(u64::MAX, |start| start as u64));
        Ok(())
    }

    fn print(&mut self, world: &mut World) -> Outcome {
        let (text, is_error) = (self.text_at(0)?, self.operands[1].bits() != 0);
        if self.printed + text.len() > Limit::Output.most() {
            return stop(Stop::TooLong(Limit::Output));
        }
        // A copy of the machine that goes over old ground prints nothing again.
        if self.printed == world.console.len() {
            world.console += &text;
            world.stdout += if is_error { "" } else { &text };
        }
        self.printed += text.len();
        self.step.has_news |= !text.is_empty();
        Ok(())
    }
}

fn converted(conversion: &str, text: &str) -> Outcome<String> {
    Ok(match conversion {
        "uppercase" => text.to_uppercase(),
        "lowercase" => text.to_lowercase(),
        "debug" => format!("{text:?}"),
        "debug char" => text.chars().map(|letter| format!("{letter:?}")).collect(),
        "escape_debug" => text.escape_debug().to_string(),
        "escape_default" => text.escape_default().to_string(),
        _ => return decline(conversion),
    })
}

fn char_is(class: &str, letter: char) -> Outcome<bool> {
    Ok(match class {
        "alphabetic" => letter.is_alphabetic(),
        "numeric" => letter.is_numeric(),
        "whitespace" => letter.is_whitespace(),
        "uppercase" => letter.is_uppercase(),
        "lowercase" => letter.is_lowercase(),
        "control" => letter.is_control(),
        _ => return decline(class),
    })
}

/// Reads a precision. The real library refuses one that does not fit in 16 bits.
fn precision(cell: Cell) -> Option<usize> {
    u16::try_from(cell.bits()).ok().map(|precision| usize::from(precision).min(MOST_DIGITS))
}

fn number_text<N: Display + Debug + LowerExp>(number: N, style: char, precision: Option<usize>) -> String {
    match (style, precision) {
        ('e', Some(precision)) => format!("{number:.precision$e}"),
        ('e', None) => format!("{number:e}"),
        (_, Some(precision)) => format!("{number:.precision$}"),
        ('?', None) => format!("{number:?}"),
        (_, None) => number.to_string(),
    }
}
