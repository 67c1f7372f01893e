//! Asks for guests until there are no more, then prints the list.

use std::process::ExitCode;

use dialogue_io::{Dialogue, Error};
use guest_list::GuestList;

const USAGE: &str = "\
Usage: guest-list

Asks for each guest's first and last name, then prints the numbered list.";

fn main() -> ExitCode {
    dialogue_io::run(USAGE, &[], |dialogue, _| {
        let mut guests = GuestList::default();
        let result = add_guests(dialogue, &mut guests);
        // Even if the input ended early, so that no guest is lost.
        dialogue.say(guests)?;
        result
    })
}

fn add_guests(dialogue: &mut Dialogue, guests: &mut GuestList) -> Result<(), Error> {
    while dialogue.confirm("Would you like to add a guest Y/N ? ")? {
        let first = dialogue.ask("Please enter the first name: ", str::parse)?;
        let last = dialogue.ask("Please enter the last name: ", str::parse)?;
        guests.add(first, last);
        dialogue.say("")?;
    }
    Ok(())
}
