// The firmware's question, as a dialog. Only a calibration's keeps the person from all else.

import { $, button, once, redraw, SQUARES } from "./dom.js";
import { last, on, run } from "./socket.js";

const dialog = $("#question");

// While one answer is on its way, a second click would answer the next question.
const answer = once(async (line) => {
  dialog.ariaBusy = true;
  await run(line);
  dialog.ariaBusy = false;
});

function draw() {
  const { question, typed, holds, actions } = (last.link?.up && last.situation) || {};
  const modal = holds === "calibration";
  const home = !modal && $("#situation").checkVisibility() ? $("#situation") : document.body;
  if (!question || dialog.parentNode !== home) dialog.close();
  if (!question) return;
  const [text, choices, safe] = question;
  const offered = [
    ...choices.map((choice, at) => [...choice, at === safe]),
    ...(modal ? actions : []),
  ];
  $("#asked").textContent = text;
  redraw($("#choices"), offered, ([label, line, isSafe]) =>
    button(label, () => answer(line), { class: isSafe === true ? "main" : "" }),
  );
  $("#pointer").hidden = !modal;
  for (const square of $("#pointer").children) square.disabled = !typed;
  if (dialog.open) return;
  home.append(dialog);
  if (modal) dialog.showModal();
  // One that came unasked must not take the keys from someone who is writing.
  else if (document.activeElement.matches("input, textarea")) dialog.open = true;
  else {
    dialog.show();
    $("#choices .main")?.focus();
  }
}

$("#pointer").append(...SQUARES.map((name) => button(name, () => answer(name))));
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  answer("cancel");
});
on("situation link tab", draw);
