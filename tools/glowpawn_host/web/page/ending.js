// Says who has won and why, over the board.

import { $, write } from "./dom.js";
import { last, on } from "./socket.js";

const dialog = $("#ending");
let due = false;

function headline(verdict) {
  const name = last.game.names[["white", "black"].indexOf(verdict)];
  return { undefined: "Draw", You: "You win" }[name] ?? `${name} wins`;
}

on("ending", ({ whose }) => {
  due = whose === "game";
});
on("new rewind tab", () => {
  due = false;
  dialog.close();
});
on("situation", ({ holds, outcome }) => {
  if (!due || holds !== "game" || !outcome) return;
  due = false;
  write("#score", last.game.result.replaceAll("1/2", "\u00bd").replace("-", " \u2013 "));
  write("#winner", headline(outcome[0]));
  write("#cause", outcome[1].replace(/^Draw by/, "By"));
  if (last.tab.name === "play") dialog.show();
});
$("#side").addEventListener("click", () => dialog.close(), true);
