//! One job for the page. Its files come with it, and live in a temporary folder while it runs.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::assets::Assets;
use crate::jobs::rolling::{self, DEMONS, ENCOUNTERS, PARTY};
use crate::jobs::{self, Outcome, Shop, request};
use crate::press::Paper;
use crate::problem::{Error, Problem, Result};
use crate::wording::slug;

/// These name files on this computer, or multiply a job.
const BARRED: [&str; 8] = ["output", "format", "force", "template", "plan", "map", "editable", "copies"];
const MOST_COUNT: usize = 500;
const MOST_FILES: usize = 200;
const MOST_PAGES_SHOWN: usize = 24;
const MOST_PROBLEMS_SHOWN: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    command: String,
    #[serde(default)]
    options: IndexMap<String, String>,
    #[serde(default)]
    files: Vec<Parcel>,
    want: Want,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Want {
    /// The first page, as soon as may be.
    First,
    Pages,
    /// A roster's headings.
    Headings,
    Pdf,
    Csv,
    Json,
}

#[derive(Serialize, Deserialize)]
struct Parcel {
    name: String,
    base64: String,
}

#[derive(Default, Serialize)]
pub struct Answer {
    files: Vec<Parcel>,
    /// In SVG.
    pages: Vec<String>,
    headings: Vec<String>,
    warnings: Vec<String>,
    advice: String,
    /// The same job, as it would be typed.
    command: String,
}

impl Order {
    pub fn carry_out(self, assets: &Assets, paper: Paper) -> Result<Answer, Vec<String>> {
        let folder = tempfile::tempdir().map_err(|error| vec![error.to_string()])?;
        let tidy = |problems: &[Problem]| {
            let said = problems.iter().map(|it| it.to_string().replace(&*folder.path().join("").to_string_lossy(), ""));
            indexmap::IndexSet::<String>::from_iter(said).into_iter().take(MOST_PROBLEMS_SHOWN).collect()
        };
        let render_warnings = crate::problem::WarningSet::default();
        let shop = Shop {
            assets,
            paper,
            progress: &|_, _| {},
            preview: self.preview(),
            check_output: &|_, _, _| Ok(()),
            report_warning: &|warning| render_warnings.insert(warning),
        };
        let (outcome, answer) = self.run(folder.path(), &shop).map_err(|error| tidy(&error.problems))?;
        let mut answer =
            Answer { warnings: tidy(&[outcome.warnings, render_warnings.list_warnings()].concat()), ..answer };
        if self.want == Want::Pdf {
            answer.advice = format!("{}. {}", outcome.summary, outcome.advice.join(" "));
        }
        for file in outcome.files.into_iter().take(if self.want == Want::First { 1 } else { MOST_PAGES_SHOWN }) {
            match shop.preview {
                Some(_) => answer.pages.push(String::from_utf8_lossy(&file.bytes).into()),
                None => answer
                    .files
                    .push(Parcel { name: file.path.display().to_string(), base64: BASE64_STANDARD.encode(file.bytes) }),
            }
        }
        Ok(answer)
    }

    /// How many records a preview needs. No cut layout has as many as 18 on a page.
    fn preview(&self) -> Option<usize> {
        let is_one_to_a_page =
            self.options.get("layout").map_or(self.command != "encounters", |layout| layout == "sheet");
        match self.want {
            Want::First if is_one_to_a_page => Some(1),
            Want::First | Want::Pages => Some(18),
            _ => None,
        }
    }

    fn run(&self, folder: &Path, shop: &Shop) -> Result<(Outcome, Answer)> {
        let number = |name: &str| self.options.get(name).and_then(|it| it.trim().parse::<usize>().ok());
        if number("count").max(number("journey")) > Some(MOST_COUNT) || self.files.len() > MOST_FILES {
            let problem =
                Problem::new(format!("the studio's limits are {MOST_COUNT} at a time, and {MOST_FILES} files"));
            return Err(problem.hint("the command line takes more").into());
        }
        let files = self.files.iter().map(|file| file.unpack(folder)).collect::<Result<Vec<_>, _>>()?;
        match &*self.command {
            "characters" => self.call(&files, shop, jobs::characters::run),
            "party" => self.call(&files, shop, rolling::run::<PARTY>),
            "encounters" => self.call(&files, shop, rolling::run::<ENCOUNTERS>),
            "demons" => self.call(&files, shop, rolling::run::<DEMONS>),
            "print" => self.call(&files, shop, jobs::print::run),
            "roster" if self.want == Want::Headings => {
                let worksheet = self.options.get("worksheet").cloned();
                let reading =
                    |file: &PathBuf| jobs::roster::Reading { file: file.clone(), worksheet, ..Default::default() };
                let headings = files.first().map(reading).map(|reading| reading.list_headings(shop));
                Ok((
                    Outcome::default(),
                    Answer { headings: headings.transpose()?.unwrap_or_default(), ..Answer::default() },
                ))
            }
            "roster" => self.call(&files, shop, jobs::roster::run),
            "fill" => self.call(&files, shop, jobs::fill::run),
            "screen" => self.call(&files, shop, jobs::screen::run),
            "booklet" => self.call(&files, shop, jobs::booklet::run),
            "tables" => self.call(&files, shop, jobs::tables::run),
            other => Err(Problem::new(format!("the studio makes no `{other}`")).into()),
        }
    }

    fn call<T: clap::Args>(
        &self,
        files: &[PathBuf],
        shop: &Shop,
        job: fn(&T, &Shop) -> Result<Outcome>,
    ) -> Result<(Outcome, Answer)> {
        // For a roster, `tables` is a path.
        let reads_a_roster = ["roster", "fill"].contains(&&*self.command);
        let barred: Vec<&str> = BARRED.into_iter().chain(reads_a_roster.then_some("tables")).collect();
        let mut flags = request::flags::<T>(self.options.clone(), &barred).map_err(Error::usage)?;
        let typed = self.files.iter().map(|file| &file.name).chain(&flags).map(|word| quoted(word));
        let command =
            ["sheetwright".into(), self.command.clone()].into_iter().chain(typed).collect::<Vec<_>>().join(" ");

        let extension = match self.want {
            Want::Pdf => "pdf",
            Want::Csv => "csv",
            Want::Json => "json",
            _ => "svg",
        };
        let name = if self.want == Want::Json { "saved" } else { &self.command };
        flags.push(format!("--output={name}.{extension}"));
        Ok((job(&request::parse(&flags, files)?, shop)?, Answer { command, ..Answer::default() }))
    }
}

impl Parcel {
    /// Whatever it is called, it lands directly in the folder.
    fn unpack(&self, folder: &Path) -> Result<PathBuf, Problem> {
        let (stem, extension) = self.name.rsplit_once('.').unwrap_or((&self.name, ""));
        let names =
            (1..).map(|n| if n == 1 { slug(stem) } else { format!("{}-{n}", slug(stem)) }).filter(|it| !it.is_empty());
        let path = names
            .map(|stem| folder.join(format!("{stem}.{}", slug(extension))))
            .find(|path| !path.exists())
            .unwrap_or_default();
        let bytes = BASE64_STANDARD.decode(&self.base64).map_err(|error| Problem::new(error).at(&self.name))?;
        std::fs::write(&path, bytes).map(|()| path).map_err(Problem::new)
    }
}

fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_=.,/:".contains(c);
    if word.chars().all(is_plain) { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
