// The analysis board: its scene, and the tools that change the tree on the server.

import { $, all, button, download, menOf, onClick } from "./dom.js";
import { openNewGame } from "./newgame.js";
import { notify } from "./notices.js";
import { marksOf, provide, sceneChanged } from "./scene.js";
import { call, last, on, request } from "./socket.js";
import { go } from "./tabs.js";

const SAVE_MS = 400;
const GLYPHS = [
  [1, "!", "Good move"],
  [2, "?", "Mistake"],
  [3, "!!", "Brilliant move"],
  [4, "??", "Blunder"],
  [5, "!?", "Interesting move"],
  [6, "?!", "Dubious move"],
  [10, "=", "Equal position"],
  [13, "\u221e", "Unclear position"],
  [16, "\u00b1", "White is better"],
  [17, "\u2213", "Black is better"],
  [18, "+\u2212", "White is winning"],
  [19, "\u2212+", "Black is winning"],
];
const comment = $("#comment");
let flipped = false;
let draft = null; // a comment that has yet to be sent

export const edit = (what, given = "", more = {}) =>
  call("tree", { do: what, with: given, ...more });

function step(name) {
  if (name !== "flip") return edit(name);
  flipped = !flipped;
  sceneChanged();
}

provide("analyse", () => {
  const { node, engine, game } = last;
  if (!node || game?.online) return {};
  const lines = engine?.node === node.id ? engine.lines.filter(({ move }) => move) : [];
  const play = (move) => edit("play", move, { at: node.id });
  return {
    key: `node ${node.id}`,
    men: menOf(node.placement),
    marks: marksOf(node),
    shapes: [...node.shapes, ...lines.slice(0, 1).map(({ move }) => ({ move, kind: "other" }))],
    gestures: node.gestures,
    flipped,
    play,
    refuse: play,
    step,
  };
});

function saveComment() {
  if (!draft) return;
  clearTimeout(draft.timer);
  edit("comment", draft.text, { at: draft.at });
  draft = null;
}

$("#glyphs").append(
  ...GLYPHS.map(([number, sign, name]) =>
    button(sign, () => edit("glyph", number), { value: number, title: name, "aria-label": name }),
  ),
);
comment.addEventListener("input", () => {
  clearTimeout(draft?.timer);
  draft = { text: comment.value, at: last.node.id, timer: setTimeout(saveComment, SAVE_MS) };
});
comment.addEventListener("blur", saveComment);

let noted = null; // the node whose comment is in the box
on("node", (node) => {
  if (node.id !== noted) saveComment();
  if (node.id !== noted || !comment.matches(":focus")) comment.value = node.comment;
  noted = node.id;
  for (const glyph of all("#glyphs button")) {
    Object.assign(glyph, {
      ariaPressed: node.glyphs.includes(Number(glyph.value)),
      disabled: node.root,
    });
  }
  const able = {
    promote: node.variation,
    delete: !node.root,
    play: !node.check,
    undo: last.tree.undoable,
  };
  for (const tool of all("[data-edit]")) tool.disabled = !able[tool.dataset.edit];
});
on("node engine", () => last.tab.name === "analyse" && sceneChanged());
on("tab", ({ name, before }) => {
  if (name === "analyse" && last.game?.online)
    notify("fair play: there is no analysis during an online game", "refusal");
  else if (name === "analyse") request("tree", { do: "look" });
  else if (before === "analyse") request("tree", { do: "leave" });
});
on("link", ({ up }) => up && last.tab.name === "analyse" && request("tree", { do: "look" }));

onClick("[data-edit]", ({ dataset }) => edit(dataset.edit, dataset.with));
onClick("#play-on", () => last.game?.online || openNewGame(last.node.fen));
onClick("#review-line", async () => (await edit("review")).error || go("review"));
onClick("#save-tree", async () => {
  const { result } = await edit("pgn");
  if (result) download("glowpawn-analysis.pgn", result);
});
