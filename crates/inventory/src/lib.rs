//! What is in an inventory after a journal of commands?
//!
//! Order matters and duplicates can arise, so the items are a plain `Vec`.
//! Every command is a search for the first match and one edit there.

mod command;
mod journal;

use std::fmt;
use std::str::FromStr;

pub use command::{BadCommand, Command};
pub use journal::{Journal, Mistake};

/// The most items held at once.
pub const MAX_ITEMS: usize = 10_000;

/// Items in order, at most `MAX_ITEMS` of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inventory {
    items: Vec<String>,
}

/// There is no room for the named item.
#[derive(Debug, PartialEq, Eq)]
pub struct NoRoom(pub String);

impl Inventory {
    /// Carries out one command. Takes O(n) time for n items.
    ///
    /// ```
    /// use inventory::{Command, Inventory};
    ///
    /// let mut inventory: Inventory = "Iron, Sword".parse().unwrap();
    /// inventory.apply(Command::Renew("Iron".to_string())).unwrap();
    /// assert_eq!(inventory.to_string(), "Sword, Iron");
    /// ```
    pub fn apply(&mut self, command: Command) -> Result<(), NoRoom> {
        match command {
            Command::Collect(item) => {
                if self.find(&item).is_none() {
                    self.insert(self.items.len(), item)?;
                }
            }
            Command::Drop(item) => {
                if let Some(index) = self.find(&item) {
                    self.items.remove(index);
                }
            }
            Command::Combine { old, new } => {
                if let Some(index) = self.find(&old) {
                    self.insert(index + 1, new)?;
                }
            }
            Command::Renew(item) => {
                if let Some(index) = self.find(&item) {
                    self.items.remove(index);
                    self.items.push(item);
                }
            }
        }
        Ok(())
    }

    fn find(&self, item: &str) -> Option<usize> {
        self.items.iter().position(|held| held == item)
    }

    fn insert(&mut self, index: usize, item: String) -> Result<(), NoRoom> {
        if self.items.len() == MAX_ITEMS {
            return Err(NoRoom(item));
        }
        self.items.insert(index, item);
        Ok(())
    }
}

impl FromStr for Inventory {
    type Err = NoRoom;

    fn from_str(line: &str) -> Result<Self, NoRoom> {
        let mut inventory = Self::default();
        for item in line.split(',').filter_map(item_name) {
            inventory.insert(inventory.items.len(), item)?;
        }
        Ok(inventory)
    }
}

impl fmt::Display for Inventory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.items.join(", "))
    }
}

/// `text` without its extra spaces, unless that leaves nothing.
fn item_name(text: &str) -> Option<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const ITEMS: &str = "([A-D], ){0,8}";

    fn after(items: &str, commands: &[&str]) -> Result<String, NoRoom> {
        let mut inventory: Inventory = items.parse()?;
        for command in commands {
            inventory.apply(command.parse().unwrap())?;
        }
        Ok(inventory.to_string())
    }

    #[test]
    fn every_command_acts_on_the_first_occurrence() {
        for (command, expected) in [
            ("Collect - A", "A, B, A, C"),
            ("Collect - a", "A, B, A, C, a"),
            ("Drop - A", "B, A, C"),
            ("Combine Items - A:C", "A, C, B, A, C"),
            ("Renew - A", "B, A, C, A"),
        ] {
            assert_eq!(after("A, B, A, C", &[command]).unwrap(), expected);
        }
    }

    #[test]
    fn the_limit_counts_items_held_at_once() {
        let full = "A, ".repeat(MAX_ITEMS);
        let no_room = Err(NoRoom("B".into()));
        assert!(after(&full, &["Collect - A", "Renew - A", "Drop - A", "Collect - B"]).is_ok());
        assert_eq!(after(&full, &["Collect - B"]), no_room);
        assert_eq!(after(&full, &["Combine Items - A:B"]), no_room);
        assert_eq!(after(&(full + "B"), &[]), no_room);
    }

    proptest! {
        #[test]
        fn commands_on_a_missing_item_change_nothing(items in ITEMS) {
            let commands = ["Drop - Z", "Renew - Z", "Combine Items - Z:A"];
            prop_assert_eq!(after(&items, &commands), after(&items, &[]));
        }

        #[test]
        fn dropping_a_new_item_undoes_adding_it(items in ITEMS) {
            for add in ["Collect - Z", "Combine Items - A:Z"] {
                prop_assert_eq!(after(&items, &[add, "Drop - Z"]), after(&items, &[]));
            }
        }

        #[test]
        fn any_line_gives_an_inventory_that_reads_back(line in "(.|,| )*") {
            let inventory: Inventory = line.parse().unwrap();
            prop_assert_eq!(inventory.to_string().parse(), Ok(inventory));
        }
    }
}
