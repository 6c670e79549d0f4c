// Questions that the page itself asks, and what all dialogs share.

import { all, button, element } from "./dom.js";

// Resolves to the chosen value, or to nothing. Each choice is its content, its value and any name.
export function ask(text, choices, kind = "") {
  return new Promise((resolve) => {
    const end = (value) => {
      resolve(value);
      dialog.close();
    };
    const answers = choices.map(([content, value, name], index) =>
      button(content, () => end(value), {
        class: index ? "" : "main",
        ...(name && { "aria-label": name }),
      }),
    );
    const cancel = button("Cancel", () => end(), kind ? {} : { autofocus: "" });
    const dialog = element(
      "dialog",
      { class: `asking ${kind}`, "aria-label": text },
      element("p", {}, text),
      element("div", { class: "row ends" }, ...answers, cancel),
    );
    dialog.addEventListener("close", () => {
      resolve();
      dialog.remove();
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

export const agreed = (text, label = "Yes") => ask(text, [[label, true]]);

export function open(dialog) {
  closeAll();
  dialog.showModal();
}

export function closeAll() {
  for (const each of all("dialog:modal:not(#question)")) each.close();
}

for (const each of all("[data-close]")) {
  each.addEventListener("click", () => each.closest("dialog").close());
}
