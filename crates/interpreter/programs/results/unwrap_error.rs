#[derive(Debug)]
struct Problem {
    code: u8,
}

impl Drop for Problem {
    fn drop(&mut self) {
        println!("drop {}", self.code);
    }
}

fn main() {
    let result: Result<(), Problem> = Err(Problem { code: 7 });
    result.unwrap();
}
