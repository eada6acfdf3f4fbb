/** A text area turns every line end into a line feed. This gives each line its own back. */

const LINE_END = /\r\n|\r|\n/g;

/** How many items at the start are the same in both. */
function commonStart(one: string[], other: string[]): number {
  const first = one.findIndex((item, position) => item !== other[position]);
  return first < 0 ? one.length : first;
}

/** `typed` with the line ends of `old`. A new line gets that of the old line in its place. */
export function withOldLineEnds(old: string, typed: string): string {
  const [oldLines, ends, lines] = [old.split(LINE_END), old.match(LINE_END) ?? [], typed.split("\n")];
  const head = commonStart(lines, oldLines);
  const tail = commonStart(lines.slice(head).reverse(), oldLines.slice(head).reverse());
  const lost = oldLines.length - lines.length;

  // Between the two, a line that has only moved is found by its text.
  const places = new Map<string, number[]>();
  for (let place = oldLines.length - tail - 1; place >= head; place--) {
    const line = oldLines[place] ?? "";
    if (!places.has(line)) places.set(line, []);
    places.get(line)?.push(place);
  }
  let previous = head - 1;
  const endOf = (line: string, place: number): string => {
    if (place < head || lost === 0) previous = place;
    else if (place >= lines.length - tail) previous = place + lost;
    else previous = places.get(line)?.pop() ?? previous + 1;
    return ends[previous] ?? ends.at(-1) ?? "\n";
  };
  return lines.map((line, place) => (place < lines.length - 1 ? line + endOf(line, place) : line)).join("");
}
