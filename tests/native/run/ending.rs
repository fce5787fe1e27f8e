//! What follows the last round comes in steps, so that it can be cancelled, and is no training.

use hexloom::run::Tick;

use super::{sample, start};

#[test]
fn the_ending_takes_several_steps_that_do_not_count_as_training() {
    for spec in [r#"{ "method": "ddr" }"#, r#"{ "method": "neat", "generations": 3 }"#] {
        let mut run = start(&sample("wine"), spec).unwrap();
        let mut counted = vec![];
        while run.outcome().is_err() {
            counted.push(run.is_training());
            assert_eq!(run.step().unwrap() == Tick::Done, run.outcome().is_ok());
        }
        let ending = counted.iter().rev().take_while(|&&counts| !counts).count();
        assert!((5..counted.len()).contains(&ending), "{ending} steps end {spec}");
    }
}
