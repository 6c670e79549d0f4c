// The firmware's settings, as it last declared them.

import { announce, last, on, request } from "./socket.js";

export const declared = new Map();

export const setting = (name) => declared.get(name)?.value;

export function levelLabel(value) {
  const level = last.hello?.levels.find((each) => each.value === value);
  if (!level) return value ? `Rated about ${value}` : "";
  return level.rating ? `Level ${value}: ${level.name}, about ${level.rating}` : level.name;
}

export async function refresh(names = []) {
  const { result } = await request("settings", names.join(" "));
  if (!result) return;
  if (!names.length) declared.clear();
  for (const each of result) declared.set(each.name, each);
  document.body.dataset.theme = setting("theme");
  announce({ kind: "values" });
}

on("link", ({ up }) => up && refresh());
on("setting", ({ names }) => refresh(names));
