import "./editor.js";
import "./ending.js";
import "./engine.js";
import "./family.js";
import "./guide.js";
import "./keys.js";
import "./lessons.js";
import "./library.js";
import "./moves.js";
import "./openings.js";
import "./players.js";
import "./pointer.js";
import "./practice.js";
import "./question.js";
import "./review.js";
import "./settings.js";
import "./situation.js";
import "./sounds.js";
import "./speech.js";
import "./tree.js";
import { $, all, icon, onClick } from "./dom.js";
import { jobs } from "./jobs.js";
import { connect, on, run } from "./socket.js";
import { showTab } from "./tabs.js";

for (const each of all("[data-icon]")) {
  each.prepend(icon(each.dataset.icon));
  if (each.ariaLabel) each.title = each.ariaLabel;
}
onClick("[data-run]", ({ dataset }) => run(dataset.run));
onClick("[data-job]", ({ dataset }) => jobs[dataset.job]());
on("link", ({ up, text }) => {
  $("#connection").textContent = $("#connection").title = text;
  document.body.classList.toggle("up", up);
});
on("game", ({ online }) => {
  document.body.classList.toggle("online", Boolean(online));
  for (const each of all("[data-offline]")) each.disabled = Boolean(online);
});
connect();
showTab();
