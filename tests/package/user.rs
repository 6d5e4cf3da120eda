//! The program of a new Rust project that depends on Faultline.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let output = faultline::solve(r#"{"lab": "heap", "input": {"slots": [["a", 1], ["b", 2]], "index": 0}}"#)?;
    println!("{output}");
    assert!(output.contains(r#""removed":"a""#));
    Ok(())
}
