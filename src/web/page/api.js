// Talking to the server. Addresses are relative, so each carries the token.

/** Tells this page's runs from those of other tabs. */
const PAGE = crypto.randomUUID();

const GONE = {
  cause: "The workbench has stopped",
  fix: "Run `towerlab serve` again, and open the address that it prints. Your work will be there.",
};

export class Refused extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0].cause);
    this.problems = problems;
  }
}

/**
 * What to tell the user of anything that was thrown.
 * @param {unknown} error
 * @returns {Problem[]}
 */
export const problemsOf = (error) => (error instanceof Refused ? error.problems : [{ cause: String(error) }]);

/**
 * @param {string} route
 * @param {RequestInit} [options]
 */
export async function send(route, options) {
  const response = await fetch(route, options).catch(() => Promise.reject(new Refused([GONE])));
  if (response.ok) return response;
  throw new Refused(response.status === 422 ? (await response.json()).problems : [{ cause: await response.text() }]);
}

/**
 * @param {string} route
 * @param {Asking} request
 * @param {AbortSignal} [signal]
 */
export const post = (route, request, signal, asker = "") =>
  send(route, { method: "POST", body: JSON.stringify({ request, asker: PAGE + asker }), signal });

/**
 * The events of one run, until it is done. Aborting the signal cancels the run.
 * @param {string} route
 * @param {Asking} request
 * @param {AbortSignal} signal
 * @param {string} asker
 * @returns {AsyncGenerator<RunEvent>}
 */
export async function* run(route, request, signal, asker) {
  const body = /** @type {ReadableStream<BufferSource>} */ ((await post(route, request, signal, asker)).body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) throw new Refused([GONE]);
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      /** @type {RunEvent} */
      const event = JSON.parse(line);
      if (event.problems) throw new Refused(event.problems);
      yield event;
      if (event.done) return;
    }
  }
}
