//! One generated grammar, written for each library.

use std::ops::Range;

/// A tenth of the nodes are choices.
const PRODUCTIONS_PER_CHOICE: usize = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Plain,
    VisitOnly,
    DefaultApi,
    /// `in_place`, listing the choices, which are a tenth of the types.
    FewInPlace,
    AllInPlace,
    DeriveGenericVisitor,
    DeriveVisitor,
    Traversable,
}

impl Subject {
    pub const ALL: [Subject; 8] = [
        Subject::Plain,
        Subject::VisitOnly,
        Subject::DefaultApi,
        Subject::FewInPlace,
        Subject::AllInPlace,
        Subject::DeriveGenericVisitor,
        Subject::DeriveVisitor,
        Subject::Traversable,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Subject::Plain => "plain",
            Subject::VisitOnly => "visit",
            Subject::DefaultApi => "default",
            Subject::FewInPlace => "in_place",
            Subject::AllInPlace => "in_place_all",
            Subject::DeriveGenericVisitor => "derive_generic_visitor",
            Subject::DeriveVisitor => "derive-visitor",
            Subject::Traversable => "traversable",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Subject::Plain => "plain types",
            Subject::VisitOnly => "ast-core, `api(visit, visit_mut)`",
            Subject::DefaultApi => "ast-core, default API",
            Subject::FewInPlace => "ast-core in place, visitors, a tenth listed",
            Subject::AllInPlace => "ast-core in place, visitors, all listed",
            Subject::DeriveGenericVisitor => "derive_generic_visitor, with a group",
            peer => peer.word(),
        }
    }

    pub fn library(self) -> Option<&'static str> {
        match self {
            Subject::Plain => None,
            Subject::VisitOnly
            | Subject::DefaultApi
            | Subject::FewInPlace
            | Subject::AllInPlace => Some("ast-core"),
            peer => Some(peer.word()),
        }
    }

    /// The types `Choice0..` and `Node0..`, `nodes` in all.
    pub fn grammar(self, nodes: usize) -> String {
        let choices = nodes / (PRODUCTIONS_PER_CHOICE + 1);
        let (derives, skip) = match self {
            Subject::VisitOnly => return declared(choices, "api(visit, visit_mut)"),
            Subject::DefaultApi => return declared(choices, ""),
            Subject::Plain => ("", ""),
            Subject::FewInPlace | Subject::AllInPlace => ("ast_core::Node", ""),
            Subject::DeriveGenericVisitor => ("Drive, DriveMut", "#[drive(skip)]"),
            Subject::DeriveVisitor => {
                ("derive_visitor::Drive, derive_visitor::DriveMut", "#[drive(skip)]")
            }
            Subject::Traversable => {
                ("traversable::Traversable, traversable::TraversableMut", "#[traverse(skip)]")
            }
        };
        let source = derived(choices, derives, skip);
        match self {
            Subject::FewInPlace => {
                source + &listing((0..choices).map(|id| format!("Choice{id}")).collect())
            }
            Subject::AllInPlace => source + &listing(names(choices)),
            Subject::DeriveGenericVisitor => source + &group(choices),
            _ => source,
        }
    }

    /// Statements that count the nodes `Node{id}` under `root` with a visitor of their own.
    pub fn visitor(self, id: usize) -> String {
        let node = format!("Node{id}");
        let (derive, hooks, start) = match self {
            Subject::Plain => unreachable!("plain types have no visitors"),
            Subject::FewInPlace => (
                String::new(),
                format!(
                    "impl Visit<'_> for Count {{ fn pre_choice0(&mut self, node: &Choice0) {{
                        self.0 += usize::from(matches!(node, Choice0::{node}(_))) }} }}"
                ),
                "root.visit(&mut count)",
            ),
            Subject::VisitOnly | Subject::DefaultApi | Subject::AllInPlace => (
                String::new(),
                format!(
                    "impl Visit<'_> for Count {{ fn pre_node{id}(&mut self, _: &{node}) {{ self.0 += 1 }} }}"
                ),
                "root.visit(&mut count)",
            ),
            Subject::DeriveGenericVisitor => (
                String::new(),
                format!(
                    "impl Pass for Count {{ fn enter_node{id}(&mut self, _: &{node}) {{ self.0 += 1 }} }}"
                ),
                "Pass::visit(&mut count, root)",
            ),
            Subject::DeriveVisitor => (
                format!("#[derive(derive_visitor::Visitor)] #[visitor({node}(enter = \"enter\"))]"),
                format!("impl Count {{ fn enter(&mut self, _: &{node}) {{ self.0 += 1 }} }}"),
                "derive_visitor::Drive::drive(root, &mut count)",
            ),
            Subject::Traversable => (
                String::new(),
                format!(
                    "impl traversable::Visitor for Count {{
                        type Break = ();
                        fn enter(&mut self, node: &dyn std::any::Any) -> std::ops::ControlFlow<()> {{
                            self.0 += usize::from(node.is::<{node}>());
                            std::ops::ControlFlow::Continue(())
                        }}
                    }}"
                ),
                "let _ = traversable::Traversable::traverse(root, &mut count)",
            ),
        };
        format!(
            "{{ let root = &*root; {derive} struct Count(usize); {hooks}
            let mut count = Count(0); {start}; std::hint::black_box(count.0); }}\n"
        )
    }
}

