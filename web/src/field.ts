/** The field in which a value is changed, in its own row. */

import { button, byId, make } from "./dom";
import { Refused } from "./library";
import type { TypeAhead } from "./type-ahead";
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
  submit(text: string): Promise<unknown>;
  close(): void;
}

/** A field that is open. */
export class OpenField {
  readonly #input: Input;
  readonly #first: string;
  readonly #problem = make("span", { className: "problem", id: "field-problem", role: "alert" });
  #applying: Promise<boolean> | undefined;

  /** Puts the field in `cell`, and gives it the focus. */
  constructor(
    cell: Element,
    { label, control, field }: { label: string; control: Control; field: Field },
    private readonly keys: TypeAhead,
    private readonly events: FieldEvents,
  ) {
    this.#input = inputFor(control, field);
    this.#first = this.#input.read();
    const { element } = this.#input;
    const choices = make(
      "datalist",
      { id: "field-choices" },
      ...field.choices.map((value) => make("option", { value })),
    );
    element.ariaLabel = label;
    element.setAttribute("aria-describedby", this.#problem.id);
    if (field.choices.length > 0) element.setAttribute("list", choices.id);

    const buttons = [button("Apply", () => this.apply(), "primary"), button("Cancel", () => events.close())];
    const box = make("span", { className: "field" }, element, choices, ...buttons, this.#problem);
    box.onkeydown = (event) => this.#onKey(event);
    cell.replaceChildren(box);
    element.focus();
    if (element.type === "text") element.select();
  }

  /** A control may show less than the value holds, such as a date's last digits. So one that is left alone sets nothing. */
  get isChanged(): boolean {
    return this.#input.read() !== this.#first;
  }

  /** Sets the value and closes, or else shows why not. It gives whether it has closed. */
  apply(): Promise<boolean> {
    const submit = async (): Promise<boolean> => {
      if (this.isChanged) await this.events.submit(this.#input.read());
      this.events.close();
      return true;
    };
    this.#applying ??= this.keys.during(submit).catch((error: unknown) => this.#refuse(error));
    return this.#applying;
  }

  #refuse(error: unknown): false {
    const { element } = this.#input;
    this.#applying = undefined;
    this.#problem.textContent = error instanceof Refused ? error.refusal.cause : String(error);
    element.ariaInvalid = "true";
    element.focus();
    const tree = byId("tree").getBoundingClientRect();
    this.#problem.classList.toggle(
      "is-above",
      element.getBoundingClientRect().top > tree.top + tree.height / 2,
    );
    return false;
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key === "Escape") this.events.close();
    if (
      event.key === "Enter" &&
      event.target === this.#input.element &&
      !event.shiftKey &&
      !event.isComposing
    ) {
      event.preventDefault();
      void this.apply();
    }
  }
}
