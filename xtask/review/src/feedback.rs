//! What each pupil is told, and how that goes back to Moodle or Canvas.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use class::{Cell, Entry, Markbook, Pupil, Who};
use common::text;
use files::archive;
use maud::html;
use serde_json::json;
use verdicts::{Detail, Judgement, Report, Style, Voice};

/// Canvas gives the feedback the name of the pupil's own file, and we cannot write these.
const UNWRITABLE: [&str; 10] =
    ["doc", "docx", "gif", "heic", "jpeg", "jpg", "odt", "pdf", "png", "webp"];

pub fn text(markbook: &Markbook, entry: &Entry) -> String {
    let name = text::name(&entry.pupil.name);
    let most = 100 * markbook.problems.len();
    let mut parts = vec![match entry.total() {
        _ if entry.has_handed_in_nothing() => format!("{name}: nothing was handed in\n"),
        Some(total) => format!("{name}: {total} of {most}\n"),
        None => format!(
            "{name}: ? of {most}. Some of your work could not be judged, so your teacher will look at it.\n"
        ),
    }];
    for (problem, cell) in markbook.problems.iter().zip(&entry.cells) {
        let heading = heading(cell, "from your teacher");
        parts.push(format!("== {}: {heading}\n{}", text::name(problem), explanation(cell)));
    }
    let is_marked = |file| {
        entry.cells.iter().any(|cell| {
            cell.decision.is_some() && cell.files.iter().any(|own| Arc::ptr_eq(own, file))
        })
    };
    let unused = entry.files.iter().filter(|file| !is_marked(file)).filter_map(|file| {
        Some(text::name(&format!("{}: {}", file.name.display(), file.unused.as_ref()?)) + "\n")
    });
    let unused: String = unused.collect();
    parts.extend((!unused.is_empty()).then(|| format!("== Files that were not judged\n{unused}")));
    parts.join("\n")
}

/// `decided` says who gave a mark that is not automatic.
pub fn heading(cell: &Cell, decided: &str) -> String {
    let counted =
        cell.files.iter().filter(|it| cell.chosen_way().is_none_or(|way| way.file == it.name));
    let names: Vec<_> = counted.map(|file| text::name(&file.name.to_string_lossy())).collect();
    let files =
        if names.is_empty() { String::new() } else { format!(", for {}", names.join(" and ")) };
    match cell.mark() {
        _ if cell.is_empty() => "not handed in".into(),
        Some(mark) if cell.decision.is_some() => format!("{mark}% {decided}{files}"),
        Some(mark) => format!("{mark}%{files}"),
        None => format!("not judged{files}"),
    }
}

/// What `check` would have said, without times and memory.
pub fn account(judgement: &Judgement) -> String {
    let judgements = std::slice::from_ref(judgement);
    Report { voice: Voice::Learner, ..Report::new(judgements, Detail::FirstFailure) }
        .text(Style::Plain)
}

/// The teacher's comment, and then what went wrong unless the teacher has overruled that.
fn explanation(cell: &Cell) -> String {
    let comment = cell.decision.iter().flat_map(|decision| decision.comment.lines());
    let mut text: String = comment.map(|line| text::name(line) + "\n").collect();
    if cell.is_open() {
        text += "Your teacher will look at this. It does not mean that it is wrong.\n";
    } else if let Some(judgement) = cell.judgement_that_counts()
        && (cell.decision.is_none()
            || (cell.mark() < Some(100) && judgement.first_failure().is_some()))
    {
        text += &account(&judgement.clone().without_secrets());
    }
    text
}

/// The name under which Moodle or Canvas takes the feedback back. `None` if it takes none.
pub fn name_to_return(pupil: &Pupil) -> Option<String> {
    let extension = |name: &String| files::extension(Path::new(name));
    match &pupil.who {
        Who::Moodle { id: Some(_), .. } => {
            let (prefix, rest) = pupil.downloaded_as.first()?.split_once("_assignsubmission_")?;
            // Before version 4.1, a folder's name ends in an underscore.
            let end = if rest.ends_with('_') { "_" } else { "" };
            Some(format!("{prefix}_assignsubmission_file{end}/feedback.txt"))
        }
        Who::Canvas { id, .. } => {
            // Canvas ignores a text entry, and takes any last part such as `linked.py` for a link.
            let is_an_entry = |name: &String| {
                name.ends_with(&format!("_{id}_text.html"))
                    || name.rsplit('_').next().is_some_and(|last| last.starts_with("link"))
            };
            let names = pupil
                .downloaded_as
                .iter()
                .filter(|name| !is_an_entry(name) && !UNWRITABLE.contains(&&*extension(name)));
            names.min_by_key(|name| ["zip", "ipynb"].contains(&&*extension(name))).cloned()
        }
        _ => None,
    }
}

/// The feedback as a file that opens under that name.
pub fn file_to_return(name: &str, text: &str) -> Result<Vec<u8>> {
    Ok(match files::extension(Path::new(name)).as_str() {
        "zip" => archive::pack(&[("feedback.txt".into(), text.into())])?,
        "html" => html! { meta charset="utf-8"; pre { (text) } }.into_string().into(),
        "ipynb" => {
            let cell = json!({ "cell_type": "raw", "metadata": {}, "source": text });
            json!({ "nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell] })
                .to_string()
                .into()
        }
        _ => text.into(),
    })
}
