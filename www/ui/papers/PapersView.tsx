/** One button for each paper reruns its experiments, beside what it published. */
import type { ComponentChildren, JSX } from "preact";
import type { Findings, Spec } from "../../engine/index.js";
import { Toggle } from "../parts/controls.js";
import { useMade } from "../parts/hooks.js";
import { blankBoard } from "../parts/Live.js";
import { Card, Grid } from "../parts/layout.js";
import { Picture } from "../parts/Picture.js";
import { Board } from "../state/board.js";
import { opened } from "../state/change.js";
import { download } from "../state/files.js";
import { openSample } from "../state/session.js";
import { ddrRerun, neatRerun, type Rerun, withOwnData } from "./reruns.js";

function Example({ caption, spec }: { caption: string; spec: Spec }): JSX.Element {
  const { value: board } = useMade(
    async (own) => {
      const table = own(await openSample("leaf"));
      const run = own(await table.train(spec, { watch: true }));
      const board = own(new Board(await table.scene(spec), 1));
      board.show([await run.snapshot()]);
      return board;
    },
    [spec],
  );
  return (
    <div>
      <h3>{caption}</h3>
      <div class="columns three">
        {board &&
          (["partition", "kmeans", "fitness"] as const).map((kind) => (
            <Picture key={kind} board={board} figure={{ kind }} />
          ))}
      </div>
    </div>
  );
}

function withSpreadBelow(cell: string): JSX.Element {
  const [value, spread] = cell.split(/ (?=\()/);
  return (
    <>
      {value} <small>{spread}</small>
    </>
  );
}

function Results({ findings }: { findings: Findings }): JSX.Element {
  const verdict = (holds: boolean | null): [string, string] =>
    holds === null
      ? ["untested", "Cannot be tested"]
      : holds
        ? ["holds", "Reproduces"]
        : ["fails", "Does not reproduce"];
  return (
    <>
      <ul class="claims">
        {findings.claims.map(({ claim, holds, evidence }) => (
          <li key={claim}>
            <span class={`badge ${verdict(holds)[0]}`}>{verdict(holds)[1]}</span>
            <p>
              <strong>{claim}</strong> {evidence}
            </p>
          </li>
        ))}
      </ul>
      {findings.examples.map(([caption, spec]) => (
        <Example key={caption} caption={caption} spec={spec} />
      ))}
      <div class="columns two">
        {findings.charts.map((chart) => (
          <Picture
            key={chart.title}
            board={blankBoard()}
            figure={{ kind: "chart", chart }}
            caption={chart.title}
            size="small"
          />
        ))}
      </div>
      {findings.tables.map((table) => (
        <Grid key={table.title} {...table} rows={table.rows.map((row) => row.map(withSpreadBelow))} />
      ))}
    </>
  );
}

function Paper(props: {
  title: string;
  name: string;
  rerun: Rerun;
  children: ComponentChildren;
}): JSX.Element {
  const { title, name, rerun, children } = props;
  const [progress, findings] = [rerun.progress.value, rerun.findings.value];
  return (
    <Card title={title} class="paper">
      {children}
      <div class="row">
        <button
          type="button"
          class={progress === null ? "main" : ""}
          onClick={() => (progress === null ? rerun.start() : rerun.cancel())}
        >
          {progress === null ? `Rerun the ${name} paper` : "Cancel"}
        </button>
        {progress !== null && <progress aria-label={`${name} experiments`} value={progress} />}
        {findings && (
          <button type="button" onClick={() => download(findings.csv, name, "results.csv")}>
            Export as CSV
          </button>
        )}
      </div>
      {findings && <Results findings={findings} />}
    </Card>
  );
}

export function PapersView(): JSX.Element {
  const own = opened.value?.source.kind === "sample" ? undefined : opened.value?.table.name;
  return (
    <>
      <p class="lead">Rerun both papers' experiments in this tab, and see which of their claims hold.</p>
      <Paper title="Learning Topological Constraints in Self-Organizing Map" name="DDR-SOM" rerun={ddrRerun}>
        <p class="hint">G. Cabanes and Y. Bennani, ICONIP 2010</p>
        <p>
          Figures 2 and 3 and Table 1, on the seven of its ten data sets that are at hand. One run's Ge is
          mostly noise, so each method runs 20 times on each set, with a tenth of the rows left out. There are
          two baselines: the SOM Toolbox's map, which the paper used, and one that counts hops, as its
          formulas do. In the figures, a dot is the geometric mean over the sets and a bar is their range. The
          paper gives numbers only in Table 1; crosses mark their mean.
        </p>
        <p class="hint">
          Data: FCPS (A. Ultsch, 2005); Iris (R. A. Fisher, 1936); Wine (M. Forina et al.); Housing (Harrison
          and Rubinfeld, 1978).
        </p>
        {own === undefined ? (
          <p class="hint">Open a file of your own to add it as a row.</p>
        ) : (
          <Toggle
            label={`Add ${own} as a row`}
            value={withOwnData.value}
            onChange={(on) => (withOwnData.value = on)}
          />
        )}
      </Paper>
      <Paper
        title="Clustering sensory inputs using NeuroEvolution of Augmenting Topologies"
        name="NEAT-CLU"
        rerun={neatRerun}
      >
        <p class="hint">D. Kadish, GECCO 2018</p>
        <p>
          Figure 1 and Table 1: three clusters, 100 genomes and 100 generations. The paper's leaf readings are
          not available, so this uses synthetic leaves. It runs over many seeds, on raw inputs as published
          and on z-scored ones.
        </p>
      </Paper>
    </>
  );
}
