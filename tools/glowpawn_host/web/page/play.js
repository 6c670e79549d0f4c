// What stands round the board: players, clocks, moves, lights and messages.

import { $, all, button, element, onSubmit, SQUARES } from "./dom.js";
import { announce, last, on, run, showError } from "./socket.js";

const MOST_LINES = 200;
const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
// Commands that the firmware offers only for a while, such as during a puzzle.
const PASSING = {
  hint: "Hint",
  solution: "Solution",
  again: "Again",
  next: "Next",
  yes: "Take it back",
  no: "Play it",
  done: "Back to the game",
};

const seats = () => (last.game?.flipped ? ["#far", "#near"] : ["#near", "#far"]);

function drawMoves() {
  if (!last.game) return;
  const rows = [];
  last.game.moves.forEach(({ number, side, san }, index) => {
    if (!side || !index) rows.push(element("li", {}, element("span", {}, `${number}.`)));
    const verdict = last.report?.plies[index];
    const grade = verdict?.san === san ? verdict.grade : "";
    const move = button(san + (GLYPHS[grade] ?? ""), () => run(`goto ply ${index + 1}`), {
      class: `side-${side} ${grade}`,
      "aria-current": index + 1 === last.game.ply,
    });
    move.disabled = Boolean(last.game.online);
    rows.at(-1).append(move);
  });
  $("#moves").replaceChildren(...rows);
  $("#moves").scrollTop = ($("#moves [aria-current=true]")?.offsetTop ?? 0) - 50;
}

function drawClocks() {
  seats().forEach((seat, side) => {
    const clock = $(`${seat} .clock`);
    clock.textContent = last.clock?.shown?.[side] ?? "";
    clock.classList.toggle("running", last.clock?.running === side);
  });
}

function log(text) {
  $("#log").append(element("p", {}, text));
  if ($("#log").childElementCount > MOST_LINES) $("#log").firstChild.remove();
  $("#log").scrollTop = $("#log").scrollHeight;
}

on("game", (game) => {
  $("#status").textContent = game.status;
  $("#opening").textContent = game.opening;
  seats().forEach((seat, side) => {
    $(`${seat} .name`).textContent = game.names[side];
  });
  document.body.classList.toggle("online", Boolean(game.online));
  for (const each of all("[data-run]:not([data-online]), #puzzle, #drill, #edit")) {
    each.disabled = Boolean(game.online);
  }
});
on("game report", drawMoves);
on("game clock", drawClocks);
on("view", ({ commands }) => {
  const offered = Object.keys(PASSING).filter((name) => commands.includes(name));
  if ($("#extra").dataset.offered === offered.join()) return;
  $("#extra").dataset.offered = offered.join();
  $("#extra").replaceChildren(...offered.map((name) => button(PASSING[name], () => run(name))));
});
on("move new", () => announce({ kind: "remark", text: "" }));
on("remark view", () => {
  // While a game is being stepped through, the review's own card says the same.
  const repeats = last.study?.ply >= 0 && !last.view?.parts.includes("retry");
  $("#remark").textContent = repeats ? "" : (last.remark?.text ?? "");
});
on("thought new rewind", ({ text }) => {
  $("#thought").textContent = text ?? "";
});
on("say note", ({ text }) => {
  log(text);
  if (text.startsWith("error: ")) showError(text.slice("error: ".length));
});
on("refusal", ({ text }) => {
  log(text);
  showError(text);
});

const leds = SQUARES.map((name) => element("i", { "data-square": name }));
$("#lights").append(...leds);
on("lights", ({ colours }) => {
  leds.forEach((led, index) => {
    led.style.setProperty("--led", `#${colours[index ^ 56]}`); // the firmware counts from a1
  });
});

onSubmit("#typed", async ({ line }) => {
  const typed = line.value;
  const { error } = await run(typed);
  if (line.value !== typed) return;
  if (error) line.select();
  else line.value = "";
});
