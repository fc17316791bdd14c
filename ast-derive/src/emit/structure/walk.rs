//! Walking the fields of a production by reference, for any pass. For `Add(Expr, Box<[Expr]>)`:
//!
//! ```text
//! impl<'ast, K: Driver<V, R>, V, R> Children<'ast, K, V, R> for Add
//! where Expr: Walk<'ast, K, V, R>, __Key<1>: Through<'ast, Box<[Expr]>, K, V, R>
//! {
//!     fn walk_children<const ONLY: u64>(&'ast self, pass: &mut V) -> R {
//!         if let 0 | HASH_OF_0 = ONLY {
//!             let flow = Walk::walk(&self.0, pass);
//!             if K::stops(&flow) { return flow }
//!         }
//!         if let 0 | HASH_OF_1 = ONLY { __Key::<1>::through(&self.1, pass) } else { K::PROCEED }
//!     }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::Index;

use super::{Common, contents, distinct, each_part, mutation_bounds};
use crate::emit::code::{
    enters, enters_part, guarded, hook_key, key, number, takes_field, walked_slots,
};
use crate::emit::{Output, path};
use crate::model::{Form, Grammar, Holder, Node, Parameters, Shape, Slot, SlotId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Shared,
    Mutable,
}

/// How one kind of reference is spelt.
pub struct Spelling {
    pub access: Access,
    /// `&` or `&mut`.
    pub borrow: TokenStream,
    /// `&'ast` or `&mut`.
    pub reference: TokenStream,
    /// `'ast,` or nothing.
    pub lifetime: TokenStream,
}

