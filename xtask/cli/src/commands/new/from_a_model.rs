//! `new NAME --solution FILE`: sets a problem from a model answer.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use common::text;
use problems::secret;
use programs::Desk;
use workshop::Draft;

use crate::report::answers;
use crate::terminal;

pub fn run(desk: &Desk, name: &str, solution: &Path, from: Option<&Path>) -> Result<()> {
    let draft = Draft::start(desk, name, solution)?;
    match from {
        Some(folder) => draft.add_the_cases_in(folder)?,
        None if io::stdin().is_terminal() => record_cases(desk, &draft)?,
        None => bail!(
            "there is no terminal to type the cases at, so give a folder of .in files with --from DIR"
        ),
    }
    let (folder, taken) = draft.finish()?;
    let (folder, command) = (desk.catalog.short(&folder), &desk.catalog.command);
    terminal::print(&format!(
        "{}\nCreated {folder}.
  1. Say what the problem is in {folder}/README.md.
  2. Mark a class: {command} mark class --problem {name} -o marks
If you change the model answer in its folder secret, or add an .in file:
  {command} check {name} --bless\n",
        answers::table(&taken)
    ))?;
    answers::warn_of_weaknesses(&taken);
    Ok(())
}

/// Each run that the teacher keeps becomes a case.
fn record_cases(desk: &Desk, draft: &Draft) -> Result<()> {
    let mut kept = 0;
    loop {
        terminal::print(&format!(
            "\n--- Case {}. Answer your program as a pupil would. ---\n",
            kept + 1
        ))?;
        let input = record_a_run(desk, draft)?;
        if let Err(error) = draft.try_out(&input) {
            desk.cancel.go_on()?;
            let why: Vec<_> = format!("{error:#}").lines().map(text::visible).collect();
            terminal::print(&format!("\nThis cannot be a case, because {}\n", why.join("\n")))?;
        } else {
            let question = "\nMay pupils see this case? Type s to show it, h to hide it, or d to drop it. [s] ";
            let folder = match choose(desk, question, "shd")? {
                Some('h') => Some(format!("{}/", secret::FOLDER)),
                Some('d') => None,
                _ => Some(String::new()),
            };
            if let Some(folder) = folder {
                kept += 1;
                draft.add_a_case(&format!("{folder}{kept}"), input)?;
            }
        }
        if choose(desk, "Another case? Type y or n. [y] ", "yn")? != Some('y') {
            ensure!(kept > 0, "no case was kept, so nothing was written");
            return Ok(terminal::print("\n")?);
        }
    }
}

/// The program is run again for each line, so that we know just what it has read.
fn record_a_run(desk: &Desk, draft: &Draft) -> Result<String> {
    let mut typed = Vec::new();
    loop {
        let turn = draft.type_at_it(&typed)?;
        let lines: Vec<_> = turn.shown.split('\n').map(text::name).collect();
        terminal::print(&lines.join("\n"))?;
        if !turn.wants_more {
            break;
        }
        match terminal::read_line(&desk.cancel)? {
            Some(line) => typed.push(line),
            None => break,
        }
    }
    // A blank line at either end answered a "Press Enter", which a pupil's program may lack.
    Ok(typed.join("\n").trim_matches('\n').to_string() + "\n")
}

/// One of these letters, the first being the default. `None` at the end of the input.
fn choose(desk: &Desk, question: &str, letters: &str) -> Result<Option<char>> {
    loop {
        terminal::print(question)?;
        let Some(line) = terminal::read_line(&desk.cancel)? else {
            return Ok(None);
        };
        let letter = line.trim().to_lowercase().chars().chain(letters.chars()).next();
        if letter.is_some_and(|letter| letters.contains(letter)) {
            return Ok(letter);
        }
    }
}
