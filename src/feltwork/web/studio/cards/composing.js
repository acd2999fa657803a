/** What can be done to one side of a card, and to the elements of it that are selected. */

import { toast } from "../../site/toast.js";
import { ask } from "../bench.js";
import { isImage } from "./assets.js";
import { aligned, boundsOf, MARGIN, moved, rounded, sizeOf } from "./geometry.js";
import { place, show } from "./places.js";

/** @typedef {import("./drafts.js").Element} Element */
/** @typedef {import("./drafts.js").Face} Face */
/** An element that has no place yet. @typedef {{kind: string, width: number, height: number} & Record<string, any>} Piece */
/** @typedef {ReturnType<typeof composer>} Composer */

const MOST_ELEMENTS = 200;
/** @type {Element[]} */
let copied = [];

/** @type {[string, Piece][]} */
export const SHAPES = [
  ["Text", { kind: "text", width: 30, height: 7, text: "Text", size: 10 }],
  ["Box", { kind: "box", width: 24, height: 14, fill: "#dfe3e8", radius: 1.5 }],
  ["Ellipse", { kind: "ellipse", width: 12, height: 12, fill: "#dfe3e8" }],
  ["Line", { kind: "line", width: 40, height: 0 }],
];

/** @param {string} name @returns {Piece} */
export const imagePiece = (name) => ({
  kind: "image",
  width: 36,
  height: 28,
  image: name.replace(/[{}]/g, "$&$&"),
  fit: "contain",
});

/** Shaped for what the column holds. @type {(heading: string, sample: string, size: number[]) => Piece} */
export function columnPiece(heading, sample, [width]) {
  const [text, wide] = [`{${heading}}`, rounded(width - 2 * MARGIN)];
  if (isImage(sample)) return { kind: "image", width: wide, height: rounded(wide * 0.62), image: text };
  if (sample && sample.length < 4)
    return {
      kind: "text",
      width: 12,
      height: 10,
      text,
      size: 16,
      least_size: 8,
      bold: true,
      align: "centre",
      vertical: "middle",
    };
  return { kind: "text", width: wide, height: sample.length > 30 ? 22 : 7, text, size: 9, least_size: 6 };
}

/** @param {Element} element */
export const titleOf = ({ kind, text, image }) =>
  String(text ?? image ?? "").slice(0, 60) || kind[0].toUpperCase() + kind.slice(1);

/** A key that is set to undefined is left out. @template {object} T @param {T} data @param {Record<string, unknown>} values */
const merged = (data, values) =>
  /** @type {T} */ (
    Object.fromEntries(Object.entries({ ...data, ...values }).filter(([, value]) => value !== undefined))
  );

/** Everything is read when it is needed, since one edit may follow another before the page is drawn again.
 * @param {import("./drafts.js").Drafts} drafts @param {import("./drafts.js").Side} side */
