mod shapes {
    pub trait Shape: Sized {
        type Unit: Copy;
        fn area(&self) -> Self::Unit;
    }
}
fn twice(step: impl for<'a> Fn(&'a str) -> usize + 'static) -> Box<dyn Fn() -> usize> {
    Box::new(move || step("a") * 2)
}
