fn main() {
    let text = "aé€😀z";
    let mut letters = text.chars();
    println!("{:?} {:?} {:?} {:?}", letters.size_hint(), letters.next(), letters.next_back(), letters.as_str());
    println!("{letters:?} {} {:?} {:?}", letters.clone().count(), letters.clone().last(), letters.clone().nth(1));
    let mut indexed = text.char_indices();
    println!("{:?} {:?} {} {}", indexed.nth(1), indexed.next_back(), indexed.offset(), indexed.as_str());
    println!("{:?}", indexed.rev().collect::<Vec<_>>());
    println!("{:?} {:?} {}", text.bytes().nth(1), text.bytes().next_back(), text.bytes().len());
    println!("{:?}", (0..13).filter(|at| text.is_char_boundary(*at)).collect::<Vec<_>>());
    println!("{} {} {:?} {:?} {:?}", &text[1..3], &text[..=2], text.get(2..), text.get(6..), text.get(..99));
    println!("{:?} {:?} {}", text.split_at(3), text.split_at_checked(4), text.is_ascii());
    println!("{} {} {}", "straße".to_uppercase(), "ΟΔΟΣ".to_lowercase(), "ab".repeat(3));
    println!("{} {} {}", text.to_ascii_uppercase(), "ÉA".to_ascii_lowercase(), text.eq_ignore_ascii_case("Aé€😀Z"));
    println!("{} {} {}", "é\n\"".escape_debug(), "é\n\"".escape_default(), "\t".escape_debug().count());
}
