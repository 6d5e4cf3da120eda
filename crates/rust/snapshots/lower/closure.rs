fn count(mut clicks: i32) {
    let mut click = || clicks += 1;
    click();
}
