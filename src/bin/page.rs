fn main() {
    faultline::ui::start();
}
