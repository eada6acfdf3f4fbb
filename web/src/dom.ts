/** Making and finding elements. A string always becomes a text node, so no text from a save is ever markup. */

type Child = Node | string | null | undefined | false;

/** A new element with some properties and children. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

/** Replaces an element's children. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/** A button that runs `action`. */
export function button(label: string, action: () => unknown, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick: action }, label);
}

/** The same, for one that is drawn again by its action. The second click of a double click would fall on another. */
export function singleClickButton(label: string, action: () => unknown): HTMLButtonElement {
  return make("button", { type: "button", onclick: ({ detail }) => detail < 2 && action() }, label);
}

/** Runs `action` whenever the user has stopped typing in an element. */
export function afterTyping(element: HTMLElement, action: () => void): void {
  const PAUSE_MS = 250;
  let timer: number | undefined;
  element.oninput = () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, PAUSE_MS);
  };
}

/** The element of `index.html` that has this id. */
export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as Kind;
}

/** Such as "1 change" or "1,200 changes". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** Such as "38 B" or "1.2 MB". */
export function sizeText(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
