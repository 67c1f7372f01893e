//! The commands of a journal, and how one is written.

use std::str::FromStr;

use crate::item_name;

/// One change to an inventory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Appends the item unless it is there.
    Collect(String),
    /// Removes the item.
    Drop(String),
    /// Puts one item right after another.
    Combine {
        /// The item to look for.
        old: String,
        /// The item to add, even if it is there already.
        new: String,
    },
    /// Moves the item to the end.
    Renew(String),
}

/// Why a line is not a command.
#[derive(Debug, PartialEq, Eq)]
pub enum BadCommand {
    /// It does not start like one.
    Unknown,
    /// Nothing follows the dash.
    NoItem,
    /// Combine lacks one of its two items.
    NoPair,
}

impl BadCommand {
    /// What the line should have held.
    pub fn expected(&self) -> &'static str {
        match self {
            Self::Unknown => "Craft! or Collect, Drop, Renew or Combine Items with \" - item\"",
            Self::NoItem => "an item after the dash",
            Self::NoPair => "old:new after the dash",
        }
    }
}

impl FromStr for Command {
    type Err = BadCommand;

    fn from_str(line: &str) -> Result<Self, BadCommand> {
        let words: Vec<&str> = line.split_whitespace().collect();
        // Only a dash that stands alone counts, so names may hold hyphens.
        let dash = words.iter().position(|&word| word == "-" || word == "–");
        let dash = dash.ok_or(BadCommand::Unknown)?;
        let rest = words[dash + 1..].join(" ");
        let item = item_name(&rest).ok_or(BadCommand::NoItem);
        match words[..dash].join(" ").to_ascii_lowercase().as_str() {
            "collect" => Ok(Self::Collect(item?)),
            "drop" => Ok(Self::Drop(item?)),
            "renew" => Ok(Self::Renew(item?)),
            "combine items" => parse_combine(&rest).ok_or(BadCommand::NoPair),
            _ => Err(BadCommand::Unknown),
        }
    }
}

fn parse_combine(pair: &str) -> Option<Command> {
    let (old, new) = pair.split_once(':')?;
    Some(Command::Combine { old: item_name(old)?, new: item_name(new)? })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn command_words_match_in_any_case_with_either_dash() {
        assert_eq!("renew – Iron".parse(), Ok(Command::Renew("Iron".into())));
        assert_eq!(
            "combine  ITEMS -  War Axe : Two-Handed - Rare".parse(),
            Ok(Command::Combine { old: "War Axe".into(), new: "Two-Handed - Rare".into() })
        );
    }

    #[test]
    fn each_fault_says_what_was_expected() {
        for (line, expected) in [
            ("Craft", "Craft! or"),
            ("Sell - Iron", "Craft! or"),
            ("Drop-Cloth", "Craft! or"),
            ("Drop -", "an item"),
            ("Combine Items - Iron", "old:new"),
            ("Combine Items - Iron:", "old:new"),
            ("Combine Items - :Iron", "old:new"),
        ] {
            let fault = line.parse::<Command>().unwrap_err();
            assert!(fault.expected().starts_with(expected), "{line}");
        }
    }

    proptest! {
        #[test]
        fn any_text_after_the_dash_is_an_item(text in ".*") {
            let command = format!("Drop - {text}").parse::<Command>();
            prop_assert_eq!(command.is_ok(), !text.trim().is_empty());
        }
    }
}
