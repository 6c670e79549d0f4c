// Short sounds, made on the spot.

import { last, on } from "./socket.js";

const LOW_MS = 10000;
// Each note is its pitch in hertz, its start and its length in seconds.
const TUNES = {
  move: "260 0 .07",
  capture: "330 0 .05, 160 .04 .1",
  check: "440 0 .07, 660 .07 .12",
  low: "990 0 .05, 990 .12 .05, 990 .24 .05",
  ending: "392 .1 .15, 494 .22 .15, 587 .34 .35",
  wrong: "190 0 .12, 150 .14 .2",
};
let audio;

function sound(name, tune = TUNES[name]) {
  if (!last.preferences?.sound || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const note of tune.split(", ")) {
    const [frequency, start, length] = note.split(" ").map(Number);
    const [tone, volume] = [
      new OscillatorNode(audio, { type: "triangle", frequency }),
      new GainNode(audio),
    ];
    const at = audio.currentTime + start;
    volume.gain.setValueAtTime(0.3, at).exponentialRampToValueAtTime(0.002, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

on("move", ({ san, captured }) => {
  if (last.tab.name === "analyse") return;
  if (san.endsWith("+")) sound("check");
  else sound(captured ? "capture" : "move");
});
on("ending", () => sound("ending"));
on("task", ({ state, task }) => {
  if (state === "solved") sound("ending");
  else if (state === "wrong" && task === "lesson") sound("wrong");
});
on("tone", ({ hz, ms }) => sound("", `${hz} 0 ${ms / 1000 + 0.05}`));

let low = false;
on("clock", ({ left, running }) => {
  if (last.game?.players[running] !== "person") return;
  if (left[running] < LOW_MS && !low) sound("low");
  low = left[running] < LOW_MS;
});
