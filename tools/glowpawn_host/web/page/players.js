// The two players at the board: names, captured men, clocks, and whose turn it is.

import { $, element, man, redraw } from "./dom.js";
import { plyShown } from "./game.js";
import { scene } from "./scene.js";
import { last, on } from "./socket.js";
import { levelLabel, setting } from "./values.js";

const LOW_MS = 20000;
const SIDES = ["White", "Black"];
const SCORES = { "1-0": ["1", "0"], "0-1": ["0", "1"], "1/2-1/2": ["\u00bd", "\u00bd"] };
const PARTS = ["token", "name", "rank", "taken", "clock"];

for (const seat of [$("#near"), $("#far")]) {
  seat.append(...PARTS.map((part) => element("span", { class: part })));
}

function atPlay(side) {
  const { game, clock } = last;
  const played = game.moves.slice(0, plyShown());
  const lead = (played.at(-1) ?? game.start).lead * (side ? -1 : 1);
  const computer = game.players[side] === "computer";
  return {
    name: game.names[side],
    rank: computer ? levelLabel(setting("level")) : game.ratings[side],
    taken: played.filter((ply) => ply.side === side && ply.captured).map((ply) => ply.captured),
    lead,
    turn: !game.result && game.turn === side,
    time: clock?.shown[side] ?? SCORES[game.result]?.[side] ?? "",
    running: clock?.running === side,
    low: clock?.left?.[side] < LOW_MS,
  };
}

function inAnalysis(side) {
  const tags = last.tab.name === "analyse" ? (last.tree?.tags ?? {}) : {};
  const name = tags[SIDES[side]];
  const node = last.tab.name === "analyse" ? last.node : null;
  return {
    name: name && name !== "?" ? name : SIDES[side],
    rank: tags[`${SIDES[side]}Elo`],
    lead: node?.lead * (side ? -1 : 1),
    turn: node?.turn === side,
  };
}

function draw() {
  const playing = last.game && ["play", "learn"].includes(last.tab?.name);
  (scene().flipped ? ["#far", "#near"] : ["#near", "#far"]).forEach((seat, side) => {
    const facts = (playing ? atPlay : inAnalysis)(side);
    const [token, name, rank, taken, clock] = $(seat).children;
    const men = (facts.taken ?? []).toSorted(
      (a, b) => "pPnNbBrRqQ".indexOf(b) - "pPnNbBrRqQ".indexOf(a),
    );
    $(seat).classList.toggle("turn", facts.turn);
    token.className = `token ${SIDES[side].toLowerCase()}`;
    name.textContent = facts.name;
    rank.textContent = facts.rank ?? "";
    redraw(taken, [...men, facts.lead > 0 ? `+${facts.lead}` : ""], (each) =>
      each.length === 1 ? man(each) : each,
    );
    clock.textContent = facts.time ?? "";
    clock.className = `clock ${facts.running ? "running" : ""} ${facts.low ? "low" : ""}`;
  });
}

on("scene clock values tree", draw);
