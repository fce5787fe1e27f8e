use hexloom::run::{Link, Spec, View};
use proptest::prelude::*;

use crate::support::{quick, text};

fn link() -> impl Strategy<Value = Link> {
    let points = prop::option::of(prop::collection::vec(any::<[u8; 2]>(), 0..Link::MOST_POINTS));
    (
        any::<(bool, Option<u32>, Option<u32>, Option<String>)>(),
        prop::option::of(1e-3..10.0),
        points,
    )
        .prop_map(|((compare, round, seed, sample), sigma, points)| Link {
            spec: Spec { seed, sigma, ..Spec::default() },
            compare,
            round,
            sample,
            points,
            ..Link::default()
        })
}

proptest! {
    #![proptest_config(quick(300))]

    #[test]
    fn a_link_survives_the_address_bar(link in link()) {
        let text = link.encode().unwrap();
        prop_assert!(text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)));
        prop_assert_eq!(Link::decode(&text).unwrap(), link);
    }

    #[test]
    fn a_cut_or_mistyped_link_is_never_taken_for_another(link in link(), place: prop::sample::Index, typo: char) {
        let text = link.encode().unwrap();
        let at = place.index(text.len());
        prop_assert!(Link::decode(&text[..at]).is_err());
        let mistyped = format!("{}{typo}{}", &text[..at], &text[at + 1..]);
        prop_assert_eq!(Link::decode(&mistyped).is_ok(), mistyped == text);
    }
}

#[test]
fn the_stored_version_1_link_opens_whole() {
    let link = Link::decode(text("tests/fixtures/v1/link.txt").trim()).unwrap();
    let spec = serde_json::from_str(
        r#"{"sigma":0.2,"k":2,"fitnessChanges":[{"generation":5,"fitness":"ch"}]}"#,
    )
    .unwrap();
    let points = Some(vec![[0, 255], [17, 40], [200, 3]]);
    assert_eq!(
        link,
        Link {
            view: View::Evolve,
            compare: true,
            spec,
            points,
            round: Some(12),
            ..Link::default()
        }
    );
}

#[test]
fn a_newer_or_oversized_link_says_so() {
    assert!(Link::decode("v2.whatever").unwrap_err().to_string().contains("format version 2"));
    assert!(Link::decode(&"v1.".repeat(9000)).unwrap_err().to_string().contains("limit of 16,000"));
    let points = Some(vec![[1, 1]; Link::MOST_POINTS + 1]);
    assert!(Link { points, ..Link::default() }.encode().is_err());
}
