//! What is decided about an arm before its tokens are made.

use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Error, Expr};

use super::alternatives::{self, MAX_ALTERNATIVES};
use super::input::MatchArm;
use super::mentions::Mentions;
use super::pattern::{Binding, BindingMode, Pattern};
use super::reader::PatternReader;
use super::runtime::{Runtime, hidden};
use super::scrutinee::Scrutinee;

/// One arm with its pattern checked and multiplied out, ready to be emitted.
pub struct CheckedArm<'a> {
    pub runtime: &'a Runtime,
    pub scrutinee: &'a Scrutinee,
    pub arm: &'a MatchArm,
    pub span: Span,
    /// The patterns that the arm stands for once its binding `|`s are multiplied out. There is at
    /// least one, and all bind the same names.
    pub alternatives: Vec<Pattern>,
    pub binding_mode: BindingMode,
    pub in_guard: Mentions,
    pub in_body: Mentions,
}

impl<'a> CheckedArm<'a> {
    pub fn new(
        runtime: &'a Runtime,
        scrutinee: &'a Scrutinee,
        arm: &'a MatchArm,
        errors: &mut Vec<Error>,
    ) -> Self {
        let pattern = PatternReader(errors).pattern(&arm.pattern);
        let alternatives = if alternatives::count(&pattern) > MAX_ALTERNATIVES {
            errors.push(Error::new_spanned(
                &arm.pattern,
                format!("the `|`s that bind multiply out to more than {MAX_ALTERNATIVES} patterns: bind the whole part, and match it in the arm's body"),
            ));
            vec![alternatives::first(&pattern)]
        } else {
            alternatives::expand(&pattern)
        };
        if let Some(keyword) = arm.guard.as_ref().and_then(let_in) {
            errors.push(Error::new(
                keyword,
                "a guard in `ast_match!` cannot bind: test with `matches!` here, and bind in the arm's body",
            ));
        }
        CheckedArm {
            runtime,
            scrutinee,
            arm,
            span: hidden(arm.pattern.span()),
            binding_mode: binding_mode_of(&pattern, errors),
            alternatives,
            in_guard: Mentions::of(arm.guard.to_token_stream()),
            in_body: Mentions::of(arm.body.clone()),
        }
    }

    /// Whether the body gets `binding`. It does not if only the guard uses it, so that nothing is
    /// moved for it.
    pub fn takes(&self, binding: &Binding) -> bool {
        self.in_body.contains(&binding.name) || !self.in_guard.contains(&binding.name)
    }

    /// The bindings that the body gets.
    pub fn taken(&self) -> Vec<&Binding> {
        let all = self.alternatives.iter().take(1).flat_map(Pattern::bindings);
        all.filter(|binding| self.takes(binding)).collect()
    }

    pub fn is_catch_all(&self) -> bool {
        self.arm.guard.is_none() && self.alternatives.iter().any(Pattern::is_catch_all)
    }
}

fn binding_mode_of(pattern: &Pattern, errors: &mut Vec<Error>) -> BindingMode {
    let bindings = pattern.bindings();
    let binding_mode = bindings.first().map_or(BindingMode::Plain, |first| first.binding_mode());
    if let Some(odd) = bindings.iter().find(|binding| binding.binding_mode() != binding_mode) {
        errors.push(Error::new(
            odd.name.span(),
            "an arm takes the whole value in one way: give all of its bindings `ref`, or `ref mut`, or neither",
        ));
    }
    binding_mode
}

fn let_in(guard: &Expr) -> Option<Span> {
    match guard {
        Expr::Let(binding) => Some(binding.let_token.span),
        Expr::Binary(both) => let_in(&both.left).or_else(|| let_in(&both.right)),
        _ => None,
    }
}
