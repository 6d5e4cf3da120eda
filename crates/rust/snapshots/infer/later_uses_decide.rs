const SIZE: u64 = 4 * 8;

fn main() {
    let mut sizes = Vec::new();
    sizes.push(SIZE);
    let plain = 1;
    let plain = loop {
        break plain as f32;
    };
}
