// Installs a repertoire for the opening trainer from a PGN file.

import { $ } from "./dom.js";
import { notify } from "./notices.js";
import { announce, upload } from "./socket.js";

$("#repertoire").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const how = `${$("#repertoire-side").value}:${file.name.replace(/\.[^.]*$/, "")}`;
  notify("installing the repertoire");
  const { text } = await upload(`repertoire?how=${encodeURIComponent(how)}`, file);
  target.value = "";
  if (!text) return;
  notify(text);
  announce({ kind: "lists" });
});
