#[derive(Debug, Default)]
struct Unit;
#[derive(Debug, Default)]
struct Nested {
    id: u8,
    ratio: f32,
    tags: Vec<&'static str>,
    next: Option<Box<Nested>>,
    unit: Unit,
    pair: (char, ()),
}
fn main() {
    let inner = Nested { id: 255, ratio: 0.1, tags: vec!["a\"b", "\n"], ..Default::default() };
    let outer = Nested { next: Some(Box::new(inner)), ..Default::default() };
    println!("{outer:?}\n{outer:#?}\n{outer:04.1x?}");
    let (width, digits) = (9, 2);
    println!(
        "[{:>width$.digits$}] [{:<+8.1e}] [{:*^7}] [{:#010b}] [{:#X}] [{:08.3}]",
        3.14159, 1234.5, 'é', 5, -1i8, -1.5
    );
    println!("[{0:1$}] [{0:<1$}] [{2:.*}] {{}}", 3, 4, 1.0f32 / 3.0);
    println!("[{:5}] [{:.2}] [{:>5?}] [{:5?}] [{:6}]", true, "héllo", Some(1), (1, "a"), f64::NAN);
    println!("{} {:?} {:?} {:?} {} {:?}", 1e21, 1e21, 1e-7, 1.0, -0.0, f32::MAX);
    println!("{} {} {:.0} {:.0} {:.1}", u128::MAX, i128::MIN, 0.5, 1.5, 0.25);
    println!("{:?} {:?} {:?} {:?}", 1..3, ..=2, (1,), '\'');
    eprintln!("not on standard output");
    print!("{}", dbg!(1 + 1));
}
