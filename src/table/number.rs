//! Numbers as people type them: 1 234,5 or (1,234.50) or −12% or CHF 1'200.

use super::Decimal;
use super::cell::is_among;

/// The largest size of a number. Sums of squares of such numbers stay finite.
const LARGEST: f64 = 1e100;

/// A cell's value under each decimal mark; NaN where it is no number under that mark.
#[derive(Clone, Copy, Debug)]
pub struct Readings {
    point: f64,
    comma: f64,
}

impl Readings {
    const NONE: Self = Self { point: f64::NAN, comma: f64::NAN };

    /// Reads a trimmed cell.
    pub fn of(cell: &str) -> Self {
        let read = plain(cell).or_else(|| plain_with_comma(cell)).or_else(|| dressed(cell));
        let Self { point, comma } = read.unwrap_or(Self::NONE);
        // Adding zero turns −0 into 0.
        let bounded = |value: f64| if value.abs() <= LARGEST { value + 0.0 } else { f64::NAN };
        Self { point: bounded(point), comma: bounded(comma) }
    }

    pub fn under(self, decimal: Decimal) -> f64 {
        match decimal {
            Decimal::Point => self.point,
            Decimal::Comma => self.comma,
        }
    }

    pub fn is_number(self) -> bool {
        !(self.point.is_nan() && self.comma.is_nan())
    }

    /// The mark that the cell proves, as 1,5 does.
    pub fn proves(self) -> Option<Decimal> {
        match (self.point.is_nan(), self.comma.is_nan()) {
            (false, true) => Some(Decimal::Point),
            (true, false) => Some(Decimal::Comma),
            _ => None,
        }
    }

    /// Whether the mark changes the value, as for 1,234.
    pub fn is_ambiguous(self) -> bool {
        (self.point - self.comma).abs() > 0.0
    }
}

/// Why a cell is not a number, to follow "is".
pub fn fault(cell: &str) -> &'static str {
    if Readings::of(cell).is_number() {
        "written with another decimal mark than the rest"
    } else if cell.parse::<f64>().is_ok() {
        "infinite or too large to compute with"
    } else {
        "not a number"
    }
}

/// The quick way for what programs write, such as -12.5 or 1e-3.
fn plain(cell: &str) -> Option<Readings> {
    let point: f64 = cell.parse().ok()?;
    let digits = cell.as_bytes();
    let digits = if digits[0] < b'.' { &digits[1..] } else { digits };
    let comma = match digits.iter().position(|&byte| byte == b'.') {
        None => point,
        Some(whole @ 1..=3)
            if digits.len() == whole + 4
                && digits[0] != b'0'
                && digits[whole + 1..].iter().all(u8::is_ascii_digit) =>
        {
            (point * 1000.0).round()
        }
        Some(_) => f64::NAN,
    };
    Some(Readings { point, comma })
}

/// The quick way for digits around a decimal comma, such as -12,5.
fn plain_with_comma(cell: &str) -> Option<Readings> {
    let mut room = [0; 32];
    let swapped = room.get_mut(..cell.len())?;
    for (at, (swapped, byte)) in swapped.iter_mut().zip(cell.bytes()).enumerate() {
        *swapped = match byte {
            b',' if at + 1 < cell.len() => b'.',
            b'-' | b'0'..=b'9' => byte,
            _ => return None,
        };
    }
    let Readings { point, comma } = plain(str::from_utf8(swapped).ok()?)?;
    Some(Readings { point: comma, comma: point })
}

