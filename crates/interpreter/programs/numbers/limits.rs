fn main() {
    println!("{} {} {} {} {} {}", i8::MIN, i16::MIN, i32::MIN, i64::MIN, i128::MIN, isize::MIN);
    println!("{} {} {} {} {} {}", i8::MAX, i16::MAX, i32::MAX, i64::MAX, i128::MAX, isize::MAX);
    println!("{} {} {} {} {} {}", u8::MAX, u16::MAX, u32::MAX, u64::MAX, u128::MAX, usize::MAX);
    println!("{} {} {} {} {:?}", u8::MIN, i16::BITS, u128::BITS, usize::BITS, char::MAX);
    println!("{:?}", [f32::MIN, f32::MAX, f32::EPSILON, f32::MIN_POSITIVE, f32::INFINITY, f32::NEG_INFINITY, f32::NAN]);
    println!("{:?}", [f64::MIN, f64::MAX, f64::EPSILON, f64::MIN_POSITIVE, f64::INFINITY, f64::NEG_INFINITY, f64::NAN]);
    println!("{:x} {:x} {}", f32::NAN.to_bits(), f64::NAN.to_bits(), f32::from_bits(0x4049_0fdb));
    println!("{} {} {:?} {:?}", std::i32::MIN, std::u64::MAX, std::f64::EPSILON, std::f32::MAX);
    {
        use std::f32::consts::*;
        println!("{:?}", [PI, E, TAU, SQRT_2, FRAC_PI_2, FRAC_PI_4, LN_2]);
    }
    {
        use std::f64::consts::*;
        println!("{:?}", [PI, E, TAU, SQRT_2, FRAC_PI_2, FRAC_PI_4, LN_2]);
    }
    match 255 {
        u8::MAX => println!("the largest byte"),
        _ => println!("another byte"),
    }
}
