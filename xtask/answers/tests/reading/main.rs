//! The rule `classroom`, on recorded replies. No program is run here.

mod bugs;
mod corpus;
mod rules;
