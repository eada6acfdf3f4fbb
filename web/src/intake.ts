/** Gets files into the screen of a save. */

import { mayDiscard, warningList } from "./dialogs";
import { button } from "./dom";
import { bytesOf } from "./folder/dropped";
import { refusalOf } from "./library";
import { attempt, clearNotice, showNotice } from "./notice";
import type { NamedFile, Saves } from "./saves";
import { isShown } from "./screens";
import type { Session } from "./session";

async function read(file: File): Promise<NamedFile> {
  return { name: file.name, bytes: await bytesOf(file) };
}

/** Each method says on the page why a file was not taken. */
export class Intake {
  constructor(
    private readonly saves: Saves,
    private readonly session: Session,
  ) {}

  /** Gives whether the file is now the open save. */
  async open(chosen: File): Promise<boolean> {
    const file = await read(chosen);
    if (!(await this.#mayReplace())) return false;
    clearNotice();
    const offer = button("Salvage what is whole", () => attempt(() => this.#salvage(file)), "primary");
    const refusal = await refusalOf(this.session.open(file));
    if (refusal) {
      const damaged = refusal.isCrash ? "is damaged, or too large for this browser" : "is damaged";
      showNotice(
        `${file.name} ${refusal.isDamage ? damaged : "cannot be opened"}`,
        refusal.message,
        refusal.isDamage && offer,
      );
      return false;
    }
    const { damage } = await this.saves.library.call("summary", "open");
    if (damage !== null) showNotice(`${file.name} is damaged`, damage, offer);
    return true;
  }

  /** Compares the open save with a file. */
  async compare(file: File): Promise<void> {
    const { other } = this.saves;
    if (other?.history.isUnsaved && !(await mayDiscard(other.name))) return;
    const refusal = await refusalOf(this.session.compare(await read(file)));
    if (refusal)
      showNotice(
        `${file.name} ${refusal.isDamage ? "is damaged, and " : ""}cannot be compared`,
        refusal.message,
      );
  }

  /** Takes a `.usmap` file. */
  async useMappings(file: File): Promise<void> {
    clearNotice();
    const refusal = await refusalOf(this.session.useMappings(await read(file)));
    if (refusal) showNotice(`${file.name} cannot be used as mappings`, refusal.message);
    else if (!this.saves.open) showNotice(`${file.name} will be used for the save that you open`, false);
  }

  /** The first save is opened, and a second is compared with it. One alone is compared with the save in sight. */
  async takeDropped(files: File[]): Promise<void> {
    const mappings = files.find((file) => /\.usmap$/i.test(file.name));
    const [first, second] = files.filter((file) => file !== mappings);
    if (first && !second && isShown("save")) await this.compare(first);
    else if (first && !(await this.open(first))) return;
    if (second) await this.compare(second);
    if (mappings) await this.useMappings(mappings);
  }

  async #mayReplace(): Promise<boolean> {
    const { open, other } = this.saves;
    const unsaved = [open, other].flatMap((save) => (save?.history.isUnsaved ? save.name : []));
    return !this.session.isUnsaved || mayDiscard(...(unsaved.length > 0 ? unsaved : ["The open save"]));
  }

  async #salvage({ name, bytes }: NamedFile): Promise<void> {
    const salvaged = await this.saves.library.call("salvage", bytes);
    if (!(await this.#mayReplace())) return;
    await this.session.open({ name, bytes: salvaged.bytes }, salvaged.warnings);
    showNotice(`This is what could be salvaged of ${name}`, warningList(salvaged.warnings));
  }
}
