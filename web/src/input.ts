/** The element in which a value is typed. Each keeps whatever its user does not change. */

import { make } from "./dom";
import { withOldLineEnds } from "./line-ends";
import type { Control, Field } from "./types";

/** An element to type in, and how to read it as `gvas set` takes the value. */
export interface Input {
  element: HTMLInputElement | HTMLTextAreaElement;
  /** What the element suggests. It must be in the page too. */
  suggestions: HTMLDataListElement;
  read(): string;
}

/** Makes an element suggest these values. */
export function suggest({ element, suggestions }: Input, values: string[]): void {
  suggestions.replaceChildren(...values.map((value) => make("option", { value })));
  if (values.length > 0) element.setAttribute("list", suggestions.id);
  else element.removeAttribute("list");
}

/** A date is typed as text, since the browser's own control drops its last digits, and can change AM to PM unnoticed. */
function elementFor(control: Control | "json", text: string): Omit<Input, "suggestions"> {
  if (control === "switch") {
    const element = make("input", { type: "checkbox", checked: text === "true" });
    return { element, read: () => String(element.checked) };
  }
  // An <input> drops line breaks.
  if (control === "json" || /[\r\n]/.test(text)) {
    const element = make("textarea", { value: text, rows: control === "json" ? 8 : 5, spellcheck: false });
    return { element, read: () => withOldLineEnds(text, element.value) };
  }
  const element = make("input", { spellcheck: false, autocomplete: "off", autocapitalize: "off" });
  if (control === "colour") element.type = "color";
  element.value = text;
  return { element, read: () => element.value };
}

/** An input for a value. `id` must be unique in the page. */
export function inputFor(id: string, control: Control | "json", { text, choices }: Field): Input {
  const input = { ...elementFor(control, text), suggestions: make("datalist", { id: `${id}-choices` }) };
  suggest(input, choices);
  return input;
}
