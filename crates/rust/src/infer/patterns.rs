//! Patterns, and the variables that they bind.

use super::constants;
use super::context::{DeferredCheck, InferenceContext};
use super::paths::{Constructor, ResolvedValue, meaning, struct_path};
use super::tree::{TypedPattern, TypedPatternKind, UserVariable};
use crate::edition::Edition;
use crate::ids::{FieldId, VariableId, VariantId, ids_in};
use crate::operations::Constant;
use crate::parse::ast::{self, FunctionKind, Literal, Path, VariantShape};
use crate::source::Span;
use crate::types::scopes::{Namespace, Resolution};
use crate::types::solver::TypeVariableKind;
use crate::types::ty::{Scalar, Ty, TyHead};
use faultline_base::Result;
use faultline_base::words::count;

/// Returns a literal's type and its value.
pub fn literal(cx: &mut InferenceContext, given: &Literal, span: Span) -> Result<(Ty, Constant)> {
    let mut number = |suffix: &str, variable_kind| {
        let fits = |scalar: Scalar| {
            if variable_kind == TypeVariableKind::Integer { scalar.is_integer() } else { scalar.is_float() }
        };
        match Scalar::named(suffix) {
            None if suffix.is_empty() => Ok(cx.number(variable_kind)),
            Some(scalar) if fits(scalar) => Ok(scalar.into()),
            _ => Err(span.mistake(format!("{suffix} is no suffix for this number"))),
        }
    };
    Ok(match given {
        Literal::Integer(value, suffix) => {
            let ty = number(suffix, TypeVariableKind::Integer)?;
            cx.deferred.push((DeferredCheck::InRange(ty.clone(), *value), span));
            (ty, Constant::Number(*value))
        }
        Literal::Float(digits, suffix) => (number(suffix, TypeVariableKind::Float)?, Constant::Float(digits.clone())),
        Literal::Bool(truth) => (Scalar::BOOL.into(), Constant::Number((*truth).into())),
        Literal::Char(letter) => (Scalar::CHAR.into(), Constant::Number(u32::from(*letter).into())),
        Literal::Text(text) => (Ty::from(TyHead::Str).borrowed(false), Constant::Text(text.clone())),
        Literal::UnknownText(name) => (Ty::from(TyHead::Str).borrowed(false), Constant::UnknownText(name.clone())),
        Literal::Bytes(bytes) => {
            let array = Ty::of(TyHead::Array, vec![Scalar::U8.into(), TyHead::Length(bytes.len() as u64).into()]);
            (array.borrowed(false), Constant::Bytes(bytes.clone()))
        }
        Literal::Template(template) => (Ty::unit(), Constant::Template(template.clone())),
    })
}

/// Returns `Some(true)` if the pattern has a `ref mut`, `Some(false)` if it has only `ref`, and otherwise None.
pub fn by_reference(given: &ast::Pattern) -> Option<bool> {
    use ast::PatternKind::*;
    match &given.kind {
        Name { by_reference: own, inner, .. } => (*own).max(inner.as_deref().and_then(by_reference)),
        Reference(_, inner) => by_reference(inner),
        Tuple(parts) | Slice(parts) | TupleStruct(_, parts) | Or(parts) => parts.iter().filter_map(by_reference).max(),
        Struct { fields, .. } => fields.iter().filter_map(|(_, field)| by_reference(field)).max(),
        Wild | Rest | Literal(_) | Range { .. } | Path(_) => None,
    }
}

/// Checks a pattern against a type. The caller brings the pattern's variables into scope.
pub fn pattern(cx: &mut InferenceContext, given: &ast::Pattern, ty: &Ty) -> Result<TypedPattern> {
    let first_variable = cx.variables.next_idx();
    PatternChecker { cx, first_variable, bound: Vec::new() }.check(given, ty, None)
}

/// Checks the parameters of a function or a closure against its inputs, and brings their variables into scope.
pub fn parameters(
    cx: &mut InferenceContext,
    given: &[(ast::Pattern, ast::TypeExpr)],
    inputs: &[Ty],
) -> Result<Vec<TypedPattern>> {
    let first_variable = cx.variables.next_idx();
    let mut parameters = Vec::new();
    for ((given, _), ty) in given.iter().zip(inputs) {
        let parameter = pattern(cx, given, ty)?;
        for variable in parameter.variables() {
            let name = &cx.variables[variable].name;
            if cx.variable_named(name).is_some_and(|known| known >= first_variable) {
                return Err(given.span.mistake(format!("two parameters are called {name}")));
            }
            cx.bring_into_scope([variable]);
        }
        let covers = DeferredCheck::Covers(ty.clone(), vec![parameter.clone()], "a parameter's pattern must not fail");
        cx.deferred.push((covers, given.span));
        parameters.push(parameter);
    }
    Ok(parameters)
}

