//! Times every command, and times the program beside `typst compile` and pdftk, in one run.
//!
//! `cargo bench` needs pdftk, and Typst 0.15 on the path or named by the `TYPST` variable.

mod inputs;

use std::error::Error;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use sheetwright::dice::Seed;
use wait4::Wait4;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 5;
/// Quick commands get further rounds, until they have had this long.
const LEAST_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    mebibytes: f64,
}

fn once(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let spawned = command.stderr(Stdio::null()).spawn();
    let usage = spawned.map_err(|error| format!("{:?}: {error}", command.get_program()))?.wait4()?;
    if !usage.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(Cost { seconds: start.elapsed().as_secs_f64(), mebibytes: usage.rusage.maxrss as f64 / f64::from(1 << 20) })
}

/// The commands take turns, and each one's median round counts.
fn race<const N: usize>(mut commands: [Command; N]) -> Result<[Cost; N]> {
    let (mut rounds, start) = ([(); N].map(|()| Vec::new()), Instant::now());
    while rounds[0].len() < ROUNDS || start.elapsed() < LEAST_TIME {
        for (command, costs) in commands.iter_mut().zip(&mut rounds) {
            costs.push(once(command)?);
        }
    }
    Ok(rounds.map(|mut costs| {
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        costs[costs.len() / 2]
    }))
}

fn sheetwright(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sheetwright"));
    command.args(line.split(' ')).arg("--force").current_dir(folder);
    command
}

fn typst(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(std::env::var_os("TYPST").unwrap_or("typst".into()));
    command
        .args(line.split(' '))
        .args(["--font-path", concat!(env!("CARGO_MANIFEST_DIR"), "/fonts")])
        .current_dir(folder);
    command
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    // A fresh seed, so that nothing is tuned to it.
    let seed = Seed::fresh();
    let megabytes = |name: &str| folder.join(name).metadata().map(|file| file.len() as f64 / 1e6);
    println!("Level-3 sheets on A4, seed {seed}, median of {ROUNDS} rounds or more\n");
    println!("| Sheets | Program | Seconds | MiB | MB written | Our time | Our memory | Our size |");
    println!("|---|---|---|---|---|---|---|---|");
    let mut ours = Vec::new();
    for count in [1, 2000] {
        let roll = format!("characters -n {count} --level 3 --paper a4 --seed {seed}");
        once(&mut sheetwright(folder, &format!("{roll} -o source.typ")))?;
        let costs = race([
            sheetwright(folder, &format!("{roll} -o ours.pdf")),
            typst(folder, "compile source.typ tagged.pdf"),
            typst(folder, "compile --no-pdf-tags source.typ untagged.pdf"),
        ])?;
        ours.push(costs[0]);
        let rows =
            [("sheetwright", "ours.pdf"), ("typst compile", "tagged.pdf"), ("with --no-pdf-tags", "untagged.pdf")];
        for ((program, file), Cost { seconds, mebibytes }) in rows.into_iter().zip(costs) {
            let size = megabytes(file)?;
            let ratios = [costs[0].seconds / seconds, costs[0].mebibytes / mebibytes, megabytes("ours.pdf")? / size];
            let ratios = ratios.map(|ratio| if file == "ours.pdf" { String::new() } else { format!("{ratio:.2}") });
            println!("| {count} | {program} | {seconds:.2} | {mebibytes:.0} | {size:.2} | {} |", ratios.join(" | "));
        }
    }
    let roll =
        |format: &str| sheetwright(folder, &format!("characters -n 2000 --level 3 --seed {seed} -o ours.{format}"));
    let [saving] = race([roll("json")])?.map(|cost| cost.seconds);
    println!("\nRolling and saving 2000: {saving:.2} s, {:.1}% of printing them.", 100.0 * saving / ours[1].seconds);
    growth(folder, &seed)?;
    forms(folder, &seed)?;
    studio(ours[0], &seed)
}

