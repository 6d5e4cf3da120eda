fn main() {
    for a in [0u32, 1, 6, 64, 1000, u32::MAX] {
        println!("{a}: {} {:?} {}", a.is_power_of_two(), a.checked_next_power_of_two(), a.isqrt());
        println!("{:?} {:?}", a.checked_add_signed(-6), a.checked_add_signed(6));
        for b in [0, 3, u32::MAX] {
            print!("{} {} {} {:?} ", a.abs_diff(b), a.is_multiple_of(b), a.midpoint(b), a.checked_div(b));
            println!("{} {} {}", a.saturating_add(b), a.saturating_sub(b), a.saturating_mul(b));
        }
    }
    println!("{} {} {}", 7u8.div_ceil(2), 7u8.next_multiple_of(5), 100u8.next_power_of_two());
    println!("{} {} {} {}", 1024u64.ilog2(), 999u64.ilog10(), 81u64.ilog(3), u128::MAX.isqrt());
    println!("{:?} {} {}", 3usize.checked_add_signed(-4), 3usize.wrapping_add_signed(-4), 3usize.saturating_add_signed(-4));
    let three = std::num::NonZeroUsize::new(3).unwrap();
    println!("{three} {three:?} {} {} {:?}", three.get(), usize::from(three), std::num::NonZeroUsize::new(0));
}