fn equal_to(constant: Constant) -> TypedPatternKind {
    match constant {
        Constant::Number(number) => TypedPatternKind::Range(number, number),
        other => TypedPatternKind::Value(other),
    }
}

struct PatternChecker<'c, 'a> {
    cx: &'c mut InferenceContext<'a>,
    first_variable: VariableId,
    /// The variables that are bound so far in the alternative that is being checked.
    bound: Vec<VariableId>,
}

/// The default binding mode. It is None at first. Once a pattern has matched a reference without `&`, names bind by
/// reference, and the `bool` says whether that is mutable.
type BindingMode = Option<bool>;

impl PatternChecker<'_, '_> {
    fn check(&mut self, given: &ast::Pattern, expected: &Ty, mode: BindingMode) -> Result<TypedPattern> {
        use ast::PatternKind::*;
        let ty = self.cx.known_so_far(expected)?;
        let span = given.span;
        let constant = self.named_constant(given);
        let looks_through = match (&given.kind, ty.head) {
            (Name { .. } | Wild | Reference(..) | Or(_), _) if constant.is_none() => None,
            (Literal(ast::Literal::Text(_)), _) => None,
            (_, TyHead::Reference(is_mutable)) => Some(is_mutable),
            _ => None,
        };
        if mode.is_some() && self.cx.edition >= Edition::Rust2024 {
            refuse_modifier(given)?;
        }
        let kind = match (&given.kind, looks_through, constant) {
            (_, Some(is_mutable), None) => self.through(given, &ty, is_mutable && mode != Some(false))?,
            (_, Some(is_mutable), Some(path)) if !self.is_constant(&path) => {
                self.through(given, &ty, is_mutable && mode != Some(false))?
            }
            (_, _, Some(path)) => self.unit(&path, &ty)?,
            (Wild, ..) => TypedPatternKind::Wild,
            (Rest, ..) => return Err(span.mistake(".. cannot stand here")),
            (Name { name, is_mutable, by_reference, inner }, ..) => {
                let by_reference = by_reference.or(mode.filter(|_| !is_mutable));
                let variable = self.bind(name, *is_mutable, by_reference, &ty, span)?;
                let inner = inner.as_ref().map(|inner| self.check(inner, &ty, mode).map(Box::new)).transpose()?;
                if inner.as_ref().is_some_and(|inner| !inner.variables().is_empty()) {
                    return Err(span.unsupported("a name on both sides of @"));
                }
                TypedPatternKind::Binding { variable, by_reference, inner }
            }
            (Literal(ast::Literal::Bytes(_)), ..) => return Err(span.unsupported("a byte string as a pattern")),
            (Literal(given), ..) => equal_to(self.value(given, &ty, span)?),
            (Range { low, high, is_closed }, ..) => self.range([low, high], *is_closed, &ty, span)?,
            (Reference(is_mutable, inner), ..) => {
                let target = self.cx.unknown(span);
                self.cx.demand(&ty, &target.borrowed(*is_mutable), span)?;
                TypedPatternKind::Deref(Box::new(self.check(inner, &target, None)?))
            }
            (Tuple(parts), ..) => {
                if !parts.iter().any(is_rest) {
                    let shape = Ty::of(TyHead::Tuple, parts.iter().map(|_| self.cx.unknown(span)).collect());
                    self.cx.demand(&ty, &shape, span)?;
                }
                match self.cx.known(&ty, span)? {
                    tuple if tuple.head == TyHead::Tuple => {
                        let size = tuple.args.len();
                        self.listed(
                            parts,
                            Constructor { ty: tuple, variant: VariantId::ONLY, written: None },
                            size,
                            mode,
                            span,
                        )?
                    }
                    other => {
                        return Err(
                            span.mistake(format!("mismatched types: {} is no tuple", self.cx.solver.show(&other)))
                        );
                    }
                }
            }
            (TupleStruct(path, parts), ..) => {
                let found = meaning(self.cx, path)?;
                let found = self.fitted(found, path, &ty, Some(VariantShape::Numbered))?;
                let fields = found.field_types(self.cx, span)?.len();
                self.listed(parts, found, fields, mode, span)?
            }
            (Struct { path, fields, has_rest }, ..) => self.named(path, fields, *has_rest, &ty, mode)?,
            (Slice(parts), ..) => self.slice(parts, &ty, mode, span)?,
            (Or(cases), ..) => self.alternatives(cases, &ty, mode)?,
            (Path(path), ..) => self.unit(path, &ty)?,
        };
        Ok(TypedPattern { kind, ty, span })
    }

