struct Loud(&'static str);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn some(name: &'static str) -> Option<Loud> {
    Some(Loud(name))
}

fn error(name: &'static str) -> Result<Loud, Loud> {
    Err(Loud(name))
}

fn main() {
    some("kept").unwrap_or(Loud("default"));
    some("first").and(some("second"));
    some("first").or(some("second"));
    some("first").xor(some("second"));
    some("first").xor(None);
    some("first").zip(None::<Loud>);
    some("value").map_or(Loud("default"), |_| Loud("mapped"));
    let _ = some("value").ok_or(Loud("error"));
    let captured = Loud("captured");
    some("filtered").filter(move |_| captured.0.is_empty());
    false.then_some(Loud("unwanted"));

    let mut slot = some("old");
    slot.get_or_insert(Loud("spare"));
    let _ = slot.insert(Loud("new"));
    slot.replace(Loud("newer"));

    error("error").unwrap_or(Loud("default"));
    error("error").ok();
    let _ = error("error").and(error("other"));
    let _ = error("error").or(error("other"));
    error("error").map_or(Loud("default"), |value| value);
    let captured = Loud("captured");
    error("error").is_ok_and(move |_| captured.0.is_empty());
    println!("end");
}
