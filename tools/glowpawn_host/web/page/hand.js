// The move in hand: the man that is picked, a premove, and a move that is on its way.

import { ask } from "./dialogs.js";
import { man, manName } from "./dom.js";
import { scene } from "./scene.js";
import { announce, on } from "./socket.js";

// `changes` are drawn at once, and only until the move has been taken or refused.
export const hand = { picked: null, premove: null, changes: null, dragged: false };
let key = "";

const changed = () => announce({ kind: "hand" });

export function targetsOf(square) {
  const { gestures, premoves } = scene();
  return (hand.changes ? [] : [...Object.keys(gestures), ...premoves])
    .filter((gesture) => gesture.startsWith(square))
    .map((gesture) => gesture.slice(2));
}

// A man with no move can be picked too, so that trying one says why not.
export function canPick(square) {
  const { men, carry, point, gestures, premoves } = scene();
  if (carry || point || !men[square] || hand.changes) return Boolean(carry && men[square]);
  const mover = men[(Object.keys(gestures)[0] ?? premoves[0])?.slice(0, 2)];
  return Boolean(mover) && mover < "a" === men[square] < "a";
}

export function pick(square) {
  Object.assign(hand, { picked: square, premove: null });
  if (square) scene().lift?.(square);
  changed();
}

async function play({ move, changes }) {
  hand.changes = changes;
  changed();
  await scene().play(move);
  if (hand.changes === changes) hand.changes = null;
  changed();
}

async function promote(options, target) {
  const choices = options.map((option) => {
    const letter = option.changes[target];
    return [man(letter), option, manName(letter)];
  });
  const asked = key;
  const option = await ask("Promote to", choices, "promotion");
  if (option && key === asked) play(option);
}

export function attempt(origin, target, dragged = false) {
  const { gestures, premoves, refuse } = scene();
  const options = gestures[origin + target] ?? [];
  Object.assign(hand, { picked: null, dragged });
  if (options.length === 1) return play(options[0]);
  if (options.length) promote(options, target);
  else if (premoves.includes(origin + target)) hand.premove = origin + target;
  else if (!premoves.length && !canPick(target)) refuse?.(origin + target);
  changed();
}

export function press(square) {
  const { point, premoves } = scene();
  const { picked } = hand;
  const reaches = picked && targetsOf(picked).includes(square);
  if (point) point(square);
  else if (square === picked) pick(null);
  else if (canPick(square) && !(reaches && !premoves.length)) pick(square);
  else if (picked) attempt(picked, square);
  else pick(null);
}

on("scene", () => {
  const now = scene();
  if (now.key !== key) hand.changes = null;
  key = now.key;
  if (hand.picked && !canPick(hand.picked)) hand.picked = null;
  if (hand.premove && !now.premoves.length) {
    const [queenFirst] = now.gestures[hand.premove] ?? [];
    hand.premove = null;
    if (queenFirst) play(queenFirst);
  }
  changed();
});
