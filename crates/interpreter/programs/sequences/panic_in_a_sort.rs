struct Total(Vec<Box<i32>>);

impl Drop for Total {
    fn drop(&mut self) {
        println!("{}", self.0.iter().map(|number| **number).sum::<i32>());
    }
}

fn main() {
    let mut total = Total((0..50).map(|number| Box::new(number * 37 % 50)).collect());
    total.0.sort_by(|one, other| {
        assert!(**one + **other != 61 || (**one - **other).abs() != 1, "30 and 31 have met");
        one.cmp(other)
    });
}
