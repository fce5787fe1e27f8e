//! Rows that are not data are left out and named; rows that are data never are.

use hexloom::table::{Choices, Role, Scale};

use super::{assert_refused, names, open, open_choosing, roles, values};

const SALES: &str = "firm,units,price\nBP,10,2.5\nEni,20,3.5\nShell,30,9\n";

#[test]
fn totals_are_left_out_with_a_note() {
    for last in ["Total,60,15", "Grand Total,60,", "Average,20,5", ",60,15"] {
        let table = open(format!("{SALES}{last}\n"));
        assert_eq!(table.rows(), 3, "{last}");
        assert!(table.preview().notes[0].contains("row 5"));
    }
    let subtotals = "shop,units\nA,1\nA,2\nA Total,3\nB,4\nB,6\nB Total,10\nGrand Total,13\n";
    assert_eq!(values(&open(subtotals)), [1.0, 2.0, 4.0, 6.0]);
}

#[test]
fn a_row_that_only_looks_like_a_total_or_a_footer_stays() {
    for last in ["Total,25,4", "Repsol,,", "Saudi Aramco,,", ",60,4", "Aramco,60,15"] {
        assert_eq!(open(format!("{SALES}{last}\n")).rows(), 4, "{last}");
    }
}

#[test]
fn a_category_named_like_a_total_keeps_its_rows() {
    for word in ["average", "Below average", "total"] {
        let score = |row: usize| 45 + row * 7 % 11;
        let line = |row: usize| format!("{},{}\n", ["poor", word, "good"][row % 3], score(row));
        let ratings = "rating,score\n".to_owned() + &(0..300).map(line).collect::<String>();
        assert_eq!(open(&ratings).rows(), 300, "{word}");
        let sum: usize = (0..300).map(score).sum();
        assert_eq!(open(format!("{ratings}Grand total,{sum}\n")).rows(), 300, "{word}");
    }
}

#[test]
fn a_first_row_with_gaps_stays() {
    for first in ["Total,,", "Total,NA,NA", ",,4", "Total,oops,4", "Total,oops,"] {
        let table = open(SALES.replace("BP", &format!("{first}\nBP")));
        assert_eq!((table.rows(), &*names(&table)[0]), (4, "firm"), "{first}");
    }
}

#[test]
fn a_line_of_bare_delimiters_is_an_empty_row_and_is_named() {
    for (file, note) in [
        ("x,y\n1,2\n,\n,9\n3,4\n", "Skipped 1 empty row, first row 3."),
        ("x,y\n,\n1,2\n,9\n3,4\n\n", "Skipped 1 empty row, first row 2."),
        ("x,y\n1,2\n,9\n3,4\n,\n,\n", "Skipped 2 empty rows, first row 5."),
    ] {
        for table in [open(file), open(file.replace(',', ";"))] {
            assert_eq!((table.rows(), table.preview().notes), (3, vec![note.into()]));
        }
    }
}

#[test]
fn a_row_with_an_id_or_a_marker_but_no_value_stays_unassigned() {
    for file in ["x,y\n1,2\nNA,NA\n3,4\n", "id,x,y\na,1,2\nb,,\nc,3,4\n"] {
        let table = open(file);
        assert_eq!((table.rows(), table.prepare(Scale::None).unwrap().rows), (3, vec![0, 2]));
    }
}

#[test]
fn a_cell_with_a_leading_space_does_not_make_its_row_a_title() {
    assert_refused("name,note,x\nA, good,1\nB,bad,oops\nC,ok,3\nD,ok,4\n", "row 3: 'oops'");
    assert_refused("a,b\n1,2\nBo, 5\nnot,known\n4,4\n3,1\n1,1\n", "is not a number");
    assert_eq!(open("Ada, 1,2\nBo,2,5\nCy,4,7\n").rows(), 3);
}

