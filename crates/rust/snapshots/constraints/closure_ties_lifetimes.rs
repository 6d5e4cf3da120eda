fn remember<'a, T: 'a>(slot: &mut &'a T, value: &'a T) {
    let mut store = || *slot = value;
    store();
}
