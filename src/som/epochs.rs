//! The algorithm of §3.2 from top to bottom: start, then compete and adapt in turn.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::competition::Share;
use super::messages::Adaptation;
use super::neighbourhood::Neighbourhood;
use super::quality::total_scatter;
use super::relaxation::temperature;
use super::tally::FixedPoint;
use super::totals::Totals;
use super::{
    Assignment, Crew, Lattice, Map, Params, Quality, Relaxation, Start, Update, online, schedule,
    start,
};
use crate::math::search::{Search, Wanted};
use crate::math::task::pause;
use crate::math::{Axes, Matrix, Summary, random};

/// What a watcher sees after a competition.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Observation {
    /// The radius of the coming update; at the end, of the last one.
    pub radius: f64,
    /// The rows that each unit wins.
    pub hits: Vec<u32>,
    /// N(i, j) of each link.
    pub link_counts: Vec<u32>,
    /// The length of each link: v, or α.
    pub link_lengths: Vec<f64>,
    /// The errors of the map as it stands.
    pub quality: Quality,
    /// The paper's R̃(w) = 1/N·Σₖ Σᵢ K(i, u*(xₖ))·‖xₖ − wᵢ‖², with K's factor 1/λ.
    pub cost: f64,
}

/// What the loop has to tell at a pause.
pub(super) enum News {
    /// The map after `epoch` of its `epochs` updates.
    Moved { map: Rc<Map>, epoch: u32, epochs: u32 },
    /// That map's competition is over.
    Competed(Option<Observation>),
}

/// Where the loop leaves its news.
pub(super) type Board = Rc<RefCell<Option<News>>>;

async fn post(board: &Board, news: News) {
    board.replace(Some(news));
    pause().await;
}

/// Trains a map on checked `params`, and returns its last competition.
pub(super) async fn train(
    data: Arc<Matrix>,
    summary: Summary,
    params: Params,
    crew: Crew,
    board: Board,
) -> Assignment {
    let Params { relaxation, watched, .. } = params;
    let team = crew.team(data.rows());
    team.deal(&data).await;
    let mut map = Rc::new(first_map(&data, &Axes::of(&data, &summary, 2).await, &params));
    let lattice = map.lattice.clone();
    let phases = schedule::phases(params.epochs, lattice.units(), data.rows());
    let radii = schedule::radii(phases, lattice.rows().max(lattice.cols()));
    let fixed = FixedPoint::new(&summary, data.rows());
    team.brief(&lattice, &fixed);
    let search = Search::new(data.clone(), team.rows_of(0)).await;
    let mut totals = Totals::new(fixed.clone());
    let mut own = Share::new(search, lattice.clone(), fixed).await;
    let scatter = if watched { total_scatter(&data, &summary.mean).await } else { 0.0 };
    let mut order = random::seeded(params.seed, "online order");

    let (mut epoch, epochs, mut before) = (0, radii.len(), None);
    loop {
        post(&board, News::Moved { map: map.clone(), epoch: epoch as u32, epochs: epochs as u32 })
            .await;
        let (last, radius) = (epoch == epochs, radii[epoch.min(epochs - 1)]);
        // Only DDR-SOM learns from a row's second unit.
        let (shown, learns) =
            (watched || last, matches!(relaxation, Relaxation::DataDriven { .. }));
        let wanted = if shown || learns { Wanted::BestTwo } else { Wanted::Best };
        let (tally, assignment) = team.compete(&mut own, &map.prototypes, wanted, shown).await;

        let squares =
            if watched { totals.squares(&map.prototypes, &tally, &assignment) } else { vec![] };
        let adaptation = Adaptation { tally: Cow::Borrowed(&tally), relaxation, radius, squares };
        let (mut prototypes, mut cost) = Default::default();
        let adapts = watched || (params.update == Update::Batch && !last);
        if adapts {
            let spare = before.take().and_then(Rc::into_inner).map(|map: Map| map.prototypes);
            let next = team.adapt(&map, &mut totals, &adaptation, spare).await;
            (prototypes, cost) = (next.prototypes, next.costs.iter().sum::<f64>());
        }

        let link_counts = tally.link_counts();
        let mut observation = None;
        if watched {
            observation = Some(Observation {
                radius,
                hits: tally.hits().to_vec(),
                link_counts: link_counts.to_vec(),
                link_lengths: relaxation.link_lengths(link_counts),
                quality: map.measure(&assignment, scatter).await,
                cost: cost / (temperature(radius) * data.rows() as f64),
            });
        }
        post(&board, News::Competed(observation)).await;
        if last {
            return assignment;
        }

        if params.update == Update::Online {
            let mut neighbourhood = Neighbourhood::new(&lattice, relaxation, link_counts, radius);
            let part = epoch as f64 / epochs as f64..(epoch + 1) as f64 / epochs as f64;
            prototypes =
                online::adapt(&map, &data, &summary, &mut neighbourhood, part, &mut order).await;
        }
        let next = Rc::new(Map { lattice: lattice.clone(), prototypes });
        before = adapts.then_some(std::mem::replace(&mut map, next));
        epoch += 1;
    }
}

fn first_map(data: &Matrix, axes: &Axes, params: &Params) -> Map {
    let automatic = || start::automatic_grid(data.rows(), &axes.deviations, params);
    let (rows, cols) = params.grid.unwrap_or_else(automatic);
    let lattice = Lattice::new(rows, cols, params.shape, params.torus)
        .expect("a given grid was checked, and an automatic one fits");
    let prototypes = match params.start {
        Start::Axes => start::along_axes(&lattice, axes, params.flip_second_axis),
        Start::Random => start::on_random_rows(lattice.units(), data, &axes.mean, params.seed),
    };
    Map { lattice, prototypes }
}
