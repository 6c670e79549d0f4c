// The firmware's one menu, in a dialog.

import { agreed, open } from "./dialogs.js";
import { $, button, onClick, once } from "./dom.js";
import { call, last, run } from "./socket.js";
import { go } from "./tabs.js";

const trail = []; // the pages that lead to the one shown, and then that one

export const opensPage = ([, action]) => action.startsWith(">");

async function show(pages) {
  const { result: menu } = await call("menu", pages.at(-1));
  if (!menu) return;
  trail.splice(0, trail.length, ...pages);
  $("#menu-title").textContent = menu.title;
  $("#menu-back").disabled = pages.length === 1;
  $("#entries").replaceChildren(
    ...menu.entries.map((entry) =>
      button(entry[0], () => choose(entry), { class: opensPage(entry) ? "more" : "" }),
    ),
  );
  if (!$("#menu").open) open($("#menu"));
  $("#entries button")?.focus();
}

const back = () => show(trail.slice(0, -1));

const choose = once(async (entry) => {
  const [, action, asks] = entry;
  if (asks && !(await agreed(asks))) return;
  if (opensPage(entry)) return show([...trail, action.slice(1)]);
  // These are a setting's values, and the page above shows which one it now has.
  if (trail.at(-1).startsWith("=")) return (await run(action)).error || back();
  $("#menu").close();
  if (!action) return;
  if (trail.at(-1).startsWith("Learn") && last.tab.name !== "learn") go("learn");
  else if (!$("#situation").checkVisibility()) go("play");
  run(action);
});

onClick("#open-menu", () => show([""]));
onClick("#menu-back", back);
