// The test of each part that is fitted: the lights, the sensors and the rest.

import { $, all, element, onClick, SQUARES, write } from "./dom.js";
import { call, last, on } from "./socket.js";
import { setting } from "./values.js";

const FLICKER_MS = 400; // No hand lifts a piece and puts it back so fast.
const CHECK =
  "Put a piece on each square in turn. A square turns green once it has changed; one that stays " +
  "grey, or flickers and is ringed in red, has a bad joint.";

const parts = all("[data-part]");
const isFitted = ({ dataset }) => setting(dataset.part) !== "off";

export const allPartsWork = () =>
  parts.filter(isFitted).every(({ dataset }) => last.preferences.tested[dataset.part]);

for (const part of parts) {
  const change = ({ target }) =>
    call("prefer", { tested: { ...last.preferences.tested, [part.dataset.part]: target.checked } });
  const name = `${part.querySelector("h3").textContent}: working`;
  part.append(
    element("label", { class: "tick" }, element("input", { type: "checkbox", change }), name),
  );
}
on("values preferences", () => {
  for (const part of parts) {
    part.hidden = !isFitted(part);
    part.lastChild.firstChild.checked = Boolean(last.preferences?.tested[part.dataset.part]);
  }
});
onClick("#greet", () => call("show", "Hello"));

for (const box of all(".lights"))
  box.append(...SQUARES.map((name) => element("i", { "data-square": name })));
on("lights", ({ colours }) => {
  for (const box of all(".lights")) {
    // The firmware counts from a1.
    for (const [at, led] of [...box.children].entries())
      led.style.setProperty("--led", `#${colours[at ^ 56]}`);
  }
});

const sensors = SQUARES.map((name) => element("span", { "data-square": name }, name));
const changedAt = new Map();
let before = null;

on("sensors", ({ occupied, fault }) => {
  write("#sensor-news", fault ? `The sensors cannot be trusted: ${fault}.` : CHECK);
  SQUARES.forEach((name, index) => {
    const { classList } = sensors[index];
    const here = Boolean(occupied?.includes(name));
    if (before && occupied && here !== before.includes(name)) {
      classList.add("works");
      if (performance.now() - changedAt.get(name) < FLICKER_MS) classList.add("flickers");
      changedAt.set(name, performance.now());
    }
    classList.toggle("occupied", here);
  });
  before = occupied;
});
$("#sensors").append(...sensors);
onClick("#forget", () => {
  for (const sensor of sensors) sensor.classList.remove("works", "flickers");
});
