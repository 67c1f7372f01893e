//! What a player can try, and why it may be refused.

use std::fmt;
use std::str::FromStr;

/// What a player types on their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// `7`: sail to this position.
    Sail(usize),
    /// `s 7`: look at this position through the spyglass.
    Spy(usize),
}

/// Why an action changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The text is not an action.
    NotAnAction,
    /// The sea ends at this position.
    PastTheEnd(usize),
    /// The ship has been there.
    Visited,
    /// The ship's range is this many positions.
    OutOfRange(usize),
    /// The level has no spyglass.
    NoSpyglass,
    /// The spyglass has shown that position before.
    AlreadySeen,
    /// The spyglass costs more than the player has.
    TooPoor,
    /// The voyage has ended.
    GameOver,
}

impl FromStr for Action {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = text.trim().to_lowercase();
        let (verb, position) = text.split_at(text.find(char::is_numeric).unwrap_or(0));
        match (verb.trim(), position.parse()) {
            ("", Ok(position)) => Ok(Self::Sail(position)),
            ("s" | "spy" | "spyglass", Ok(position)) => Ok(Self::Spy(position)),
            _ => Err(Refusal::NotAnAction),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotAnAction => write!(f, "Please type a position from the map, or Q to quit."),
            Self::PastTheEnd(last) => write!(f, "The sea ends at position {last}."),
            Self::Visited => write!(f, "You have been there already. Pick somewhere new."),
            Self::OutOfRange(range) => {
                write!(f, "That is too far. Stay within {range} of your ship.")
            }
            Self::NoSpyglass => write!(f, "You have no spyglass on this level."),
            Self::AlreadySeen => write!(f, "You have seen what is there. Keep your gold!"),
            Self::TooPoor => write!(f, "You do not have enough gold for the spyglass."),
            Self::GameOver => write!(f, "The voyage is over."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_number_sails_and_an_s_before_it_spies() {
        assert_eq!(" 10 ".parse(), Ok(Action::Sail(10)));
        for text in ["s 7", "S7", "spy  7", "Spyglass 7"] {
            assert_eq!(text.parse(), Ok(Action::Spy(7)), "{text}");
        }
        for text in ["", "s", "-1", "1.5", "1 2", "x 7", "seven"] {
            assert_eq!(text.parse::<Action>(), Err(Refusal::NotAnAction), "{text}");
        }
    }

    proptest! {
        #[test]
        fn text_without_a_digit_is_no_action(text in "[^0-9]*") {
            prop_assert_eq!(text.parse::<Action>(), Err(Refusal::NotAnAction));
        }
    }
}
