//! The geometry of the grid.

use hexloom::math::{Matrix, squared_distance};
use hexloom::som::{Lattice, LatticeShape, Map, link_length};

use super::sheet;
use crate::support::assert_close;

#[test]
fn figure_1_has_three_hops_and_a_weighted_path_of_3_91() {
    let lattice = sheet(4, 4);
    let way = [(0, 0), (1, 0), (1, 1), (2, 2)].map(|(row, col)| lattice.unit(row, col));
    let mut lengths = vec![1.9; lattice.links().len()];
    for (&[a, b], length) in way.array_windows().zip([1.52, 1.09, 1.3]) {
        lengths[lattice.link(a, b).unwrap()] = length;
    }
    assert_eq!(lattice.path(way[0], way[3], None).lengths, [1.0; 3]);
    let path = lattice.path(way[0], way[3], Some(&lengths));
    assert_eq!(path.units, way);
    assert_close(path.lengths.iter().sum(), 3.91, 1e-12);
}

#[test]
fn link_length_is_the_papers_formula_and_never_overflows() {
    let e = ((4.0 - 7.0) / (0.5 * 4.0_f64)).exp();
    assert_close(link_length(7.0, 4.0, 0.5), (1.0 + 2.0 * e) / (1.0 + e), 1e-14);
    assert_eq!([0.0, 4.0, 1e9].map(|shared| link_length(shared, 4.0, 1e-320)), [2.0, 1.5, 1.0]);
    assert_eq!(link_length(0.0, 0.0, 0.5), 1.5);
}

#[test]
fn the_midpoints_of_an_ideal_map_have_no_topographic_error() {
    let lattice = sheet(7, 11);
    assert_eq!((lattice.row_col(9), lattice.unit(2, 1)), ((2, 1), 9));
    let positions: Vec<_> = (0..77).map(|unit| lattice.position(unit)).collect();
    let midpoint = |&[a, b]: &[u32; 2]| {
        [0, 1].map(|i| (positions[a as usize][i] + positions[b as usize][i]) / 2.0)
    };
    let data = Matrix::from_rows(&Vec::from_iter(lattice.links().iter().map(midpoint)));
    let map = Map { lattice, prototypes: Matrix::from_rows(&positions) };
    let quality = map.quality(&data, &map.assign(&data));
    assert_eq!((data.rows(), quality.te), (196, 0.0));
    assert_close(quality.qe, 0.25, 1e-12);
}

#[test]
fn a_hexagon_is_linked_to_the_six_that_touch_it() {
    let lattice = sheet(5, 5);
    let touches = |&unit: &usize| {
        (squared_distance(&lattice.position(12), &lattice.position(unit)) - 1.0).abs() < 1e-9
    };
    let mut neighbours: Vec<_> = lattice.neighbours(12).collect();
    neighbours.sort();
    assert_eq!(neighbours.len(), 6);
    assert_eq!(neighbours, Vec::from_iter((0..25).filter(touches)));
}

#[test]
fn a_torus_has_no_border() {
    for (shape, degree) in [(LatticeShape::Hexagonal, 6), (LatticeShape::Square, 4)] {
        let lattice = Lattice::new(4, 3, shape, true).unwrap();
        for unit in 0..12 {
            let touches =
                |&other: &usize| (lattice.straight_distance(unit, other) - 1.0).abs() < 1e-9;
            assert_eq!(
                (0..12).filter(touches).filter(|&other| lattice.linked(unit, other)).count(),
                degree
            );
        }
        assert_eq!(lattice.links().len(), 6 * degree);
    }
}

#[test]
fn the_border_does_not_stand_out_in_the_u_matrix() {
    let map = Map { lattice: sheet(3, 1), prototypes: Matrix::new(1, vec![0.0, 1.0, 2.0]) };
    assert_eq!(map.u_matrix(), [1.0; 3]);
}

#[test]
fn the_u_matrix_of_a_torus_wraps_around() {
    let lattice = Lattice::new(4, 4, LatticeShape::Square, true).unwrap();
    let prototypes = Matrix::new(1, (0..16).map(|unit| lattice.row_col(unit).1 as f64).collect());
    assert_eq!(
        Map { lattice, prototypes }.u_matrix(),
        [[1.0; 4], [0.5; 4], [0.5; 4], [1.0; 4]].concat()
    );
}
