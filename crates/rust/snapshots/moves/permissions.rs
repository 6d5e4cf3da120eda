fn forbidden(shared: &(String, i32), names: [String; 2], index: usize) {
    let behind = shared.0;
    let element = names[index];
    shared.1 = 1;
    index = 2;
}

fn main() {}
