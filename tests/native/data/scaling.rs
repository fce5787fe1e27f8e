//! Scalings follow their formulas, and a model scales new rows as it did its own.

use hexloom::table::{Error, Feature, Role, Scale};

use super::{open, open_choosing, with_role};

#[test]
fn each_scale_follows_its_formula() {
    let table = open("x\n0\n1\n2\n3\n14\n");
    for (scale, centre, spread) in [
        (Scale::Zscore, 4.0, 32.5_f64.sqrt()),
        (Scale::Robust, 2.0, 2.0),
        (Scale::Range, 0.0, 14.0),
        (Scale::None, 0.0, 1.0),
    ] {
        let prepared = table.prepare(scale).unwrap();
        let feature = &prepared.features[0];
        assert_eq!((feature.centre, feature.spread, feature.mean), (centre, spread, 4.0));
        assert_eq!(prepared.data.values()[1], (1.0 - centre) / spread);
        assert_eq!(feature.unscale(2.0), centre + 2.0 * spread);
    }
}

#[test]
fn robust_falls_back_on_the_deviation() {
    let prepared = open("x\n0\n0\n0\n0\n5\n").prepare(Scale::Robust).unwrap();
    assert_eq!(prepared.features[0].spread, 5_f64.sqrt());
}

#[test]
fn a_constant_feature_scales_to_zero() {
    let table = open_choosing("x,c\n1,0.1\n2,0.1\n3,0.1\n", &with_role("c", Role::Feature));
    assert_eq!(
        table.prepare(Scale::Zscore).unwrap().data.values(),
        [-1.0, 0.0, 0.0, 0.0, 1.0, 0.0]
    );
}

#[test]
fn extreme_sizes_need_a_scale() {
    for file in ["x\n1e80\n2e80\n3e80\n", "x\n1e-200\n2e-200\n3e-200\n"] {
        let table = open(file);
        crate::support::assert_close(
            table.prepare(Scale::Zscore).unwrap().data.values()[2],
            1.0,
            1e-12,
        );
        assert!(table.prepare(Scale::None).unwrap_err().to_string().contains("zscore"));
    }
}

#[test]
fn new_rows_match_by_name_in_any_order() {
    let features = open("x,body_mass\n0,1\n10,3\n").prepare(Scale::Range).unwrap().features;
    let new = open("Body Mass,extra,x\n2,a,8\n").prepare_like(&features).unwrap().0;
    assert_eq!(new.data.values(), [0.8, 0.5]);
    let error = open("x\n8\n").prepare_like(&features).unwrap_err();
    assert!(error.to_string().starts_with("The model needs 'body_mass'"));
}

#[test]
fn a_damaged_scaling_is_refused() {
    let table = open("x\n0\n10\n");
    for (centre, spread) in [(0.0, 0.0), (0.0, -1.0), (f64::NAN, 1.0), (0.0, f64::INFINITY)] {
        let feature = Feature { column: "x".into(), centre, spread, ..Feature::default() };
        assert_eq!(table.prepare_like(&[feature]), Err(Error::DamagedFeatures));
    }
}
