//! What the store needs of a browser.

/// Texts by their names, as a browser's local and session storage hold them.
pub trait Storage {
    /// All the names that are in use, or None if the browser blocks this storage.
    fn names(&self) -> Option<Vec<String>>;
    fn get(&self, name: &str) -> Option<String>;
    /// Tells whether the text was stored. If it was not, the old text is still there.
    fn set(&self, name: &str, text: &str) -> bool;
    fn remove(&self, name: &str);
}

/// Where one tab of one site stores its work.
pub struct Places<'a> {
    /// The storage that all tabs share, and that outlasts them.
    pub lasting: &'a dyn Storage,
    /// The storage of this tab alone. It takes what the other refuses, so that the work at least survives a reload.
    pub tab: &'a dyn Storage,
    /// The folder that the site is served from. Two courses on one host share the storage, but not their work.
    pub folder: &'a str,
    /// The time, in milliseconds.
    pub now: f64,
}

impl Places<'_> {
    /// The name in the storage for something of this site.
    pub fn name_of(&self, what: &str) -> String {
        format!("faultline {} {what}", self.folder)
    }
}
