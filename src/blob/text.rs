//! Base64: strict to write, forgiving to read.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};

use crate::base::error::{Error, Result};

pub fn encode(bytes: &[u8]) -> String {
    STANDARD.encode(bytes)
}

/// What editors, mail and chat add around and inside pasted text.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

pub fn decode(text: &str) -> Result<Vec<u8>> {
    let is_wrapping = |c: char| is_blank(c) || matches!(c, '"' | '\'' | '`');
    let body = text.trim_end_matches(|c: char| is_wrapping(c) || c == '=');
    let start = body.len() - body.trim_start_matches(is_wrapping).len();
    let mut symbols = Vec::with_capacity(body.len() + 3);
    for (at, found) in body.char_indices().skip_while(|&(at, _)| at < start) {
        match found {
            'A'..='Z' | 'a'..='z' | '0'..='9' | '+' | '/' => symbols.push(found as u8),
            '-' => symbols.push(b'+'),
            '_' => symbols.push(b'/'),
            _ if is_blank(found) => {}
            _ => {
                return Err(Error::NotBase64 { found, line: 1 + body[..at].matches('\n').count() });
            }
        }
    }
    // Text cut anywhere gives its whole bytes, and the format within says that it is cut short.
    let len = symbols.len() / 4 * 3 + symbols.len() % 4 * 3 / 4;
    symbols.resize(symbols.len().next_multiple_of(4), b'A');
    let mut bytes = STANDARD_NO_PAD.decode(symbols).map_err(|_| Error::Damaged)?;
    bytes.truncate(len);
    Ok(bytes)
}
