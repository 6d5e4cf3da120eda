fn split(mut pair: (String, String)) {
    let left = pair.0;
    let right = &pair.1;
    let whole = &pair;
    pair.0 = left;
    let restored = pair;
}

fn main() {}
