// Soft sounds, each with its vibration. They are synthesized, so there is no file to load. One switch rules both.

import { recall, remember } from "./storage.js";

/** After this many milliseconds a sound would no longer say that something has just happened. */
const TOO_LATE = 2000;

/**
 * @typedef {object} Cue
 * @property {number[]} notes Semitones above the C of 523 Hz, played one after another.
 * @property {number} step Seconds from one note to the next. Each rings for three times as long.
 * @property {number} volume
 * @property {number[]} buzz Milliseconds of vibration and of rest, by turns.
 */

/** @type {AudioContext | undefined} */
let audio;

export const soundIsOn = () => recall("sound") === true;

/** @param {boolean} on */
export function setSound(on) {
  remember("sound", on);
  chime();
}

/** Settles once the browser lets the page make sound. */
async function wake() {
  audio ??= new AudioContext();
  await audio.resume();
  return audio;
}

// Safari lets audio start only within a tap, on each page and again after a phone call or a locked screen.
for (const type of ["click", "keydown"]) addEventListener(type, () => soundIsOn() && wake(), { capture: true });

/**
 * Plays a cue, if sound is on and the browser allows it.
 * @param {Cue} cue
 * @param {number} [delay] In seconds.
 */
export async function play({ notes, step, volume, buzz }, delay = 0) {
  if (!soundIsOn()) return;
  navigator.vibrate?.(buzz); // Safari has none
  const asked = performance.now();
  const context = await wake();
  if (performance.now() - asked > TOO_LATE) return;
  for (const [index, note] of notes.entries()) {
    const start = context.currentTime + delay + index * step;
    const end = start + 3 * step;
    const tone = new OscillatorNode(context, { frequency: 523.25 * 2 ** (note / 12) });
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005); // a sudden start would click
    level.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(level).connect(context.destination);
    tone.start(start);
    tone.stop(end);
  }
}

/** Calls the player: to their turn, a match or an offer. */
export const chime = (delay = 0) => play({ notes: [7, 12], step: 0.11, volume: 0.18, buzz: [40, 60, 40] }, delay);
