//! The studio's server. Its page is tested in a browser, in tests/browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::desk::{Desk, assert_says};

struct Studio {
    server: Child,
    host: String,
    desk: Desk,
}

impl Studio {
    fn new() -> Self {
        let desk = Desk::new();
        let mut server = desk.command("studio --no-open --port 0").stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, host: line.split('/').nth(2).unwrap().into(), desk }
    }

    fn post(&self, headers: &str, body: &str) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let head = format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
        stream.write_all(format!("POST /api/make HTTP/1.1\r\n{headers}\r\n{head}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn make(&self, order: Value) -> String {
        self.post(&format!("Host: {}", self.host), &order.to_string())
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

#[test]
fn it_answers_only_its_own_page() {
    let (studio, order) = (Studio::new(), r#"{ "command": "demons", "want": "first" }"#);
    let host = &studio.host;
    assert!(host.starts_with("127.0.0.1:"));
    assert_says(&studio.post("Host: other.example", order), &["403"]);
    assert_says(&studio.post(&format!("Host: {host}\r\nOrigin: http://other.example"), order), &["403"]);
    assert_says(&studio.post(&format!("Host: {host}\r\nOrigin: http://{host}"), order), &["200 OK", "<svg"]);
}

#[test]
fn a_request_names_no_file_and_a_bad_one_stops_nothing() {
    let studio = Studio::new();
    studio.desk.write("private.csv", "Name\nHidden\n");
    for key in ["template", "output", "house", "tables"] {
        let said = studio.make(json!({ "command": "roster", "options": { key: "private.csv" }, "want": "csv" }));
        assert_says(&said, &["422", key]);
    }
    let upload = json!([{ "name": "../private.csv", "base64": "TmFtZQpNYXVkCg==" }]);
    assert_says(&studio.make(json!({ "command": "roster", "files": upload, "want": "headings" })), &["200 OK", "Name"]);
    assert_eq!((studio.desk.files().len(), studio.desk.read("private.csv")), (1, b"Name\nHidden\n".into()));
    assert_says(&studio.make(json!({ "command": "event", "want": "pdf" })), &["422", "makes no"]);
    assert_says(
        &studio.make(json!({ "command": "party", "options": { "count": "501" }, "want": "pdf" })),
        &["500 at a time"],
    );
    assert_says(&studio.make(json!("nonsense")), &["problems"]);
    assert_says(&studio.make(json!({ "command": "party", "want": "pdf" })), &["200 OK", "party.pdf"]);
}
