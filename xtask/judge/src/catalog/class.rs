//! Finds each pupil's work in a teacher's folder. It never guesses: what it cannot
//! place is named.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::problem::Problem;
use super::workspace::Workspace;
use crate::files;
use crate::process::stop;

/// Folders that tools fill, in which nothing is a pupil's own.
const GENERATED: [&str; 6] = ["__MACOSX", "__pycache__", "node_modules", "obj", "target", "venv"];

pub struct Class<'a> {
    /// In order of name.
    pub pupils: Vec<Pupil<'a>>,
    /// What could not be placed, and why.
    pub puzzles: Vec<String>,
}

pub struct Pupil<'a> {
    pub name: String,
    /// In learning order, each problem with its candidates. More than one is a puzzle.
    work: Vec<(&'a Problem, Vec<PathBuf>)>,
}

/// What to look for.
pub struct Finder<'a, 'b> {
    pub workspace: &'a Workspace,
    /// The one problem that the folder is about, if the teacher said so.
    pub problem: Option<&'a Problem>,
    pub is_source: &'b dyn Fn(&Path) -> bool,
}

/// Two pupils may share a name, but not the id that Moodle or Canvas gives them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Who {
    name: String,
    id: String,
}

#[derive(Default)]
struct Found {
    /// By pupil, then by the problem's name.
    work: BTreeMap<Who, BTreeMap<String, Vec<PathBuf>>>,
    puzzles: Vec<String>,
}

impl Pupil<'_> {
    pub fn files_for(&self, problem: &Problem) -> &[PathBuf] {
        self.work.iter().find(|(own, _)| own.name == problem.name).map_or(&[], |(_, files)| files)
    }
}

impl<'a> Finder<'a, '_> {
    pub fn find(&self, folder: &Path) -> Result<Class<'a>> {
        let mut found = Found::default();
        self.search(folder, self.problem, &mut found)?;
        stop::go_on()?;

        let Found { work, mut puzzles } = found;
        let mut pupils = Vec::new();
        for (who, by_problem) in &work {
            let has_namesake = work.keys().any(|other| other.name == who.name && other != who);
            let name = if has_namesake && !who.id.is_empty() {
                format!("{} ({})", who.name, who.id)
            } else {
                who.name.clone()
            };
            let problems = self.workspace.problems.iter();
            let work: Vec<_> = problems
                .filter_map(|problem| Some((problem, by_problem.get(&problem.name)?.clone())))
                .collect();
            for (problem, candidates) in work.iter().filter(|(_, candidates)| candidates.len() > 1)
            {
                let paths: Vec<_> =
                    candidates.iter().map(|path| path.display().to_string()).collect();
                puzzles.push(format!(
                    "{name} has more than one file for {}: {}",
                    problem.name,
                    paths.join(" and ")
                ));
            }
            pupils.push(Pupil { name, work });
        }
        pupils.sort_by_key(|pupil| pupil.name.to_lowercase());
        Ok(Class { pupils, puzzles })
    }

    /// A folder with an entry for each pupil, or for each problem.
    fn search(&self, folder: &Path, problem: Option<&Problem>, found: &mut Found) -> Result<()> {
        for path in files::entries(folder)? {
            let name = files::name(&path);
            let is_folder = path.is_dir() && !path.is_symlink();
            if let Some(named) = self.workspace.problem_named(&name).filter(|_| is_folder) {
                if problem.is_none_or(|wanted| wanted.name == named.name) {
                    self.search(&path, Some(named), found)?;
                }
                continue;
            }
            let mut sources = Vec::new();
            self.collect(&path, &mut sources, &mut found.puzzles);
            let by_name = |name| Who { name, id: String::new() };
            let (who, inner_name) = match download(&name) {
                Some((who, rest)) => (who, (!is_folder).then_some(rest)),
                None if is_folder && !GENERATED.contains(&name.as_str()) => {
                    (by_name(name.clone()), None)
                }
                None if sources.is_empty() => continue,
                None if problem.is_some() => (by_name(files::stem(&path)), Some("")),
                None => {
                    let path = path.display();
                    found.puzzles.push(format!(
                        "{path} is in no pupil's or problem's folder; is --problem missing?"
                    ));
                    continue;
                }
            };
            let named = |source: PathBuf| {
                let stem = files::stem(inner_name.map_or(&source, Path::new));
                (self.workspace.problem_named(&stem), source)
            };
            found.add(who, sources.into_iter().map(named).collect(), problem);
        }
        Ok(())
    }

    /// The source files at or below `path`. No link is followed.
    fn collect(&self, path: &Path, sources: &mut Vec<PathBuf>, puzzles: &mut Vec<String>) {
        let is_source = (self.is_source)(path);
        let kind = fs::symlink_metadata(path).map(|metadata| metadata.file_type());
        match kind {
            _ if GENERATED.contains(&files::name(path).as_str()) || stop::is_asked() => {}
            Ok(kind) if kind.is_file() => sources.extend(is_source.then(|| path.to_path_buf())),
            Ok(kind) if kind.is_dir() => {
                // In a clone of this project, all but `mine/` is ours.
                let is_clone = path.join("xtask").is_dir() && path.join("crates").is_dir();
                match files::entries(path) {
                    Ok(entries) => {
                        for entry in
                            entries.iter().filter(|entry| !is_clone || entry.ends_with("mine"))
                        {
                            self.collect(entry, sources, puzzles);
                        }
                    }
                    Err(error) => puzzles.push(format!("{error:#}")),
                }
            }
            _ if is_source || path.is_dir() => {
                puzzles.push(format!(
                    "{} is a link or a special file, and was not followed",
                    path.display()
                ));
            }
            _ => {}
        }
    }
}

