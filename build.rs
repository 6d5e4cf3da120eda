fn main() {
    // The site's build cuts the page's module into parts, and needs the relocations to see what belongs to which.
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-bin=page=--emit-relocs");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
