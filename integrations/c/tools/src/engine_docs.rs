//! The engine's own fields and variants, so that a binding can neither miss one nor describe it otherwise.

use std::path::Path;

use regex_lite::Regex;

use crate::Result;
use crate::api::Member;

/// All of the engine's Rust. It is searched as text, since many of its types are declared through macros.
pub struct Source(String);

impl Source {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut all = String::new();
        for entry in std::fs::read_dir(folder)? {
            let path = entry?.path();
            all += &if path.is_dir() {
                Self::read(&path)?.0
            } else {
                std::fs::read_to_string(path).unwrap_or_default().replace('\r', "")
            };
        }
        Ok(Self(all))
    }

    /// Checks that `members` lack none of the type's, and gives its docs to those that have none.
    pub fn complete(&self, name: &str, members: &mut [Member]) -> Result<()> {
        let own = self.members(name)?;
        if let Some((missing, _)) =
            own.iter().find(|(own, _)| members.iter().all(|member| member.name != *own))
        {
            return Err(
                format!("the engine's {name} has {missing}, and the C library's does not").into()
            );
        }
        for member in members.iter_mut().filter(|member| member.doc.is_empty()) {
            member.doc = own
                .iter()
                .find(|own| own.0 == member.name)
                .map(|own| own.1.clone())
                .unwrap_or_default();
        }
        Ok(())
    }

    /// Each public one, with the first paragraph of its docs as plain text.
    fn members(&self, name: &str) -> Result<Vec<(String, String)>> {
        let openings = match name {
            "Field" => vec!["\nfields! {".to_owned()],
            _ => ["struct", "enum"].map(|kind| format!("pub {kind} {name} {{\n")).into(),
        };
        let (member, link) = (
            Regex::new(r"^(?:pub )?(\w+)(?:,|, with_\w+:.*|: .*)$")?,
            Regex::new(r"\[([^\]]+)\](?:\([^)]*\))?")?,
        );
        let mut best = Vec::new();
        // A private type may have the same name, but says less of its members.
        for (start, _) in openings.iter().flat_map(|opening| self.0.match_indices(opening)) {
            let indent = self.0[..start].bytes().rev().take_while(|&byte| byte == b' ').count();
            let lines = self.0[start + 1..].lines().skip(1);
            let (mut all, mut doc) = (Vec::new(), String::new());
            for line in lines
                .take_while(|line| line.get(indent..) != Some("}"))
                .filter_map(|line| line.get(indent + 4..))
            {
                if let Some(text) = line.strip_prefix("///") {
                    doc += if text.is_empty() { "\n" } else { text };
                } else if !line.starts_with(['#', ' ']) {
                    let text = link
                        .replace_all(doc.lines().next().unwrap_or_default().trim(), "$1")
                        .replace("`None`", "none")
                        .replace("::", ".");
                    let is_public = line.starts_with(char::is_uppercase)
                        || line.starts_with("pub ")
                        || line.contains(", with_");
                    all.extend(
                        member
                            .captures(line)
                            .filter(|_| is_public)
                            .map(|own| (own[1].to_owned(), text)),
                    );
                    doc.clear();
                }
            }
            best = std::cmp::max_by_key(best, all, |all: &Vec<(String, String)>| {
                all.iter().map(|own| own.1.len()).sum::<usize>()
            });
        }
        if best.is_empty() { Err(format!("the engine has no {name}").into()) } else { Ok(best) }
    }
}

#[test]
fn a_binding_that_lacks_an_option_or_a_field_is_refused() -> Result<()> {
    let engine = Source::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../src"))?;
    assert_eq!(engine.members("Field")?.len(), frostline::Field::ALL.len());
    assert_eq!(engine.members("Conditions")?.len(), frostline::Field::ALL.len() + 1);
    let error = engine.complete("SimulationOptions", &mut []).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the engine's SimulationOptions has hemisphere, and the C library's does not"
    );
    Ok(())
}
