//! What each column is for, and why.
//!
//! Numbers are features unless their name says otherwise: being unique or sorted never makes a
//! measurement an ID.

use super::column::{Column, Content, Numbers};
use super::name::{Finder, Words};
use super::{Choices, Error, Result, Role, Source, values};

/// The most values of a column that becomes the label unasked.
const FEW: usize = 30;
/// The most values whose colours are easily told apart.
const EASILY_TOLD_APART: usize = 12;

/// Things that are numbered to tell them apart.
const THINGS: &str = "sample customer cust client user member account acct order invoice serial \
    row line case record patient subject participant respondent student employee emp person item \
    product part ticket transaction store batch lot policy card passenger obs observation ref \
    reference seq sequence tracking phone resp check cheque slip kunden kd konto artikel \
    personal bestell auftrags rechnungs beleg 客户 顧客 会員 注文 订单";
const NUMBER: &str = "number no nr num nummer # 编号 番号";

/// The columns that an export adds for a map.
const RESULTS: [&str; 4] = ["unit", "unit_row", "unit_col", "distance"];

/// A role with its reason.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub role: Role,
    pub reason: &'static str,
}

const fn verdict(role: Role, reason: &'static str) -> Verdict {
    Verdict { role, reason }
}

pub const CONSTANT: &str = "The same value in every row";
pub const MIXED: &str = "Numbers mixed with many different words";
pub const WITH_UNITS: &str = "Numbers with a unit in each cell: move the unit to the name";
const ROW_NUMBERS: Verdict = verdict(Role::Id, "Row numbers");
const CATEGORIES: &str = "Text with few values: it can be the label, or 0/1 features";

/// Each column's role: the user's choice, else the file's, else a guess.
pub fn decide(columns: &[Column], source: &Source, choices: &Choices) -> Result<Vec<Verdict>> {
    let mut verdicts: Vec<Verdict> = columns.iter().map(|column| guess(column, source)).collect();
    if has_unnamed_row_numbers(columns) {
        verdicts[0] = ROW_NUMBERS;
    }
    let is_result = |four: &[Column]| {
        four.iter().zip(RESULTS).all(|(column, name)| column.name.starts_with(name))
    };
    for (first, _) in columns.windows(RESULTS.len()).enumerate().filter(|(_, four)| is_result(four))
    {
        verdicts[first..][..RESULTS.len()]
            .fill(verdict(Role::Ignored, "The result of an earlier map"));
    }
    let mut is_chosen = vec![false; columns.len()];
    let mut label: Option<usize> = None;
    let finder = Finder::new(columns.iter().map(|column| &*column.name).collect());
    for (name, &role) in &choices.roles {
        let index = finder.require(name)?;
        check(&columns[index], role)?;
        (verdicts[index], is_chosen[index]) = (verdict(role, "Your choice"), true);
        if role == Role::Label
            && let Some(other) = label.replace(index)
        {
            return Err(Error::TwoLabels(columns[other].name.clone(), name.clone()));
        }
    }
    let label = label.or_else(|| {
        let open = (0..columns.len()).filter(|&index| !is_chosen[index]).rev();
        let is_last = |index| index + 1 == columns.len();
        let claims = open.filter_map(|i| Some((i, claim(&columns[i], verdicts[i], is_last(i))?)));
        claims.max_by_key(|&(_, claim)| claim).map(|(index, _)| index)
    });
    for (index, found) in verdicts.iter_mut().enumerate() {
        match (label == Some(index), found.role == Role::Label) {
            (true, false) => *found = verdict(Role::Label, "Text with few values"),
            (false, true) => {
                *found = verdict(Role::Ignored, "Classes, but another column is the label")
            }
            _ => {}
        }
    }
    Ok(verdicts)
}

/// Whether the first column holds row numbers without a name, as pandas and R write them, also
/// after sorting or filtering. With no header at all, they must count from 0 or 1 for ten rows.
fn has_unnamed_row_numbers(columns: &[Column]) -> bool {
    let [first, second, ..] = columns else { return false };
    first.numbers().filter(|numbers| !first.is_named && numbers.low >= 0.0).is_some_and(|numbers| {
        let counts = numbers.count_up && numbers.low <= 1.0;
        match second.is_named {
            true => counts || (numbers.are_whole && all_differ(first)),
            false => counts && first.present >= 10,
        }
    })
}

/// Whether no value repeats, as far as values are counted.
fn all_differ(column: &Column) -> bool {
    column.values.as_ref().is_none_or(|values| values.names.len() >= column.present)
}

/// Refuses a role that a column cannot take.
pub fn check(column: &Column, role: Role) -> Result<()> {
    let too_many =
        |role| Error::TooManyValues { column: column.name.clone(), role, most: values::MOST };
    match role {
        Role::Id | Role::Ignored => Ok(()),
        _ if column.present == 0 => Err(Error::EmptyColumn(column.name.clone())),
        _ if column.values.is_some() => Ok(()),
        Role::Label => Err(too_many("the label")),
        Role::Feature => column.numbers().map(|_| ()).ok_or_else(|| too_many("0/1 features")),
    }
}

