//! A file that cannot be trained on gets one sentence with the cause.

use hexloom::math::random;
use rand::RngExt;

use super::{assert_refused, open};

#[test]
fn each_useless_table_has_its_own_message() {
    for (file, words) in [
        ("", "empty"),
        (" \n,,\n", "empty"),
        ("a,b\n", "no rows of data"),
        ("a,b\nred,big\nblue,small\n", "no numeric column"),
        ("a,b\n1,2\n1,2\n1,2\n", "identical"),
        ("a,b\n1,2\n", "one row"),
        ("a,b\n1,2\n3,\"4\n5,6\n", "Row 3 opens a quote"),
        ("a,b\n1,\"x\n3,y\n5,\"z\"\n7,w\n", "Row 2 opens a quote"),
        ("% 3\n% 1\n% 1\n% x\n1\n2\n", "promises 3 rows but the file has 2"),
        ("% 3\n% 2\n% 1\n", ".lrn header is incomplete"),
        ("3\n1 2 3\n4 5\n", "Line 3 has 2 values but the file declares 3"),
    ] {
        assert_refused(file, words);
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    let mut random = random::seeded(1, "picture");
    for opening in [&b"\x89PNG\r\n\x1a\n"[..], b"\xff\xd8\xff\xe0", b"GIF89a"] {
        let noise = (0..3000).map(|_| random.random::<u8>());
        assert_refused(opening.iter().copied().chain(noise).collect::<Vec<_>>(), "a picture");
    }
    assert_refused("<!DOCTYPE html>\n<p>1,2", "HTML");
    assert_refused("[\n {\"x\": 1}]", "JSON");
    assert_refused(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls");
    assert_refused(b"\xef\xbb\xbfx,y\n1,\xff\n", "Line 2 is not valid UTF-8");
}

#[test]
fn the_limits_on_rows_and_columns_are_exact() {
    let wide = |columns| ["1", "3"].map(|cell| vec![cell; columns].join(",")).join("\n");
    assert_eq!(open(wide(5_000)).preview().columns.len(), 5_000);
    assert_refused(wide(5_001), "5,001 columns is over the limit of 5,000");
    let long = |rows| "x,y\n".to_owned() + &"1,2\n".repeat(rows);
    assert_refused(long(2_000_001), "2,000,001 rows is over the limit of 2,000,000");
    assert_refused(long(2_100_000), "2,100,000 rows");
    assert_refused("% 99999999999\n% 2\n", "99,999,999,999 rows");
}

#[test]
fn short_rows_under_a_wide_header_count_as_full_ones() {
    let header: Vec<String> = (0..5_000).map(|column| format!("c{column}")).collect();
    assert_refused(header.join(",") + &"\n1,2".repeat(6_000), "30,000,000 cells");
}
