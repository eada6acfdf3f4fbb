/** What the page and its worker say to each other. The crate in `wasm/` makes these shapes. */

/** A row's position among its siblings, after that of each row above it. The root's is empty. */
export type Trail = readonly number[];

/** The bytes of a file. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** What a save is, and how safe it is to change. `verdict` is null where no profile knows the game. */
export interface Summary {
  game: string | null;
  className: string;
  engine: string | null;
  wrapper: string;
  verdict: "supported" | "unverified" | "unsupported" | null;
  reason: string | null;
  opaqueBytes: number;
  damage: string | null;
  /** What the packs met that did not stop them, such as a version that is newer than they know. */
  notices: string[];
}

/** The kind of field that suits a value. */
export type Control = "switch" | "integer" | "float" | "choice" | "date" | "colour" | "text";

/** One line of the tree. The library's `Row` says what each field means. */
export interface Row {
  label: string;
  title: string | null;
  typeName: string;
  preview: string;
  colour: string | null;
  children: number;
  bytes: number;
  control: Control | null;
  takesElements: boolean;
  takesKeys: boolean;
  takesCopies: boolean;
  isAnElement: boolean;
}

/** What a field starts with. */
export interface Field {
  text: string;
  choices: string[];
}

/** What the user has asked for. */
export type Edit =
  | { kind: "set"; trail: Trail; text: string }
  | { kind: "add"; trail: Trail; key: string | undefined; text: string }
  | { kind: "duplicate" | "remove"; trail: Trail };

/** What an edit did. A side is null where the value is not there. */
export interface Change {
  path: string;
  before: string | null;
  after: string | null;
  warnings: string[];
}

/** The start of a list, and the length of all of it. */
export interface Listing<Item> {
  first: Item[];
  count: number;
}

/** A value that a search has found. */
export interface Hit {
  path: string;
  value: string;
}

/** A value in the open save, and in the one that it is compared with. */
export interface Difference {
  path: string;
  here: string | null;
  there: string | null;
}

/** A file, with what its user must be told first. */
export interface Written {
  bytes: Bytes;
  warnings: string[];
}

/** Why a call failed. `message` has the place as well as the `cause`. After a crash, the worker is of no more use. */
export interface Refusal {
  message: string;
  cause: string;
  isDamage: boolean;
  canBeForced: boolean;
  isCrash?: boolean;
}

/** All that the worker does. */
export interface Calls {
  sample(): Bytes;
  salvage(file: Bytes): Written;
  open(file: Bytes): Summary;
  summary(): Summary;
  rows(trails: Trail[]): Row[];
  field(trail: Trail): Field;
  path(trail: Trail): string;
  trail(path: string, isAbsent: boolean): Trail;
  trailOfChange(number: number): Trail;
  edit(edit: Edit): Change;
  undo(): void;
  find(text: string): Listing<Hit>;
  compare(file: Bytes): void;
  differences(filter: string): Listing<Difference>;
  encode(force: boolean): Written;
}

/** One call on its way to the worker. */
export interface Request {
  name: keyof Calls;
  values: unknown[];
}

/** The worker's answer. */
export type Reply = { result: unknown } | { refusal: Refusal };
