//! The few functions of the library that are not written in Rust. The front end's `library/12-machine.txt` explains them.

#[derive(Clone, Copy)]
pub enum Primitive {
    Memory(MemoryPrimitive),
    Text(TextPrimitive),
    Number(NumberPrimitive),
    Type(TypePrimitive),
    /// Calls the closure or the function that a pointer leads to.
    Call,
    Drop,
    Panic,
    Exit,
}

#[derive(Clone, Copy)]
pub enum MemoryPrimitive {
    /// Gives its argument back as another type.
    Same,
    Nothing,
    Dangling,
    Allocate,
    Reallocate,
    Free,
    Add,
    Extra,
    WithExtra,
    Address,
    Take,
    Read,
    Write,
    Shift,
    Duplicate,
    Swap,
    Relocate,
}

#[derive(Clone, Copy)]
pub enum TextPrimitive {
    Print,
    Compare,
    Find,
    FindLast,
    Hash,
    FirstChar,
    LastChar,
    CountChars,
    Encode,
    Convert,
    CharIs,
    ValidLength,
    Digits,
    Exponent,
    FloatText,
    ParseFloat,
}

#[derive(Clone, Copy)]
pub enum NumberPrimitive {
    Add,
    Subtract,
    Multiply,
    CountOnes,
    LeadingZeros,
    Float,
    FloatToBits,
    FloatFromBits,
}

#[derive(Clone, Copy)]
pub enum TypePrimitive {
    Identity,
    IdentityOfValue,
    IsPlain,
    Bytes,
    Alignment,
    RoughBytes,
    HasVariants,
    VariantNumber,
    VariantName,
    VariantShape,
    SetDefaultVariant,
}

impl Primitive {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "transmute" | "raw" | "shared" | "get" | "cast" => Self::Memory(MemoryPrimitive::Same),
            "forget" => Self::Memory(MemoryPrimitive::Nothing),
            "dangling" => Self::Memory(MemoryPrimitive::Dangling),
            "allocate" => Self::Memory(MemoryPrimitive::Allocate),
            "reallocate" => Self::Memory(MemoryPrimitive::Reallocate),
            "free" => Self::Memory(MemoryPrimitive::Free),
            "add" => Self::Memory(MemoryPrimitive::Add),
            "extra" | "len" => Self::Memory(MemoryPrimitive::Extra),
            "with_extra" | "slice" => Self::Memory(MemoryPrimitive::WithExtra),
            "address" => Self::Memory(MemoryPrimitive::Address),
            "take" => Self::Memory(MemoryPrimitive::Take),
            "read" => Self::Memory(MemoryPrimitive::Read),
            "write" => Self::Memory(MemoryPrimitive::Write),
            "move_items" => Self::Memory(MemoryPrimitive::Shift),
            "copy_items" => Self::Memory(MemoryPrimitive::Duplicate),
            "swap" => Self::Memory(MemoryPrimitive::Swap),
            "move_value" => Self::Memory(MemoryPrimitive::Relocate),
            "print_text" => Self::Text(TextPrimitive::Print),
            "compare_texts" => Self::Text(TextPrimitive::Compare),
            "find_text" => Self::Text(TextPrimitive::Find),
            "find_last_text" => Self::Text(TextPrimitive::FindLast),
            "hash_bytes" => Self::Text(TextPrimitive::Hash),
            "first_char" => Self::Text(TextPrimitive::FirstChar),
            "last_char" => Self::Text(TextPrimitive::LastChar),
            "count_chars" => Self::Text(TextPrimitive::CountChars),
            "char_text" => Self::Text(TextPrimitive::Encode),
            "converted_text" => Self::Text(TextPrimitive::Convert),
            "char_is" => Self::Text(TextPrimitive::CharIs),
            "valid_utf8_length" => Self::Text(TextPrimitive::ValidLength),
            "digits_of" => Self::Text(TextPrimitive::Digits),
            "integer_exponent_text" => Self::Text(TextPrimitive::Exponent),
            "float_text" => Self::Text(TextPrimitive::FloatText),
            "parse_float" => Self::Text(TextPrimitive::ParseFloat),
            "sum_and_overflow" => Self::Number(NumberPrimitive::Add),
            "difference_and_overflow" => Self::Number(NumberPrimitive::Subtract),
            "product_and_overflow" => Self::Number(NumberPrimitive::Multiply),
            "ones_in" => Self::Number(NumberPrimitive::CountOnes),
            "zeros_before" => Self::Number(NumberPrimitive::LeadingZeros),
            "float_function" => Self::Number(NumberPrimitive::Float),
            "float_to_bits" => Self::Number(NumberPrimitive::FloatToBits),
            "float_from_bits" => Self::Number(NumberPrimitive::FloatFromBits),
            "type_number" => Self::Type(TypePrimitive::Identity),
            "type_number_of" => Self::Type(TypePrimitive::IdentityOfValue),
            "is_plain_data" => Self::Type(TypePrimitive::IsPlain),
            "bytes_in" => Self::Type(TypePrimitive::Bytes),
            "alignment_of" => Self::Type(TypePrimitive::Alignment),
            "rough_size_of" => Self::Type(TypePrimitive::RoughBytes),
            "has_variants" => Self::Type(TypePrimitive::HasVariants),
            "variant_number" => Self::Type(TypePrimitive::VariantNumber),
            "variant_name" => Self::Type(TypePrimitive::VariantName),
            "variant_shape" => Self::Type(TypePrimitive::VariantShape),
            "set_default_variant" => Self::Type(TypePrimitive::SetDefaultVariant),
            "call" | "call_mut" | "call_consuming" => Self::Call,
            "drop_in_place" => Self::Drop,
            "start_panic" => Self::Panic,
            "exit" => Self::Exit,
            _ => return None,
        })
    }
}
