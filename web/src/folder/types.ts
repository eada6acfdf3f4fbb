/** What the page and its worker say to each other about a Palworld world. */

/** A folder's name, and its files by their paths below it. A blob goes to the worker without being copied. */
export interface Folder {
  name: string;
  files: ReadonlyMap<string, Blob>;
}

/** A row of `gvas palworld players`. */
export interface Player {
  id: string;
  name: string | null;
  level: number | null;
  guild: string | null;
  pals: number;
  offlineSeconds: number | null;
}

/** A row of `gvas palworld guilds`. */
export interface Guild {
  id: string;
  name: string;
  level: number;
  players: number;
  bases: number;
}

/** A row of `gvas palworld bases`. */
export interface Base {
  id: string;
  guild: string | null;
  objects: number;
  pals: number;
}

/** A row of `gvas palworld pals`. */
export interface Pal {
  id: string;
  species: string | null;
  name: string | null;
  level: number;
}

/** Who and what is in a world, and what `gvas palworld check` finds. */
export interface WorldLists {
  players: Player[];
  guilds: Guild[];
  bases: Base[];
  problems: { kind: string; message: string; isFixable: boolean }[];
  leftovers: Record<string, number>;
  warnings: string[];
}

/** What the user has asked for. */
export type Job =
  | { kind: "fix" }
  | { kind: "move"; player: string; newId: string; swap: boolean }
  | { kind: "copy"; player: string; newId: string }
  | { kind: "give"; player: string; item: string; count: number }
  | { kind: "clone"; pal: string; player: string }
  | { kind: "deletePlayer"; player: string }
  | { kind: "deleteGuild"; guild: string }
  | { kind: "deleteBase"; base: string }
  | { kind: "deleteOffline"; days: number };

/** What a job did. A file without content is removed. */
export interface Done {
  account: string[];
  warnings: string[];
  files: { name: string; content: Blob | undefined }[];
}
