/** Play, pause, step and the timeline. */
import type { ComponentChildren, JSX } from "preact";
import { timeLeft } from "../../engine/time-left.js";
import { END, seek, show, status, step, togglePlay } from "../state/player.js";
import { IconButton } from "./controls.js";

/** Work that takes longer than this shows its progress. */
const PATIENCE_MS = 400;

function Timeline(): JSX.Element {
  const { round, rounds, waiting, moving, finished, share } = status.value;
  const track = show.value?.tracks[0];
  const noun = track?.spec.method === "neat" ? "generation" : "epoch";
  const polish = track?.spec.polish ? 1 : 0;
  const where = finished && polish ? "polished" : `${noun} ${round} of ${rounds - polish}`;
  const text = round !== null ? where : track ? (moving ? "preparing" : "paused") : "no data";
  const elapsed = performance.now() - (track?.started ?? 0);
  const slow = track && !track.done && elapsed > PATIENCE_MS && waiting;
  return (
    <div class="timeline">
      <input
        type="range"
        aria-label={`Timeline, by ${noun}`}
        aria-valuetext={text}
        max={rounds}
        value={round ?? 0}
        onInput={({ currentTarget }) =>
          seek(currentTarget.valueAsNumber >= rounds ? END : currentTarget.valueAsNumber)
        }
      />
      <span class="where" data-testid="round" data-finished={finished}>
        {text}
        {slow && <small>{`${Math.round(100 * share)}% ${timeLeft(share, elapsed)}`}</small>}
      </span>
    </div>
  );
}

function PlayButton(): JSX.Element {
  const { moving } = status.value;
  return (
    <IconButton
      main
      icon={moving ? "pause" : "play"}
      label={moving ? "Pause" : "Play"}
      onClick={togglePlay}
    />
  );
}

export function Transport({ children }: { children?: ComponentChildren }): JSX.Element {
  return (
    <div class="transport">
      <div class="buttons">
        <IconButton icon="start" label="Reset" onClick={() => seek(0)} />
        <IconButton icon="back" label="Step back" onClick={() => step(-1)} />
        <PlayButton />
        <IconButton icon="forward" label="Step" onClick={() => step(1)} />
        <IconButton icon="end" label="Skip to the end" onClick={() => seek(END)} />
      </div>
      <Timeline />
      {children}
    </div>
  );
}
