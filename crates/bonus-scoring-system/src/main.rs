//! Reads a course and its attendances, and prints the best bonus.

use std::process::ExitCode;

use bonus_scoring_system::{best_award, Course};

const USAGE: &str = "\
Usage: bonus-scoring-system < INPUT

Reads the number of students, the number of lectures, the additional bonus,
then each student's attendance. Prints the best bonus and its attendance.";

fn main() -> ExitCode {
    judge_io::run(USAGE, |input| {
        let students: u32 = input.number("the count of students (0 or more)")?;
        let course = Course {
            lectures: input.number("the count of lectures (0 or more)")?,
            additional_bonus: input.number("the additional bonus (0 or more)")?,
        };
        let mut attendances = Vec::new();
        for student in 1..=students {
            attendances.push(input.number(&format!("student {student}'s attendance (0 or more)"))?);
        }
        Ok(best_award(course, &attendances))
    })
}
