use std::num::IntErrorKind;

fn main() {
    for text in ["", "+", "-", "+12", "-128", "-129", "128", "1x", "999x", "99x", "-0", " 1", "٣"] {
        match i8::from_str_radix(text, 10) {
            Ok(number) => println!("{number}"),
            Err(error) => println!("{error} {error:?} {}", *error.kind() == IntErrorKind::InvalidDigit),
        }
        println!("{:?} {:?}", text.parse::<u8>(), u64::from_str_radix(text, 36));
    }
    println!("{:?}", u128::from_str_radix("ffffffffffffffffffffffffffffffff", 16));
    for text in ["", "ab"] {
        let (float, letter) = (text.parse::<f64>().unwrap_err(), text.parse::<char>().unwrap_err());
        println!("{float} {float:?} {letter} {letter:#?}");
    }
    let (number, letter) = (u8::try_from(256).unwrap_err(), char::try_from(0xd800u32).unwrap_err());
    println!("{number} {number:?} {letter} {letter:?}");
}
