struct Loud(i32);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn main() {
    let mut items = vec![Loud(1), Loud(2), Loud(3), Loud(4)];
    items.retain(|item| {
        let _made: [Loud; 2] = std::array::from_fn(|index| {
            assert!(item.0 < 3 || index == 0, "no more");
            Loud(10 * item.0 + index as i32)
        });
        item.0 == 2
    });
}
