// The evaluation bar and the best lines.

import { edit } from "./analysis.js";
import { $, button, element, write } from "./dom.js";
import { scene } from "./scene.js";
import { last, on } from "./socket.js";

const rows = [0, 1, 2].map((rank) => {
  const follow = () => edit("play", last.engine.lines[rank].move, { at: last.engine.node });
  return button("", follow, { disabled: "" });
});

on("engine", ({ on: thinking, depth, lines }) => {
  const [best] = lines;
  $("#thinking").checked = thinking;
  write("#depth", depth ? `Depth ${depth}` : "");
  write("#evaluation", best?.score ?? "");
  rows.forEach((row, rank) => {
    const { score, text, move } = lines[rank] ?? {};
    row.replaceChildren(...(score ? [element("b", {}, score), ` ${text}`] : []));
    row.disabled = !move;
  });
  if (best || !thinking) $("#bar").style.setProperty("--share", `${best?.win ?? 50}%`);
  $("#bar").ariaLabel = best ? `Evaluation ${best.score}` : "No evaluation";
});
on("scene", () => $("#bar").classList.toggle("flipped", Boolean(scene().flipped)));
$("#lines").append(...rows);
$("#thinking").addEventListener("change", ({ target }) =>
  edit("engine", target.checked ? "on" : "off"),
);
