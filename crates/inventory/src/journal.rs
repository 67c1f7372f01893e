//! A whole journal: the starting items, the commands, and `Craft!`.
//!
//! All of it is read before any command is applied, so a bad line or an
//! overlong journal is refused before the slow part starts.

use crate::{BadCommand, Command, Inventory, NoRoom, MAX_ITEMS};

/// With `MAX_ITEMS`, this bounds the running time.
const MAX_COMMANDS: usize = 100_000;

/// The lines read so far.
#[derive(Debug, Default)]
pub struct Journal {
    start: Option<Inventory>,
    /// Each with its line number.
    commands: Vec<(usize, Command)>,
    complete: bool,
}

/// What is wrong with a journal, and where.
#[derive(Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The number that the line was added with.
    pub line: usize,
    /// What should have been there.
    pub expected: String,
    /// What was there.
    pub found: String,
}

impl Journal {
    /// Adds the next line. The first lists the items, unless it is a command.
    pub fn add(&mut self, line: usize, text: &str) -> Result<(), Mistake> {
        if text.eq_ignore_ascii_case("Craft!") {
            self.complete = true;
            return Ok(());
        }
        if self.commands.len() == MAX_COMMANDS {
            let expected = format!("Craft! after {MAX_COMMANDS} commands");
            return Err(Mistake::new(line, &expected, text));
        }
        let is_first = self.start.is_none() && self.commands.is_empty();
        match text.parse() {
            Ok(command) => self.commands.push((line, command)),
            Err(BadCommand::Unknown) if is_first => {
                self.start = Some(text.parse().map_err(|item| Mistake::no_room(line, item))?);
            }
            Err(fault) => return Err(Mistake::new(line, fault.expected(), text)),
        }
        Ok(())
    }

    /// Whether `Craft!` has been added.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Applies the commands to the starting items.
    pub fn craft(self) -> Result<Inventory, Mistake> {
        let mut inventory = self.start.unwrap_or_default();
        for (line, command) in self.commands {
            inventory.apply(command).map_err(|item| Mistake::no_room(line, item))?;
        }
        Ok(inventory)
    }
}

impl Mistake {
    fn new(line: usize, expected: &str, found: &str) -> Self {
        Self { line, expected: expected.to_string(), found: found.to_string() }
    }

    fn no_room(line: usize, NoRoom(item): NoRoom) -> Self {
        Self::new(line, &format!("at most {MAX_ITEMS} items at once"), &item)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn craft(text: &str) -> Result<String, Mistake> {
        let mut journal = Journal::default();
        for (number, line) in (1..).zip(text.lines()) {
            assert!(!journal.is_complete());
            journal.add(number, line)?;
        }
        assert!(journal.is_complete());
        Ok(journal.craft()?.to_string())
    }

    #[test]
    fn the_items_may_be_left_out() {
        assert_eq!(craft("A, B\nDrop - A\ncraft!").unwrap(), "B");
        assert_eq!(craft("Collect - A\nCraft!").unwrap(), "A");
        assert_eq!(craft("Craft!").unwrap(), "");
    }

    #[test]
    fn only_the_first_line_can_list_items() {
        assert_eq!(craft("A\nB").unwrap_err().line, 2);
        assert_eq!(craft("Drop - A\nB").unwrap_err().line, 2);
        assert_eq!(craft("Combine Items - A").unwrap_err().line, 1);
    }

    #[test]
    fn a_journal_holds_100_000_commands() {
        let most = "Drop - A\n".repeat(100_000);
        assert!(craft(&(most.clone() + "Craft!")).is_ok());
        let mistake = Mistake::new(100_001, "Craft! after 100000 commands", "Drop - B");
        assert_eq!(craft(&(most + "Drop - B")), Err(mistake));
    }

    #[test]
    fn one_item_too_many_is_blamed_on_its_line() {
        let full = "A, ".repeat(10_000);
        let on_line = |line| Err(Mistake::new(line, "at most 10000 items at once", "B"));
        assert_eq!(craft(&format!("{full}B")), on_line(1));
        assert_eq!(craft(&format!("{full}\nCollect - B\nCraft!")), on_line(2));
    }
}
