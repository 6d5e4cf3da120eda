fn main() {
    let result: Result<&str, u8> = Ok("fine");
    result.unwrap_err();
}
