/** The field in which a value is changed, in its own row. */

import { button, make } from "./dom";
import { Refused } from "./library";
import type { Control, Field } from "./types";

/** An element to type in, and how to read it as `gvas set` takes the value. */
interface Input {
  element: HTMLInputElement | HTMLTextAreaElement;
  read(): string;
}

const DATE_TO_THE_SECOND = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/;

function inputFor(control: Control, { text }: Field): Input {
  if (control === "switch") {
    const element = make("input", { type: "checkbox", checked: text === "true" });
    return { element, read: () => String(element.checked) };
  }
  // An <input> drops line breaks, and a <textarea> turns each into a line feed.
  if (/[\r\n]/.test(text)) {
    const element = make("textarea", { value: text, rows: 5 });
    return { element, read: () => element.value.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n") };
  }
  const date = control === "date" ? DATE_TO_THE_SECOND.exec(text)?.[0] : undefined;
  const element = make("input", { spellcheck: false, autocomplete: "off" });
  if (date) Object.assign(element, { type: "datetime-local", step: "1" });
  if (control === "colour") element.type = "color";
  if (control === "integer" || control === "float") element.inputMode = "decimal";
  element.value = date ?? text;
  return { element, read: () => element.value };
}

/** What a field does when it ends. `submit` fails if the value is refused, and the field then stays. */
export interface FieldEvents {
  submit(text: string): Promise<void>;
  close(): void;
}

/** Puts a field in `cell`, and gives it the focus. */
export function openField(
  cell: Element,
  label: string,
  control: Control,
  field: Field,
  events: FieldEvents,
): void {
  const input = inputFor(control, field);
  const { element } = input;
  const first = input.read();
  const problem = make("span", { className: "problem", id: "field-problem", role: "alert" });
  const choices = make(
    "datalist",
    { id: "field-choices" },
    ...field.choices.map((value) => make("option", { value })),
  );
  element.ariaLabel = label;
  element.setAttribute("aria-describedby", problem.id);
  if (field.choices.length > 0) element.setAttribute("list", choices.id);

  let isBusy = false;
  async function submit(): Promise<void> {
    if (isBusy) return;
    isBusy = true;
    try {
      // A control may show less than the value holds, such as a date's last digits. So one that is left alone sets nothing.
      if (input.read() !== first) await events.submit(input.read());
      events.close();
    } catch (error) {
      problem.textContent = error instanceof Refused ? error.refusal.cause : String(error);
      element.ariaInvalid = "true";
      element.focus();
    } finally {
      isBusy = false;
    }
  }

  const buttons = [button("Apply", submit, "primary"), button("Cancel", () => events.close())];
  const box = make("span", { className: "field" }, element, choices, ...buttons, problem);
  box.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "Escape") events.close();
    if (event.key === "Enter" && event.target === element && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      void submit();
    }
  };
  cell.replaceChildren(box);
  element.focus();
  if (element.type === "text") element.select();
}
