import type { ClientView, CopyView, ValueView } from "../src/admin/views.js";
import { changeButton, toastError } from "./actions.js";
import { get, post } from "./api.js";
import { badge, button, buttons, byId, code, element, table } from "./dom.js";
import { bytes, indentJson, NONE, plural, when } from "./format.js";

let lookUps = 0;

/** Shows one client, or with an empty id none. */
export async function showClient(clientId: string): Promise<void> {
  const lookUp = ++lookUps;
  const parts = clientId
    ? await get<ClientView>("client", { clientId }).then(partsOf, (error: Error) => [
        element("p", "error", `The look-up failed: ${error.message}.`),
      ])
    : [];
  // A slow answer about one client must not land under the id of the next.
  if (lookUp === lookUps) byId("client").replaceChildren(...parts);
}

function partsOf(view: ClientView): HTMLElement[] {
  const about = `Client “${view.clientId}”`;
  if ([view.sessions, view.devices, view.copies, view.fetches].every((rows) => rows.length === 0)) {
    return [element("p", "muted", `${about} has no sessions, devices or cached data.`)];
  }
  const rest = view.truncated ? " It has more sessions or devices than are listed." : "";
  const heading = element("p", "muted", `${about}, as of ${new Date(view.now).toLocaleTimeString()}.${rest}`);
  return [heading, sessions(view), copies(view), devices(view)];
}

function part(title: string, content: HTMLElement, action?: HTMLElement | false): HTMLElement {
  const node = element("section", "", element("div", "row", element("h3", "", title), action || ""), content);
  node.ariaLabel = title;
  return node;
}

function sessions({ clientId, sessions, now }: ClientView): HTMLElement {
  const logOut = (session?: string): HTMLElement =>
    changeButton({
      label: session ? "Log out" : "Log out everywhere",
      question: session ? `End session ${session} of ${clientId}?` : `End every session of ${clientId}?`,
      consequence: "The client will have to log in again. This cannot be undone.",
      async apply() {
        const { loggedOut } = await post<{ loggedOut: number }>("log-out", { clientId, session });
        return `Ended ${plural(loggedOut, "session")}.`;
      },
    });
  const rows = sessions.map((session) => [
    code(session.handle),
    session.version || NONE,
    when(session.updatedAt, now),
    when(session.expiresAt, now),
    bytes(session.bytes),
    buttons(logOut(session.handle)),
  ]);
  const content = table(["Handle", "Front server version", "Updated", "Expires", "Size", ""], rows, "Not logged in.");
  return part("Sessions", content, rows.length > 0 && logOut());
}

function copies({ clientId, copies, fetches, now }: ClientView): HTMLElement {
  const invalidate = (type?: string): HTMLElement =>
    changeButton({
      label: type ? "Invalidate" : "Invalidate all",
      question: `Invalidate ${type ?? "all cached data"} of ${clientId}?`,
      consequence: "The next read goes to the backend. A fetch that is running now is discarded.",
      apply: () =>
        post("invalidate-client", { clientId, type }).then(() => `Invalidated ${type ?? "all cached data"}.`),
    });
  const rows = [
    ...copies.map((copy) => [
      code(copy.type),
      copy.version,
      when(copy.storedAt, now),
      when(copy.expiresAt, now),
      bytes(copy.bytes),
      buttons(
        button("View", "", () => showValue(clientId, copy).catch(toastError)),
        invalidate(copy.type),
      ),
    ]),
    ...fetches.map(({ type, version }) => [
      code(type),
      version,
      badge("fetching now", "warn"),
      NONE,
      NONE,
      buttons(invalidate(type)),
    ]),
  ];
  const content = table(
    ["Type", "Source version", "Fetched", "Leaves the store", "Size", ""],
    rows,
    "Nothing is cached.",
  );
  return part("Cached data", content, rows.length > 0 && invalidate());
}

async function showValue(clientId: string, { type, version }: CopyView): Promise<void> {
  const value = await get<ValueView>("value", { clientId, type, version });
  byId("value-title").textContent = `${type} of ${clientId}${"json" in value ? "" : ", in base64"}`;
  byId("value-text").textContent = "json" in value ? indentJson(value.json) : value.base64;
  byId<HTMLDialogElement>("value").showModal();
}

function devices({ devices, now }: ClientView): HTMLElement {
  const rows = devices.map(({ deviceId, updatedAt }) => {
    const unlink = changeButton({
      label: "Unlink",
      question: `Unlink the device ${deviceId}?`,
      consequence: "Opening the app on it warms nothing up until the next login there. Sessions stay as they are.",
      apply: () => post("unlink-device", { deviceId }).then(() => "Unlinked the device."),
    });
    return [code(deviceId), when(updatedAt, now), buttons(unlink)];
  });
  return part("Devices", table(["Device", "Link renewed", ""], rows, "No device is linked."));
}