    fn through(&mut self, given: &ast::Pattern, reference: &Ty, is_mutable: bool) -> Result<TypedPatternKind> {
        Ok(TypedPatternKind::Deref(Box::new(self.check(given, &reference.args[0], Some(is_mutable))?)))
    }

    /// Returns the path if a bare name, such as `None`, is that of a constant, a variant or a struct, and so binds
    /// nothing.
    fn named_constant(&self, given: &ast::Pattern) -> Option<Path> {
        let (ast::PatternKind::Name { name, .. }, declarations) = (&given.kind, self.cx.declarations) else {
            return None;
        };
        let is_taken = match self.value_named(name, given.span)? {
            Resolution::Function(id) => declarations.functions[id].kind != FunctionKind::Function,
            _ => true,
        };
        is_taken.then(|| Path::of(name, given.span))
    }

    fn value_named(&self, name: &str, span: Span) -> Option<Resolution> {
        Some(self.cx.scope.names.lookup(name, Namespace::Values, span).ok()??.resolution)
    }

    fn is_constant(&self, path: &Path) -> bool {
        matches!(self.value_named(&path.text(), path.span), Some(Resolution::Function(_)))
    }

    fn bind(
        &mut self,
        name: &str,
        is_mutable: bool,
        by_reference: BindingMode,
        ty: &Ty,
        span: Span,
    ) -> Result<VariableId> {
        let mut target = ty.clone();
        while let TyHead::Reference(_) = target.head {
            target = self.cx.known_so_far(&target.args[0])?;
        }
        let mut variants =
            self.cx.declarations.adt_of(&target).filter(|adt| adt.is_enum).into_iter().flat_map(|adt| &adt.variants);
        if variants.any(|variant| variant.name == name && variant.shape == VariantShape::Unit) {
            return Err(
                span.mistake(format!("this would bind a new variable; write {}::{name}", self.cx.solver.show(&target)))
            );
        }
        let ty = by_reference.map_or_else(|| ty.clone(), |is_mutable| ty.borrowed(is_mutable));
        let mut in_this_pattern = ids_in::<VariableId>(self.first_variable.index()..self.cx.variables.len());
        let earlier = in_this_pattern.find(|&known| self.cx.variables[known].name == name);
        let variable = match earlier {
            Some(known) if self.bound.contains(&known) => {
                return Err(span.mistake(format!("the pattern binds {name} twice")));
            }
            Some(known) if self.cx.variables[known].is_mutable != is_mutable => {
                return Err(span.mistake(format!("{name} must be bound in the same way each time")));
            }
            Some(known) => {
                self.cx.demand(&self.cx.variables[known].ty.clone(), &ty, span)?;
                known
            }
            None => {
                self.cx.require("Sized", &ty, span);
                let is_bound_by_reference = by_reference.is_some();
                self.cx.variables.push(UserVariable { name: name.into(), ty, is_mutable, is_bound_by_reference, span })
            }
        };
        self.bound.push(variable);
        Ok(variable)
    }

    fn alternatives(&mut self, given: &[ast::Pattern], ty: &Ty, mode: BindingMode) -> Result<TypedPatternKind> {
        let before = self.bound.len();
        let mut cases = Vec::<TypedPattern>::new();
        for case in given {
            self.bound.truncate(before);
            let case = self.check(case, ty, mode)?;
            if cases.first().is_some_and(|first| first.variables() != case.variables()) {
                return Err(case.span.mistake("each side of a | must bind the same names"));
            }
            cases.push(case);
        }
        Ok(TypedPatternKind::Or(cases))
    }

