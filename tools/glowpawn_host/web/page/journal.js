// Everything that the board and Lichess have said, and the boxes that take a move or a command.

import { open } from "./dialogs.js";
import { $, element, onSubmit } from "./dom.js";
import { notify } from "./notices.js";
import { last, on, run } from "./socket.js";

const MOST_LINES = 200;
const log = $("#log");
let pages = 0; // lines of a long answer so far

function add({ kind, text, tone }) {
  log.append(element("p", { class: tone ?? kind }, text));
  if (log.childElementCount > MOST_LINES) log.firstChild.remove();
  log.scrollTop = log.scrollHeight;
}

export function openJournal() {
  open($("#journal"));
  log.scrollTop = log.scrollHeight;
}

async function enter({ line }) {
  const typed = line.value;
  pages = 0;
  const { error } = await run(typed);
  if (pages > 1 && !$("#journal").open && last.situation.holds === "game") openJournal();
  if (line.value !== typed) return;
  if (error) line.select();
  else line.value = "";
}

on("journal", ({ lines }) => {
  log.replaceChildren();
  lines.forEach(add);
});
on("say note refusal", (message) => {
  const { kind, text, tone, cause } = message;
  if (tone === "task") return; // A task's words only repeat the situation.
  add(message);
  pages += tone === "detail";
  const shown = kind === "say" && ($("#words").checkVisibility() || last.tab.name === "analyse");
  if (kind === "refusal" || cause) notify(cause ?? text, "refusal");
  else if (tone === "warning") notify(text, tone);
  else if (tone !== "detail" && !shown && !$("#journal").open) notify(text);
});
onSubmit("#typed", enter);
onSubmit("#command", enter);
