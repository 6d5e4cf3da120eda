fn append_length(v: &mut Vec<usize>) {
    v.push(v.len());
}

fn main() {}
