//! Lining two genomes up by innovation number, to mate them (§3.2) or compare them (§3.3).

use super::{Dice, Genome, LinkGene};

/// The chance that a link is disabled in the child if it is in either parent.
const STAY_DISABLED: f32 = 0.75;
/// c₃. Both c₁ and c₂ are 1, so excess and disjoint genes count alike.
const WEIGHT_COEFFICIENT: f32 = 0.4;

/// Finds the link with a given innovation number, for numbers that are asked in rising order.
fn matcher<'a>(mut links: &'a [LinkGene]) -> impl FnMut(u32) -> Option<&'a LinkGene> {
    move |innovation| {
        while let [link, later @ ..] = links {
            if link.innovation > innovation {
                break;
            }
            links = later;
            if link.innovation == innovation {
                return Some(link);
            }
        }
        None
    }
}

/// Makes `child`, a copy of the fitter parent, take each matching gene from `other` at even odds.
/// Disjoint and excess genes thus come from the fitter parent alone.
pub fn cross(child: &mut Genome, other: &Genome, dice: &mut Dice) {
    let mut matching = matcher(&other.links);
    for link in &mut child.links {
        let twin = *matching(link.innovation).unwrap_or(link);
        link.weight = [link.weight, twin.weight][dice.below(2)];
        if !(link.enabled && twin.enabled) {
            link.enabled = !dice.chance(STAY_DISABLED);
        }
    }
    for node in &mut child.nodes {
        if let Some(twin) = other.nodes.iter().find(|twin| twin.id == node.id) {
            *node = [*node, *twin][dice.below(2)];
        }
    }
}

/// δ = E + D + 0.4·W̄: the links that only one genome has, and the mean weight difference of those
/// that both have. It is not divided by the gene count, as the paper advises for small genomes.
pub fn compatibility(a: &Genome, b: &Genome) -> f32 {
    let mut matching = matcher(&b.links);
    let (mut shared, mut difference) = (0, 0.0);
    for link in &a.links {
        if let Some(twin) = matching(link.innovation) {
            shared += 1;
            difference += (link.weight - twin.weight).abs();
        }
    }
    let unmatched = a.links.len() + b.links.len() - 2 * shared;
    unmatched as f32 + WEIGHT_COEFFICIENT * difference / shared.max(1) as f32
}
