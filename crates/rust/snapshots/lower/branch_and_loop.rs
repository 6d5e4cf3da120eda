fn main() {
    let mut count = 0;
    while count < 3 {
        let label = String::new();
        if count == 1 {
            break;
        }
        count += 1;
    }
}
