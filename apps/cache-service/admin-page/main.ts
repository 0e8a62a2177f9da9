import type { StatusView } from "../src/admin/views.js";
import { ApiError, get, token } from "./api.js";
import { showClient } from "./client.js";
import { badge, byId, patch } from "./dom.js";
import { showStatus } from "./status.js";

const REFRESH_MS = 1000;

const tokenField = byId<HTMLInputElement>("token");
const clientField = byId<HTMLInputElement>("client-id");
let timer: number | undefined;

function showSignedIn(signedIn: boolean): void {
  byId("sign-in").hidden = signedIn;
  byId("console").hidden = !signedIn;
  byId("sign-out").hidden = !signedIn;
}

function signOut(reason = ""): void {
  token.forget();
  showSignedIn(false);
  for (const id of ["health", "client", "value-text"]) byId(id).replaceChildren();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  byId("sign-in-error").textContent = reason;
  tokenField.focus();
}

async function refresh(): Promise<void> {
  const status = await get<StatusView>("status").catch((error: Error) => error);
  if (token.get() === null) return;
  const starting = byId("console").hidden;
  if (status instanceof Error) {
    const refused = status instanceof ApiError && status.status === 401;
    if (refused || starting) return signOut(`Could not sign in: ${status.message}.`);
    patch(byId("health"), badge(`Not live: ${status.message}`, "bad"));
  } else {
    showStatus(status);
    showSignedIn(true);
    if (starting) followAddress();
  }
  document.body.classList.toggle("offline", status instanceof Error);
  clearTimeout(timer);
  timer = setTimeout(refresh, REFRESH_MS);
}

/** The client is named in the address's fragment, so a look-up can be linked to, and Back works. */
function addressedClient(): string {
  return new URLSearchParams(location.hash.slice(1)).get("client") ?? "";
}

function followAddress(): void {
  if (token.get() === null) return;
  clientField.value = addressedClient();
  void showClient(addressedClient());
}

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = tokenField.value.trim();
  tokenField.value = "";
  // No token has other characters, and a header could not carry them.
  if (/[^ -~]/.test(typed)) return signOut("Could not sign in: wrong token. Check the keyboard layout.");
  token.set(typed);
  void refresh();
});
byId("sign-out").addEventListener("click", () => signOut());
byId("look-up").addEventListener("submit", (event) => {
  event.preventDefault();
  const client = clientField.value.trim();
  if (client === addressedClient()) followAddress();
  else location.hash = new URLSearchParams({ client }).toString();
});
addEventListener("hashchange", followAddress);
document.addEventListener("changed", followAddress);
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  clientField.focus();
  clientField.select();
});

byId("host").textContent = location.host;
if (token.get() === null) signOut();
else void refresh();
