//! A tree as a web page. The rows are data in the page, and its script draws those in view.

use core::fmt::{self, Display};
use core::marker::PhantomData;

use super::parts::{Part, Scope};
use super::text::Replaced;
use crate::__private::Show;

const BEFORE_ROWS: &str =
    concat!(include_str!("page.html"), "<script id=\"data\" type=\"application/json\">[");
const AFTER_ROWS: &str =
    concat!("\n]</script>\n<script>\n", include_str!("page.js"), "</script>\n");

/// A tree as one self-contained web page, from [`Queryable::to_html`](crate::Queryable::to_html).
///
/// Nodes open and close, and the page can be searched. It loads nothing.
#[derive(Clone)]
#[must_use = "a page does nothing until it is displayed"]
pub struct Html<'a, R> {
    scope: Scope<R>,
    tree: PhantomData<&'a ()>,
}

impl<'a, R: Show<'a>> Html<'a, R> {
    pub(crate) fn new(root: Part<R>) -> Self {
        Html { scope: Scope::new(root), tree: PhantomData }
    }
}

impl<R> Html<'_, R> {
    /// Shows metadata too.
    pub fn with_meta(mut self) -> Self {
        self.scope.with_meta = true;
        self
    }
}

impl<R> fmt::Debug for Html<'_, R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Html").finish_non_exhaustive()
    }
}

impl<'a, R: Show<'a>> Display for Html<'a, R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(BEFORE_ROWS)?;
        let mut comma = "";
        for row in self.scope.rows() {
            let [label, name, text] = [&row.label, row.name(), &row.text].map(json_in_script);
            write!(formatter, "{comma}\n[{},\"{label}\",\"{name}\",\"{text}\"]", row.depth)?;
            comma = ",";
        }
        formatter.write_str(AFTER_ROWS)
    }
}

/// Escapes `text` for a JSON string inside a `<script>`. `<` is escaped too, so that a value such
/// as `"</script>"` cannot end the element.
fn json_in_script(text: &str) -> Replaced<'_> {
    Replaced(text, &[('"', "\\\""), ('\\', "\\\\"), ('<', "\\u003c")])
}
