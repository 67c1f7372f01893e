//! Who came to the party, and in what order?
//!
//! The exercise asks for first and last names in two lists. They are private
//! and only ever grow together, so they cannot get out of step.

use std::fmt;
use std::str::FromStr;

/// A first or last name that is not blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

/// Text with nothing in it but white space.
#[derive(Debug, PartialEq, Eq)]
pub struct BlankName;

/// The guests in order of arrival.
#[derive(Debug, Default)]
pub struct GuestList {
    first_names: Vec<Name>,
    last_names: Vec<Name>,
}

impl GuestList {
    /// Adds a guest at the end.
    ///
    /// ```
    /// let mut guests = guest_list::GuestList::default();
    /// guests.add("Jane".parse().unwrap(), "Hill".parse().unwrap());
    /// assert_eq!(guests.to_string(), "Here is the guest list:\n1: Jane Hill");
    /// ```
    pub fn add(&mut self, first: Name, last: Name) {
        self.first_names.push(first);
        self.last_names.push(last);
    }
}

impl FromStr for Name {
    type Err = BlankName;

    fn from_str(text: &str) -> Result<Self, BlankName> {
        match text.trim() {
            "" => Err(BlankName),
            name => Ok(Self(name.to_string())),
        }
    }
}

impl fmt::Display for BlankName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("A name cannot be blank.")
    }
}

impl fmt::Display for GuestList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.first_names.is_empty() {
            return f.write_str("There are no guests on the list.");
        }
        f.write_str("Here is the guest list:")?;
        let guests = self.first_names.iter().zip(&self.last_names);
        for (index, (Name(first), Name(last))) in guests.enumerate() {
            write!(f, "\n{}: {first} {last}", index + 1)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_guests_get_a_sentence() {
        assert_eq!(GuestList::default().to_string(), "There are no guests on the list.");
    }

    #[test]
    fn a_blank_name_is_refused() {
        let reason = " \t".parse::<Name>().unwrap_err();
        assert_eq!(reason.to_string(), "A name cannot be blank.");
    }
}
