//! `frostline.h`.

use heck::ToShoutySnakeCase;

use crate::api::{Chapter, Item, Kind, Member, Type};

const WIDTH: usize = 120;

const OPENING: &str = r#"//
// This file is generated from integrations/c/src. The licence is MIT or Apache-2.0, as you choose.

#ifndef FROSTLINE_H
#define FROSTLINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
"#;

pub fn write(chapters: &[Chapter]) -> String {
    let mut text = comment(&chapters[0].doc, "") + OPENING;
    for Chapter { doc, items } in &chapters[1..] {
        let (title, rest) = doc.split_once("\n\n").unwrap_or((doc, ""));
        text +=
            &format!("\n// {:=<1$}\n{2}", format!("==== {title} "), WIDTH - 3, comment(rest, ""));
        items.iter().for_each(|own| text += &format!("\n{}{}", comment(&own.doc, ""), item(own)));
    }
    text + "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n"
}

fn item(Item { name, kind, .. }: &Item) -> String {
    match kind {
        Kind::Handle => format!("typedef struct frostline_{name} frostline_{name};\n"),
        Kind::Enum(variants) => {
            let family = if name == "Status" { "" } else { name.trim_end_matches("Kind") };
            let variant = |(code, own): (usize, &Member)| {
                format!(
                    "{}    {} = {code},\n",
                    comment(&own.doc, "    "),
                    format!("frostline_{family}{}", own.name).to_shouty_snake_case()
                )
            };
            format!(
                "typedef int32_t frostline_{name};\nenum {{\n{}}};\n",
                variants.iter().enumerate().map(variant).collect::<String>()
            )
        }
        Kind::Struct { has_size, fields } => {
            let field = |Member { name, doc, of }: &Member| {
                let doc = if matches!(of, Type::Maybe(_)) && !doc.contains("none") {
                    format!("{doc} It may be none.")
                } else {
                    doc.clone()
                };
                format!("{}    {};\n", comment(&doc, "    "), declaration(of, name))
            };
            let size = if *has_size { "    uint32_t size;\n" } else { "" };
            format!(
                "typedef struct frostline_{name} {{\n{size}{}}} frostline_{name};\n",
                fields.iter().map(field).collect::<String>()
            )
        }
        Kind::Function { arguments, returns } => {
            // Lines may break only between arguments.
            let all: Vec<String> = arguments
                .iter()
                .map(|own| declaration(&own.of, &own.name).replace(' ', "~"))
                .collect();
            let call = format!(
                "{name}({})",
                if all.is_empty() { "void".to_owned() } else { all.join(", ") }
            );
            let whole =
                returns.as_ref().map_or(format!("void {call}"), |of| declaration(of, &call));
            textwrap::fill(&whole, textwrap::Options::new(WIDTH - 1).subsequent_indent("    "))
                .replace('~', " ")
                + ";\n"
        }
    }
}

fn declaration(of: &Type, name: &str) -> String {
    let constant = |is_const: &bool| if *is_const { "const " } else { "" };
    match of {
        Type::Named(own) => match own.as_str() {
            "f32" => format!("float {name}"),
            "f64" => format!("double {name}"),
            "usize" => format!("size_t {name}"),
            "Bool" => format!("bool {name}"),
            "c_char" => format!("char {name}"),
            "i32" | "i64" => format!("int{}_t {name}", &own[1..]),
            "u8" | "u32" | "u64" => format!("uint{}_t {name}", &own[1..]),
            _ => format!("frostline_{own} {name}"),
        },
        Type::Array(of, len) => declaration(of, &format!("{name}[{len}]")),
        Type::Maybe(of) => declaration(of, name),
        Type::Pointer { to, is_const } => {
            constant(is_const).to_owned() + &declaration(to, &format!("*{name}"))
        }
        Type::Handle { name: own, is_const } => {
            format!("{}frostline_{own} *{name}", constant(is_const))
        }
        Type::Freed(own) => format!("frostline_{own} *{name}"),
        Type::New(own) => format!("frostline_{own} **{name}"),
    }
}

/// Prose is wrapped again, and code is indented.
fn comment(doc: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for (at, part) in doc
        .split("```")
        .map(|part| part.trim_start_matches("c\n").trim())
        .enumerate()
        .filter(|(_, part)| !part.is_empty())
    {
        if at % 2 == 1 {
            lines.extend(part.lines().map(|line| format!("    {line}")).chain([String::new()]));
            continue;
        }
        for paragraph in part.split("\n\n") {
            let prose = paragraph.replace('\n', " ");
            lines.extend(
                textwrap::wrap(&prose, WIDTH - 3 - indent.len())
                    .into_iter()
                    .map(String::from)
                    .chain([String::new()]),
            );
        }
    }
    lines.pop();
    lines.iter().map(|line| format!("{indent}// {line}").trim_end().to_owned() + "\n").collect()
}
