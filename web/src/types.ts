/** What the page and its worker say to each other. The crate in `wasm/` makes these shapes. */

import type { Done, Folder, Job, Pal, WorldLists } from "./folder/types";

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
  undecodedBytes: number;
  /** Those in byte arrays that nothing has opened. */
  byteArrayBytes: number;
  /** Both together, from 0 to 1. */
  shareNotUnderstood: number;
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
  takesProperties: boolean;
  takesKeys: boolean;
  takesCopies: boolean;
  isAnElement: boolean;
}

/** What a field starts with. */
export interface Field {
  text: string;
  choices: string[];
}

/** A property that a struct lacks, and whose type is known. */
export interface Omitted {
  name: string;
  typeName: string;
  choices: string[];
}

/** What the user has asked for. */
export type Edit =
  | { kind: "set"; trail: Trail; text: string }
  | { kind: "add"; trail: Trail; key: string | undefined; text: string }
  | { kind: "insert"; trail: Trail; name: string; typeName: string; text: string }
  | { kind: "duplicate" | "remove"; trail: Trail };

/** What an edit did. A side is null where the value is not there. */
export interface Change {
  path: string;
  before: string | null;
  after: string | null;
  warnings: string[];
}

/** A change that stands, with the edit that made it. */
export type Step = Change & { edit: Edit };

/** A file, and what has been done to it. */
export interface Source {
  file: Bytes;
  steps: Step[];
}

/** All that a worker needs to have the same saves open. */
export interface State {
  mappings?: Bytes;
  open?: Source;
  other?: Source;
}

/** One page of a list, and the length of all of it. */
export interface Listing<Item> {
  start: number;
  pageSize: number;
  items: Item[];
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

/** The values that differ and pass a filter, and how the saves differ where no path leads. */
export interface Differences {
  listing: Listing<Difference>;
  unfiltered: number;
  outside: string | null;
}

/** A run of bytes that is one thing. `bytes` has only the first of a long one. */
export interface ByteLine {
  offset: number;
  length: number;
  bytes: number[];
  path: string;
  what: string;
  within: string | null;
  isUnderstood: boolean;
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
  packs(): string[];
  sample(): Bytes;
  salvage(file: Bytes): Written;
  /** Takes the place of all that is open. If it fails, nothing has changed. */
  load(state: State): void;
  compare(file: Bytes): void;
  exchange(): void;
  summary(of: "open" | "other"): Summary;
  rows(trails: Trail[]): Row[];
  field(trail: Trail): Field;
  choicesInside(trail: Trail): [key: string[], value: string[]];
  omitted(trail: Trail): Omitted[];
  path(trail: Trail): string;
  trail(path: string, isAbsent: boolean): Trail;
  trailOfChange(number: number): Trail;
  edit(edit: Edit): Change;
  undo(): void;
  find(text: string, start: number): Listing<Hit>;
  differences(filter: string, start: number): Differences;
  explain(path: string, start: number): Listing<ByteLine>;
  encode(force: boolean): Written;
  world(folder: Folder): WorldLists;
  pals(folder: Folder, player: string): Pal[];
  job(folder: Folder, job: Job, force: boolean, source?: Folder): Done;
  zip(folder: Folder): Blob;
}

/** One call on its way to the worker. */
export interface Request {
  name: keyof Calls;
  values: unknown[];
}

/** The worker's answer. */
export type Reply = { result: unknown } | { refusal: Refusal };
