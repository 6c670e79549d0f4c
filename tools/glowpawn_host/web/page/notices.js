// A passing notice, beside whatever was last used. It takes no room and no click.

import { $, capitalised } from "./dom.js";

const MS_A_CHARACTER = 60;
const LEAST_MS = 3000;
const RECENT_MS = 5000;
const GAP = 8;
const PHONE = matchMedia("(max-width: 760px), (max-height: 500px)");

const toast = $("#toast");
let used = { node: null, at: 0 };
let timer;
let urgentUntil = 0;

function place() {
  const recent = performance.now() - used.at < RECENT_MS && used.node?.checkVisibility();
  const beside = [recent ? used.node : null, $("dialog:modal"), $("#board"), $("nav")].find(
    (node) => node?.checkVisibility(),
  );
  // On a phone, the place under the board is the player's clock.
  const cramped = beside.id === "board" && PHONE.matches;
  const { left, right, top, bottom } = (cramped ? $("#side") : beside).getBoundingClientRect();
  const [width, height] = [toast.offsetWidth, toast.offsetHeight];
  const below = bottom + height + 2 * GAP < innerHeight;
  const above = beside.matches("#board, dialog") ? innerHeight - height - GAP : top - height - GAP;
  const across = Math.min((left + right - width) / 2, innerWidth - width - GAP);
  const down = below ? bottom + GAP : above;
  toast.style.translate = `${Math.max(GAP, across)}px ${cramped ? top : down}px`;
}

// With no text, it takes the last notice away.
export function notify(text, tone = "remark") {
  if (text && tone === "remark" && performance.now() < urgentUntil) return; // Messages has it.
  urgentUntil = text && tone !== "remark" ? performance.now() + LEAST_MS : 0;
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

// It outlives the dialog that it was shown in.
function rehouse({ target }) {
  if (target.contains(toast) && toast.matches(":popover-open"))
    notify(toast.textContent, toast.className);
}

addEventListener("close", rehouse, true);
