struct Noisy(i32);
impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn parse(text: &str) -> Result<(Noisy, i32), std::num::ParseIntError> {
    let _guard = Noisy(1);
    Ok((Noisy(2), text.parse::<i32>()?))
}
fn main() {
    let found = 'outer: loop {
        let _a = Noisy(3);
        for i in 0.. {
            let b = Noisy(10 + i);
            if i == 0 {
                continue;
            }
            if i == 2 {
                break 'outer b;
            }
        }
    };
    println!("{} {}", parse("x").is_ok(), parse("4").is_ok());
    let value = 'block: {
        let _c = Noisy(4);
        if found.0 > 3 {
            break 'block 1;
        }
        2
    };
    match (Some(Noisy(5)), Noisy(6)) {
        (Some(inner), _) if inner.0 == value => {}
        (Some(ref inner), last) => println!("{} {}", inner.0, last.0),
        _ => {}
    }
    std::mem::forget(Noisy(7));
    let mut option = Some(Noisy(8));
    option = None;
    println!("{}", option.is_none());
}
