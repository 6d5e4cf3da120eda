//! Finds what a path in an expression or a pattern stands for, given the types so far.

use super::aggregates::build;
use super::constants;
use super::context::{DeferredCheck, InferenceContext};
use super::methods::associated_function;
use super::tree::{CallOrigin, Callee, TypedExpr, TypedExprKind};
use crate::ids::{FunctionId, VariableId, VariantId};
use crate::operations::Constant;
use crate::parse::ast::{FunctionKind, Path, PathSegment, VariantShape};
use crate::resolve::names::unknown;
use crate::source::Span;
use crate::types::declarations::TraitBound;
use crate::types::scopes::{Namespace, Resolution};
use crate::types::ty::{LifetimeRef, Scalar, Ty, TyHead};
use faultline_base::Result;
use faultline_base::words::count;

/// A function, with a variable for each of its type parameters.
pub struct FunctionInstance {
    pub callee: Callee,
    pub inputs: Vec<Ty>,
    pub output: Ty,
}

/// A struct, or a variant of an enum.
pub struct Constructor {
    pub ty: Ty,
    pub variant: VariantId,
    /// The type as the user wrote it, if that names a lifetime.
    pub written: Option<Ty>,
}

impl Constructor {
    pub fn shape(&self, cx: &InferenceContext) -> VariantShape {
        cx.declarations.adt_of(&self.ty).map_or(VariantShape::Numbered, |adt| adt.variants[self.variant].shape)
    }

    /// Returns the types of all fields, each of which must be visible here.
    pub fn field_types(&self, cx: &mut InferenceContext, span: Span) -> Result<Vec<Ty>> {
        let fields =
            cx.declarations.adt_of(&self.ty).into_iter().flat_map(|adt| adt.variants[self.variant].fields.indices());
        fields.map(|field| cx.field(&self.ty, self.variant, field, span)).collect()
    }
}

/// What a path in an expression or a pattern stands for.
pub enum ResolvedValue {
    Variable(VariableId),
    Function(FunctionInstance),
    Constructor(Constructor),
    /// A `const N: usize` among the generics.
    ConstantParameter(Ty),
}

pub fn instance(cx: &mut InferenceContext, function: FunctionId, span: Span) -> FunctionInstance {
    let declared = &cx.declarations.functions[function];
    cx.uses_item_lacking_lifetime |= declared.lacks_lifetime;
    let (lifetimes, types) = cx.solver.fresh_arguments(&declared.generics);
    cx.deferred.extend(types.iter().map(|ty| (DeferredCheck::Known(ty.clone()), span)));
    cx.solver.require_all(&declared.generics, (&lifetimes, &types), span);
    let mut own = |ty| cx.solver.instantiate(ty, (&lifetimes, &types), span);
    let inputs = declared.inputs.iter().map(&mut own).collect();
    let output = own(&declared.output);
    FunctionInstance {
        callee: Callee { function, types, written: Vec::new(), origin: CallOrigin::Named, line: span.line() },
        inputs,
        output,
    }
}

/// Instantiates one of the library's functions that operators stand for.
pub fn hidden_function(cx: &mut InferenceContext, name: &str, span: Span) -> FunctionInstance {
    let mut found = instance(cx, cx.declarations.library_function(name), span);
    found.callee.origin = CallOrigin::Generated;
    found
}

/// Unifies a type of the function's signature with the type that the user wrote for it.
fn apply_written_type(
    cx: &mut InferenceContext,
    found: &mut FunctionInstance,
    declared: &Ty,
    written: Ty,
    span: Span,
) -> Result<()> {
    let given = cx.instantiate_written(&written, span)?;
    cx.demand(&given, &declared.substituted(&[], &found.callee.types), span)?;
    if written.names_a_lifetime() {
        found.callee.written.push((declared.clone(), written));
    }
    Ok(())
}

/// Instantiates a function with the types that the user gave in `name::<A, B>`, if any.
pub fn instance_as_written(
    cx: &mut InferenceContext,
    function: FunctionId,
    segment: &PathSegment,
    span: Span,
) -> Result<FunctionInstance> {
    let declared = &cx.declarations.functions[function];
    if declared.of_trait().is_some_and(|id| id == cx.declarations.library_trait("Drop")) {
        return Err(span.mistake("a destructor cannot be called by name; write drop(value)"));
    }
    let mut found = instance(cx, function, span);
    let own = declared.inherited.types..declared.generics.types.len() - declared.anonymous_types;
    if !segment.lifetimes.is_empty() || !segment.bindings.is_empty() {
        return Err(span.unsupported("a lifetime among the generic arguments of a call"));
    } else if ![0, own.len()].contains(&segment.types.len()) {
        return Err(span.mistake(format!("{} takes {} in ::<>", segment.name, count(own.len(), "type"))));
    }
    for (index, given) in own.zip(&segment.types) {
        let is_constant = declared.generics.constants.contains(&index.into());
        let written = if is_constant { cx.scope.length(given)? } else { cx.scope.ty(given)? };
        apply_written_type(cx, &mut found, &TyHead::Parameter(index.into()).into(), written, span)?;
    }
    Ok(found)
}

