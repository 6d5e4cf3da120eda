fn show(text: String) {
    println!("{text:?} has room for {}", text.capacity());
}

fn main() {
    show(5.to_string());
    show((-5).to_string());
    show(5i8.to_string());
    show((-5i16).to_string());
    show(5i64.to_string());
    show(5isize.to_string());
    show(5i128.to_string());
    show(25u8.to_string());
    show(12345usize.to_string());
    show(1.5.to_string());
    show('é'.to_string());
    show(true.to_string());
    show((&&"ab").to_string());
    show(std::borrow::Cow::from("ab").to_string());
    show("ŉŉ".to_uppercase());
    show("ıı".to_uppercase());
    show("abc".replace("b", "x"));
    show("abc".replace("b", ""));
    show("abc".replace('q', "xy"));
    show("abc".replace(['b'], "x"));
    show("abc".replacen("b", "x", 1));
    show("ab".repeat(3));
    show(["a", "b"].join(", "));
    show("abc".chars().rev().collect());
    show(['a'; 9].iter().collect());
    show(String::from("abc") + "d");
    show(String::from("abcdef").split_off(2));
    show(String::from_utf8_lossy(&[97, 255]).into_owned());

    let mut text = String::with_capacity(10);
    text.clone_from(&String::from("abc"));
    println!("{}", text.capacity());
    text.shrink_to_fit();
    text.reserve_exact(2);
    println!("{}", text.capacity());
    text.reserve(20);
    show(text);
}
