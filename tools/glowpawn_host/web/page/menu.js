// The firmware's one menu: all of it in a dialog, and the lists under Learn in their own card.

import { $, button, element } from "./dom.js";
import { call, last, on, request, run } from "./socket.js";

const trail = []; // the pages that lead to the one shown, and then that one

const opensPage = ([, action]) => action.startsWith(">");
const agreed = ([, , asks]) => !asks || confirm(asks);

async function show(pages) {
  const { result: menu } = await call("menu", pages.at(-1));
  if (!menu) return $("#menu").close();
  trail.splice(0, trail.length, ...pages);
  $("#menu-title").textContent = menu.title;
  $("#menu-back").hidden = pages.length === 1;
  $("#entries").replaceChildren(
    ...menu.entries.map((entry) =>
      button(entry[0], () => choose(entry), { class: opensPage(entry) ? "more" : "" }),
    ),
  );
  if (!$("#menu").open) $("#menu").showModal();
  $("#entries button")?.focus();
}

const back = () => show(trail.slice(0, -1));

async function choose(entry) {
  const [, action] = entry;
  if (!agreed(entry)) return;
  if (opensPage(entry)) return show([...trail, action.slice(1)]);
  if (trail.at(-1).startsWith("=")) {
    // These are a setting's values, and the page above shows which one it now has.
    return (await run(action)).error ? $("#menu").close() : back();
  }
  $("#menu").close();
  if (last.tab.name === "build") location.hash = "play"; // where the board is
  if (action) run(action);
}

function list({ title, entries }) {
  const commands = entries.filter((entry) => !opensPage(entry));
  const select = element("select", {}, ...commands.map(([label]) => element("option", {}, label)));
  const start = () => {
    const entry = commands[select.selectedIndex];
    if (agreed(entry)) run(entry[1]);
  };
  return element(
    "div",
    { class: "row list" },
    element("label", {}, title, select),
    button("Start", start, { "aria-label": `Start: ${title}` }),
  );
}

let listed = false;

on("hello", () => {
  listed = false;
});
on("tab link game", async () => {
  if (listed || last.tab.name !== "learn" || !last.link?.up || last.game?.online) return;
  listed = true;
  const { result: learn } = await request("menu", "Learn");
  const lists = [];
  for (const [, action] of learn?.entries.filter(opensPage) ?? []) {
    const { result } = action.startsWith(">=") ? {} : await request("menu", action.slice(1));
    if (result) lists.push(list(result));
  }
  $("#lists").replaceChildren(...lists);
});
$("#open-menu").addEventListener("click", () => show([""]));
$("#menu-back").addEventListener("click", back);
$("#menu-close").addEventListener("click", () => $("#menu").close());
