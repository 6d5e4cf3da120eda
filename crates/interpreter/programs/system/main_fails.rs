struct Loud;

impl Drop for Loud {
    fn drop(&mut self) {
        println!("dropped");
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let _loud = Loud;
    let number: u8 = "many".parse()?;
    println!("{number}");
    Ok(())
}
