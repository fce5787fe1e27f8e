/** Form controls, each with its label and a hint in plain words. */
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { message } from "../state/session.js";

const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  back: "M16 5v14l-9-7z",
  forward: "M8 5v14l9-7z",
  start: "M5 5h2v14H5zM19 5v14l-11-7z",
  end: "M17 5h2v14h-2zM5 5v14l11-7z",
  save: "M11 4h2v8l3-3 1.4 1.4L12 15.8 6.6 10.4 8 9l3 3zM5 18h14v2H5z",
  close: "M6.4 5L12 10.6 17.6 5 19 6.4 13.4 12l5.6 5.6-1.4 1.4-5.6-5.6L6.4 19 5 17.6l5.6-5.6L5 6.4z",
  theme: "M12 3a9 9 0 100 18 9 9 0 000-18zm0 2v14a7 7 0 010-14z",
  dice: "M6 3h12a3 3 0 013 3v12a3 3 0 01-3 3H6a3 3 0 01-3-3V6a3 3 0 013-3zm2 3a2 2 0 100 4 2 2 0 000-4zm4 4a2 2 0 100 4 2 2 0 000-4zm4 4a2 2 0 100 4 2 2 0 000-4z",
};

export function IconButton(props: {
  icon: keyof typeof ICONS;
  label: string;
  onClick(): void;
  main?: boolean;
  quiet?: boolean;
}): JSX.Element {
  const { icon, label, onClick, main, quiet } = props;
  return (
    <button
      type="button"
      class={`icon ${main ? "main" : ""} ${quiet ? "quiet" : ""}`}
      aria-label={label}
      title={label}
      onClick={onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[icon]} fill-rule="evenodd" />
      </svg>
    </button>
  );
}

interface FieldProps<Value> {
  label: string;
  hint?: string;
  value: Value | undefined | null;
  onChange(value: Value): void;
}

function Field(props: {
  id: string;
  label: string;
  hint?: string;
  children: ComponentChildren;
  below?: ComponentChildren;
}): JSX.Element {
  const { id, label, hint, children, below } = props;
  return (
    <div class="field">
      <div class="field-line">
        <label for={id}>{label}</label>
        {children}
      </div>
      {below}
      {hint && <p class="hint">{hint}</p>}
    </div>
  );
}

export function Choice<Value extends string>(
  props: FieldProps<NoInfer<Value>> & { options: Record<Value, string> },
): JSX.Element {
  const id = useId();
  return (
    <Field id={id} {...props}>
      <select
        id={id}
        value={props.value ?? ""}
        onChange={({ currentTarget }) => props.onChange(currentTarget.value as Value)}
      >
        {Object.entries<string>(props.options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Toggle(props: FieldProps<boolean>): JSX.Element {
  const id = useId();
  return (
    <Field id={id} {...props}>
      <input
        id={id}
        type="checkbox"
        class="switch"
        checked={props.value ?? false}
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
    </Field>
  );
}

interface TextProps {
  value: string;
  onChange(text: string): void;
  id?: string;
  inputMode?: "decimal";
  placeholder?: string;
  "aria-label"?: string;
}

/** Text that takes effect on Enter, or when the focus leaves. Typing survives a redraw, and a refused value does not. */
export function TextInput({ value, onChange, ...attributes }: TextProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const reset = (): void => {
      if (input.current) input.current.value = value;
    };
    reset();
    return message.subscribe((refusal) => refusal && reset());
  }, [value]);
  return (
    <input
      ref={input}
      type="text"
      {...attributes}
      onChange={({ currentTarget }) => onChange(currentTarget.value.trim())}
    />
  );
}

export function Entry(
  props: FieldProps<string> & {
    placeholder?: string;
    after?: ComponentChildren;
    below?: ComponentChildren;
    numeric?: boolean;
  },
): JSX.Element {
  const id = useId();
  return (
    <Field id={id} {...props}>
      <span class="entry">
        <TextInput
          id={id}
          inputMode={props.numeric ? "decimal" : undefined}
          placeholder={props.placeholder}
          value={props.value ?? ""}
          onChange={props.onChange}
        />
        {props.after}
      </span>
    </Field>
  );
}

/** A number as people type it. Nothing at all asks for the default. */
export function typedNumber(text: string): number | undefined {
  return text === "" ? undefined : Number(text.replace(",", "."));
}

/** A number with a slider over some usual values. Any other can be typed. */
export function Slider(props: FieldProps<number | undefined> & { stops: number[] }): JSX.Element {
  const { stops, label, onChange } = props;
  const value = props.value ?? 0;
  const nearest = Math.max(
    0,
    stops.findLastIndex((stop) => stop <= value),
  );
  const slider = (
    <input
      type="range"
      aria-label={`${label}, slider`}
      aria-valuetext={String(value)}
      max={stops.length - 1}
      value={nearest}
      onInput={({ currentTarget }) => onChange(stops[currentTarget.valueAsNumber])}
    />
  );
  return (
    <Entry
      {...props}
      numeric
      value={String(value)}
      onChange={(text) => onChange(typedNumber(text))}
      below={slider}
    />
  );
}

/** A few buttons of which one is pressed. */
export function Segmented<Value>(props: FieldProps<Value> & { options: [Value, string][] }): JSX.Element {
  return (
    <fieldset class="segmented" aria-label={props.label}>
      {props.options.map(([value, text]) => (
        <button
          key={text}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}
