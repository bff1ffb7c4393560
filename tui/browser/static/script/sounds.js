// Short tunes, made up of notes here so that there is nothing to download.

import { state } from "./page.js";

/** Each note is a pitch in semitones from concert A, then its start and length in seconds. */
const melody = (pitches, step, length) => pitches.map((pitch, at) => [pitch, at * step, length]);
/** The most important first, since only one plays at a time. */
const TUNES = {
  fanfare: [...melody([3, 7, 10], 0.11, 0.16), [15, 0.33, 0.7], [10, 0.33, 0.7], [7, 0.33, 0.7]],
  climb: melody([-2, 0, 3, 5, 7, 10, 12, 15], 0.16, 0.2),
  good: melody([7, 15], 0.1, 0.3),
  bad: melody([-7, -8, -12], 0.2, 0.35),
  suspense: melody([-17, -17, -16, -16, -15, -15], 0.12, 0.1),
  right: melody([10, 15], 0.07, 0.2),
  wrong: melody([-14], 0, 0.3),
  deal: melody([3], 0, 0.08),
  pop: melody([19], 0, 0.06),
  turn: melody([12, 8], 0.16, 0.4),
};
let audio = null;

/** Browsers allow sound only after a touch or a key. */
function enableAudio() {
  if (!window.AudioContext || !(state.sound || state.bell)) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function play(tune) {
  if (audio?.state !== "running") return;
  for (const [pitch, start, length] of TUNES[tune]) {
    const at = audio.currentTime + start;
    const voice = new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** (pitch / 12) });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(0.12, at + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    voice.connect(volume).connect(audio.destination);
    voice.start(at);
    voice.stop(at + length);
  }
}

export function playSoundOf(added) {
  const tune = Object.keys(TUNES).find((name) => added.some((element) => element.dataset.sound === name));
  if (tune && state.sound && !document.hidden) play(tune);
}

export function ringForTurn() {
  if (!state.bell) return;
  play("turn");
  navigator.vibrate?.([80, 60, 80]);
}

export function startSounds() {
  for (const name of ["click", "keydown"]) document.addEventListener(name, enableAudio);
}