/// How strong a column's claim to be the label is; `None` if it has none.
fn claim(column: &Column, found: Verdict, is_last: bool) -> Option<[bool; 7]> {
    const STRONG: &str = "class species label target cluster segment diagnosis variety outcome";
    const WEAK: &str = "category type group kind status grade";
    let values = column.values.as_ref()?;
    let words = Words::of(&column.name);
    let count = values.names.len();
    let is_full = column.missing <= column.present;
    let repeats = count <= FEW && (3 * count <= 2 * column.present || words.has(STRONG));
    (found.role == Role::Label || (found.reason == CATEGORIES && repeats && is_full)).then(|| {
        let is_class = column.name.eq_ignore_ascii_case("class");
        [
            is_class,
            found.role == Role::Label,
            words.has(STRONG),
            words.has(WEAK),
            count > 2,
            count <= EASILY_TOLD_APART,
            is_last,
        ]
    })
}

fn guess(column: &Column, source: &Source) -> Verdict {
    let words = Words::of(&column.name);
    let count = column.values.as_ref().map_or(usize::MAX, |values| values.names.len());
    let declared = source.roles.get(column.position).filter(|&&role| check(column, role).is_ok());
    let is_constant = match column.numbers() {
        Some(numbers) => numbers.low == numbers.high && numbers.strays == 0,
        None => count == 1,
    };
    let is_class = column.name.eq_ignore_ascii_case("class");
    match (&column.content, declared) {
        _ if column.present == 0 => verdict(Role::Ignored, "No values"),
        _ if is_class && column.values.is_some() => verdict(Role::Label, "Named as the class"),
        _ if is_class => verdict(Role::Ignored, "Named as the class, but has too many values"),
        (_, None | Some(Role::Feature)) if is_constant => verdict(Role::Ignored, CONSTANT),
        (_, Some(&role)) => verdict(role, "The file says so"),
        (Content::Dates, _) => verdict(Role::Ignored, "Dates or times"),
        (Content::Numbers(numbers), _) => guess_numbers(column, numbers, &words, count),
        _ if is_id_name(&words) => verdict(Role::Id, "Named as an ID"),
        (&Content::Text { all_differ, is_prose, has_units, numbers }, _) => {
            let is_remark = words.has("comment comments note notes remark remarks description");
            if is_remark || (is_prose && (all_differ || count > FEW)) {
                verdict(Role::Ignored, "Free text")
            } else if has_units && (all_differ || count > FEW) {
                verdict(Role::Ignored, WITH_UNITS)
            } else if 2 * numbers > column.present || (4 * numbers > column.present && count > FEW)
            {
                verdict(Role::Ignored, MIXED)
            } else if all_differ && !words.has("label species") {
                verdict(Role::Id, "Text that differs from row to row")
            } else if column.values.is_some() {
                verdict(Role::Ignored, CATEGORIES)
            } else {
                verdict(Role::Ignored, "Text with many different values")
            }
        }
    }
}

fn is_id_name(words: &Words) -> bool {
    const IDS: &str = "id uid uuid guid identifier sku isbn ean ssn cpf cnpj nif dni iban";
    words.starts_with(IDS)
        || words.ends_with(IDS)
        || words.ends_with_pair(THINGS, "id key code")
        || words.ends_with_pair(THINGS, NUMBER)
}

/// `count` is the number of different values.
fn guess_numbers(column: &Column, numbers: &Numbers, words: &Words, count: usize) -> Verdict {
    const PLACES: &str = "zip zipcode postcode postal postalcode plz blz fips cep phone telephone fax téléphone telefon teléfono telefono telefone";
    const PHONES: &str = "tel mobile cell handy celular";
    const YEAR: &str = "year yr jahr année año ano anno fy";
    const COUNTERS: &str = "index idx key unnamed 0 1 n s sl sr rownames rowname lp sıra código codigo codice número numero numéro nº номер 序号";
    let within = |low, high| low <= numbers.low && numbers.high <= high;
    let is_counter = words.has_only(COUNTERS) || words.has_only(THINGS) || words.ends_with(NUMBER);
    let is_year = words.has(YEAR) && words.has_only(&format!("{YEAR} fiscal calendar survey"));
    let is_date =
        words.has("date datum timestamp datetime") && !words.has("to") && numbers.low >= 10_000.0;
    let is_amount = !numbers.are_whole || words.has("of per count avg mean total");
    let is_address = (words.ends_with(PLACES) && numbers.low >= 500.0)
        || (words.has_only(PHONES) && numbers.low >= 1e8);
    if is_date || numbers.are_days || (is_year && numbers.are_whole && within(1000.0, 2200.0)) {
        verdict(Role::Ignored, "Dates or years")
    } else if is_amount {
        verdict(Role::Feature, "Numbers")
    } else if is_id_name(words) || (column.name.starts_with("N°") && words.ends_with(THINGS)) {
        verdict(Role::Id, "Named as an ID")
    } else if words.has_only("label labels cluster") && count <= FEW {
        verdict(Role::Label, "Named as the label")
    } else if (numbers.count_up && is_counter)
        || (column.name.starts_with("Unnamed: 0") && all_differ(column))
    {
        ROW_NUMBERS
    } else if words.ends_with("code") || is_address {
        verdict(Role::Ignored, "Codes, not amounts")
    } else if numbers.are_zero_padded && (all_differ(column) || numbers.high >= 10_000.0) {
        verdict(Role::Id, "Codes with leading zeros")
    } else {
        verdict(Role::Feature, "Numbers")
    }
}
