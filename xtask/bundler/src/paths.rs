//! Keeps paths pointing at the same things once crates have become modules.

use proc_macro2::{Ident, Spacing, Span, TokenStream, TokenTree};
use syn::UseTree;
use syn::spanned::Spanned;

use crate::editor::Editor;
use crate::names::Crate;

/// These read something that is not there when a judge compiles the file.
const OUTSIDE_MACROS: [&str; 5] = ["include", "include_str", "include_bytes", "env", "option_env"];

impl<'a> Editor<'a> {
    pub fn move_path(&mut self, path: &syn::Path) {
        let first = &path.segments[0];
        if path.segments.len() > 1 && first.arguments.is_none() {
            let colons = path.leading_colon.map(|colons| colons.span());
            self.move_root(&first.ident, colons, colons.is_some());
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
                    let colons = index.checked_sub(2).filter(|&at| is_separator(at));
                    let is_first = colons.and_then(|at| at.checked_sub(1)).is_none_or(|before| {
                        !matches!(tokens[before], TokenTree::Ident(_)) && !is(before, '>')
                    });
                    if is_call && OUTSIDE_MACROS.iter().any(|outside| name == outside) {
                        self.refuse(
                            name.span(),
                            &format!("`{name}!` reads something that a judge will not have"),
                        );
                    } else if is_call && name == "cfg" {
                        self.refuse_features(name.span(), tokens[index + 2].clone().into());
                    } else if is_first && is_separator(index + 1) && !is(index + 3, '<') {
                        self.move_root(name, colons.map(|at| tokens[at].span()), colons.is_some());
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
        let Some(bundled) = self.bundled(&item.ident, true) else {
            return;
        };
        if item.rename.is_none() {
            return self.remove(item);
        }
        let start = item.extern_token.span.byte_range().start;
        self.replace(
            start..item.ident.span().byte_range().end,
            &format!("use crate::{}", bundled.module),
        );
    }

    fn move_tree(&mut self, import: &syn::ItemUse, tree: &UseTree) {
        let colons = import.leading_colon.map(|colons| colons.span());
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
        // The import that shadows a crate's name still starts at the crate.
        let is_outer =
            colons.is_some() || (imports(tree, first) && self.bundled(first, true).is_some());
        if first == "crate" || self.bundled(first, is_outer).is_some() {
            return self.move_root(first, colons, is_outer);
        }
        // Bare `rustc` is edition 2015, where an import starts at the top of the file.
        let name = first.to_string();
        let is_own = self.names.own.contains(&name) && !self.names.lexical.contains(&name);
        if is_own && !is_outer && !self.scope.is_top {
            self.insert(first.span().byte_range().start, "self::");
        }
    }

    /// Mends the first name of a path.
    fn move_root(&mut self, first: &Ident, colons: Option<Span>, is_outer: bool) {
        let range = first.span().byte_range();
        if let Some(library) = self.scope.library
            && first == "crate"
        {
            self.insert(range.end, &format!("::{library}"));
        } else if let Some(bundled) = self.bundled(first, is_outer) {
            let start = colons.map_or(range.start, |colons| colons.byte_range().start);
            let root = if self.scope.is_top && colons.is_none() { "" } else { "crate::" };
            self.replace(start..range.end, &format!("{root}{}", bundled.module));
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
        (self.scope.is_top || is_private) && self.bundled(imported, false).is_some()
    }

    /// The crate that a path starts at. Only an outer path sees past a local name.
    fn bundled(&self, name: &Ident, is_outer: bool) -> Option<&'a Crate> {
        let is_shadowed = !is_outer && self.names.shadowed.contains(&name.to_string());
        self.scope.crates.iter().find(|bundled| *name == bundled.name && !is_shadowed)
    }
}

/// Whether the end of a longer path in `tree` is `name`.
fn imports(tree: &UseTree, name: &Ident) -> bool {
    fn ends_in(tree: &UseTree, name: &Ident) -> bool {
        match tree {
            UseTree::Path(path) => ends_in(&path.tree, name),
            UseTree::Group(group) => group.items.iter().any(|tree| ends_in(tree, name)),
            UseTree::Name(last) => last.ident == *name,
            UseTree::Rename(_) | UseTree::Glob(_) => false,
        }
    }
    matches!(tree, UseTree::Path(path) if ends_in(&path.tree, name))
}
