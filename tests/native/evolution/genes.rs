//! Historical markings, crossover, compatibility and species work as in the NEAT paper.

use hexloom::neat::{
    Dice, Genome, Growth, Innovations, LinkGene, MOST_HIDDEN, Population, Settings, add_node,
    compatibility, cross,
};

use super::network::grown;
use crate::support::assert_close;

/// A genome that has links with these innovation numbers, all of one weight.
fn marked(innovations: &[u32], weight: f32) -> Genome {
    let links = innovations.iter().map(|&number| LinkGene::new(number, 0, 1, weight)).collect();
    Genome { links, ..Genome::default() }
}

/// The parents of the paper's Figure 4.
fn figure_4() -> [Genome; 2] {
    [marked(&[1, 2, 3, 4, 5, 8], 1.0), marked(&[1, 2, 3, 4, 5, 6, 7, 9, 10], 3.0)]
}

#[test]
fn compatibility_counts_unmatched_genes_and_the_mean_weight_difference() {
    let [a, b] = figure_4();
    assert_close(compatibility(&a, &b).into(), 3.0 + 2.0 + 0.4 * 2.0, 1e-6);
    assert_eq!(compatibility(&a, &b), compatibility(&b, &a));
    assert_eq!(compatibility(&b, &b), 0.0);
}

#[test]
fn matching_genes_come_from_either_parent_and_the_rest_from_the_fitter() {
    let [mut other, fitter] = figure_4();
    other.links[4].enabled = false;
    let (mut dice, mut inherited, mut disabled) = (Dice::new(1), [0.0; 9], [0.0; 9]);
    for _ in 0..4_000 {
        let mut child = fitter.clone();
        cross(&mut child, &other, &mut dice);
        assert!(child.links.iter().map(|link| link.innovation).eq([1, 2, 3, 4, 5, 6, 7, 9, 10]));
        for (index, link) in child.links.iter().enumerate() {
            inherited[index] += f64::from(link.weight == 1.0) / 4_000.0;
            disabled[index] += f64::from(!link.enabled) / 4_000.0;
        }
    }
    for index in 0..9 {
        assert_close(inherited[index], if index < 5 { 0.5 } else { 0.0 }, 0.06);
        assert_close(disabled[index], if index == 4 { 0.75 } else { 0.0 }, 0.06);
    }
}

#[test]
fn a_split_bridges_its_link_and_is_marked_alike_within_a_generation() {
    let (mut dice, mut innovations) = (Dice::new(1), Innovations::new(1, 1));
    let mut split = |innovations: &mut Innovations| {
        let mut genome = Genome::minimal(1, 1, &mut dice);
        add_node(&mut genome, Growth::Split, innovations, &mut dice);
        let weight = genome.links[0].weight;
        let links = genome.links.iter().map(|link| (link.from, link.to, link.weight, link.enabled));
        assert!(links.eq([(0, 2, weight, false), (0, 1, 1.0, true), (1, 2, weight, true)]));
        [genome.nodes[0].id, genome.links[1].innovation, genome.links[2].innovation]
    };
    let first = split(&mut innovations);
    assert_eq!(split(&mut innovations), first);
    innovations.start_generation();
    assert!(split(&mut innovations)[0] > first[2]);
}

#[test]
fn growth_stops_at_the_most_hidden_nodes_with_the_links_in_order() {
    let genome = grown(1, 2 * MOST_HIDDEN);
    assert_eq!((genome.hidden(), genome.check()), (MOST_HIDDEN, Ok(())));
    assert!(genome.links.is_sorted_by(|a, b| a.innovation < b.innovation));
}

#[test]
fn a_stagnant_population_keeps_its_size_and_its_best_for_5000_generations() {
    // Nothing can improve on a constant, or on a fitness that is soon at its ceiling.
    let judges: [fn(&Genome) -> f64; 2] =
        [|_| -3.0, |genome| f64::from(genome.links[0].weight.min(2.0)) - 9.0];
    for mut judge in judges {
        let mut population = Population::new(2, 2, 31, Settings::paper(0.5), 1);
        let (mut best, mut most_species) = (f64::MIN, 0);
        for _ in 0..5_000 {
            let unfinished = std::iter::repeat_with(|| population.advance(&mut judge));
            assert_eq!(unfinished.take_while(|done| !done).count(), 30);
            assert_eq!(population.species().map(|(_, size)| size).sum::<u32>(), 31);
            assert!(population.champion().fitness >= best);
            best = population.champion().fitness;
            most_species = most_species.max(population.species().count());
        }
        assert!(most_species > 2, "there were species to stagnate");
        assert!(population.members().iter().all(|member| member.genome.check().is_ok()));
    }
}
