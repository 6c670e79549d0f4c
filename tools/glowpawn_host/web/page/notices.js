// A passing notice, beside whatever was last used. It takes no room and no click.

import { $, capitalised } from "./dom.js";

const MS_A_CHARACTER = 60;
const LEAST_MS = 3000;
const RECENT_MS = 5000;
const GAP = 8;

const toast = $("#toast");
let used = { node: null, at: 0 };
let timer;

function place() {
  const recent = performance.now() - used.at < RECENT_MS && used.node?.checkVisibility();
  const beside = [recent ? used.node : null, $("dialog:modal"), $("#board"), $("nav")].find(
    (node) => node?.checkVisibility(),
  );
  const { left, right, top, bottom } = beside.getBoundingClientRect();
  const [width, height] = [toast.offsetWidth, toast.offsetHeight];
  const below = bottom + height + 2 * GAP < innerHeight;
  const above = beside.matches("#board, dialog") ? innerHeight - height - GAP : top - height - GAP;
  const across = Math.min((left + right - width) / 2, innerWidth - width - GAP);
  toast.style.translate = `${Math.max(GAP, across)}px ${below ? bottom + GAP : above}px`;
}

// With no text, it takes the last notice away.
export function notify(text, tone = "remark") {
  clearTimeout(timer);
  toast.togglePopover(false);
  if (!text) return;
  ($("dialog:modal") ?? document.body).append(toast); // A screen reader hears nothing outside it.
  toast.className = tone;
  toast.showPopover();
  toast.textContent = capitalised(text);
  place();
  timer = setTimeout(notify, LEAST_MS + MS_A_CHARACTER * text.length, "");
}

for (const kind of ["pointerup", "keydown", "change"]) {
  const note = ({ target }) => {
    const node =
      target.closest?.("#board") ?? target.closest?.("button, a, input, select, textarea");
    used = { node, at: performance.now() };
  };
  addEventListener(kind, note, true);
}
