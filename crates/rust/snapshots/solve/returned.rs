fn get<'a, 'b>(pair: &'b mut (i32, i32)) -> &'a i32 {
    let part = &pair.0;
    part
}

fn main() {}
