use super::{repeat, resolve};
use crate::limits::{MAX_FIELDS, MAX_NESTING, MAX_NODES};

#[track_caller]
fn accepts(items: &str) {
    assert_eq!(resolve(items).1, [""; 0]);
}

#[track_caller]
fn refuses(items: &str, reason: &str) {
    let errors = resolve(items).1;
    assert!(matches!(&errors[..], [only] if only.contains(reason)), "{errors:?}");
}

#[test]
fn the_number_of_nodes() {
    let chain = |count| repeat(count, |n| format!("struct N{n}(Vec<N{}>);", (n + 1) % count));
    accepts(&chain(MAX_NODES));
    refuses(&chain(MAX_NODES + 1), "at most 8192 nodes");
    refuses(
        &format!("enum E {{ {} }}", repeat(MAX_NODES, |n| format!("V{n}(E),"))),
        "at most 8192 nodes",
    );
}

#[test]
fn the_number_of_fields() {
    accepts(&format!("struct S({});", "u8,".repeat(MAX_FIELDS)));
    refuses(&format!("struct S({});", "u8,".repeat(MAX_FIELDS + 1)), "at most 256 fields");
}

#[test]
fn the_nesting_of_a_type() {
    for (open, close) in
        [("Vec<", ">"), ("(", ",)"), ("[", "; 1]"), ("&'static ", ""), ("fn() -> ", "")]
    {
        let nested = |depth| {
            format!("struct T; enum E {{ V(T, {}u8{}) }}", open.repeat(depth), close.repeat(depth))
        };
        accepts(&nested(MAX_NESTING));
        refuses(&nested(200), "nested more than 32 deep");
    }
    refuses("type A = Vec<B>; type B = Vec<A>; struct S(A);", "nested more than 32 deep");
}

#[test]
fn aliases_that_double() {
    let aliases = repeat(30, |n| format!("type A{n}<T> = A{}<(T, T)>;", n + 1));
    refuses(&format!("{aliases} type A30<T> = T; struct S(A0<u8>);"), "too large a type");
}

#[test]
fn the_nesting_of_choices() {
    let nested = |depth| {
        repeat(depth, |n| format!("enum C{n} {{ C{m}(C{m}) }}", m = n + 1))
            + &format!("struct C{depth};")
    };
    accepts(&nested(MAX_NESTING));
    refuses(&nested(MAX_NESTING + 1), "nest at most 32 deep");
    let diamonds = repeat(30, |n| {
        format!("enum C{n} {{ #[ast(member)] L(C{m}), #[ast(member)] R(C{m}) }}", m = n + 1)
    });
    accepts(&format!("{diamonds} struct C30;"));
    let wide = repeat(20, |n| format!("enum C{n} {{ C{m}(C{m}) }}", m = n + 1));
    let leaves = repeat(4000, |n| format!("V{n}(C0),"));
    refuses(&format!("{wide} enum C20 {{ {leaves} }}"), "at most 65536 pairs");
}

#[test]
fn the_nesting_of_a_type_in_an_option() {
    let deep = format!("{}u8{}", "Vec<".repeat(5000), ">".repeat(5000));
    let options = [
        "hooks(x: T)",
        "roles(x: T)",
        "values(T)",
        "meta(x: T)",
        "meta(x: u8 = f::<T>())",
        "types(x = T)",
    ];
    for option in options.map(|option| option.replace('T', &deep)) {
        let module = "mod m { struct S; }".parse().unwrap();
        let output = crate::expand::grammar(option.parse().unwrap(), module).to_string();
        assert_eq!(output.matches("nested more than 32 deep").count(), 1, "{}", &option[..12]);
    }
}
