#[test]
fn a_template_is_searched_and_rewritten() {
    use minijinja::grammar::*;
    use minijinja::machinery::ast::{Expr, Var};
    use minijinja::machinery::parse;

    let source = "{% for x in xs if x.ok %}{{ f(x, by=-y) }}{% else %}{{ {'k': z} }}{% endfor %}";
    let template = parse(source, "", Default::default(), Default::default()).unwrap();
    let template =
        template.rewrite(|var: Var<'_>| if var.id == "x" { Var { id: "item" } } else { var });
    let names: Vec<&str> = template.find_all::<Var<'_>>().map(|var| var.id).collect();
    assert_eq!(names, ["item", "xs", "item", "f", "item", "y", "z"]);
    assert_eq!(
        template.find_all::<Expr<'_>>().filter(|expr| matches!(expr, Expr::Call(_))).count(),
        1
    );
}

#[test]
fn a_query_and_a_schema_are_walked_with_either_text() {
    use graphql_parser::grammar::*;
    use graphql_parser::query::{Field, Text, Value};
    use graphql_parser::{parse_query, parse_schema, schema};

    struct Depths(Vec<usize>);
    impl<'ast, 'a, T: Text<'a>> Observe<'ast, 'a, T> for Depths {
        fn pre_field(&mut self, _: &'ast Field<'a, T>, at: &At<'_, 'ast, 'a, T>) {
            self.0.push(at.ancestors().count());
        }
    }
    let mut query = parse_query::<&str>("{ a(by: {ids: [$x]}) { b ... on C { c } } }").unwrap();
    let mut depths = Depths(Vec::new());
    query.observe(&mut depths);
    assert_eq!(depths.0, [1, 2, 2]);
    query.for_each_mut(|value: &mut Value<'_, &str>| {
        if let Value::Variable(name) = value {
            *name = "y";
        }
    });
    assert!(query.to_string().contains("a(by: {ids: [$y]})"), "{query}");

    let types = parse_schema::<String>("type A { b: Int } extend interface C { d: A }").unwrap();
    let fields = types.find_all::<schema::Field<'_, String>>();
    assert_eq!(Vec::from_iter(fields.map(|field| &field.name)), ["b", "d"]);
}
