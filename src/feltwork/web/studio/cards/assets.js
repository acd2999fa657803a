/** The folder's images and fonts: uploading them, and picking one. */

import { Dialog } from "../../site/dialog.js";
import { toast } from "../../site/toast.js";
import { html, useState } from "../../vendor/bundle.js";
import { address, ask, inTurn, state } from "../bench.js";
import { answered, FileButton, withoutClash } from "./choosing.js";
import { counted } from "./places.js";

export const ASSET_TYPES = "image/*,.ttf,.otf";
const [LARGEST, BATCH, MOST_AT_ONCE, MOST_SHOWN] = [25e6, 40e6, 500, 300];

/** @param {string} name */
export const isImage = (name) => /\.(png|jpe?g|webp|gif)$/i.test(name);
/** @param {string} name */
export const isFont = (name) => /\.(ttf|otf)$/i.test(name);
/** @param {File} file */
export const isAsset = ({ name, type }) => isImage(name) || isFont(name) || /^(image|font)\//.test(type);
/** @param {(name: string) => boolean} test */
export const filesThat = (test) => Object.keys(state.value?.files ?? {}).filter(test);
/** It changes whenever an image or a font does. */
export const assetsTag = () =>
  filesThat((name) => isImage(name) || isFont(name))
    .map((name) => state.value?.files[name])
    .join();

/** The address of a small picture, or "" if the folder has no such file. @param {string} name */
export function thumbnail(name) {
  const tag = state.value?.files[name];
  return tag ? address("/api/cards/thumbnail", { name, tag }) : "";
}

/** @param {File} file @returns {Promise<{name: string, data: string}>} */
const encoded = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`'${file.name}' cannot be read.`));
    reader.readAsDataURL(file);
  });

/** Copy files into images/. It tells of those that are refused, and gives the paths of the others. @param {File[]} files */
export async function upload(files) {
  const refused = files
    .filter(({ size }) => size > LARGEST)
    .map(({ name }) => `'${name}' is over the limit of ${LARGEST / 1e6} MB.`);
  const [names, batches] = [/** @type {string[]} */ ([]), /** @type {File[][]} */ ([])];
  let room = 0;
  for (const file of files.filter(({ size }) => size <= LARGEST)) {
    if (file.size >= room || batches.at(-1)?.length === MOST_AT_ONCE) [room] = [BATCH, batches.push([])];
    batches.at(-1)?.push(file);
    room -= file.size;
  }
  try {
    for (const batch of batches) {
      const sent = await Promise.all(batch.map(encoded));
      const reply = await withoutClash((clash) =>
        inTurn(() => ask("/api/cards/assets", { files: sent, clash })),
      );
      names.push(...(reply?.names ?? []));
      refused.push(...(reply?.refused ?? []));
    }
  } catch (error) {
    refused.push(/** @type {Error} */ (error).message);
  }
  if (names.length) toast(`Added ${names.length > 1 ? `${names.length} files to images/` : names[0]}.`);
  if (refused.length === 1) toast(new Error(refused[0]));
  else if (refused.length)
    await answered(
      (
        answer,
      ) => html`<${Dialog} title=${`${counted(refused.length, "file")} cannot be used`} onClose=${() => answer(null)}>
        <ul>${refused.map((message) => html`<li>${message}</li>`)}</ul>
      <//>`,
    );
  return names;
}

/** @returns {Promise<string | null>} The path of an image in the folder. */
export const pickImage = () => answered((answer) => html`<${Picker} answer=${answer} />`);

/** @param {{answer: (name: string | null) => void}} props */
function Picker({ answer }) {
  const [words, setWords] = useState("");
  const names = filesThat((name) => isImage(name) && name.toLowerCase().includes(words.toLowerCase()));
  const onFiles = async (/** @type {File[]} */ files) => {
    const added = await upload(files);
    if (added.length === 1) answer(added[0]);
    // A toast lies under a dialog.
    else if (added.length < files.length) answer(null);
  };
  return html`<${Dialog} title="Pick an image" onClose=${() => answer(null)}>
    <div class="row spread">
      <input type="search" aria-label="Find an image" placeholder="Find" onInput=${(/** @type {any} */ event) => setWords(event.target.value)} />
      <${FileButton} accept="image/*" multiple onFiles=${onFiles}>Upload…<//>
    </div>
    <div class="cards-pictures">
      ${names.slice(0, MOST_SHOWN).map(
        (name) => html`<button type="button" key=${name} title=${name} onClick=${() => answer(name)}>
          <img src=${thumbnail(name)} alt="" loading="lazy" /><span>${name.split("/").at(-1)}</span>
        </button>`,
      )}
    </div>
    ${!names.length && html`<p class="empty">${words ? "No image has such a name." : "The folder has no images yet. Upload PNG, JPEG, WebP or GIF."}</p>`}
  <//>`;
}
