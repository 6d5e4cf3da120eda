fn keep<T: 'static>(value: T) {}

fn store<'a, T>(slot: &mut &'a i32, value: T) {
    let alias = slot;
    keep(value);
}

fn main() {}
