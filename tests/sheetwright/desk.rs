//! An empty folder in which to run the program.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::pdf::Pdf;

pub struct Desk(TempDir);

/// Splits at spaces, except within 'single quotes'.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('\'').enumerate();
    parts.flat_map(|(n, part)| if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }).collect()
}

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sheetwright"));
        command.args(words(line)).current_dir(self.0.path()).env("LC_ALL", "en_GB.UTF-8");
        command
    }

    fn expect(&self, line: &str, code: i32) -> Output {
        let output = self.command(line).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "`{line}` said: {}", String::from_utf8_lossy(&output.stderr));
        output
    }

    /// Runs a command that must succeed, and returns what it said on standard error.
    pub fn run(&self, line: &str) -> String {
        self.fail(line, 0)
    }

    /// Runs a command that must end with this code, and returns what it said on standard error.
    pub fn fail(&self, line: &str, code: i32) -> String {
        String::from_utf8(self.expect(line, code).stderr).unwrap()
    }

    pub fn stdout(&self, line: &str) -> String {
        String::from_utf8(self.expect(line, 0).stdout).unwrap()
    }

    /// What a command writes as a PDF.
    pub fn bytes(&self, line: &str) -> Vec<u8> {
        self.expect(&format!("{line} --format pdf -o -"), 0).stdout
    }

    pub fn pdf(&self, line: &str) -> Pdf {
        Pdf::new(&self.bytes(line))
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{line} --format json -o -"))).unwrap()
    }

    pub fn characters(&self, line: &str) -> Vec<Value> {
        self.json(line)["characters"].as_array().unwrap().clone()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// Saves characters as `saved.json`.
    pub fn save(&self, characters: &[Value]) {
        let saved = json!({ "format": 1, "game": "albion", "seed": "test", "characters": characters });
        self.write("saved.json", saved.to_string());
    }

    /// One character as the program saves it again.
    pub fn resave(&self, character: &Value) -> Value {
        self.save(std::slice::from_ref(character));
        self.characters("print saved.json").remove(0)
    }

    pub fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

#[track_caller]
pub fn assert_says(said: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(said.contains(phrase), "`{phrase}` is missing from:\n{said}");
    }
}
