fn main() {
    for c in ['a', 'Z', '7', ' ', '\n', '\'', '~', '\x7f', 'ß', 'İ', '½', '\u{301}', '🦀'] {
        println!("{:?}", [c.is_alphabetic(), c.is_alphanumeric(), c.is_numeric(), c.is_whitespace(), c.is_control()]);
        println!("{:?}", [c.is_uppercase(), c.is_lowercase(), c.is_digit(11), c.eq_ignore_ascii_case(&'A')]);
        println!("{:?}", [c.is_ascii(), c.is_ascii_alphabetic(), c.is_ascii_alphanumeric(), c.is_ascii_digit(), c.is_ascii_hexdigit()]);
        println!("{:?}", [c.is_ascii_uppercase(), c.is_ascii_lowercase(), c.is_ascii_whitespace()]);
        println!("{:?}", [c.is_ascii_graphic(), c.is_ascii_punctuation(), c.is_ascii_control()]);
        println!("{:?} {:?} {:?} {}", c.to_ascii_uppercase(), c.to_ascii_lowercase(), c.to_digit(36), c.len_utf8());
        println!("{:?} {:?}", c.to_uppercase().to_string(), c.encode_utf8(&mut [0; 4]));
        println!("{:?} {:?}", c.to_lowercase().next_back(), c.to_uppercase().size_hint());
        println!("{} {} {:?}", c.escape_default(), c.escape_debug(), c.escape_default().next());
    }
    println!("{:?}", [char::from_u32(0x61), char::from_u32(0xd800), std::char::from_u32(0x11_0000)]);
    println!("{:?}", [char::from_digit(7, 10), char::from_digit(11, 16), std::char::from_digit(2, 2)]);
    println!("[{:>4}] [{:>4}]", 'a'.to_uppercase(), '\n'.escape_default());
    let (mut byte, mut letter) = (b'q', 'Q');
    byte.make_ascii_uppercase();
    letter.make_ascii_lowercase();
    println!("{byte} {letter} {} {} {}", byte.is_ascii_uppercase(), 200u8.is_ascii(), 0xe9u8.to_ascii_uppercase());
}
