//! The nodes' inherent methods: `new`, accessors such as `span()` and `with_span(..)`, and casts
//! such as `as_bin_op()`.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Member;
use syn::spanned::Spanned;

use crate::emit::Output;
use crate::emit::code::{argument, arms};
use crate::model::names::{self, located, unreserved};
use crate::model::{Accessor, Field, Form, Grammar, Holder, Node, Parameters, Role, Shape, Value};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    for (id, node) in grammar.nodes.iter().enumerate() {
        let mut methods = TokenStream::new();
        if node.is_choice() {
            methods.extend(kinds(grammar, node));
            methods.extend(grammar.under(node).map(|member| casts(node, member)));
        } else if node.has("new") {
            methods.extend(constructor(grammar, node));
        }
        methods.extend(grammar.accessors[id].iter().map(|own| accessors(grammar, node, own)));
        let header = node.parameters.implement(node.ty.clone());
        output.hidden.extend(quote!(#header { #methods }));
    }
    shares(grammar, output);
}

/// The node's visibility, as the macro's own token. A method that starts with a token of the user's
/// `macro_rules!` counts as theirs, and is reported when unused.
fn visibility(node: &Node) -> TokenStream {
    let tokens = node.visibility.clone().into_iter().map(|mut token| {
        token.set_span(Span::call_site());
        token
    });
    tokens.collect()
}

fn constructor(grammar: &Grammar, node: &Node) -> TokenStream {
    let mut arguments = TokenStream::new();
    let mut values = TokenStream::new();
    let mut bounds = TokenStream::new();
    for field in node.fields() {
        let name = argument(field);
        let member = &field.member;
        let ty = &field.ty;
        let shape = &grammar.slots[field.slot].shape;
        let converted = quote!(__ast::Into::into(#name));
        let (accepted, value) = match &field.role {
            Role::Meta { initial: Some(initial), .. } => (None, quote!(#initial)),
            Role::Meta { initial: None, .. } => {
                if node.parameters.has_type_in(ty) {
                    bounds.extend(quote!(#ty: __ast::Default,));
                }
                (None, quote_spanned!(ty.span()=> <#ty as __ast::Initial>::initial()))
            }
            Role::Value if matches!(shape.form, Form::Value(Value { is_text: true, .. })) => {
                (Some(quote!(impl __ast::Into<#ty>)), converted)
            }
            Role::Value | Role::Child => match single_node(shape, converted) {
                Some((node, value)) => (Some(quote!(impl __ast::Into<#node>)), value),
                None => (Some(ty.clone()), quote!(#name)),
            },
        };
        arguments.extend(accepted.map(|accepted| quote!(#name: #accepted,)));
        values.extend(quote!(#member: #value,));
    }
    let vis = visibility(node);
    let doc = if node.content().count() == node.fields().len() {
        "Makes the node from its fields."
    } else {
        "Makes the node from its fields. Metadata gets its initial value."
    };
    quote! {
        #[doc = #doc]
        #[inline]
        #vis fn new(#arguments) -> Self where #bounds {
            Self { #values }
        }
    }
}

/// For a field of one node, boxed or not: the node's type, and the field's value given `node`.
fn single_node(shape: &Shape, node: TokenStream) -> Option<(&TokenStream, TokenStream)> {
    match &shape.form {
        Form::Node(_) => Some((&shape.ty, node)),
        Form::Held(Holder::Box, item) => {
            item.node().map(|_| (&item.ty, quote!(__ast::Box::new(#node))))
        }
        Form::Held(Holder::Subtree, item) => {
            item.node().map(|_| (&item.ty, quote!(__ast::Subtree::new(#node))))
        }
        _ => None,
    }
}

fn kinds(grammar: &Grammar, choice: &Node) -> Option<TokenStream> {
    let kind = &grammar.names.kind;
    let vis = visibility(choice);
    let under = grammar.under(choice);
    let productions = under.filter(|node| !node.is_choice()).map(|node| &node.ident);
    (grammar.apis.reflect && choice.has("KINDS")).then(|| {
        quote! {
            /// The kinds of all the productions that can stand here.
            #vis const KINDS: &'static [#kind] = &[#(#kind::#productions),*];
        }
    })
}

fn casts(choice: &Node, member: &Node) -> TokenStream {
    let Node { ty, snake, ident, .. } = member;
    let vis = visibility(choice);
    let method = |name: String, doc: String, rest: TokenStream| {
        let ident = located(&name, ident);
        choice.has(&name).then(|| quote!(#[doc = #doc] #[inline] #vis fn #ident #rest))
    };
    let [by_reference, by_mutable, test] = names::casts(snake);
    let methods = [
        method(
            by_reference,
            format!("The `{ident}`, if this is one."),
            quote!((&self) -> __ast::Option<&#ty> { __ast::Member::get(self) }),
        ),
        method(
            by_mutable,
            format!("The `{ident}`, if this is one, to change in place."),
            quote!((&mut self) -> __ast::Option<&mut #ty> { __ast::Member::get_mut(self) }),
        ),
        method(
            test,
            format!("Whether this holds the node `{ident}`."),
            quote!((&self) -> __ast::bool { <#ty as __ast::Member<_>>::is(self) }),
        ),
    ];
    methods.into_iter().flatten().collect()
}

/// An expression that borrows the metadata `name` from `this`, which is a reference to `node`. For
/// a choice, it is a `match` over the members.
///
/// `borrow` is `&` or `&mut`. `method` is the matching accessor, `span` or `span_mut`, which is
/// called on a nested choice.
fn borrow_meta(
    grammar: &Grammar,
    node: &Node,
    name: &str,
    (borrow, method): (&TokenStream, &str),
    this: TokenStream,
) -> TokenStream {
    if let Some(Field { member, .. }) = node.meta(name) {
        return quote!(#borrow #this.#member);
    }
    let arms = arms(grammar, node.id, |_, member| match &grammar.nodes[member] {
        nested if nested.is_choice() && nested.has(method) => {
            let method = unreserved(method, &nested.ident);
            quote!(__node.#method())
        }
        member => borrow_meta(grammar, member, name, (borrow, method), quote!(__node)),
    });
    quote!(match #this { #arms })
}

fn accessors(grammar: &Grammar, node: &Node, accessor: &Accessor) -> TokenStream {
    let Accessor { ident, name, ty } = accessor;
    let [getter, mutator, setter] = names::accessors(name);
    let vis = visibility(node);
    let shared = borrow_meta(grammar, node, name, (&quote!(&), &getter), quote!(self));
    let mutable = borrow_meta(grammar, node, name, (&quote!(&mut), &mutator), quote!(self));
    let method = |name: String, doc: String, attrs: TokenStream, rest: TokenStream| {
        let ident = unreserved(&name, ident);
        node.has(&name).then(|| quote!(#[doc = #doc] #[inline] #attrs #vis fn #ident #rest))
    };
    let value = located(name, ident);
    let place = match node.meta(name) {
        Some(Field { member, .. }) => quote!(self.#member),
        None => {
            let reference =
                borrow_meta(grammar, node, name, (&quote!(&mut), &mutator), quote!(&mut self));
            quote!(*#reference)
        }
    };
    let methods = [
        method(
            getter,
            format!("The metadata `{name}`."),
            quote!(),
            quote!((&self) -> &#ty { #shared }),
        ),
        method(
            mutator,
            format!("The metadata `{name}`, to change in place."),
            quote!(),
            quote!((&mut self) -> &mut #ty { #mutable }),
        ),
        method(
            setter,
            format!("The same node with another `{name}`."),
            quote!(#[must_use]),
            quote!((mut self, #value: #ty) -> Self { #place = #value; self }),
        ),
    ];
    methods.into_iter().flatten().collect()
}

/// The `Shares` impls, through which `with_meta_of` copies the metadata that every node has.
fn shares(grammar: &Grammar, output: &mut Output) {
    let shared = &grammar.shared;
    if shared.is_empty() {
        return;
    }
    let types: Vec<_> = shared.iter().map(|field| &field.ty).collect();
    // The first element keeps apart two grammars whose metadata has the same types.
    let all = quote!((__Shared, #(#types,)*));
    output.hidden.extend(quote!(
        pub struct __Shared;
    ));
    for (id, node) in grammar.nodes.iter().enumerate() {
        let Node { ty, parameters: Parameters { declared, bounds, .. }, .. } = node;
        let (get, set) = if node.is_choice() {
            let get = arms(grammar, id, |_, _| quote!(__ast::Shares::shared(__node)));
            let set = arms(grammar, id, |_, _| quote!(__ast::Shares::set_shared(__node, __all)));
            (quote!(match self { #get }), quote!(match self { #set }))
        } else {
            let fields = shared.iter().filter_map(|field| node.meta(&field.name));
            let members: Vec<&Member> = fields.map(|field| &field.member).collect();
            (
                quote!((__Shared, #(__ast::Clone::clone(&self.#members),)*)),
                quote!((_, #(self.#members,)*) = __all;),
            )
        };
        output.hidden.extend(quote! {
            impl<#declared> __ast::Shares<#all> for #ty where #bounds #(for<'__any> #types: __ast::Clone,)* {
                #[inline]
                fn shared(&self) -> #all { #get }
                #[inline]
                fn set_shared(&mut self, __all: #all) { #set }
            }
        });
    }
}
