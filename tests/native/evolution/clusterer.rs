//! A saved clusterer decodes as documented, shows its true network, and is checked when loaded.

use hexloom::math::Matrix;
use hexloom::neat::{Activation, Batch};
use hexloom::neat_clu::{Clusterer, Decoding, NodeKind};

use super::network::{grown, plain_value};
use crate::support::assert_close;

fn decoded(
    decoding: Decoding,
    k: usize,
    rows: usize,
    output: impl Fn(usize, usize) -> f64,
) -> Vec<u32> {
    let mut labels = vec![];
    decoding.decode(k, &Batch::new(decoding.outputs(k), rows, output), 0, &mut labels);
    labels
}

#[test]
fn binary_codes_are_spread_over_the_clusters_as_in_the_paper() {
    let all_codes = |k: usize| {
        let bits = Decoding::Binary.outputs(k);
        decoded(Decoding::Binary, k, 1 << bits, |code, bit| (code >> (bits - 1 - bit) & 1) as f64)
    };
    assert_eq!(all_codes(3), [0, 1, 1, 2]);
    for k in 2..=64 {
        let labels = all_codes(k);
        let codes = labels.len() as u32;
        assert!((0..codes).map(|code| (2 * code + 1) * k as u32 / (2 * codes)).eq(labels));
    }
}

#[test]
fn the_largest_output_wins_and_the_first_of_equals() {
    let rows = [[0.0, 2.0, 1.0], [-3.0, -2.0, -1.0], [1.0, 1.0, 1.0], [0.0, 4.0, 4.0]];
    assert_eq!(decoded(Decoding::Largest, 3, 4, |row, output| rows[row][output]), [1, 2, 0, 1]);
}

fn example() -> Clusterer {
    let (centre, genome) = (vec![1.0, 2.0, 3.0], grown(3, 5));
    Clusterer { k: 2, centre, spread: 2.0, decoding: Decoding::Largest, genome }
}

#[test]
fn the_shown_nodes_and_links_are_the_network_that_runs() {
    let (clusterer, row) = (example(), Matrix::new(3, vec![2.0, 0.0, 4.0]));
    let (nodes, links) = (clusterer.nodes(), clusterer.links());
    let kinds = [(NodeKind::Input, 3), (NodeKind::Output, 2), (NodeKind::Hidden, 5)];
    assert!(nodes.iter().map(|node| node.kind).eq(kinds.iter().flat_map(|&(k, n)| vec![k; n])));
    assert!(links.iter().all(|link| nodes[link.from].depth < nodes[link.to].depth));
    let response = |node| f64::from(clusterer.responses(&row, node)[0]);
    for (node, view) in (3..).zip(&nodes[3..5]) {
        let feeds = links.iter().filter(|link| link.to == node);
        let sum: f64 = feeds.map(|link| f64::from(link.weight) * response(link.from)).sum();
        assert_close(response(node), sum + f64::from(view.bias), 1e-4);
        let expected = plain_value(&clusterer.genome, &[0.5, -1.0, 0.5], node + 5);
        assert_close(response(node), expected, 1e-4);
    }
}

#[test]
fn a_damaged_clusterer_is_refused() {
    assert_eq!(example().check(3), Ok(()));
    assert!(example().check(4).is_err());
    let damages: [fn(&mut Clusterer); 13] = [
        |model| model.k = 0,
        |model| model.k = 3,
        |model| model.k = usize::MAX,
        |model| model.spread = 0.0,
        |model| model.centre[1] = f64::NAN,
        |model| model.genome.nodes.truncate(1),
        |model| model.genome.nodes[0].activation = Activation::Linear,
        |model| model.genome.nodes[6].bias = f32::INFINITY,
        |model| model.genome.links[0].to = 1,
        |model| model.genome.links[0].to = 999,
        |model| (model.genome.links[0].from, model.genome.links[0].to) = (4, 4),
        |model| (model.genome.links[0].from, model.genome.links[0].to) = (5, 4),
        |model| model.genome.links.push(model.genome.links[0]),
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        let mut clusterer = example();
        damage(&mut clusterer);
        assert!(clusterer.check(3).is_err(), "damage {index}");
    }
}
