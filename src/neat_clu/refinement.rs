//! Refinement, which is k-means helping: a genome's weights descend toward the labels that one
//! step of Lloyd's iteration makes of its own, in the space where it is judged.

use wide::f32x4;

use super::judge::Judge;
use crate::kmeans;
use crate::math::Matrix;
use crate::neat::{BLOCK_ROWS, Block, Genome, Gradient, exp};
use crate::validity::distance::squared;

const STEPS: u32 = 30;
const STEPS_PER_TARGET: u32 = 10;
/// Adam's rate, β₁, β₂ and ε (Kingma and Ba 2015).
const RATE: f32 = 0.1;
const DECAYS: [f32; 2] = [0.9, 0.99];
const EPSILON: f32 = 1e-8;

/// One genome's descent on the softmax cross-entropy of its outputs.
pub struct Refinement {
    pub genome: Genome,
    steps: u32,
    /// Each row's wanted cluster, padded to whole blocks with −1.
    targets: Vec<Block>,
    errors: Vec<Block>,
    gradient: Gradient,
    /// Each weight's running mean slope and squared slope.
    moments: Vec<[f32; 2]>,
    /// β₁ᵗ and β₂ᵗ.
    decayed: [f32; 2],
}

impl Refinement {
    pub fn new(genome: Genome) -> Self {
        Self {
            moments: vec![[0.0; 2]; genome.links.len() + genome.nodes.len()],
            genome,
            steps: 0,
            targets: vec![],
            errors: vec![],
            gradient: Gradient::default(),
            decayed: [1.0; 2],
        }
    }

    /// Takes one step of Adam, and says whether it was the last.
    // Inlined, it would be compiled with the loop over genomes, and delay a wasm engine's
    // optimiser in the many runs that never refine.
    #[inline(never)]
    pub fn step(&mut self, judge: &mut Judge) -> bool {
        judge.run(&self.genome);
        if self.steps.is_multiple_of(STEPS_PER_TARGET) {
            judge.decode(&self.genome);
            self.targets = vec![[f32x4::splat(-1.0); _]; judge.batch.width()];
            let targets: &mut [f32] = bytemuck::cast_slice_mut(&mut self.targets);
            let labels = lloyd_step(judge.space.points(), &judge.labels, judge.k);
            targets.iter_mut().zip(labels).for_each(|(target, label)| *target = label as f32);
        }
        self.find_errors(judge);
        self.descend(judge);
        self.steps += 1;
        self.steps == STEPS
    }

    /// ∂loss/∂output = (softmax − [output is the target])/rows.
    fn find_errors(&mut self, judge: &Judge) {
        let (batch, first) = (&judge.batch, self.genome.first_output());
        self.errors.clear();
        (0..judge.k).for_each(|output| self.errors.extend_from_slice(batch.blocks(first + output)));
        let (errors, stride) = (self.errors.as_flattened_mut(), batch.width() * BLOCK_ROWS / 4);
        for (lane, target) in self.targets.as_flattened().iter().enumerate() {
            let outputs = (0..judge.k).map(|output| output * stride + lane);
            let highest = outputs.clone().fold(errors[lane], |most, at| most.fast_max(errors[at]));
            let mut total = f32x4::ZERO;
            for at in outputs.clone() {
                errors[at] = exp(errors[at] - highest);
                total += errors[at];
            }
            let share = target.simd_ge(f32x4::ZERO) & f32x4::splat(1.0 / batch.rows() as f32);
            for (output, at) in outputs.enumerate() {
                let wanted = target.simd_eq(f32x4::splat(output as f32)) & f32x4::ONE;
                errors[at] = (errors[at] / total - wanted) * share;
            }
        }
    }

    fn descend(&mut self, judge: &Judge) {
        let slopes = self.gradient.of(&self.genome, &judge.network, &judge.batch, &self.errors);
        self.decayed = [self.decayed[0] * DECAYS[0], self.decayed[1] * DECAYS[1]];
        let genes = self.genome.weights_mut().zip(slopes).zip(&mut self.moments);
        for ((weight, slope), [mean, square]) in genes {
            *mean += (1.0 - DECAYS[0]) * (slope - *mean);
            *square += (1.0 - DECAYS[1]) * (slope * slope - *square);
            let deviation = (*square / (1.0 - self.decayed[1])).sqrt();
            let step = RATE * *mean / (1.0 - self.decayed[0]) / (deviation + EPSILON);
            // A deep chain of squares can overflow a slope.
            if step.is_finite() {
                *weight -= step;
            }
        }
    }
}

/// Each row's nearest centroid of the clusters in `labels`. An empty cluster restarts at the row
/// that is farthest from every centroid.
fn lloyd_step(points: &Matrix, labels: &[u32], k: usize) -> Vec<u32> {
    let (mut centroids, mut sizes) = (Matrix::zeros(k, points.cols()), vec![0.0; k]);
    for (row, &label) in points.iter().zip(labels) {
        sizes[label as usize] += 1.0;
        centroids.row_mut(label as usize).iter_mut().zip(row).for_each(|(sum, cell)| *sum += cell);
    }
    let (full, empty): (Vec<usize>, Vec<usize>) = (0..k).partition(|&cluster| sizes[cluster] > 0.0);
    for &cluster in &full {
        centroids.row_mut(cluster).iter_mut().for_each(|sum| *sum /= sizes[cluster]);
    }
    let (mut gaps, mut unmeasured) = (vec![f64::INFINITY; points.rows()], full);
    for cluster in empty {
        for (gap, row) in gaps.iter_mut().zip(points.iter()) {
            *gap =
                unmeasured.iter().map(|&at| squared(row, centroids.row(at))).fold(*gap, f64::min);
        }
        let farthest =
            (0..gaps.len()).fold(0, |far, row| if gaps[row] > gaps[far] { row } else { far });
        centroids.row_mut(cluster).copy_from_slice(points.row(farthest));
        unmeasured = vec![cluster];
    }
    kmeans::label(&centroids, points)
}
