/** The field in which a value is changed, in its own row. */

import { button, byId, make } from "./dom";
import { type Input, inputFor } from "./input";
import { causeOf } from "./library";
import type { TypeAhead } from "./type-ahead";
import type { Control, Field } from "./types";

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
    this.#input = inputFor("field", control, field);
    this.#first = this.#input.read();
    const { element, suggestions } = this.#input;
    element.ariaLabel = label;
    element.setAttribute("aria-describedby", this.#problem.id);

    const buttons = [button("Apply", () => this.apply(), "primary"), button("Cancel", () => events.close())];
    const box = make("span", { className: "field" }, element, suggestions, ...buttons, this.#problem);
    box.onkeydown = (event) => this.#onKey(event);
    cell.replaceChildren(box);
    element.focus();
    if (element.type === "text") element.select();
  }

  /** A control may show less than the value holds, as that for a colour does. So one that is left alone sets nothing. */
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
    this.#problem.textContent = causeOf(error);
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
