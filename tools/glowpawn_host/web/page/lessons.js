// The course: a tile for each lesson, with the stars that the player has earned in it.

import { $, element, man, redraw } from "./dom.js";
import { last, on, request, run } from "./socket.js";

// A child who cannot read finds these by their pictures.
const MEN = { rook: "R", bishop: "B", queen: "Q", king: "K", knight: "N", pawn: "P" };
let stale = true;

export const starsIn = (digits) => [...digits].reduce((sum, digit) => sum + Number(digit), 0);
export const isDone = (digits) => /^[1-3]+$/.test(digits);

function tile({ name, title, stars }) {
  const lit = isDone(stars) ? Math.floor(starsIn(stars) / stars.length) : 0;
  const done = stars.replaceAll("0", "").length;
  const begun = done && !lit;
  const state = begun ? `${done} of ${stars.length} done` : `${lit} of 3 stars`;
  return element(
    "button",
    {
      type: "button",
      click: () => run(`learn ${name}`),
      "aria-label": `${title}, ${state}`,
      "data-offline": "",
    },
    Object.hasOwn(MEN, name) ? man(MEN[name]) : "",
    element("span", {}, title),
    element("small", {}, begun ? state : "\u2605".repeat(lit) + "\u2606".repeat(3 - lit)),
  );
}

async function draw() {
  if (!stale || last.tab.name !== "learn" || !last.link?.up || last.game?.online) return;
  stale = false;
  const { result } = await request("course");
  redraw($("#course"), result ?? [], tile);
}

on("hello seated", () => {
  stale = true;
});
on("task", ({ task, state }) => {
  // Reading the list would hold up a board, so it waits for the end of a lesson.
  const [done, total] = last.situation?.progress ?? [];
  stale ||= task === "lesson" && (state === "left" || (state === "solved" && done + 1 >= total));
  draw();
});
on("tab link game", draw);
