/** Cards, tables and dialogs. */
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { dismiss } from "../state/change.js";
import { openDialog } from "../state/look.js";
import { message } from "../state/session.js";
import { IconButton } from "./controls.js";

export function Card(props: {
  title: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
  class?: string;
}): JSX.Element {
  return (
    <section class={`card ${props.class ?? ""}`} aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.tools}
      </header>
      {props.children}
    </section>
  );
}

/** A table whose first column names its rows. It scrolls if it is too wide. */
export function Grid(props: {
  title: string;
  columns: string[];
  rows: ComponentChildren[][];
  hideTitle?: boolean;
  class?: string;
}): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard needs the focus here to scroll
    <section class={`scroller ${props.class ?? ""}`} aria-label={props.title} tabIndex={0}>
      <table>
        {!props.hideTitle && <caption>{props.title}</caption>}
        <thead>
          <tr>
            {props.columns.map((column, index) => (
              <th key={index} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map(([first, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{first}</th>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Alert({ inDialog }: { inDialog?: boolean }): JSX.Element | null {
  if (!message.value) return null;
  const { text, action } = message.value;
  return (
    <div class="alert">
      <p role="alert">{text}</p>
      {action && !inDialog && (
        <button type="button" onClick={action.run}>
          {action.label}
        </button>
      )}
      <IconButton icon="close" label="Dismiss the message" onClick={dismiss} quiet />
    </div>
  );
}

export function Dialog(props: { title: string; wide?: boolean; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useEffect(() => element.current?.showModal(), []);
  return (
    <dialog
      ref={element}
      class={props.wide ? "wide" : ""}
      aria-label={props.title}
      closedby="any"
      onClose={() => openDialog(null)}
    >
      <header>
        <h2>{props.title}</h2>
        <IconButton icon="close" label="Close" onClick={() => element.current?.close()} quiet />
      </header>
      <Alert inDialog />
      {props.children}
    </dialog>
  );
}
