fn consume(text: String, ready: bool) {
    let late;
    if ready {
        late = 1;
    }
    let copy = late;
    loop {
        drop(text);
    }
}

fn main() {}
