struct Server { sessions: Vec<u32>, log: Vec<String> }
impl Server {
    fn note(&mut self) {}
    fn close(&mut self) {
        for _session in &mut self.sessions {
            self.note();
        }
    }
}
fn two_elements(v: &mut Vec<u32>) {
    std::mem::swap(&mut v[0], &mut v[1]);
}
fn next_round(line: &mut String) {
    let mut seen = Vec::new();
    loop {
        line.clear();
        seen.push(line.trim());
    }
}
fn by_a_closure(mut rate: u32) -> u32 {
    let taxed = |price: u32| price * rate;
    rate += 1;
    taxed(1)
}
