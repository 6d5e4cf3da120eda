fn main() {
    let samples = [i8::MIN, -7, -1, 0, 2, 100, i8::MAX];
    for a in samples {
        println!("{a}: {} {} {} {}", a.signum(), a.is_positive(), a.is_negative(), a.unsigned_abs());
        println!("{:?} {:?} {} {}", a.checked_abs(), a.checked_neg(), a.wrapping_abs(), a.wrapping_neg());
        println!("{} {} {:?} {:?}", a.saturating_abs(), a.saturating_neg(), a.checked_ilog2(), a.checked_ilog10());
        for exponent in [0, 1, 2, 7, 8] {
            print!("{:?} {} {}; ", a.checked_pow(exponent), a.wrapping_pow(exponent), a.saturating_pow(exponent));
        }
        println!();
        for b in [i8::MIN, -1, 3] {
            print!("{:?} {:?} {:?} ", a.checked_add(b), a.checked_sub(b), a.checked_mul(b));
            print!("{:?} {:?} {:?} ", a.checked_div(b), a.checked_rem(b), a.checked_rem_euclid(b));
            print!("{} {} {} {} ", a.saturating_add(b), a.saturating_sub(b), a.saturating_mul(b), a.saturating_div(b));
            print!("{} {} {} {} {} ", a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b), a.wrapping_div(b), a.wrapping_rem(b));
            print!("{:?} {:?} {:?} ", a.overflowing_add(b), a.overflowing_sub(b), a.overflowing_mul(b));
            println!("{} {}", a.midpoint(b), a.abs_diff(b));
        }
    }
    for (a, b) in [(7i32, 2), (-7, 2), (7, -2), (-7, -2)] {
        println!("{} {} {} {}", a.div_euclid(b), a.rem_euclid(b), a.abs(), a.pow(3));
    }
}
