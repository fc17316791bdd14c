//! A program that declares each case twice, as a grammar and as a plain enum.

use crate::cases::Case;

pub fn program(cases: &[Case]) -> String {
    let support = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/serde_differential/compare.rs");
    let modules: String = cases.iter().enumerate().map(|(id, case)| module(id, case)).collect();
    let runs: String = (0..cases.len()).map(|id| format!("case{id}::run,")).collect();
    format!(
        "#![allow(warnings)]\n#[path = {support:?}] mod compare;\n{modules}\
         fn main() {{ compare::main(&[{runs}]) }}\n"
    )
}

fn module(id: usize, case: &Case) -> String {
    let Case { tagging, of_enum, of_variant, shape, of_field, metadata } = case;
    let attribute = |options: &str| format!("#[serde({options})]");
    let fields = shape.replace('@', &attribute(of_field));
    let tested = format!("{} V{fields},", attribute(of_variant));
    // `List` competes for the input of an untagged `V`. Serde wants these two options last.
    let variants = match *of_variant {
        "other" => format!("List(Vec<u8>), {tested}"),
        "untagged" => format!("Named {{ n: u8 }}, {tested} #[serde(untagged)] List(Vec<u8>)"),
        _ => format!("{tested} List(Vec<u8>)"),
    };
    let choice =
        format!("{} {} pub enum E {{ {variants} }}", attribute(tagging), attribute(of_enum));
    let member = if case.is_member() {
        "#[derive(Default)] pub struct V { pub a: u8 }
         impl Sample for V { fn of(a: u8) -> V { let mut v = V::default(); v.a = a; v } }"
    } else {
        ""
    };

    let members: &[&str] = match *shape {
        "" | "{}" | "()" => &[],
        "(@ u8, u8)" => &["0", "1"],
        "{ @ the_x: Option<u8> }" => &["the_x"],
        _ if shape.starts_with('{') => &["the_x", "y"],
        _ => &["0"],
    };
    let each = |text: &dyn Fn(usize, &str) -> String| -> String {
        members.iter().enumerate().map(|(index, member)| text(index, member) + ",").collect()
    };
    let values = each(&|index, member| format!("{member}: Sample::of({})", index + 1));
    let bindings = each(&|index, member| format!("{member}: f{index}"));
    let shown = each(&|index, _| format!("f{index}.show()"));
    let line = match (metadata.is_empty(), shape.starts_with('(')) {
        (true, _) => String::new(),
        (false, true) => format!("{}: 0", members.len()),
        (false, false) => "line: 0".to_owned(),
    };
    let (tree, pattern) = if case.is_member() {
        ("<V as Sample>::of(1)".to_owned(), "f0".to_owned())
    } else {
        (format!("V {{ {values} {line} }}"), format!("V {{ {bindings} .. }}"))
    };
    let show_member = if case.is_member() {
        "impl Show for V { fn show(&self) -> String { self.a.show() } }"
    } else {
        ""
    };
    let (name, exceptions) = (case.name(), case.exceptions().join(", "));
    format!(
        r#"mod case{id} {{
    use crate::compare::*;
    #[ast_core::grammar(api(), values(Inner), derive(serde::Serialize, serde::Deserialize), {metadata})]
    mod ours {{
        use crate::compare::{{Inner, Sample, always, in_list}};
        #[ast(node)] {choice}
        {member}
    }}
    use ours::*;
    {show_member}
    mod plain {{
        use super::*;
        #[derive(serde::Serialize, serde::Deserialize)] {choice}
    }}
    impl Show for E {{
        fn show(&self) -> String {{
            match self {{
                E::V(node) => {{ let {pattern} = &**node; variant(&[{shown}]) }}
                E::List(list) => list.0.show(),
                _ => "Named".into(),
            }}
        }}
    }}
    impl Show for plain::E {{
        fn show(&self) -> String {{
            match self {{
                Self::V {{ {bindings} }} => variant(&[{shown}]),
                Self::List(list) => list.show(),
                _ => "Named".into(),
            }}
        }}
    }}
    pub fn run() -> Case {{
        use Exception::*;
        Case::new({name:?}, &[{exceptions}], E::from({tree}), plain::E::V {{ {values} }})
    }}
}}
"#
    )
}
