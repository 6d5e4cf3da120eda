use std::time::Duration;

fn main() {
    let samples = [
        Duration::ZERO,
        Duration::from_nanos(999),
        Duration::from_nanos(1050),
        Duration::from_micros(2500),
        Duration::from_micros(999_999),
        Duration::from_millis(1500),
        Duration::from_secs(60),
        Duration::new(1, 2_000_000_001),
    ];
    for time in samples {
        println!("{time:?} {time:.0?} {time:.1?} {time:.11?} [{time:8?}] [{time:>+12.2?}]");
        println!("{} {} {} {} {}", time.as_secs(), time.as_millis(), time.as_micros(), time.as_nanos(), time.is_zero());
        println!("{} {} {} {} {}", time.subsec_millis(), time.subsec_micros(), time.subsec_nanos(), time.as_secs_f32(), time.as_secs_f64());
        let second = Duration::from_secs(1);
        println!("{:?} {:?} {:?} {}", time.checked_add(second), time.checked_sub(second), time.saturating_sub(second), time < second);
        println!("{:?} {:?} {:?} {:?}", time + second, time * 3, time / 7, time.mul_f64(0.3));
    }
    let mut total: Duration = samples.iter().sum();
    total += Duration::from_secs_f32(2.7);
    total -= Duration::from_secs_f64(0.9999999999);
    println!("{total:?} {:?}", total.saturating_add(Duration::from_secs(u64::MAX)));
}
