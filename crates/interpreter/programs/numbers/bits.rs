fn main() {
    for a in [0i32, 1, -1, 0x1234_5678, -0x70f0_0000, i32::MIN] {
        println!("{} {} {} {}", a.count_ones(), a.count_zeros(), a.leading_zeros(), a.trailing_zeros());
        println!("{} {} {:x} {:x} {:x} {:x}", a.leading_ones(), a.trailing_ones(), a.reverse_bits(), a.swap_bytes(), a.to_be(), a.to_le());
        println!("{:?} {:?}", a.to_le_bytes(), a.to_be_bytes());
        for bits in [0, 4, 31, 32, 37] {
            print!("{:x} {:x} {:x} {:x} ", a.rotate_left(bits), a.rotate_right(bits), a.wrapping_shl(bits), a.wrapping_shr(bits));
            println!("{:?} {:?}", a.checked_shl(bits), a.checked_shr(bits));
        }
    }
    println!("{:x} {:x}", u16::from_le_bytes([1, 2]), u16::from_be_bytes([1, 2]));
    println!("{} {:x}", i32::from_be_bytes([255, 255, 255, 254]), u32::from_le_bytes([1, 2, 3, 4]));
    println!("{:x} {:?}", u64::from_be_bytes([1, 2, 3, 4, 5, 6, 7, 8]), 258u64.to_le_bytes());
    println!("{:x} {:x} {:x}", 0x81u8.rotate_left(1), 1u128.rotate_right(1), (-2i8).swap_bytes());
}
