match Some(3u8) {
    Some(0..=254) | None => {}
}
