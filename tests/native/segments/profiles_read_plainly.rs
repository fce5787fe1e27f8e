use hexloom::math::Matrix;
use hexloom::segments::{self, Profile};
use hexloom::table::Feature;

use crate::support::assert_close;

fn feature(column: &str, category: Option<&str>) -> Feature {
    Feature {
        column: column.into(),
        category: category.map(Into::into),
        spread: 1.0,
        ..Feature::default()
    }
}

/// Features whose mean and deviation are those of `data`.
fn fitted(data: &Matrix, features: &[Feature]) -> Vec<Feature> {
    let fit = |((at, mean), feature): ((usize, f64), &Feature)| {
        let squares =
            Vec::from_iter(data.iter().map(|row| (row[at] - mean).powi(2)).filter(|x| !x.is_nan()));
        let deviation =
            (squares.iter().sum::<f64>() / squares.len() as f64).sqrt() * feature.spread;
        Feature { mean: feature.unscale(mean), deviation, ..feature.clone() }
    };
    data.column_means().into_iter().enumerate().zip(features).map(fit).collect()
}

fn profiles(data: &Matrix, labels: &[u32], count: usize, features: &[Feature]) -> Vec<Profile> {
    segments::profiles(data, labels, count, &fitted(data, features))
}

#[test]
fn traits_are_in_the_files_units_and_skip_missing_cells() {
    let data = Matrix::from_rows(&[
        [-1.0, 7.0],
        [f64::NAN, 7.0],
        [-1.0, 7.0],
        [1.0, f64::NAN],
        [1.0, f64::NAN],
    ]);
    let income = Feature { centre: 50.0, spread: 10.0, ..feature("Income", None) };
    let found = profiles(&data, &[0, 0, 0, 1, 1], 2, &[income, feature("Age", None)]);
    let figures = |segment: usize| -> Vec<_> {
        found[segment]
            .traits
            .iter()
            .map(|t| (t.feature.as_str(), t.mean, t.overall, t.effect))
            .collect()
    };
    assert_eq!(figures(0), [("Income", 40.0, 50.0, -1.0), ("Age", 7.0, 7.0, 0.0)]);
    assert_eq!(figures(1), [("Income", 60.0, 50.0, 1.0)]);
    assert_eq!((found[0].size, found[0].description.as_str()), (3, "low Income"));
    assert_eq!((found[1].size, found[1].description.as_str()), (2, "high Income"));
}

#[test]
fn effects_are_in_deviations_whatever_the_scale() {
    let data = Matrix::from_rows(&[
        [1e9, 0.0],
        [1e9 + 600.0, 0.0],
        [1e9 + 200.0, 0.1],
        [1e9 + 800.0, 0.1],
    ]);
    let found =
        &profiles(&data, &[0, 0, 1, 1], 2, &[feature("Stamp", None), feature("Dose", None)])[1];
    assert_eq!(found.description, "high Dose, slightly high Stamp");
    assert_close(found.traits[1].effect, 0.1_f64.sqrt(), 1e-9);
}

#[test]
fn a_text_column_is_named_once_by_the_category_that_the_rows_have() {
    let features = ["Biscoe", "Dream", "Torgersen"].map(|island| feature("Island", Some(island)));
    let islands = [0, 0, 0, 0, 0, 0, 1, 1, 2];
    let rows = islands.map(|island| [0, 1, 2].map(|column| f64::from(column == island)));
    let found = profiles(&Matrix::from_rows(&rows), &[0, 0, 0, 0, 0, 0, 1, 1, 1], 2, &features);
    assert_eq!(found[0].description, "Island always Biscoe");
    assert_eq!(found[1].description, "Island mostly Dream");
}

#[test]
fn a_group_without_traits_or_rows_says_so() {
    let found =
        segments::profiles(&Matrix::new(1, vec![0.1; 7]), &[0; 7], 2, &[feature("Dose", None)]);
    assert_eq!(found[0].description, "close to the average");
    assert_eq!((found[1].description.as_str(), found[1].traits.len()), ("no rows", 0));
}

#[test]
fn groups_with_the_same_traits_say_how_they_differ() {
    let data = Matrix::new(1, vec![0.0, 0.0, 0.0, 0.0, 8.0, 10.0]);
    let found = profiles(&data, &[0, 0, 0, 0, 1, 2], 3, &[feature("Dose", None)]);
    assert_eq!(
        Vec::from_iter(found.iter().map(|found| found.description.as_str())),
        ["low Dose", "high Dose; the lower Dose", "high Dose; the higher Dose"]
    );
}
