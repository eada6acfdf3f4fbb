/** The questions that the page asks. */

import { button, make } from "./dom";
import { Refused } from "./library";

/** A question, and what agreeing to it does. If that fails, the dialog shows why and stays open. */
export interface Question {
  title: string;
  content: (Node | false)[];
  agree: string;
  onAgree?: () => Promise<unknown>;
}

/** Asks, and gives whether the user agreed. */
export function ask({ title, content, agree, onAgree }: Question): Promise<boolean> {
  const problem = make("p", { className: "problem", role: "alert" });
  const submit = make("button", { className: "primary" }, agree);
  const buttons = make(
    "div",
    { className: "buttons" },
    button("Cancel", () => dialog.close()),
    submit,
  );
  const form = make("form", {}, make("h2", {}, title), ...content, problem, buttons);
  const dialog: HTMLDialogElement = make("dialog", { ariaLabel: title }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await onAgree?.();
      dialog.close("agreed");
    } catch (error) {
      problem.textContent = error instanceof Refused ? error.refusal.cause : String(error);
    }
    submit.disabled = false;
  };
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "agreed");
    };
  });
}

/** A list of warnings, or nothing if there are none. */
export function warningList(warnings: string[]): Node | false {
  const items = [...new Set(warnings)].map((warning) => make("li", {}, warning));
  return (
    items.length > 0 && make("ul", { className: "warnings", tabIndex: 0, ariaLabel: "Warnings" }, ...items)
  );
}

/** Asks for a new element or entry. `example` is the value that the field starts with. */
export function askForElement(
  label: string,
  needsAKey: boolean,
  example: string,
  add: (key: string | undefined, text: string) => Promise<unknown>,
): Promise<boolean> {
  const key = make("input", { spellcheck: false, required: true });
  const isJson = /^[[{]/.test(example);
  const value = isJson
    ? make("textarea", { rows: 8, spellcheck: false })
    : make("input", { spellcheck: false });
  value.value = example;
  return ask({
    title: `Add to ${label}`,
    content: [
      needsAKey && make("label", {}, "Key", key),
      make("label", {}, "Value", value),
      make("p", { className: "note" }, "Text and numbers are typed as they are, and a struct as JSON."),
    ],
    agree: "Add",
    onAgree: () => add(needsAKey ? key.value : undefined, value.value),
  });
}
