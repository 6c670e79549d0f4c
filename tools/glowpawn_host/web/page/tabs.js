// Which section is in view. The address says, so a reload and the browser's Back keep it.

import { closeAll } from "./dialogs.js";
import { $, all } from "./dom.js";
import { announce, last } from "./socket.js";

// For what has no link of its own.
const HOMES = {
  edit: "analyse",
  lichess: "play",
  review: "learn",
  lessons: "learn",
  players: "games",
};
const links = all("header nav a");

export function showTab() {
  const asked = location.hash.slice(1);
  const home = links.find((link) => link.hash === `#${HOMES[asked] ?? asked}`) ?? links[0];
  const name = asked === "edit" ? asked : home.hash.slice(1);
  for (const link of links) link.ariaCurrent = link === home ? "page" : null;
  for (const each of all("[data-views]")) {
    each.classList.toggle("away", !each.dataset.views.split(" ").includes(name));
  }
  Object.assign(document.body.dataset, { tab: name, topic: asked });
  for (const link of all(".topics a")) link.ariaCurrent = link.hash === `#${asked}` ? "page" : null;
  closeAll();
  if (last.tab?.name !== name) $("#side").scrollTop = 0;
  if (asked === "lichess") history.replaceState(null, "", "#play");
  announce({ kind: "tab", name, asked, before: last.tab?.name });
}

export function go(name) {
  if (last.tab.asked !== name) history.pushState(null, "", `#${name}`);
  showTab();
}

addEventListener("hashchange", showTab);