    fn value(&mut self, given: &Literal, ty: &Ty, span: Span) -> Result<Constant> {
        let (own, value) = literal(self.cx, given, span)?;
        self.cx.demand(ty, &own, span)?;
        Ok(value)
    }

    fn range(&mut self, ends: [&Option<Literal>; 2], is_closed: bool, ty: &Ty, span: Span) -> Result<TypedPatternKind> {
        let mut values = [i128::MIN, i128::MAX];
        for (value, end) in values.iter_mut().zip(ends) {
            match end {
                Some(end @ (Literal::Integer(..) | Literal::Char(_))) => {
                    if let Constant::Number(number) = self.value(end, ty, span)? {
                        *value = number;
                    }
                }
                Some(_) => return Err(span.unsupported("a range pattern of anything but whole numbers or characters")),
                None => {}
            }
        }
        let [low, mut high] = values;
        if !is_closed && ends[1].is_some() {
            high = high.saturating_sub(1);
        }
        if let [None, Some(_)] = ends {
            self.cx.deferred.push((DeferredCheck::InRange(ty.clone(), high), span));
        }
        if low <= high { Ok(TypedPatternKind::Range(low, high)) } else { Err(span.mistake("this range is empty")) }
    }

    fn unit(&mut self, path: &Path, ty: &Ty) -> Result<TypedPatternKind> {
        match meaning(self.cx, path)? {
            ResolvedValue::Function(found)
                if self.cx.declarations.functions[found.callee.function].kind == FunctionKind::Constant =>
            {
                if self.cx.declarations.adt_of(&found.output).is_some()
                    || found.output.head == TyHead::Scalar(Scalar::BOOL)
                {
                    return Err(path.span.unsupported("a constant of this type in a pattern"));
                }
                self.cx.demand(ty, &found.output, path.span)?;
                Ok(equal_to(constants::named(self.cx, found.callee)))
            }
            other => {
                let Constructor { variant, written, .. } = self.fitted(other, path, ty, Some(VariantShape::Unit))?;
                Ok(TypedPatternKind::Parts { variant, written, fields: Vec::new() })
            }
        }
    }

    fn fitted(
        &mut self,
        found: ResolvedValue,
        path: &Path,
        expected: &Ty,
        shape: Option<VariantShape>,
    ) -> Result<Constructor> {
        let has_shape = |ty: &Ty, variant: VariantId| {
            self.cx
                .declarations
                .adt_of(ty)
                .is_some_and(|adt| shape.is_none_or(|shape| shape == adt.variants[variant].shape))
        };
        match found {
            ResolvedValue::Constructor(found) if has_shape(&found.ty, found.variant) => {
                self.cx.demand(expected, &found.ty, path.span)?;
                Ok(found)
            }
            _ => Err(path.span.mistake(format!("{} cannot be matched in this form", path.text()))),
        }
    }

    /// Checks the fields of a tuple or a tuple variant, where `..` stands for any number of fields.
    fn listed(
        &mut self,
        parts: &[ast::Pattern],
        Constructor { ty, variant, written }: Constructor,
        size: usize,
        mode: BindingMode,
        span: Span,
    ) -> Result<TypedPatternKind> {
        let rest = parts.iter().position(is_rest);
        if rest.map_or(parts.len() != size, |_| parts.len() > size + 1) {
            return Err(span.mistake(format!("this pattern must have {}", count(size, "field"))));
        }
        let mut fields = Vec::new();
        for (at, part) in parts.iter().enumerate().filter(|(at, _)| Some(*at) != rest) {
            let index = FieldId::new(if rest.is_some_and(|rest| at > rest) { at + size - parts.len() } else { at });
            let field = self.cx.field(&ty, variant, index, part.span)?;
            fields.push((index, self.check(part, &field, mode)?));
        }
        Ok(TypedPatternKind::Parts { variant, written, fields })
    }

    fn named(
        &mut self,
        path: &Path,
        given: &[(String, ast::Pattern)],
        has_rest: bool,
        ty: &Ty,
        mode: BindingMode,
    ) -> Result<TypedPatternKind> {
        let found = ResolvedValue::Constructor(struct_path(self.cx, path)?);
        let Constructor { ty, variant, written } = self.fitted(found, path, ty, None)?;
        let indices = field_indices(self.cx, (&ty, variant), given, has_rest, path)?;
        let mut fields = Vec::new();
        for (index, (_, part)) in indices.into_iter().zip(given) {
            let field = self.cx.field(&ty, variant, index, part.span)?;
            fields.push((index, self.check(part, &field, mode)?));
        }
        Ok(TypedPatternKind::Parts { variant, written, fields })
    }