export function composer(drafts, side) {
  const face = () => drafts.face(side);
  const size = () => sizeOf(face(), /** @type {import("./drafts.js").Outline} */ (drafts.outline.value));
  const all = () => face().elements ?? [];
  const indices = () => place.value.elements.filter((index) => index < all().length).sort((a, b) => a - b);
  const chosen = () => indices().map((index) => all()[index]);
  const select = (/** @type {number[]} */ elements) => show({ elements });

  /** @type {(label: string, elements: Element[], selected?: Element[]) => void} */
  function put(label, elements, selected) {
    if (elements.length > MOST_ELEMENTS)
      return toast(new Error(`A face holds at most ${MOST_ELEMENTS} elements.`));
    drafts.save(side, { ...face(), elements }, label);
    if (selected) select(selected.map((each) => elements.indexOf(each)));
  }
  /** @type {(label: string, change: (element: Element) => Element) => void} */
  function each(label, change) {
    if (indices().length)
      put(
        label,
        all().map((element, index) => (indices().includes(index) ? change(element) : element)),
      );
  }
  /** @type {(label: string, elements: Element[]) => void} */
  const append = (label, elements) => void (elements.length && put(label, [...all(), ...elements], elements));

  return {
    face,
    size,
    all,
    indices,
    chosen,
    select,
    put,
    /** @param {Element[] | null} elements */
    sketch: (elements) => drafts.sketch(side, elements ? { ...face(), elements } : undefined),
    /** @param {Record<string, unknown>} values */
    setFace: (values) => drafts.save(side, merged(face(), values), `Change the ${Object.keys(values)[0]}`),
    /** @param {Record<string, unknown>} values */
    set: (values) =>
      each(`Change ${Object.keys(values)[0].replace("_", " ")}`, (element) => merged(element, values)),
    /** The layout is stretched with the card. @param {string | number[]} wanted */
    resize: (wanted) =>
      ask("/api/cards/resized", { face: face(), size: wanted }).then(
        (reply) => drafts.save(side, reply.face, "Change the card's size"),
        toast,
      ),
    reset: () => drafts.save(side, null, `Use the automatic ${side === "front" ? "face" : "back"}`),
    /** @type {(piece: Piece, centre?: number[]) => void} */
    add({ kind, ...rest }, centre = size().map((side) => side / 2)) {
      const [x, y] = [rest.width, rest.height].map((length, axis) =>
        rounded(Math.max(0, Math.min(centre[axis] - length / 2, size()[axis] - length))),
      );
      append(`Add ${kind}`, [{ kind, x, y, ...rest }]);
    },
    /** @param {number[]} shift */
    nudge: (shift) => each("Nudge", (element) => moved(element, shift)),
    remove: () =>
      void (
        indices().length &&
        put(
          "Remove from the face",
          all().filter((_, index) => !indices().includes(index)),
          [],
        )
      ),
    duplicate: () =>
      append(
        "Duplicate",
        chosen().map((element) => moved(element, [2, 2])),
      ),
    copy() {
      copied = chosen();
    },
    paste: () =>
      append(
        "Paste",
        copied.map((element) => ({ ...element })),
      ),
    /** One element is aligned to the card's margins, and several to each other. @type {(axis: number, mark: number) => void} */
    align(axis, mark) {
      const [width, height] = size().map((side) => side - 2 * MARGIN);
      const box = chosen().length > 1 ? boundsOf(chosen()) : { x: MARGIN, y: MARGIN, width, height };
      each("Align", (element) => aligned(element, box, axis, mark));
    },
    /** Towards the front by some steps, or with a negative number towards the back. @param {number} steps */
    raise(steps) {
      const [lifted, rest] = [chosen(), all().filter((_, index) => !indices().includes(index))];
      const at = Math.max(0, Math.min(indices()[0] + steps, rest.length));
      if (lifted.length) put("Reorder", [...rest.slice(0, at), ...lifted, ...rest.slice(at)], lifted);
    },
  };
}

/** What a key does to the selection. False if it does nothing here. @type {(event: KeyboardEvent, work: Composer) => boolean} */
export function obey({ key, code, shiftKey, altKey, ctrlKey, metaKey }, work) {
  const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
  const way = { BracketRight: 1, BracketLeft: -1 }[code];
  const command = ctrlKey || metaKey ? key : "";
  if (arrow) work.nudge(arrow.map((each) => each * (shiftKey ? 5 : altKey ? 0.1 : 0.5)));
  else if (way) work.raise(way * (shiftKey ? MOST_ELEMENTS : 1));
  else if (key === "Delete" || key === "Backspace") work.remove();
  else if (key === "Escape") work.select([]);
  else if (command === "a") work.select([...work.all().keys()]);
  else if (command === "d") work.duplicate();
  else if (command === "c" || command === "x") {
    work.copy();
    if (command === "x") work.remove();
  } else if (command === "v") work.paste();
  else return false;
  return true;
}
