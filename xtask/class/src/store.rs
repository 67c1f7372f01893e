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

/// Beside pictures, only these copies keep their extension. With another, such as `svg` or `hta`,
/// a click on the link might run what a pupil has written.
const DOCUMENTS: &str =
    "7z bmp doc docx heic mov mp4 odp ods odt pages pdf ppt pptx rar rtf sb3 tif tiff xls xlsx zip";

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
        let extension = files::extension(name);
        let is_a_picture = PICTURES.contains(&extension.as_str());
        let is_a_document = is_a_picture || DOCUMENTS.split(' ').any(|it| it == extension);
        let start = files::text(&bytes[..bytes.len().min(LONGEST_TEXT)]);
        let is_a_text = !is_a_document && !start.is_empty() && !start.contains(['\0', '\u{3}']);
        if is_a_text && bytes.len() <= LONGEST_TEXT {
            return Ok(Content::Text(start));
        }
        let plain = if is_a_text { "txt" } else { "bin" };
        let extension = if is_a_document { &extension } else { plain };
        let copy = format!("{}.{extension}", Sha1::from(bytes).digest());
        if !self.folder.join(&copy).exists() {
            fs_err::create_dir_all(&self.folder)?;
            files::replace(&self.folder.join(&copy), bytes)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_picture_or_a_document_keeps_its_extension() {
        let output = files::temporary_folder().unwrap();
        let long = "<script>".repeat(LONGEST_TEXT);
        for (name, text, extension) in [
            ("a.PNG", "", "png"),
            ("a.pdf", "%PDF", "pdf"),
            ("a.svg", &long, "txt"),
            ("a.xht", &long, "txt"),
            ("a.hta", "<script>\0", "bin"),
            ("a", "\0", "bin"),
        ] {
            let content = Store::inside(output.path()).take(name.as_ref(), text.as_bytes());
            let Ok(Content::Stored { link, .. }) = content else { panic!("{name} has no copy") };
            assert_eq!(files::extension(link.as_ref()), extension, "{name}");
        }
    }
}
