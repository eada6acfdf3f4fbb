/** The dialog of each job on a world. */

import { ask, labelled } from "../dialogs";
import { make } from "../dom";
import { type Input, inputFor } from "../input";
import { type Library, Refused } from "../library";
import { showNotice } from "../notice";
import type { Base, Folder, Guild, Job, Player } from "./types";
import type { World } from "./world";

const NEW_ID = "32 hex digits, as in the name of a player's file, or a Steam id.";

/** A player as people know them. */
export function nameOf({ name, id }: Player): string {
  return name ?? id;
}

function text(id: string): Input {
  return inputFor(id, "text", { text: "", choices: [] });
}

/** The browser's own control for numbers would change with the mouse wheel. */
function wholeNumber(id: string, first: number): Input {
  const input = text(id);
  Object.assign(input.element, {
    inputMode: "numeric",
    pattern: "[1-9][0-9]{0,8}",
    title: "A whole number from 1 on",
    required: true,
    value: String(first),
  });
  return input;
}

function choice(options: [value: string, label: string][], chosen?: string): HTMLSelectElement {
  const items = options.map(([value, label]) => make("option", { value, selected: value === chosen }, label));
  return make("select", { required: true }, ...items);
}

function playerChoice(players: Player[], chosen?: string): HTMLSelectElement {
  return choice(
    players.map((player) => [player.id, `${nameOf(player)} (${player.id.slice(0, 8)})`]),
    chosen,
  );
}

function tick(label: string): [HTMLInputElement, HTMLLabelElement] {
  const box = make("input", { type: "checkbox" });
  return [box, make("label", { className: "tick" }, box, label)];
}

function note(words: string): Node {
  return make("p", { className: "note" }, words);
}

/** Each method asks for what its job needs, and does it. */
export class Jobs {
  constructor(
    private readonly library: Library,
    private readonly world: World,
  ) {}

  /** Gives a player another id. */
  move(player: Player): Promise<void> {
    const id = text("id");
    const [swap, swapLabel] = tick("If another player has that id, exchange the two");
    id.element.required = true;
    return this.#ask(
      `Move ${nameOf(player)} to another id`,
      "Move",
      [labelled("New id", id), note(NEW_ID), swapLabel],
      () => ({
        kind: "move",
        player: player.id,
        newId: id.read(),
        swap: swap.checked,
      }),
    );
  }

  /** Puts items into a player's bag. */
  give(player: Player): Promise<void> {
    const [item, count] = [text("item"), wholeNumber("count", 1)];
    item.element.required = true;
    const content = [
      labelled("Item", item),
      note("The game's own id, such as PalSphere."),
      labelled("Count", count),
    ];
    return this.#ask(`Give ${nameOf(player)} an item`, "Give", content, () => ({
      kind: "give",
      player: player.id,
      item: item.read(),
      count: Number(count.read()),
    }));
  }

  /** Clones one of a player's pals. */
  async clone(owner: Player): Promise<void> {
    const { folder, lists } = this.world.now;
    const pals = await this.library.call("pals", folder, owner.id);
    const pal = choice(
      pals.map(({ id, species, name, level }) => [
        id,
        `${name ?? species ?? id}, level ${level} (${id.slice(0, 8)})`,
      ]),
    );
    const player = playerChoice(lists.players, owner.id);
    const content = [make("label", {}, "Pal", pal), make("label", {}, "Into the box of", player)];
    return this.#ask(`Clone a pal of ${nameOf(owner)}`, "Clone", content, () => ({
      kind: "clone",
      pal: pal.value,
      player: player.value,
    }));
  }

  /** Copies a player of another world into this one. */
  async copy(source: Folder): Promise<void> {
    const player = playerChoice((await this.library.call("world", source)).players);
    const id = text("id");
    const content = [
      make("label", {}, "Player", player),
      labelled("New id", id),
      note(`${NEW_ID} Leave it empty to keep theirs.`),
    ];
    const job = (): Job => ({ kind: "copy", player: player.value, newId: id.read() });
    return this.#ask(`Copy a player from ${source.name}`, "Copy", content, job, source);
  }

  /** Deletes a player. */
  deletePlayer(player: Player): Promise<void> {
    const content = [note("Their character, pals and items go. What they built stays with their guild.")];
    return this.#ask(`Delete ${nameOf(player)}`, "Delete", content, () => ({
      kind: "deletePlayer",
      player: player.id,
    }));
  }

  /** Deletes a guild. */
  deleteGuild({ id, name }: Guild): Promise<void> {
    const content = [note("Its players and its bases go too, with all that only they own.")];
    return this.#ask(`Delete the guild ${name}`, "Delete", content, () => ({
      kind: "deleteGuild",
      guild: id,
    }));
  }

  /** Deletes a base. */
  deleteBase({ id }: Base): Promise<void> {
    const content = [note("Its buildings, what is in them, and the pals that work there go too.")];
    return this.#ask(`Delete the base ${id.slice(0, 8)}`, "Delete", content, () => ({
      kind: "deleteBase",
      base: id,
    }));
  }

  /** Deletes the players who have been away. */
  deleteOffline(): Promise<void> {
    const days = wholeNumber("days", 30);
    const content = [
      labelled("Days away", days),
      note("A guild that has only such players goes too, with its bases."),
    ];
    return this.#ask("Delete the players who are away", "Delete", content, () => ({
      kind: "deleteOffline",
      days: Number(days.read()),
    }));
  }

  /** Mends the problems that have one right answer. */
  fix(): Promise<void> {
    const content = [note("Only a problem with one right answer is mended.")];
    return this.#ask("Fix the world", "Fix", content, () => ({ kind: "fix" }));
  }

  async #ask(title: string, agree: string, content: Node[], job: () => Job, source?: Folder): Promise<void> {
    // It is offered only once the user has read why the job was refused.
    const [force, forceLabel] = tick("Do it anyway");
    forceLabel.hidden = true;
    const steps = this.world.history.steps.length;
    const onAgree = async (): Promise<void> => {
      try {
        const account = await this.world.run(job(), force.checked, source);
        if (this.world.history.steps.length === steps) showNotice("Nothing has changed", account.join(" "));
      } catch (error) {
        if (error instanceof Refused && error.refusal.canBeForced) forceLabel.hidden = false;
        throw error;
      }
    };
    await ask({
      title,
      content: [...content, forceLabel],
      agree,
      onAgree,
      abort: () => this.library.cancel(),
    });
  }
}
