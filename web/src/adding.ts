/** The dialogs that add an element, an entry or a property. */

import { ask, labelled } from "./dialogs";
import { fill, make } from "./dom";
import { type Input, inputFor, suggest } from "./input";
import type { Library } from "./library";
import type { Edit, Row, Trail } from "./types";

/** A longer example would be no help in a dialog. */
const LONGEST_EXAMPLE = 20_000;
const HOW_TO_TYPE = "Text and numbers are typed as they are, and a struct as JSON.";
const ABOUT_OMITTED =
  "The game leaves out a property that has its default. A name that is not suggested needs its type, and the game ignores a wrong name or type. With the game's mappings, all are suggested.";
const USUAL_TYPES = ["Bool", "Byte", "Int", "Int64", "Float", "Double", "Str", "Name", "Text"];

/** One dialog: its inputs by their labels, and the edit that they make. */
interface Form {
  title: string;
  inputs: Record<string, Input>;
  note: Node;
  edit(): Edit;
}

/** Asks what to add. What was typed and not added is still there the next time. */
export class Adder {
  /** The texts of each dialog that was closed, by the path that it was for. */
  readonly #drafts = new Map<string, string[]>();

  constructor(
    private readonly library: Library,
    private readonly apply: (edit: Edit) => Promise<unknown>,
  ) {}

  /** Forgets what was typed for another save. */
  reset(): void {
    this.#drafts.clear();
  }

  /** Gives whether something was added to the row. */
  async addTo(trail: Trail, row: Row): Promise<boolean> {
    const path = await this.library.call("path", trail);
    const draft = this.#drafts.get(path) ?? [];
    const form = await (row.takesElements
      ? this.#elementForm(trail, row, draft)
      : this.#propertyForm(trail, row, draft));
    const inputs = Object.entries(form.inputs);
    const texts = (): string[] => inputs.map(([, input]) => input.read());
    const first = texts();
    const isAdded = await ask({
      title: form.title,
      content: [...inputs.map(([label, input]) => labelled(label, input)), form.note],
      agree: "Add",
      onAgree: () => this.apply(form.edit()),
    });
    if (isAdded) this.#drafts.delete(path);
    else if (texts().some((text, position) => text !== first[position])) this.#drafts.set(path, texts());
    return isAdded;
  }

  async #elementForm(trail: Trail, row: Row, draft: string[]): Promise<Form> {
    const [keyChoices, choices] = await this.library.call("choicesInside", trail);
    const last =
      row.children > 0 ? (await this.library.call("field", [...trail, row.children - 1])).text : "";
    // A browser suggests only the names that contain what the field holds.
    const text = draft.at(-1) ?? (last.length > LONGEST_EXAMPLE || choices.length > 0 ? "" : last);
    const value = inputFor("value", /^[[{]/.test(text) ? "json" : "text", { text, choices });
    const key = row.takesKeys
      ? inputFor("key", "text", { text: draft[0] ?? "", choices: keyChoices })
      : undefined;
    if (key) key.element.required = true;
    return {
      title: `Add to ${row.label}`,
      inputs: { ...(key && { Key: key }), Value: value },
      note: make("p", { className: "note" }, HOW_TO_TYPE),
      edit: () => ({ kind: "add", trail, key: key?.read(), text: value.read() }),
    };
  }

  async #propertyForm(trail: Trail, row: Row, draft: string[]): Promise<Form> {
    const omitted = await this.library.call("omitted", trail);
    const name = inputFor("name", "text", { text: draft[0] ?? "", choices: omitted.map((one) => one.name) });
    const type = inputFor("type", "text", { text: draft[1] ?? "", choices: USUAL_TYPES });
    const value = inputFor("value", "text", { text: draft[2] ?? "", choices: [] });
    const note = make("p", { className: "note", role: "status" });
    const followTheName = (): void => {
      const known = omitted.find((one) => one.name.toLowerCase() === name.read().trim().toLowerCase());
      type.element.disabled = known !== undefined;
      type.element.required = !/[.[]/.test(name.read());
      type.element.placeholder = known?.typeName ?? "";
      suggest(value, known?.typeName === "Bool" ? ["true", "false"] : (known?.choices ?? []));
      fill(note, known ? HOW_TO_TYPE : ABOUT_OMITTED);
    };
    name.element.required = true;
    name.element.oninput = followTheName;
    followTheName();
    return {
      title: `Add a property to ${row.label || "the save"}`,
      inputs: { Name: name, Type: type, Value: value },
      note,
      edit: () => {
        const typeName = type.element.disabled ? "" : type.read().trim();
        return { kind: "insert", trail, name: name.read().trim(), typeName, text: value.read() };
      },
    };
  }
}
