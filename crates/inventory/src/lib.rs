//! What is in an inventory after a journal of commands?
//!
//! Order matters and duplicates can arise, so the items are a plain `Vec`.
//! Every command is a search for the first match and one edit there. The `Vec`
//! holds a number for each name, since numbers are far quicker to search.

mod command;
mod journal;

use std::collections::HashMap;
use std::convert::TryFrom;
use std::fmt;
use std::str::FromStr;

pub use command::{BadCommand, Command};
pub use journal::{Journal, Mistake};

/// The most items held at once.
pub const MAX_ITEMS: usize = 10_000;

/// How many items a search looks over in one go.
const STRETCH: usize = 128;

/// Items in order, at most `MAX_ITEMS` of them.
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    items: Vec<Id>,
    /// Every name that has been held. Its place here is its id.
    names: Vec<String>,
    ids: HashMap<String, Id>,
}

/// Twice as many of these are compared at once as of `usize`.
type Id = u32;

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
                    let id = self.items.remove(index);
                    self.items.push(id);
                }
            }
        }
        Ok(())
    }

    fn find(&self, item: &str) -> Option<usize> {
        let id = self.ids.get(item)?;
        // `contains` compares many numbers at once, and `position` one at a time.
        // So skip whole stretches with the first, and finish with the second.
        let start =
            STRETCH * self.items.chunks(STRETCH).position(|stretch| stretch.contains(id))?;
        Some(start + self.items[start..].iter().position(|held| held == id)?)
    }

    fn insert(&mut self, index: usize, item: String) -> Result<(), NoRoom> {
        if self.items.len() == MAX_ITEMS {
            return Err(NoRoom(item));
        }
        if !self.ids.contains_key(&item) {
            let id = Id::try_from(self.names.len()).expect("memory runs out before the ids do");
            self.ids.insert(item.clone(), id);
            self.names.push(item.clone());
        }
        self.items.insert(index, self.ids[&item]);
        Ok(())
    }

    fn held_names(&self) -> Vec<&str> {
        self.items.iter().map(|&id| self.names[id as usize].as_str()).collect()
    }
}

/// Ids depend on the past, so equal inventories may number their items differently.
impl PartialEq for Inventory {
    fn eq(&self, other: &Self) -> bool {
        self.held_names() == other.held_names()
    }
}

impl Eq for Inventory {}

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
        f.write_str(&self.held_names().join(", "))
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

    #[test]
    fn an_item_is_found_anywhere_in_a_long_list() {
        let names: Vec<String> = (0..300).map(|number| number.to_string()).collect();
        for index in [0, 127, 128, 256, 299] {
            let mut rest = names.clone();
            let drop = format!("Drop - {}", rest.remove(index));
            assert_eq!(after(&names.join(", "), &[&drop]).unwrap(), rest.join(", "));
        }
    }

    #[test]
    fn inventories_are_equal_by_what_they_hold() {
        let mut renewed: Inventory = "A, B".parse().unwrap();
        renewed.apply(Command::Renew("A".into())).unwrap();
        assert_eq!(Ok(&renewed), "B, A".parse().as_ref());
        assert_ne!(Ok(&renewed), "A, B".parse().as_ref());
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
