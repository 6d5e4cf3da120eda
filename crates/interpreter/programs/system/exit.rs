use std::process::{self, ExitCode};

struct Loud;

impl Drop for Loud {
    fn drop(&mut self) {
        println!("never dropped");
    }
}

fn main() -> ExitCode {
    let _loud = Loud;
    println!("{} {}", ExitCode::from(1) == ExitCode::FAILURE, ExitCode::default() == ExitCode::SUCCESS);
    process::exit(3)
}
