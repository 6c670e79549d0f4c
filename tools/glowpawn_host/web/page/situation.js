// Draws the firmware's situation. A new activity needs nothing here.

import { $, capitalised, element, redraw, write } from "./dom.js";
import { inStudy, plyShown } from "./game.js";
import { jobs } from "./jobs.js";
import { matchActions } from "./lichess.js";
import { last, on, run } from "./socket.js";
import { fillSlots } from "./steady.js";

const OWN_SLOTS = 3; // Hint, Undo and Pause. The page's own actions keep their places after them.

function actions() {
  const { holds, outcome, actions: offered } = last.situation;
  const over = holds === "game" && outcome;
  const swaps = over ? { new: ["Rematch", jobs.rematch], review: ["Review", jobs.review] } : {};
  const theirs = offered
    .filter(([, line]) => !(inStudy() && ["next", "back"].includes(line))) // The arrows do those.
    .map(([label, line]) => swaps[line] ?? [label, () => run(line)]);
  const padded = [...theirs, ...Array(Math.max(0, OWN_SLOTS - theirs.length))];
  if (holds === "online") return [...theirs, ...matchActions(), ["Resign", jobs.resign]];
  if (outcome && !["lesson", "small"].includes(holds))
    return [...theirs, ["Analyse", jobs.analyse]];
  return holds === "game" ? [...padded, ["Draw", jobs.draw], ["Resign", jobs.resign]] : theirs;
}

function status() {
  const { game, situation } = last;
  if (plyShown() < game.ply) return "Looking back. The game goes on.";
  if (situation.outcome || situation.task || inStudy()) return "";
  const alone = game.players[game.turn] !== game.players[1 - game.turn];
  const ours = { person: "Your move", computer: "Glowpawn is thinking" }[game.players[game.turn]];
  const check = (game.moves[game.ply - 1] ?? game.start).check ? ", in check" : "";
  return alone && ours ? ours + check : game.status;
}

// A study's details end with its caption. The Review card has the graph and the story in full.
function details() {
  const lines = last.situation.details;
  if (!inStudy() || last.analysis?.lines.length) return lines;
  return lines.slice(0, last.report?.story?.includes(lines.at(-1)) ? 1 : undefined).slice(-1);
}

// The first screen offers a game, unless there is something else to tell.
function isUnbegun() {
  const { game, situation, begun } = last;
  const { holds, task, step, question, notices } = situation;
  const waiting = holds === "game" && game.players[game.turn] === "person" && !game.result;
  const news = task || step || question || notices.some(([tone]) => tone !== "remark");
  return waiting && !game.ply && !news && !begun;
}

function draw() {
  const { situation, link, game } = last;
  const down = !link?.up || !game || !situation;
  const { title, task, step, outcome, progress, notices } = down ? { notices: [] } : situation;
  const [tone, notice] = notices.at(-1) ?? [];
  const stale = !notice || situation.details.includes(notice) || (outcome && tone === "refusal");
  write("#title", title ?? "");
  write("#outcome", outcome?.[1] ?? "");
  $("#outcome").className = outcome?.[0] ?? "";
  write("#task", outcome ? "" : (task ?? ""));
  write("#status", down ? "Not connected" : status());
  write("#step", down ? (link?.text ?? "") : step);
  write("#notices", stale ? "" : capitalised(notice));
  $("#notices").className = tone ?? "";
  redraw($("#details"), down ? [] : details(), (line) => element("p", {}, line));
  const [done, total] = progress ?? [0, 0];
  Object.assign($("#progress"), {
    max: total || 1,
    value: done,
    className: progress ? "" : "idle",
  });
  write("#count", progress ? `${done} of ${total}` : "");
  $("#welcome").hidden = down || !isUnbegun();
  $("#words").inert = $("#actions").inert = $("#welcome").checkVisibility();
  fillSlots($("#actions"), down ? [] : actions());
}

on("scene", draw);
on("situation", ({ holds }) => {
  document.body.dataset.holds = holds;
});
on("thought move new rewind", ({ text }) => write("#thought", text ?? ""));
