//! Cells of a roster as every game with rules reads and writes them.

use crate::wording::alike;

/// A blank cell is rolled, so this says that there is nothing.
pub const NONE: &str = "none";

/// Keeps a spreadsheet from taking a seed such as `12/3` for a date.
pub const SEED_PREFIX: &str = "seed ";

/// Semicolons part the items, since one may hold a comma.
pub fn joined(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match &items[..] {
        [] => NONE.to_owned(),
        [only] if only.contains(',') => format!("{only};"),
        _ => items.join("; "),
    }
}

pub fn is_none(cell: &str) -> bool {
    [NONE, "nothing", "no", "n/a", ""].iter().any(|word| alike(word, cell))
}

/// People part them with commas too, though not those within brackets.
pub fn split(cell: &str) -> Vec<&str> {
    let (by_commas, mut depth) = (!cell.contains([';', '\n']), 0);
    let items = cell.split(|c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ';' || c == '\n' || (c == ',' && by_commas && depth <= 0)
    });
    items.map(str::trim).filter(|item| !is_none(item)).collect()
}
