// Puzzles and drills: the lists under Learn in the firmware's menu, and the puzzle rating.

import { $, all, button, element, write } from "./dom.js";
import { opensPage } from "./menu.js";
import { last, on, request, run } from "./socket.js";

let listed = false;

function list({ title, entries }) {
  const chips = entries
    .filter((entry) => !opensPage(entry))
    .map(([label, line]) => button(label, () => run(line), { "data-offline": "" }));
  return element(
    "details",
    {},
    element("summary", {}, title),
    element("div", { class: "row" }, ...chips),
  );
}

async function showRating() {
  const { result } = await request("rating");
  if (result)
    write(
      "#rating",
      `Your rating: ${result.rating} \u00b7 solved ${result.solved} of ${result.played}`,
    );
}

on("hello seated lists", () => {
  listed = false;
});
on("tab link game lists", async () => {
  if (listed || last.tab.name !== "learn" || !last.link?.up || last.game?.online) return;
  listed = true;
  const { result: learn } = await request("menu", "Learn");
  const lists = [];
  for (const [, action] of learn?.entries.filter(opensPage) ?? []) {
    const { result } = /^>(=|Learn\/Lessons)/.test(action)
      ? {}
      : await request("menu", action.slice(1));
    if (result) lists.push(list(result));
  }
  const open = all("#lists details[open]").map((each) => each.firstChild.textContent);
  for (const each of lists) each.open = open.includes(each.firstChild.textContent);
  $("#lists").replaceChildren(...lists);
  showRating();
});
on("task", ({ rating, state }) => {
  if (rating && listed && state !== "start") showRating();
  if (state === "start") $("#side").scrollTop = 0; // On a phone the task may have been scrolled away.
});
