//! Keeps a copy of each file that is no program, for the pages to link to. A class's photos would
//! not fit into memory, nor into one page.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sha1_smol::Sha1;

use crate::markbook::{Content, Markbook};

/// The folder for the copies, in the output folder.
pub const FOLDER: &str = "handed-in";

/// A longer text gets a link, as other files do.
const LONGEST_TEXT: usize = 64 * 1024;

/// The extensions of pictures that a browser shows.
const PICTURES: [&str; 5] = ["gif", "jpeg", "jpg", "png", "webp"];

/// A browser would run what a pupil has written in these.
const ACTIVE: [&str; 6] = ["htm", "html", "mht", "svg", "xhtml", "xml"];

const DIGEST_LENGTH: usize = 40;

pub struct Store {
    folder: PathBuf,
}

impl Store {
    pub fn inside(output: &Path) -> Self {
        Self { folder: output.join(FOLDER) }
    }

    /// A copy is named for its contents, so it is written once.
    pub(crate) fn take(&self, name: &Path, bytes: &[u8]) -> Result<Content> {
        let mut extension = files::extension(name);
        let is_a_picture = PICTURES.contains(&extension.as_str());
        let text =
            Some(bytes).filter(|it| it.len() <= LONGEST_TEXT && !is_a_picture).map(files::text);
        if let Some(text) = text.filter(|text| {
            !text.is_empty() && !text.contains(['\0', '\u{3}']) && extension != "pdf"
        }) {
            return Ok(Content::Text(text));
        }
        if ACTIVE.contains(&extension.as_str())
            || !extension.chars().all(|it| it.is_ascii_alphanumeric())
        {
            extension = "txt".into();
        }
        let copy = format!("{}.{extension:.10}", Sha1::from(bytes).digest());
        let copy = copy.trim_end_matches('.');
        if !self.folder.join(copy).exists() {
            fs_err::create_dir_all(&self.folder)?;
            files::replace(&self.folder.join(copy), bytes)?;
        }
        Ok(Content::Stored { link: format!("{FOLDER}/{copy}"), is_a_picture })
    }

    /// Removes our copies of files that are not in this markbook.
    pub(crate) fn keep_only(&self, markbook: &Markbook) -> Result<()> {
        let all = markbook.entries.iter().flat_map(|entry| &entry.files);
        let links: BTreeSet<_> = all.filter_map(|file| file.link()).collect();
        for path in if self.folder.is_dir() { files::entries(&self.folder)? } else { Vec::new() } {
            let stem = files::stem(&path);
            let is_ours =
                stem.len() == DIGEST_LENGTH && stem.chars().all(|it| it.is_ascii_hexdigit());
            if is_ours && !links.contains(format!("{FOLDER}/{}", files::name(&path)).as_str()) {
                fs_err::remove_file(path)?;
            }
        }
        Ok(())
    }
}
