use std::sync::atomic::{AtomicUsize, Ordering};
const SIZE: usize = 2 * 2 + 1;
const EMPTY: Vec<i32> = Vec::new();
static NAMES: [&str; 2] = ["ann", "bo"];
static COUNT: AtomicUsize = AtomicUsize::new(0);
trait Sides {
    const SIDES: u32;
    fn double() -> u32 {
        Self::SIDES * 2
    }
}
struct Triangle;
impl Sides for Triangle {
    const SIDES: u32 = 3;
}
struct Grid<const W: usize, const H: usize>([[u8; W]; H]);
impl<const W: usize, const H: usize> Grid<W, H> {
    fn cells(&self) -> usize {
        W * H + self.0.len()
    }
}
#[derive(Debug, Clone, Copy)]
enum Level {
    Low = -2,
    Middle,
    High = 10,
    Top,
}
fn promoted() -> &'static [i32] {
    &[1, 2 + 3]
}
fn main() {
    let mut a = EMPTY;
    a.push(1);
    println!("{SIZE} {:?} {:?} {}", a, EMPTY, NAMES[1]);
    COUNT.fetch_add(2, Ordering::SeqCst);
    println!("{} {}", COUNT.load(Ordering::SeqCst), Triangle::double());
    println!("{}", Grid([[0; 3]; 2]).cells());
    println!("{} {} {} {}", Level::Low as i32, Level::Middle as u8, Level::High as i64, Level::Top as usize);
    println!("{:?} {}", promoted(), [0u8; 8].len());
    println!("{} {} {}", size_of::<Option<Box<u8>>>(), size_of::<(u8, u32, u16)>(), size_of_val("four"));
}
