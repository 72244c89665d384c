import { recall, remember } from "./storage.js";

let audio;

export const soundIsOn = () => recall("sound") === true;

export function setSound(on) {
  remember("sound", on);
  chime();
}

/** Browsers stay silent until the page has been touched; there is nothing to do about that. */
export function chime() {
  if (!soundIsOn()) return;
  audio ??= new AudioContext();
  audio.resume();
  const tone = new OscillatorNode(audio, { frequency: 740 });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.2, audio.currentTime).exponentialRampToValueAtTime(0.001, audio.currentTime + 0.3);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.3);
}
