//! Walks one source file and lists the changes that it needs in a bundle.

use std::mem;
use std::path::{Path, PathBuf};

use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::editor::{Change, Edit, Editor, Scope};
use super::{paths, test_code};

/// The edits in source order, or the first thing that cannot be bundled.
pub fn plan(source: &str, folder: &Path, scope: Scope) -> syn::Result<Vec<Edit>> {
    let file: syn::File = syn::parse_str(source)?;
    let mut editor = Editor {
        source,
        folder: folder.to_path_buf(),
        scope,
        module_names: paths::declared_names(&file.items),
        is_in_block: false,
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
        let name = module.ident.unraw().to_string();
        if self.scope.is_top && self.scope.crates.contains(&name.as_str()) {
            self.refuse(
                module.ident.span(),
                &format!("the crate `{name}` needs this module's name; rename the module"),
            );
        }
        let folder = self.folder.join(name);
        let Some((_, items)) = &module.content else {
            visit::visit_item_mod(self, module);
            return self.inline(module, folder);
        };
        let outer = (
            mem::replace(&mut self.folder, folder),
            mem::replace(&mut self.module_names, paths::declared_names(items)),
            mem::take(&mut self.scope.is_top),
            mem::take(&mut self.is_in_block),
        );
        visit::visit_item_mod(self, module);
        (self.folder, self.module_names, self.scope.is_top, self.is_in_block) = outer;
    }

    fn visit_block(&mut self, block: &'ast syn::Block) {
        let outer = mem::replace(&mut self.is_in_block, true);
        visit::visit_block(self, block);
        self.is_in_block = outer;
    }

    fn visit_attribute(&mut self, attribute: &'ast syn::Attribute) {
        let is = |name| attribute.path().is_ident(name);
        if is("path") {
            self.refuse(
                attribute.span(),
                "`#[path]` cannot be bundled; give the file its module's name",
            );
        } else if is("macro_export") {
            self.refuse(
                attribute.span(),
                "`#[macro_export]` cannot be bundled; define the macro where it is used",
            );
        } else if is("cfg") {
            self.refuse_features(attribute.span(), attribute.to_token_stream());
        } else if is("cfg_attr") && test_code::needs_tests(attribute) {
            self.remove(attribute);
        } else {
            visit::visit_attribute(self, attribute);
        }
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
