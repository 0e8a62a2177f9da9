import { button, byId } from "./dom.js";

const TOAST_MS = 6000;
let toastTimer: number | undefined;

export function toast(text: string, failed = false): void {
  const node = byId("toast");
  node.textContent = text;
  node.className = failed ? "failed" : "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => node.replaceChildren(), TOAST_MS);
}

export function toastError(error: unknown): void {
  toast(`That failed: ${(error as Error).message}.`, true);
}

export interface Change {
  readonly label: string;
  readonly question: string;
  readonly consequence: string;
  /** Resolves to what to tell the operator. */
  apply(): Promise<string>;
}

/** A button that asks first. Afterwards it sends `changed` to the document, whether or not the change went through. */
export function changeButton({ label, question, consequence, apply }: Change): HTMLElement {
  const node = button(label, "danger", () => {
    const dialog = byId<HTMLDialogElement>("confirm");
    byId("confirm-title").textContent = question;
    byId("confirm-text").textContent = consequence;
    byId("confirm-yes").textContent = label;
    dialog.returnValue = "";
    dialog.onclose = async () => {
      if (dialog.returnValue !== "yes") return;
      await apply().then(toast, toastError);
      document.dispatchEvent(new Event("changed"));
    };
    dialog.showModal();
  });
  // This also tells `patch` which buttons do the same.
  node.title = question;
  return node;
}