#[test]
fn blank_and_repeated_names_become_distinct() {
    let table = open("x,x,,\"two\nlines\"\n1.5,2,3,4\n5,6,7,9\n");
    assert_eq!(names(&table), ["x", "x 2", "Column 3", "two lines"]);
}

#[test]
fn years_and_positions_can_be_names() {
    assert_eq!(names(&open("land,2019,2020\nA,1,5\nB,3,4\nC,2,2\n")), ["land", "2019", "2020"]);
    assert_eq!(open("0,1,2\n0.5,0.1,3\n2,0.3,1\n").rows(), 2);
}

#[test]
fn the_header_can_be_chosen() {
    let rows = |header| {
        open_choosing("7,9\n1,-5\n3,4\n", &Choices { header, ..Choices::default() }).rows()
    };
    assert_eq!([None, Some(0), Some(1), Some(2)].map(rows), [3, 3, 2, 1]);
}

#[test]
fn row_names_as_r_and_pandas_write_them_are_ids() {
    for file in ["\"a\",\"b\"\n\"1\",5,2\n\"2\",7,1\n\"3\",4,4\n", ",a,b\n0,5,2\n1,7,1\n2,4,4\n"] {
        assert_eq!(roles(&open(file)), [Role::Id, Role::Feature, Role::Feature], "{file}");
    }
}

#[test]
fn numpys_comment_sign_is_not_a_name() {
    assert_eq!(names(&open("# x y z\n1 2 3\n4 5 7\n2 2 2\n")), ["x", "y", "z"]);
}

#[test]
fn short_rows_stay_and_rows_that_slid_are_refused() {
    let table = open(format!("{SALES}Total,4\nEsso,5,6\n"));
    assert_eq!(table.preview().columns[2].missing, 1);
    assert!(table.preview().notes[0].contains("fewer cells than the header, first row 5"));
    assert_refused(format!("{SALES}Esso,1,200,6\n"), "Row 5 has 4 cells but the header has 3");
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    let file = "Title\n\nnote,x\n\"two\nlines\",1\n\nb,2\nc,oops\nd,4\n";
    for file in [file.into(), file.replace('\n', "\r\n"), file.replace(',', ";")] {
        assert_refused(file, "Column 'x', row 7: 'oops' is not a number");
    }
}

#[test]
fn whole_cells_are_found_before_parts() {
    let table = open("name,x\nAnnabel,1\nBo,2\nanna,3\n");
    assert_eq!(table.find(" ANNA", 5), [2, 0]);
    assert_eq!(table.find("anna", 1), [2]);
}

#[test]
fn a_greek_word_is_found_in_either_case() {
    let table = open("name,x\nΟΔΟΣ,1\nBo,2\nοδος,3\nΟΔΟΣΤΡΩΜΑ,4\n");
    assert_eq!(table.find("ΟΔΟΣ", 5), [0, 2, 3]);
    assert_eq!(table.find("οδος", 5), [0, 2, 3]);
}

#[test]
fn names_that_repeat_under_groups_take_their_groups_name() {
    let rows = "N,10,20,30,40\nS,15,25,35,45\n";
    let values = [10.0, 20.0, 30.0, 40.0, 15.0, 25.0, 35.0, 45.0];
    super::assert_read(&[
        (
            format!("Shop,Sales,,Costs,\n,2023,2024,2023,2024\n{rows}"),
            "Shop:Id|Sales 2023|Sales 2024|Costs 2023|Costs 2024",
            &values,
        ),
        (
            format!(",Sales,,Costs,\nShop,Q1,Q2,Q1,Q2\n{rows}"),
            "Shop:Id|Sales Q1|Sales Q2|Costs Q1|Costs Q2",
            &values,
        ),
    ]);
}

#[test]
fn a_total_may_come_first() {
    let file = |first: &str| format!("Firm,a,b\nTotal,{first}\nP,1,10\nQ,2,30\nR,4,50\n");
    assert_eq!((open(file("7,90")).rows(), open(file("3,20")).rows()), (3, 4));
}
