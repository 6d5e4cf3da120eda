fn main() {
    let text = "abc";
    for start in 2..6 {
        println!("{:?}", &text[start..]);
    }
}
