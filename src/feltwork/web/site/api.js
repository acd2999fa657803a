/** Requests to the site's API. */

/** The server's refusal: `error` is its cause, such as "missing", or "offline" if no answer came. */
export class ApiError extends Error {
  /** @param {{error: string, message: string}} refusal */
  constructor(refusal) {
    super(refusal.message);
    this.error = refusal.error;
    /** The whole reply. @type {Record<string, any>} */
    this.data = refusal;
  }
}

export const offline = () =>
  new ApiError({ error: "offline", message: "The site cannot be reached. Check your connection." });

/** The token that proves a request to come from our own pages. session.js keeps it fresh. */
export const proof = { csrf: "", known: /** @type {Promise<unknown>} */ (Promise.resolve()) };

/** @type {(method: string, path: string, body?: unknown) => Promise<any>} */
async function request(method, path, body) {
  /** @type {Record<string, string>} */
  const headers = body === undefined ? {} : { "Content-Type": "application/json" };
  if (method !== "GET") {
    await proof.known;
    if (proof.csrf) headers["X-CSRF-Token"] = proof.csrf;
  }
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw offline();
  });
  const data = await response.json().catch(() => null);
  if (response.ok && data) return data;
  throw data?.message ? new ApiError(data) : offline();
}

/** @param {string} path */
export const get = (path) => request("GET", path);

/** @type {(path: string, body?: unknown) => Promise<any>} */
export const post = (path, body = {}) => request("POST", path, body);

/** @type {(path: string, body?: unknown) => Promise<any>} */
export const remove = (path, body) => request("DELETE", path, body);
