//! What the names declared in a module or block mean for the paths in it.

use syn::{Item, UseTree};

/// A crate that becomes a module.
pub struct Crate {
    pub name: String,
    /// Its own name, unless the top of the bundle has another use for that.
    pub module: String,
    /// Whether it has a module of its own name, which an import could bring in.
    pub has_namesake: bool,
}

/// The names in scope that change how a path is mended.
#[derive(Clone, Default)]
pub struct Names {
    /// Enums, modules and imports of the module, which `self::` reaches.
    pub own: Vec<String>,
    /// Those of bundled crates that mean something else here.
    pub shadowed: Vec<String>,
    /// Macros, and what a block declares. `self::` does not reach these.
    pub lexical: Vec<String>,
}

impl Names {
    pub fn of_module<'a>(items: impl IntoIterator<Item = &'a Item>, crates: &[Crate]) -> Self {
        let mut names = Self::default();
        for item in items {
            match item {
                Item::Enum(item) => names.own.push(item.ident.to_string()),
                Item::Mod(item) => names.declare(item.ident.to_string(), crates, |_| true),
                Item::Use(item) => names.import(&item.tree, 0, crates),
                Item::Macro(item) => {
                    names.lexical.extend(item.ident.iter().map(ToString::to_string));
                }
                _ => {}
            }
        }
        names
    }

    /// These names as they are inside a block that has `items`.
    pub fn in_block<'a>(
        &self,
        items: impl IntoIterator<Item = &'a Item>,
        crates: &[Crate],
    ) -> Self {
        let block = Self::of_module(items, crates);
        Self {
            own: self.own.clone(),
            shadowed: [&self.shadowed[..], &block.shadowed].concat(),
            lexical: [&self.lexical[..], &block.lexical, &block.own].concat(),
        }
    }

    fn declare(&mut self, name: String, crates: &[Crate], hides: impl Fn(&Crate) -> bool) {
        if crates.iter().any(|bundled| bundled.name == name && hides(bundled)) {
            self.shadowed.push(name.clone());
        }
        self.own.push(name);
    }

    fn import(&mut self, tree: &UseTree, depth: usize, crates: &[Crate]) {
        match tree {
            UseTree::Path(path) => self.import(&path.tree, depth + 1, crates),
            UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.import(tree, depth, crates));
            }
            // A lone name, as in `use m;`, declares nothing new.
            UseTree::Name(name) if depth > 0 => {
                self.declare(name.ident.to_string(), crates, |bundled| bundled.has_namesake);
            }
            UseTree::Rename(rename) => self.own.push(rename.rename.to_string()),
            UseTree::Name(_) | UseTree::Glob(_) => {}
        }
    }
}
