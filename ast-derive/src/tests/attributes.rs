use super::resolve;

#[test]
fn the_enums_of_all_productions_can_grow_if_a_choice_can() {
    let growing = |attribute: &str| {
        let grammar = resolve(&format!("{attribute} enum Expr {{ Neg(Expr), Nil }}")).0.unwrap();
        let file = syn::parse2::<syn::ItemMod>(crate::emit::module(
            &grammar.module,
            super::emitted(&grammar),
        ))
        .unwrap();
        let enums = file.content.unwrap().1.into_iter().filter_map(|item| match item {
            syn::Item::Enum(item) => Some(item),
            _ => None,
        });
        enums
            .filter(|item| item.attrs.iter().any(|attr| attr.path().is_ident("non_exhaustive")))
            .map(|item| item.ident.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(growing("#[non_exhaustive]"), ["Expr", "Kind", "NodeRef"]);
    assert!(growing("").is_empty());
}
