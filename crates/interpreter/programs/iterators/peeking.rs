fn main() {
    let mut letters = "12+345".chars().inspect(|letter| print!("<{letter}> ")).peekable();
    println!("{:?}", letters.peek());
    println!("{:?}", letters.peek());
    while let Some(digit) = letters.next_if(|letter| letter.is_ascii_digit()) {
        println!("digit {digit}");
    }
    println!("{:?} {:?}", letters.next_if_eq(&'-'), letters.next_if_eq(&'+'));
    if let Some(letter) = letters.peek_mut() {
        *letter = 'x';
    }
    println!("{:?} {:?} {:?} {:?}", letters.next_back(), letters.next_back(), letters.next_back(), letters.next());

    let mut numbers = (0..5).peekable();
    numbers.peek();
    println!("{:?} {}", numbers.size_hint(), numbers.len());
    println!("{} {:?}", numbers.clone().count(), numbers.clone().last());
    println!("{:?} {:?}", numbers.clone().nth(0), numbers.nth(2));
    numbers.nth(7);
    println!("{:?}", numbers.peek());
    println!("{:?} {}", numbers.size_hint(), numbers.count());
}
