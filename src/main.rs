fn main() {
    faultline_page::ui::start();
}
