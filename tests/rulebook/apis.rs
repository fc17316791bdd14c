//! A generic grammar compiles whatever its `api(..)` lists.

use std::env;

use crate::package::Package;
use crate::row::Form;

const IN_BOTH_FORMS: &[&str] =
    &["visit", "visit_mut", "transform", "try_transform", "reflect", "observe", "content_hash"];
/// These come with `reflect`. Each is tried alone and with all the others, but not in every subset.
const ADDITIONS: &[&str] = &["path", "reflect_mut"];
const IN_A_MODULE: &[&str] = &["patterns", "fold"];

const ITEMS: [&str; 3] = [
    "pub struct Spanned<S>(pub S, #[ast(meta)] pub u32);",
    "#[ast(node)] pub struct Name<'s, T: Copy>(pub &'s str, pub T);",
    "#[ast(node)] pub struct Call<'s, T: Copy, const N: usize> {
        #[ast(role = callee)] pub name: Name<'s, T>,
        pub arguments: Vec<Spanned<Call<'s, T, N>>>,
        pub bytes: [u8; N],
    }",
];
const LISTING: &str = "
    #[ast(node)] type Name<'s, T: Copy> = super::Name<'s, T>;
    #[ast(node)] type Call<'s, T: Copy, const N: usize> = super::Call<'s, T, N>;";
const HOOKS: &str = "hooks(text: &'s str), roles(callee: Name<'s, T>)";

/// The subsets of at most one API, and the whole; `SUBSETS=all` takes every one.
fn subsets(apis: &[&str]) -> Vec<String> {
    let takes_all = env::var_os("SUBSETS").is_some_and(|subsets| subsets == "all");
    let whole = (1_u32 << apis.len()) - 1;
    let masks = (0..=whole).filter(|mask| takes_all || mask.count_ones() <= 1 || *mask == whole);
    let names = |mask: u32| {
        let chosen = apis.iter().enumerate().filter(|(n, _)| mask & (1 << n) != 0);
        chosen.map(|(_, api)| format!("{api},")).collect()
    };
    masks.map(names).collect()
}

#[test]
fn a_generic_grammar_compiles_with_any_apis() {
    let of_form = |form: Form| {
        let own = if let Form::Module = form { IN_A_MODULE } else { &[] };
        let apis = [IN_BOTH_FORMS, own].concat();
        let mut lists = subsets(&apis);
        lists.extend(ADDITIONS.iter().map(ToString::to_string));
        lists.push([&apis, ADDITIONS].concat().join(","));
        lists.into_iter().map(move |apis| {
            form.grammar(&format!("api({apis}), {HOOKS}"), &ITEMS.map(String::from), LISTING)
        })
    };
    let grammars = Form::BOTH.into_iter().flat_map(of_form).enumerate();
    let modules =
        Vec::from_iter(grammars.map(|(n, grammar)| format!("mod g{n} {{ {grammar} }}\n")));
    // Several programs, so that cargo checks them in parallel.
    let programs = modules.chunks(32).map(|modules| modules.concat() + "fn main() {}");
    Package::new("apis", programs).check();
}
