// The large board. It knows no rules: it is told which moves there are.

import { $, button, man, manName, SQUARES, shape } from "./dom.js";
import { answer } from "./situation.js";
import { last, on, run } from "./socket.js";

const DRAG_PX = 5;
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };

const arrowLayer = shape("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": true });
const cells = SQUARES.map((_, index) =>
  button("", (event) => event.detail === 0 && press(nameAt(index)), {
    tabindex: index === 52 ? 0 : -1,
  }),
);
let picked = null;
let drag = null;
let arrows = [];
let editor = null; // { men, press(square) } while a position is being edited

const nameAt = (index) => SQUARES[last.game?.flipped ? 63 - index : index];
const indexOf = (name) => SQUARES.indexOf(nameAt(SQUARES.indexOf(name)));
const movesFrom = (start) =>
  (editor || last.situation?.pointing ? [] : (last.game?.legal ?? [])).filter((move) =>
    move.startsWith(start),
  );

export function showArrows(shown) {
  arrows = shown;
  draw();
}

export function edit(newEditor) {
  editor = newEditor;
  picked = null;
  draw();
}

function draw() {
  const men = editor?.men ?? last.view?.men ?? last.game?.men ?? {};
  const marks = editor ? {} : (last.view?.marks ?? {});
  cells.forEach((cell, index) => {
    const name = nameAt(index);
    const [column, row] = [index % 8, Math.floor(index / 8)];
    cell.className = `square ${marks[name] ?? ""}`;
    cell.classList.toggle("dark", (column + row) % 2 === 1);
    cell.classList.toggle("movable", movesFrom(name).length > 0);
    if (name === picked) cell.classList.add("picked");
    if (picked && movesFrom(picked + name).length) cell.classList.add("target");
    cell.dataset.square = name;
    cell.dataset.label = (row === 7 ? name[0] : "") + (column === 0 ? name[1] : "");
    cell.ariaLabel = men[name] ? `${name}, ${manName(men[name])}` : name;
    if (cell.dataset.man !== (men[name] ?? "")) {
      cell.dataset.man = men[name] ?? "";
      cell.replaceChildren(...(men[name] ? [man(men[name])] : []));
    }
  });
  arrowLayer.replaceChildren(...(editor ? [] : arrows.map(arrow)));
}

function arrow({ move, kind }) {
  const [[x, y], [toX, toY]] = [move.slice(0, 2), move.slice(2, 4)]
    .map(indexOf)
    .map((index) => [(index % 8) + 0.5, Math.floor(index / 8) + 0.5]);
  const neck = Math.hypot(toX - x, toY - y) - 0.42;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return shape("path", {
    class: kind,
    "data-move": move,
    d: `M.2 -.085H${neck}v-.16l.42 .245l-.42 .245v-.16H.2z`,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
  });
}

function press(name) {
  if (editor) {
    editor.press(name);
  } else if (last.situation?.pointing) {
    answer(`press ${name}`);
  } else {
    const moves = picked ? movesFrom(picked + name) : [];
    const movable = name !== picked && movesFrom(name).length > 0;
    if (moves.length > 1) choosePromotion(moves);
    else if (moves.length) run(moves[0]);
    else if (picked && name !== picked && !movable) run(picked + name); // the board says why not
    picked = movable && !moves.length ? name : null;
  }
  draw();
}

function choosePromotion(moves) {
  const choices = moves.map((move) => {
    const letter = last.game.turn ? move[4] : move[4].toUpperCase();
    return button(man(letter), () => run(move), { type: "submit", "aria-label": manName(letter) });
  });
  $("#promotion form").replaceChildren(...choices);
  $("#promotion").showModal();
}

function squareUnder(event) {
  return document.elementFromPoint(event.clientX, event.clientY)?.closest(".square")?.dataset
    .square;
}

function lift(event) {
  const name = squareUnder(event);
  if (!name || event.button) return;
  const again = name === picked;
  if (!again) press(name);
  const piece = cells[indexOf(name)].firstChild;
  if (name === picked && piece) drag = { name, piece, again, x: event.clientX, y: event.clientY };
}

function carry(event) {
  if (!drag) return;
  const [right, down] = [event.clientX - drag.x, event.clientY - drag.y];
  if (Math.hypot(right, down) > DRAG_PX) drag.piece.classList.add("dragged");
  drag.piece.style.translate = `${right}px ${down}px`;
}

function drop(event) {
  if (!drag) return;
  const { name, piece, again } = drag;
  const target = event.type === "pointerup" && squareUnder(event);
  drag = null;
  piece.classList.remove("dragged");
  piece.style.translate = "";
  if (target && picked === name && (target !== name || again)) press(target);
}

function steer(event) {
  const from = cells.indexOf(event.target);
  if (event.key === "Escape") {
    picked = null;
    draw();
  } else if (event.key in STEPS) {
    event.preventDefault();
    const to = from + STEPS[event.key];
    const wraps = Math.abs((to % 8) - (from % 8)) > 1;
    if (!wraps) cells[to]?.focus();
  }
}

$("#board").append(...cells, arrowLayer);
$("#board").addEventListener("pointerdown", lift);
$("#board").addEventListener("keydown", steer);
$("#board").addEventListener("focusin", (event) => {
  for (const cell of cells) cell.tabIndex = cell === event.target ? 0 : -1;
});
addEventListener("pointermove", carry);
addEventListener("pointerup", drop);
addEventListener("pointercancel", drop);
on("game view situation", () => {
  if (picked && !movesFrom(picked).length) picked = null;
  draw();
});
draw();