/// A number with a sign, brackets, a percent sign or a currency around its digits.
fn dressed(cell: &str) -> Option<Readings> {
    let is_mark = |c| c == '.' || c == ',';
    let Some(first) = cell.find(|c: char| c.is_ascii_digit()) else {
        // Excel's accounting format shows zero as a dash beside the currency.
        let unit = cell.strip_prefix('-').or(cell.strip_suffix('-'))?;
        return is_currency(unit.trim()).then_some(Readings { point: 0.0, comma: 0.0 });
    };
    let last = cell.rfind(|c: char| c.is_ascii_digit())?;
    let bare_fraction = cell[..first].strip_suffix(is_mark);
    let start = bare_fraction.filter(|s| !s.ends_with(char::is_alphabetic)).map_or(first, str::len);
    let (before, after) = (&cell[..start], &cell[last + 1..]);
    // Swiss and German prices end in a dash where there are no cents.
    let after =
        [".-", ",-", ".–", ",–"].iter().find_map(|s| after.strip_prefix(s)).unwrap_or(after);

    let is_bracketed = before.contains('(') && after.contains(')');
    let (mut signs, mut is_negative) = (u32::from(is_bracketed), is_bracketed);
    let (mut units, mut shift) = (0, 0);
    for side in [before, after] {
        let mut unit = String::new();
        for c in side.chars().filter(|c| !c.is_whitespace()) {
            match c {
                '-' | '−' | '–' | '‐' | '‑' | '－' => {
                    (signs, is_negative) = (signs + 1, true)
                }
                '+' if side == before => signs += 1,
                '(' | ')' if is_bracketed => {}
                _ => unit.push(c),
            }
        }
        match unit.as_str() {
            "" => continue,
            "%" | "％" => shift = -2,
            "‰" => shift = -3,
            // USD-100 is a code, whereas -USD 100 and $-100 are amounts.
            unit if is_currency(unit) && !is_code_prefix(side) => {}
            _ => return None,
        }
        units += 1;
    }
    let read = |mark| {
        let size = unsigned(&cell[start..=last], mark, shift).unwrap_or(f64::NAN);
        if is_negative { -size } else { size }
    };
    (signs <= 1 && units <= 1).then(|| Readings { point: read('.'), comma: read(',') })
}

fn is_code_prefix(side: &str) -> bool {
    side.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphabetic))
}

/// Whether a character is the symbol of a currency.
pub fn is_currency_sign(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '\u{20a0}'..='\u{20c0}' | '฿' | '￥' | '円' | '元')
}

/// Japanese and Korean code pages have their currency's sign where others have the backslash.
fn is_currency(unit: &str) -> bool {
    const NAMES: &str = "USD EUR GBP CHF JPY CNY INR CAD AUD NZD SEK NOK DKK PLN CZK HUF BRL MXN \
                         ZAR RUB KRW SGD HKD kr kr. zł Kč Fr. Rs Rs. руб руб. грн TL Ft lei Rp RM \\";
    let sign = unit.trim_start_matches(|c: char| c.is_ascii_uppercase());
    let is_sign = sign.chars().count() == 1 && sign.starts_with(is_currency_sign);
    (is_sign && unit.len() - sign.len() <= 2) || is_among(unit, NAMES)
}

/// Digits with thousands marks, a fraction after `mark` and an exponent, times 10^`shift`.
fn unsigned(text: &str, mark: char, shift: i32) -> Option<f64> {
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.replace('−', "-").parse::<i16>().ok()?),
        None => (text, 0),
    };
    let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) || !is_well_grouped(whole) {
        return None;
    }
    let mut digits = String::with_capacity(text.len() + 8);
    digits.extend(whole.chars().filter(char::is_ascii_digit));
    digits.push('.');
    digits.push_str(fraction);
    let exponent = i32::from(exponent) + shift;
    if exponent != 0 {
        digits += &format!("e{exponent}");
    }
    digits.parse().ok()
}

/// Whether digits stand alone, in threes, or in India's twos and a last three.
fn is_well_grouped(whole: &str) -> bool {
    let Some(mark) = whole.chars().find(|c| !c.is_ascii_digit()) else { return true };
    let groups: Vec<&str> = whole.split(mark).collect();
    let [first, middle @ .., last] = &groups[..] else { return false };
    let middle_has = |digits| middle.iter().all(|group| group.len() == digits);
    ".,'’ \u{a0}\u{2009}\u{202f}".contains(mark)
        && groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && (middle_has(3) || (mark == ',' && first.len() < 3 && middle_has(2)))
}

/// Whether a cell is digits with a leading zero, such as 007: a code that must stay as typed.
pub fn is_zero_padded(cell: &str) -> bool {
    cell.len() > 1 && cell.starts_with('0') && cell.bytes().all(|byte| byte.is_ascii_digit())
}
