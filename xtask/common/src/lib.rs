//! The rules that `xtask`, the bundler and the judge share, so that each is written once.
//!
//! Each module stands by itself.

pub mod cargo;
mod checkout;
pub mod parallel;
pub mod text;

pub use checkout::{Checkout, refuse_hand_written, resolve};
