//! What the shop sells. The products and their prices are invented.

use std::fmt;

use crate::Pence;

/// Something for sale.
#[derive(Clone, Copy, Debug)]
pub struct Product {
    /// What it is called.
    pub name: &'static str,
    /// The price of one, before tax.
    pub price: Pence,
}

/// A department of the shop.
#[derive(Clone, Copy, Debug)]
pub struct Category {
    /// What it is called.
    pub name: &'static str,
    /// Its main products.
    pub products: &'static [Product],
    /// What goes well with them.
    pub related: &'static [Product],
}

/// The whole shop.
pub const CATALOGUE: [Category; 3] = [
    Category {
        name: "Computers",
        products: &[
            product("Laptop", 54_999),
            product("Desktop", 72_500),
            product("Tablet", 18_995),
            product("Gaming PC", 123_450),
        ],
        related: &[product("Mouse", 1_249), product("Keyboard", 2_499), product("USB stick", 647)],
    },
    Category {
        name: "Music",
        products: &[
            product("Guitar", 12_900),
            product("Digital piano", 44_999),
            product("Drum kit", 32_950),
            product("Ukulele", 2_798),
        ],
        related: &[
            product("Music stand", 1_599),
            product("Headphones", 3_450),
            product("Plectrum", 43),
        ],
    },
    Category {
        name: "Camping",
        products: &[
            product("Tent", 8_999),
            product("Sleeping bag", 3_475),
            product("Rucksack", 4_200),
            product("Stove", 2_649),
        ],
        related: &[product("Torch", 899), product("Water bottle", 556), product("Compass", 1_125)],
    },
];

impl fmt::Display for Product {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

const fn product(name: &'static str, pence: u64) -> Product {
    Product { name, price: Pence(pence) }
}
