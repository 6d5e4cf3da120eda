fn first<'a>(words: &'a [String]) -> &'a str {
    &words[0]
}
fn main() {
    let count = 1;
    let mut words = vec![String::new()];
    let all = &mut words;
    let again = &mut *all;
    again.truncate(count);
    let word = first(&words);
    for _other in &words {
        println!("'b {word}");
    }
}
