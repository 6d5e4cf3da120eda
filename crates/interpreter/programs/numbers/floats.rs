fn main() {
    for x in [0.0f64, -0.0, 0.5, -2.5, 3.5, 1e-310, f64::MAX, f64::NEG_INFINITY, f64::NAN] {
        println!("{:?}", [x.abs(), x.signum(), x.floor(), x.ceil(), x.round(), x.round_ties_even(), x.trunc(), x.fract()]);
        println!("{:?}", [x.is_nan(), x.is_finite(), x.is_infinite(), x.is_normal(), x.is_sign_positive(), x.is_sign_negative()]);
        println!("{:?}", [x.recip(), x.sqrt(), x.powi(3), x.powi(-2), x.to_degrees(), x.to_radians(), x.mul_add(2.0, 1.0)]);
        println!("{:?}", [x.max(1.0), x.min(1.0), x.clamp(-1.0, 1.0), x.copysign(-1.0), x.midpoint(f64::MAX)]);
        println!("{:?} {:?} {:?} {:?}", x.rem_euclid(-2.0), x.div_euclid(-2.0), x.total_cmp(&0.0), x.total_cmp(&-1.0));
    }
    let x = 0.7f64;
    println!("{:.9?} {:.9?}", [x.sin(), x.cos(), x.tan(), x.asin(), x.acos(), x.atan(), x.atan2(2.0)], x.sin_cos());
    println!("{:.9?}", [x.sinh(), x.cosh(), x.tanh(), x.exp(), x.exp2(), x.exp_m1(), x.ln_1p()]);
    println!("{:.9?}", [x.ln(), x.log2(), x.log10(), x.log(3.0), x.cbrt(), x.hypot(2.0), x.powf(1.5)]);
    let y = 1.1f32;
    println!("{:?}", [y.powi(10), y.sqrt(), y.to_degrees(), y.to_radians(), y.fract(), y.midpoint(2.0), 1.0f32.to_radians()]);
}
