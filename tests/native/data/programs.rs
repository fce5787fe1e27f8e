//! Files in the forms that spreadsheets, statistics programs, survey tools and banks write.

use super::assert_read;

const NAN: f64 = f64::NAN;

#[test]
fn spreadsheets_in_any_locale() {
    assert_read(&[
        (
            "Kd.-Nr.;Datum;Umsatz;Anteil\r\n1041;03.01.2024;1.234,50 €;12,5%\r\n1007;04.01.2024; -   € ;50,0%\r\n1090;05.01.2024;80,00 €;#DIV/0!\r\n",
            "Kd.-Nr.:Id|Datum:Ignored|Umsatz|Anteil",
            &[1234.5, 0.125, 0.0, 0.5, 80.0, NAN],
        ),
        (
            "Artikelnummer;Monat;Menge\n40711;Mär 24;3\n40388;Okt 24;5\n51002;Dez 24;4\n",
            "Artikelnummer:Id|Monat:Ignored|Menge",
            &[3.0, 5.0, 4.0],
        ),
        (
            "N° client;Code postal;Chiffre d'affaires;Taux d'achat\n512;75011;1\u{202f}234,5;5,5\u{a0}%\n77;69003;980;20\u{a0}%\n",
            "N° client:Id|Code postal:Ignored|Chiffre d'affaires|Taux d'achat",
            &[1234.5, 0.055, 980.0, 0.2],
        ),
        (
            "Ort;Lohn;Miete\nZug;7'250.50;Fr. 1'900.–\nBern;6’100.00;Fr. 1'450.–\n",
            "Ort:Id|Lohn|Miete",
            &[7250.5, 1900.0, 6100.0, 1450.0],
        ),
        (
            "Item,Cost,Stock\nBolt 5\" long,\" $1,200.00 \",3\nNut, $-   ,4\nPin, $(3.00),9\n",
            "Item:Id|Cost|Stock",
            &[1200.0, 3.0, 0.0, 4.0, -3.0, 9.0],
        ),
        (
            "Timestamp,Age,\"Why, in short?\"\n2024/01/05 9:30:12 AM GMT+1,31,\"Cheap,\nnear\"\n2024/01/06 1:02:03 PM GMT+1,45,\n",
            "Timestamp:Ignored|Age|Why, in short?:Ignored",
            &[31.0, 45.0],
        ),
    ]);
}

#[test]
fn pandas_r_spss_and_stata() {
    let ab = &[5.5, 2.0, 7.0, 1.0, 4.0, 4.0][..];
    assert_read(&[
        (",a,b\n17,5.5,2\n3,7,1\n42,4,4\n", "Column 1:Id|a|b", ab),
        ("Unnamed: 0,a,b\n17,5.5,2\n3,7,1\n42,4,4\n", "Unnamed: 0:Id|a|b", ab),
        (",Unnamed: 0,a,b\n0,3,5.5,2\n1,8,7,1\n2,9,4,4\n", "Column 1:Id|Unnamed: 0:Id|a|b", ab),
        (",0,1\n0,5.5,2\n1,7,1\n2,4,4\n", "Column 1:Id|0|1", ab),
        (&format!("0,1\n{}", "5.5,2.0\n7.0,1.0\n4.0,4.0\n".repeat(4)), "0|1", &ab.repeat(4)),
        ("\"\",\"a\",\"b\"\n\"2\",5.5,2\n\"5\",7,1\n\"9\",4,4\n", "Column 1:Id|a|b", ab),
        ("\"\";\"a\";\"b\"\n\"1\";5,5;2\n\"2\";7;1\n\"3\";4;4\n", "Column 1:Id|a|b", ab),
        ("\"a\" \"b\"\n\"2\" 5.5 2\n\"5\" 7 1\n\"9\" 4 4\n", "Column 1:Id|a|b", ab),
        ("\"a\" \"b\"\n\"Fiat X1\" 5.5 2\n\"Ford, T\" 7 1\n\"Kia\" 4 4\n", "Column 1:Id|a|b", ab),
        ("a\tb\ng1\t5.5\t2\ng2\t7\t1\ng3\t4\t4\n", "Column 1:Id|a|b", ab),
        ("# a,b\n5.5e+00,2.0e+00\n7.0e+00,1.0e+00\n4.0e+00,4.0e+00\n", "a|b", ab),
        (
            "\u{feff}RespNr;age;score\n11;34;,5\n14; ;-,25\n19;51;#NULL!\n",
            "RespNr:Id|age|score",
            &[34.0, 0.5, NAN, -0.25, 51.0, NAN],
        ),
        ("day,wage\n05jan2024,.5\n06jan2024,.\n07jan2024,2\n", "day:Ignored|wage", &[0.5, 2.0]),
    ]);
}

