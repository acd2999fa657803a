/** The table's few sounds, made from sine waves. */

import { hasSound } from "../preferences.js";

/** For each sound, its notes: hertz, and seconds. */
const SOUNDS = {
  move: [[330, 0.06]],
  turn: [
    [440, 0.07],
    [587, 0.12],
  ],
  low: [
    [880, 0.09],
    [880, 0.09],
  ],
  over: [
    [392, 0.14],
    [494, 0.14],
    [587, 0.3],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  // Browsers refuse sound to a page that has not been touched.
  if (!hasSound.peek() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  let start = audio.currentTime;
  for (const [frequency, seconds] of SOUNDS[name]) {
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.16, start + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds * 1.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds * 1.5);
    start += seconds;
  }
}
