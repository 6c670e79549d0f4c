// The mouse and the finger on the board. A tap acts on its click, which a scroll never makes.

import { keep, sketch, wipe } from "./arrows.js";
import { cellOf } from "./board.js";
import { $, onClick } from "./dom.js";
import { attempt, canPick, hand, pick, press, targetsOf } from "./hand.js";
import { scene } from "./scene.js";

const DRAG_PX = 6;
const board = $("#board");
let drag = null;
let stroke = null;
let spent = false; // The click that is coming belongs to a drag, or to the press that picked a man.
let anchor = null; // where an arrow begins that is being drawn with the keyboard

const penIsOn = () => $("#pen").ariaPressed === "true" && $("#pen").checkVisibility();

const squareUnder = ({ clientX, clientY }) =>
  document.elementFromPoint(clientX, clientY)?.closest("#board .square")?.dataset.square;

function colourOf({ shiftKey, ctrlKey, altKey }) {
  return ["green", "red", "blue", "yellow"][Number(shiftKey || ctrlKey) + 2 * altKey];
}

function down(event) {
  const name = squareUnder(event);
  spent = false;
  if (!name || !event.isPrimary) return;
  if (event.button === 2 && (drag || hand.picked || hand.premove)) {
    letGo();
    pick(null);
  } else if (event.button === 2 || penIsOn()) {
    stroke = { move: name + name, kind: colourOf(event) };
    sketch(stroke);
  } else if (!event.button) {
    wipe();
    const reached =
      hand.picked && targetsOf(hand.picked).includes(name) && !scene().premoves.length;
    if (!canPick(name) || reached) return;
    spent = name !== hand.picked && !scene().point;
    if (spent) pick(name);
    drag = { name, piece: cellOf(name).firstChild, x: event.clientX, y: event.clientY };
  }
}

function move(event) {
  const name = stroke && squareUnder(event);
  if (name) sketch(Object.assign(stroke, { move: stroke.move.slice(0, 2) + name }));
  if (!drag || !event.isPrimary) return;
  drag.moved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > DRAG_PX;
  if (!drag.moved) return;
  const { x, y, width } = cellOf(drag.name).getBoundingClientRect();
  drag.piece.classList.add("dragged");
  drag.piece.style.translate = `${event.clientX - x - width / 2}px ${event.clientY - y - width / 2}px`;
}

function letGo() {
  drag?.piece.classList.remove("dragged");
  drag?.piece.style.removeProperty("translate");
  drag = stroke = null;
  sketch(null);
}

function up(event) {
  if (!event.isPrimary) return;
  const [carried, drawn, target] = [drag, stroke, squareUnder(event)];
  if (!carried && !drawn) return;
  letGo();
  spent ||= Boolean(drawn) || carried.moved;
  if (drawn) return keep(drawn);
  if (!carried.moved || target === carried.name) return;
  const { carry } = scene();
  if (carry) {
    hand.dragged = true;
    carry(carried.name, target);
  } else if (target && hand.picked === carried.name) attempt(carried.name, target, true);
  else pick(null);
}

function click({ target, detail }) {
  const name = target.closest(".square")?.dataset.square;
  if (!name || (detail && spent) || (detail > 1 && scene().point)) return;
  if (!penIsOn()) return press(name);
  if (anchor) keep({ move: anchor + name, kind: "green" });
  else sketch({ move: name + name, kind: "green" });
  anchor = anchor ? null : name;
}

board.addEventListener("pointerdown", down);
board.addEventListener("click", click);
board.addEventListener("contextmenu", (event) => event.preventDefault());
// A click leaves the focus off the board, so that the arrow keys go on looking back.
board.addEventListener("mousedown", (event) => {
  event.preventDefault();
  document.activeElement.blur();
});
addEventListener("pointermove", move);
addEventListener("pointerup", up);
addEventListener("pointercancel", letGo);
onClick("#pen", (pen) => {
  pen.ariaPressed = !penIsOn();
  anchor = null;
  pick(null);
  wipe();
});
