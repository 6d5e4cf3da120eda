//! Trunk's last step. It is Rust, so that building the site needs no shell.

fn main() -> std::io::Result<()> {
    let setting = |name| std::env::var_os(name).expect("Trunk sets this for its hooks");
    faultline::site::finish(setting("TRUNK_STAGING_DIR").as_ref(), setting("TRUNK_PROFILE") == "release")
}
