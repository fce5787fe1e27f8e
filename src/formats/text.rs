//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::{Error, Result};
use crate::table::excerpt;

/// The bytes that the detector sees, from the first that is not ASCII. It is slow on more.
const SAMPLE: usize = 1 << 16;

/// Decodes a file, and refuses one that is plainly no table. A byte-order mark always wins.
pub fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> Result<Cow<'a, str>> {
    let encoding = match label {
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| Error::UnknownEncoding(excerpt(label)))?,
        None => {
            let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..end], end == bytes.len());
            detector.guess(None, Utf8Detection::Allow)
        }
    };
    check_kind(&encoding.decode(&bytes[..bytes.len().min(4096)]).0)?;
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    if is_malformed {
        let line = 1 + text.chars().take_while(|&c| c != '\u{fffd}').filter(|&c| c == '\n').count();
        return Err(Error::Malformed { encoding: encoding.name(), line });
    }
    Ok(text)
}

fn check_kind(start: &str) -> Result<()> {
    // Compressed data has one such byte in ten; text has none, or a few that pad its cells.
    let controls = start.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    let opening: String = start.chars().filter(|c| !c.is_whitespace()).take(5).collect();
    let opens_with =
        |openings: &[&str]| openings.iter().any(|o| opening.to_lowercase().starts_with(o));
    if opens_with(&["%pdf"]) {
        Err(Error::OtherText("a PDF document"))
    } else if controls > 3 && 30 * controls > start.len() {
        Err(Error::Binary)
    } else if opens_with(&["<!doc", "<?xml", "<html", "<svg", "<tabl"]) {
        Err(Error::OtherText("HTML or XML"))
    } else if opens_with(&["{\"", "[{", "[["]) {
        Err(Error::OtherText("JSON"))
    } else {
        Ok(())
    }
}

/// The lines that hold something, with their numbers, under any kind of line end.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(all).filter(|(_, line)| !line.trim().is_empty())
}
