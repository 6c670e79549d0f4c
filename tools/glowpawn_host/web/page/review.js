// A review: the story, the graph, and each bad move with its reason and its lines.

import { $, button, capitalised, element, redraw, shape, write } from "./dom.js";
import { plyShown } from "./game.js";
import { last, on, run } from "./socket.js";
import { go } from "./tabs.js";

const [WIDTH, HEIGHT, MARGIN] = [400, 80, 6];
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

const goTo = (ply) => run(`goto ply ${ply}`);

function graph(plies, total) {
  const step = WIDTH / total;
  const y = (win) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - win / 100);
  const edge = plies.map(({ ply, win }) => `L${ply * step} ${y(win)}`).join("");
  const here = last.study?.trying ? last.study.plies : plyShown();
  const strip = ({ ply, label, score }) => {
    const place = { x: (ply - 0.5) * step, width: step, height: HEIGHT, "data-ply": ply };
    return shape(
      "rect",
      { ...place, click: () => goTo(ply) },
      shape("title", {}, `${label} ${score}`),
    );
  };
  const dot = ({ ply, win, grade }) =>
    shape("circle", { class: grade, cx: ply * step, cy: y(win), r: 4 });
  return [
    shape("path", { class: "area", d: `M0 ${HEIGHT}V${y(50)}${edge}V${HEIGHT}z` }),
    shape("path", { class: "level", d: `M0 ${y(50)}H${WIDTH}` }),
    shape("path", { class: "here", d: `M${here * step} 0V${HEIGHT}` }),
    ...plies.map(strip),
    ...plies.filter(({ grade }) => grade).map(dot),
  ];
}

function fault({ ply, label, grade, reason, punishment, better }) {
  const line = (name, moves, command) =>
    moves ? [button(`${name}: ${moves}`, async () => (await goTo(ply)).error || run(command))] : [];
  const heading = button(element("b", { class: grade }, label + SIGNS[grade]), () => goTo(ply));
  heading.append(` ${capitalised(grade)}${reason ? `: it ${reason}` : ""}.`);
  return element(
    "div",
    {},
    heading,
    ...line("Then", punishment, "why"),
    ...line("Better", better, "better"),
  );
}

function accuracyOf({ accuracy, plies, total }) {
  if (!accuracy) return "";
  const [white, black] = accuracy.map((each) => (each === null ? "none" : `${each}%`));
  const part = plies.length < total ? `, stopped at ${plies.length} of ${total} plies` : "";
  return `Accuracy: White ${white}, Black ${black}${part}`;
}

on("progress", () => last.tab.asked === "learn" && go("review"));
on("scene", () => {
  const { report = { plies: [] }, situation, game } = last;
  if (!situation || !game) return;
  const { plies, story, accuracy, total } = report;
  const shown = plies.length > 0 && Boolean(accuracy || situation.progress);
  // While a mistake is set again, the story would give its answer away.
  const told = shown && !situation.task;
  $("#review").classList.toggle("begun", shown);
  $("#graph").replaceChildren(...(shown ? graph(plies, total ?? situation.progress[1]) : []));
  write("#accuracy", accuracyOf(report));
  redraw($("#story"), told ? (story ?? []) : [], (line) => element("p", {}, line));
  redraw($("#faults"), told ? plies.filter(({ grade }) => grade) : [], fault);
});
