//! Walks one source file and lists the changes that it needs in a bundle.

use std::mem;
use std::path::{Path, PathBuf};

use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use crate::editor::{Change, Edit, Editor, Scope};
use crate::names::Names;
use crate::test_code;

/// The edits in source order, or the first thing that cannot be bundled.
pub fn plan(source: &str, folder: &Path, scope: Scope) -> syn::Result<Vec<Edit>> {
    let file: syn::File = syn::parse_str(source)?;
    let mut editor = Editor {
        source,
        folder: folder.to_path_buf(),
        scope,
        names: Names::of_module(&file.items, scope.crates),
        edits: Vec::new(),
        refusal: None,
    };
    if file.attrs.iter().any(test_code::marks_tests) {
        editor.replace(0..source.len(), "");
    } else {
        editor.visit_file(&file);
    }
    editor.edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    editor.refusal.map_or(Ok(editor.edits), Err)
}

impl Editor<'_> {
    /// Removes the node if it is for tests only. True if it stays.
    fn keeps(&mut self, node: &impl ToTokens) -> bool {
        let is_for_tests = test_code::is_for_tests(node);
        if is_for_tests {
            self.remove(node);
        }
        !is_for_tests
    }

    /// Refuses an attribute that would mean something else in a bundle.
    fn refuse_attribute(&mut self, attribute: &syn::Meta) {
        let is = |name| attribute.path().is_ident(name);
        let span = attribute.span();
        if is("path") {
            self.refuse(span, "`#[path]` cannot be bundled; give the file its module's name");
        } else if is("macro_export") {
            self.refuse(
                span,
                "`#[macro_export]` cannot be bundled; define the macro where it is used",
            );
        } else if is("cfg") || is("cfg_attr") {
            let arguments = test_code::arguments(attribute);
            self.refuse_features(span, arguments.first().to_token_stream());
            arguments.iter().skip(1).for_each(|applied| self.refuse_attribute(applied));
        }
    }

    fn inline(&mut self, module: &syn::ItemMod, folder: PathBuf) {
        let candidates = [folder.with_extension("rs"), folder.join("mod.rs")];
        match candidates.into_iter().find(|file| file.is_file()) {
            Some(file) => {
                let range = module.semi.span().byte_range();
                self.edits.push(Edit {
                    range,
                    change: Change::Module { name: module.ident.to_string(), file, folder },
                });
            }
            None => self.refuse(
                module.ident.span(),
                &format!("there is no file for module `{}`", module.ident),
            ),
        }
    }
}

/// Visits each kind of node only if it is not test code.
macro_rules! unless_for_tests {
    ($($method:ident: $node:ty),* $(,)?) => {$(
        fn $method(&mut self, node: &'ast $node) {
            if self.keeps(node) {
                visit::$method(self, node);
            }
        }
    )*};
}

impl<'ast> Visit<'ast> for Editor<'_> {
    unless_for_tests! {
        visit_item: syn::Item,
        visit_impl_item: syn::ImplItem,
        visit_trait_item: syn::TraitItem,
        visit_stmt: syn::Stmt,
        visit_arm: syn::Arm,
        visit_variant: syn::Variant,
        visit_field: syn::Field,
        visit_field_value: syn::FieldValue,
    }

    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        if module.attrs.iter().any(test_code::marks_tests) {
            return self.remove(module);
        }
        let folder = self.folder.join(module.ident.unraw().to_string());
        let Some((_, items)) = &module.content else {
            visit::visit_item_mod(self, module);
            return self.inline(module, folder);
        };
        let outer = (
            mem::replace(&mut self.folder, folder),
            mem::replace(&mut self.names, Names::of_module(items, self.scope.crates)),
            mem::take(&mut self.scope.is_top),
        );
        visit::visit_item_mod(self, module);
        (self.folder, self.names, self.scope.is_top) = outer;
    }

    fn visit_block(&mut self, block: &'ast syn::Block) {
        let items = block.stmts.iter().filter_map(|statement| match statement {
            syn::Stmt::Item(item) => Some(item),
            _ => None,
        });
        let inner = self.names.in_block(items, self.scope.crates);
        let outer = mem::replace(&mut self.names, inner);
        visit::visit_block(self, block);
        self.names = outer;
    }

    fn visit_attribute(&mut self, attribute: &'ast syn::Attribute) {
        if attribute.path().is_ident("cfg_attr") && test_code::needs_tests(attribute) {
            return self.remove(attribute);
        }
        self.refuse_attribute(&attribute.meta);
        visit::visit_attribute(self, attribute);
    }

    fn visit_item_use(&mut self, import: &'ast syn::ItemUse) {
        if self.move_import(import) {
            visit::visit_item_use(self, import);
        }
    }

    fn visit_item_extern_crate(&mut self, item: &'ast syn::ItemExternCrate) {
        self.move_extern_crate(item);
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        self.move_path(path);
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.move_tokens(call.to_token_stream());
    }
}