fn constructor(cx: &mut InferenceContext, written: Ty, variant: VariantId, span: Span) -> Result<Constructor> {
    let ty = cx.instantiate_written(&written, span)?;
    Ok(Constructor { ty, variant, written: Some(written).filter(Ty::names_a_lifetime) })
}

/// Resolves `Owner::Name` if that is a variant. Its arguments may also follow its own name, as in `Option::None::<i32>`.
fn variant_of(cx: &mut InferenceContext, owner: &Ty, member: &PathSegment, span: Span) -> Result<Option<Constructor>> {
    let TyHead::Adt(id) = owner.head else { return Ok(None) };
    let Some(Resolution::Variant(_, variant)) =
        cx.scope.names.variant(&Resolution::Adt(id), &member.name, Namespace::Types)
    else {
        return Ok(None);
    };
    let written = if member.is_bare() { owner.clone() } else { cx.scope.adt(id, member, span, true)? };
    constructor(cx, written, variant, span).map(Some)
}

/// Resolves the path before the braces of a struct expression or pattern.
pub fn struct_path(cx: &mut InferenceContext, path: &Path) -> Result<Constructor> {
    let not_a_struct = || path.span.mistake(format!("{} is not a struct", path.text()));
    let Some((owner, rest)) = cx.scope.prefix(path, true)? else {
        let (Resolution::Variant(adt, variant), [segment]) = cx.scope.names.follow(path, Namespace::Types)? else {
            return Err(not_a_struct());
        };
        let written = cx.scope.adt(adt, segment, path.span, true)?;
        return constructor(cx, written, variant, path.span);
    };
    let owner = match rest {
        [] => owner,
        [member] => match variant_of(cx, &owner, member, path.span)? {
            Some(variant) => return Ok(variant),
            None if cx.declarations.adt_of(&owner).is_some_and(|adt| adt.is_enum) => return Err(unknown(path)),
            None => cx.solver.environment.normalised(&cx.scope.associated(&owner, member, path)?),
        },
        _ => return Err(unknown(path)),
    };
    match cx.declarations.adt_of(&owner) {
        Some(adt) if !adt.is_enum && (!adt.is_opaque || path.is_generated || cx.scope.names.in_library) => {
            constructor(cx, owner, VariantId::ONLY, path.span)
        }
        _ => Err(not_a_struct()),
    }
}

pub fn meaning(cx: &mut InferenceContext, path: &Path) -> Result<ResolvedValue> {
    let span = path.span;
    if let Some(word) = path.word() {
        if let Some(variable) = cx.variable_named(word) {
            return Ok(ResolvedValue::Variable(variable));
        } else if let Some(ty) = cx.scope.parameter_named(word).filter(|ty| cx.scope.is_a_constant(ty)) {
            return Ok(ResolvedValue::ConstantParameter(ty));
        } else if let Some(own) = cx.scope.owner.clone().filter(|_| word == "Self") {
            if !cx.declarations.adt_of(&own).is_some_and(|adt| adt.has_a_constructor(cx.scope.names.in_library)) {
                return Err(span.mistake("Self is a type, and a value is needed here"));
            }
            return constructor(cx, own, VariantId::ONLY, span).map(ResolvedValue::Constructor);
        }
    }
    if let Some(qualifier) = &path.qualifier
        && let (Some(of_trait), [member]) = (&qualifier.of_trait, &path.segments[..])
    {
        let subject = cx.scope.ty(&qualifier.ty)?;
        let bound = cx.scope.implemented_trait(subject, of_trait)?;
        return trait_function(cx, &bound, member, path);
    }
    let first = path.segments.first().map_or("", |first| &first.name);
    let starts_with_a_type = path.qualifier.is_some() || first == "Self" || cx.scope.parameter_named(first).is_some();
    if !starts_with_a_type || path.is_generated {
        match cx.scope.names.follow(path, Namespace::Values)? {
            (Resolution::Function(function), [segment]) => {
                let mut found = instance_as_written(cx, function, segment, span)?;
                if path.is_generated {
                    found.callee.origin = CallOrigin::Generated;
                }
                return Ok(ResolvedValue::Function(found));
            }
            (Resolution::Variant(adt, variant), [segment]) => {
                let written = cx.scope.adt(adt, segment, span, true)?;
                return constructor(cx, written, variant, span).map(ResolvedValue::Constructor);
            }
            (Resolution::Adt(adt), [segment]) => {
                let written = cx.scope.adt(adt, segment, span, true)?;
                return constructor(cx, written, VariantId::ONLY, span).map(ResolvedValue::Constructor);
            }
            (Resolution::Trait(id), [name, member]) => {
                let bound = cx.scope.trait_in_expression(id, name, span)?;
                return trait_function(cx, &bound, member, path);
            }
            _ => {}
        }
    }
    match cx.scope.prefix(path, true)? {
        Some((_, [])) => Err(span.mistake(format!("{} is a type, and a value is needed here", path.text()))),
        Some((mut owner, [between @ .., member])) => {
            for name in between {
                owner = cx.solver.environment.normalised(&cx.scope.associated(&owner, name, path)?);
            }
            member_of(cx, owner, member, path)
        }
        None => Err(unknown(path)),
    }
}

