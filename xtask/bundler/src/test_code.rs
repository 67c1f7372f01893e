//! Reads `cfg` conditions, to tell which code exists only in tests.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

/// Whether an attribute in front of `node` keeps it out of an ordinary build.
pub fn is_for_tests(node: &impl ToTokens) -> bool {
    let leading = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>()?;
        Ok(attributes)
    };
    leading
        .parse2(node.to_token_stream())
        .is_ok_and(|attributes| attributes.iter().any(marks_tests))
}

pub fn marks_tests(attribute: &Attribute) -> bool {
    attribute.path().is_ident("test")
        || (attribute.path().is_ident("cfg") && needs_tests(attribute))
}

/// Whether the condition of a `cfg` or `cfg_attr` is false outside tests.
pub fn needs_tests(attribute: &Attribute) -> bool {
    arguments(&attribute.meta).first().and_then(outside_tests) == Some(false)
}

pub fn names_a_feature(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(name) => name == "feature",
        TokenTree::Group(group) => names_a_feature(group.stream()),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}

/// The condition's value outside tests, or `None` if that depends on the judge.
fn outside_tests(condition: &Meta) -> Option<bool> {
    let parts: Vec<_> = arguments(condition).iter().map(outside_tests).collect();
    // One false part settles `all`, and one true part settles `any`.
    let settled_by = |value: bool| {
        if parts.contains(&Some(value)) {
            Some(value)
        } else {
            (!parts.contains(&None)).then_some(!value)
        }
    };
    match condition.path().get_ident()?.to_string().as_str() {
        "test" | "doctest" => Some(false),
        "not" => Some(!(*parts.first()?)?),
        "all" => settled_by(false),
        "any" => settled_by(true),
        _ => None,
    }
}

pub fn arguments(meta: &Meta) -> Vec<Meta> {
    let list = meta
        .require_list()
        .and_then(|list| list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated));
    list.into_iter().flatten().collect()
}
