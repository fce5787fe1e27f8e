/** Files in, by picker, drop or paste, and files out. */
import { signal } from "@preact/signals";
import { load } from "./change.js";
import { openDialog } from "./look.js";
import { complain, engine, message, model } from "./session.js";

export const dragging = signal(false);

/** Takes data and models alike. */
export async function openFile(file: File): Promise<void> {
  try {
    openDialog(null);
    if (/\.json$/i.test(file.name) || /^\s*\{\s*"/.test(await file.slice(0, 64).text())) {
      model.value = { name: file.name, ...(await engine().openModel(file)) };
      message.value = null;
      return;
    }
    load({ kind: "file", file, options: {} });
  } catch (error) {
    complain(error);
  }
}

export function openText(text: string): void {
  void openFile(new File([text], "Pasted cells"));
}

export function listenForFiles(): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    dragging.value = hasFiles(event);
    if (dragging.value) event.preventDefault();
  });
  addEventListener("dragleave", () => {
    dragging.value = false;
  });
  addEventListener("drop", (event) => {
    dragging.value = false;
    if (hasFiles(event)) event.preventDefault();
    for (const file of event.dataTransfer?.files ?? []) void openFile(file);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (
      target instanceof Element &&
      target.matches("textarea, input[type=text], input[type=search], input[type=number]")
    )
      return;
    // A spreadsheet puts a picture of the cells on the clipboard too, so text comes first.
    const [text, file] = [clipboardData?.getData("text/plain"), clipboardData?.files[0]];
    if (text) openText(text);
    else if (file) void openFile(file);
  });
}

/** Saves content under a name that starts with the data's. */
export function download(content: BlobPart, from: string, ending: string): void {
  const url = URL.createObjectURL(new Blob([content]));
  const stem = from.replace(/\.\w{1,5}$/, "") || "hexloom";
  Object.assign(document.createElement("a"), { href: url, download: `${stem}-${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
