fn parsed(texts: &[&str]) -> impl Iterator<Item = Result<i32, String>> {
    texts.iter().map(|text| {
        print!("<{text}> ");
        text.parse().map_err(|_| format!("bad {text}"))
    })
}

fn main() {
    for texts in [&["2", "3", "4"][..], &["2", "x", "y"], &[]] {
        println!("{:?}", parsed(texts).collect::<Result<Vec<_>, _>>().map(|all| (all.capacity(), all)));
        println!("{:?}", parsed(texts).sum::<Result<i32, _>>());
        println!("{:?}", parsed(texts).product::<Result<i32, _>>());
        println!("{:?}", parsed(texts).map(Result::ok).collect::<Option<Vec<_>>>());
        println!("{:?}", parsed(texts).map(Result::ok).sum::<Option<i32>>());
        println!("{:?}", parsed(texts).map(Result::ok).product::<Option<i32>>());
        println!("{:?}", parsed(texts).map(|number| number.map(drop)).collect::<Result<(), _>>());
    }
}
