// For whoever builds the board: installing, calibration and the sensors.

import { $, button, element, SQUARES } from "./dom.js";
import { answer } from "./situation.js";
import { call, last, on } from "./socket.js";

const FLICKER_MS = 400; // no hand lifts a piece and puts it back so fast
const NO_SENSORS = "This board has no sensors set. Say how they are wired in the setting sensors.";
const CHECK =
  "Put a piece on each square in turn. A square turns green once it has changed; one that stays " +
  "grey, or flickers and is ringed in red, has a bad joint.";

on("hello", ({ chip, version, latest }) => {
  const age = version === latest ? "" : ` This computer has ${latest}.`;
  $("#version").textContent = chip
    ? `The board runs Glowpawn ${version}.${age}`
    : `No board is in use: Glowpawn ${version} is running on this computer. Plug one in to install it.`;
});
on("install", ({ running, text, done, total }) => {
  $("#install").disabled = running;
  $("#install-news").textContent = text;
  $("#installing").hidden = !running;
  if (total) Object.assign($("#installing"), { max: total, value: done });
  else $("#installing").removeAttribute("value");
});
$("#install").addEventListener("click", async () => {
  const { result: device } = await call("device");
  if (device && (device.sure || confirm(`Is the device on ${device.port} the chess board?`))) {
    call("install", device.port);
  }
});

const pointers = SQUARES.map((name) => button(name, () => answer(name), { disabled: "" }));

$("#pointer").append(...pointers);
on("situation", ({ holds, typed }) => {
  $("#calibrate").hidden = holds === "calibration";
  for (const pointer of pointers) pointer.disabled = !(typed && holds === "calibration");
});

const sensors = SQUARES.map((name) => element("span", { "data-square": name }, name));
const changedAt = new Map();
let before = null;

function drawSensors() {
  const occupied = last.sensors?.occupied;
  const fault = last.sensors?.fault && `The sensors cannot be trusted: ${last.sensors.fault}.`;
  $("#sensor-news").textContent = fault || (occupied ? CHECK : NO_SENSORS);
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
}

$("#sensors").append(...sensors);
$("#forget").addEventListener("click", () => {
  for (const sensor of sensors) sensor.classList.remove("works", "flickers");
});
on("sensors", drawSensors);
drawSensors();
