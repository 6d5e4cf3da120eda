fn main() {
    let mut text = String::new();
    let kept = text;
    println!("{kept}");
    text = String::new();
    let view = &text;
    if kept.is_empty() {
        println!("nothing");
    } else {
        println!("{view}");
    }
    drop(text);
}
