struct Pair {
    left: String,
    right: i32,
}
fn all_modes(mut pair: Pair, total: &mut i32) {
    let mut add = |n| *total += n + pair.right;
    add(1);
    let take = || drop(pair.left);
    pair.right = 2;
    take();
}
