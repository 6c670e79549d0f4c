import "./board.js";
import "./build.js";
import "./editor.js";
import "./library.js";
import "./lichess.js";
import "./menu.js";
import "./play.js";
import "./settings.js";
import "./situation.js";
import "./study.js";
import { $, all } from "./dom.js";
import { announce, call, connect, on, run } from "./socket.js";

function openTab() {
  const links = all("nav a");
  const chosen = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) link.ariaCurrent = link === chosen;
  document.body.dataset.tab = chosen.hash.slice(1);
  announce({ kind: "tab", name: document.body.dataset.tab });
}

for (const each of all("[data-run], [data-order]")) {
  const { run: line, order, sure } = each.dataset;
  each.addEventListener("click", () => {
    if (sure && !confirm(sure)) return;
    if (line) run(line);
    else call("lichess", order);
  });
}
on("link", ({ up, text }) => {
  $("#connection").textContent = text;
  document.body.classList.toggle("up", up);
});
addEventListener("hashchange", openTab);
connect();
openTab();
