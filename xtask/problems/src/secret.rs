//! `secret/` in a problem's folder holds what pupils must not see: the model answer, and
//! hidden cases.

use std::path::Path;

pub const FOLDER: &str = "secret";

/// Whether a case or a file with this name lies below a folder called `secret`, or below a
/// copy such as `secret (2)`. The name's parts are divided by `/`.
pub fn is_secret(name: &str) -> bool {
    let folders = name.rsplit_once('/').map_or("", |(folders, _)| folders);
    folders.split(|it: char| !it.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(FOLDER))
}

/// Whether all that is in this folder or zip is hidden, by where it lies. The folders above
/// `home` do not count, since a whole checkout may lie in one that is called `secret`.
pub fn is_a_secret_place(place: &Path, home: &Path) -> bool {
    let home = files::resolve(home).unwrap_or_default();
    let spellings = [std::path::absolute(place).ok(), files::resolve(place).ok()];
    spellings.iter().flatten().map(|path| files::normal(path)).any(|path| {
        let mut folders = path.ancestors().take_while(|it| *it == path || !home.starts_with(it));
        folders.any(|folder| files::stem(folder).eq_ignore_ascii_case(FOLDER))
    })
}
