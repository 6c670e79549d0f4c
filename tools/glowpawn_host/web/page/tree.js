// Draws the tree of variations.

import { edit } from "./analysis.js";
import { $, element, reveal, write } from "./dom.js";
import { last, on } from "./socket.js";

const box = $("#tree");
let nodes = new Map();

const remark = (text) => (text ? [element("span", { class: "remark" }, text)] : []);

function move({ id, number, side, san, glyphs }, numbered) {
  const count =
    !side || numbered ? [element("span", {}, `${number}${side ? "\u2026" : "."} `)] : [];
  const signs = glyphs.map((sign) => ("!?".includes(sign[0]) ? sign : ` ${sign}`)).join("");
  return element(
    "button",
    { type: "button", tabindex: -1, "data-node": id, "data-repeat": "" },
    ...count,
    san + signs,
  );
}

// The first choice and all that follows it, with the other choices as its variations.
function line(choices) {
  const parts = [];
  for (let [first, ...others] = choices, numbered = true; first; ) {
    const node = nodes.get(first);
    parts.push(...remark(node.preface), move(node, numbered), ...remark(node.comment));
    parts.push(...others.map((other) => element("div", { class: "variation" }, ...line([other]))));
    numbered = Boolean(others.length || node.comment);
    [first, ...others] = node.children;
  }
  return parts;
}

function mark() {
  const here = box.querySelector(`[data-node="${last.node?.id}"]`);
  box.querySelector("[aria-current]")?.removeAttribute("aria-current");
  here?.setAttribute("aria-current", "true");
  reveal(box, here);
}

on("tree", ({ nodes: listed, tags, place, notices }) => {
  const [root] = listed;
  const known = (text) => text && !/^[?*]/.test(text);
  const facts = [place === null ? "" : `Game ${place + 1}`, tags.Event, tags.Date, tags.Result];
  const hint = element(
    "p",
    { class: "quiet" },
    "Make a move on the board, or open PGN games. A different move starts a variation.",
  );
  nodes = new Map(listed.map((node) => [node.id, node]));
  box.replaceChildren(
    ...remark(root.comment),
    ...(root.children.length ? line(root.children) : [hint]),
  );
  write("#caption", [...facts.filter(known), ...notices].join(" \u00b7 ") || "A new analysis");
});
on("node tab", mark);
box.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-node]");
  if (chosen) edit("here", "", { at: Number(chosen.dataset.node) });
});
