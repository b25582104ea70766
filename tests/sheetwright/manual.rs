//! What the manual and `--help` tell users to type.

use crate::desk::{Desk, assert_says, project_file};

#[test]
fn every_command_in_the_manual_runs() {
    let pages = std::fs::read_dir(project_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain([project_file("README.md")]).filter(|path| path.is_file());
    let (examples, mut count) = (format!(" '{}/", project_file("examples").display()), 0);
    for page in pages {
        let (desk, text) = (Desk::new(), std::fs::read_to_string(page).unwrap());
        let lines = text
            .lines()
            .filter_map(|line| line.strip_prefix("sheetwright ").or(line.strip_prefix("cargo run --release -- ")));
        for line in lines.map(|line| line.replace('\'', "’").replace('"', "'")) {
            let words = line
                .split(' ')
                .map(|word| word.strip_prefix("examples/").map_or(format!(" {word}"), |it| format!("{examples}{it}'")));
            desk.run(&words.collect::<String>());
            count += 1;
        }
    }
    assert!(count > 30);
}

#[test]
fn every_help_has_an_example_and_every_command_is_in_the_man_page_and_completions() {
    let desk = Desk::new();
    let (help, man, completions) = (desk.stdout("--help"), desk.stdout("man"), desk.stdout("completions bash"));
    let commands = help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = commands.filter(|command| *command != "help").collect();
    assert!(commands.len() > 14);
    for command in commands {
        assert_says(&desk.stdout(&format!("{command} --help")), &["Example", &format!("  sheetwright {command}")]);
        assert!(man.contains(&format!("SHEETWRIGHT {}", command.to_uppercase())) && completions.contains(command));
    }
}
