/** Which rows of the tree are open. It holds only those, so its size does not depend on the save's. */

import type { Row, Trail } from "./types";

/** An open row, or the root. */
export class Branch {
  /** Its open children, by position. */
  open = new Map<number, Branch>();

  constructor(public row: Row) {}

  /** How many lines it has below itself. */
  get lines(): number {
    let lines = this.row.children;
    for (const child of this.open.values()) lines += child.lines;
    return lines;
  }

  /** The open branch at the end of a trail. */
  at(trail: Trail): Branch | undefined {
    return trail.reduce<Branch | undefined>((branch, position) => branch?.open.get(position), this);
  }

  /** The trail of one of its lines. */
  trailOf(line: number): Trail {
    let inOpenChildren = 0;
    for (const [position, child] of [...this.open].sort(([one], [other]) => one - other)) {
      const ownLine = position + inOpenChildren;
      if (line <= ownLine) break;
      const lines = child.lines;
      if (line <= ownLine + lines) return [position, ...child.trailOf(line - ownLine - 1)];
      inOpenChildren += lines;
    }
    return [line - inOpenChildren];
  }

  /** The line of a row whose parents are all open. */
  lineOf([position = 0, ...rest]: Trail): number {
    let line = position;
    for (const [earlier, child] of this.open) if (earlier < position) line += child.lines;
    const child = this.open.get(position);
    return child && rest.length > 0 ? line + 1 + child.lineOf(rest) : line;
  }

  /** Itself and every open branch below it, each with its trail. A parent comes before its children. */
  all(trail: Trail = []): [Trail, Branch][] {
    return [[trail, this], ...[...this.open].flatMap(([position, child]) => child.all([...trail, position]))];
  }

  /** Keeps the same children open when one has been removed at a position (-1), or put back there (1). */
  shift(from: number, by: 1 | -1): void {
    if (by < 0) this.open.delete(from);
    this.open = new Map(
      [...this.open].map(([position, child]) => [position < from ? position : position + by, child]),
    );
  }
}

/** A trail as the key of a map, or as a part of an id. */
export function keyOf(trail: Trail): string {
  return trail.join("-");
}
