use std::fmt::{self, Debug, Display};
use std::ops::{Add, AddAssign, Deref, Index, IndexMut, Mul, Neg};
trait Named {
    fn name(&self) -> String {
        "thing".into()
    }
}
trait Animal: Named + Debug {
    fn legs(&self) -> u8;
    fn grow(&mut self) {}
    fn into_name(self: Box<Self>) -> String {
        self.name()
    }
}
#[derive(Debug)]
struct Dog(u8);
#[derive(Debug)]
struct Fish;
impl Named for Dog {
    fn name(&self) -> String {
        format!("dog {}", self.0)
    }
}
impl Named for Fish {}
impl Animal for Dog {
    fn legs(&self) -> u8 {
        4
    }
    fn grow(&mut self) {
        self.0 += 1
    }
}
impl Animal for Fish {
    fn legs(&self) -> u8 {
        0
    }
}
trait Shout {
    fn shout(&self) -> String;
}
impl<T: Display + ?Sized> Shout for T {
    fn shout(&self) -> String {
        self.to_string().to_uppercase()
    }
}
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
struct V(f64, f64);
impl Add for V {
    type Output = V;
    fn add(self, o: V) -> V {
        V(self.0 + o.0, self.1 + o.1)
    }
}
impl Mul<V> for f64 {
    type Output = V;
    fn mul(self, o: V) -> V {
        V(self * o.0, self * o.1)
    }
}
impl Neg for V {
    type Output = V;
    fn neg(self) -> V {
        -1.0 * self
    }
}
impl AddAssign for V {
    fn add_assign(&mut self, o: V) {
        *self = *self + o
    }
}
impl Display for V {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "v({:.1}, {})", self.0, self.1)
    }
}
struct Table(Vec<i32>);
impl Index<(usize, usize)> for Table {
    type Output = i32;
    fn index(&self, (r, c): (usize, usize)) -> &i32 {
        &self.0[r * 2 + c]
    }
}
impl IndexMut<(usize, usize)> for Table {
    fn index_mut(&mut self, (r, c): (usize, usize)) -> &mut i32 {
        &mut self.0[r * 2 + c]
    }
}
impl Deref for Table {
    type Target = [i32];
    fn deref(&self) -> &[i32] {
        &self.0
    }
}
fn compose<A, B, C>(f: impl Fn(A) -> B, g: impl Fn(B) -> C) -> impl Fn(A) -> C {
    move |x| g(f(x))
}
fn main() {
    let mut zoo: Vec<Box<dyn Animal>> = vec![Box::new(Dog(1)), Box::new(Fish)];
    for animal in &mut zoo {
        animal.grow();
        let named: &dyn Named = &**animal;
        println!("{} {} {animal:?}", named.name(), animal.legs());
    }
    println!("{:?}", zoo.into_iter().map(|a| a.into_name()).collect::<Vec<_>>());
    let mut v = V::default();
    v += -V(1.0, 2.5) + 2.0 * V(3.0, 0.5);
    println!("{} {} {}", v.shout(), "hi".shout(), v < V(5.0, 0.0));
    let mut table = Table(vec![0; 4]);
    table[(1, 0)] += 5;
    println!("{} {:?}", table.len(), table.iter().max());
    let functions: [fn(i32) -> Option<i32>; 3] = [Some, |x| x.checked_neg(), i32::checked_abs];
    println!("{:?} {}", functions.map(|f| f(i32::MIN)), compose(str::len, |n: usize| n * 2)("four"));
}
