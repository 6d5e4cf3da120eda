fn main() {
    #[cfg(target_family = "wasm")]
    faultline_page::ui::start();
}
