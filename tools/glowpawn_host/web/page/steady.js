// Keeps a click from doing what the person did not mean.

import { element } from "./dom.js";

const SETTLE_MS = 400;
const LEAST_SLOTS = 5;

// The second click of a double click does nothing, even on what the first has put in its place.
function dropRepeat(event) {
  const control = event.target.closest("button, a, .picker");
  if (event.detail > 1 && control && !control.matches("[data-repeat], .square")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("click", dropRepeat, true);

const actions = new WeakMap();

function slot() {
  const node = element("button", { type: "button" });
  node.addEventListener("click", async () => {
    if (node.ariaDisabled === "true") return;
    node.ariaDisabled = true;
    await actions.get(node)();
    if (!node.dataset.settling) node.ariaDisabled = false;
  });
  return node;
}

function settle(node) {
  clearTimeout(node.dataset.settling);
  node.ariaDisabled = true;
  node.dataset.settling = setTimeout(() => {
    node.ariaDisabled = false;
    delete node.dataset.settling;
  }, SETTLE_MS);
}

// Fills a row of buttons that never move. Each offer is a label and an action, or else nothing.
// A button whose meaning changes under the pointer ignores clicks for a moment.
export function fillSlots(row, offers) {
  while (row.childElementCount < Math.max(offers.length, LEAST_SLOTS)) row.append(slot());
  [...row.children].forEach((node, index) => {
    const [label, action] = offers[index] ?? [""];
    if (label !== node.textContent && node.textContent && row.matches(":hover")) settle(node);
    node.textContent = label;
    node.hidden = !label && index >= LEAST_SLOTS;
    actions.set(node, action);
  });
}