#[test]
fn survey_tools_and_banks() {
    assert_read(&[
        (
            "StartDate,ResponseId,Q1,Q2\nStart Date,Response ID,\"How old, in years?\",How glad?\n\"{\"\"ImportId\"\":\"\"startDate\"\"}\",\"{\"\"ImportId\"\":\"\"_id\"\"}\",\"{\"\"ImportId\"\":\"\"QID1\"\"}\",\"{\"\"ImportId\"\":\"\"QID2\"\"}\"\n2024-01-05 10:00:00,R_1a,31,4\n2024-01-06 11:00:00,R_2b,45,2\n",
            "StartDate:Ignored|ResponseId:Id|Q1|Q2",
            &[31.0, 4.0, 45.0, 2.0],
        ),
        (
            "Respondent ID,Age,Rate us,\n,Open-Ended Response,Speed,Price\n118001,31,4,5\n118007,45,2,1\n",
            "Respondent ID:Id|Open-Ended Response|Speed|Price",
            &[31.0, 4.0, 5.0, 45.0, 2.0, 1.0],
        ),
        (
            "\"Konto:\";\"DE00 1234\";\n\"Von:\";\"01.01.2024\";\n\"Kontostand:\";\"1.234,56 EUR\";\n\n\"Buchungstag\";\"Text\";\"Kontonummer\";\"BLZ\";\"Betrag (EUR)\";\n\"02.01.2024\";\"Miete, Jan\";\"5501\";\"10020030\";\"-1.200,00\";\n\"03.01.2024\";\"Lohn\";\"77012\";\"50010060\";\"2.500,10\";\n",
            "Buchungstag:Ignored|Text:Id|Kontonummer:Id|BLZ:Ignored|Betrag (EUR)",
            &[-1200.0, 2500.1],
        ),
        (
            "Posting Date,Description,Amount,Balance,Check or Slip #\n01/02/2024,RENT,-1200.00,300.50,1041,\n01/03/2024,PAY,2500.00,2800.50,,\n01/04/2024,GAS,-40.00,2760.50,1042,\n",
            "Posting Date:Ignored|Description:Ignored|Amount|Balance|Check or Slip #:Id",
            &[-1200.0, 300.5, 2500.0, 2800.5, -40.0, 2760.5],
        ),
        (
            "geo\t2019 \t2020 \nAT\t1.5 \t: \nBE\t2.5 \t3 \nCH\t4 \t1 \n",
            "geo:Id|2019|2020",
            &[1.5, NAN, 2.5, 3.0, 4.0, 1.0],
        ),
    ]);
}

#[test]
fn numbers_as_names() {
    let cells = &[0.5, 0.25, 0.75, 0.1, 0.3, 0.2][..];
    assert_read(&[
        ("sample,400,410,420\nA,0.5,0.25,0.75\nB,0.1,0.3,0.2\n", "sample:Id|400|410|420", cells),
        (
            "id,400.5,402.1,403.8\n7,0.5,0.25,0.75\n3,0.1,0.3,0.2\n",
            "id:Id|400.5|402.1|403.8",
            cells,
        ),
        (",443,490,560\nA,0.5,0.25,0.75\nB,0.1,0.3,0.2\n", "Column 1:Id|443|490|560", cells),
        ("443,490,560\n0.5,0.25,0.75\n0.1,0.3,0.2\n", "443|490|560", cells),
        (
            "Probe;400,5;401;401,5\nA;0,5;0,25;0,75\nB;0,1;0,3;0,2\n",
            "Probe:Id|400,5|401|401,5",
            cells,
        ),
        ("land,1990,2000,2015\nA,0.5,0.25,0.75\nB,0.1,0.3,0.2\n", "land:Id|1990|2000|2015", cells),
        ("item,1,2,3\nA,0.5,0.25,0.75\nB,0.1,0.3,0.2\n", "item:Id|1|2|3", cells),
        ("land,2023\nA,5\nB,7\n", "land:Id|2023", &[5.0, 7.0]),
    ]);
}

#[test]
fn whole_measurements_and_first_rows_stay() {
    assert_read(&[
        ("age,height\n1,75\n2,86\n3,95\n", "age|height", &[1.0, 75.0, 2.0, 86.0, 3.0, 95.0]),
        ("n,ms\n10,7\n20,15\n30,31\n", "n|ms", &[10.0, 7.0, 20.0, 15.0, 30.0, 31.0]),
        (
            "A,1,2,3\nB,4,5,9\n",
            "Column 1:Id|Column 2|Column 3|Column 4",
            &[1.0, 2.0, 3.0, 4.0, 5.0, 9.0],
        ),
        (
            "1,20,300\n2.5,21,280\n",
            "Column 1|Column 2|Column 3",
            &[1.0, 20.0, 300.0, 2.5, 21.0, 280.0],
        ),
        (
            "100,200,255\n110,250,140\n",
            "Column 1|Column 2|Column 3",
            &[100.0, 200.0, 255.0, 110.0, 250.0, 140.0],
        ),
        ("a,b;;;\n1.5,2;;;\n3,4;;;\n", "a|b", &[1.5, 2.0, 3.0, 4.0]),
        ("a,b\n1,2\n3,5\nSource: Office 2024\nPage 1\n", "a|b", &[1.0, 2.0, 3.0, 5.0]),
        ("A,1990\nB,1985\nC,2001\n", "Column 1:Id|Column 2", &[1990.0, 1985.0, 2001.0]),
    ]);
}
