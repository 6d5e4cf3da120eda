use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU8, AtomicUsize, Ordering::SeqCst};
use std::sync::{LazyLock, OnceLock};

static COUNT: AtomicUsize = AtomicUsize::new(0);
static NAME: OnceLock<String> = OnceLock::new();
static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    println!("making the table");
    vec![1, 2]
});

fn main() {
    println!("{} {} {COUNT:?}", COUNT.fetch_add(2, SeqCst), COUNT.fetch_sub(1, SeqCst));
    println!("{:?} {:?}", COUNT.compare_exchange(0, 5, SeqCst, SeqCst), COUNT.compare_exchange(1, 5, SeqCst, SeqCst));
    let signed = AtomicI32::new(-6);
    println!("{} {} {}", signed.fetch_or(1, SeqCst), signed.fetch_max(-9, SeqCst), signed.fetch_min(-9, SeqCst));
    println!("{} {} {}", signed.fetch_and(0xff, SeqCst), signed.swap(4, SeqCst), signed.into_inner());
    let byte = AtomicU8::new(255);
    byte.fetch_add(2, SeqCst);
    let flag = AtomicBool::default();
    flag.store(true, SeqCst);
    println!("{} {} {flag:?}", byte.load(SeqCst), flag.fetch_and(false, SeqCst));

    println!("{NAME:?} {:?} {TABLE:?}", NAME.get());
    println!("{}", NAME.get_or_init(|| String::from("first")));
    println!("{:?} {NAME:?} {}", NAME.set(String::from("late")), NAME.clone() == OnceLock::default());
    println!("{} {} {TABLE:?}", TABLE.len(), TABLE[1]);
    println!("{}", *LazyLock::<u8>::default());
}
