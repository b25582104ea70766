//! Rebuilds the program when an embedded file is changed, added or removed.

fn main() {
    for folder in ["data", "fonts", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
