//! What the tests ask of every shader, through naga and with no GPU.

use naga::back::{glsl, hlsl, msl, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

pub fn validate(source: &str) -> (naga::Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    (module, info)
}

/// Validates `source`, then writes it as SPIR-V, MSL, HLSL and GLSL ES 3.1.
pub fn translate_everywhere(source: &str) {
    let (module, info) = validate(source);
    assert!(!module.entry_points.is_empty());

    assert!(!spv::write_vec(&module, &info, &spv::Options::default(), None).unwrap().is_empty());

    let options = msl::Options { lang_version: (2, 1), ..Default::default() };
    let (_, written) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
    assert!(written.entry_point_names.iter().all(Result::is_ok));

    let mut text = String::new();
    let written = hlsl::Writer::new(&mut text, &Default::default(), &Default::default())
        .write(&module, &info, None)
        .unwrap();
    assert!(written.entry_point_names.iter().all(Result::is_ok));

    let options = glsl::Options { version: glsl::Version::new_gles(310), ..Default::default() };
    for entry in &module.entry_points {
        let pipeline = glsl::PipelineOptions {
            shader_stage: entry.stage,
            entry_point: entry.name.clone(),
            multiview: None,
        };
        glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default())
            .and_then(|mut writer| writer.write())
            .unwrap();
    }
}

/// The members of the struct called `name`, with their offsets.
pub fn offsets<'a>(module: &'a naga::Module, name: &str) -> Vec<(&'a str, usize)> {
    let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
    let naga::TypeInner::Struct { members, .. } = &found.inner else {
        panic!("{name} is not a struct");
    };
    members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect()
}

/// The same of a Rust struct.
macro_rules! offsets_of {
    ($type:ty: $($field:ident),*) => { [$((stringify!($field), std::mem::offset_of!($type, $field))),*] };
}
pub(crate) use offsets_of;
