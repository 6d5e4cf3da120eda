fn main() {
    let text = String::from("café");
    for end in 2..6 {
        println!("{}", &text[..end]);
    }
}
