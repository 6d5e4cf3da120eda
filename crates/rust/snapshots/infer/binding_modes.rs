fn bump(pair: &mut (Option<u8>, bool)) -> u8 {
    match pair {
        (Some(count), true) => *count += 1,
        _ => return 0,
    }
    1
}

fn main() {}
