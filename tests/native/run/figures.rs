use hexloom::plot::{ColourScale, Figure, Kind, Look, Subject, svg};
use hexloom::run::words::{percent, short};
use hexloom::run::{Data, Run, Snapshot, Tick};
use hexloom::table::Table;

use super::{sample, start, table, trained};
use crate::support::assert_close;

const OF_MAPS: [Kind; 14] = {
    use Kind::*;
    [Points, Net, Umatrix, Hits, Plane, Kernel, Glyphs, Segments, Links, Logistic, Qe, Te, Ne, Cost]
};
const OF_NETWORKS: [Kind; 7] = {
    use Kind::*;
    [Partition, Kmeans, Network, Response, Fitness, Terms, Species]
};

fn drawn(table: &Table, run: &mut Run, kind: Kind, look: &Look) -> String {
    let data = Data::new(table, run.spec().scale.unwrap()).unwrap();
    let subject = Subject { scene: Some(data.scene()), panels: &[run.snapshot()] };
    svg(subject, &Figure { kind, units: vec![0, 1], ..Figure::default() }, look).unwrap()
}

#[test]
fn every_figure_is_drawn_for_degenerate_data_and_at_any_size() {
    let wide = "a,b,c,d,e,f,g,h,i,j\n".to_owned()
        + &[1.5, 2.5, 7.5]
            .map(|x| {
                (1..=10).map(|c| (x * f64::from(c) % 4.1).to_string()).collect::<Vec<_>>().join(",")
            })
            .join("\n");
    for csv in [
        "x\n0.5\n1.5\n9.5\n",
        "x,y\n1.5,3\n2.5,5\n3.5,7\n4.5,9\n",
        "x,y\n1e-30,1700000000.5\n3e-30,1700000001.5\n9e-30,\n",
        &wide,
    ] {
        for (spec, kinds) in
            [("{}", &OF_MAPS[..]), (r#"{"method":"neat","k":2,"generations":3}"#, &OF_NETWORKS)]
        {
            let (table, small) =
                (table(csv), Look { width: 16.0, height: 16.0, ..Look::default() });
            let mut run = trained(&table, spec);
            for (&kind, look) in
                kinds.iter().flat_map(|kind| [(kind, Look::default()), (kind, small.clone())])
            {
                let text = drawn(&table, &mut run, kind, &look);
                assert!(
                    text.ends_with("</svg>\n") && !text.contains("NaN") && !text.contains("inf\n"),
                    "{kind:?} of {csv}"
                );
            }
        }
    }
}

#[test]
fn markup_in_a_column_label_or_name_stays_text() {
    let csv = crate::support::text("samples/iris.csv")
        .replace("sepal_length", "<a>&\u{1}")
        .replace("setosa", "<b>");
    let (table, look) = (table(&csv), Look::default());
    let mut run = trained(&table, "{}");
    run.rename(&["<i>".into()]).unwrap();
    for (kind, escaped) in [
        (Kind::Plane, "&lt;a&gt;&amp;"),
        (Kind::Labels, "&lt;b&gt;"),
        (Kind::Segments, "&lt;i&gt;"),
    ] {
        let text = drawn(&table, &mut run, kind, &look);
        assert!(
            text.contains(escaped)
                && ["<a>", "<b>", "<i>", "\u{1}"].iter().all(|raw| !text.contains(raw))
        );
    }
}

#[test]
fn the_six_linked_units_are_the_six_that_touch_on_screen() {
    let iris = sample("iris");
    let panels = [trained(&iris, r#"{"grid":[5,5]}"#).snapshot()];
    let mut text = String::new();
    let backend = plotters::prelude::SVGBackend::with_string(&mut text, (720, 540));
    let figure = Figure { kind: Kind::Umatrix, ..Figure::default() };
    let drawn = hexloom::plot::draw(
        backend,
        1.0,
        Subject { scene: None, panels: &panels },
        &figure,
        &Look::default(),
    )
    .unwrap();
    let Some(Snapshot::Map(epoch)) = &panels[0] else { panic!("a map") };
    let gap = |unit: usize| {
        f64::from(
            (drawn.marks[2 * unit] - drawn.marks[24])
                .hypot(drawn.marks[2 * unit + 1] - drawn.marks[25]),
        )
    };
    let touching: Vec<usize> =
        (0..25).filter(|&unit| unit != 12 && gap(unit) < 2.01 * drawn.radius).collect();
    assert_eq!(
        touching,
        (0..25).filter(|&unit| epoch.map.lattice.linked(12, unit)).collect::<Vec<_>>()
    );
    assert_eq!(touching.len(), 6);
    assert!(
        drawn.marks[3] > drawn.marks[1] && drawn.marks[10] > drawn.marks[0],
        "rows go down, and columns right"
    );
}

#[test]
fn one_outlier_does_not_wash_out_a_colour_scale_and_its_legend_is_true() {
    for sign in [1.0, -1.0] {
        let values = [1.0, 2.0, 3.0, 4.0, 1e6].map(|value| sign * value);
        let scale = ColourScale::over(&values);
        assert!(
            values
                .array_windows()
                .all(|&[a, b]| sign * (scale.position(b) - scale.position(a)) > 0.15)
        );
        assert!(
            scale
                .ticks()
                .iter()
                .all(|&(value, position)| (scale.position(value) - position).abs() < 1e-9)
        );
        assert!(scale.ticks().iter().any(|tick| tick.0 == sign * 1e6));
    }
    assert_eq!(ColourScale::over(&[0.0, 1.0, 2.0, 3.0, 4.0]).position(3.0), 0.75);
    let rare: Vec<f64> =
        (0..100).map(|unit| if unit < 8 { 0.1_f64.powi(unit) } else { 0.0 }).collect();
    assert_eq!(ColourScale::over(&rare).position(0.1), 0.1);
    assert_eq!(ColourScale::over(&[7.0; 3]).ticks(), [(7.0, 0.5)]);
}

#[test]
fn a_legend_has_room_for_long_numbers() {
    let room = |csv: &str, label: &str| {
        let (table, look) = (table(csv), Look::default());
        let mut run = trained(&table, r#"{"method":"som","grid":[1,2],"alpha":10}"#);
        let svg = drawn(&table, &mut run, Kind::Plane, &look);
        let tag = svg[..svg.find(label).expect(label)].rsplit("<text x=\"").next().unwrap();
        look.width - tag.split('"').next().unwrap().parse::<f64>().unwrap()
    };
    let usual = room("x\n20000000\n82500000\n", "82.5M");
    assert!(room("x\n1700000001\n1700000003\n", "1700000003") > 1.5 * usual);
}

#[test]
fn an_axis_numbers_each_of_its_round_values() {
    let blobs = sample("blobs5");
    let text = drawn(
        &blobs,
        &mut trained(&blobs, r#"{"method":"neat"}"#),
        Kind::Species,
        &Look::default(),
    );
    for value in (0..=100).step_by(10) {
        assert_eq!(text.matches(&format!(">\n{value}\n<")).count(), 2, "{value}");
    }
}

#[test]
fn the_explained_numbers_follow_the_papers_formulas() {
    let hepta = sample("hepta");
    let (mut run, mut epochs) = (start(&hepta, "{}").unwrap(), vec![]);
    while epochs.len() < 4 {
        if let (Tick::Round, Some(Snapshot::Map(epoch))) = (run.step().unwrap(), run.snapshot()) {
            epochs.push(epoch);
        }
    }
    let data = Data::new(&hepta, Default::default()).unwrap();
    let told = epochs[2].explain(data.scene(), &epochs[3], 40).unwrap();
    let z = ((told.mean_count - f64::from(told.count)) / (0.5 * told.mean_count)).exp();
    assert_close(told.value, (1.0 + 2.0 * z) / (1.0 + z), 1e-6);
    assert!(told.count > 0 && told.distances[0] <= told.distances[1] && told.paths.hops.len() == 4);
    let kernel = |distance: f64| (-distance * distance / (2.0 * told.radius * told.radius)).exp();
    assert_close(told.weights[0], kernel(3.0), 1e-4);
    assert_close(told.weights[1], kernel(told.paths.total), 1e-4);
}

#[test]
fn numbers_are_short_but_true() {
    let texts = [0.0, 0.09561, -2.5, 100.0, 999.6, 1957.4, 58138.2, 1.7e9, 1e-7].map(short);
    assert_eq!(
        texts,
        ["0", "0.0956", "-2.5", "100", "1000", "1957", "58,138", "1,700,000,000", "1.00e-7"]
    );
    assert_eq!(
        [0.0, 0.0067, 0.22, 0.996, 1.0].map(percent),
        ["0%", "0.7%", "22%", "99.6%", "100%"]
    );
}
