fn main() {
    for n in (0..3).step_by(0) {
        println!("{n}");
    }
}
