//! Reads a PDF back with a library that did not write it.

use std::collections::HashMap;

use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId};

const POINTS_PER_MM: f32 = 72.0 / 25.4;

pub struct Pdf(pub Document);

/// A run of text. Positions are in millimetres from the top left of the page.
#[derive(Debug)]
pub struct Run {
    pub text: String,
    pub font: String,
    pub points: f32,
    pub x: f32,
    pub y: f32,
    pub upright: bool,
}

type Matrix = [f32; 6];
type Point = (f32, f32);

fn matrix(operands: &[Object]) -> Matrix {
    std::array::from_fn(|index| number(&operands[index]))
}

fn apply([a, b, c, d, e, f]: Matrix, (x, y): Point) -> Point {
    (a * x + c * y + e, b * x + d * y + f)
}

fn product([a, b, c, d, e, f]: Matrix, outer: Matrix) -> Matrix {
    let linear = [outer[0], outer[1], outer[2], outer[3], 0.0, 0.0];
    let ((a, b), (c, d), (e, f)) = (apply(linear, (a, b)), apply(linear, (c, d)), apply(outer, (e, f)));
    [a, b, c, d, e, f]
}

fn squeezed(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace() && *c != '\u{200b}').collect()
}

fn number(object: &Object) -> f32 {
    object.as_float().unwrap()
}

impl Pdf {
    pub fn new(bytes: &[u8]) -> Self {
        Self(Document::load_mem(bytes).unwrap())
    }

    pub fn page_count(&self) -> usize {
        self.0.get_pages().len()
    }

    fn page(&self, page: usize) -> ObjectId {
        self.0.get_pages()[&(page as u32)]
    }

    /// In millimetres. Pages count from 1.
    pub fn size(&self, page: usize) -> (f32, f32) {
        let corners = self.0.get_dictionary(self.page(page)).unwrap().get(b"MediaBox").unwrap().as_array().unwrap();
        let mm = |corner| (number(corner) / POINTS_PER_MM * 10.0).round() / 10.0;
        (mm(&corners[2]), mm(&corners[3]))
    }

    /// Everything that a page draws, stamps included, with the transform and the resources in force.
    pub fn operations(&self, page: usize) -> Vec<(Operation, Matrix, &Dictionary)> {
        let mut found = Vec::new();
        let content = self.0.get_and_decode_page_content(self.page(page)).unwrap();
        self.walk(content, self.0.get_dictionary(self.page(page)).unwrap(), [1.0, 0.0, 0.0, 1.0, 0.0, 0.0], &mut found);
        found
    }

    fn walk<'a>(
        &'a self,
        content: Content,
        holder: &'a Dictionary,
        mut transform: Matrix,
        found: &mut Vec<(Operation, Matrix, &'a Dictionary)>,
    ) {
        let (resources, mut saved) = (self.follow(holder, "Resources").unwrap(), Vec::new());
        for operation in content.operations {
            match operation.operator.as_str() {
                "q" => saved.push(transform),
                "Q" => transform = saved.pop().unwrap(),
                "cm" => transform = product(matrix(&operation.operands), transform),
                "Do" => {
                    let drawn = self.resource(resources, "XObject", &operation).as_stream().unwrap();
                    // Another publisher's artwork has a matrix, and is none of our doing.
                    if drawn.dict.has(b"BBox") && !drawn.dict.has(b"Matrix") {
                        let content = Content::decode(&drawn.get_plain_content().unwrap()).unwrap();
                        self.walk(content, &drawn.dict, transform, found);
                    }
                }
                _ => {}
            }
            found.push((operation, transform, resources));
        }
    }

    /// The strings that embedded artwork shows, read as single-byte text.
    pub fn read_artwork_text(&self) -> String {
        let streams = self.0.objects.values().flat_map(Object::as_stream).filter(|stream| stream.dict.has(b"BBox"));
        let operations = streams.flat_map(|it| Content::decode(&it.get_plain_content().unwrap()).unwrap().operations);
        let strings = operations.filter(|it| it.operator == "Tj").flat_map(|it| it.operands);
        strings.map(|string| String::from_utf8_lossy(string.as_str().unwrap()).into_owned()).collect()
    }

    fn resource<'a>(&'a self, resources: &'a Dictionary, kind: &str, naming: &Operation) -> &'a Object {
        self.follow(resources, kind).unwrap().get_deref(naming.operands[0].as_name().unwrap(), &self.0).unwrap()
    }

    fn millimetres(&self, page: usize, (x, y): Point) -> Point {
        (x / POINTS_PER_MM, self.size(page).1 - y / POINTS_PER_MM)
    }

