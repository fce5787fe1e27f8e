/** How the page looks, apart from what it shows. */
import { effect, signal } from "@preact/signals";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const dark = signal(prefersDark.matches);
export const presenting = signal(false);
export type DialogName = "gallery" | "columns" | "paste" | "share" | "export";
export const dialog = signal<DialogName | null>(null);

prefersDark.addEventListener("change", ({ matches }) => {
  dark.value = matches;
});
document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) presenting.value = false;
});
effect(() => {
  document.documentElement.classList.toggle("dark", dark.value);
  document.documentElement.classList.toggle("presenting", presenting.value);
});

export function present(on: boolean): void {
  presenting.value = on;
  // Where full screen is not allowed, the large type is still of use.
  if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
  focusOnPage();
}

/** So that the space bar plays, instead of pressing a button again. */
export function focusOnPage(): void {
  document.querySelector("main")?.focus({ preventScroll: true });
}

export function openDialog(name: DialogName | null): void {
  dialog.value = name;
}
