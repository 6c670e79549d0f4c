// Arrows and rings on the board: the scene's, and those drawn by hand.

import { $, SQUARES, shape } from "./dom.js";
import { scene } from "./scene.js";
import { on } from "./socket.js";

const layer = shape("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": true });
let sketches = [];
let draft = null;
let key = "";

function centre(name, flipped) {
  const index = flipped ? 63 - SQUARES.indexOf(name) : SQUARES.indexOf(name);
  return [(index % 8) + 0.5, Math.floor(index / 8) + 0.5];
}

function figure({ move, kind }, flipped) {
  const [[x, y], [toX, toY]] = [move.slice(0, 2), move.slice(2, 4)].map((name) =>
    centre(name, flipped),
  );
  const shared = { class: kind, "data-move": move };
  if (x === toX && y === toY) return shape("circle", { ...shared, cx: x, cy: y, r: 0.45 });
  const neck = Math.hypot(toX - x, toY - y) - 0.42;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return shape("path", {
    ...shared,
    d: `M.2 -.085H${neck}v-.16l.42 .245l-.42 .245v-.16H.2z`,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
  });
}

function draw() {
  const now = scene();
  if (now.key !== key) sketches = [];
  key = now.key;
  const shapes = [...now.shapes, ...sketches, ...(draft ? [draft] : [])];
  layer.replaceChildren(...shapes.map((each) => figure(each, now.flipped)));
}

export function sketch(shown) {
  draft = shown;
  draw();
}

// Drawing the same one again takes it away.
export function keep({ move, kind }) {
  const again = sketches.some((each) => each.move === move && each.kind === kind);
  sketches = [...sketches.filter((each) => each.move !== move), ...(again ? [] : [{ move, kind }])];
  sketch(null);
}

export function wipe() {
  sketches = [];
  sketch(null);
}

$("#board").append(layer);
on("scene", draw);