    fn slice(&mut self, parts: &[ast::Pattern], ty: &Ty, mode: BindingMode, span: Span) -> Result<TypedPatternKind> {
        let ty = self.cx.known(ty, span)?;
        let is_named_rest = |part: &ast::Pattern| match &part.kind {
            ast::PatternKind::Name { inner: Some(inner), .. } => is_rest(inner),
            _ => false,
        };
        let at = parts.iter().position(|part| is_rest(part) || is_named_rest(part));
        let given = (parts.len() - usize::from(at.is_some())) as u64;
        let rest_type = match (ty.head, ty.args.get(1).map(|length| length.head)) {
            (TyHead::Slice, _) => ty.clone(),
            (TyHead::Array, Some(TyHead::Length(length))) if length == given || (length > given && at.is_some()) => {
                Ty::of(TyHead::Array, vec![ty.args[0].clone(), TyHead::Length(length - given).into()])
            }
            _ => {
                return Err(
                    span.mistake(format!("mismatched types: this pattern does not fit {}", self.cx.solver.show(&ty)))
                );
            }
        };
        let rest = at.map(|at| {
            let kind = match parts[at].kind.clone() {
                ast::PatternKind::Name { name, is_mutable, by_reference, .. } => {
                    ast::PatternKind::Name { name, is_mutable, by_reference, inner: None }
                }
                _ => ast::PatternKind::Wild,
            };
            self.check(&kind.at(parts[at].span), &rest_type, mode).map(Box::new)
        });
        let (before, after) = at.map_or((parts, &[][..]), |at| (&parts[..at], &parts[at + 1..]));
        let mut elements = |parts: &[ast::Pattern]| {
            parts.iter().map(|part| self.check(part, &ty.args[0], mode)).collect::<Result<_>>()
        };
        Ok(TypedPatternKind::Slice { before: elements(before)?, rest: rest.transpose()?, after: elements(after)? })
    }
}

/// Refuses `mut`, `ref` and `&`, which edition 2024 forbids once a pattern has matched a reference without `&`.
fn refuse_modifier(given: &ast::Pattern) -> Result<()> {
    let modifier = match given.kind {
        ast::PatternKind::Name { by_reference: Some(true), .. } => "ref mut",
        ast::PatternKind::Name { by_reference: Some(false), .. } => "ref",
        ast::PatternKind::Name { is_mutable: true, .. } => "mut",
        ast::PatternKind::Reference(true, _) => "&mut",
        ast::PatternKind::Reference(false, _) => "&",
        _ => return Ok(()),
    };
    Err(given.span.mistake(format!(
        "edition 2024 does not allow {modifier} here, because the pattern around it matches a reference without \
         writing & or &mut; write that in the outer pattern, or leave out this {modifier}"
    )))
}

fn is_rest(given: &ast::Pattern) -> bool {
    matches!(given.kind, ast::PatternKind::Rest)
}

/// Returns the id of each named field. No field may be named twice, and none may be missing unless `has_rest`.
pub fn field_indices<T>(
    cx: &InferenceContext,
    (ty, variant): (&Ty, VariantId),
    given: &[(String, T)],
    has_rest: bool,
    path: &Path,
) -> Result<Vec<FieldId>> {
    let declared = cx.declarations.adt_of(ty).map_or(&[][..], |adt| adt.variants[variant].fields.as_raw_slice());
    let mut indices = Vec::new();
    let mut is_given = vec![false; declared.len()];
    for (name, _) in given {
        match declared.iter().position(|field| field.name == *name) {
            Some(index) if !std::mem::replace(&mut is_given[index], true) => indices.push(FieldId::new(index)),
            Some(_) => return Err(path.span.mistake(format!("the field {name} is given twice"))),
            None => return Err(path.span.mistake(format!("{} has no field {name}", path.text()))),
        }
    }
    match is_given.iter().position(|is_given| !is_given && !has_rest) {
        Some(missing) => {
            Err(path.span.mistake(format!("the field {} of {} is missing", declared[missing].name, path.text())))
        }
        None => Ok(indices),
    }
}
