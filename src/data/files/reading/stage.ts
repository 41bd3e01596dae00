import type { LeagueInfo } from "../../../football/competitions/listed.js";
import { phaseLabelled } from "../../../football/competitions/phases.js";
import { LEAGUE_PHASE, PLAY_OFFS, stageOf } from "../../../football/competitions/stages.js";
import { fold } from "../../../football/teams/spelling.js";
import { quoted } from "../../problems.js";
import { RowFault } from "./rows.js";
import { readRound } from "./values.js";
import { anyOf, mentions, patternsIn, wordsFor } from "./words.js";

const LAST_ROUNDS = ["Quarter-finals", "Semi-finals", "Final"];
const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];

/** The label is of a cup tie or a friendly, which is no match of this competition. */
export function isElsewhere(label: string, { kind, name }: LeagueInfo): boolean {
  if (!label.trim()) return false;
  const meanings = { league: ["elsewhere", "aside"], cup: ["aside"], international: [] }[kind];
  return meanings.some(
    (each) => mentions(label, "rounds", each) && !mentions(name, "rounds", each),
  );
}

/** What is left of a folded label without the words that any round's label may have. */
function unknownIn(folded: string, league: LeagueInfo): string {
  const known = [...Object.values(patternsIn("rounds")), ...Object.values(patternsIn("stages"))];
  const named = new RegExp(anyOf([league.code, ...fold(league.name).split(" ")]), "g");
  return [...known, named]
    .reduce((text, words) => text.replace(words, " "), folded)
    .replace(/\d|\b[a-z]\b/g, "")
    .trim();
}

function knockoutIn(folded: string, league: LeagueInfo): string | undefined {
  const [, teams] = (league.kind !== "league" && /^r ?(16|32|64)$/.exec(folded)) || [];
  if (teams) return `Round of ${teams}`;
  // "F" is the final only where it is the whole label, and not in "Group F".
  const text = folded.replace(/(?<=.)\bf\b|\bf\b(?=.)/g, "");
  return Object.entries(patternsIn("stages")).find(([, words]) => text.search(words) >= 0)?.[0];
}

/**
 * A round's label as it is stored: as written if the tables and brackets read it rightly, and
 * otherwise in English. A label that is not understood could be of a match that does not count.
 */
export function readStage(cell: string, league: LeagueInfo): string | undefined {
  const label = readRound(cell);
  if (!label || /^(-+|n\/?a|not applicable)$/i.test(label)) return undefined;
  if (/^\d+(\.0*)?$/.test(label)) return `Matchday ${Number(label)}`;
  const folded = fold(label);
  const isLeague = league.kind === "league";
  const knockout = knockoutIn(folded, league);
  if (knockout && isLeague) {
    if (phaseLabelled(label)) return label;
    return knockout === PLAY_OFFS ? knockout : `${PLAY_OFFS}, ${knockout}`;
  }
  if (knockout) return stageOf(label)?.name === knockout ? label : knockout;
  if (unknownIn(folded, league)) {
    const choices = isLeague ? ["League", PLAY_OFFS] : ["Group stage", "Round 1", ...LAST_ROUNDS];
    const fix = `write a number, or one of ${choices.join(", ")}`;
    throw new RowFault(`${quoted(label)} is not a round or a stage: ${fix}`, { cell, choices });
  }
  if (isLeague) return label;
  const has = (meaning: string): boolean => mentions(label, "rounds", meaning);
  const letter = /(?<![a-z\d])[a-l](?![a-z])/.exec(folded)?.[0].toUpperCase();
  if (has("group") && letter) return stageOf(label)?.group ? label : `Group ${letter}`;
  const number = /\d+/.exec(folded)?.[0] ?? ORDINALS.findIndex((word) => folded.includes(word)) + 1;
  const stage = stageOf(label);
  if (stage && !(stage.name === LEAGUE_PHASE && has("elsewhere"))) return label;
  if (has("group") || has("matchday")) return "Group stage";
  return has("round") ? `Round ${number}` : label;
}

/** A cell of a Group column, such as "A" or "Gruppe B", as the start of a round's label. */
export function readGroup(cell: string): string | undefined {
  const name = fold(cell)
    .replace(new RegExp(anyOf(wordsFor("rounds", "group"))), "")
    .trim();
  if (/^([1-9]|1[0-2])$/.test(name)) return `Group ${String.fromCharCode(64 + Number(name))}`;
  return /^[a-l]\d?$/.test(name) ? `Group ${name.toUpperCase()}` : undefined;
}
