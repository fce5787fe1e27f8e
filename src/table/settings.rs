//! What the file and the user say about a table.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What a column is used for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// Trained on. A text column becomes one 0/1 feature for each of its values.
    #[default]
    Feature,
    /// Colours the pictures. A table has at most one.
    Label,
    /// Names a row.
    Id,
    /// Only carried through to exports.
    Ignored,
}

/// How features are made comparable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Scale {
    /// (x − mean) / standard deviation, with divisor N − 1.
    #[default]
    Zscore,
    /// (x − median) / interquartile range, or the standard deviation where that is 0.
    Robust,
    /// The smallest value becomes 0 and the largest 1.
    Range,
    /// The file's own units.
    None,
}

/// The mark before a number's fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Decimal {
    /// 1,234.5
    #[default]
    Point,
    /// 1.234,5
    Comma,
}

/// What a file said beyond its cells. The default is a plain CSV.
///
/// Row numbers need no record: the CSV has one row, empty if need be, for each of the file's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Source {
    /// A workbook's sheets.
    pub sheets: Vec<String>,
    /// The sheet that was read.
    pub sheet: Option<String>,
    /// What stood between the cells of delimited text.
    pub delimiter: Option<char>,
    /// The decimal mark, where the format fixes it.
    pub decimal: Option<Decimal>,
    /// The positions where a workbook has true numbers with a fraction, which no text overrules.
    pub fractions: Vec<usize>,
    /// The row of the column names, where the format fixes it.
    pub header: Option<u32>,
    /// The roles that the file declares, from its first column on.
    pub roles: Vec<Role>,
}

/// The user's corrections. Whatever is left out is worked out from the cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Choices {
    /// Roles by column name.
    #[tsify(type = "Record<string, Role>")]
    pub roles: BTreeMap<String, Role>,
    /// The decimal mark of the columns whose own cells do not show it.
    pub decimal: Option<Decimal>,
    /// The row that holds the column names, counted from 1; 0 if there is none.
    pub header: Option<u32>,
    /// More words or numbers that stand for a missing value.
    pub missing: Vec<String>,
    /// Columns in which a code such as −200 is a real number.
    pub keep_codes: Vec<String>,
}

impl Choices {
    /// Whether the two differ in roles at most, so that no cell has to be read again.
    pub(super) fn reads_like(&self, other: &Self) -> bool {
        (self.decimal, self.header, &self.missing, &self.keep_codes)
            == (other.decimal, other.header, &other.missing, &other.keep_codes)
    }
}
