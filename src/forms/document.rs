//! Opens and saves a PDF.

use lopdf::Document;

use crate::problem::Problem;

/// Either of these permission bits allows fields to be filled.
const FILL_PERMISSIONS: u64 = 1 << 5 | 1 << 8;

pub fn describe_damage(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("it is damaged, or is not a PDF ({cause})"))
}

/// A document that only restricts editing has an empty password, and opens.
pub fn open_document(bytes: &[u8]) -> Result<Document, Problem> {
    let password_problem =
        || Problem::new("it is locked with a password").hint("open it with the password, and save a copy without one");
    let mut document = Document::load_mem(bytes).map_err(|error| match error {
        lopdf::Error::InvalidPassword | lopdf::Error::Decryption(_) => password_problem(),
        other => describe_damage(other),
    })?;
    if document.is_encrypted() {
        return Err(password_problem());
    }
    if document.encryption_state.take().is_some_and(|state| state.permissions().bits() & FILL_PERMISSIONS == 0) {
        return Err(Problem::new("its publisher does not permit filling it in"));
    }
    if document.get_pages().is_empty() { Err(describe_damage("it has no pages")) } else { Ok(document) }
}

/// Objects that nothing refers to are left out.
pub fn save_document(mut document: Document) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    document.prune_objects();
    document.save_to(&mut bytes).map_err(Problem::new).map(|_| bytes)
}
