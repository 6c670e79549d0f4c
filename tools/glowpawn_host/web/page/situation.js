// Draws the firmware's situation. It knows no activity by name, so a new one needs nothing here.

import { $, button, capitalised, element, onSubmit } from "./dom.js";
import { last, on, run } from "./socket.js";

// While one answer is on its way, a second click would answer the next question.
export async function answer(line) {
  const card = $("#situation");
  if (card.ariaBusy === "true") return;
  card.ariaBusy = "true";
  await run(line);
  card.ariaBusy = "false";
}

// What has not changed is left alone, so it keeps the focus and is not read aloud again.
function fill(selector, items, draw) {
  const [node, drawn] = [$(selector), JSON.stringify(items)];
  if (node.dataset.drawn === drawn) return;
  node.dataset.drawn = drawn;
  node.replaceChildren(...items.map(draw));
}

function drawQuestion({ question, typed }) {
  const [text, choices, safe] = question ?? ["", [], -1];
  fill("#question", [text], String);
  fill(
    "#choices",
    choices.map(([label, line], index) => [label, line, index === safe]),
    ([label, line, isSafe]) => button(label, () => answer(line), { class: isSafe ? "main" : "" }),
  );
  $("#answer").hidden = !typed;
}

function drawActions() {
  if (!last.situation) return;
  const { actions, question, notices } = last.situation;
  const offered = actions.filter(([label]) => label);
  const known = [...offered, ...(question?.[1] ?? [])].map(([, line]) => line);
  const remedies = notices.at(-1)?.[0] === "refusal" ? (last.remedies?.lines ?? []) : [];
  const extra = remedies.filter((line) => !known.includes(line));
  fill(
    "#actions",
    [...offered, ...extra.map((line) => [capitalised(line), line])],
    ([label, line]) => button(label, () => run(line)),
  );
}

on("situation", (situation) => {
  const { holds, title, task, step, details, outcome, progress, notices } = situation;
  const [[verdict, ending], [done, total]] = [outcome ?? ["", ""], progress ?? [0, 0]];
  document.body.dataset.holds = holds;
  document.body.classList.toggle("pointing", situation.pointing);
  const news = title || step || outcome || situation.question || progress || notices.length;
  $("#situation").classList.toggle("plain", !news); // then the Build tab leaves it out
  $("#title").textContent = title;
  fill("#task", [task], String);
  fill("#step", [step], String);
  fill("#outcome", [ending], String);
  $("#outcome").className = verdict;
  drawQuestion(situation);
  Object.assign($("#progress"), { hidden: !progress, max: total || 1, value: done });
  $("#count").textContent = progress ? `${done} of ${total}` : "";
  fill("#details", details, (line) => element("p", {}, line));
  // When the last remark is one of the details, the earlier ones were about earlier details.
  const repeated = details.includes(notices.at(-1)?.[1]);
  const told = notices.filter(([tone]) => !repeated || tone === "warning");
  fill("#notices", told, ([tone, text]) => element("p", { class: tone }, text));
});
on("situation remedies", drawActions);
on("tab situation", () => {
  const calibrating = last.situation?.holds === "calibration";
  const home = $(last.tab.name !== "build" ? "#side" : calibrating ? "#asking" : "#workshop");
  if ($("#situation").parentNode !== home) home.prepend($("#situation"));
});
onSubmit("#answer", async ({ text }) => {
  const line = text.value;
  text.value = "";
  await answer(line);
});
