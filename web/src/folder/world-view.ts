/** The lists of a world, each row with its jobs. */

import { warningList } from "../dialogs";
import { make } from "../dom";
import type { Jobs } from "./jobs";
import { actionButton, table } from "./table";
import type { WorldLists } from "./types";
import type { WorldStep } from "./world";

/** The account of a job on thousands of players has as many lines. */
const MOST_LINES = 200;

/** What the view leaves to the screen. */
export interface WorldEvents {
  /** Asks for a job, and shows its result. */
  run(job: (jobs: Jobs) => Promise<void>): Promise<void>;
  chooseASource(): Promise<void>;
}

function away(seconds: number | null): string {
  if (seconds === null) return "";
  const hours = Math.floor(seconds / 3600);
  return hours < 1 ? "under an hour" : `${Math.floor(hours / 24)} d ${hours % 24} h`;
}

/** What the jobs have done, the latest first. */
export function drawSteps(steps: WorldStep[]): Node | false {
  const draw = ({ account }: WorldStep): Node => {
    const lines = account.slice(0, MOST_LINES).map((line) => make("p", {}, line));
    return make(
      "li",
      {},
      ...lines,
      account.length > MOST_LINES && `${account.length - MOST_LINES} more lines`,
    );
  };
  const list = make("ol", { className: "account" }, ...steps.toReversed().map(draw));
  const warnings = warningList(steps.flatMap((step) => step.warnings));
  return (
    steps.length > 0 && make("section", { ariaLabel: "Changes" }, make("h2", {}, "Changes"), list, warnings)
  );
}

/** The players, the guilds, the bases and the problems. */
export function drawWorld(lists: WorldLists, filter: string, events: WorldEvents): Node[] {
  const job = (ask: (jobs: Jobs) => Promise<void>) => (): Promise<void> => events.run(ask);
  const players = lists.players.map((player) => ({
    cells: [player.name, player.level, player.guild, player.pals, away(player.offlineSeconds), player.id],
    actions: {
      Move: job((jobs) => jobs.move(player)),
      Give: job((jobs) => jobs.give(player)),
      "Clone a pal": player.pals > 0 && job((jobs) => jobs.clone(player)),
      Delete: job((jobs) => jobs.deletePlayer(player)),
    },
  }));
  const guilds = lists.guilds.map((guild) => ({
    cells: [guild.name, guild.level, guild.players, guild.bases, guild.id],
    actions: { Delete: job((jobs) => jobs.deleteGuild(guild)) },
  }));
  const bases = lists.bases.map((base) => ({
    cells: [base.guild, base.objects, base.pals, base.id],
    actions: { Delete: job((jobs) => jobs.deleteBase(base)) },
  }));
  const problems = lists.problems.map(({ kind, message, isFixable }) => ({
    cells: [kind, message, isFixable ? "yes" : "no"],
  }));
  const leftovers = Object.entries(lists.leftovers).map(([what, count]) => `${what} ${count}`);
  const mayFix = lists.problems.some((problem) => problem.isFixable) || lists.warnings.length > 0;
  const forAllPlayers = make(
    "div",
    { className: "buttons" },
    actionButton("Copy a player from another world", () => events.chooseASource()),
    actionButton(
      "Delete the players who are away",
      job((jobs) => jobs.deleteOffline()),
    ),
  );
  return [
    table("Players", ["Name", "Level", "Guild", "Pals", "Away for", "Id"], players, filter, forAllPlayers),
    table("Guilds", ["Name", "Level", "Players", "Bases", "Id"], guilds, filter),
    table("Bases", ["Guild", "Objects", "Pals", "Id"], bases, filter),
    table(
      "Problems",
      ["Kind", "What is wrong", "Can be fixed"],
      problems,
      filter,
      warningList(lists.warnings),
      leftovers.length > 0 &&
        make("p", { className: "note" }, `Leftovers, which real worlds have too: ${leftovers.join(", ")}.`),
      mayFix &&
        make(
          "div",
          { className: "buttons" },
          actionButton(
            "Fix",
            job((jobs) => jobs.fix()),
          ),
        ),
    ),
  ];
}
