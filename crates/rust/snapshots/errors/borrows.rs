fn twice(mut x: i32) {
    let one = &mut x;
    let other = &mut x;
    *one = 1;
}

fn moved_while_borrowed(text: String) {
    let view = &text;
    drop(text);
    view.len();
}

fn dangling() {
    let outer;
    {
        let inner = 1;
        outer = &inner;
    }
    let value = *outer;
}

fn main() {}
