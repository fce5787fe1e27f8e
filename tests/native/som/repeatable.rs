//! One spec gives the same bits however it is run.

use std::sync::{Arc, mpsc};

use hexloom::math::Matrix;
use hexloom::som::{
    Crew, Epochs, Helper, Params, Relaxation, Start, Step, Training, Update, useful_workers,
};

use super::{clustered, history, train, watch, with_holes};
use crate::support::{sample, zscored};

#[test]
fn stepping_and_watching_equal_running_at_once() {
    let data = zscored(&sample("iris").0);
    for (start, update) in [(Start::Axes, Update::Batch), (Start::Random, Update::Online)] {
        let params = Params { start, update, seed: 7, ..Params::default() };
        let (map, assignment) = train(&data, &params);
        let history = watch(&data, &params);
        assert_eq!(history.len(), 31);
        assert_eq!(history[30].0, map);
        assert_eq!(history[30].1.quality, map.quality(&data, &assignment));
        let reseeded = train(&data, &Params { seed: 8, ..params }).0;
        assert_eq!(reseeded == map, start == Start::Axes);
    }
}

#[test]
fn a_plain_som_is_the_same_whether_or_not_its_second_units_are_looked_for() {
    let params =
        Params { relaxation: Relaxation::NONE, epochs: Epochs::Count(8), ..Params::default() };
    for data in
        [clustered(600, 3, 1), with_holes(&clustered(600, 30, 2), 0.05), clustered(600, 200, 3)]
    {
        let (map, assignment) = train(&data, &params);
        assert_eq!(watch(&data, &params)[8].0, map);
        assert_eq!(assignment, map.assign(&data));
    }
}

#[test]
fn every_epoch_is_reported_and_progress_only_rises() {
    let params = Params { epochs: Epochs::Count(4), ..Params::default() };
    let mut training = Training::new(Arc::new(clustered(500, 3, 1)), &params).unwrap();
    let (mut reported, mut progress) = (vec![], 0.0);
    while let step @ (Step::Working | Step::Epoch) = training.step() {
        assert!(training.progress() >= progress);
        progress = training.progress();
        reported.extend((step == Step::Epoch).then(|| (training.epoch(), training.is_trained())));
    }
    assert_eq!(reported, [(0, false), (1, false), (2, false), (3, false), (4, true)]);
    assert_eq!((progress, training.step()), (1.0, Step::Done));
}

#[test]
fn any_number_of_workers_gives_the_same_bits() {
    let online = Params { update: Update::Online, torus: true, ..Params::default() };
    let jobs: [(Matrix, Params); 7] = [
        (zscored(&sample("iris").0), Params::default()),
        (with_holes(&clustered(9001, 30, 1), 0.05), Params::default()),
        (clustered(400, 150, 1), Params::default()),
        (clustered(400, 200, 2), Params { relaxation: Relaxation::NONE, ..Params::default() }),
        (clustered(400, 200, 3), Params::default()),
        (clustered(3, 2, 1), Params::default()),
        (clustered(300, 4, 1), online),
    ];
    for workers in [2, 4] {
        let (post, orders) = mpsc::channel();
        let crew = Crew::default();
        crew.hire(workers - 1, move |helper, order| post.send((helper, order.to_vec())).unwrap());
        let mut helpers: Vec<Helper> = (1..workers).map(|_| Helper::default()).collect();
        for (data, params) in &jobs {
            let params = Params { watched: true, epochs: Epochs::Count(5), ..params.clone() };
            let training = Training::with_crew(Arc::new(data.clone()), &params, &crew).unwrap();
            let mut waits = 0;
            let shared = history(training, || {
                if crew.is_waiting() {
                    waits += 1;
                    let (helper, order) = orders.try_recv().unwrap();
                    crew.deliver(helper, helpers[helper].handle(&order));
                }
            });
            assert!(waits > 10);
            assert!(shared == watch(data, &params), "{workers} workers, {} rows", data.rows());
        }
    }
}

#[test]
fn only_large_batch_jobs_get_helpers_by_default() {
    let (small, large) = (Matrix::zeros(5_000, 10), Matrix::zeros(200_000, 2));
    let online = Params { update: Update::Online, ..Params::default() };
    assert_eq!(useful_workers(&small, &Params::default(), 8), 1);
    assert_eq!(useful_workers(&large, &Params::default(), 2), 2);
    assert_eq!(useful_workers(&large, &online, 8), 1);
}
