//! Judges the game by sailing it and reading each row of the sea.
//!
//! A right program fails only if the eight cells that it must show hold the same in 5
//! more seconds. No way to fill them has a chance over 1/20, and 20⁻⁵ is under 4 × 10⁻⁷.

use std::collections::BTreeSet;
use std::process::ExitCode;

use checker_io::english::{has_any, require_the_right_way_round};
use checker_io::text::{cells, integers, lines, shape, symbols};
use checker_io::{judge, must, Outcome, Program, Run, Stop, RUNS};

/// Between them they visit every position.
const VOYAGES: [[usize; 5]; 2] = [[3, 8, 1, 10, 6], [9, 2, 7, 4, 5]];

/// In English, a line with one of these tells the gold, unless it has one of the next.
const SUMS: [&str; 10] =
    ["coins", "end", "ended", "final", "finish", "finished", "gold", "have", "home", "total"];
const OTHER_SUMS: [&str; 20] = [
    "above", "average", "beat", "began", "below", "best", "goal", "highest", "initial", "least",
    "need", "needed", "original", "over", "record", "start", "started", "starting", "target",
    "than",
];

/// These say that a sum is all the gold in the end, unless one of the next is beside them.
const CLOSING: [&str; 9] =
    ["end", "ended", "final", "finish", "finished", "has", "have", "home", "left"];
const CHANGES: [&str; 16] = [
    "collected",
    "down",
    "earned",
    "extra",
    "found",
    "gain",
    "gained",
    "less",
    "loss",
    "lost",
    "made",
    "more",
    "profit",
    "stolen",
    "up",
    "won",
];

struct Game<'a> {
    run: &'a Run,
    /// The mark of each position visited. The last may not be shown.
    marks: Vec<char>,
    /// The lines after the row of the fourth move.
    ending: Vec<&'a str>,
}

fn main() -> ExitCode {
    judge(&[
        must("shows the sea as a row of 11 cells", |program| {
            let run = program.run(&answers(&VOYAGES[0]))?;
            let mut marks =
                lines(&run.output).into_iter().filter_map(|it| marks_at(it, &VOYAGES[0][1..2]));
            if marks.any(|mark| !"PT".contains(mark[0])) {
                return Err(Stop::Unreached(
                    "its map shows only the ship, so we cannot follow the gold",
                ));
            }
            run.require(
                lines(&run.output).into_iter().any(|line| line.matches('#').count() >= 5),
                "the program prints no row of cells, with # for each that is unknown",
            )
        }),
        must("hides what has not been visited", |program| {
            let runs = runs(program)?;
            runs.iter().try_for_each(|&(run, voyage)| hides_the_rest(run, voyage))?;
            let has_a_row = runs.iter().any(|(run, _)| !rows_before_the_end(run).is_empty());
            if has_a_row || games(program).is_ok() {
                Ok(())
            } else {
                Err(Stop::RESTS_ON_A_MISS)
            }
        }),
        must("shows the sea after each move", |program| games(program).map(drop)),
        must("gives the player five moves", has_five_moves),
        must("ends with the gold that the sea has paid", has_the_gold),
        must("calls more than 100 gold the win", names_the_win),
        must("moves the pirates from game to game", |program| {
            program.varies_on(
                &VOYAGES.map(|voyage| answers(&voyage)),
                5,
                "the pirates and the treasure are always in the same places",
                |voyage, run| Ok(follow(run, VOYAGES[voyage])?.marks),
            )
        }),
    ])
}

fn runs(program: &Program) -> Outcome<Vec<(&Run, [usize; 5])>> {
    let runs = program.runs(&VOYAGES.map(|voyage| answers(&voyage)), RUNS)?;
    Ok(runs.into_iter().zip(VOYAGES.iter().flat_map(|voyage| [*voyage; RUNS])).collect())
}

fn games(program: &Program) -> Outcome<Vec<Game<'_>>> {
    runs(program)?.into_iter().map(|(run, voyage)| follow(run, voyage)).collect()
}

