//! The header of each job's impl. That of a wrapper is generic over what its user has found for it.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, binding};
use crate::emit::code::number;
use crate::model::{Derived, FieldScope, Job, Need, OpenType, Parameters};

/// The `In` of a field, with the bounds of `bounded`.
pub fn scope(bounded: &TokenStream, scope: FieldScope) -> TokenStream {
    scope_within(bounded, scope, &quote!(()), &quote!(__in::Everywhere))
}

/// The `In` of a field whose marks override the `role` and the `hooks` around it.
pub fn scope_within(
    bounded: &TokenStream,
    scope: FieldScope,
    role: &TokenStream,
    hooks: &TokenStream,
) -> TokenStream {
    let role = scope.role.map(number).map_or(role.clone(), |id| quote!(__in::Role<#id>));
    let hooks = if scope.is_unhooked { &quote!(__in::Unhooked) } else { hooks };
    quote!(__in::In<#bounded, #role, #hooks>)
}

/// `(first, (second, ()))`, which is a via for any number of parts.
pub fn pairs(parts: impl DoubleEndedIterator<Item = TokenStream>) -> TokenStream {
    parts.rfold(quote!(()), |rest, part| quote!((#part, #rest)))
}

/// What the impl of a job has besides the type's own parameters.
#[derive(Default)]
struct Extras {
    lifetime: TokenStream,
    /// The parameters of the pass, as declared and as arguments.
    declared: TokenStream,
    arguments: TokenStream,
    /// The bound that each of the grammar's type parameters needs.
    of_values: Option<TokenStream>,
}

impl Emitter<'_> {
    pub(super) fn header(&self, job: Job) -> TokenStream {
        let Emitter { derived, marker } = self;
        let Derived { ty, all: Parameters { declared, bounds, .. }, shared, shared_types, .. } =
            derived;
        let Extras { lifetime, declared: of_pass, arguments, of_values } = self.extras(job);
        let (name, scope) = match job {
            Job::Explore => (quote!(ExploreFields), quote!(__Scope)),
            Job::Read => (quote!(ReadFields), quote!(__Scope)),
            Job::Change => (quote!(ChangeFields), quote!(__Scope)),
            Job::Map => (quote!(MapFields), quote!(__Scope)),
            Job::Compare => (quote!(CompareFields), quote!(__Values)),
            Job::Hash => (quote!(HashFields), quote!(__Values)),
            Job::Seek => (quote!(SeekFields), quote!(__Scope)),
        };

        let positions = (0..derived.projections.len()).map(number);
        let (projections, generic) =
            (&derived.projections, shared_types.iter().chain(&derived.projections));
        let of_values = of_values.map(|bound| quote!(#(#generic: #bound,)*));
        let sought = derived.carriers.iter().filter(|_| job == Job::Seek);
        let in_metadata = sought.flat_map(|carrier| &carrier.parameters.types);
        let (mut told, mut parts, mut of_open) = (Vec::new(), Vec::new(), Vec::new());
        for (position, open) in derived.open.iter().enumerate() {
            let (hooks, ty) = (binding("Hooks", position), &open.ty);
            let via = (open.need != Need::Hooks).then(|| binding("Via", position));
            let inner = via.as_ref().map_or(quote!(()), |via| quote!(#via));
            of_open.push(self.open_bounds(job, open, &quote!(#hooks), &inner));
            parts.push(quote!(__in::At<#ty, #hooks, #inner>));
            told.extend([hooks].into_iter().chain(via));
        }
        let parts = pairs(parts.into_iter());
        quote! {
            impl<#lifetime #declared #(#told,)* __F: #scope<#shared>, #of_pass>
                __in::#name<#lifetime #marker, __F, #parts, #arguments> for #ty
            where
                #bounds #of_values #(#in_metadata: 'static,)* #(#of_open)*
                #(__F: __in::Vouches<#shared_types, __in::Parameter, 0>,)*
                #(__F: __in::Vouches<#projections, Self, #positions>,)*
        }
    }

    fn extras(&self, job: Job) -> Extras {
        let shared = &self.derived.shared;
        let pass = |lifetime: TokenStream, kind: TokenStream| Extras {
            declared: quote!(__K: #kind<#lifetime #shared __P, __R>, __P: ?__in::Sized, __R),
            arguments: quote!(__K, __P, __R),
            lifetime,
            of_values: None,
        };
        match job {
            Job::Explore => Extras::default(),
            Job::Read => pass(quote!('__ast,), quote!(__Reads)),
            Job::Change => pass(quote!(), quote!(__Changes)),
            Job::Map => pass(quote!(), quote!(__Maps)),
            Job::Compare => {
                Extras { of_values: Some(quote!(__in::PartialEq)), ..Extras::default() }
            }
            Job::Hash => Extras { of_values: Some(quote!(__in::Hash)), ..Extras::default() },
            Job::Seek => Extras { of_values: Some(quote!('static)), ..Extras::default() },
        }
    }

    /// Says that `open` has these `hooks` and this `via`, and that they can do the job.
    ///
    /// As bounds in scope, the first outrank the rules. They are given for `Given` too, which is the `F`
    /// of a wrapper inside this one.
    fn open_bounds(
        &self,
        job: Job,
        open: &OpenType,
        hooks: &TokenStream,
        via: &TokenStream,
    ) -> TokenStream {
        let (marker, OpenType { ty, need, .. }) = (&self.marker, open);
        let [own, given] =
            [quote!(__F), quote!(__in::Given)].map(|bounded| scope(&bounded, open.scope));
        let explore = quote!(__in::Via + __in::Explore<#ty>);
        let (of_hooks, of_via) = match job {
            Job::Explore => (explore.clone(), explore),
            Job::Read => (
                quote!(__in::Via + __in::ReadHooks<'__ast, #ty, __K, __P, __R>),
                quote!(__in::Via + __in::Read<'__ast, #ty, __K, __P, __R>),
            ),
            Job::Change => (
                quote!(#explore + __in::ChangeHooks<#ty, __K, __P, __R>),
                quote!(#explore + __in::Change<#ty, __K, __P, __R>),
            ),
            Job::Map => (
                quote!(#explore + __in::MapHooks<#ty, __K, __P, __R>),
                quote!(#explore + __in::Map<#ty, __K, __P, __R, Arity = __in::One>),
            ),
            Job::Compare => (quote!(), quote!(__in::Compare<#ty>)),
            Job::Hash => (quote!(), quote!(__in::Digests<#ty>)),
            Job::Seek => (quote!(__in::Via), quote!(__in::Via + __in::Seeks<#marker, #ty>)),
        };
        let outlives = (job == Job::Read).then(|| quote!(#ty: '__ast,));
        if *need == Need::Hooks {
            let marks = quote!(__in::MarksAt<#marker, #ty, #hooks>);
            return quote!(#own: #marks, #given: #marks, #hooks: #of_hooks, #outlives);
        }
        let inert = (*need == Need::InertVia
            && !matches!(job, Job::Read | Job::Compare | Job::Hash | Job::Seek))
        .then(|| quote!(#hooks: __in::Inert<#ty>, #via: __in::Inert<#ty>,));
        quote! {
            #ty: __in::Found<#marker, #own, #hooks, #via> + __in::Found<#marker, #given, #hooks, #via>,
            #hooks: #of_hooks, #via: #of_via, #inert #outlives
        }
    }
}
