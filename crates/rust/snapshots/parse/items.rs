use std::collections::{HashMap, HashSet as Set};

#[derive(Clone)]
enum Token<'a, T: Copy + 'a> {
    Word(&'a str),
    Pair { left: T, right: [T; 2] },
    End,
}

impl<'a> Token<'a, u8> {
    fn reset(&mut self) {}
}

fn main() {
    const LIMIT: usize = 3;
}
