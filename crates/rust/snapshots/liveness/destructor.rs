struct Guard<'a>(&'a i32);

impl Drop for Guard<'_> {
    fn drop(&mut self) {}
}

fn main() {
    let x = 1;
    let plain = (&x,);
    let guard = Guard(&x);
    let later = 2;
}
