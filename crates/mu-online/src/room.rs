//! What a room holds, and how one is written.

use std::str::FromStr;

/// One room of the dungeon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Room {
    /// Heals by up to this much.
    Potion(u64),
    /// Holds this many bitcoins.
    Chest(u64),
    /// Must be fought.
    Monster {
        /// Anything but `potion` or `chest`.
        name: String,
        /// How much health the fight takes.
        attack: u64,
    },
}

/// Text that is not a name followed by a number.
#[derive(Debug, PartialEq, Eq)]
pub struct NotARoom;

impl FromStr for Room {
    type Err = NotARoom;

    fn from_str(text: &str) -> Result<Self, NotARoom> {
        let mut words: Vec<&str> = text.split_whitespace().collect();
        let last = words.pop().ok_or(NotARoom)?;
        let amount = last.parse().map_err(|_| NotARoom)?;
        match words[..] {
            [] => Err(NotARoom),
            ["potion"] => Ok(Self::Potion(amount)),
            ["chest"] => Ok(Self::Chest(amount)),
            _ if hides_a_separator(&words) => Err(NotARoom),
            _ => Ok(Self::Monster { name: words.join(" "), attack: amount }),
        }
    }
}

/// Whether these words are no monster's name but a slip, as in `rat 10, potion 30`
/// or `potion: 30`.
fn hides_a_separator(words: &[&str]) -> bool {
    let name = words.join(" ");
    let bare = name.trim_matches(|symbol: char| !symbol.is_alphanumeric());
    let goes_on_after_a_number = name.char_indices().any(|(index, symbol)| {
        let rest = &name[index + symbol.len_utf8()..];
        !symbol.is_alphanumeric()
            && rest.starts_with(|next: char| next.is_ascii_digit())
            && rest.contains(char::is_alphabetic)
    });
    bare == "potion" || bare == "chest" || name.contains([',', ';']) || goes_on_after_a_number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lower_case_potion_and_chest_are_not_monsters() {
        assert_eq!("potion 5".parse(), Ok(Room::Potion(5)));
        assert_eq!(" chest  0 ".parse(), Ok(Room::Chest(0)));
        for name in ["Potion", "CHEST", "giant rat", "potion seller", "r2 3", "r2d2"] {
            let monster = Room::Monster { name: name.into(), attack: 7 };
            assert_eq!(format!("{name} 7").parse(), Ok(monster));
        }
    }

    #[test]
    fn another_separator_makes_no_monster() {
        for between in [", ", ",", ";", " ", " / ", "¦", "l"] {
            assert_eq!(
                format!("rat 10{between}bat 30").parse::<Room>(),
                Err(NotARoom),
                "{between}"
            );
        }
        for text in ["potion: 30", "chest - 5", "rat, 10", "rat:10/bat 5"] {
            assert_eq!(text.parse::<Room>(), Err(NotARoom), "{text}");
        }
    }

    #[test]
    fn a_room_needs_a_name_and_a_whole_number() {
        for text in ["", "rat", "10", "rat -1", "rat 1.5", "10 rat", "rat10"] {
            assert_eq!(text.parse::<Room>(), Err(NotARoom), "{text}");
        }
    }
}
