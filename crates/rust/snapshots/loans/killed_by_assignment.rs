fn advance<'a>(mut cursor: &'a mut i32, other: &'a mut i32) -> &'a mut i32 {
    let old = &mut *cursor;
    cursor = other;
    *cursor = 1;
    old
}

fn main() {}
