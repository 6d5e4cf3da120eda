//! Collects the TypeScript declarations of Rust types. Only the test that writes `faultline.d.ts` uses this.

use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};

pub struct Declarations {
    config: Config,
    /// Each type's declaration, sorted by name: ts-rs visits a type's fields in another order at every build.
    declared: BTreeMap<String, String>,
    /// For each form of input, the names of its type and of its output's type.
    pub forms: Vec<(String, String)>,
    /// The names of the labs' `Recorded` types.
    pub recorded: Vec<String>,
}

impl Default for Declarations {
    fn default() -> Self {
        Self {
            config: Config::new().with_large_int("number"),
            declared: BTreeMap::new(),
            forms: Vec::new(),
            recorded: Vec::new(),
        }
    }
}

impl Declarations {
    pub fn add_form<Input: TS + 'static, Output: TS + 'static>(&mut self) {
        let names = (self.add::<Input>(), self.add::<Output>());
        self.forms.push(names);
    }

    pub fn add_recorded<Recorded: TS + 'static>(&mut self) {
        let name = self.add::<Recorded>();
        self.recorded.push(name);
    }

    /// Declares a type and all that it mentions, and gives its name.
    pub fn add<T: TS + 'static + ?Sized>(&mut self) -> String {
        let name = T::name(&self.config);
        // Only derived types have a path. The others, such as lists, need no declaration.
        if T::output_path().is_some() && !self.declared.contains_key(&name) {
            self.declared
                .insert(name.clone(), format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config)));
            T::visit_dependencies(self);
        }
        name
    }

    pub fn add_alias(&mut self, name: &str, definition: &str) {
        self.declared.insert(name.into(), format!("export type {name} = {definition};"));
    }

    pub fn into_text(self) -> String {
        self.declared.into_values().map(|declaration| declaration + "\n\n").collect()
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        self.add::<T>();
    }
}
