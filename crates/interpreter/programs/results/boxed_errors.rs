use std::error::Error;
use std::fmt;
use std::sync::Arc;

#[derive(Debug)]
struct Outer(std::num::ParseIntError, u32);

impl fmt::Display for Outer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "outer {}", self.1)
    }
}

impl Error for Outer {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(&self.0)
    }
}

fn outer() -> Outer {
    Outer("x".parse::<u8>().unwrap_err(), 1)
}

fn fail(how: u8) -> Result<u8, Box<dyn Error>> {
    match how {
        0 => Err("plain \"text\"".into()),
        1 => Err(format!("number {how}"))?,
        2 => Ok("300".parse::<u8>()?),
        _ => Err(outer())?,
    }
}

#[allow(deprecated)]
fn main() {
    for how in 0..4 {
        let mut error = fail(how).unwrap_err();
        println!("{error} | {error:?} | {:?} | {}", error.source(), error.is::<Outer>());
        println!("{} | {}", error.description(), error.cause().is_some());
        if let Some(outer) = error.downcast_mut::<Outer>() {
            outer.1 += 1;
        }
        println!("{:?}", error.downcast_ref::<Outer>());
        match error.downcast::<Outer>() {
            Ok(outer) => println!("{outer}"),
            Err(other) => println!("still {other:>14}"),
        }
    }
    let shared: [Box<dyn Error + Send + Sync>; 3] = ["a".into(), String::from("b").into(), outer().into()];
    for error in &shared {
        println!("{error} {}", error.downcast_ref::<Outer>().is_some());
    }
    println!("{:?}", Error::source(&Box::new(outer())));
    println!("{:?}", Error::source(&Arc::new(outer())));
    println!("{:?}", Error::source(&&outer()));
}
