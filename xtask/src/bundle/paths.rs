//! Keeps paths pointing at the same things once crates have become modules.

use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Item, UseTree};

use super::editor::Editor;

/// These read something that is not there when a judge compiles the file.
const OUTSIDE_MACROS: [&str; 5] = ["include", "include_str", "include_bytes", "env", "option_env"];

/// An import that starts with one of these means the same anywhere in the file.
const FIXED_ROOTS: [&str; 6] = ["self", "super", "std", "core", "alloc", "rand"];

impl Editor<'_> {
    pub fn move_path(&mut self, path: &syn::Path) {
        let first = &path.segments[0];
        if path.segments.len() > 1 && first.arguments.is_none() {
            self.move_root(&first.ident, path.leading_colon.as_ref());
        }
    }

    /// Does the same in a macro call, whose arguments are only tokens.
    pub fn move_tokens(&mut self, stream: TokenStream) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let mark = |index: usize| match tokens.get(index) {
            Some(TokenTree::Punct(mark)) => Some((mark.as_char(), mark.spacing())),
            _ => None,
        };
        let is = |index: usize, wanted| mark(index).is_some_and(|(found, _)| found == wanted);
        let is_separator = |index| mark(index) == Some((':', Spacing::Joint)) && is(index + 1, ':');
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.move_tokens(group.stream()),
                TokenTree::Ident(name) => {
                    let is_call = is(index + 1, '!')
                        && matches!(tokens.get(index + 2), Some(TokenTree::Group(_)));
                    let is_first = index < 2 || !is_separator(index - 2);
                    if is_call && OUTSIDE_MACROS.iter().any(|outside| name == outside) {
                        self.refuse(
                            name.span(),
                            &format!("`{name}!` reads something that a judge will not have"),
                        );
                    } else if is_call && name == "cfg" {
                        self.refuse_features(name.span(), tokens[index + 2].clone().into());
                    } else if is_first && is_separator(index + 1) && !is(index + 3, '<') {
                        self.move_root(name, None);
                    }
                }
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
    }

    /// False if the whole import goes.
    pub fn move_import(&mut self, import: &syn::ItemUse) -> bool {
        if self.is_redundant(import, &import.tree, None) {
            self.remove(import);
            return false;
        }
        self.move_tree(import, &import.tree);
        true
    }

    pub fn move_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        if !self.is_bundled(&item.ident) {
            return;
        }
        if item.rename.is_none() {
            return self.remove(item);
        }
        let start = item.extern_token.span.byte_range().start;
        self.replace(start..item.ident.span().byte_range().start, "use crate::");
    }

    fn move_tree(&mut self, import: &syn::ItemUse, tree: &UseTree) {
        let colons = import.leading_colon.as_ref();
        let first = match tree {
            _ if self.is_redundant(import, tree, None) => return self.remove(tree),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.move_tree(import, tree));
            }
            UseTree::Glob(_) => return,
            UseTree::Name(name) => &name.ident,
            UseTree::Rename(rename) => &rename.ident,
            UseTree::Path(path) => {
                if let UseTree::Group(group) = &*path.tree
                    && let Some(own) = group
                        .items
                        .iter()
                        .find(|item| self.is_redundant(import, item, Some(&path.ident)))
                {
                    self.remove(own);
                }
                &path.ident
            }
        };
        if first == "crate" || self.is_bundled(first) {
            return self.move_root(first, colons);
        }
        // Bare `rustc` is edition 2015, where an import starts at the top of the file.
        let is_fixed = colons.is_some() || FIXED_ROOTS.iter().any(|root| first == root);
        let is_in_module = !self.is_in_block || self.module_names.contains(&first.to_string());
        if !self.scope.is_top && !is_fixed && is_in_module {
            self.insert(first.span().byte_range().start, "self::");
        }
    }

    /// Mends the first name of a path.
    fn move_root(&mut self, first: &Ident, colons: Option<&syn::Token![::]>) {
        let range = first.span().byte_range();
        match (self.scope.library, colons) {
            (Some(library), _) if first == "crate" => {
                self.insert(range.end, &format!("::{library}"));
            }
            _ if !self.is_bundled(first) => {}
            (_, Some(colons)) => self.insert(colons.span().byte_range().start, "crate"),
            (_, None) if !self.scope.is_top => self.insert(range.start, "crate::"),
            (_, None) => {}
        }
    }

    /// Whether `tree` only imports a crate's name. At the top that would clash with
    /// the module, and elsewhere it would be unused once the paths are mended.
    fn is_redundant(&self, import: &syn::ItemUse, tree: &UseTree, parent: Option<&Ident>) -> bool {
        let imported = match (tree, parent) {
            (UseTree::Name(name), None) => &name.ident,
            (UseTree::Name(name), Some(parent)) if name.ident == "self" => parent,
            _ => return false,
        };
        let is_private = matches!(import.vis, syn::Visibility::Inherited);
        (self.scope.is_top || is_private) && self.is_bundled(imported)
    }

    fn is_bundled(&self, name: &Ident) -> bool {
        self.scope.crates.iter().any(|bundled| name == bundled)
    }
}

/// The names among `items` that an import could start with.
pub fn declared_names(items: &[Item]) -> Vec<String> {
    let names = |item: &Item| match item {
        Item::Enum(item) => vec![item.ident.to_string()],
        Item::Mod(item) => vec![item.ident.to_string()],
        Item::Use(item) => imported_names(&item.tree),
        _ => Vec::new(),
    };
    items.iter().flat_map(names).collect()
}

fn imported_names(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => imported_names(&path.tree),
        UseTree::Name(name) => vec![name.ident.to_string()],
        UseTree::Rename(rename) => vec![rename.rename.to_string()],
        UseTree::Group(group) => group.items.iter().flat_map(imported_names).collect(),
        UseTree::Glob(_) => Vec::new(),
    }
}
