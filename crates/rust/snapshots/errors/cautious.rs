fn first_or_new(names: &mut Vec<String>) -> &String {
    if let Some(first) = names.first() {
        return first;
    }
    names.push(String::new());
    &names[0]
}