/// The whole sea may be shown once the last move is made.
fn rows_before_the_end(run: &Run) -> Vec<Vec<char>> {
    let rows = lines(run.before(run.answers_read())).into_iter().map(|line| cells(line, "#PT"));
    rows.filter(|row| row.len() == 11).collect()
}

fn hides_the_rest(run: &Run, voyage: [usize; 5]) -> Outcome {
    for row in rows_before_the_end(run) {
        let shown = (1..=10).filter(|position| row[*position] != '#' && !voyage.contains(position));
        if let Some(position) = shown.min_by_key(|&position| row[position]) {
            let mark = row[position];
            return run.fail(format!(
                "position {position} shows {mark}, though the ship never goes there"
            ));
        }
    }
    Ok(())
}

/// Finds the row after each move, by where it must have `#`.
fn follow(run: &Run, voyage: [usize; 5]) -> Outcome<Game<'_>> {
    run.require_no_crash()?;
    hides_the_rest(run, voyage)?;
    let mut rest = lines(&run.output).into_iter();
    let mut game = Game { run, marks: Vec::new(), ending: Vec::new() };
    // A game with too few moves has a requirement of its own.
    let made = run.answers_read().max(2);
    for moves in 1..=made {
        game.ending = rest.clone().collect();
        let Some(marks) = rest.find_map(|line| marks_at(line, &voyage[..moves])) else {
            let list = answers(&voyage[..moves]).replace(' ', ", ");
            let fault = format!(
                "after move {moves}, the program shows no row that uncovers just the positions visited ({list})"
            );
            return run.require(moves == made, fault).map(|()| game);
        };
        run.require(
            marks.starts_with(&game.marks),
            format!("move {moves} changes what an earlier position holds"),
        )?;
        game.marks = marks;
    }
    Ok(game)
}

/// What stands at the positions visited, if the line has `#` at all the others.
fn marks_at(line: &str, visited: &[usize]) -> Option<Vec<char>> {
    let fits = |row: &&[char]| {
        (1..=10).all(|position| visited.contains(&position) != (row[position - 1] == '#'))
    };
    ["0123456789", "0123456789-", ""].into_iter().find_map(|between| {
        let row = symbols(line, between);
        row.windows(10)
            .find(fits)
            .map(|row| visited.iter().map(|position| row[position - 1]).collect())
    })
}

fn has_five_moves(program: &Program) -> Outcome {
    let run = program.run(&answers(&VOYAGES[0]))?;
    run.require(
        run.answers_read() == 5,
        format!("the game ends after {} moves", run.answers_read()),
    )?;
    games(program)?;
    // The sixth answer may go to a closing question, which need not understand it.
    let too_many = [&VOYAGES[0][..], &[2]].concat();
    let run = program.tries(&[answers(&too_many)], 1)?[0];
    run.require(
        !lines(&run.output).into_iter().any(|line| marks_at(line, &too_many).is_some()),
        "it takes a sixth move",
    )
}

/// Each game with its final gold.
fn paid(program: &Program) -> Outcome<Vec<(Game<'_>, u64)>> {
    has_five_moves(program)?;
    let games = games(program)?;
    // The pirates' mark is the one that accounts for the gold. `#` is for a sea where none was met.
    let marks: BTreeSet<_> =
        games.iter().flat_map(|game| game.marks.clone()).chain(['#']).collect();
    let fit = |pirate: &char| {
        let paid = games.iter().filter(|game| game.gold(*pirate).is_ok()).count();
        (paid == games.len(), *pirate == 'P', paid)
    };
    let pirate = marks.into_iter().max_by_key(fit).unwrap_or('P');
    games.into_iter().map(|game| game.gold(pirate).map(|gold| (game, gold))).collect()
}

