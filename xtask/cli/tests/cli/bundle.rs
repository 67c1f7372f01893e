//! `bundle`, on our problems and on what a learner might write.

use std::process::Command;

use crate::support::{Ran, Scratch, problems, read, xtask};

/// A workspace whose problem `my-lib` has these files under `src`.
fn learner(files: &[(&str, &str)]) -> Scratch {
    let workspace = Scratch::workspace(&[]);
    let manifest = "[package]\nname = \"my-lib\"\nedition = \"2021\"\n[dependencies]\njudge-io.workspace = true\n";
    workspace.write("crates/my-lib/Cargo.toml", manifest);
    for (path, text) in files {
        workspace.write(format!("crates/my-lib/src/{path}"), text);
    }
    workspace
}

/// The bundle, once it has built without a warning and run in every edition.
fn bundled(files: &[(&str, &str)]) -> String {
    let workspace = learner(files);
    let text = workspace.xtask("bundle my-lib").exits(0).stdout;
    let alone = Scratch::with(&[("alone.rs", &text)]);
    for edition in ["2015", "2021", "2024"] {
        let built = Ran::of(
            Command::new("rustc")
                .args(["--edition", edition, "alone.rs"])
                .current_dir(alone.path("")),
        );
        assert!(
            built.code == Some(0) && built.stderr.is_empty(),
            "{edition}: {}\n{text}",
            built.stderr
        );
        Ran::of(&mut Command::new(alone.path("alone"))).exits(0);
    }
    text
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn our_bundles_are_small_and_read_like_the_source() {
    let folder = Scratch::with(&[]);
    let ran = xtask(&format!("bundle --all -o {}/out", folder.quoted())).exits(0);
    assert_eq!(ran.stdout, "");
    for problem in problems() {
        let text = folder.read(&format!("out/{problem}.rs"));
        let manifest = read(format!("crates/{problem}/Cargo.toml"));
        assert!(text.len() < 64_000, "{problem}: {} bytes", text.len());

        let (header, code) = text.split_once("\n\n").unwrap();
        assert!(header.contains(&format!("cargo xtask bundle {problem}")));
        assert!(code.starts_with(&read(format!("crates/{problem}/src/main.rs"))));
        assert!(!code.contains("#[test]") && !code.contains("proptest"), "{problem}");

        let has_chance = manifest.contains("rand.workspace");
        assert_eq!(header.contains("rand = \"0.10\""), has_chance);
        assert_eq!(
            ran.stderr
                .contains(&format!("{problem} needs Cargo and one outside crate: rand = \"0.10\"")),
            has_chance
        );
    }
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn bundles_pass_their_fixtures_with_and_without_rand() {
    xtask("check triangle-times ability-check --bundled").exits(0);
    xtask("check triangle-times --bundled --rustc no-such-compiler")
        .refuses("cannot start `no-such-compiler`");
}

#[test]
fn every_form_of_import_works() {
    bundled(&[
        (
            "main.rs",
            "extern crate judge_io;
             use my_lib;
             use my_lib::*;
             use ::my_lib::{inner::{two as deux, Side::Left}, one as un};
             use {my_lib as renamed, std::convert::identity};
             mod helper {
                 use my_lib::{self, one};
                 pub fn sum() -> u8 { one() + my_lib::one() + ::my_lib::one() + crate::zero() + super::zero() }
             }
             fn zero() -> u8 { (judge_io::stdin_is_terminal() && my_lib::judge_io::stdin_is_terminal()).into() }
             fn main() {
                 assert_eq!(one() + un() + deux() + renamed::one() + identity(my_lib::one()), 6);
                 assert!(helper::sum() == 3 && is_left(Left));
             }",
        ),
        (
            "lib.rs",
            "pub mod inner { pub enum Side { Left, Right } pub fn two() -> u8 { 2 } }
             use inner::Side;
             pub use judge_io;
             pub fn one() -> u8 { 1 }
             pub fn is_left(side: Side) -> bool { use Side::*; match side { Left => true, Right => false } }",
        ),
    ]);
    bundled(&[
        ("main.rs", "use my_lib::{self, one};\nfn main() { assert_eq!(one(), my_lib::one()); }"),
        ("lib.rs", "pub fn one() -> u8 { 1 }"),
    ]);
}

#[test]
fn paths_work_across_nested_files_and_inside_macros() {
    bundled(&[
        (
            "main.rs",
            "mod own;\nconst N: u8 = 100;\nfn main() { assert_eq!(own::all(), \"1 1 1 2 3 100\"); }",
        ),
        ("own.rs", "pub fn all() -> String { format!(\"{} {}\", my_lib::a::text(), crate::N) }"),
        (
            "lib.rs",
            "macro_rules! n { () => { $crate::N } }\npub mod a;\npub(crate) const N: u8 = 1;\nmod inline { pub mod r#type; }",
        ),
        (
            "a.rs",
            "mod b;\npub fn text() -> String { format!(\"{} {} {} {} {}\", crate::N, super::N, n!(), b::two(), vec![crate::inline::r#type::THREE][0]) }",
        ),
        ("a/b/mod.rs", "mod c;\npub(in crate::a) fn two() -> u8 { c::TWO } // no line break"),
        ("a/b/c.rs", "use crate::{N as ONE};\npub const TWO: u8 = ONE + super::super::super::N;"),
        ("inline/type.rs", "pub const THREE: u8 = 3;"),
    ]);
}

#[test]
fn test_code_goes_from_any_item_and_the_rest_stays() {
    let text = bundled(&[
        (
            "main.rs",
            "fn main() { assert_eq!(my_lib::Thing::new().mode(), 1); }\n#[test]\nfn gone() {}",
        ),
        (
            "lib.rs",
            "#[cfg(test)] use gone::*;
             /// Gone too.
             #[cfg(test)]
             mod gone;
             #[cfg(all(test, unix))] const GONE: u8 = 0;
             #[cfg(test)] const MODE: u8 = gone();
             #[cfg(not(test))] const MODE: u8 = 1;
             #[cfg(any(test, not(any())))] const KEPT: u8 = 0;
             #[cfg_attr(test, derive(Gone))]
             pub struct Thing { #[cfg(test)] gone: u8, size: u8 }
             pub enum Kind { #[cfg(test)] Gone, Kept }
             pub trait Trait { #[cfg(test)] fn gone(); }
             mod inner { #![cfg(test)] fn gone() {} }
             mod file;
             impl Thing {
                 #[cfg(test)] fn gone() {}
                 pub fn new() -> Self { Self { #[cfg(test)] gone: 0, size: KEPT } }
                 pub fn mode(&self) -> u8 {
                     #[cfg(test)] println!(\"gone\");
                     #[cfg(test)] let gone = 0;
                     match self.size { #[cfg(test)] 0 => gone, _ => MODE }
                 }
             }",
        ),
        ("file.rs", "#![cfg(test)]\nfn gone() {}"),
    ]);
    assert!(!text.to_lowercase().contains("gone") && !text.contains("judge_io"), "{text}");
}

#[test]
fn strings_comments_and_inner_attributes_are_left_alone() {
    let library = r##"//! Inner docs: mod x; crate::y
#![allow(non_upper_case_globals)]
/* } mod x; /* crate:: { */ */
pub const text: &str = "mod x; crate::y }
    #[cfg(test)] my_lib::z"; // {
pub const raw: &str = r#"" mod x; crate:: {"#;
pub const brace: char = '}';
"##;
    let main = "//! Main docs.\n#![allow(unused)]\nfn main() { assert_eq!(my_lib::text.len() + my_lib::raw.len(), 62); }";
    assert!(bundled(&[("main.rs", main), ("lib.rs", library)]).contains(library));
}

#[test]
fn a_variable_or_function_may_share_the_crates_name() {
    bundled(&[
        (
            "main.rs",
            "use my_lib::my_lib;\nmod other;\nfn main() { let my_lib = my_lib(); assert_eq!(my_lib + other::go(), 3); }",
        ),
        (
            "other.rs",
            "fn my_lib<T: From<u8>>() -> T { 1.into() }
             struct Holder { my_lib: u8 }
             pub fn go() -> u8 {
                 assert_eq!(my_lib::<u8>(), Holder { my_lib: 1 }.my_lib);
                 let my_lib = my_lib::<u8>();
                 my_lib + my_lib::my_lib()
             }",
        ),
        (
            "lib.rs",
            "mod my_lib { pub fn my_lib() -> u8 { 1 } }\npub fn my_lib() -> u8 { my_lib::my_lib() }",
        ),
    ]);
}

#[test]
fn a_problem_may_share_its_name_with_a_module_of_a_support_crate() {
    let workspace = Scratch::workspace(&[]);
    workspace.xtask("new lines").exits(0);
    workspace.xtask("bundle lines").exits(0).prints("pub use self::lines::Lines;");
}

#[test]
fn windows_files_and_non_ascii_source_work() {
    let text = bundled(&[
        (
            "main.rs",
            "\u{feff}// ключ\r\nfn main() { assert_eq!(my_lib::größe(), \"é\\n日本\"); }\r\n",
        ),
        (
            "lib.rs",
            "\u{feff}const É: &str = \"é\r\n日本\"; pub fn größe() -> &'static str { /* 🦀 */ crate::É }\r\n#[cfg(test)]\r\nmod gone {}\r\n",
        ),
    ]);
    assert!(text.contains("/* 🦀 */ crate::my_lib::É }\n} // mod my_lib"), "{text}");
}

#[test]
fn the_rest_is_refused_with_file_and_line_and_nothing_is_written() {
    for (code, cause) in [
        ("#[path = \"other.rs\"] mod x;", "`#[path]`"),
        ("mod missing;", "there is no file for module `missing`"),
        ("pub fn f() { println!(\"{}\", include_str!(\"x\")); }", "`include_str!`"),
        ("#[doc = include_str!(\"x\")] pub fn f() {}", "`include_str!`"),
        ("pub const V: &str = env!(\"CARGO_PKG_NAME\");", "`env!`"),
        ("#[macro_export] macro_rules! m { () => {} }", "`#[macro_export]`"),
        ("#[cfg(feature = \"x\")] pub fn f() {}", "a judge sets no Cargo features"),
        ("pub const X: bool = cfg!(feature = \"x\");", "a judge sets no Cargo features"),
        ("#[cfg_attr(feature = \"x\", inline)] pub fn f() {}", "a judge sets no Cargo features"),
        ("#[cfg_attr(unix, path = \"other.rs\")] mod x;", "`#[path]`"),
        ("pub fn f() -> { }", "expected"),
        ("pub fn f() -> u8 { \"not a number\" }", "error[E0308]"),
    ] {
        let library = format!("#[cfg(test)]\nmod tests {{\n}}\n{code}\n");
        let workspace = learner(&[("main.rs", "fn main() {}"), ("lib.rs", &library)]);
        workspace.xtask("bundle my-lib -o out.rs").refuses(&format!("lib.rs:4: {cause}"));
        assert!(!workspace.path("out.rs").exists());
    }
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn a_macro_can_be_imported_and_a_module_named_like_its_crate() {
    let library = "macro_rules! two { () => { 2 } }\npub(crate) use two;\npub mod inner { pub fn go() -> u8 { crate::two!() } }";
    let plain = learner(&[
        ("main.rs", "fn main() { assert_eq!(my_lib::inner::go(), 2); }"),
        ("lib.rs", library),
    ]);
    plain.write("fixtures/my-lib/a.in", "");
    plain.write("fixtures/my-lib/a.out", "");
    plain.xtask("check --bundled").exits(0);
    bundled(&[
        (
            "main.rs",
            "mod my_lib { pub fn go() -> u8 { 1 } }\nfn main() { assert_eq!(my_lib::go() + ::my_lib::go(), 3); }",
        ),
        ("lib.rs", "pub fn go() -> u8 { 2 }"),
    ]);
    bundled(&[
        ("main.rs", "fn main() { assert_eq!(my_lib::go() + my_lib::my_lib::go(), 4); }"),
        ("lib.rs", "pub mod my_lib;\npub use my_lib::go;"),
        ("my_lib.rs", "pub fn go() -> u8 { 2 }"),
    ]);
}

#[test]
fn a_long_bundle_gets_a_warning() {
    let workspace = learner(&[("main.rs", &format!("fn main() {{}}\n//{}", "é".repeat(65_536)))]);
    workspace.xtask("bundle my-lib").exits(0).prints("edition 2021").warns("at most 65,536");
}

#[test]
fn no_source_is_overwritten() {
    let workspace = learner(&[("main.rs", "fn main() {}")]);
    for place in [
        "my-lib -o crates/my-lib/src/main.rs",
        "my-lib -o x/../mine/a.rs",
        "--all -o fixtures",
        "--all -o xtask/new",
    ] {
        workspace.xtask(&format!("bundle {place}")).refuses("give -o another place");
    }
    assert_eq!(workspace.read("crates/my-lib/src/main.rs"), "fn main() {}");
}

#[test]
fn an_outside_crate_is_refused_by_name() {
    let workspace = learner(&[("main.rs", "fn main() {}")]);
    workspace.write(
        "crates/my-lib/Cargo.toml",
        workspace.read("crates/my-lib/Cargo.toml") + "itertools = \"0.14\"\n",
    );
    workspace.xtask("bundle my-lib").refuses("Cargo.toml:6: `itertools` is an outside crate");
}
