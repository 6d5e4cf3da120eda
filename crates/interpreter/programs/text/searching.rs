fn main() {
    let text = "één, twee, één";
    let word = String::from("één");
    println!("{:?} {:?} {:?} {:?}", text.find(','), text.rfind(','), text.find("twee"), text.rfind(&word));
    println!("{:?} {:?} {:?} {:?}", text.find(""), text.rfind(""), text.find('x'), text.find(&"n"));
    println!("{:?} {:?} {:?}", text.find(char::is_whitespace), text.rfind(['é', 'w']), text.find(&['w', 't'][..]));
    println!("{} {} {}", text.contains("e, "), text.starts_with('é'), text.ends_with(|letter: char| letter == 'é'));
    println!("{} {} {}", "".starts_with(""), "".ends_with(&['a']), "é".starts_with("e"));
    println!("{:?} {:?} {:?}", text.strip_prefix("één"), text.strip_suffix('n'), text.strip_prefix('n'));
    println!("{:?} {:?} {:?}", text.split_once(", "), text.rsplit_once(' '), text.split_once(""));
    let padded = "\u{a0}\t x y \n";
    println!("{:?} {:?} {:?} {:?}", padded.trim(), padded.trim_start(), padded.trim_end(), padded.trim_ascii());
    println!("{:?} {:?} {:?}", "ababa".trim_start_matches("ab"), "ababa".trim_end_matches("ba"), "ab".trim_start_matches(""));
    println!("{:?} {:?} {:?}", "xxéxx".trim_matches('x'), "xx".trim_matches('x'), "1a2".trim_matches(char::is_numeric));
    println!("{:?} {:?}", text.matches("één").collect::<Vec<_>>(), "a1b2".matches(char::is_numeric).rev().collect::<Vec<_>>());
    for pattern in ["", "aa", "é"] {
        println!("{:?}", "aaaéa".match_indices(pattern).collect::<Vec<_>>());
        println!("{:?}", "aaaéa".rmatch_indices(pattern).collect::<Vec<_>>());
        println!("{} {}", "aaaéa".replace(pattern, "-"), "aaaéa".replacen(pattern, "-", 2));
    }
}