    pub fn runs(&self, page: usize) -> Vec<Run> {
        let (mut runs, mut font, mut encodings) = (Vec::new(), None, HashMap::new());
        for (operation, transform, resources) in self.operations(page) {
            let operands = &operation.operands;
            match operation.operator.as_str() {
                "Tf" => {
                    let face = self.resource(resources, "Font", &operation).as_dict().unwrap();
                    let name = face.get(b"BaseFont").unwrap().as_name().unwrap();
                    encodings.entry(name).or_insert_with(|| face.get_font_encoding(&self.0).unwrap());
                    font = Some((name, number(&operands[1])));
                }
                "TJ" | "Tj" => {
                    let ((name, points), (x, y)) =
                        (font.unwrap(), self.millimetres(page, apply(transform, (0.0, 0.0))));
                    let strings = operands[0].as_array().unwrap_or(operands).iter().filter_map(|it| it.as_str().ok());
                    let text = strings.map(|bytes| Document::decode_text(&encodings[name], bytes).unwrap()).collect();
                    runs.push(Run {
                        text,
                        font: String::from_utf8_lossy(name).into(),
                        points,
                        x,
                        y,
                        upright: transform[0] > 0.0,
                    });
                }
                _ => {}
            }
        }
        runs
    }

    /// The lines that are solid and 0.3 pt wide.
    pub fn crop_marks(&self, page: usize) -> Vec<(Point, Point)> {
        let (mut marks, mut is_mark, mut from) = (Vec::new(), false, (0.0, 0.0));
        for (operation, transform, _) in self.operations(page) {
            let operands = &operation.operands;
            let point = || self.millimetres(page, apply(transform, (number(&operands[0]), number(&operands[1]))));
            match operation.operator.as_str() {
                "m" => from = point(),
                "l" if is_mark => marks.push((from, point())),
                "w" => is_mark = number(&operands[0]) == 0.3,
                "d" | "Q" => is_mark = false,
                _ => {}
            }
        }
        marks
    }

    pub fn preference(&self, key: &str) -> String {
        let preferences = self.follow(self.0.catalog().unwrap(), "ViewerPreferences").unwrap();
        String::from_utf8_lossy(preferences.get(key.as_bytes()).unwrap().as_name().unwrap()).into()
    }

    /// Without spaces, since lines break anywhere.
    pub fn page_text(&self, page: usize) -> String {
        self.runs(page).iter().map(|run| squeezed(&run.text)).collect()
    }

    pub fn text(&self) -> String {
        (1..=self.page_count()).map(|page| self.page_text(page)).collect()
    }

    pub fn has(&self, phrase: &str) -> bool {
        self.text().contains(&squeezed(phrase))
    }

    #[track_caller]
    pub fn assert_has(&self, phrases: &[&str]) {
        let text = self.text();
        for phrase in phrases {
            assert!(text.contains(&squeezed(phrase)), "`{phrase}` is missing from:\n{text}");
        }
    }

    pub fn smallest_type(&self) -> f32 {
        (1..=self.page_count()).flat_map(|page| self.runs(page)).map(|run| run.points).fold(f32::MAX, f32::min)
    }

    pub fn follow<'a>(&'a self, from: &'a Dictionary, key: &str) -> Option<&'a Dictionary> {
        from.get_deref(key.as_bytes(), &self.0).ok().map(|next| next.as_dict().unwrap())
    }

    /// Each title with its page.
    pub fn bookmarks(&self) -> Vec<(String, usize)> {
        let first =
            self.follow(self.0.catalog().unwrap(), "Outlines").and_then(|outlines| self.follow(outlines, "First"));
        let marks = std::iter::successors(first, |mark| self.follow(mark, "Next"))
            .map(|mark| (lopdf::decode_text_string(mark.get(b"Title").unwrap()).unwrap(), self.destination(mark)));
        marks.collect()
    }

    /// Where each link on a page is, and the page that it leads to.
    pub fn links(&self, page: usize) -> Vec<(Point, usize)> {
        let annotations = self.0.get_page_annotations(self.page(page)).unwrap();
        let links = annotations.into_iter().map(|link| {
            let corners = link.get(b"Rect").unwrap().as_array().unwrap();
            (self.millimetres(page, (number(&corners[0]), number(&corners[1]))), self.destination(link))
        });
        links.collect()
    }

    fn destination(&self, from: &Dictionary) -> usize {
        let target = from.get_deref(b"Dest", &self.0).unwrap().as_array().unwrap()[0].as_reference().unwrap();
        self.0.get_pages().values().position(|page| *page == target).unwrap() + 1
    }

    pub fn title(&self) -> String {
        let info = self.0.trailer.get_deref(b"Info", &self.0).unwrap().as_dict().unwrap();
        lopdf::decode_text_string(info.get(b"Title").unwrap()).unwrap()
    }
}
