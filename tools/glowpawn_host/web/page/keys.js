// The keyboard. On the board the arrows go from square to square, and elsewhere through the game.

import { cells } from "./board.js";
import { $, all } from "./dom.js";
import { pick } from "./hand.js";
import { scene } from "./scene.js";

const ACROSS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };
const STEPS = {
  ArrowLeft: "back",
  ArrowRight: "next",
  ArrowUp: "up",
  ArrowDown: "down",
  Home: "start",
  End: "end",
  PageUp: "back",
  PageDown: "next",
};

function steer(event) {
  const { key, target } = event;
  const from = cells.indexOf(target);
  const busy = target.closest("input, select, textarea") || $("dialog:modal");
  if (busy || event.altKey || event.ctrlKey || event.metaKey || !$("#board").checkVisibility())
    return;
  if (key === "Escape") {
    pick(null);
    $("#ending").close();
  } else if (from >= 0 && key in ACROSS) {
    const to = from + ACROSS[key];
    if (Math.abs((to % 8) - (from % 8)) <= 1) cells[to]?.focus();
  } else if (key in STEPS && !target.matches("#words, #talk")) {
    scene().step(STEPS[key]);
  } else {
    return;
  }
  event.preventDefault();
}

addEventListener("keydown", steer);
$("#board").addEventListener("focusin", (event) => {
  for (const cell of cells) cell.tabIndex = cell === event.target ? 0 : -1;
});
for (const each of all("[data-step]")) {
  each.addEventListener("click", () => scene().step(each.dataset.step));
}
