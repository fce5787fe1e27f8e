//! A scene as text for the page's address. `docs/files.md` describes the format.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Error, Result, Spec};
use crate::limits::{Limit, limit};

const VERSION: u64 = 1;
const CHARACTERS: Limit = limit(16_000, "characters in a link", "ask for the link again");
/// With three characters a point, this many still fit a QR code.
const POINTS: Limit = limit(600, "drawn points", "erase some");

/// A tab of the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "they are the tabs' names")]
pub enum View {
    #[default]
    Map,
    Evolve,
    Learn,
    Papers,
}

/// What the page shows. With neither a sample nor points, it is for the recipient's own file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Link {
    /// The open tab.
    pub view: View,
    /// The settings of all panels together.
    pub spec: Spec,
    /// Whether three maps stand side by side.
    pub compare: bool,
    /// The sample's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<String>,
    /// Drawn points, as x and y from 0 to 255.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Vec<[u8; 2]>>,
    /// The lesson's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<String>,
    /// The epoch or generation at which the run is paused; none if it plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
}

impl Link {
    /// The most points that a link holds.
    pub const MOST_POINTS: usize = POINTS.most as usize;

    /// `v1.SCENE.POINTS.CHECK`. The check catches a link that was cut or mistyped.
    pub fn encode(&self) -> Result<String> {
        POINTS.check(self.points.as_ref().map_or(0, Vec::len) as u64)?;
        let scene = Self { points: self.points.as_ref().map(|_| Vec::new()), ..self.clone() };
        let json =
            serde_json::to_string(&scene).expect("a link holds only text, numbers and lists");
        let points = self.points.as_deref().unwrap_or_default().as_flattened();
        let body = format!("v{VERSION}.{}.{}", BASE64.encode(json), BASE64.encode(points));
        Ok(format!("{body}.{}", check(&body)))
    }

    /// Reads a link, which is not trusted.
    pub fn decode(text: &str) -> Result<Self> {
        CHARACTERS.check(text.len() as u64)?;
        let parts: Vec<&str> = text.split('.').collect();
        let version = parts[0].strip_prefix('v').and_then(|number| number.parse().ok());
        let link = match (version, parts.as_slice()) {
            (Some(found), _) if found > VERSION => {
                return Err(Error::NewerVersion { kind: "link", found, known: VERSION });
            }
            (Some(VERSION), [_, scene, points, sum]) if check(&parts[..3].join(".")) == *sum => {
                Self::from_parts(scene, points)
            }
            _ => None,
        };
        let link = link.ok_or(Error::DamagedLink)?;
        POINTS.check(link.points.as_ref().map_or(0, Vec::len) as u64)?;
        Ok(link)
    }

    fn from_parts(scene: &str, points: &str) -> Option<Self> {
        let json = String::from_utf8(BASE64.decode(scene).ok()?).ok()?;
        let mut link: Self = serde_json::from_str(&json).ok()?;
        if let Some(drawn) = &mut link.points {
            *drawn = BASE64.decode(points).ok()?.as_chunks().0.to_vec();
        }
        Some(link)
    }
}

fn check(body: &str) -> String {
    format!("{:08x}", adler2::adler32_slice(body.as_bytes()))
}
