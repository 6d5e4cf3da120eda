fn local<'a>() -> &'a i32 {
    let x = 1;
    &x
}

fn unrelated<'a, 'b>(a: &'a i32, b: &'b i32) -> &'a i32 {
    b
}

fn unnamed<'a>(a: &'a i32, b: &i32) -> &'a i32 {
    b
}

fn main() {}
