//! Reads the declarations on one of rustdoc's pages.

use crate::signature::{Scope, UNLINKED};

/// The traits whose documentation says that their type parameters are always inferred, and whether
/// it says so of their methods' too.
const INFERRED: &[(&str, bool)] = &[
    ("ast_core::Comparable", true),
    ("ast_core::Node", true),
    ("ast_core::QueryableMut", false),
    ("ast_core::Reducible", true),
    ("ast_core::Steps", true),
    ("ast_core::Transformable", true),
    ("ast_core::Visitable", true),
    ("ast_core::reflect::Inspect", false),
    ("ast_core::reflect::Queryable", false),
];

/// Auto traits that no stable program can name.
const UNSTABLE: &[&str] = &["Freeze for", "UnsafeUnpin for", "StructuralPartialEq for"];

/// The lines for `page`, which is a file's stem such as `struct.Add`.
pub fn lines(module: &str, page: &str, html: &str) -> Vec<String> {
    if html.contains("http-equiv=\"refresh\"") {
        return Vec::new();
    }
    let Some((kind, name)) = page.split_once('.') else {
        return if page == "index" { reexports(module, html) } else { Vec::new() };
    };
    let path = format!("{module}::{name}");
    let declarations = match kind {
        "macro" | "attr" | "derive" => vec![kind.to_owned()],
        _ => declarations(&path, kind, html),
    };
    declarations.iter().map(|declaration| format!("{path} | {declaration}")).collect()
}

fn reexports(module: &str, html: &str) -> Vec<String> {
    let names = between(html, "id=\"reexport.", "\"");
    let lines = names.map(|name| format!("{module}::{name} | use"));
    lines.chain([format!("{module} | mod")]).collect()
}

fn declarations(path: &str, kind: &str, html: &str) -> Vec<String> {
    let inferred = INFERRED.iter().find(|(name, _)| *name == path);
    let infers_methods = inferred.is_some_and(|(_, methods)| *methods);
    let item = between(html, "<pre class=\"rust item-decl\">", "</pre>").next().unwrap();
    let mut item = text(item);
    if kind == "trait" {
        item.truncate(item.find('{').unwrap());
    }
    let mut item_scope = Scope::default();
    let mut item = item_scope.declare(&item, inferred.is_some());
    if path.contains("::pat::") && kind == "fn" {
        item = crate::signature::without_result(&item);
    }
    let mut lines = vec![item];
    if kind == "trait" && !html.contains("id=\"dyn-compatibility\"") {
        lines.push("dyn compatible".to_owned());
    }

    for section in html.split("<h2 id=\"").skip(1) {
        let title = &section[..section.find('"').unwrap()];
        if title.starts_with("required-") || title.starts_with("provided-") {
            let prefix = if title.starts_with("required-") { "required " } else { "" };
            let declare = |member: String| item_scope.clone().declare(&member, infers_methods);
            lines.extend(members(section).map(declare).map(|member| format!("{prefix}{member}")));
        } else if title != "blanket-implementations" && !title.starts_with("deref-methods") {
            let blocks = section.split("<h3 class=\"code-header\">").skip(1);
            lines.extend(blocks.flat_map(implementation));
        }
    }
    lines
}

fn implementation(block: &str) -> Vec<String> {
    let mut scope = Scope::default();
    let header = text(&block[..block.find("</h3>").unwrap()]);
    // These are generic over markers, or over what is inferred.
    let is_inferred = INFERRED.iter().map(|(path, _)| *path).chain(["Pattern"]).any(|path| {
        header.contains(&format!("> ast_core::{}<", path.rsplit("::").next().unwrap()))
    });
    let header = scope.declare(&header, is_inferred);
    let is_hidden = header.contains(" _ for ") || header.contains(" for _");
    if is_hidden || UNSTABLE.iter().any(|name| header.contains(name)) {
        return Vec::new();
    }
    let is_inherent = !header.contains(" for ");
    // The trait fixes the signatures of its methods.
    let members = members(block).filter(|member| is_inherent || member.starts_with("type "));
    let members = members.map(|member| scope.clone().declare(&member, false));
    let mut lines: Vec<_> = members.map(|member| format!("{header} | {member}")).collect();
    lines.extend((!is_inherent).then_some(header));
    lines
}

fn members(html: &str) -> impl Iterator<Item = String> {
    between(html, "<h4 class=\"code-header\">", "</h4>").map(text)
}

fn between<'a>(html: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    html.split(start).skip(1).map(move |rest| &rest[..rest.find(end).unwrap()])
}

/// A declaration as one line. A name from another crate than the fixture's follows that crate's, and
/// a capitalised name without a link follows [`UNLINKED`].
fn text(html: &str) -> String {
    let mut text = String::new();
    for piece in format!(">{html}").split('<') {
        let (tag, content) = piece.split_once('>').unwrap();
        if tag.starts_with("summary") || content.starts_with("Show ") || content == "ⓘ" {
            continue;
        }
        if tag.starts_with("div") || tag == "/div" {
            text.push(' ');
        }
        if tag.starts_with("a ") {
            let target =
                between(tag, "title=\"", "\"").next().and_then(|title| title.split_once(' '));
            let home = target.and_then(|(_, path)| path.split("::").next());
            if let Some(home) = home.filter(|home| *home != "user" && !text.ends_with("::")) {
                text += &format!("{home}::");
            }
            // An alias such as `__Box` stands for the type that it links to.
            text += content.trim_start_matches("__");
            continue;
        }
        for word in content.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            if word.starts_with(char::is_uppercase) || word.starts_with("__") {
                text.push(UNLINKED);
            }
            text += word;
        }
    }
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&#39;", "'"), ("&nbsp;", " "), ("&amp;", "&")];
    let text = entities.iter().fold(text, |text, (from, to)| text.replace(from, to));
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let wrapping = [("( ", "("), (", )", ")"), (", }", " }"), ("pub fn", "fn")];
    wrapping.iter().fold(text, |text, (from, to)| text.replace(from, to))
}
