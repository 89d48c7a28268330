//! The WGSL library as GLSL and HLSL, to be put before a game's own shader.

use naga::back::{glsl, hlsl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use regex_lite::Regex;

use crate::{Result, WGSL};

struct Language {
    name: &'static str,
    /// The type of the sky as integers, and as bytes.
    sky: [&'static str; 2],
    /// The two functions that read it, for bytes.
    reads: [&'static str; 2],
}

const GLSL: Language = Language {
    name: "GLSL 330 and ES 300",
    sky: ["highp usampler2D", "highp sampler2D"],
    reads: [
        "uvec4 frostline_private_sky(FROSTLINE_SKY sky, ivec2 at) {
    uvec4 words;
    for (int word = 0; word < 4; word++) words[word] = frostline_private_word(texelFetch(sky, ivec2(4 * at.x + word, at.y), 0));
    return words;
}",
        "int frostline_private_sky_width(FROSTLINE_SKY sky) { return textureSize(sky, 0).x / 4; }",
    ],
};

const HLSL: Language = Language {
    name: "HLSL",
    sky: ["Texture2D<uint4>", "Texture2D<float4>"],
    reads: [
        "uint4 frostline_private_sky(FROSTLINE_SKY sky, int2 at) {
    uint4 words = 0;
    [unroll] for (int word = 0; word < 4; word++) words[word] = frostline_private_word(sky.Load(int3(4 * at.x + word, at.y, 0)));
    return words;
}",
        "int frostline_private_sky_width(FROSTLINE_SKY sky) { uint2 size; sky.GetDimensions(size.x, size.y); return int(size.x / 4); }",
    ],
};

fn module(entry: &str) -> Result<(naga::Module, ModuleInfo)> {
    let module = naga::front::wgsl::parse_str(&[WGSL, entry].concat())?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module)?;
    Ok((module, info))
}

pub fn glsl() -> Result<String> {
    let (module, info) = module("@fragment fn unused() {}")?;
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        writer_flags: glsl::WriterFlags::INCLUDE_UNUSED_ITEMS,
        ..Default::default()
    };
    let pipeline = glsl::PipelineOptions {
        shader_stage: naga::ShaderStage::Fragment,
        entry_point: "unused".to_owned(),
        multiview: None,
    };
    let mut text = String::new();
    glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default())?
        .write()?;
    let start = text.find("precision").ok_or("naga's GLSL has no precision")?;
    let end = text.rfind("void main").ok_or("naga's GLSL has no main")?;
    finish(&text[start..end], &GLSL)
}

pub fn hlsl() -> Result<String> {
    let ((module, info), mut text) = (module("")?, String::new());
    let options = hlsl::Options {
        restrict_indexing: false,
        force_loop_bounding: false,
        shader_model: hlsl::ShaderModel::V5_0,
        ..Default::default()
    };
    hlsl::Writer::new(&mut text, &options, &Default::default()).write(&module, &info, None)?;
    // Even naga's own helpers must keep out of the way of a game's names.
    finish(
        &Regex::new(r"\b(naga_|Naga|Construct|ZeroValue|ret_)")?
            .replace_all(&text, "frostline_private_$1"),
        &HLSL,
    )
}

/// Gives it a heading, and a second way to read the sky.
fn finish(
    text: &str,
    Language { name, sky: [integers, bytes], reads }: &Language,
) -> Result<String> {
    let mut text = text.replace(integers, "FROSTLINE_SKY");
    for (function, body) in ["sky", "sky_width"].into_iter().zip(reads) {
        let found = Regex::new(&format!(r"(?ms)^\w+ frostline_private_{function}\(.*?^\}}\n"))?;
        let range =
            found.find(&text).ok_or("the library no longer reads the sky as it did")?.range();
        text.replace_range(
            range.clone(),
            &format!("#ifdef FROSTLINE_SKY_RGBA8\n{body}\n#else\n{}#endif\n", &text[range]),
        );
    }
    // HLSL's helpers for the two kinds of texture would then be the same function.
    let twin = Regex::new(r"(?ms)^uint2 \w+Dimensions2D\(FROSTLINE_SKY.*?^\}\n")?;
    let text = twin.replace(&text, "#ifndef FROSTLINE_SKY_RGBA8\n$0#endif\n");
    Ok(format!(
        "// frostline's shader library in {name}, generated from its WGSL. Put it before your own shader.
// Use the copy that came with your frostline library: the two change together. docs/materials.md lists its functions.

#ifndef FROSTLINE_LIBRARY
#define FROSTLINE_LIBRARY

// The sky texture's type. If your engine has no integer textures, define FROSTLINE_SKY_RGBA8, and put the same bytes in an
// RGBA8 texture that is four times as wide.
#ifdef FROSTLINE_SKY_RGBA8
#define FROSTLINE_SKY {bytes}
#else
#define FROSTLINE_SKY {integers}
#endif

{text}#endif
"
    ))
}

#[test]
fn every_public_name_of_the_wgsl_is_the_same_in_both() -> Result<()> {
    let (module, _) = module("")?;
    let functions = module.functions.iter().map(|(_, own)| &own.name);
    let mut names: Vec<_> =
        functions.chain(module.constants.iter().map(|(_, own)| &own.name)).collect();
    for (_, own) in module
        .types
        .iter()
        .filter(|(_, own)| own.name.as_ref().is_some_and(|name| !name.contains("private")))
    {
        if let naga::TypeInner::Struct { members, .. } = &own.inner {
            names.extend(members.iter().map(|member| &member.name).chain([&own.name]));
        }
    }
    for text in [glsl()?, hlsl()?] {
        for name in names.iter().copied().flatten().filter(|name| !name.contains("private")) {
            assert!(
                ["(", ";", " "].iter().any(|after| text.contains(&format!(" {name}{after}"))),
                "{name}"
            );
        }
    }
    Ok(())
}
