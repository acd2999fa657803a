/** Who is using the site. */

import { signal } from "../vendor/bundle.js";
import { get, post, proof } from "./api.js";
import { reconnect } from "./socket.js";

/** @typedef {{name: string, guest: boolean, admin: boolean} & Record<string, any>} User */

/** Undefined until the site has said, and null for someone who has not come in. */
export const me = signal(/** @type {User | null | undefined} */ (undefined));

/** Call it after logging in or out. The socket is opened anew if this is now someone else. */
export async function refreshMe() {
  const asked = get("/api/me").then(async ({ user, csrf }) => {
    const [old, oldToken] = [me.peek(), proof.csrf];
    proof.csrf = csrf ?? "";
    if (old !== undefined && (old?.name !== user?.name || oldToken !== proof.csrf)) reconnect();
    if (JSON.stringify(old) !== JSON.stringify(user)) me.value = user;
  });
  proof.known = asked.catch(() => {});
  await asked;
  return me.peek() ?? null;
}

/** @type {Promise<User> | null} */
let entering = null;

/** Await it before anything that needs someone: a visitor who is nobody becomes a guest. */
export function comeIn() {
  entering ??= (async () => {
    // Another tab may have come in meanwhile.
    const user = me.peek() ?? (await refreshMe());
    return /** @type {User} */ (user ?? (await post("/api/guests").then(refreshMe)));
  })().finally(() => {
    entering = null;
  });
  return entering;
}
