fn through_mutable<'a, 'b>(outer: &'a mut &'b mut i32) -> &'a i32 {
    &**outer
}

fn through_shared<'a, 'b>(outer: &'a &'b i32) -> &'b i32 {
    &**outer
}

fn main() {}