impl Spelling {
    pub fn new(grammar: &Grammar, access: Access) -> Self {
        let tree = &grammar.names.tree;
        let [borrow, reference, lifetime] = match access {
            Access::Shared => [quote!(&), quote!(&#tree), quote!(#tree,)],
            Access::Mutable => [quote!(&mut), quote!(&mut), quote!()],
        };
        Spelling { access, borrow, reference, lifetime }
    }

    /// `walk` or `walk_mut`, `Walk` or `WalkMut`.
    pub fn name(&self, stem: &str) -> Ident {
        match self.access {
            Access::Shared => format_ident!("{stem}"),
            Access::Mutable if stem.starts_with(char::is_uppercase) => format_ident!("{stem}Mut"),
            Access::Mutable => format_ident!("{stem}_mut"),
        }
    }

    /// A walking trait of the runtime: `Walk<'ast, K, V, R>` or `WalkMut<K, V, R>`.
    pub fn bound(&self, stem: &str, arguments: &TokenStream) -> TokenStream {
        let (name, lifetime) = (self.name(stem), &self.lifetime);
        quote!(__ast::#name<#lifetime #arguments>)
    }

    /// The path of the function that walks the children of a `ty`. `pass` is the `K, V, R` of the
    /// example above: the kind of pass, its type, and what its hooks return.
    pub fn children(&self, grammar: &Grammar, ty: &TokenStream, pass: &TokenStream) -> TokenStream {
        if grammar.in_place.is_none() {
            let (bound, method) = (self.bound("Children", pass), self.name("walk_children"));
            return quote!(<#ty as #bound>::#method::<0>);
        }
        let probe = crate::emit::in_place::deriving(grammar, ty);
        match self.access {
            Access::Shared => quote!(#probe::read::<#pass>),
            Access::Mutable => quote!(#probe::change::<#pass>),
        }
    }

    pub fn bounds(&self, grammar: &Grammar, parameters: &Parameters) -> TokenStream {
        match self.access {
            Access::Shared => parameters.bounds.clone(),
            Access::Mutable => mutation_bounds(grammar, parameters),
        }
    }
}

/// The parameters and bounds of code that runs one kind of pass.
pub struct Driving {
    pub generics: TokenStream,
    pub bounds: TokenStream,
    /// The key, the type of the pass and that of its flow.
    pub pass: [TokenStream; 3],
}

pub fn emit(grammar: &Grammar, access: Access, output: &mut Output) {
    let spelling = Spelling::new(grammar, access);
    let walker = Walker {
        grammar,
        observes: access == Access::Shared && grammar.apis.observe,
        bounds: spelling.bounds(grammar, &grammar.parameters),
        spelling: &spelling,
    };
    let uncommon = walked_slots(grammar).filter(|(_, slot)| Common::of(slot).is_none());
    output.hidden.extend(uncommon.map(|(id, slot)| walker.slot(id, slot)));
    output.hidden.extend(grammar.productions().map(|node| walker.production(node)));
}

struct Walker<'a> {
    grammar: &'a Grammar,
    spelling: &'a Spelling,
    /// Whether an observer may want to know the field and the index that a walk is at.
    observes: bool,
    /// The bounds of the whole grammar.
    bounds: TokenStream,
}

/// Runs `step`, and returns from the function if it stops the walk.
fn checked(step: &TokenStream) -> TokenStream {
    quote!(let __flow = #step; if __K::stops(&__flow) { return __flow })
}

fn any_pass() -> TokenStream {
    quote!(__K: __ast::Driver<__V, __R>, __V: ?__ast::Sized, __R)
}

impl Walker<'_> {
    fn bound(&self, stem: &str) -> TokenStream {
        self.spelling.bound(stem, &quote!(__K, __V, __R))
    }

    /// The trait `stem`, `Through` or `Around`, as the `__Key` of a slot or hook of type `ty` has
    /// it.
    fn keyed(&self, stem: &str, ty: &TokenStream) -> TokenStream {
        self.spelling.bound(stem, &quote!(#ty, __K, __V, __R))
    }

    fn through(&self, slot: SlotId) -> TokenStream {
        let (key, through) =
            (key(self.grammar, slot), self.keyed("Through", &self.grammar.slots[slot].shape.ty));
        quote!(<#key as #through>::through)
    }

    fn production(&self, node: &Node) -> TokenStream {
        let Walker { grammar, spelling, .. } = self;
        let walk = &self.bound("Walk");
        let Spelling { borrow, reference, lifetime, .. } = spelling;
        let (mut needs, mut steps) = (Vec::new(), Vec::new());
        for (field, id) in node.walked() {
            let (slot, member) = (&grammar.slots[id], &field.member);
            let (function, need) = match Common::of(slot).zip(slot.nodes.first()) {
                Some((common, held)) => {
                    let held = &grammar.nodes[*held].ty;
                    let function = match common {
                        Common::Node => node_walk(spelling, held, walk),
                        Common::Option => self.runtime_walk("walk_option"),
                        Common::Vec => self.runtime_walk("walk_list"),
                    };
                    (function, quote!(#held: #walk))
                }
                None => {
                    let (key, through) =
                        (key(self.grammar, id), self.keyed("Through", &slot.shape.ty));
                    (self.through(id), quote!(#key: #through))
                }
            };
            let pass = path::in_field(grammar, &quote!(__K::trail), field);
            let mut step = quote!(#function(#borrow self.#member, #pass));
            if self.observes {
                let position = node.fields().iter().position(|own| std::ptr::eq(own, field));
                let position = position.map(number);
                step = quote!({ __K::at_field(__pass, #position); #step });
            }
            needs.push(need);
            steps.push((takes_field(member), step));
        }
        let Node { ty, parameters: Parameters { declared, bounds, .. }, .. } = node;
        let (any, needs) = (any_pass(), distinct(needs.iter()));
        let owner = (grammar.apis.path && !steps.is_empty())
            .then(|| quote!(let __owner = __ast::Some(__ast::path::Identified::identity(&*self));));
        let last = match steps.pop() {
            Some((is_taken, step)) => quote!(if #is_taken { #step } else { __K::PROCEED }),
            None => quote!(__K::PROCEED),
        };
        let steps = steps.iter().map(|(is_taken, step)| {
            let step = checked(step);
            quote!(if #is_taken { #step })
        });
        let (children, method) = (self.bound("Children"), spelling.name("walk_children"));
        quote! {
            impl<#lifetime #declared #any> #children for #ty where #bounds #(#needs,)* {
                #[inline]
                fn #method<const __ONLY: __ast::u64>(#reference self, __pass: &mut __V) -> __R { #owner #(#steps)* #last }
            }
        }
    }

    fn runtime_walk(&self, stem: &str) -> TokenStream {
        let function = self.spelling.name(stem);
        quote!(__ast::#function::<__K, __V, __R, _>)
    }

    fn slot(&self, id: SlotId, slot: &Slot) -> TokenStream {
        let Walker { grammar, spelling, .. } = self;
        let (generics, walk) = (any_pass(), self.bound("Walk"));
        let Spelling { reference, lifetime, .. } = spelling;
        let (declared, ty) = (&slot.parameters.declared, &slot.shape.ty);
        let bounds = if slot.parameters.is_empty() && self.bounds.is_empty() {
            TokenStream::new()
        } else {
            spelling.bounds(grammar, &slot.parameters)
        };
        let nodes = slot.nodes.iter().map(|node| &grammar.nodes[*node].ty);
        let hooks = slot.hooks.iter().map(|hook| {
            let hook = &grammar.hooks[*hook];
            let (key, around) = (hook_key(hook), self.keyed("Around", &hook.ty));
            quote!(#key: #around)
        });
        let enters = enters(grammar, slot, |id| quote!(__K::enters(__pass, #id)));
        let steps = self.shape(slot, &slot.shape);
        let body = guarded(slot, quote!(if #enters { #steps } __K::PROCEED));
        let (key, through) = (key(self.grammar, id), self.keyed("Through", ty));
        quote! {
            impl<#lifetime #declared #generics> #through for #key where #bounds #(#nodes: #walk,)* #(#hooks,)* {
                #[inline]
                fn through(__item: #reference #ty, __pass: &mut __V) -> __R { #body }
            }
        }
    }

    /// Statements that walk the reference `__item`.
    fn shape(&self, slot: &Slot, shape: &Shape) -> TokenStream {
        let borrow = &self.spelling.borrow;
        match &shape.form {
            Form::Value(_) | Form::Ignored => TokenStream::new(),
            Form::Node(_) => {
                let function = node_walk(self.spelling, &shape.ty, &self.bound("Walk"));
                checked(&quote!(#function(__item, __pass)))
            }
            Form::Wrapped(slot) => {
                let function = self.through(*slot);
                checked(&quote!(#function(__item, __pass)))
            }
            Form::Hooked(hook, inner) => {
                let hook = &self.grammar.hooks[*hook];
                let (key, around) = (hook_key(hook), self.keyed("Around", &hook.ty));
                let steps = self.shape(slot, inner);
                checked(
                    &quote!(<#key as #around>::around(__item, __pass, |__item, __pass| { #steps __K::PROCEED })),
                )
            }
            Form::Tuple(elements) => {
                let elements =
                    elements.iter().enumerate().filter(|(_, element)| element.is_walked());
                let steps = elements.map(|(index, element)| {
                    let (index, steps) = (Index::from(index), self.shape(slot, element));
                    quote!({ let __item = #borrow __item.#index; #steps })
                });
                steps.collect()
            }
            Form::Sequence(shapes) => {
                let steps = shapes.iter().map(|shape| self.shape(slot, shape));
                quote!(#({ let __item = #borrow *__item; #steps })*)
            }
            Form::Cases(cases) => each_part(cases, |part| self.shape(slot, part)),
            Form::Held(holder, item) => {
                let steps = self.held(shape, holder, item, self.shape(slot, item));
                let may_copy = self.spelling.access == Access::Mutable && holder.may_copy();
                match enters_part(self.grammar, slot, item, |id| quote!(__K::enters(__pass, #id))) {
                    Some(enters) if may_copy => quote!(if #enters { #steps }),
                    _ => steps,
                }
            }
        }
    }

    /// Runs `steps` on each item of the holder `__item`.
    fn held(
        &self,
        shape: &Shape,
        holder: &Holder,
        item: &Shape,
        steps: TokenStream,
    ) -> TokenStream {
        let of_slice = (quote!(__ast::Layout::List), quote!(<[_]>::len(__item)));
        let (items, (layout, length)) = match holder {
            Holder::Option => return quote!(if let __ast::Some(__item) = __item { #steps }),
            Holder::Vec => (quote!(__item), of_slice),
            Holder::Slice(pointer) => (self.target(pointer), of_slice),
            Holder::Container { .. } => {
                let (contents, items) =
                    (contents(&shape.ty, &item.ty), self.spelling.name("items"));
                let length = quote!(#contents::count(__item));
                (quote!(#contents::#items(__item)), (quote!(#contents::LAYOUT), length))
            }
            pointer => {
                let target = self.target(pointer);
                return quote!(let __item = #target; #steps);
            }
        };
        if !self.observes && !self.grammar.apis.path {
            return quote!(for __item in #items { #steps });
        }
        quote! {
            let mut __counter = __ast::Counter::<__K>::start::<__V, __R>(__pass, #layout, || #length);
            for __item in #items { __counter.next::<__V, __R>(__pass); #steps }
            __counter.end::<__V, __R>(__pass);
        }
    }

    /// A reference to what the pointer `__item` leads to.
    fn target(&self, pointer: &Holder) -> TokenStream {
        match (self.spelling.access, pointer) {
            (Access::Shared, _) => quote!(&**__item),
            (Access::Mutable, Holder::Shared(name)) => quote!(__ast::#name::make_mut(__item)),
            (Access::Mutable, Holder::Cow) => quote!(__ast::Cow::to_mut(__item)),
            (Access::Mutable, _) => quote!(&mut **__item),
        }
    }
}

fn node_walk(spelling: &Spelling, ty: &TokenStream, walk: &TokenStream) -> TokenStream {
    let method = spelling.name("walk");
    quote!(<#ty as #walk>::#method)
}
