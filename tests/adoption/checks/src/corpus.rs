//! The SQL in sqlparser's package.

use sqlparser::ast::Statement;
use sqlparser::dialect::dialect_from_str;
use sqlparser::parser::Parser;

const DIALECTS: &str = "generic postgresql mysql snowflake mssql bigquery clickhouse duckdb hive sqlite redshift databricks";

/// Each text in the first dialect that parses it, as statements or else as an expression.
pub fn statements() -> Vec<Statement> {
    let dialects: Vec<_> =
        DIALECTS.split(' ').map(|name| dialect_from_str(name).unwrap()).collect();
    let parse =
        |sql: &str| dialects.iter().find_map(|dialect| Parser::parse_sql(&**dialect, sql).ok());
    let texts = include_str!("../sql.txt").split('\0');
    let as_expression =
        |text: &str| text.contains([' ', '(']).then(|| parse(&format!("SELECT {text}")))?;
    texts.filter_map(|text| parse(text).or_else(|| as_expression(text))).flatten().collect()
}
