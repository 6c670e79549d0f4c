// Tells a screen reader each move that comes into view.

import { $, element } from "./dom.js";
import { plyShown } from "./game.js";
import { last, on } from "./socket.js";

const MOST_LINES = 3; // A reply may come before the move has been read out.
let said = null;

on("scene", () => {
  const { game, node, tab } = last;
  const ply = tab?.name === "analyse" ? node : game?.moves[plyShown() - 1];
  const key = ply ? ply.placement + ply.spoken : "";
  if (ply && said !== null && key !== said)
    $("#spoken").append(element("span", {}, `${ply.spoken}. `));
  if ($("#spoken").childElementCount > MOST_LINES) $("#spoken").firstChild.remove();
  if (game) said = key;
});
