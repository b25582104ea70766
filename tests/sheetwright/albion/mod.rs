//! Lion & Dragon's rules. Expected values come from the book, never from the program's data.

mod batch;
mod book;
mod demons;
mod encounters;
mod legality;
mod parties;
mod rows;
mod worked;

/// The rows of a built-in table, as `tables` saves them.
fn rows_of(id: &str) -> Vec<serde_json::Value> {
    static SAVED: std::sync::LazyLock<serde_json::Value> =
        std::sync::LazyLock::new(|| crate::desk::Desk::new().json("tables"));
    let table = SAVED["tables"].as_array().unwrap().iter().find(|table| table["id"] == id);
    table.unwrap()["rows"].as_array().unwrap().clone()
}
