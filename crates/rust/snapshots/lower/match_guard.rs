fn take(slot: Option<String>) {
    match slot {
        Some(text) if text.is_empty() => drop(text),
        _ => {}
    }
}

fn main() {}
