/**
 * Keys that come while the worker opens a field or makes a change. Each is meant for what the page will show afterwards,
 * so it is held until then. Otherwise a quick typist would edit the wrong row.
 */

/** The browser keeps all other keys, such as those for reloading. */
function isOurs({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return ["d", "f", "s", "y", "z"].includes(key.toLowerCase());
  return !altKey && !/^(Shift|Tab|F[013-9].*)$/.test(key);
}

/** Holds the keys that are pressed in one element. */
export class TypeAhead {
  #held: KeyboardEvent[] = [];
  #underWay = 0;

  constructor(element: HTMLElement) {
    const hold = (event: KeyboardEvent): void => {
      const isHere = event.target === document.body || element.contains(event.target as Node);
      if (this.#underWay === 0 || !isHere || !isOurs(event)) return;
      event.preventDefault();
      event.stopPropagation();
      // A key that is only kept down would go on long after it is let go.
      if (!event.repeat) this.#held.push(event);
    };
    window.addEventListener("keydown", hold, { capture: true });
  }

  /** Holds keys until `work` is done. If it fails, they have lost their meaning, and are dropped. */
  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#underWay += 1;
    try {
      return await work();
    } catch (error) {
      this.#held = [];
      throw error;
    } finally {
      this.#underWay -= 1;
      while (this.#underWay === 0 && this.#held.length > 0) this.#press(this.#held.shift() as KeyboardEvent);
    }
  }

  #press(event: KeyboardEvent): void {
    const { key } = event;
    const target = document.activeElement;
    const isACommand = key === "Enter" || key === "Escape" || event.ctrlKey || event.metaKey;
    if (document.querySelector("dialog")) {
      // Nobody may agree to what they have not seen.
      this.#held = [];
    } else if (isACommand || !target?.matches("input, textarea")) {
      target?.dispatchEvent(new KeyboardEvent("keydown", event));
    } else if (target instanceof HTMLInputElement && target.type === "text" && key.length === 1) {
      target.setRangeText(key, target.selectionStart ?? 0, target.selectionEnd ?? 0, "end");
    } else {
      // A page cannot press this key for the user. The field stays open, and shows how far they have come.
      this.#held = [];
    }
  }
}
