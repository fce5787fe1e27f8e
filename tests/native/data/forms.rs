//! One table gives the same result in every form that it is saved in.

use hexloom::formats::ReadOptions;
use hexloom::table::{Choices, Role, Scale};

use super::{names, open, open_with, roles, values};
use crate::support;

const CLEAN: &str = "city,größe,weight,class\nKöln,1.5,20,a\nZürich,2.25,-3,b\nMünchen,4,7.5,a\n\
                     Nürnberg,0.5,12,b\nDüsseldorf,3.75,9,a\nTübingen,6.5,1,b\n";

fn forms(clean: &str) -> Vec<(&'static str, String)> {
    let each_line = |change: &dyn Fn(&str) -> String| -> String {
        clean.lines().map(|line| change(line) + "\n").collect()
    };
    let european = clean.replace(',', ";").replace('.', ",");
    let quoted = each_line(&|line| format!("\"{}\"", line.replace(',', "\",\"")));
    let (header, body) = clean.split_once('\n').unwrap();
    let width = header.split(',').count();
    let gaps = ",".repeat(width - 1);
    vec![
        ("CRLF", clean.replace('\n', "\r\n")),
        ("CR", clean.replace('\n', "\r")),
        ("byte-order mark", format!("\u{feff}{clean}")),
        ("no last line end", clean.trim_end().into()),
        ("semicolons", clean.replace(',', ";")),
        ("pipes", clean.replace(',', "|")),
        ("pasted cells", clean.replace(',', "\t").replace('\n', "\r\n")),
        ("pasted decimal commas", european.replace(';', "\t")),
        ("spaces", clean.replace(',', " ")),
        ("aligned", each_line(&|line| line.split(',').map(|cell| format!("{cell:>30}")).collect())),
        ("decimal commas", european.clone()),
        ("quoted decimal commas", quoted.replace('.', ",")),
        ("padded", clean.replace(',', ", ")),
        ("padded quotes", quoted.replace(',', ", ")),
        ("sep line", format!("sep=;\r\n{european}")),
        ("title", format!("Survey of 2024, first wave\n\n{clean}")),
        ("title over semicolons", format!("Survey of 2024, first wave\n{european}")),
        ("padded title", format!("Survey{gaps}\n{gaps}\n{clean}")),
        ("details", format!("Exported,2024-01-05\nRows,6\nBy,Sales\n\n{clean}")),
        ("comments", format!("# Made by a script\n# on Monday\n{clean}")),
        ("group names", format!("Group{}\n{clean}", ",Sizes".repeat(width - 1))),
        ("units", format!("{header}\n{}\n{body}", vec!["(cm)"; width].join(","))),
        ("no units", format!("{header}\n{}\n{body}", vec!["-"; width].join(","))),
        ("empty rows", clean.replace('\n', "\n\n")),
        ("empty columns", each_line(&|line| format!(",{line},,"))),
        ("rows of separators", format!("{clean}{gaps}\n{gaps}\n")),
        ("junk separators", european.replace('\n', ";;,,,\n") + ";;;;;,,,\n"),
        ("footer", format!("{clean}\nSource: the 2024 survey\nAll rights reserved\n")),
        ("header twice", format!("{clean}{header}\n")),
        ("code fence", format!("```csv\n{clean}```\n")),
    ]
}

#[test]
fn every_text_form_reads_like_the_clean_one() {
    let samples = ["iris", "moons", "wine", "penguins", "leaf"]
        .map(|name| support::text(&format!("samples/{name}.csv")));
    let mut wrong = vec![];
    for clean in samples.iter().map(String::as_str).chain([CLEAN]) {
        let read = |file: &str| {
            let table = open_with(file, &ReadOptions::default(), &Choices::default())?;
            let prepared = table.prepare(Scale::None).map_err(|error| error.to_string())?;
            Ok::<_, String>((names(&table), table.labels(), format!("{:?}", prepared.data)))
        };
        let expected = read(clean).unwrap();
        for (form, text) in forms(clean) {
            let got = read(&text);
            if got.as_ref() != Ok(&expected) {
                wrong.push(format!("{form} of {}: {:?}", expected.0[0], got.map(|got| got.0)));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_encoding_reads_like_utf8() {
    let utf16 = |order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect()
    };
    let latin1: Vec<u8> = CLEAN.chars().map(|c| c as u8).collect();
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1] {
        assert_eq!(open(bytes).export(&[]), open(CLEAN).export(&[]));
    }
    let options = ReadOptions { encoding: Some("utf-16le".into()), ..ReadOptions::default() };
    let unmarked = open_with(&utf16(u16::to_le_bytes)[2..], &options, &Choices::default());
    assert_eq!(names(&unmarked.unwrap())[1], "größe");
}

#[test]
fn a_table_without_a_header_keeps_its_first_row() {
    let table = open(CLEAN.split_once('\n').unwrap().1);
    assert_eq!(values(&table), values(&open(CLEAN)));
    assert_eq!(names(&table)[1], "Column 2");
    assert!(table.preview().notes[0].contains("set header"));
}

#[test]
fn a_wide_table_splits_at_any_delimiter_under_a_title() {
    for delimiter in [",", ";", "\t", " "] {
        let rows = ["1.5", "2.5", "4"].map(|cell| vec![cell; 150].join(delimiter)).join("\n");
        assert_eq!(values(&open(format!("Spectra, first run\n\n{rows}"))).len(), 450);
    }
}

#[test]
fn a_chosen_delimiter_overrules_the_guess() {
    let options = ReadOptions { delimiter: Some("semicolon".into()), ..ReadOptions::default() };
    let table = open_with("x\n1,5\n2,5\n", &options, &Choices::default()).unwrap();
    assert_eq!(values(&table), [1.5, 2.5]);
}

#[test]
fn an_lrn_file_declares_its_roles() {
    let file = "# FCPS\r\n%\t 2\r\n%\t 5\r\n% 9\t1\t1\t0\t3\t\r\n% Key\tC 1\tC2\tSkip\tCls\t\r\n\
                1\t-0.5\t2\t7\t1\r\n2\t1.5\t4\t8\t2\r\n";
    let table = open(file);
    assert_eq!(names(&table), ["Key", "C 1", "C2", "Skip", "Cls"]);
    assert_eq!(roles(&table), [Role::Id, Role::Feature, Role::Feature, Role::Ignored, Role::Label]);
    assert_eq!(values(&table), [-0.5, 2.0, 1.5, 4.0]);
}

#[test]
fn a_som_toolbox_file_has_names_gaps_and_labels() {
    let table = open("2\n#n Long Wide\n# comment\n5.1 3.5 Setosa\n4.9 x Virginica\n1 2\n \n");
    assert_eq!(names(&table), ["Long", "Wide", "label"]);
    assert_eq!(format!("{:?}", values(&table)), "[5.1, 3.5, 4.9, NaN, 1.0, 2.0]");
    assert_eq!(table.labels().unwrap().of_row, [Some(0), Some(1), None]);
}
