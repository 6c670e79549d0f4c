// The path from a bare board to a first game. Whether a step is done is read from the board each
// time, and the place is kept on the computer, so a reset or a reload loses nothing.

import { agreed } from "./dialogs.js";
import { $, all, button, element, onClick, redraw, write } from "./dom.js";
import { notify } from "./notices.js";
import { allPartsWork } from "./parts.js";
import { call, last, on, request, upload } from "./socket.js";

const LOOK_MS = 1500;
let boards = { ports: {} };
let suggested = null; // the first step that was not done, when the tab was opened

const running = () => Boolean(last.link?.up && last.hello?.chip);
const hasPython = () => running() || last.link?.found === "micropython";

const STAGES = {
  find: ["Find the board", () => Boolean(boards.using || boards.drive) || running()],
  micropython: ["MicroPython", hasPython],
  install: ["Install", () => running() && last.hello.version === last.hello.latest],
  wiring: ["Wiring", () => running() && Boolean(last.preferences.tested.led_pin)],
  test: ["Test the parts", () => running() && allPartsWork()],
  play: ["First game", () => running() && last.game?.ply > 0],
};
const NAMES = Object.keys(STAGES);

const current = () =>
  NAMES.includes(last.preferences.step) ? last.preferences.step : (suggested ?? NAMES[0]);
const turnTo = (step) => call("prefer", { step });

function finding() {
  if (boards.drive) return `A Pico is waiting for MicroPython, as the drive ${boards.drive}.`;
  if (boards.using) return `Using ${boards.using}. ${last.link.text}`;
  return Object.keys(boards.ports).length
    ? "Choose the device that is the chess board."
    : "No board is plugged in yet.";
}

function version() {
  const { version: theirs, latest } = last.hello ?? {};
  if (running())
    return `The board runs Glowpawn ${theirs}.${theirs === latest ? "" : ` This computer has ${latest}.`}`;
  return last.link?.up
    ? "No board is in use. Glowpawn is running on this computer."
    : (last.link?.text ?? "");
}

function draw() {
  if (!last.preferences || !last.link) return;
  const step = current();
  NAMES.forEach((name, index) => {
    const [link, done] = [$("#path").children[index].firstChild, STAGES[name][1]()];
    link.ariaCurrent = name === step ? "step" : null;
    link.classList.toggle("done", done);
    link.ariaLabel = STAGES[name][0] + (done ? ", done" : "");
    $(`[data-stage=${name}]`).hidden = name !== step;
  });
  $("#step-back").disabled = step === NAMES[0];
  $("#step-on").disabled = step === NAMES.at(-1);
  write("#finding", finding());
  write(
    "#python",
    hasPython() ? "The board has MicroPython, so go on to the next step." : finding(),
  );
  write("#version", version());
  $("#let-go").disabled = !boards.using;
  const others = Object.entries(boards.ports).filter(([port]) => port !== boards.using);
  for (const row of all(".ports"))
    redraw(row, others, ([port, label]) => button(`Use ${label}`, () => use(port)));
}

async function use(port) {
  await call("use", port);
  look();
}

async function look() {
  if (last.tab.name !== "build") return;
  boards = (await request("boards")).result ?? boards;
  for (const link of boards.downloads ? all(".downloads") : []) link.href = boards.downloads;
  if (boards.downloads && last.link.text !== "Connecting to the board.") {
    suggested ??= NAMES.find((name) => !STAGES[name][1]());
  }
  draw();
}

$("#path").append(
  ...NAMES.map((name) =>
    element(
      "li",
      {},
      button(STAGES[name][0], () => turnTo(name)),
    ),
  ),
);
onClick("#step-back", () => turnTo(NAMES[NAMES.indexOf(current()) - 1]));
onClick("#step-on", () => turnTo(NAMES[NAMES.indexOf(current()) + 1]));
onClick("#let-go", () => use("desktop"));
onClick("#install", async () => {
  const { result: device } = await call("device");
  if (
    device &&
    (device.sure || (await agreed(`Is the device on ${device.port} the chess board?`)))
  ) {
    await call("install", device.port);
  }
});
$("#uf2").addEventListener("change", async ({ target }) => {
  if (target.files[0] && !(await upload("uf2", target.files[0])).error) {
    notify("MicroPython is copied, and the Pico is restarting.");
  }
  target.value = "";
});
on("install", ({ running: busy, text, done, total, failed }) => {
  $("#install").disabled = busy;
  write("#install-news", text);
  $("#install-news").className = failed ? "refusal" : "";
  $("#installing").className = busy ? "" : "idle";
  if (total) Object.assign($("#installing"), { max: total, value: done });
  else $("#installing").removeAttribute("value");
});
on("link hello preferences values game", draw);
on("tab link", look);
setInterval(look, LOOK_MS);
