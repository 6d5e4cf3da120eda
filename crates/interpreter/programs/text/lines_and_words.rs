fn main() {
    for text in ["", "\n", "a\nb", "a\r\nb\r\n", "a\n\n\r\nb\r", "\r\r\n"] {
        println!("{:?} {:?}", text.lines().collect::<Vec<_>>(), text.lines().rev().collect::<Vec<_>>());
    }
    for text in ["", "  ", "one", " één\ttwo\u{2003}three \n", "a b"] {
        println!("{:?} {:?}", text.split_whitespace().collect::<Vec<_>>(), text.split_whitespace().rev().collect::<Vec<_>>());
        let mut words = text.split_ascii_whitespace();
        println!("{:?} {:?} {:?} {:?}", words.next_back(), words.size_hint(), words.next(), words.next());
    }
}
