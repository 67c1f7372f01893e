//! Does a hero survive a dungeon?
//!
//! A quest is a state, and entering a room is one step that changes it. Each
//! step records an event; turning events into sentences is a separate job.

mod room;

use std::fmt;

pub use room::{NotARoom, Room};

const FULL_HEALTH: u64 = 100;

/// A hero's progress, with all that has happened so far.
#[derive(Debug)]
pub struct Quest {
    health: u64,
    /// Wider than a chest, so that the sum cannot overflow.
    bitcoins: u128,
    events: Vec<Event>,
    /// Rooms are still read, and counted, after a death.
    rooms_read: usize,
}

/// A room that cannot be read.
#[derive(Debug, PartialEq, Eq)]
pub struct BadRoom {
    /// Its place in the dungeon, from 1.
    pub number: usize,
    /// What was written there.
    pub text: String,
}

#[derive(Debug)]
enum Event {
    Healed { gained: u64, health: u64 },
    Found { bitcoins: u64 },
    Slayed { monster: String },
    Died { monster: String },
}

/// Plays the rooms of `dungeon`, which `|` separates. Takes O(n) time.
///
/// ```
/// let quest = mu_online::play("rat 30|potion 10").unwrap();
/// assert!(quest.to_string().ends_with("Health: 80"));
/// ```
pub fn play(dungeon: &str) -> Result<Quest, BadRoom> {
    let mut quest = Quest::default();
    quest.explore(dungeon)?;
    Ok(quest)
}

impl Default for Quest {
    fn default() -> Self {
        Self { health: FULL_HEALTH, bitcoins: 0, events: Vec::new(), rooms_read: 0 }
    }
}

impl Quest {
    /// Goes on through more rooms, which `|` or a line break separates.
    pub fn explore(&mut self, rooms: &str) -> Result<(), BadRoom> {
        for text in rooms.split(['|', '\n']).map(str::trim).filter(|text| !text.is_empty()) {
            self.rooms_read += 1;
            let Ok(room) = text.parse() else {
                return Err(BadRoom { number: self.rooms_read, text: text.to_string() });
            };
            if self.is_alive() {
                let event = self.enter(room);
                self.events.push(event);
            }
        }
        Ok(())
    }

    fn is_alive(&self) -> bool {
        self.health > 0
    }

    fn enter(&mut self, room: Room) -> Event {
        match room {
            Room::Potion(strength) => {
                let gained = strength.min(FULL_HEALTH - self.health);
                self.health += gained;
                Event::Healed { gained, health: self.health }
            }
            Room::Chest(bitcoins) => {
                self.bitcoins += u128::from(bitcoins);
                Event::Found { bitcoins }
            }
            Room::Monster { name, attack } => {
                self.health = self.health.saturating_sub(attack);
                if self.is_alive() {
                    Event::Slayed { monster: name }
                } else {
                    Event::Died { monster: name }
                }
            }
        }
    }
}

impl fmt::Display for Quest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for event in &self.events {
            writeln!(f, "{event}")?;
        }
        if self.is_alive() {
            writeln!(f, "You've made it!")?;
            writeln!(f, "Bitcoins: {}", self.bitcoins)?;
            write!(f, "Health: {}", self.health)
        } else {
            // Each room entered left one event.
            write!(f, "Best room: {}", self.events.len())
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Healed { gained, health } => {
                writeln!(f, "You healed for {gained} hp.")?;
                write!(f, "Current health: {health} hp.")
            }
            Self::Found { bitcoins } => write!(f, "You found {bitcoins} bitcoins."),
            Self::Slayed { monster } => write!(f, "You slayed {monster}."),
            Self::Died { monster } => write!(f, "You died! Killed by {monster}."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const DUNGEON: &str = r"((potion|chest|rat) [1-5]?[0-9]\|){0,20}";

    fn story(dungeon: &str) -> String {
        play(dungeon).unwrap().to_string()
    }

    #[test]
    fn a_potion_reports_what_was_really_gained() {
        assert_eq!(
            story("rat 10|potion 30|chest 2|chest 3"),
            "You slayed rat.\nYou healed for 10 hp.\nCurrent health: 100 hp.\n\
             You found 2 bitcoins.\nYou found 3 bitcoins.\n\
             You've made it!\nBitcoins: 5\nHealth: 100"
        );
    }

    #[test]
    fn zero_health_is_death_and_ends_the_quest() {
        assert_eq!(
            story("rat 99||bat 1|potion 50"),
            "You slayed rat.\nYou died! Killed by bat.\nBest room: 2"
        );
    }

    #[test]
    fn the_largest_numbers_do_not_overflow() {
        let most = u64::MAX;
        let quest = play(&format!("chest {most}|chest {most}|potion {most}|rat {most}")).unwrap();
        assert_eq!((quest.bitcoins, quest.health), (2 * u128::from(most), 0));
    }

    #[test]
    fn a_bad_room_is_an_error_even_after_death() {
        let bad = BadRoom { number: 2, text: "bat".into() };
        assert_eq!(play("rat 100|| bat ").unwrap_err(), bad);
    }

    proptest! {
        #[test]
        fn health_never_passes_100(dungeon in DUNGEON) {
            for (end, _) in dungeon.match_indices('|') {
                prop_assert!(play(&dungeon[..end]).unwrap().health <= 100);
            }
        }

        #[test]
        fn nothing_happens_after_death(before in DUNGEON, after in DUNGEON) {
            let fatal = before + "dragon 100|";
            prop_assert_eq!(story(&fatal), story(&(fatal + &after)));
        }

        #[test]
        fn any_text_gives_a_quest_or_a_room_from_it(text in r"(.|\|| [0-9])*") {
            if let Err(bad) = play(&text) {
                prop_assert!(text.split(['|', '\n']).any(|room| room.trim() == bad.text));
            }
        }
    }
}
