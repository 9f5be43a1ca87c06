//! The attribute by which a spec's type gives its JSON Schema. `skidpad_spec::schema` exports it.

use proc_macro::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DeriveInput, Field, Meta, Token, parse_macro_input, parse_quote};

/// Derives `JsonSchema`. `schemars` does not look at `deserialize_with`, so this tells it each quantity's dimension.
#[proc_macro_attribute]
pub fn keys(_: TokenStream, item: TokenStream) -> TokenStream {
    let mut item = parse_macro_input!(item as DeriveInput);
    let serializes =
        arguments(&item.attrs, "derive").any(|it| it.path().segments.iter().any(|it| it.ident == "Serialize"));
    match &mut item.data {
        Data::Struct(table) => table.fields.iter_mut().for_each(describe_quantity),
        // A default appears in a schema only if it can be written.
        _ if !serializes => item.attrs.insert(0, parse_quote!(#[derive(serde::Serialize)])),
        _ => {}
    }
    quote! {
        #[derive(skidpad_spec::schema::JsonSchema)]
        #[schemars(crate = "skidpad_spec::schema::schemars")]
        #item
    }
    .into()
}

/// What `unit::positive::mass` reads, `schema::positive::mass` describes.
fn describe_quantity(field: &mut Field) {
    let reader = arguments(&field.attrs, "serde").find_map(|argument| match argument {
        Meta::NameValue(pair) if pair.path.is_ident("deserialize_with") => {
            Some(syn::parse2::<syn::LitStr>(pair.value.into_token_stream()).ok()?.value())
        }
        _ => None,
    });
    if let Some(dimension) = reader.as_deref().and_then(|path| path.strip_prefix("unit::")) {
        let function = format!("skidpad_spec::schema::{dimension}::<{}>", field.ty.to_token_stream());
        field.attrs.push(parse_quote!(#[schemars(schema_with = #function)]));
    }
}

/// What stands within the brackets of each `#[name(...)]`.
fn arguments(attributes: &[Attribute], name: &str) -> impl Iterator<Item = Meta> {
    let named = attributes.iter().filter(move |it| it.path().is_ident(name));
    named.filter_map(|it| it.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()).flatten()
}
