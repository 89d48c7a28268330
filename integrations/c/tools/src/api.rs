//! What the library's source declares, in a form that any language can be written from.

use std::path::Path;

use syn::{Attribute, Expr, FnArg, GenericArgument, Lit, Meta, Pat, PathArguments, ReturnType};

use crate::Result;
use crate::engine_docs::Source;

/// The files that declare nothing.
const PLUMBING: [&str; 2] = ["declare", "pointers"];

pub struct Chapter {
    /// Its first line is its title.
    pub doc: String,
    pub items: Vec<Item>,
}

pub struct Item {
    pub name: String,
    pub doc: String,
    pub kind: Kind,
}

pub enum Kind {
    Handle,
    /// Its variants have no type.
    Enum(Vec<Member>),
    Struct {
        has_size: bool,
        fields: Vec<Member>,
    },
    Function {
        arguments: Vec<Member>,
        returns: Option<Type>,
    },
}

pub struct Member {
    pub name: String,
    pub doc: String,
    pub of: Type,
}

#[derive(Clone)]
pub enum Type {
    /// A number, `Bool`, or one of the items.
    Named(String),
    Array(Box<Type>, String),
    Maybe(Box<Type>),
    Pointer {
        to: Box<Type>,
        is_const: bool,
    },
    /// A pointer to a handle; one to free; and where to put a new one.
    Handle {
        name: String,
        is_const: bool,
    },
    Freed(String),
    New(String),
}

/// The introduction, and then a chapter for each file.
pub fn read(folder: &Path, engine: &Source) -> Result<Vec<Chapter>> {
    let parse = |name: &str| -> Result<syn::File> {
        Ok(syn::parse_file(&std::fs::read_to_string(folder.join(format!("{name}.rs")))?)?)
    };
    let root = parse("lib")?;
    let mut chapters = vec![Chapter { doc: doc(&root.attrs), items: Vec::new() }];
    for item in &root.items {
        if let syn::Item::Mod(module) = item
            && !PLUMBING.iter().any(|name| module.ident == name)
        {
            let file = parse(&module.ident.to_string())?;
            let mut items = Vec::new();
            for item in &file.items {
                match item {
                    syn::Item::Macro(call) if call.ident.is_none() => {
                        let within = call.mac.path.require_ident()?.to_string();
                        for item in &call.mac.parse_body::<syn::File>()?.items {
                            items.extend(declared(item, &within, engine)?);
                        }
                    }
                    other => items.extend(declared(other, "", engine)?),
                }
            }
            chapters.push(Chapter { doc: doc(&file.attrs), items });
        }
    }
    Ok(chapters)
}

/// `within` is the macro that the item stands in, if any.
fn declared(item: &syn::Item, within: &str, engine: &Source) -> Result<Option<Item>> {
    let member = |name: &syn::Ident, attrs: &[Attribute], of: Type| Member {
        name: name.to_string(),
        doc: doc(attrs),
        of,
    };
    let (name, attrs, mut kind) = match item {
        syn::Item::Struct(own) if within == "handles" => (&own.ident, &own.attrs, Kind::Handle),
        syn::Item::Struct(own)
            if !within.is_empty() || own.attrs.iter().any(|attr| attr.path().is_ident("repr")) =>
        {
            let field = |own: &syn::Field| {
                Ok(member(
                    own.ident.as_ref().ok_or("a field has no name")?,
                    &own.attrs,
                    type_of(&own.ty)?,
                ))
            };
            let fields = own.fields.iter().map(field).collect::<Result<_>>()?;
            (&own.ident, &own.attrs, Kind::Struct { has_size: !within.is_empty(), fields })
        }
        syn::Item::Enum(own) => {
            let variants = own
                .variants
                .iter()
                .map(|own| member(&own.ident, &own.attrs, Type::Named(String::new())));
            (&own.ident, &own.attrs, Kind::Enum(variants.collect()))
        }
        syn::Item::Fn(own) if within == "calls" || own.sig.abi.is_some() => {
            let argument = |own: &FnArg| {
                if let FnArg::Typed(own) = own
                    && let Pat::Ident(name) = &*own.pat
                {
                    return Ok(member(&name.ident, &[], type_of(&own.ty)?));
                }
                Err("an argument has no name".into())
            };
            let returns = match &own.sig.output {
                ReturnType::Type(_, of) => Some(type_of(of)?),
                ReturnType::Default => {
                    (within == "calls").then(|| Type::Named("Status".to_owned()))
                }
            };
            (
                &own.sig.ident,
                &own.attrs,
                Kind::Function {
                    arguments: own.sig.inputs.iter().map(argument).collect::<Result<_>>()?,
                    returns,
                },
            )
        }
        _ => return Ok(None),
    };
    if let ("mirror", Kind::Enum(members) | Kind::Struct { fields: members, .. }) =
        (within, &mut kind)
    {
        engine.complete(&name.to_string(), members)?;
    }
    Ok(Some(Item { name: name.to_string(), doc: doc(attrs), kind }))
}

fn type_of(of: &syn::Type) -> Result<Type> {
    let pointer = |to: Type, is_const: bool| Type::Pointer { to: Box::new(to), is_const };
    let last = match of {
        syn::Type::Array(syn::TypeArray {
            elem,
            len: Expr::Lit(syn::ExprLit { lit: Lit::Int(len), .. }),
            ..
        }) => {
            return Ok(Type::Array(Box::new(type_of(elem)?), len.to_string()));
        }
        syn::Type::Ptr(own) => return Ok(pointer(type_of(&own.elem)?, own.mutability.is_none())),
        syn::Type::Path(own) => own.path.segments.last().ok_or("a type has no name")?,
        _ => return Err("a type has no form in C".into()),
    };
    let name = last.ident.to_string();
    let inner = match &last.arguments {
        PathArguments::AngleBracketed(own) => match &own.args[0] {
            GenericArgument::Type(inner) => type_of(inner)?,
            _ => return Ok(Type::Named(name)),
        },
        _ if name == "Text" => return Ok(pointer(Type::Named("c_char".to_owned()), true)),
        _ => return Ok(Type::Named(name)),
    };
    Ok(match (name.as_str(), inner) {
        ("OrNull", inner) => inner,
        ("Maybe", inner) => Type::Maybe(Box::new(inner)),
        ("In" | "Items", inner) => pointer(inner, true),
        ("Fills" | "Out" | "Room", inner) => pointer(inner, false),
        ("Reads" | "Copies", Type::Named(name)) => Type::Handle { name, is_const: true },
        ("Writes", Type::Named(name)) => Type::Handle { name, is_const: false },
        ("Frees", Type::Named(name)) => Type::Freed(name),
        ("New", Type::Named(name)) => Type::New(name),
        _ => return Err(format!("{name} has no form in C").into()),
    })
}

fn doc(attrs: &[Attribute]) -> String {
    let line = |attr: &Attribute| match &attr.meta {
        Meta::NameValue(syn::MetaNameValue {
            value: Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }),
            ..
        }) => Some(text.value().get(1..).unwrap_or_default().to_owned()),
        _ => None,
    };
    attrs.iter().filter_map(line).collect::<Vec<_>>().join("\n")
}