/// Each command at a usual size, and at ten times that. `N` stands for the size.
fn growth(folder: &Path, seed: &Seed) -> Result<()> {
    let example = |name: &str| format!("{}/examples/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::copy(example("lantern-crew/sheet.pdf"), folder.join("form.pdf"))?;
    let layouts = ["sheet", "half", "card", "index", "poker", "tarot", "tent", "list"];
    let others = [
        (30, "roster rows-N.csv"),
        (30, "roster rows-N.xlsx"),
        (30, "print saved-N.json"),
        (8, "party --kind mercenaries -n N --seed S"),
        (12, "encounters --terrain forest,city -n N --seed S"),
        (8, "demons -n N --seed S"),
        (2, "screen tables-N.md"),
        (20, "booklet tables-N.md"),
        (30, "fill form.pdf form-N.csv"),
        (2, "event event-N.toml"),
    ];
    let characters = layouts.map(|layout| (30, format!("characters --level 3 -n N --seed S --layout {layout}")));
    println!(
        "\n| Command | N | Seconds | MiB | Bytes a page | Time at 10 N | Memory at 10 N |\n|---|---|---|---|---|---|---|"
    );
    for (usual, line) in characters.into_iter().chain(others.map(|(usual, line)| (usual, line.to_owned()))) {
        let is_event = line.starts_with("event");
        let command = |size: usize| {
            let line = line.replace('N', &size.to_string()).replace(" S", &format!(" {seed}"));
            inputs::write(folder, size, seed)
                .map(|()| sheetwright(folder, &format!("{line} -o out-{size}{}", if is_event { "" } else { ".pdf" })))
        };
        let [small, large] = race([command(usual)?, command(10 * usual)?])?;
        let pdf = folder.join(if is_event { format!("out-{usual}/players.pdf") } else { format!("out-{usual}.pdf") });
        let each = pdf.metadata()?.len() as usize / lopdf::Document::load(&pdf)?.get_pages().len();
        let (time, memory, name) =
            (large.seconds / small.seconds, large.mebibytes / small.mebibytes, line.replace(" --seed S", ""));
        println!(
            "| `{name}` | {usual} | {:.2} | {:.0} | {each} | ×{time:.1} | ×{memory:.1} |",
            small.seconds, small.mebibytes
        );
    }
    Ok(())
}

/// pdftk fills one copy a call, so a tenth of the calls are timed.
fn forms(folder: &Path, seed: &Seed) -> Result<()> {
    const ROWS: usize = 200;
    inputs::write(folder, ROWS, seed)?;
    let mut pdftk = Command::new("pdftk");
    pdftk.args("form.pdf fill_form row.xfdf output theirs.pdf flatten".split(' ')).current_dir(folder);
    let theirs = 10.0 * (0..ROWS / 10).map(|_| once(&mut pdftk).map(|cost| cost.seconds)).sum::<Result<f64>>()?;
    let [ours] =
        race([sheetwright(folder, &format!("fill form.pdf form-{ROWS}.csv -o ours.pdf"))])?.map(|cost| cost.seconds);
    let added = (folder.join("ours.pdf").metadata()?.len() - folder.join("form.pdf").metadata()?.len()) / 1000;
    println!(
        "\n{ROWS} forms: {ours:.2} s, and {added} KB more than the blank. pdftk: {theirs:.0} s, {:.0} times as long.",
        theirs / ours
    );
    Ok(())
}

/// The first page of a preview, each with a fresh seed, against one sheet from the command line.
fn studio(one: Cost, seed: &Seed) -> Result<()> {
    let mut server = Command::new(env!("CARGO_BIN_EXE_sheetwright"))
        .args(["studio", "--no-open", "--port", "0"])
        .stdout(Stdio::piped())
        .spawn()?;
    let line = BufReader::new(server.stdout.take().ok_or("no output")?).lines().next().ok_or("no address")??;
    let host = line.split('/').nth(2).ok_or("no address")?;
    let preview = |command: &str, options: &str| -> Result<f64> {
        let (start, mut answer) = (Instant::now(), String::new());
        let body = format!(r#"{{"command":"{command}","want":"first","options":{{{options}}}}}"#);
        let head = format!(
            "Host: {host}\r\nContent-Type: application/json\r\nContent-Length: {}\r\nConnection: close",
            body.len()
        );
        let mut stream = TcpStream::connect(host)?;
        stream.write_all(format!("POST /api/make HTTP/1.1\r\n{head}\r\n\r\n{body}").as_bytes())?;
        stream.read_to_string(&mut answer)?;
        if answer.contains("<svg") { Ok(start.elapsed().as_secs_f64()) } else { Err(answer.into()) }
    };
    println!("\n| Preview | Seconds | Against one sheet |\n|---|---|---|");
    let jobs = [
        ("characters", 6),
        ("characters", 500),
        ("party", 8),
        ("encounters", 500),
        ("demons", 500),
        ("screen", 0),
        ("booklet", 0),
    ];
    for (command, count) in jobs {
        let options = |round| {
            if count == 0 {
                format!(r#""title":"{round}""#)
            } else {
                format!(r#""count":"{count}","seed":"{seed}-{count}-{round}""#)
            }
        };
        let mut rounds = (0..ROUNDS).map(|round| preview(command, &options(round))).collect::<Result<Vec<_>>>()?;
        rounds.sort_by(f64::total_cmp);
        let size = if count == 0 { String::new() } else { format!(", {count}") };
        println!("| {command}{size} | {:.3} | {:.1} |", rounds[ROUNDS / 2], rounds[ROUNDS / 2] / one.seconds);
    }
    Ok(server.kill()?)
}
