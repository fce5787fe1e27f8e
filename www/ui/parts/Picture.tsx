/** A figure on a canvas. It is drawn only while it is in view. */
import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Crash } from "../../engine/bridge.js";
import { json } from "../../engine/json.js";
import type { Painted } from "../../engine/painter.js";
import type { Figure } from "../../wasm/core.js";
import type { Board } from "../state/board.js";
import { dark, openDialog, presenting } from "../state/look.js";
import { IconButton } from "./controls.js";
import { paintSoon } from "./easel.js";
import { paint } from "./paint.js";

export interface PictureProps {
  board: Board;
  figure: Figure;
  /** A class of `.frame` that gives its height. */
  size?: "large" | "medium" | "small" | "thumb";
  /** Drawn in every frame, and not only once a round. */
  glides?: boolean;
  /** Instead of the figure's own title; false for none. */
  caption?: string | false;
  /** What lies over the canvas, given where things were drawn. */
  overlay?: (painted: Painted) => ComponentChildren;
}

export interface Saveable {
  title: string;
  board: Board;
  figure: Figure;
}

/** The pictures on the page, for the export dialog, and the one that it should offer first. */
export const pictures = new Map<HTMLCanvasElement, () => Saveable | undefined>();
export const pictureToSave = signal<HTMLCanvasElement | null>(null);

function excuseFor(error: unknown, board: Board): string {
  if (error instanceof Crash) return "This figure could not be drawn";
  const isEarly = board.glances.peek().length > 0 && /training ends/.test(String(error));
  return isEarly ? "Appears when training ends" : "";
}

export function Picture(props: PictureProps): JSX.Element {
  const { board, figure, size = "medium", glides, caption, overlay } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const painted = useSignal<Painted | null>(null);
  const excuse = useSignal("");
  const latest = useRef(props);
  latest.current = props;

  const painter = useMemo(() => {
    const state = { visible: false, stale: true, width: 0, height: 0 };
    const turn = async (): Promise<void> => {
      const { board, figure } = latest.current;
      if (!state.visible || !state.stale || state.width < 16 || !canvas.current || !board.stage) return;
      state.stale = false;
      const look = {
        width: state.width,
        height: state.height,
        dark: dark.peek(),
        bold: presenting.peek(),
        titled: false,
      };
      try {
        painted.value = await paint(canvas.current, board, figure, look);
        excuse.value = "";
      } catch (error) {
        painted.value = null;
        // The next change, or coming into view again, starts a new painter.
        state.stale ||= error instanceof Crash;
        excuse.value = excuseFor(error, board);
      }
    };
    return {
      state,
      update: (changes: Partial<typeof state>): void =>
        void (Object.assign(state, changes).stale && paintSoon(turn)),
    };
  }, []);

  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const sizes = new ResizeObserver(
      ([entry]) =>
        entry &&
        painter.update({ stale: true, width: entry.contentRect.width, height: entry.contentRect.height }),
    );
    const views = new IntersectionObserver(
      (entries) => painter.update({ visible: entries.at(-1)?.isIntersecting }),
      { rootMargin: "120px" },
    );
    sizes.observe(element);
    views.observe(element);
    pictures.set(element, () => {
      const { board, figure, size } = latest.current;
      const title = painted.peek()?.title;
      return title && size !== "thumb" ? { title, board, figure } : undefined;
    });
    return () => {
      sizes.disconnect();
      views.disconnect();
      pictures.delete(element);
    };
  }, []);

  // An ordinary effect would wait for the next frame.
  useLayoutEffect(() => {
    const signals = [glides ? board.motion : board.glances, dark, presenting];
    const stops = signals.map((source) => source.subscribe(() => painter.update({ stale: true })));
    return () => stops.forEach((stop) => void stop());
  }, [board, json(figure), glides]);

  const save = (): void => {
    pictureToSave.value = canvas.current;
    openDialog("export");
  };
  const title = (caption || painted.value?.title) ?? "";
  return (
    <figure class="picture" data-kind={figure.kind}>
      {caption !== false && (
        <figcaption>
          <span title={title}>{title}</span>
          {painted.value && (
            <IconButton icon="save" label={`Save the figure: ${title}`} onClick={save} quiet />
          )}
        </figcaption>
      )}
      <div class={`frame ${size}`}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={painted.value?.description ?? (excuse.value || "A figure that is not drawn yet")}
        />
        {excuse.value && <p class="excuse">{excuse.value}</p>}
        {painted.value && overlay?.(painted.value)}
      </div>
    </figure>
  );
}