impl Found {
    /// Each source comes with the problem that its own name stands for.
    fn add(&mut self, who: Who, sources: Vec<(Option<&Problem>, PathBuf)>, only: Option<&Problem>) {
        let is_wanted = |named: &Problem| only.is_none_or(|only| only.name == named.name);
        let has_named_one = sources.iter().any(|(named, _)| named.is_some_and(is_wanted));
        let work = self.work.entry(who).or_default();
        let is_alone = sources.len() == 1;
        for (named, path) in sources {
            match (named, only) {
                (Some(named), _) if is_wanted(named) => {
                    work.entry(named.name.clone()).or_default().push(path);
                }
                (None, Some(only)) if !has_named_one => {
                    work.entry(only.name.clone()).or_default().push(path);
                }
                (Some(named), _) if is_alone => {
                    self.puzzles.push(format!(
                        "{} is named for another problem, {}",
                        path.display(),
                        named.name
                    ));
                }
                (Some(_), _) => {}
                (None, _) => {
                    self.puzzles.push(format!("{} matches no problem by its name", path.display()));
                }
            }
        }
    }
}

/// The pupil, and the file's own name, in a name that Moodle or Canvas made.
fn download(name: &str) -> Option<(Who, &str)> {
    let is_id = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if let Some((start, file)) = name.split_once("_assignsubmission_file") {
        let (pupil, id) = start.rsplit_once('_').filter(|(_, id)| is_id(id))?;
        return Some((Who { name: pupil.into(), id: id.into() }, file.trim_start_matches('_')));
    }
    let (pupil, rest) = name.split_once('_')?;
    match rest.strip_prefix("LATE_").unwrap_or(rest).splitn(3, '_').collect::<Vec<_>>()[..] {
        [id, file_id, file] if is_id(id) && is_id(file_id) => {
            Some((Who { name: pupil.into(), id: id.into() }, file))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_download_gives_the_pupil_and_the_file() {
        for (name, pupil, file) in [
            ("Ann O_Neil_12_assignsubmission_file", "Ann O_Neil", ""),
            ("Ann Lee_12_assignsubmission_file_my_try.py", "Ann Lee", "my_try.py"),
            ("leeann_12_345_my_try.py", "leeann", "my_try.py"),
            ("leeann_LATE_12_345_a.c", "leeann", "a.c"),
        ] {
            assert_eq!(download(name), Some((Who { name: pupil.into(), id: "12".into() }, file)));
        }
        for name in ["ann_lee.py", "ann_12_v2_final.py", "ann_x_1_a.py", "ann__1_a.py"] {
            assert_eq!(download(name), None, "{name}");
        }
    }
}
