fn say(n: i32) -> i32 {
    print!("{n} ");
    n
}
struct P {
    a: i32,
    b: i32,
}
fn main() {
    let p = P { b: say(1), a: say(2) };
    let mut list = [0; 4];
    list[say(3) as usize] = say(4);
    list[say(0) as usize] += say(5);
    let mut v = vec![0; 4];
    v[say(1) as usize] = say(6);
    v[say(2) as usize] += say(7);
    let mut x = 1;
    let y =
        x + {
            x = 10;
            x
        } + x;
    let t = (
        x,
        {
            x += 1;
            x
        },
        x,
    );
    x += {
        x = 100;
        1
    };
    println!("{} {} {list:?} {v:?} {y} {t:?} {x}", p.a, p.b);
    println!("{} {} {}", -7 / 2, -7 % 3, -8 >> 1);
    println!("{} {} {} {} {}", 300i32 as u8, -1i32 as u64, 1e10 as i32, f64::NAN as u8, 16777217 as f32);
    println!("{} {}", 0.1f32 + 0.2, (u64::MAX as u128 * 3) as f64);
    println!("{} {}", false & (say(8) > 0), false && say(9) > 0);
    let copy = list;
    list[0] = 9;
    println!("{copy:?} {}", 200u8 + list[0] as u8 * 10);
}
