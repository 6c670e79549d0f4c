// Builds elements. Strings always become text, never markup.

const SVG = "http://www.w3.org/2000/svg";
const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

// From a8 to h1, as White reads the board.
export const SQUARES = [..."87654321"].flatMap((rank) =>
  [..."abcdefgh"].map((file) => file + rank),
);

export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const element = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const button = (label, click, attributes = {}) =>
  element("button", { type: "button", click, ...attributes }, label);

const colourOf = (letter) => (letter in KINDS ? "black" : "white");

export const manName = (letter) => `${colourOf(letter)} ${KINDS[letter.toLowerCase()]}`;

export const man = (letter) =>
  shape(
    "svg",
    { class: `man ${colourOf(letter)}`, "aria-hidden": true },
    shape("use", { href: `pieces.svg#${letter.toLowerCase()}` }),
  );

export const icon = (name) =>
  shape("svg", { class: "icon", "aria-hidden": true }, shape("use", { href: `icons.svg#${name}` }));

// The men of a FEN's first field, by square.
export function menOf(placement) {
  const letters = placement.replace(/\d/g, (count) => ".".repeat(count)).replaceAll("/", "");
  return Object.fromEntries(
    SQUARES.map((name, at) => [name, letters[at]]).filter(([, letter]) => letter !== "."),
  );
}

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// What has not changed is left alone, so it keeps the focus and is not read aloud again.
export function write(selector, text) {
  if ($(selector).textContent !== text) $(selector).textContent = text;
}

const drawn = new WeakMap();

export function redraw(node, items, draw) {
  const facts = JSON.stringify(items);
  if (drawn.get(node) === facts) return;
  drawn.set(node, facts);
  node.replaceChildren(...items.flatMap(draw));
}

// Scrolls one box alone, since scrolling those round it would move what is under the pointer.
export function reveal(box, node) {
  const top = node?.offsetTop ?? 0;
  const hidden =
    top < box.scrollTop || top + (node?.offsetHeight ?? 0) > box.scrollTop + box.clientHeight;
  if (hidden) box.scrollTop = top - box.clientHeight / 2;
}

// Until the action has ended, asking for it again does nothing.
export function once(action) {
  let busy = false;
  return async (...given) => {
    if (busy) return;
    busy = true;
    try {
      await action(...given);
    } finally {
      busy = false;
    }
  };
}

export function onClick(selector, action) {
  for (const each of all(selector))
    each.addEventListener(
      "click",
      once(() => action(each)),
    );
}

export function onSubmit(selector, action) {
  const guarded = once(action);
  $(selector).addEventListener("submit", (event) => {
    event.preventDefault();
    guarded(event.target.elements);
  });
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}
