fn main() {
    let later = async { 1 };
}
