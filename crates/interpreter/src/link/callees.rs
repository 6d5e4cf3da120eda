//! Finds what a call runs.

use super::layout::{PointerKind, Shape};
use super::{Linker, function, generated, type_is_too_large};
use crate::code::{CallSite, Callable};
use crate::ids::LayoutId;
use crate::primitive::Primitive;
use crate::stop::{Outcome, Stop, decline, overwritten, stop};
use faultline_rust::runnable::{AdtDef, CfgStatement, FunctionCode, FunctionId, Implementation, Rvalue, Ty, TyHead};

impl Linker {
    pub fn callee_at<'s>(&mut self, site: &'s CallSite) -> Outcome<&'s Callable> {
        if let Some(known) = site.callee.get() {
            return Ok(known);
        }
        let callee = self.callee(site.function, site.types.clone())?;
        Ok(site.callee.get_or_init(|| callee))
    }

    /// Returns what a call of this function runs. The types must be concrete.
    pub fn callee(&mut self, function: FunctionId, types: Vec<Ty>) -> Outcome<Callable> {
        let key = (function, types);
        if let Some(known) = self.callees.get(&key) {
            return Ok(known.clone());
        }
        let callee = match self.types.implementation(function, &key.1) {
            None => return type_is_too_large(),
            Some(Implementation::Missing) => return stop(Stop::Declined(None)),
            Some(Implementation::Function(function, types)) => self.link(function, &types)?,
            Some(Implementation::Derived) => self.derived(function, &key.1)?,
            Some(Implementation::Dynamic) => {
                self.dynamic_methods.push(key.clone());
                Callable::Dynamic(self.dynamic_methods.len() - 1)
            }
        };
        self.callees.insert(key, callee.clone());
        Ok(callee)
    }

    /// Returns one of the library's functions that the language itself calls.
    pub fn library_callee(&mut self, name: &str, types: Vec<Ty>) -> Outcome<Callable> {
        self.callee(self.declarations().library_function(name), types)
    }

    /// Returns what a method of a `dyn` runs for the type behind it.
    pub fn dynamic_callee(&mut self, method: usize, behind: LayoutId) -> Outcome<Callable> {
        if let Some(known) = self.dynamic_callees.get(&(method, behind)) {
            return Ok(known.clone());
        }
        let (function, mut types) = self.dynamic_methods[method].clone();
        types[0] = self.layouts[behind].ty.clone();
        let callee = self.callee(function, types)?;
        self.dynamic_callees.insert((method, behind), callee.clone());
        Ok(callee)
    }

    /// Returns what calling a value of this layout runs, which must be a function or a closure.
    pub fn body_of(&mut self, callable: LayoutId) -> Outcome<Callable> {
        let layout = self.layouts[callable].clone();
        if let Some(known) = layout.body.get() {
            return Ok(known.clone());
        }
        let body = match (layout.ty.head, layout.ty.args.last().map(|holder| (holder.head, &holder.args))) {
            (TyHead::FnItem(function), _) => self.callee(function, layout.ty.args.clone())?,
            (TyHead::Closure(start), Some((TyHead::FnItem(holder), types))) => {
                let closure = self.code_of(holder).closures.iter().position(|(known, _)| *known == start);
                let instance = function::link(self, holder, closure, types)?;
                Callable::Instance(self.add_instance(instance)?)
            }
            _ => return overwritten(),
        };
        Ok(layout.body.get_or_init(|| body).clone())
    }

    /// Returns the function that drops a value of this layout. Its argument is a pointer to the value.
    pub fn dropper_of(&mut self, dropped: LayoutId) -> Outcome<Callable> {
        let layout = self.layouts[dropped].clone();
        if let Some(known) = layout.dropper.get() {
            return Ok(known.clone());
        }
        let dropper = match layout.shape {
            Shape::Pointer(PointerKind::Box) => self.library_callee("drop_box", layout.ty.args.clone())?,
            Shape::Elements(_, None) => self.library_callee("drop_slice", layout.ty.args.clone())?,
            Shape::Elements(..) => self.library_callee("drop_array", layout.ty.args.clone())?,
            _ => {
                let instance = generated::dropper(self, dropped);
                Callable::Instance(self.add_instance(instance)?)
            }
        };
        Ok(layout.dropper.get_or_init(|| dropper).clone())
    }

    /// The library has a function such as `derived_clone` for each method that `derive` generates.
    fn derived(&mut self, method: FunctionId, types: &[Ty]) -> Outcome<Callable> {
        let declared = self.declarations().functions[method].clone();
        if types[0].head == TyHead::FnPointer && declared.name != "clone" {
            return decline("comparing, hashing or printing a function pointer");
        }
        // The library's fields are not those of the real one, and a pointer among them must not simply be copied.
        let is_unlike_its_fields =
            |adt: &AdtDef| adt.is_opaque && (declared.name == "fmt" || adt.has_destructor || adt.is_pointer);
        if self.declarations().adt_of(&types[0]).is_some_and(is_unlike_its_fields) {
            let of_trait = declared.of_trait().map_or("", |id| &self.declarations().traits[id].name);
            return decline(&format!("the {of_trait} of {}", self.types.show(&types[0])));
        }
        let own = [&types[..1], &types[declared.inherited.types..]].concat();
        match declared.name.as_str() {
            name @ ("clone" | "eq" | "partial_cmp" | "cmp" | "hash" | "default" | "fmt") => {
                self.library_callee(&format!("derived_{name}"), own)
            }
            _ => overwritten(),
        }
    }

    fn link(&mut self, function: FunctionId, types: &[Ty]) -> Outcome<Callable> {
        let declared = self.declarations().functions[function].clone();
        let code = self.code_of(function);
        let instance = match (&code.graph, Primitive::named(&declared.name)) {
            (None, Some(primitive)) if code.has("primitive") => {
                let layouts = types.iter().map(|ty| self.layout_of(ty)).collect::<Outcome<_>>()?;
                return Ok(Callable::Primitive(primitive, layouts));
            }
            (None, _) if code.has("primitive") => generated::field_visitor(self, types)?,
            (None, _) => return self.constructor(function, &declared.output, types),
            (Some(_), _) if code.has("forwards") => return self.forwarded(&code, types),
            (Some(_), _) => function::link(self, function, None, types)?,
        };
        Ok(Callable::Instance(self.add_instance(instance)?))
    }

    /// Replaces a function that only passes its arguments on by the function that it passes them to.
    fn forwarded(&mut self, code: &FunctionCode, types: &[Ty]) -> Outcome<Callable> {
        for node in code.graph.iter().flat_map(|graph| &graph.nodes) {
            if let CfgStatement::Assign(_, Rvalue::Call(inner, _)) = &node.statement {
                let types = self.all_concrete(&inner.types, types)?;
                return self.callee(inner.function, types);
            }
        }
        stop(Stop::Declined(None))
    }

    /// A function without a graph is either a constructor, as in `.map(Some)`, or one that the library only declares.
    fn constructor(&mut self, function: FunctionId, output: &Ty, types: &[Ty]) -> Outcome<Callable> {
        let variants = self.declarations().adt_of(output).map(|adt| &adt.variants);
        let Some(variant) =
            variants.and_then(|variants| variants.position(|known| known.constructor == Some(function)))
        else {
            return stop(Stop::Declined(None));
        };
        let built = self.concrete(output, types)?;
        let built = self.layout_of(&built)?;
        let layout = &self.layouts[built];
        Ok(Callable::Constructor(layout.has_tag().then_some(variant.index() as u64), layout.size))
    }
}