/// Resolves `Trait::member` or `<Type as Trait>::member`. The bound has a `_` for each type that is not written.
fn trait_function(
    cx: &mut InferenceContext,
    bound: &TraitBound,
    member: &PathSegment,
    path: &Path,
) -> Result<ResolvedValue> {
    let declared = &cx.declarations.traits[bound.of_trait];
    let function = declared.functions.iter().find(|&&id| cx.declarations.functions[id].name == member.name);
    let mut found = instance_as_written(cx, *function.ok_or_else(|| unknown(path))?, member, path.span)?;
    for (parameter, written) in declared.generics.own_types().iter().zip(&bound.args) {
        apply_written_type(cx, &mut found, parameter, written.clone(), path.span)?;
    }
    Ok(ResolvedValue::Function(found))
}

/// Resolves `Owner::member`, which is a variant or an associated function.
fn member_of(cx: &mut InferenceContext, written: Ty, member: &PathSegment, path: &Path) -> Result<ResolvedValue> {
    if let Some(variant) = variant_of(cx, &written, member, path.span)? {
        return Ok(ResolvedValue::Constructor(variant));
    }
    let owner =
        written.map(&mut |lifetime| lifetime, &mut |part| (part.head == TyHead::Hole).then(|| cx.solver.fresh()));
    let function = associated_function(cx, &owner, &member.name, path)?;
    let mut found = instance_as_written(cx, function, member, path.span)?;
    if let Some(declared) = &cx.declarations.functions[function].owner {
        apply_written_type(cx, &mut found, declared, written, path.span)?;
    }
    Ok(ResolvedValue::Function(found))
}

/// Infers a path that stands by itself.
pub fn value(cx: &mut InferenceContext, path: &Path) -> Result<TypedExpr> {
    let found = meaning(cx, path)?;
    as_value(cx, found, path)
}

pub fn as_value(cx: &mut InferenceContext, found: ResolvedValue, path: &Path) -> Result<TypedExpr> {
    let span = path.span;
    Ok(match found {
        ResolvedValue::Variable(variable) => {
            TypedExprKind::Variable(variable).typed(cx.variables[variable].ty.clone(), span)
        }
        ResolvedValue::ConstantParameter(ty) => {
            TypedExpr::constant(Constant::Parameter(ty), Scalar::USIZE.into(), span)
        }
        ResolvedValue::Function(FunctionInstance { callee, output, .. }) => {
            match cx.declarations.functions[callee.function].kind {
                FunctionKind::Function => function_value(cx, callee.function, callee.types, span),
                _ if cx.constant.is_some() && constants::is_pending(cx, callee.function) => {
                    return Err(
                        span.unsupported("a constant that is defined in terms of itself, or of one that is declined,")
                    );
                }
                FunctionKind::Constant if takes_in_a_borrow(cx, &cx.declarations.functions[callee.function].output) => {
                    return Err(span.unsupported("a constant that is a cell or a function with a lifetime in its type"));
                }
                FunctionKind::Constant => constants::used(cx, callee, output, span),
                FunctionKind::Static => TypedExprKind::Static(callee.function)
                    .typed(output.borrowed(false), span)
                    .adjusted(output, TypedExprKind::Deref),
            }
        }
        ResolvedValue::Constructor(built) => {
            match cx.declarations.adt_of(&built.ty).and_then(|adt| adt.variants[built.variant].constructor) {
                Some(function) => {
                    built.field_types(cx, span)?;
                    function_value(cx, function, built.ty.args.clone(), span)
                }
                None if built.shape(cx) == VariantShape::Unit => build(built, Vec::new(), None, span),
                None => return Err(span.mistake(format!("{} needs its fields here", path.text()))),
            }
        }
    })
}

fn function_value(cx: &InferenceContext, id: FunctionId, types: Vec<Ty>, span: Span) -> TypedExpr {
    let lifetimes = vec![LifetimeRef::Erased; cx.declarations.functions[id].generics.lifetimes.len()];
    TypedExprKind::Function.typed(Ty::new(TyHead::FnItem(id), lifetimes, types), span)
}

/// Returns whether a borrow can be passed into a value of this type. The later stages give each use of a constant new
/// lifetimes, which is right only if borrows can just be read from it.
fn takes_in_a_borrow(cx: &InferenceContext, ty: &Ty) -> bool {
    let has_a_free_lifetime = |ty: &Ty| ty.any(&mut |part| part.lifetimes.iter().any(|lifetime| !lifetime.is_bound()));
    ty.any(&mut |part| match part.head {
        TyHead::FnPointer => part.inputs_and_output().0.iter().any(has_a_free_lifetime),
        _ => cx.declarations.adt_of(part).is_some_and(|adt| adt.is_cell) && has_a_free_lifetime(part),
    })
}
