//! Turns each row of maketea's table of contexts into an assertion about the types of two hooks.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use heck::{ToSnakeCase, ToUpperCamelCase};

const CONTEXTS: &str = "../../../shared/grammars/phc-ast.contexts";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={CONTEXTS}");
    let table = fs::read_to_string(CONTEXTS).map_err(|error| format!("{CONTEXTS}: {error}"))?;
    let mut rows = String::new();
    for row in table.lines() {
        let cells: Vec<&str> = row.trim_matches(['(', ')']).split(',').collect();
        let [symbol, replacement, multiplicity] = cells[..] else {
            return Err(format!("`{row}` is not `(symbol,replacement,multiplicity)`").into());
        };
        let (node, one) = (type_name(symbol), type_name(replacement));
        let result = match multiplicity {
            "" => one,
            "?" => format!("Option<{one}>"),
            "*" => format!("Splice<{one}>"),
            "?*" => format!("Splice<Option<{one}>>"),
            _ => return Err(format!("`{row}` has an unknown multiplicity").into()),
        };
        let hook = node.to_snake_case();
        writeln!(
            rows,
            "hooks::<{node}, {result}, _>(Identity::pre_{hook}, Identity::post_{hook}),"
        )?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("rows.rs"), format!("[{rows}]"))?)
}

fn type_name(symbol: &str) -> String {
    let name = symbol.split_once('<').map_or(symbol, |(name, _)| name);
    let prefix = if name.contains(char::is_lowercase) { "" } else { "Token" };
    format!("{prefix}{}", name.to_upper_camel_case())
}
