// The players: who is at the board, and how each of them is getting on.

import { agreed } from "./dialogs.js";
import { $, button, counted, element, onSubmit, redraw, shape } from "./dom.js";
import { isDone, starsIn } from "./lessons.js";
import { announce, last, on, request, run } from "./socket.js";
import { go } from "./tabs.js";

const [WIDTH, HEIGHT, MARGIN] = [200, 60, 6];
const NOBODY = { number: 1, name: "You", seat: 0, unnamed: true };
let stale = true;
let plotted = true; // Reading each one's progress keeps a board busy, so it waits until it is wanted.
let people = [];
const progress = new Map();

function figure(title, latest, drawing, words) {
  const box = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": `${title}: ${words}`,
  };
  const caption = element("figcaption", {}, title, element("b", {}, latest));
  return element("figure", {}, caption, shape("svg", box, ...drawing), element("small", {}, words));
}

function plot(title, values, none) {
  if (!values.length) return figure(title, "", [], none);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, at) => [
    MARGIN + ((WIDTH - 2 * MARGIN) * at) / Math.max(1, values.length - 1),
    HEIGHT / 2 + (HEIGHT - 2 * MARGIN) * (((low + high) / 2 - value) / Math.max(100, high - low)),
  ]);
  const [cx, cy] = points.at(-1);
  const drawing = [
    shape("polyline", { points: points.join(" ") }),
    shape("circle", { cx, cy, r: 3 }),
  ];
  return figure(title, `${values.at(-1)}`, drawing, `From ${values[0]}; the best is ${high}.`);
}

// A bar for each lesson, as tall as its share of the stars.
function bars(lessons) {
  const step = (WIDTH - 2 * MARGIN) / lessons.length;
  const drawing = lessons.map(({ stars }, at) => {
    const height = 2 + ((HEIGHT - 2 * MARGIN) * starsIn(stars)) / (3 * stars.length || 1);
    return shape("rect", {
      x: MARGIN + at * step,
      y: HEIGHT - 5 - height,
      width: 0.75 * step,
      height,
    });
  });
  const done = lessons.filter(({ stars }) => isDone(stars)).length;
  const total = starsIn(lessons.map(({ stars }) => stars).join(""));
  return figure("Lessons", counted(total, "star"), drawing, `${done} of ${lessons.length} done.`);
}

function ways({ name, seat, unnamed }) {
  if (unnamed || seat === 0) return [];
  const retire = async () => {
    if (await agreed(`Take ${name} off the list? Nothing is lost.`, "Take off"))
      run(`retire ${name}`);
  };
  return [
    button("Sit down", () => run(`player ${name}`), { class: "main" }),
    button("Play against", async () => (await run(`versus ${name}`)).error || go("play")),
    ...(seat === null ? [button("Take off the list", retire)] : []),
  ];
}

function card([person, { lessons, puzzles } = {}, strengths]) {
  const where = person.seat === null || person.unnamed ? "" : "At the board";
  return element(
    "li",
    { class: "card" },
    element(
      "div",
      { class: "heading" },
      element("h3", {}, person.name, " ", element("small", {}, where)),
      element("div", { class: "row ends" }, ...ways(person)),
    ),
    element(
      "div",
      { class: "plots" },
      plot("Playing strength", strengths, "No game against the computer yet."),
      plot("Puzzle rating", puzzles ?? [], "No puzzle yet."),
      bars(lessons ?? []),
    ),
  );
}

function draw() {
  const strengths = ({ number }) =>
    (last.library?.games ?? [])
      .filter((game) => "strength" in game && game.players.includes(number))
      .map((game) => game.strength)
      .reverse();
  const shown = people.length ? people : [NOBODY];
  $("#rename").hidden = !people.length;
  redraw(
    $("#people"),
    shown.map((each) => [each, progress.get(each.number), strengths(each)]),
    (facts) => card(facts),
  );
}

async function read() {
  if (!stale || last.tab.name !== "games" || !last.link?.up || last.game?.online) return;
  stale = false;
  people = (await request("players")).result ?? [];
  announce({ kind: "people", current: people.find(({ seat }) => seat === 0)?.number ?? 1 });
  draw();
  plotted = false;
  readProgress();
}

async function readProgress() {
  if (plotted || last.tab.asked !== "players") return;
  plotted = true;
  for (const { number } of people.length ? people : [NOBODY]) {
    progress.set(number, (await request("progress", `${number}`)).result);
    draw();
  }
}

on("hello seated task", () => {
  stale = true;
});
on("tab link seated", read);
on("tab", readProgress);
on("library", draw);
onSubmit("#newcomer", async ({ player }) => {
  if (!(await run(`player ${player.value}`)).error) player.value = "";
});
$("#rename").addEventListener("click", async () => {
  const { player } = $("#newcomer").elements;
  if (player.reportValidity() && !(await run(`rename ${player.value}`)).error) player.value = "";
});
