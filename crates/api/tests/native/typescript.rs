use faultline_service::api::typescript::declarations;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/api/faultline.d.ts");

#[test]
fn the_declarations_are_those_of_the_rust_types() {
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(FILE, declarations()).unwrap();
    }
    let written = std::fs::read_to_string(FILE).unwrap().replace("\r\n", "\n");
    assert!(written == declarations(), "run: UPDATE_TYPES=1 cargo test --workspace typescript");
}
