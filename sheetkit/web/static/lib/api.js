// Talks to the server. Whatever goes wrong arrives as an ApiError, whose message can be shown as it is.

const UNREACHABLE = "sheetkit does not answer. Check that it is still running, and that this device is on its Wi-Fi.";
const BUSY = new Set([429, 503]);
const DEFAULT_RETRY_SECONDS = 2;

export class ApiError extends Error {
  name = "ApiError";

  /** `status` is 0 when no answer came. */
  constructor(message, status = 0, body = {}, retrySeconds = DEFAULT_RETRY_SECONDS) {
    super(message);
    Object.assign(this, { status, body, retrySeconds, busy: BUSY.has(status) });
  }
}

/**
 * Gives the Response. Options are fetch's, and: `json`, a body to send, with POST unless `method` says otherwise;
 * `patient`, true or a function to call each time, to wait and try again while the server is busy.
 */
export async function request(path, { json, patient = false, ...options } = {}) {
  if (json !== undefined) {
    options.body = JSON.stringify(json);
    options.headers = { "Content-Type": "application/json", ...options.headers };
  }
  if (options.body !== undefined) options.method ??= "POST";
  for (;;) {
    const response = await reaching(fetch(path, options));
    if (response.ok) return response;
    const error = await errorOf(response);
    if (!(patient && error.busy)) throw error;
    if (patient !== true) patient(error);
    // The jitter keeps a table of phones from all coming back at once.
    await new Promise((wake) => setTimeout(wake, 1000 * error.retrySeconds * (1 + Math.random() / 2)));
  }
}

/** As request(), but gives the JSON, or null if there is no body. */
export async function api(path, options) {
  const text = await reaching((await request(path, options)).text());
  return text ? JSON.parse(text) : null;
}

export async function blob(path, options) {
  return reaching((await request(path, options)).blob());
}

let visitor;

/** What /api/me says, asked once. */
export function me() {
  visitor ??= api("/api/me");
  visitor.catch(() => (visitor = undefined));
  return visitor;
}

async function reaching(promise) {
  try {
    return await promise;
  } catch (error) {
    throw error.name === "AbortError" ? error : new ApiError(UNREACHABLE);
  }
}

async function errorOf(response) {
  const body = await response.json().catch(() => ({}));
  const message = body.error ?? `sheetkit answered with error ${response.status}.`;
  return new ApiError(message, response.status, body, Number(response.headers.get("Retry-After")) || undefined);
}
