//! Runs the code in the manual as tests.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme "README.md"
    tutorial "docs/tutorial.md"
    existing_trees "docs/existing-trees.md"
    grammar "docs/grammar.md"
    options "docs/options.md"
    fields "docs/fields.md"
    visiting "docs/visiting.md"
    transforming "docs/transforming.md"
    hooks "docs/hooks.md"
    linting "docs/linting.md"
    lowering "docs/lowering.md"
    extending "docs/extending.md"
    recipes "docs/recipes.md"
    languages "docs/languages.md"
    migrating "docs/migrating.md"
    patterns "docs/patterns.md"
    grammar_files "docs/grammar-files.md"
    queries "docs/queries.md"
    views "docs/views.md"
    derives "docs/derives.md"
    printing "docs/printing.md"
    codemods "docs/codemods.md"
    serde "docs/serde.md"
    depth "docs/depth.md"
    testing "docs/testing.md"
}

/// For the tests that need a grammar in another crate.
#[ast_core::grammar(api())]
pub mod unexported {
    pub struct Name(pub String);
}
