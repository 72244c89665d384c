import { recall, remember } from "./storage.js";

/** After this many milliseconds a chime would no longer say that something has just happened. */
const TOO_LATE = 2000;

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

/** Plays a short tone, if sound is on and the browser allows it. */
export async function chime() {
  if (!soundIsOn()) return;
  const asked = performance.now();
  const context = await wake();
  if (performance.now() - asked > TOO_LATE) return;
  const now = context.currentTime;
  const tone = new OscillatorNode(context, { frequency: 740 });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.2, now).exponentialRampToValueAtTime(0.001, now + 0.3);
  tone.connect(volume).connect(context.destination);
  tone.start();
  tone.stop(now + 0.3);
}
