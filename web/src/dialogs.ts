/** The questions that the page asks. */

import { button, make } from "./dom";
import type { Input } from "./input";
import { causeOf } from "./library";

/** A question, and what agreeing to it does. If that fails, the dialog shows why and stays open. */
export interface Question {
  title: string;
  content: (Node | false)[];
  agree: string;
  onAgree?: () => Promise<unknown>;
  /** Stops what agreeing has started, if the user closes the dialog meanwhile. */
  abort?: () => void;
}

/** Asks, and gives whether the user agreed. */
export function ask({ title, content, agree, onAgree, abort }: Question): Promise<boolean> {
  const problem = make("p", { className: "problem", role: "alert" });
  const submit = make("button", { className: "primary" }, agree);
  const buttons = make(
    "div",
    { className: "buttons" },
    make("progress", { ariaLabel: "Working" }),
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
      problem.textContent = causeOf(error);
    }
    submit.disabled = false;
  };
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      if (submit.disabled) abort?.();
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

/** An input with its label and its suggestions. */
export function labelled(label: string, { element, suggestions }: Input): Node {
  return make("div", {}, make("label", {}, label, element), suggestions);
}

/** Asks before changes are lost, and gives whether to go on. */
export function mayDiscard(...names: string[]): Promise<boolean> {
  const content = [
    make(
      "p",
      {},
      `${names.join(" and ")} ${names.length > 1 ? "have" : "has"} changes that are not known to be in a file of yours.`,
    ),
  ];
  return ask({ title: "Discard your changes?", content, agree: "Discard" });
}
