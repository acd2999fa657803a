/** The rules' source, read only, with the line at which the turn is paused and any fault at its own. */

import { Select } from "../../site/controls.js";
import { toast } from "../../site/toast.js";
import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../../vendor/bundle.js";
import { ask, state } from "../bench.js";
import { hand, problem, shown, slow, sought, stamp } from "./game.js";
import { shortName, titleOf } from "./notices.js";

/** @typedef {import("./game.js").Problem} Problem */
/** @typedef {{file: string, path: string, lines: [kind: string, text: string][][]}} Text */

/** Whether the rules compile, and the note if they do not. Null while that is being found out. */
function useCompiling() {
  const [found, setFound] = useState(
    /** @type {{key: string, compiles: boolean, note: Problem | null} | null} */ (null),
  );
  const { options, scenario } = hand.value;
  const [key, isReady] = [JSON.stringify([options, scenario, stamp.value]), shown.value?.isStale === false];
  useEffect(() => {
    if (!isReady || found?.key === key) return;
    let isWanted = true;
    // Saves often come in bursts, and the table should be drawn first.
    const timer = setTimeout(async () => {
      const reply = await ask("/api/rules/compile", { options, scenario }).catch(() => ({}));
      if (isWanted) setFound({ compiles: false, note: null, ...reply, key });
    }, 600);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key, isReady]);
  return isReady ? (found?.key === key ? found : null) : { compiles: false, note: null };
}

/** @param {{found: ReturnType<typeof useCompiling>}} props */
function Speed({ found }) {
  if (!found) return html`<span class="faint">Compiling…</span>`;
  if (found.compiles) return html`<span class="faint">✓ It compiles, so playtests run at full speed.</span>`;
  const { note } = found;
  // While the rules fail, their speed is beside the point.
  if (!note || problem.value)
    return html`<span class="faint">Save the file in your editor, and it reloads here.</span>`;
  if (!note.file) return html`<span class="rules-message">${note.text}</span>`;
  return html`<span>It runs, but slowly: <button type="button" class="rules-link"
    onClick=${() => (sought.value = { ...note })}>line ${note.line} does not compile</button></span>`;
}

/** @param {{text: Text, marks: Map<number, string>, problems: Problem[]}} props */
function Lines({ text, marks, problems }) {
  const tokens = useMemo(
    () =>
      text.lines.map(
        (line) =>
          html`<code>${line.map(([kind, part]) => (kind ? html`<span data-token=${kind}>${part}</span>` : part))}</code>`,
      ),
    [text],
  );
  return tokens.map((code, place) => {
    const isLast = place + 1 === tokens.length;
    const own = problems.filter(({ line }) => line === place + 1 || (isLast && line > place));
    const mark = own.length ? (own[0].stage === "compiling" ? "note" : "fault") : marks.get(place + 1);
    return html`<div class="rules-line" data-line=${place + 1} data-mark=${mark}
      aria-current=${marks.get(place + 1) === "current" ? "step" : null}>
      ${code}
      ${own.map((each) => html`<p class="rules-message"><b>${titleOf(each)}.</b> ${each.text}</p>`)}
    </div>`;
  });
}

export function Source() {
  const [now, compiling] = [shown.value, useCompiling()];
  const calls = (!now?.isStale && now?.picture?.calls) || [];
  const stuck = slow.value?.where?.file ? slow.value.where : null;
  const fault = problem.value?.file ? problem.value : null;
  const followed = stuck ?? fault ?? calls.at(0);
  const spot = followed && `${followed.file}:${followed.line}:${fault?.text}`;
  const [picked, setPicked] = useState(/** @type {{file: string, line: number} | null} */ (null));
  useEffect(() => void (followed && setPicked({ file: followed.file, line: followed.line })), [spot]);
  useEffect(() => {
    if (sought.value) setPicked(sought.value);
  }, [sought.value]);

  const files = state.value?.files ?? {};
  const file = picked?.file ?? now?.game?.files[0] ?? "";
  const [text, setText] = useState(/** @type {Text | null} */ (null));
  const [complaint, setComplaint] = useState("");
  useEffect(() => {
    let isWanted = true;
    ask(`/api/rules/source?${new URLSearchParams({ file })}`).then(
      (reply) => isWanted && [setText(reply), setComplaint("")],
      (error) => isWanted && file && setComplaint(error.message),
    );
    return () => {
      isWanted = false;
    };
  }, [file, files[file || (text?.file ?? "")]]);

  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const box = list.current;
    const line =
      picked?.file === text?.file &&
      box?.querySelector(`[data-line="${Math.min(picked?.line ?? 0, text?.lines.length ?? 0)}"]`);
    if (!box || !(line instanceof HTMLElement)) return;
    const top = line.offsetTop - box.scrollTop;
    if (top < 0 || top + line.offsetHeight > box.clientHeight - 20)
      box.scrollTop = line.offsetTop - box.clientHeight / 3;
  }, [picked, text]);

  const isHere = (/** @type {{file: string} | null | undefined} */ place) => place?.file === text?.file;
  const marks = new Map(calls.filter(isHere).map(({ line }) => [line, "caller"]));
  if (sought.value && isHere(sought.value)) marks.set(sought.value.line, "sought");
  const current = stuck ?? calls.at(0);
  if (current && isHere(current)) marks.set(current.line, "current");
  const problems = /** @type {Problem[]} */ ([fault, compiling?.note].filter((each) => each && isHere(each)));
  const open = file || text?.file;
  const names = new Set([
    ...(now?.game?.files ?? []),
    ...Object.keys(files).filter((name) => /\.py$|^table\.toml$/.test(name)),
    open ?? "",
  ]);
  const copy = () =>
    navigator.clipboard
      .writeText(text?.path ?? "")
      .then(() => toast("The path is copied. Open it in any editor."), toast);
  return html`<section class="rules-source" aria-label="Source">
    <header>
      <${Select} aria-label="File" value=${open} choices=${[...names].filter(Boolean).map((name) => [name, shortName(name)])}
        onPick=${(/** @type {string} */ file) => setPicked({ file, line: 1 })} />
      <span class="rules-path" title=${text?.path}><bdi>${text?.path}</bdi></span>
      <button type="button" disabled=${!text} onClick=${copy}>Copy path</button>
    </header>
    <div class="rules-lines" ref=${list} tabindex="0" role="region" aria-label=${text ? `The text of ${shortName(text.file)}` : "The text"}>
      ${complaint ? html`<p class="empty">${complaint}</p>` : text && html`<${Lines} ...${{ text, marks, problems }} />`}
    </div>
    <footer role="status"><${Speed} found=${compiling} /></footer>
  </section>`;
}