/// A right running count does not make up for a wrong last word.
fn has_the_gold(program: &Program) -> Outcome {
    let mut outcome = Ok(());
    for (Game { run, ending, .. }, gold) in paid(program)? {
        let pirates = (150 - gold) / 30;
        let is_explained = |number: &u64| {
            *number <= 20 || [gold.abs_diff(100), 20 * pirates, 10 * (5 - pirates)].contains(number)
        };
        let parts: Vec<_> = ending.iter().flat_map(|line| line.split(". ")).collect();
        let last_word = parts.into_iter().rev().take_while(|part| !integers(part).contains(&gold));
        let is_a_closing_sum = |part: &str| {
            let names_a_sum =
                integers(part).iter().any(|sum| *sum >= 10) && has_any(part, &["coins", "gold"]);
            names_a_sum && has_any(part, &CLOSING) && !has_any(part, &CHANGES)
        };
        for part in last_word.filter(|part| {
            !has_any(part, &OTHER_SUMS)
                && (is_a_closing_sum(part) || !integers(part).iter().all(is_explained))
        }) {
            run.require(
                !has_any(part, &SUMS),
                format!("the final gold is {gold}, but it then says \"{}\"", part.trim()),
            )?;
            if !has_any(&run.output, &["gold", "coins"]) {
                outcome = Err(Stop::Unreached(
                    "another sum follows the final gold, and its label can be read only in English",
                ));
            }
        }
    }
    outcome
}

fn names_the_win(program: &Program) -> Outcome {
    let games = paid(program)?;
    let (wins, losses): (Vec<_>, Vec<_>) = games.iter().partition(|(_, gold)| *gold > 100);
    if wins.is_empty() || losses.is_empty() {
        return Err(Stop::Unreached(
            "its games follow the clock, so too few were won and lost to tell",
        ));
    }
    // What is said at the end of every game on one side, and never on the other or earlier.
    let parts = |text: &str| {
        shape(text).split(['\n', '.', '!']).map(|part| part.trim().to_string()).collect::<Vec<_>>()
    };
    let own = |side: &[&(Game, u64)], other: &[&(Game, u64)]| {
        let mut own = parts(&side[0].0.ending.join("\n"));
        own.retain(|part| side.iter().all(|(game, _)| parts(&game.run.output).contains(part)));
        own.retain(|part| !other.iter().any(|(game, _)| parts(&game.run.output).contains(part)));
        own.retain(|part| {
            part.matches(char::is_alphabetic).count() > 2
                && !games.iter().any(|(game, _)| parts(game.run.before(5)).contains(part))
        });
        own.join("\n")
    };
    let (of_wins, of_losses) = (own(&wins, &losses), own(&losses, &wins));
    if of_wins.is_empty() && of_losses.is_empty() {
        return Err(Stop::Unreached("it does not say whether the player has won"));
    }
    let (game, gold) = wins[0];
    require_the_right_way_round(
        game.run,
        &of_wins,
        &of_losses,
        &format!("the program calls a game with {gold} gold lost, and one with less than 100 won"),
    )
}

fn answers(voyage: &[usize]) -> String {
    voyage.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}

impl Game<'_> {
    /// The final gold, if it is shown and this is the pirates' mark.
    fn gold(&self, pirate: char) -> Outcome<u64> {
        let pirates = self.marks.iter().filter(|mark| **mark == pirate).count() as u64;
        // Where the last move is not shown, it may have met one more.
        let most = 3.min(pirates + 5 - self.marks.len() as u64);
        let due: Vec<_> = (pirates..=most).map(|pirates| 150 - 30 * pirates).collect();
        let shown =
            integers(&self.ending.join("\n")).into_iter().rev().find(|number| due.contains(number));
        if let Some(gold) = shown {
            return Ok(gold);
        }
        let treasures = self.marks.len() as u64 - pirates;
        let map =
            format!("on its map {pirates} of the moves met pirates and {treasures} found treasure");
        self.run.fail(match due[..] {
            [] => format!("{map}, but the sea has only three pirates"),
            [gold] => format!("the program does not end with {gold} gold, though {map}"),
            [most, .., least] => format!(
                "the program ends with neither {most} nor {least} gold, though {map} before the last move"
            ),
        })
    }
}
