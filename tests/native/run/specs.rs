use hexloom::neat_clu::Fitness;
use hexloom::run::{Method, Spec, Tick};

use super::{sample, start, table, trained};

fn refusal(csv: &str, spec: &str) -> String {
    start(&table(csv), spec).and_then(|mut run| run.finish().map(|_| ())).unwrap_err().to_string()
}

const FOUR_ROWS: &str = "x,y\n0.5,1.5\n2.5,0.5\n4.5,4.5\n1.5,3.5\n";

#[test]
fn a_refused_setting_is_named_in_one_sentence() {
    for (spec, words) in [
        (r#"{"method":"som","sigma":1}"#, "does not use sigma"),
        (r#"{"alpha":2}"#, "does not use alpha"),
        (r#"{"method":"kmeans","mode":"paper"}"#, "does not use mode"),
        (r#"{"method":"neat","polish":true}"#, "does not use polish"),
        (r#"{"sigmas":1}"#, "no setting called 'sigmas'"),
        (r#"{"method":"pca"}"#, "ddr, som, neat or kmeans"),
        (r#"{"sigma":"soft"}"#, "sigma must be a number above 0"),
        (r#"{"sigma":0}"#, "0"),
        (r#"{"seed":-1}"#, "seed must be a whole number"),
        (r#"{"holdOut":0.9}"#, "from 0 to 0.5"),
        (r#"{"grid":[101,100]}"#, "limit of 10,000"),
        (r#"{"segments":65}"#, "limit of 64"),
        (r#"{"method":"kmeans","k":5}"#, "5"),
        (r#"{"method":"neat","population":2001}"#, "limit of 2,000"),
    ] {
        let message = refusal(FOUR_ROWS, spec);
        assert!(message.contains(words) && message.ends_with('.'), "{spec}: {message}");
    }
    assert!(refusal("x\n0.5\n1.5\n", r#"{"polish":true}"#).contains("too few to hold some out"));
}

#[test]
fn a_resolved_spec_holds_only_its_method_and_resolves_to_itself() {
    for method in [Method::Ddr, Method::Som, Method::Neat, Method::Kmeans] {
        let spec = Spec { method: Some(method), ..Spec::default() }.resolved().unwrap();
        assert_eq!(spec.sigma, (method == Method::Ddr).then_some(0.5));
        assert_eq!(spec.alpha, (method == Method::Som).then_some(1.0));
        assert_eq!(spec.population, (method == Method::Neat).then_some(100));
        assert_eq!(spec.seed, Some(1));
        let json = serde_json::to_string(&spec).unwrap();
        assert_eq!(serde_json::from_str::<Spec>(&json).unwrap().resolved().unwrap(), spec);
    }
}

#[test]
fn watching_each_round_changes_nothing() {
    let iris = sample("iris");
    for (spec, last) in [("{}", 30), (r#"{"polish":true}"#, 31), (r#"{"method":"neat"}"#, 100)] {
        let (mut run, mut rounds) = (start(&iris, spec).unwrap(), vec![]);
        while rounds.last() != Some(&last) {
            if run.step().unwrap() != Tick::Working {
                assert!(run.snapshot().is_some());
                rounds.push(run.rounds().0);
            }
        }
        assert_eq!(rounds, (0..=last).collect::<Vec<_>>());
        let model = |run: &hexloom::run::Run| run.outcome().unwrap().model().to_json();
        assert_eq!(model(&run), model(&trained(&iris, spec)));
    }
}

#[test]
fn a_change_of_fitness_is_recorded_so_that_the_spec_replays_it() {
    let wine = sample("wine");
    let mut run = start(&wine, r#"{"method":"neat","generations":30}"#).unwrap();
    for (generation, fitness) in
        [(8, Fitness::SDbw), (8, Fitness::Silhouette), (20, Fitness::CalinskiHarabasz)]
    {
        while run.rounds().0 < generation {
            run.step().unwrap();
        }
        run.change_fitness(fitness).unwrap();
    }
    let model = run.finish().unwrap().model().to_json();
    assert_eq!(run.spec().fitness_changes.as_ref().unwrap().len(), 2);
    let replay = trained(&wine, &serde_json::to_string(run.spec()).unwrap());
    assert_eq!(replay.outcome().unwrap().model().to_json(), model);
    assert!(run.change_fitness(Fitness::Variance).is_err());
}

#[test]
fn a_change_of_fitness_after_the_last_generation_is_refused() {
    let start = |generation: u32| {
        let changes = format!(r#"[{{"generation":{generation},"fitness":"ch"}}]"#);
        super::start(
            &super::sample("iris"),
            &format!(r#"{{"method":"neat","generations":20,"fitnessChanges":{changes}}}"#),
        )
    };
    assert!(start(20).is_ok());
    assert!(start(21).err().unwrap().to_string().contains("within the run's generations"));
}
