//! The calls that print a template.

use std::cell::RefCell;
use std::collections::HashSet;
use std::slice;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote_spanned};
use syn::{Error, Expr, Result};

use super::edges::{Side, first_word, holes_at, is_lone_hole};
use super::input::Input;
use super::notation::{Group, Hole, List, Part, names};

pub fn template(input: &Input, parts: &[Part]) -> Result<TokenStream> {
    let Input { runtime, printer, level, text, arguments } = input;
    let span = Span::mixed_site().located_at(text.span());
    let mut root = runtime.clone();
    root.set_span(root.span().located_at(span));
    let private = quote_spanned!(span=> #root::__private);
    let used = RefCell::default();
    let mut scope =
        Scope { private: &private, text: text.span(), span, locals: Vec::new(), used: &used };
    let locals: Vec<Ident> =
        arguments.iter().map(|argument| scope.bind(&argument.name.to_string())).collect();

    let body = scope.parts(parts, &quote_spanned!(span=> #private::None));
    let unused = (arguments.iter().zip(&locals)).find(|(_, local)| !used.borrow().contains(*local));
    if let Some((argument, _)) = unused {
        let name = &argument.name;
        let message = format!("`{name}` is not used: write `${name}` in the text, or remove it");
        return Err(Error::new(name.span(), message));
    }

    let level = match level {
        Some(level) => quote_spanned!(span=> #private::Some::<#root::print::Binds>(#level)),
        None => quote_spanned!(span=> #private::None),
    };
    let last_holes = holes_at(Side::End, parts);
    let is_lone = is_lone_hole(parts);
    let is_open = !(is_lone || last_holes.is_empty() && holes_at(Side::Start, parts).is_empty());
    let last_needs = last_holes.iter().map(|hole| scope.need(hole));
    let dangles = scope.dangles(parts);
    let values = arguments.iter().map(|argument| &argument.value);
    // A `match` keeps the arguments' temporaries alive. They and the level may read the printer, so
    // they are evaluated before it is borrowed.
    Ok(quote_spanned! {span=>
        match (#level, #(&(#values),)*) {
            (__level, #(#locals,)*) => {
                let __last_needs = [#(#last_needs),*];
                let mut __template = #private::print::Template::begin(
                    #printer,
                    &#private::print::Facts { text: #text, is_open: #is_open, is_lone: #is_lone },
                    __level,
                    &__last_needs,
                    |__next| #dangles,
                );
                #body
                __template.end();
            }
        }
    })
}

/// What the names of holes mean at one place in the template.
#[derive(Clone)]
struct Scope<'a> {
    private: &'a TokenStream,
    /// The span of the text. A variable is looked up where the text was written.
    text: Span,
    /// The span of generated tokens, which the user's names cannot clash with.
    span: Span,
    /// Each named argument, and then the item of each list that is being printed.
    locals: Vec<(String, Ident)>,
    used: &'a RefCell<HashSet<Ident>>,
}

impl Scope<'_> {
    fn bind(&mut self, name: &str) -> Ident {
        let local = format_ident!("__value{}", self.locals.len(), span = self.span);
        self.locals.push((name.to_owned(), local.clone()));
        local
    }

    fn local(&self, name: &str) -> Option<&Ident> {
        let (_, local) = self.locals.iter().rfind(|(bound, _)| bound == name)?;
        self.used.borrow_mut().insert(local.clone());
        Some(local)
    }

    /// A reference to the value of a hole.
    fn value(&self, name: &str) -> TokenStream {
        if let Some(local) = self.local(name) {
            return local.to_token_stream();
        }
        let is_keyword = name != "self" && syn::parse_str::<Ident>(name).is_err();
        let variable = if is_keyword { Ident::new_raw } else { Ident::new }(name, self.text);
        quote_spanned!(self.span=> &#variable)
    }

    fn option(&self, value: Option<impl ToTokens>) -> TokenStream {
        let private = self.private;
        match value {
            Some(value) => quote_spanned!(self.span=> #private::Some(#value)),
            None => quote_spanned!(self.span=> #private::None),
        }
    }

    /// The level that the text asks for in a hole, as an `Option<i32>`.
    fn need(&self, hole: &Hole) -> TokenStream {
        let written = hole.level.as_deref().map(|level| {
            let name = if let Expr::Path(path) = level { path.path.get_ident() } else { None };
            match name.and_then(|name| self.local(&name.to_string())) {
                Some(argument) => quote_spanned!(self.span=> *#argument),
                None => level.to_token_stream(),
            }
        });
        self.option(written.or(hole.is_enclosed.then(|| quote_spanned!(self.span=> 0))))
    }

    /// Prints `parts`. `after` is the word that follows them, as for [`Self::next_word`].
    fn parts(&self, parts: &[Part], after: &TokenStream) -> TokenStream {
        let calls = parts.iter().enumerate().map(|(index, part)| {
            let next = || self.next_word(&parts[index + 1..], after);
            match part {
                Part::Text(text) if part.is_blank() => {
                    quote_spanned!(self.span=> __template.space(#text);)
                }
                Part::Text(text) => quote_spanned!(self.span=> __template.text(#text);),
                Part::Line(indent) => quote_spanned!(self.span=> __template.line(#indent);),
                Part::Hole(hole) => self.hole(hole, &next()),
                Part::List(list) => self.list(list, &next()),
            }
        });
        calls.collect()
    }

    fn hole(&self, hole: &Hole, next: &TokenStream) -> TokenStream {
        let (private, value, need) = (self.private, self.value(&hole.name), self.need(hole));
        if !hole.is_optional {
            return quote_spanned!(self.span=> __template.hole(#value, #need, #next););
        }
        quote_spanned! {self.span=>
            if let #private::Some(__present) = #private::print::present(#value) {
                __template.hole(__present, #need, #next);
            }
        }
    }

    fn list(&self, list: &List, after: &TokenStream) -> TokenStream {
        let private = self.private;
        let separator = self.parts(&list.separator, &self.option(Some("")));
        let separate = quote_spanned! {self.span=>
            if #private::print::separates(&mut __started) { #separator }
        };
        let groups = list.groups.iter().enumerate().map(|(index, group)| {
            let after = self.next_group(&list.groups[index + 1..], &list.separator, after);
            if group.repeats {
                let again = first_word(&list.separator).or_else(|| first_word(&group.parts));
                return self.repetition(group, &separate, &self.option(again), &after);
            }
            let (is_present, body) = (self.is_present(group), self.parts(&group.parts, &after));
            quote_spanned!(self.span=> if #is_present { #separate #body })
        });
        quote_spanned!(self.span=> { let mut __started = false; #(#groups)* })
    }

    /// Prints a `*` group. `again` is the word after an item that is not the last.
    fn repetition(
        &self,
        group: &Group,
        separate: &TokenStream,
        again: &TokenStream,
        after: &TokenStream,
    ) -> TokenStream {
        let private = self.private;
        let names = names(&group.parts);
        let lists = names.iter().map(|name| self.value(name));
        let mut inner = self.clone();
        let items: Vec<Ident> = names.iter().map(|name| inner.bind(name)).collect();
        let iterators: Vec<Ident> = items.iter().map(|item| format_ident!("{item}s")).collect();
        let (first, others) = (&items[0], &items[1..]);
        let (leader, followers) = (&iterators[0], &iterators[1..]);
        let ahead = format_ident!("{first}_ahead");
        let after = quote_spanned!(self.span=> if #ahead.is_some() { #again } else { #after });
        let body = inner.parts(&group.parts, &after);
        quote_spanned! {self.span=> {
            #(let mut #iterators = #private::print::items(#lists);)*
            let mut #ahead = #private::Iterator::next(&mut #leader);
            while let #private::Some(ref #first) = #private::print::advance(&mut #ahead, &mut #leader) {
                #(let #others = &__template.next_in_step(&mut #followers);)*
                #separate
                #body
            }
            #(__template.end_in_step(#followers);)*
        }}
    }

    /// Whether a group prints anything, as a `bool`.
    fn is_present(&self, group: &Group) -> TokenStream {
        let private = self.private;
        if group.repeats {
            let list = self.value(names(&group.parts)[0]);
            return quote_spanned!(self.span=> #private::print::has_items(#list));
        }
        let tests = group.parts.iter().flat_map(|part| match part {
            Part::Hole(hole) => vec![self.is_given(hole)],
            Part::List(list) => list.groups.iter().map(|group| self.is_present(group)).collect(),
            Part::Text(_) | Part::Line(_) => Vec::new(),
        });
        quote_spanned!(self.span=> #(#tests)||*)
    }

    fn is_given(&self, hole: &Hole) -> TokenStream {
        let (private, value) = (self.private, self.value(&hole.name));
        quote_spanned!(self.span=> #private::print::present(#value).is_some())
    }

    /// The first word that `parts` print, or else `after`. It is an `Option<&str>`, which is `None`
    /// at the end of the template.
    fn next_word(&self, parts: &[Part], after: &TokenStream) -> TokenStream {
        let Some((part, rest)) = parts.split_first() else { return after.clone() };
        let word = || self.option(first_word(slice::from_ref(part)));
        match part {
            _ if part.is_blank() => self.next_word(rest, after),
            Part::List(list) => self.next_group(&list.groups, &[], &self.next_word(rest, after)),
            Part::Hole(hole) if hole.is_optional => {
                let (is_given, word) = (self.is_given(hole), word());
                let otherwise = self.next_word(rest, after);
                quote_spanned!(self.span=> if #is_given { #word } else { #otherwise })
            }
            _ => word(),
        }
    }

    /// Like [`Self::next_word`], for the first of `groups` that is present. `separator` would precede it.
    fn next_group(&self, groups: &[Group], separator: &[Part], after: &TokenStream) -> TokenStream {
        groups.iter().rfold(after.clone(), |otherwise, group| {
            let is_present = self.is_present(group);
            let word = self.option(first_word(separator).or_else(|| first_word(&group.parts)));
            quote_spanned!(self.span=> if #is_present { #word } else { #otherwise })
        })
    }

    /// Whether a parser would take the word `__next` for the start of a group at the end of `parts`.
    fn dangles(&self, parts: &[Part]) -> TokenStream {
        let last_parts = parts.iter().rev().filter(|part| !part.is_blank());
        let last_lists: Vec<&List> = last_parts
            .map_while(|part| if let Part::List(list) = part { Some(list) } else { None })
            .collect();
        let never = quote_spanned!(self.span=> false);
        let groups = last_lists.iter().rev().flat_map(|list| &list.groups);
        groups.fold(never.clone(), |earlier, group| {
            // A list of holes, such as statements, is taken to end where its parent says.
            let word = first_word(&group.parts)
                .filter(|word| !(word.is_empty() || group.repeats && word.starts_with('$')));
            let starts =
                word.map_or(never.clone(), |word| quote_spanned!(self.span=> __next == #word));
            let is_present = self.is_present(group);
            let inside = if group.repeats { starts.clone() } else { self.dangles(&group.parts) };
            quote_spanned!(self.span=> (if #is_present { #inside } else { #starts || #earlier }))
        })
    }
}
