//! The data files of SOM_PAK and the SOM Toolbox.
//!
//! The first line gives the dimension. Each further line has that many numbers, with `x` for a
//! missing one, and then any labels. `#` starts a comment; the Toolbox names the components
//! after `#n` and the labels after `#l`.

use super::plain::Writer;
use super::{Error, Plain, Result, text};
use crate::limits::COLUMNS;
use crate::table::{Decimal, Role, Source};

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text::lines(text).filter(|(_, line)| !line.trim_start().starts_with('#'))
}

/// The dimension, if the text is in this format. Dimension 1 looks like any column of numbers,
/// so it takes a `#n` line or the format's extension.
pub fn dimension(text: &str, extension: &str) -> Option<usize> {
    let mut lines = lines(text).map(|(_, line)| line.split_whitespace());
    let mut first = lines.next()?;
    let dimension: usize = first.next()?.parse().ok()?;
    let is_alone = first.next().is_none_or(|topology| ["hexa", "rect"].contains(&topology));
    let is_value = |word: &&str| *word == "x" || word.parse::<f64>().is_ok();
    let values = lines.next()?.take_while(is_value).count();
    let is_announced = ["dat", "data", "cod"].contains(&extension) || !names(text, "#n").is_empty();
    let fits = if is_announced {
        values > 1 || values == dimension
    } else {
        values > 1 && values >= dimension
    };
    (is_alone && dimension > 0 && fits).then_some(dimension)
}

pub fn read(text: &str, dimension: usize) -> Result<Plain> {
    COLUMNS.check(dimension as u64)?;
    let widths = lines(text).skip(1).map(|(_, line)| line.split_whitespace().count());
    let labels = widths.max().unwrap_or(0).saturating_sub(dimension);
    COLUMNS.check((dimension + labels) as u64)?;
    let (components, label_names) = (names(text, "#n"), names(text, "#l"));
    let mut header = components;
    header.resize(dimension, "");
    header.extend((0..labels).map(|index| label_names.get(index).copied().unwrap_or("label")));
    let named = |(index, name): (usize, &&str)| match *name {
        "" => format!("Column {}", index + 1),
        name => name.to_owned(),
    };
    let mut writer = Writer::new();
    writer.row(1, &header.iter().enumerate().map(named).collect::<Vec<_>>())?;
    for (line, text) in lines(text).skip(1) {
        let mut cells: Vec<&str> = text.split_whitespace().collect();
        if cells.len() < dimension {
            return Err(Error::LineLength { line, found: cells.len(), declared: dimension });
        }
        cells[..dimension].iter_mut().filter(|cell| **cell == "x").for_each(|cell| *cell = "NaN");
        cells.resize(header.len(), "");
        writer.row(line, &cells)?;
    }
    let mut roles = vec![Role::Feature; dimension];
    roles.push(Role::Label);
    roles.resize(header.len(), Role::Ignored);
    let decimal = Some(Decimal::Point);
    Ok(writer.finish(Source { header: Some(1), decimal, roles, ..Source::default() }))
}

/// The words after `key` on the first line that starts with it.
fn names<'a>(text: &'a str, key: &str) -> Vec<&'a str> {
    let mut lines = text::lines(text).take(1000).map(|(_, line)| line.split_whitespace());
    let words = lines.find_map(|mut words| (words.next() == Some(key)).then_some(words));
    words.into_iter().flatten().take(COLUMNS.most as usize).collect()
}