/// As [`Subject::visitor`], for the default API.
pub fn mutable_visitor(id: usize) -> String {
    format!(
        "{{ struct Count(usize);
        impl VisitMut for Count {{ fn pre_node{id}(&mut self, _: &mut Node{id}) {{ self.0 += 1 }} }}
        let mut count = Count(0); root.visit_mut(&mut count); std::hint::black_box(count.0); }}\n"
    )
}

pub fn transform(id: usize) -> String {
    format!(
        "{{ struct Count(usize);
        impl Transform for Count {{
            fn post_node{id}(&mut self, node: Box<Node{id}>) -> Choice0 {{ self.0 += 1; node.into() }}
        }}
        let mut count = Count(0); *root = root.clone().transform(&mut count); std::hint::black_box(count.0); }}\n"
    )
}

/// Two grammars of `nodes` each, and a lowering between them with a pass.
pub fn lowering(nodes: usize) -> (String, &'static str) {
    let grammar = declared(nodes / (PRODUCTIONS_PER_CHOICE + 1), "api()");
    let lowering = "#[ast_core::lowering(from = source, to = target)] pub trait Lower {}
        impl Lower for () {}";
    (format!("pub mod source {{ {grammar} }} pub mod target {{ {grammar} }}"), lowering)
}

/// A grammar with a lifetime, whose one choice has all the productions.
pub fn wide_choice(productions: usize) -> String {
    let fields = "{ first: Option<Expr<'src>>, second: Vec<Expr<'src>>, value: &'src str }";
    let variants: String = (0..productions).map(|id| format!("Node{id} {fields},\n")).collect();
    format!("#[ast_core::grammar]\npub mod language {{ pub enum Expr<'src> {{\n{variants}}} }}\n")
}

fn productions(choice: usize) -> Range<usize> {
    choice * PRODUCTIONS_PER_CHOICE..(choice + 1) * PRODUCTIONS_PER_CHOICE
}

/// Two children and a value. Each choice's first production holds the next choice, which puts
/// every node in one cycle.
fn fields(production: usize, choices: usize, visibility: &str, skip: &str) -> String {
    let mut random = fastrand::Rng::with_seed(production as u64);
    let first = match production % PRODUCTIONS_PER_CHOICE {
        0 => format!("Option<Choice{}>", (production / PRODUCTIONS_PER_CHOICE + 1) % choices),
        _ => format!("Choice{}", random.usize(..choices)),
    };
    let container = ["Vec", "Option"][random.usize(..2)];
    let second = format!("{container}<Choice{}>", random.usize(..choices));
    let value = ["String", "i64", "bool"][random.usize(..3)];
    format!(
        "{{ {visibility} first: {first}, {visibility} second: {second}, {skip} {visibility} value: {value} }}"
    )
}

fn declared(choices: usize, options: &str) -> String {
    let mut source = format!("#[ast_core::grammar({options})]\npub mod language {{\n");
    for choice in 0..choices {
        source += &format!("pub enum Choice{choice} {{\n");
        for id in productions(choice) {
            source += &format!("    Node{id} {},\n", fields(id, choices, "", ""));
        }
        source += "}\n";
    }
    source + "}\npub use language::*;\n"
}

/// The types that `declared` expands to, with `Box` for `Subtree`.
fn derived(choices: usize, derives: &str, skip: &str) -> String {
    let derive = format!("#[derive(Clone, Debug, PartialEq, {derives})]");
    let mut source = String::new();
    for choice in 0..choices {
        let variants: String =
            productions(choice).map(|id| format!("Node{id}(Box<Node{id}>), ")).collect();
        source += &format!("{derive} pub enum Choice{choice} {{ {variants}}}\n");
        for id in productions(choice) {
            source +=
                &format!("{derive} pub struct Node{id} {}\n", fields(id, choices, "pub", skip));
        }
    }
    source
}

fn names(choices: usize) -> Vec<String> {
    (0..choices)
        .flat_map(|choice| {
            productions(choice).map(|id| format!("Node{id}")).chain([format!("Choice{choice}")])
        })
        .collect()
}

fn listing(names: Vec<String>) -> String {
    format!(
        "#[ast_core::grammar(in_place, api(visit, visit_mut))]
        pub mod grammar {{ #[ast(node)] use crate::{{{}}}; }}
        pub use grammar::*;\n",
        names.join(", ")
    )
}

/// A shared and a mutable visitor trait, with hooks for every node.
fn group(choices: usize) -> String {
    format!(
        "use derive_generic_visitor::*;
        #[visitable_group(
            visitor(drive(&Pass), infallible),
            visitor(drive_mut(&mut PassMut), infallible),
            drive(for<T: Part> Box<T>, for<T: Part> Vec<T>, for<T: Part> Option<T>),
            override({}),
        )]
        pub trait Part {{}}\n",
        names(choices).join(", ")
    )
}
