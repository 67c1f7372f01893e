//! Collects the changes that one source file needs in a bundle.

use std::ops::Range;
use std::path::PathBuf;

use proc_macro2::{Span, TokenStream};
use syn::spanned::Spanned;

use crate::names::{Crate, Names};
use crate::test_code;

/// Where in the bundle some code ends up.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The module that its crate becomes, or `None` for the binary.
    pub library: Option<&'a str>,
    /// The crates that it can use and that become modules.
    pub crates: &'a [Crate],
    /// Whether it stands beside those modules, at the top of the bundle.
    pub is_top: bool,
}

pub struct Edit {
    pub range: Range<usize>,
    pub change: Change,
}

pub enum Change {
    Text(String),
    /// The body of a module, from `file`. Its own modules are in `folder`.
    Module {
        name: String,
        file: PathBuf,
        folder: PathBuf,
    },
}

pub struct Editor<'a> {
    pub source: &'a str,
    pub folder: PathBuf,
    pub scope: Scope<'a>,
    pub names: Names,
    pub edits: Vec<Edit>,
    pub refusal: Option<syn::Error>,
}

impl Editor<'_> {
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        self.edits.push(Edit { range, change: Change::Text(text.to_string()) });
    }

    pub fn insert(&mut self, offset: usize, text: &str) {
        self.replace(offset..offset, text);
    }

    /// Removes a node with its comma and, if it fills its lines, those lines.
    pub fn remove(&mut self, node: &impl Spanned) {
        let Range { mut start, mut end } = node.span().byte_range();
        if let Some(rest) = self.source[end..].trim_start().strip_prefix(',') {
            end = self.source.len() - rest.len();
        }
        let before = self.source[..start].trim_end();
        let after = self.source[end..].trim_start_matches([' ', '\t']);
        if self.source[before.len()..start].contains('\n') && after.starts_with('\n') {
            (start, end) = (before.len(), self.source.len() - after.len());
        }
        self.replace(start..end, "");
    }

    pub fn refuse(&mut self, span: Span, reason: &str) {
        self.refusal.get_or_insert_with(|| syn::Error::new(span, reason));
    }

    /// Refuses a `cfg` condition that depends on a Cargo feature.
    pub fn refuse_features(&mut self, span: Span, condition: TokenStream) {
        if test_code::names_a_feature(condition) {
            self.refuse(span, "a judge sets no Cargo features");
        }
    }
}
