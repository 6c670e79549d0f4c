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

export function onSubmit(selector, action) {
  $(selector).addEventListener("submit", (event) => {
    event.preventDefault();
    action(event.target.elements);
  });
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}
