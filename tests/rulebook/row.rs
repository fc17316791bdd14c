//! A row of the table, and the source of its grammar and checks in either form.

#[derive(Clone, Copy, Debug)]
pub enum Form {
    Module,
    InPlace,
}

impl Form {
    pub const BOTH: [Form; 2] = [Form::Module, Form::InPlace];

    /// A grammar with `items`, which brings its names into scope. In place, `listing` says which
    /// items are nodes.
    pub fn grammar(self, options: &str, items: &[String], listing: &str) -> String {
        match self {
            Form::Module => {
                let items = items.concat();
                format!(
                    "#[ast_core::grammar({options}, without(Clone, Debug, PartialEq))]
                    mod grammar {{ use super::*; {items} }} use grammar::*;"
                )
            }
            Form::InPlace => {
                let derive = "#[derive(ast_core::Node)] #[ast(grammar = grammar)]";
                let items =
                    String::from_iter(items.iter().map(|item| format!("{derive} {item}\n")));
                let items = items.replace("#[ast(node)]", "");
                format!(
                    "{items} #[ast_core::grammar(in_place, {options})]
                    mod grammar {{ use super::*; {listing} }} use grammar::*;"
                )
            }
        }
    }
}

pub enum Outcome {
    /// `value` is an expression of the field's type, in which `n` is a `u8` and `leaf(1)` is a node
    /// that differs with `n`. Every kind of walk must leave `trace`: the number of each `Leaf`,
    /// `<` and `>` around each value of the hooked type, and `(` and `)` for the role.
    Walked { value: &'static str, trace: &'static str },
    /// Building or starting a walk fails, with a message that contains `saying`.
    Refused { saying: &'static str },
}

/// What a row's grammar is able to do with its field.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Ability {
    Read,
    Change,
    Rebuild,
}

/// A grammar of `Leaf(u8)` and a `Root` whose only field has the type `field`.
pub struct Row {
    pub field: &'static str,
    pub outcome: Outcome,
    ability: Ability,
    marks: &'static str,
    items: Vec<&'static str>,
    values: &'static str,
    hooked: Option<&'static str>,
    role: Option<&'static str>,
    is_compared: bool,
    is_root: bool,
}

pub fn walked(field: &'static str, value: &'static str, trace: &'static str) -> Row {
    let is_root = trace.contains(char::is_numeric);
    Row { outcome: Outcome::Walked { value, trace }, is_root, ..refused(field, "") }
}

pub fn refused(field: &'static str, saying: &'static str) -> Row {
    Row {
        field,
        outcome: Outcome::Refused { saying },
        ability: Ability::Rebuild,
        marks: "",
        items: Vec::new(),
        values: "",
        hooked: None,
        role: None,
        is_compared: true,
        is_root: false,
    }
}

impl Row {
    /// Adds a type to the grammar. Types from outside are in `program/shared.rs`.
    pub fn declaring(mut self, item: &'static str) -> Row {
        self.items.push(item);
        self
    }

    pub fn values(self, values: &'static str) -> Row {
        Row { values, ..self }
    }

    pub fn hook(self, hooked: &'static str) -> Row {
        Row { hooked: Some(hooked), ..self }
    }

    /// Declares the role `special`, which only `#[ast(role = special)]` gives to a field.
    pub fn role(self, ty: &'static str) -> Row {
        Row { role: Some(ty), ..self }
    }

    /// Puts attributes on the field. A walk that starts at the field's value cannot see those.
    pub fn marked(self, marks: &'static str) -> Row {
        Row { marks, is_root: false, ..self }
    }

    /// Leaves out the walk that starts at the field's value.
    pub fn not_a_root(self) -> Row {
        Row { is_root: false, ..self }
    }

    pub fn only(self, ability: Ability) -> Row {
        Row { ability, ..self }
    }

    /// Expects `content_eq` and `content_hash` to ignore the field.
    pub fn ignored(self) -> Row {
        Row { is_compared: false, ..self }
    }

    /// The body of a module whose `check()` panics or returns a dump of the tree.
    pub fn source(&self, form: Form) -> String {
        let grammar = self.grammar(form);
        let checks = match self.outcome {
            Outcome::Walked { value, trace } => self.checks(value, trace),
            Outcome::Refused { .. } => REFUSED.to_owned(),
        };
        format!("use crate::shared::*;\n{grammar}\n{checks}")
    }

    fn grammar(&self, form: Form) -> String {
        let Row { field, marks, values, .. } = self;
        let apis = match self.ability {
            Ability::Read => "",
            Ability::Change => "visit_mut",
            Ability::Rebuild => "visit_mut, transform, path, reflect_mut",
        };
        let hooks = self.hooked.map(|ty| format!("hooks(hooked: {ty}),")).unwrap_or_default();
        let roles = self.role.map(|ty| format!("roles(special: {ty}),")).unwrap_or_default();
        let options =
            format!("{hooks} {roles} values({values}), api(visit, observe, content_hash, {apis})");
        let mut items = vec![
            "#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)] #[ast(node)] pub struct Leaf(pub u8);".into(),
            format!("#[ast(node)] pub struct Root {{ {marks} pub field: {field} }}"),
        ];
        items.extend(self.items.iter().map(|item| item.to_string()));
        form.grammar(&options, &items, "#[ast(node)] use super::{Leaf, Root};")
    }

    /// Calls the macros of `program/shared.rs`.
    fn checks(&self, value: &str, trace: &str) -> String {
        let hooked = self.hooked.map(|ty| format!("pre_hooked '<' post_hooked '>' ({ty})"));
        let role = self.role.map(|ty| format!("pre_special '(' post_special ')' ({ty})"));
        let hooks = hooked.unwrap_or_default() + &role.unwrap_or_default();
        let (field, is_compared) = (self.field, self.is_compared);

        let mut checks = format!("check_reading!(case, {hooks}); check_content!({is_compared});");
        if self.ability >= Ability::Change {
            checks += &format!("check_changing!(case, {hooks});");
        }
        if self.ability >= Ability::Rebuild {
            checks += &format!("check_rebuilding!(case, {hooks});");
        }
        if let Some(ty) = self.hooked {
            checks += &format!("case.counts('<', tree(0).find_all::<{ty}>().count());");
        }
        if self.is_root {
            checks += "case.traces(\"a walk from the field\", |pass| tree(0).field.visit(pass));";
        }
        format!(
            "pub struct Pass(String);
            fn tree(n: u8) -> Root {{
                let leaf = |number: u8| Leaf(number + n);
                Root {{ field: {value} }}
            }}
            pub fn check() -> String {{
                let case = Case {{ name: concat!(module_path!(), ' ', {field:?}), trace: {trace:?}, new: Pass, end: |pass| pass.0 }};
                {checks}
                tree(0).dump().compact().to_string()
            }}"
        )
    }
}

/// Uses the field as far as the build goes, and starts a walk, where a hook that fits no field is
/// reported in place.
const REFUSED: &str = "
    struct Pass;
    impl Visit<'_> for Pass {}
    fn uses(root: &Root) -> bool {
        root.visit(&mut Pass);
        root.content_eq(root) && hash_of(ast_core::ByContent(root)) == 0
    }
    pub fn check() {
        std::hint::black_box(uses as fn(&Root) -> bool);
        Leaf(1).visit(&mut Pass);
    }";
