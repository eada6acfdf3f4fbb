/** The changes to a save or a world, and whether the user has a file with them. */

/** What has been done, and what has been undone since. */
export class History<Step> {
  /** The earliest comes first. */
  readonly steps: Step[] = [];
  /** The next to be redone comes last. */
  #undone: Step[] = [];
  /** The latest step in the user's copy; `null` while they have no copy, as after a salvage. */
  #savedAt: Step | undefined | null;

  constructor(hasACopy = true) {
    this.#savedAt = hasACopy ? undefined : null;
  }

  /** Whether closing the page would lose something. */
  get isUnsaved(): boolean {
    return this.#savedAt !== this.steps.at(-1);
  }

  /** The step that `redo` would bring back. */
  get next(): Step | undefined {
    return this.#undone.at(-1);
  }

  /** Adds a new step, after which nothing can be redone. */
  add(step: Step): void {
    this.steps.push(step);
    this.#undone = [];
  }

  /** Takes the latest step back. */
  undo(): void {
    this.#undone.push(...this.steps.splice(-1));
  }

  /** Brings the next step back. */
  redo(): void {
    this.steps.push(...this.#undone.splice(-1));
  }

  /** Gives a function that notes that the user has a file with the steps as they are now. */
  receipt(): () => void {
    const latest = this.steps.at(-1);
    return () => (this.#savedAt = latest);
  }
}
