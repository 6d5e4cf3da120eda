fn pick<'a, 'b>(a: &'a i32, b: &'b i32) -> &'a i32 {
    b
}

fn main() {
    let mut x = 1;
    let r = &mut x;
    let r = (&mut x, *r);
}
