//! Mutation of weights and of structure (§3.1).

use super::innovation::Change;
use super::{
    Activation, Dice, Genome, Growth, Innovations, LinkGene, MOST_HIDDEN, NodeGene, Settings, Steps,
};

const MUTATE_WEIGHTS: f32 = 0.8;
const CHANGE_ACTIVATION: f32 = 0.05;
/// A joined node starts with weak links to the outputs, so that it barely upsets its genome.
const JOIN_DEVIATION: f32 = 0.1;
/// Pairs of places drawn in search of one that has no link yet.
const LINK_ATTEMPTS: u32 = 20;

/// Mutates a child. It grows only while it has fewer than `most_links`.
pub fn mutate(
    genome: &mut Genome,
    settings: &Settings,
    most_links: usize,
    innovations: &mut Innovations,
    dice: &mut Dice,
) {
    if dice.chance(MUTATE_WEIGHTS) {
        mutate_weights(genome, settings.steps, dice);
    }
    if settings.growth == Growth::Join && genome.hidden() > 0 && dice.chance(CHANGE_ACTIVATION) {
        let node = dice.below(genome.hidden());
        genome.nodes[node].activation = bending(dice);
    }
    if genome.links.len() < most_links {
        if dice.chance(settings.add_node) {
            add_node(genome, settings.growth, innovations, dice);
        }
        if dice.chance(settings.add_link) {
            add_link(genome, innovations, dice);
        }
    }
}

/// A changed weight moves by N(0, δ²), or is replaced by a draw from N(0, 4δ²).
fn mutate_weights(genome: &mut Genome, steps: Steps, dice: &mut Dice) {
    let (delta, changed, replaced) = match steps {
        Steps::Fixed(delta) => (delta, 1.0, 0.1),
        Steps::Mixed => {
            let changed = if dice.chance(0.5) { 1.0 } else { 0.2 };
            (libm::expf(dice.uniform() * libm::logf(0.01)), changed, changed * 0.01)
        }
    };
    genome.weights_mut().for_each(|weight| {
        let (uniform, normal) = dice.uniform_and_normal();
        // A table in place of branches, which could not be predicted.
        let fate = usize::from(uniform < changed) + usize::from(uniform < replaced);
        let [kept, step] = [[1.0, 0.0], [1.0, 1.0], [0.0, 2.0]][fate];
        *weight = *weight * kept + normal * delta * step;
    });
}

fn bending(dice: &mut Dice) -> Activation {
    Activation::BENDING[dice.below(Activation::BENDING.len())]
}

/// Links two places that had no link, if it finds any.
pub fn add_link(genome: &mut Genome, innovations: &mut Innovations, dice: &mut Dice) {
    // Without a hidden node, every link that could exist does.
    for _ in 0..if genome.hidden() > 0 { LINK_ATTEMPTS } else { 0 } {
        let to = usize::from(genome.inputs) + dice.below(genome.nodes.len());
        let (from, to) = (dice.below(to.min(genome.first_output())) as u16, to as u16);
        if !genome.links.iter().any(|link| (link.from, link.to) == (from, to)) {
            if let Some(number) = innovations.mark(Change::Link(genome.id(from), genome.id(to)), 1)
            {
                insert_link(genome, LinkGene::new(number, from, to, dice.normal()));
            }
            return;
        }
    }
}

/// Adds a hidden node, unless the genome has [`MOST_HIDDEN`].
pub fn add_node(
    genome: &mut Genome,
    growth: Growth,
    innovations: &mut Innovations,
    dice: &mut Dice,
) {
    if genome.hidden() < MOST_HIDDEN {
        match growth {
            Growth::Split => split(genome, innovations, dice),
            Growth::Join => join(genome, innovations, dice),
        }
    }
}

/// Disables a link, and bridges it with a link of weight 1, a node and a link of the old weight.
fn split(genome: &mut Genome, innovations: &mut Innovations, dice: &mut Dice) {
    let pick = dice.below(genome.links.iter().filter(|link| link.enabled).count());
    let Some(link) = genome.links.iter_mut().filter(|link| link.enabled).nth(pick) else { return };
    let Some(id) = innovations.mark(Change::Split(link.innovation), 3) else { return };
    link.enabled = false;
    let LinkGene { from, to, weight, .. } = *link;
    let place = to.min(genome.first_output() as u16);
    insert_node(genome, place, NodeGene { id, activation: Activation::Sigmoid, bias: 0.0 });
    insert_link(genome, LinkGene::new(id + 1, from, place, 1.0));
    insert_link(genome, LinkGene::new(id + 2, place, to + 1, weight));
}

fn join(genome: &mut Genome, innovations: &mut Innovations, dice: &mut Dice) {
    let (inputs, outputs) = (genome.inputs, genome.outputs);
    let Some(id) = innovations.fresh(u32::from(1 + inputs + outputs)) else { return };
    let place = genome.first_output() as u16;
    insert_node(genome, place, NodeGene { id, activation: bending(dice), bias: dice.normal() });
    let incoming = (0..inputs).map(|from| (from, place, 1.0));
    let outgoing = (1..=outputs).map(|offset| (place, place + offset, JOIN_DEVIATION));
    for (offset, (from, to, deviation)) in (1..).zip(incoming.chain(outgoing)) {
        genome.links.push(LinkGene::new(id + offset, from, to, deviation * dice.normal()));
    }
}

fn insert_node(genome: &mut Genome, place: u16, node: NodeGene) {
    genome.nodes.insert(usize::from(place - genome.inputs), node);
    for link in &mut genome.links {
        link.from += u16::from(link.from >= place);
        link.to += u16::from(link.to >= place);
    }
}

fn insert_link(genome: &mut Genome, link: LinkGene) {
    let index = genome.links.partition_point(|other| other.innovation < link.innovation);
    genome.links.insert(index, link);
}
