use std::time::Duration;

fn main() {
    println!("{:?}", Duration::from_secs(1) - Duration::from_secs(2));
}
